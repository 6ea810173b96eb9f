"""What programs can read in a log."""

import re
from collections.abc import Callable
from typing import NamedTuple

LONGEST_LINE = 500
SHOWN_START, SHOWN_END = 4000, 8000

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f]")
EXCEPTION = re.compile(r"^(?:E +|Uncaught )?[\w.$]*(?:Error|Exception)\b(?: \[\w+\])?(?::|$)")
COMPLAINT = re.compile(
    r"\b(?:error|fatal|panic|failed|cannot|not found|not ok|no such file)\b|ERR[!_]|错误|失败", re.IGNORECASE
)
NOISE = re.compile(
    r"\bwarn(?:ing)?\b|deprecat|\b0 (?:errors?|failed)|^[>$#] |^\s+(?:at|File|raise|throw) "
    r"|^(?:Collecting|Downloading) "
    r"|^npm (?:ERR!|error)(?: (?:code|errno|syscall|path) .*)?$|subprocess-exited-with-error",
    re.IGNORECASE,
)

# Each finds the summary lines of some test runners, whose words are then read alike.
SUMMARIES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^[= ]*(\d+ \w+(?:, \d+ \w+)*) in [\d.]+s",  # pytest
        r"^ *Tests:? +(\d+ (?:passed|failed|skipped).*)",  # Jest, Vitest
        r"^ *(\d+ (?:passing|failing))\b",  # Mocha
        r"^test result: \w+\. (.*)",  # Cargo
        r"^ *(\d+ (?:pass|fail)(?:ed)?)(?: \(.*\))?$",  # Bun, Playwright
    )
]
NODE_SUMMARY = re.compile(r"^[#ℹ] (pass|fail) (\d+)$", re.MULTILINE)
UNITTEST_SUMMARY = re.compile(r"^Ran (\d+) tests? in .*\n+(?:OK|FAILED|NO TESTS RAN)(.*)", re.MULTILINE)
MAVEN_SUMMARY = re.compile(r"Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)$", re.MULTILINE)
GO_TEST = re.compile(r"^--- (PASS|FAIL): ", re.MULTILINE)


class Counts(NamedTuple):
    passed: int
    failed: int


def tidy(output: str, hide: Callable[[str], str] = str) -> str:
    """As a terminal would leave it: no colours, and only the last state of a progress bar."""
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in output.split("\n")]
    hidden = hide(ESCAPES.sub("", "\n".join(lines)))
    return "\n".join(line[:LONGEST_LINE] for line in hidden.split("\n")).strip()


def shorten(log: str) -> str:
    if len(log) <= SHOWN_START + SHOWN_END:
        return log
    return log[:SHOWN_START].rpartition("\n")[0] + "\n...\n" + log[-SHOWN_END:].partition("\n")[2]


def first_error(log: str) -> str:
    """An exception says more than the complaints round it; failing both, the last line."""
    lines = [line for line in log.split("\n") if line.strip()]
    telling = [line.strip() for line in lines if not NOISE.search(line)]
    for pattern in (EXCEPTION, COMPLAINT):
        for line in telling:
            if pattern.search(line):
                return line
    return lines[-1].strip() if lines else ""


def shows_a_crash(log: str) -> bool:
    return any(EXCEPTION.search(line) for line in log.split("\n"))


def count_tests(log: str) -> Counts | None:
    """Summed over every summary in the log, since one command may run several suites."""
    found = []
    for pattern in SUMMARIES:
        for summary in pattern.findall(log):
            found += [_counted(word, int(number)) for number, word in re.findall(r"(\d+) (\w+)", summary)]
    found += [_counted(word, int(number)) for word, number in NODE_SUMMARY.findall(log)]
    for ran, remarks in UNITTEST_SUMMARY.findall(log):
        numbers = {name: int(number) for name, number in re.findall(r"(\w[\w ]*)=(\d+)", remarks)}
        failed = sum(numbers.get(name, 0) for name in ("failures", "errors", "unexpected successes"))
        found.append(Counts(max(0, int(ran) - sum(numbers.values())), failed))
    for row in MAVEN_SUMMARY.findall(log):
        ran, failures, errors, skipped = map(int, row)
        found.append(Counts(ran - failures - errors - skipped, failures + errors))
    if "=== RUN" in log:  # without -v, Go names only the tests that fail
        found += [_counted(word.lower(), 1) for word in GO_TEST.findall(log)]
    if not found:
        return None
    return Counts(sum(counts.passed for counts in found), sum(counts.failed for counts in found))


def _counted(word: str, number: int) -> Counts:
    return Counts(number * word.startswith("pass"), number * word.startswith(("fail", "error")))
