"use strict";

const RULES = [
  { pattern: /\bconsole\.log\(|\bdebugger\b/, message: "遗留的调试语句" },
  { pattern: /catch\s*(\([^)]*\))?\s*\{\s*\}/, message: "空的 catch 会吞掉异常" },
  { pattern: /[^=!<>][=!]=[^=]/, message: "请使用 === 或 !==" },
  { pattern: /\b(it|test|describe)\.only\(/, message: ".only 会让其他测试不再运行" },
];

function runLocalRules({ text, firstLine }) {
  return text.split(/\r?\n/).flatMap((line, index) => {
    if (line.trimStart().startsWith("//")) return [];
    const broken = RULES.filter((rule) => rule.pattern.test(line));
    return broken.map(({ message }) => ({ line: firstLine + index, message, source: "规则" }));
  });
}

module.exports = { runLocalRules };
