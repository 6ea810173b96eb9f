"use strict";

const assert = require("node:assert/strict");
const { once } = require("node:events");
const http = require("node:http");
const test = require("node:test");
const { reviewCode } = require("../src/review");

const context = { text: "let a = 1;\ndebugger;", firstLine: 10, diagnostics: [], teamRules: [] };

/** 依次返回给定状态码的本地模型服务。 */
async function startModel(t, statuses, content = '[{"line":10,"message":"未使用"},{"line":99,"message":"越界"}]') {
  const server = http.createServer((request, response) => {
    response.statusCode = statuses.shift();
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, retry: { delayMs: 1 } };
}

test("未配置模型时只用本地规则", async () => {
  const { findings, notice } = await reviewCode(context, {});
  assert.deepEqual(findings, [{ line: 11, message: "遗留的调试语句", source: "规则" }]);
  assert.match(notice, /未配置模型/);
});

test("限流后重试成功，并丢弃越界的行号", async (t) => {
  const { findings } = await reviewCode(context, await startModel(t, [429, 503, 200]));
  assert.deepEqual(findings.map(({ line }) => line), [10, 11]);
});

test("连续三次失败后降级", async (t) => {
  const { findings, notice } = await reviewCode(context, await startModel(t, [500, 500, 500, 200]));
  assert.equal(findings.length, 1);
  assert.match(notice, /500/);
});

test("密钥错误不重试", async (t) => {
  const { notice } = await reviewCode(context, await startModel(t, [401, 200]));
  assert.match(notice, /401/);
});

test("回复不是 JSON 时降级", async (t) => {
  const { notice } = await reviewCode(context, await startModel(t, [200, 200, 200], "看起来没问题"));
  assert.match(notice, /JSON/);
});
