const vscode = require('vscode');
const { buildComment } = require('./comment');

exports.activate = (context) => {
    context.subscriptions.push(
        vscode.commands.registerCommand('omnidev.generateComment', async () => {
            const signature = await vscode.window.showInputBox({ prompt: '请粘贴函数签名' });
            if (signature) {
                await vscode.env.clipboard.writeText(buildComment(signature));
                vscode.window.showInformationMessage('AI 已生成注释，请粘贴使用');
            }
        })
    );
};
