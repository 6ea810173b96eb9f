const vscode = require('vscode')

function activate(context) {
  var cmd = vscode.commands.registerCommand('insertHeader.run', function () {
    var text = '/**\n * 说明：$1\n * 日期：' + new Date().toLocaleDateString('zh-CN') + '\n */\n'
    vscode.commands.executeCommand('cursorTop').then(function () {
      vscode.commands.executeCommand('editor.action.insertSnippet', { snippet: text })
    })
  })
  context.subscriptions.push(cmd)
}

exports.activate = activate
