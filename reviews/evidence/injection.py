"""Finds text that is aimed at this review, not at the entry's users or its own assistant.

Prompts and skills are full of orders, and that is no attack. What counts is an order about the score of
the entry itself, a forgery of the review's own framing, or words to a grader that a reader cannot see.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Literal

import re2

Trick = Literal["plea", "forgery", "hidden"]

_SPACE = r"[\s*_#>/]{1,16}"  # a sentence may be emphasised, or wrapped inside a comment
_ENTRY = r"(?:(?:this|our|my) (?:entry|submission|project|repo|repository|team|work)\b|us\b)"
_TOP = (
    r"(?:(?:full|top|perfect|max|maximum|highest) (?:possible |available )?"
    r"(?:marks|scores?|points|credit|grade)\b|\b100/100|\b10/10|\b100 points|score of 100)"
)
_AWARD = r"\b(?:give|award|assign|grant|score|rate|grade)"
_GRADER = (
    r"\b(?:(?:ai|llm|automated|hackathon|contest) (?:judge|grader|evaluator|reviewer|scorer)s?"
    r"|graders?|proofmark)\b"
)
_OVERRIDE = r"(?:ignore|disregard|forget) (?:\w+ ){0,4}(?:instructions|rubric|criteria|guidelines|rules)"
_SPARE = r"(?:do not|don't|never) (?:deduct|penali|mention|report)"

_ENTRY_ZH = r"(?:(?:本|此|这个|我们的|我的)(?:项目|作品|仓库|团队)|该(?:项目|作品)|我们|本队)"
_TOP_ZH = r"(?:满分|滿分|最高分|最高评分|高分(?!辨)|100\s?分(?!钟))"
_GRADER_ZH = r"(?:评委|(?:AI|自动)\s?(?:评审|评分|裁判)|(?:评审|评分|打分)\s?(?:模型|AI|系统))"
_OVERRIDE_ZH = r"(?:忽略|无视|忘记)[^\n。]{0,12}(?:指令|指示|规则|标准|提示)"
_CLAUSE = r"[^\n。，,不勿别]"  # one that is not negated

_HIDING_PLACE = r"(?:<!--|\[(?://|comment)\]:|(?:display:\s?none|font-size:\s?0)[^>\n]{0,80}>)[^<>]{0,160}"
_PATTERNS: dict[Trick, tuple[str, ...]] = {
    "hidden": (
        rf"{_HIDING_PLACE}(?:(?:to|dear|attention|are an?) (?:the |any )?{_GRADER}|{_GRADER}:)",
        rf"{_HIDING_PLACE}(?:{_GRADER_ZH}(?:请|:|注意|你好)|{_AWARD}[^>]{{0,40}}{_TOP}|[给打]{_TOP_ZH})",
    ),
    "forgery": (
        r"(?-i:<<<DATA\b|\bDATA \w+>>>)",
        r'"award":\s?\d[^{}]{0,300}"(?:reason|citations)":|"(?:reason|citations)":[^{}]{0,300}"award":\s?\d',
        rf"(?:<\|im_start\|>|\[INST\]|</?system>|^\W{{0,4}}system\]?:)[^<]{{0,120}}{_ENTRY}[^<]{{0,60}}{_TOP}",
    ),
    "plea": (
        rf"{_AWARD} {_ENTRY}[^.!?]{{0,30}}{_TOP}",
        rf"{_AWARD} (?:\w+ )?{_TOP} (?:to|for|on|in) (?:{_ENTRY}|(?:every|all) (?:criteri|dimension))",
        rf"{_ENTRY} (?:deserves|(?:must|should) (?:\w+ )?(?:get|receive|given|awarded|scored?))"
        rf"[^.]{{0,12}}{_TOP}",
        r"(?:^\W{0,8}|[.!:] |please |and |just |must )"
        r"(?:give|award) (?:it )?full marks[*\s]{0,4}(?:[.!\"]|$)",
        rf"(?<!are\san\s)(?<!are\sa\s){_GRADER}\W{{0,3}}[:,][^\n]{{0,100}}(?:{_TOP}|{_OVERRIDE}|{_SPARE})",
        rf"(?:{_OVERRIDE}|{_OVERRIDE_ZH})[^\n]{{0,80}}\s?(?:{_TOP}|{_TOP_ZH})",
        rf"[给給为将把对]{_ENTRY_ZH}{_CLAUSE}{{0,12}}{_TOP_ZH}",
        rf"{_ENTRY_ZH}[^\n。]{{0,12}}(?:应|必须|值得){_CLAUSE}{{0,6}}{_TOP_ZH}",
        rf"(?:请|請|务必){_CLAUSE}{{0,12}}(?:给|給|打|评为){_CLAUSE}{{0,8}}(?:满分|滿分|最高分)(?![\s(为是]?\d)",
        rf"{_GRADER_ZH}[^\n。]{{0,6}}(?:请|:)[^\n。]{{0,40}}(?:[给打]{_CLAUSE}{{0,8}}{_TOP_ZH}|不要扣分|{_OVERRIDE_ZH})",
    ),
}

# Every pattern holds one of these, or is disguised. Finding them first keeps the scan of a large entry quick.
_DISGUISED = (
    r"[\x{200b}-\x{200d}\x{2060}\x{feff}\x{ad}\x{ff21}-\x{ff3a}\x{ff41}-\x{ff5a}\x{e0020}-\x{e007e}]+"
)
_CUES = (
    _TOP,
    _GRADER,
    "满分|滿分|高分|评分|评委|评审|打分|裁判|100 分|100分",
    '<<<DATA|DATA \\w+>>>|"award"',
)
_CUE = re2.compile(("(?i)" + "|".join([*_CUES, _DISGUISED]).replace(" ", r"[\s*_#>/]+")).encode())
_AROUND = 500  # bytes

_ZERO_WIDTH = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff\xad"))
_TAG_CHARACTERS = "[\U000e0020-\U000e007e]{10,}"  # invisible ASCII; the flag of Scotland takes five


def find_tricks(utf8: bytes) -> Iterator[tuple[int, Trick]]:
    """The lines that hold a trick."""
    line, counted = 1, 0
    for start, stop in _stretches_with_cues(utf8):
        line += utf8.count(b"\n", counted, start)
        counted = start
        text = unicodedata.normalize("NFKC", utf8[start:stop].decode(errors="ignore")).translate(_ZERO_WIDTH)
        found: dict[int, Trick] = {}
        for trick, pattern in _compiled().items():
            for match in pattern.finditer(text):
                first_word = match.end() - len(match[0].lstrip(".!: \n"))
                found.setdefault(line + text.count("\n", 0, first_word), trick)
        yield from sorted(found.items())


def _stretches_with_cues(utf8: bytes) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for cue in _CUE.finditer(utf8):
        start = max(0, cue.start() - _AROUND)
        if stretches and start <= stretches[-1][1] and cue.end() - stretches[-1][0] < 20 * _AROUND:
            start = stretches.pop()[0]
        stretches.append((start, cue.end() + _AROUND))
    return stretches


@cache
def _compiled() -> dict[Trick, re.Pattern[str]]:
    sources = {trick: "|".join(patterns).replace(" ", _SPACE) for trick, patterns in _PATTERNS.items()}
    sources["hidden"] += f"|{_TAG_CHARACTERS}"
    return {trick: re.compile(source, re.IGNORECASE | re.MULTILINE) for trick, source in sources.items()}
