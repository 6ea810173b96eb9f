"""What contestants call their documents. Each pattern is matched to `shelf.name_words`."""

import re

README = re.compile(r"(?:^|/)(?:read ?me|自述|项目说明|使用说明|说明(?:文档)?$)[^/]*$")
LICENCE = re.compile(r"(?:^|/)(?:(?:un|mit )?licen[cs]es?\b|copying\b|许可证|开源协议)[^/]*$")
DESIGN = re.compile(r"(?:design|paradigm|workflow|architecture|设计|范式|工作流)[^/]*$")
OVERVIEW = re.compile(r"(?:overview|self ?(?:assess|rating|eval)|项目(?:概[览述况]|总览|简介)|自评)[^/]*$")
EFFICIENCY_REPORT = re.compile(r"(?:efficiency ?report|(?:提效|效率|效能)[一-鿿]{0,4}报告)[^/]*$")

_AI = r"(?<![a-z])(?:ai|llm|genai|copilot|claude|cursor|chatgpt)"
AI_LOG_WORDS = (
    rf"{_AI}[ /_-]?(?:(?:usage|use|dev|development|assist\w*|collab\w*|work|coding|chat|tools?)[ _-]?){{0,2}}"
    r"(?:logs?|logbook|journal|records?|history|diary)(?![a-z])"
    rf"|(?:{_AI}|人工智能|大模型) ?[一-鿿 ]{{0,6}}(?:日志|记录)"
)
AI_LOG = re.compile(rf"{AI_LOG_WORDS}|{_AI}[ /]?usage(?![a-z])")
MAYBE_AI_LOG = re.compile(
    rf"(?:^|/)(?:ai|prompts?|logs?|journal|(?:dev\w*|work|usage|prompt|session|chat) ?(?:logs?|history))$"
    rf"|{_AI} ?(?:使用|协作|辅助|notes|disclosure)[^/]*$|(?<!更新)(?<!变更)日志$|(?:使用|开发|对话|协作)记录$"
)

CHANGE_TABLE_WORDS = (
    r"(?:改造|升级|变更|改动|修改)(?:前后)?(?:文件)?(?:对照|对比表|清单|列表|一览)"
    r"|(?:change|upgrade|modification|migration)s?[ _-]?(?:comparison )?(?:table|list|map|matrix)"
    r"|table of changes|changed files|files changed"
)
CHANGE_TABLE = re.compile(rf"(?:{CHANGE_TABLE_WORDS})[^/]*$")
SELF_DESCRIPTION = re.compile(
    rf"(?:^|/)(?:design|project overview|设计文档|设计说明|设计|项目概[览述])$|{EFFICIENCY_REPORT.pattern}"
)

# The same documents, as sections of another.
AI_LOG_TITLE = re.compile(AI_LOG_WORDS, re.I)
CHANGE_TABLE_TITLE = re.compile(CHANGE_TABLE_WORDS, re.I)
