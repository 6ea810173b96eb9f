import pytest

from entries.snapshot import Commands
from reviews.running.doubts import doubt_about
from reviews.running.hiding import Hider
from reviews.running.logs import count_tests, first_error, shorten, tidy
from reviews.running.plan import make_plan
from tests.support.snapshots import snapshot_of


@pytest.mark.parametrize(
    ("log", "counts"),
    [
        ("==== 2 failed, 5 passed, 1 skipped, 1 error in 0.12s ====", (5, 3)),
        ("3 passed in 0.01s", (3, 0)),
        ("Test Suites: 1 failed, 1 total\nTests:       1 failed, 4 passed, 5 total", (4, 1)),
        (" Test Files  1 passed (1)\n      Tests  2 failed | 7 passed (9)", (7, 2)),
        ("  4 passing (9ms)\n  1 failing", (4, 1)),
        ("# tests 3\n# pass 2\n# fail 1", (2, 1)),
        ("Ran 6 tests in 0.1s\n\nFAILED (failures=1, errors=1, skipped=1)", (3, 2)),
        ("test result: ok. 2 passed; 0 failed;\ntest result: FAILED. 1 passed; 1 failed;", (3, 1)),
        ("Tests run: 2, Failures: 1, Errors: 0, Skipped: 0, Time: 1 s\n"
         "Tests run: 2, Failures: 1, Errors: 0, Skipped: 0", (1, 1)),
        ("=== RUN TestA\n--- PASS: TestA (0s)\n--- FAIL: TestB (0s)", (1, 1)),
        ("All good!", None),
    ],
)  # fmt: skip
def test_tests_are_counted_from_the_runners_summary(log, counts):
    assert count_tests(log) == counts


@pytest.mark.parametrize(
    ("log", "error"),
    [
        ('Traceback:\n  File "a.py"\n    raise ValueError("x")\nValueError: x', "ValueError: x"),
        ("> node error.js\n  throw new Error('no');\n\nError: no\n    at main", "Error: no"),
        (
            "npm warn deprecated error-ex\nnpm error code E404\nnpm error 404 Not Found",
            "npm error 404 Not Found",
        ),
        ("starting\ngoodbye", "goodbye"),
    ],
)
def test_the_first_real_error_is_found(log, error):
    assert first_error(log) == error


def test_a_log_is_plain_and_bounded():
    assert tidy("\x1b[31mred\x1b[0m\0\r\n10%\r100%\n") == "red\n100%"
    short = shorten("\n".join(f"line {number}" for number in range(9000)))
    assert (short[:7], short[-9:]) == ("line 0\n", "line 8999")
    assert len(short) < 12_100


def test_the_values_of_env_files_and_our_secrets_are_hidden_wherever_they_occur():
    snapshot = snapshot_of({"api/.env": 'A="plum tree" # note\nB=fig/leaf\nPORT=3000\nTITLE=Shelf\n'})
    hide = Hider(snapshot, ["our-own"], "The title is Shelf")
    assert tidy("plum\x1b[0m tree, fig%2Fleaf, our-own: Shelf on 3000", hide) == (
        "[hidden], [hidden], [hidden]: Shelf on 3000"
    )


def test_a_long_secret_is_hidden_even_if_cut_short():
    secret = "correct-horse-battery-staple-and-more"
    assert Hider(snapshot_of({".env": f"A={secret}"}), [], "")(f"got {secret[:30]}\0") == "got [hidden]"


def doubt(log, files=None, exit_code=1):
    plan = make_plan(snapshot_of(files or {"requirements.txt": "", "app.py": ""}), Commands(start="./run"))
    return str(doubt_about("start", exit_code, log, "", plan) or "")


@pytest.mark.parametrize(
    ("log", "about"),
    [
        ("KeyError: 'OPENAI_API_KEY'", "secret"),
        ("Error: STRIPE is not set", "secret"),
        ("请先设置环境变量", "secret"),
        ("Error: connect ECONNREFUSED 127.0.0.1:5432", "service"),
        ("npm error code E503", "network"),
        ("bash: line 1: go: command not found", "program"),
        ("ERROR: Failed building wheel for lxml", "system library"),
        ("ERROR: Package requires a different Python: 3.11 not in '>=3.13'", "version"),
        ("    type Point = tuple[int, int]\nSyntaxError: invalid syntax", "version"),
        ("ERROR: No version satisfies the requirement torch==1.8.1 (from versions: 2.0.0, 2.0.1)", "version"),
        ("OSError: [Errno 28] No space left on device", "limits"),
        ("fatal: not a git repository", "sandbox"),
    ],
)
def test_a_failure_that_may_be_ours_is_doubted(log, about):
    assert about in doubt(log)


@pytest.mark.parametrize(
    "log",
    [
        "TypeError: Cannot read properties of undefined (reading 'map')",
        "ModuleNotFoundError: No module named 'flask'",
        "NameError: name 'PORT' is not defined",
        "app.listen(process.env.PORT || 3000);\n^\nReferenceError: app is not defined",
        "INFO:     Waiting for application startup.\nZeroDivisionError: division by zero",
        "SyntaxError: Unexpected token '}'",
        "Error: Cannot find module './routes'\n    at Module._compile (node:internal/modules/cjs/loader)\n"
        "Node.js v20.20.2",
        "ERROR: No version satisfies the requirement flask==99 (from versions: 0.1, 0.2)",
        "ERROR: No matching distribution found for flaskk",
    ],
)
def test_an_ordinary_fault_is_not(log):
    assert doubt(log) == ""


def test_code_that_does_not_parse_is_not_excused_by_missing_settings():
    asks = {".env.example": "TOKEN="}
    assert doubt("SyntaxError: Unexpected token '='", asks) == ""
    assert "secret" in doubt('SyntaxError: "undefined" is not valid JSON', asks)


def test_another_failure_to_start_is_doubted_when_the_entry_asks_for_settings():
    assert "secret" in doubt("TypeError: no", {".env.example": "TOKEN="})
