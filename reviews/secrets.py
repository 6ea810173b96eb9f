"""Finds keys, tokens and passwords in a file, and hides them without moving a line.

The patterns are RE2's, which scans any input in linear time. They run on UTF-8.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2

from reviews.languages import LANGUAGES, extension_of
from reviews.roles import is_test, role_of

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
_CREDENTIAL_LEAD = r"Bearer |Basic |[?&](?:access_token|token|key)=|/bot/v2/hook/|slack\.com/services/"
_BASE64 = "[A-Za-z0-9+/=]"
_KEY_BREAK = r"""(?:[\s"'`,+#*>]|\\+[nr])"""  # a key may be written as a string, or inside a comment
_KEY_HEADER = rf"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:{_KEY_BREAK}*[\w-]+: [^\n\\]*)*{_KEY_BREAK}*"
_FORMS = {
    "key": rf"{_KEY_HEADER}((?:{_KEY_BREAK}*{_BASE64}{{16,}})+(?:{_KEY_BREAK}+{_BASE64}+){{0,2}})",
    "issued": rf"(?:\b|\\n)({'|'.join(_ISSUED_TOKENS)})",
    "url": r"""://[^\s/:@"']*:([^\s/@"']{3,})@""",
    "opaque": rf"(?:{_CREDENTIAL_LEAD})([\w.+/=-]{{16,}})",
    "quoted": rf"(?:{_SECRET_NAME}){_ASSIGNED}[bru]?{_QUOTE}({_LITERAL}){_QUOTE}",
    "default": rf"(?:KEY|TOKEN|SECRET|PASSWORD)(?:{_QUOTE}, ?| ?\|\| ?| \?\? ){_QUOTE}({_LITERAL}){_QUOTE}",
    "bare": rf"""(?:{_SECRET_NAME}){_ASSIGNED}([\w+/=.!@#%^*~-]{{6,}})(?:[\s"'`;&\\]|，|。|$)""",
}
_FORM_OF_GROUP = dict(enumerate(_FORMS, start=1))
_SECRET = re2.compile("|".join(_FORMS.values()).encode())

_PLACEHOLDER = re.compile(
    rb"(?i)^[$<{%\[(/.]|\$\{|\{\{|x{4}|\*{3}|\.{3}|your|example|change.?me|placeholder|dummy"
    rb"|^\W*(pass(word|wd)?|secret|token|string|required|optional|include|same-origin)\W*$"
    rb"|^[a-z_-]*(password|secret)$|(?-i:^[A-Z]+(_[A-Z]+)+$)"
)
_PASSWORD_NAME = re.compile(r"(?i)[_.-]?(pass|pwd|secret)|密码".encode())
_CODE_NAME = re.compile(rb"[A-Za-z_.:-]++(\d{1,3}[A-Za-z_.:-]*+)?")
_KEY_LINE = re.compile(rb"(?m)(?<![\w+/])(?=[a-z0-9+/]*[A-Z])[A-Za-z0-9+/]{64,76}={0,2}(?=[\\n\"',+ ]*$)")
_QUOTED = re.compile(rb"""(["'])(.*?)\1""")
_SECRET_SETTING = re.compile(rf"(?:{_SECRET_NAME})\s*$".encode())
_LETTERS_AND_DIGITS = re.compile(rb"(?=.*\d.*\d)(?=.*[A-Za-z])[A-Za-z0-9!@#%^&*+=]+")
_SHORTEST_ECHO = 8
_PATCH_MARK = re.compile(r"@@.*?@@|\\.*|[ +-]")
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


def find_secrets(path: str, data: bytes, known: Iterable[bytes] = ()) -> list[Secret]:
    secrets = [*_find_by_form(path, data, 0, len(data)), *_find_echoes(data, known)]
    if is_env_file(path):
        secrets += _find_env_values(data)
    return sorted(secrets)


def env_values(data: bytes) -> Iterator[bytes]:
    """The values in a .env file, without their quotes and remarks."""
    for start, end, _ in _find_env_values(data):
        for line in data[start:end].split(b"\n"):
            quoted = _QUOTED.match(line)
            yield quoted[2] if quoted else line.partition(b" #")[0].strip(b"\"' \t")


def env_secrets(data: bytes) -> Iterator[bytes]:
    """Those values that are worth hiding in other files too: not a host, a path or a model's name."""
    for line in data.split(b"\n"):
        has_secret_name = _SECRET_SETTING.search(line.partition(b"=")[0])
        for value in env_values(line):
            is_telling = len(value) >= _SHORTEST_ECHO and not _PLACEHOLDER.search(value)
            if is_telling and (has_secret_name or _is_random(value) or _LETTERS_AND_DIGITS.fullmatch(value)):
                yield value


def hide(data: bytes, secrets: list[Secret]) -> bytes:
    parts = []
    position = 0
    for start, end, _ in secrets:
        if end > position:
            parts += [data[position:start], _NOT_BLANK.sub(HIDDEN, data[max(start, position) : end])]
            position = end
    return b"".join([*parts, data[position:]])


def hide_in_patch(path: str, patch: str, known: Iterable[bytes]) -> str:
    """Hunks are read as the file's own lines, without their marks. One may begin in the middle of a key."""
    lines = patch.split("\n")
    marks = [mark[0] if (mark := _PATCH_MARK.match(line)) else "" for line in lines]
    body = "\n".join(line[len(mark) :] for mark, line in zip(marks, lines, strict=True)).encode()
    hidden = _KEY_LINE.sub(HIDDEN, hide(body, find_secrets(path, body, known))).decode()
    return "\n".join(mark + line for mark, line in zip(marks, hidden.split("\n"), strict=True))


def _find_echoes(data: bytes, values: Iterable[bytes]) -> list[Secret]:
    """Where secrets that are known from elsewhere occur, whatever stands beside them."""
    present = [value for value in values if value in data]
    matches = (match for value in present for match in re.finditer(re.escape(value), data))
    return [Secret(*match.span(), certain=False) for match in matches]


def _find_env_values(data: bytes) -> Iterator[Secret]:
    for match in _ENV_LINE.finditer(data):
        start, end = match.span(1 if match[1] is not None else 2)
        if data[start:end].strip(b"\"' \t"):
            yield Secret(start, end, certain=True)


def _find_by_form(path: str, data: bytes, first: int, last: int) -> Iterator[Secret]:
    for match in _SECRET.finditer(data, first, last):
        form, value = _FORM_OF_GROUP[match.lastindex], match.group(match.lastindex)
        start, end = match.span(match.lastindex)
        is_one_word = value.isascii() and b"://" not in value
        if form == "key":
            yield Secret(start, end, certain=True)
        elif is_one_word and _is_random(value):
            is_fixture = form != "issued" and is_test(path)
            is_made_up = is_fixture or b"EXAMPLE" in value or b"$" in value  # `$` marks a password's hash
            yield Secret(start, end, certain=not is_made_up)
        elif is_one_word and _may_be_secret(path, form, match.group(), value):
            yield Secret(start, end, certain=False)
        elif form != "issued":  # the value may have a secret of another form in it, as an address does
            yield from _find_by_form(path, data, start, end)


def _may_be_secret(path: str, form: str, statement: bytes, value: bytes) -> bool:
    """For a value that a person may have chosen. A name in code must be left as it is."""
    if _PLACEHOLDER.search(value) or statement.startswith(b"_KEY") or form == "opaque":
        return False
    has_digit = bool(re.search(rb"\d", value))
    if form == "issued":
        return has_digit or not _CODE_NAME.fullmatch(value)
    if form == "bare" and role_of(path) != "config":
        is_variable = LANGUAGES.get(extension_of(path), "Shell") != "Shell"
        if is_variable or not has_digit:
            return False
    return form == "url" or bool(_PASSWORD_NAME.match(statement)) or not _CODE_NAME.fullmatch(value)


def _is_random(value: bytes) -> bool:
    """Generated keys keep switching between digits, capitals and small letters, as names do not."""
    switches = len(re.findall(rb"[A-Za-z]\d|[a-z][A-Z]{2}|[a-z][A-Z][a-z][A-Z]", value))
    return len(value) >= 16 and switches >= 3
