"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { PreCheckError } = require("./errors");

/** 读取 .cursor/rules 中 alwaysApply 为 true 的规则，让自查与写代码遵守同一份约定。 */
function loadTeamRules(root) {
  const folder = path.join(root, ".cursor", "rules");
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".mdc"))
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"))
    .filter((text) => /^alwaysApply:\s*true\s*$/m.test(text))
    .map((text) => text.replace(/^---[\s\S]*?---/, "").trim());
}

function collectEditorContext(vscode, editor, selectionOnly) {
  if (!editor) throw new PreCheckError("E_NO_EDITOR", "请先打开一个文件。");
  const { document, selection } = editor;
  const partial = selectionOnly && !selection.isEmpty;
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  return {
    file: document.fileName,
    text: partial ? document.getText(selection) : document.getText(),
    firstLine: partial ? selection.start.line + 1 : 1,
    diagnostics: vscode.languages
      .getDiagnostics(document.uri)
      .filter((item) => item.source !== "PreCheck")
      .map((item) => item.message),
    teamRules: folder ? loadTeamRules(folder.uri.fsPath) : [],
  };
}

function collectFileContext(root, file) {
  let text;
  try {
    text = fs.readFileSync(path.resolve(root, file), "utf8");
  } catch (error) {
    throw new PreCheckError("E_READ", `无法读取 ${file}（${error.code}）。`);
  }
  return { file, text, firstLine: 1, diagnostics: [], teamRules: loadTeamRules(root) };
}

function listStagedFiles(root) {
  try {
    const args = ["diff", "--staged", "--name-only", "--relative", "--diff-filter=d", "-z"];
    const names = execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });
    return names.split("\0").filter((name) => /\.[cm]?[jt]sx?$/.test(name));
  } catch {
    throw new PreCheckError("E_GIT", "无法读取暂存区，请在 Git 仓库中运行，或直接指定文件。");
  }
}

module.exports = { collectEditorContext, collectFileContext, listStagedFiles, loadTeamRules };
