"""Finds keys, tokens and passwords in a file, and hides them without moving a line.

The patterns are RE2's, which scans any input in linear time. They run on UTF-8.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import re2

from reviews.languages import LANGUAGES, extension_of

HIDDEN = b"[hidden]"

_KEY_FILE = re.compile(
    r"id_(rsa|dsa|ecdsa|ed25519)([-_]\w+)?|[._]netrc|\.(git-credentials|htpasswd|pgpass|pypirc)"
    r"|.*\.(key|p8|p12|pfx|ppk|jks|keystore|kdbx)"
)
_ENV_FILE = re.compile(r"\.env([._-].*)?|.*\.env|\.envrc|\.flaskenv|\.dev\.vars")
_ENV_EXAMPLE = re.compile(r"example|sample|template|\.(dist|tpl)$")
_ENV_LINE = re.compile(
    rb"""(?mx) ^[ \t]* (?:
        (?:\#[ \t]*)? (?:export[ \t]+)? [A-Za-z_][\w.-]* [ \t]* = [ \t]* ((?:"(?:\\.|[^"\\])*"|'[^']*')? .*)
        | ([^\#\s].*)
    )"""
)

_ISSUED_TOKENS = (
    r"(?:AKIA|ASIA)[0-9A-Z]{16}\b",
    r"(?:LTAI|AKID)[0-9A-Za-z]{12,}",
    r"AIza[\w-]{35}",
    r"sk-[\w-]{20,}",
    r"[sr]k_(?:live|test)_\w{16,}",
    r"(?:gh[pousr]|github_pat|hf|npm|gsk|whsec)_[0-9A-Za-z]{20,}\w*",
    r"(?:glpat|xox[abprs]|xai|pypi|tvly)-[\w-]{20,}",
    r"SG\.[\w-]{20,}\.[\w-]{20,}",
    r"eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}",
)
_SECRET_NAME = (
    r"(?i:pass(?:word|wd|phrase)|[_.-]pass|[_.-]pwd|secret|token|credentials?"
    r"|(?:api|app|access|secret|private|auth|signing|encryption|master|account)[_-]?key)|_KEY|密码|密钥"
)
_QUOTE = r"""\\?["'`]"""  # notebooks escape their quotes
_LITERAL = r"""[^\s"'`\\]{6,}"""
_ASSIGNED = rf"(?:{_QUOTE})?\]?(?:: ?(?:str|string|String))?[ \t]*(?::=|=>|[:=]|：)[ \t]*"
_FORMS = {
    "key": r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?s:.*?))(?:-----END |\z)",
    "issued": rf"(?:\b|\\n)({'|'.join(_ISSUED_TOKENS)})",
    "url": r"""://[^\s/:@"']*:([^\s/@"']{3,})@""",
    "opaque": r"(?:Bearer |Basic |[?&](?:access_token|token|key)=|/bot/v2/hook/|slack\.com/services/)([\w.+/=-]{16,})",
    "quoted": rf"(?:{_SECRET_NAME}){_ASSIGNED}[bru]?{_QUOTE}({_LITERAL}){_QUOTE}",
    "default": rf"(?:KEY|TOKEN|SECRET|PASSWORD)(?:{_QUOTE}, ?| ?\|\| ?| \?\? ){_QUOTE}({_LITERAL}){_QUOTE}",
    "bare": rf"""(?:{_SECRET_NAME}){_ASSIGNED}([\w+/=.!@#%^*~-]{{6,}})(?:[\s"'`;&\\]|，|。|$)""",
}
_FORM_OF_GROUP = dict(enumerate(_FORMS, start=1))
_SECRET = re2.compile("|".join(_FORMS.values()).encode())

_PLACEHOLDER = re.compile(
    rb"(?i)^[$<{%\[(/.]|\$\{|\{\{|://|x{4}|\*{3}|\.{3}|[\x80-\xff]|your|example|change.?me|placeholder|dummy"
    rb"|^\W*(pass(word|wd)?|secret|token|string|required|optional|include|same-origin)\W*$"
)
_CODE_NAME = re.compile(rb"[A-Za-z]+\d{0,3}([._-]+[A-Za-z]*\d{0,3})*|[a-z]+\d{1,3}([A-Z][a-z]+)+")
_KEY_MATERIAL = re.compile(rb"[A-Za-z0-9+/]{40}")
_KEY_LINE = re.compile(rb"(?m)(?<![\w+/])(?=[a-z0-9+/]*[A-Z])[A-Za-z0-9+/]{64,76}={0,2}(?=[\\n\"',+ ]*$)")
_NOT_BLANK = re.compile(rb"\S.*")


class Secret(NamedTuple):
    start: int
    end: int
    certain: bool  # worth a person's time; the others are only hidden, to be safe


def is_key_file(path: str) -> bool:
    lowered = path.lower()
    return bool(_KEY_FILE.fullmatch(lowered.rpartition("/")[2])) or lowered.endswith(".aws/credentials")


def is_private_pem(path: str, data: bytes) -> bool:
    """The same extension serves for public certificates."""
    return path.lower().endswith(".pem") and b"PRIVATE KEY" in data


def is_env_file(path: str) -> bool:
    """Real settings. An example such as `.env.example` is documentation, and is treated like any file."""
    name = path.rpartition("/")[2].lower()
    return bool(_ENV_FILE.fullmatch(name)) and not _ENV_EXAMPLE.search(name)


def find_secrets(path: str, data: bytes) -> list[Secret]:
    secrets = list(_find_by_form(data, in_code=extension_of(path) in LANGUAGES))
    if is_env_file(path):
        secrets += _find_env_values(data)
    return sorted(secrets)


def hide(data: bytes, secrets: list[Secret]) -> bytes:
    parts = []
    position = 0
    for start, end, _ in secrets:
        if end > position:
            parts += [data[position:start], _NOT_BLANK.sub(HIDDEN, data[max(start, position) : end])]
            position = end
    return b"".join([*parts, data[position:]])


def hide_in_patch(path: str, patch: str) -> str:
    """Hunks are read as the file's own lines, without their marks. One may begin in the middle of a key."""
    lines = patch.split("\n")
    marks = [line if line.startswith(("@@", "\\")) else line[:1] for line in lines]
    marks = [mark if mark[:1] in " +-\\" else "".join(mark.rpartition("@@")[:2]) for mark in marks]
    body = "\n".join(line[len(mark) :] for mark, line in zip(marks, lines, strict=True)).encode()
    hidden = _KEY_LINE.sub(HIDDEN, hide(body, find_secrets(path, body))).decode()
    return "\n".join(mark + line for mark, line in zip(marks, hidden.split("\n"), strict=True))


def _find_env_values(data: bytes) -> Iterator[Secret]:
    for match in _ENV_LINE.finditer(data):
        start, end = match.span(1 if match[1] is not None else 2)
        if data[start:end].strip(b"\"' \t"):
            yield Secret(start, end, certain=True)


def _find_by_form(data: bytes, in_code: bool) -> Iterator[Secret]:
    for match in _SECRET.finditer(data):
        form, value = _FORM_OF_GROUP[match.lastindex], match.group(match.lastindex)
        if form == "key":
            if _KEY_MATERIAL.search(value):
                yield Secret(*match.span(match.lastindex), certain=True)
        elif _is_secret(form, match.group(), value, in_code):
            yield Secret(*match.span(match.lastindex), certain=_is_random(value))


def _is_secret(form: str, statement: bytes, value: bytes, in_code: bool) -> bool:
    if _is_random(value):
        return True
    if _PLACEHOLDER.search(value) or form in ("issued", "opaque") or (form == "bare" and in_code):
        return False
    is_password = form == "url" or re.match(rb"(?i)\W?_?(pass|pwd|secret)|\xe5", statement)
    return bool(is_password) or not _CODE_NAME.fullmatch(value)


def _is_random(value: bytes) -> bool:
    """Generated keys keep switching between letters and digits, which names and words do not."""
    return len(value) >= 16 and len(re.findall(rb"[A-Za-z]\d", value)) >= 3 and b"://" not in value
