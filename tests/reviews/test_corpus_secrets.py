"""Every secret here is made up."""

import base64
import random

import pytest

from entries.snapshot import Change, Diff
from reviews.corpus import Corpus
from tests.support.snapshots import snapshot_of

RANDOM = "q7Zr2Lm9Xc4Vb8Nt1Kd5Hs3Wf6Gy0Pj"
KEY_LINES = base64.encodebytes(random.Random(1).randbytes(180)).decode().split()
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))


def shown(path, text):
    return Corpus(snapshot_of({path: text})).text(path)


def shown_patch(path, patch, status="modified"):
    diff = Diff(base="0", branch="main", changes=(Change(path=path, status=status, patch=patch),))
    return Corpus(snapshot_of({}, diff=diff)).diff.changes[0].patch


@pytest.mark.parametrize(
    ("path", "template", "secret"),
    [
        ("app.py", "client = OpenAI('%s')", f"sk-{RANDOM}"),
        ("run.log", "token=%s", "ghp_ABCDEFGHI777abcdefghijklmnopq"),
        ("app.py", "headers = {'Authorization': 'Bearer %s'}", "sk-abcdefghijklmnopqrstuvwx1234"),
        ("notes.md", "我的令牌是%s，请勿外传", f"ghp_{RANDOM}"),
        ("app.ts", 'const apiKey: string = "%s";', RANDOM),
        ("app.js", "const key = process.env.MAP_KEY || '%s';", RANDOM),
        ("app.py", 'os.getenv("APP_SECRET", "%s")', "0f3a9c1e7b5d2468"),
        ("app.py", 'connect(password="%s")', "hunter22"),
        ("db.go", 'url := "postgres://app:%s@db/app"', "tr0ub4dor"),
        ("db.py", 'CREDENTIALS = "mysql://app:%s@db/app"', "tr0ub4dor"),
        ("compose.yaml", "  POSTGRES_PASSWORD: %s", "correcthorse"),
        ("run.sh", "export DB_PASSWORD=%s", "hunter22"),
        ("README.md", "curl -H 'Authorization: Bearer %s'", RANDOM),
        (".env.example", "API_KEY=%s", RANDOM),
        ("demo.ipynb", '    "token = \\"%s\\"\\n",', RANDOM),
    ],
)
def test_a_secret_is_hidden_and_the_rest_of_its_line_is_kept(path, template, secret):
    assert shown(path, f"one\n{template % secret}\nthree\n") == f"one\n{template % '[hidden]'}\nthree\n"


@pytest.mark.parametrize(
    "line",
    [
        "token = get_token()",
        "password = request.form2",
        'password = os.environ["DB_PASSWORD"]',
        'api_key = "your-api-key-here"',
        'SESSION_KEY = "_auth_user_id"',
        'token = "IDENTIFIER"',
        'labels = {"password": "请输入您的登录密码"}',
        'names = {"secret": "FEISHU_APP_SECRET"}',
        'url = f"redis://user:{password}@host"',
        'name = "sk-learn-compatible-estimator-base"',
        f'if pem.startswith("{BEGIN}"): return "da39a3ee5e6b4b0d3255bfef95601890afd80709"',
    ],
)
def test_ordinary_code_is_left_alone(line):
    assert shown("app.py", line) == line


def test_an_env_file_keeps_its_names_and_lines_and_no_value():
    text = '# Local\nA=plain\nexport B = "two\nlines=x"\n\nEMPTY=\n# OLD=before\nstray value\n'
    assert shown("api/.env.local", text.encode("utf-16")) == (
        "# Local\nA=[hidden]\nexport B = [hidden]\n[hidden]\n\nEMPTY=\n# OLD=[hidden]\n[hidden]\n"
    )


def test_an_example_env_file_is_documentation():
    assert shown(".env.example", "PORT=8000\n") == "PORT=8000\n"


@pytest.mark.parametrize("between", ["\n", "\\n", '\\n" +\n  "'])
def test_a_private_key_inside_a_file_is_hidden_line_for_line(between):
    text = f'KEY = "{between.join([BEGIN, *KEY_LINES, END])}"\nrun()\n'
    hidden = shown("app.py", text)
    assert not any(line in hidden for line in KEY_LINES)
    assert hidden.split("\n").index("run()") == text.split("\n").index("run()")


def test_a_public_certificate_is_read_and_a_private_one_is_not():
    corpus = Corpus(snapshot_of({"ca.pem": "-----BEGIN CERTIFICATE-----", "tls.pem": BEGIN}))
    assert (corpus.paths, corpus.key_files) == (("ca.pem",), ("tls.pem",))


def test_the_diff_hides_removed_secrets_too():
    patch = f'@@ -1 +1 @@\n-token = "{RANDOM}"\n+token = get_token()\n'
    assert shown_patch("app.py", patch) == patch.replace(RANDOM, "[hidden]")


def test_the_diff_of_an_env_file_shows_no_value_even_in_a_hunk_heading():
    patch = "@@ -4,2 +4,2 @@ A=one\n B=two\n-C=three\n+C=four\n"
    assert shown_patch(".env", patch) == "@@ -4,2 +4,2 @@ A=[hidden]\n B=[hidden]\n-C=[hidden]\n+C=[hidden]\n"


def test_a_hunk_that_begins_inside_a_key_does_not_show_it():
    patch = f"@@ -5,2 +5,2 @@\n {KEY_LINES[1]}\n-{KEY_LINES[2]}\n"
    assert shown_patch("app.py", patch) == "@@ -5,2 +5,2 @@\n [hidden]\n-[hidden]\n"


def test_a_deleted_key_file_has_no_patch():
    assert shown_patch("id_ed25519", "@@ -1 +0,0 @@\n-anything\n", "deleted") == ""


@pytest.mark.parametrize(
    ("setting", "value", "is_hidden"),
    [
        ("DB_PASSWORD=%s", "correct-horse", True),
        ('export UPSTREAM="%s"  # ours', "hunter2024go", True),
        ("SESSION=%s\r\n", f"a-{RANDOM}", True),
        ("MODEL=%s", "deepseek-v4-pro", False),
        ("BASE_URL=%s", "http://localhost:3000", False),
        ("MODE=%s", "production", False),
        ("API_KEY=%s", "your-key-here", False),
    ],
)
def test_a_secret_from_an_env_file_is_hidden_wherever_it_is_repeated(setting, value, is_hidden):
    code = f"connect('{value}')"
    change = Change(path="app.py", status="added", patch=f"+{code}")
    diff = Diff(base="0", branch="main", changes=(change,))
    corpus = Corpus(snapshot_of({"api/.env": setting % value, "app.py": code}, diff=diff))
    expected = "connect('[hidden]')" if is_hidden else code
    assert (corpus.text("app.py"), corpus.diff.changes[0].patch) == (expected, f"+{expected}")
