// TODO: 接入大模型
exports.buildComment = (signature) => {
    const inside = signature.slice(signature.indexOf('(') + 1, signature.lastIndexOf(')'));
    const names = inside.split(',').map((name) => name.trim()).filter(Boolean);
    return ['/**', ...names.map((name) => ` * @param ${name}`), ' */'].join('\n');
};
