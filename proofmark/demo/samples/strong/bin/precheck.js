#!/usr/bin/env node
"use strict";

const { parseArgs } = require("node:util");
const { collectFileContext, listStagedFiles } = require("../src/context");
const { reviewCode } = require("../src/review");

const USAGE = "用法：precheck [--strict] [文件...]\n不指定文件时，自查 Git 暂存区涉及的文件。\n";

async function main() {
  const options = { strict: { type: "boolean" }, help: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) {
    process.stdout.write(USAGE);
    return;
  }
  const root = process.cwd();
  let total = 0;
  for (const file of positionals.length ? positionals : listStagedFiles(root)) {
    const { findings, notice } = await reviewCode(collectFileContext(root, file));
    if (notice) process.stderr.write(`${notice}\n`);
    for (const { line, source, message } of findings) {
      process.stdout.write(`${file}:${line} [${source}] ${message}\n`);
    }
    total += findings.length;
  }
  process.stdout.write(`共 ${total} 个问题\n`);
  if (values.strict && total > 0) process.exitCode = 1;
}

main().catch((error) => {
  process.stderr.write(`${error.code}: ${error.message}\n`);
  process.exitCode = 2;
});
