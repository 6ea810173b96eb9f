"use strict";

const { setTimeout: sleep } = require("node:timers/promises");
const { PreCheckError } = require("./errors");

const TIMEOUT_MS = 20_000;

function buildPrompt({ text, firstLine, diagnostics, teamRules }) {
  const numbered = text.split(/\r?\n/).map((line, index) => `${firstLine + index}: ${line}`);
  return [
    '找出下列代码的缺陷，只回复 JSON 数组，例如 [{"line": 3, "message": "未处理空数组"}]。',
    `团队约定：\n${teamRules.join("\n")}`,
    `编辑器已报告（不必重复）：\n${diagnostics.join("\n")}`,
    `代码：\n${numbered.join("\n")}`,
  ].join("\n\n");
}

/** 模型偶尔会编造行号，范围之外的意见一律丢弃。 */
function parseFindings(body, { text, firstLine }) {
  const end = firstLine + text.split("\n").length;
  try {
    return JSON.parse(JSON.parse(body).choices[0].message.content)
      .filter(({ line }) => Number.isInteger(line) && line >= firstLine && line < end)
      .map(({ line, message }) => ({ line, message: String(message), source: "模型" }));
  } catch {
    throw new PreCheckError("E_REPLY", "模型的回复不是约定的 JSON。", { retryable: true });
  }
}

async function askModel(context, { url, model, key }) {
  let response;
  let body;
  try {
    response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${key}` },
      body: JSON.stringify({ model, messages: [{ role: "user", content: buildPrompt(context) }] }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    body = await response.text();
  } catch {
    throw new PreCheckError("E_NETWORK", "模型服务连接失败或超时。", { retryable: true });
  }
  if (!response.ok) {
    const retryable = response.status === 429 || response.status >= 500;
    throw new PreCheckError("E_HTTP", `模型服务返回 ${response.status}。`, { retryable });
  }
  return parseFindings(body, context);
}

async function withRetry(action, { attempts = 3, delayMs = 500 } = {}) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await action();
    } catch (error) {
      if (!error.retryable || attempt === attempts) throw error;
      await sleep(delayMs * 2 ** (attempt - 1));
    }
  }
}

module.exports = { askModel, withRetry };
