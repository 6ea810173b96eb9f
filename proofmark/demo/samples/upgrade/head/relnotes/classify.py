import re

SECTIONS = ("不兼容变更", "新功能", "问题修复", "其他")
PREFIX = re.compile(r"(?P<kind>[a-z]+)(\(.+?\))?(?P<breaking>!)?[:：]\s*(?P<text>.+)")


def classify(subject):
    """返回提交所属的章节，以及去掉前缀后的标题。"""
    match = PREFIX.fullmatch(subject)
    if not match:
        return "其他", subject
    if match["breaking"]:
        return "不兼容变更", match["text"]
    return {"feat": "新功能", "fix": "问题修复"}.get(match["kind"], "其他"), match["text"]
