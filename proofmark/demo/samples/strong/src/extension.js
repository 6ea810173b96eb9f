"use strict";

const vscode = require("vscode");
const { collectEditorContext } = require("./context");
const { reviewCode } = require("./review");

function toDiagnostic({ line, message, source }) {
  const range = new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(range, `[${source}] ${message}`, vscode.DiagnosticSeverity.Warning);
  diagnostic.source = "PreCheck";
  return diagnostic;
}

function activate(extension) {
  const problems = vscode.languages.createDiagnosticCollection("precheck");

  async function reviewActiveEditor(selectionOnly) {
    const editor = vscode.window.activeTextEditor;
    try {
      const { findings, notice } = await reviewCode(collectEditorContext(vscode, editor, selectionOnly));
      problems.set(editor.document.uri, findings.map(toDiagnostic));
      vscode.window.setStatusBarMessage(`PreCheck：${findings.length} 个问题。${notice}`, 5000);
    } catch (error) {
      vscode.window.showErrorMessage(`PreCheck：${error.message}`);
    }
  }

  function reviewOnSave(document) {
    const enabled = vscode.workspace.getConfiguration("precheck").get("reviewOnSave");
    const isScript = /^(java|type)script/.test(document.languageId);
    if (enabled && isScript && document === vscode.window.activeTextEditor?.document) {
      reviewActiveEditor(false);
    }
  }

  extension.subscriptions.push(
    problems,
    vscode.commands.registerCommand("precheck.reviewFile", () => reviewActiveEditor(false)),
    vscode.commands.registerCommand("precheck.reviewSelection", () => reviewActiveEditor(true)),
    vscode.commands.registerCommand("precheck.clear", () => problems.clear()),
    vscode.workspace.onDidSaveTextDocument(reviewOnSave),
  );
}

module.exports = { activate };
