"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const test = require("node:test");
const { collectEditorContext, collectFileContext, loadTeamRules } = require("../src/context");

const root = path.join(__dirname, "..");

test("只加载 alwaysApply 的规则", () => {
  const rules = loadTeamRules(root);
  assert.equal(rules.length, 1);
  assert.match(rules[0], /^# 编码约定/);
});

test("选区带着起始行号和已有诊断", () => {
  const vscode = {
    workspace: { getWorkspaceFolder: () => undefined },
    languages: { getDiagnostics: () => [{ source: "ts", message: "类型错误" }, { source: "PreCheck" }] },
  };
  const editor = {
    document: { fileName: "a.js", getText: (range) => (range ? "选区" : "全文") },
    selection: { isEmpty: false, start: { line: 4 } },
  };
  const { text, firstLine, diagnostics } = collectEditorContext(vscode, editor, true);
  assert.deepEqual([text, firstLine, diagnostics], ["选区", 5, ["类型错误"]]);
});

test("没有编辑器或文件时给出错误码", () => {
  assert.throws(() => collectEditorContext({}, undefined, false), { code: "E_NO_EDITOR" });
  assert.throws(() => collectFileContext(root, "missing.js"), { code: "E_READ" });
});
