"""Reasons to think that a failure is not the entry's own.

A wrong doubt costs a judge a minute, and a missing one can cost a contestant a prize. So these err
towards doubt. An entry gains nothing by imitating a sign: its fact stays open, and never passes.
"""

import re
from typing import NamedTuple

from reviews.running.detection.project import Project
from reviews.running.plan import EXAMPLE_SETTINGS, Plan
from reviews.running.result import StepName
from values.messages import Message, say


class Sign(NamedTuple):
    reason: Message
    pattern: re.Pattern[str]


def _sign(reason: Message, *patterns: str) -> Sign:
    return Sign(reason, re.compile("|".join(patterns), re.IGNORECASE | re.MULTILINE))


LIMIT = _sign(
    say("It may have met one of the sandbox's limits."),
    r"\bENOSPC|No space left",
    r"File too large|\bEFBIG|\bENOMEM|MemoryError|out of memory|Cannot allocate memory",
    r"\bEAGAIN|Resource temporarily unavailable|can't start new thread|pthread_create|uv_thread_create",
    r"\bEMFILE|Too many open files|\bKilled\b|SIGKILL|SIGSEGV|Segmentation fault|Illegal instruction",
)
CONFINEMENT = _sign(
    say("It may need something that the sandbox does not allow."),
    r"^(?:bwrap|nsenter|prlimit|choom): |\bEROFS|Read-only file system|\bEACCES|\bEPERM",
    r"Permission denied|\bsudo\b",
    r"Operation not permitted|not a git repository|\.git (?:can't be|not) found|unable to detect version",
    r"externally-managed|EADDRINUSE|Address already in use|EADDRNOTAVAIL|Cannot assign requested address",
    r"\$DISPLAY|X server|no display|platform plugin|video device|(?:not|n't) a (?:tty|terminal)|setRawMode",
    r"Raw mode|Inappropriate ioctl|setupterm|TERM environment|EOFError|\bCUDA\b|\bGPU\b|PortAudio|git-lfs",
)
NETWORK = _sign(
    say("It may need a network or a service that it could not reach."),
    r"\bECONNRE|\bENOTFOUND|EAI_AGAIN|ETIMEDOUT|ENETUNREACH|EHOSTUNREACH|getaddrinfo",
    r"waiting for .{0,20}(?:db|database|postgres|mysql|redis|mongo)",
    r"socket hang up|fetch failed",
    r"Connection ?(?:refused|reset|error|aborted|timed out)|name resolution|Name or service not known",
    r"(?:could ?n[o']t|can ?n?[o']t|unable to|failed to) (?:connect|reach|fetch|download|resolve host)",
    r"Network is unreachable|ProxyError",
    r"tunnel(?:ing)? (?:connection|socket|error)|Max retries|Read timed out",
    r"CERTIFICATE_VERIFY|(?:issuer|self.signed|peer) certificate|ServerSelection|UnknownHost|no such host",
    r"\bE(?:40[137]|429|5\d\d)\b|(?:HTTP|status|error|code)\W{1,3}(?:40[137]|429|50[234])\b|连接失败|无法连接",
    r"Retrying \(Retry|too many \d+ error responses|User for .*:|Could not (?:transfer|translate host)",
)
SETTING = _sign(
    say("It may need a secret or a setting that it was not given."),
    r"api[ _-]?key|access[ _-]?(?:key|token)|secret|credentials?\b|environment variable|\benv var|\.env\b",
    r"(?-i:KeyError: '[A-Z][A-Z0-9_]+'|\b[A-Z][A-Z0-9_]*_(?:KEY|TOKEN|URL|URI|PASSWORD|ID|HOST|DSN)\b)",
    r"(?-i:\b[A-Z][A-Z0-9_]{2,}\b)\W{1,3}(?:is |must be )?(?:(?:not |un)?set\b|required|missing)",
    r"(?:missing|set|provide) (?:the |a |your )?(?-i:[A-Z][A-Z0-9_]{3,}\b)|os\.environ|getenv|process\.env",
    r"validation errors? for \w*(?:Settings|Config)|ImproperlyConfigured|unbound variable",
    r"环境变量|密钥|未配置|未设置",
    r"(?:invalid|missing|no) token|token (?:is )?(?:required|missing|not)|must be a string, got .undefined",
)
TOOL = _sign(
    say("It may need a program or a system library that this machine lacks."),
    r"command not found|sh: .*: not found$|spawn \S+ ENOENT|bad interpreter|required file not found|gyp ERR!",
    r"env: .*No such file|cannot open shared object|Failed (?:building wheel|to build)|\.h: No such file",
    r"(?:pg|mysql|pkg)[_-]config|compiler|metadata-generation-failed",
    r"Getting requirements to build wheel .*error",
    r"EBADPLATFORM|invalid ELF|another platform|Cannot find (?:native binding|module .*linux)|GLIBC_",
    r"pywin|pypiwin|windows-curses|pyobjc|\bwinreg\b|win32api",
    r"msvcrt|winsound|tkinter|\bmlx\b|\+(?:cu\d+|cpu)\b",
    r"No module named '?(?:pytest|pip|_\w+)|Cannot find module 'vscode'",
    r"Executable doesn't exist|executable file",
)
VERSION = _sign(
    say("It may need another version of its language than this machine has."),
    r"EBADENGINE|Unsupported engine|engine .node. is incompatible",
    r"requires? (?:at least )?(?:Node|Python|go\b)",
    r"Node(?:\.js)? (?:version|v?\d+\S* or )|Requires-Python",
    r"different python|No interpreter found|requires rustc",
    r"ERR_UNKNOWN_(?:BUILTIN_MODULE|FILE_EXTENSION)|ERR_REQUIRE_ESM",
    r"ERR_OSSL|bad option|not allowed in NODE_OPTIONS",
    r"SyntaxError: f-string|^ *(?:type \w+.*=|(?:def|class) \w+\[)",
    r"release version \d+ not|invalid target release",
    r"cannot import name .* from '(?:typing|itertools|collections|warnings)'|UnsupportedClassVersion",
    r"module 'node:\S+' does not provide|(?:WebSocket|navigator) is not defined",
    r"(?:withResolvers|groupBy) is not a",
)
NOT_TOLD = _sign(
    say("It may need arguments or a step that nobody declared."),
    r"^usage:|用法|arguments are required|Missing (?:argument|command|option)|sys\.argv|no such table",
    r"prisma generate|production build|ERESOLVE|EUNSUPPORTEDPROTOCOL",
    r"ERR_PNPM_\w*(?:LOCKFILE|BUILDS|WORKSPACE)",
    r"(?:FileNotFoundError|ENOENT).*(?:config|settings|\.(?:db|sqlite3?|pkl|pt|onnx)\b)",
    r"unable to open database",
)
MISSING_PACKAGE = _sign(
    say("It needs a package that no declared command installs."),
    r"No module named|Cannot find (?:module|package) '[^./]",
)

