"use strict";

const { PreCheckError } = require("./errors");
const { askModel, withRetry } = require("./model");
const { runLocalRules } = require("./rules");

function readSettings(env = process.env) {
  return { url: env.PRECHECK_URL, model: env.PRECHECK_MODEL, key: env.PRECHECK_KEY ?? "" };
}

function fallbackToRules(findings, reason) {
  return { findings, notice: `${reason}本次只使用本地规则。` };
}

async function reviewCode(context, settings = readSettings()) {
  const local = runLocalRules(context);
  if (!settings.url) return fallbackToRules(local, "未配置模型。");
  try {
    const remote = await withRetry(() => askModel(context, settings), settings.retry);
    return { findings: [...local, ...remote].sort((a, b) => a.line - b.line), notice: "" };
  } catch (error) {
    if (!(error instanceof PreCheckError)) throw error;
    return fallbackToRules(local, error.message);
  }
}

module.exports = { reviewCode };