ROUTINE = re.compile(
    r'^(?:Collecting|Requirement already| *Downloading|npm warn deprecated|.*"(?:GET|POST) /).*', re.MULTILINE
)
READS_PORT = re.compile(r"(?:process\.env\.|os\.(?:environ\.get\(|environ\[|getenv\()['\"])PORT\b")
# No setting can cause these. JSON that will not parse is a SyntaxError too, and may have come from one.
BROKEN_CODE = re.compile(r"^(?:Syntax|Indentation|Reference)Error: (?!.*JSON)", re.MULTILINE)
SHELL_COULD_NOT_RUN = (126, 127)
KILLED_BY_SIGNAL = range(129, 160)
# The files that pin each language, and how many parts of its version matter.
PINNED_IN = {"node": ((".nvmrc", ".node-version"), 1), "python": ((".python-version", "runtime.txt"), 2)}
MENTIONS = {
    "node": re.compile(r"\bnode(?:\.?js)?\W{0,6}v?(\d\d)\b", re.IGNORECASE),
    "python": re.compile(r"\bpython\W{0,6}(3\.\d\d)\b", re.IGNORECASE),
}


def doubt_about(
    name: StepName, exit_code: int | None, log: str, earlier_log: str, plan: Plan
) -> Message | None:
    planned, install = plan.steps[name], plan.steps["install"]
    signs = [LIMIT, NETWORK, TOOL, VERSION, CONFINEMENT, SETTING]
    if not planned.is_declared:
        signs.append(NOT_TOLD)
    if not install.is_declared and (name == "test" or install.guessed or not install.step.command):
        signs.append(MISSING_PACKAGE)
    if reason := _first(signs, _without_routine(log)):
        return reason
    if exit_code in SHELL_COULD_NOT_RUN:
        return TOOL.reason
    if exit_code is not None and (exit_code < 0 or exit_code in KILLED_BY_SIGNAL):
        return LIMIT.reason
    if re.search(r"EBADENGINE|Unsupported engine", earlier_log) or _pins_too_old_a_release(log):
        return VERSION.reason
    if any(file.is_elsewhere for file in plan.root.snapshot.files.values()):
        return say("The entry has submodules or other files that were not fetched.")
    if name == "start" and not BROKEN_CODE.search(log) and any(map(_wants_settings, plan.projects)):
        return SETTING.reason
    return None


def doubt_while_serving(log: str) -> Message | None:
    """Why a running entry may have been unable to do what a page asked of it."""
    return _first([LIMIT, NETWORK, SETTING], _without_routine(log))


def doubt_about_versions(versions: dict[str, str], plan: Plan) -> Message | None:
    """`versions` has what this machine's `node` and `python` say of themselves."""
    for project in plan.projects:
        described = project.readme + project.text("pyproject.toml") + project.text("Dockerfile")
        for language, (files, parts) in PINNED_IN.items():
            ours = _version(versions[language])[:parts]
            pinned = [_version(project.text(file))[:parts] for file in files]
            mentioned = [_version(found) for found in MENTIONS[language].findall(described)]
            if any(pin != ours[: len(pin)] for pin in pinned) or any(each > ours for each in mentioned):
                return VERSION.reason
    return None


def _pins_too_old_a_release(log: str) -> bool:
    """pip lists only the releases that were built for this Python."""
    found = re.search(r"requirement \S+?==([\d.]+).*\(from versions: ([\d.]+)", log)
    return found is not None and _version(found[1]) < _version(found[2])


def _version(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text[:50])]


def _wants_settings(project: Project) -> bool:
    return project.has(*EXAMPLE_SETTINGS) and not project.has(".env")


def _first(signs: list[Sign], log: str) -> Message | None:
    return next((sign.reason for sign in signs if sign.pattern.search(log)), None)


def _without_routine(log: str) -> str:
    """Lines that only name packages or requests would match by chance, as would reading the port."""
    return READS_PORT.sub("", ROUTINE.sub("", log))
