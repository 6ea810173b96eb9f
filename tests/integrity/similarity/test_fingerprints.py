import pytest

from integrity.similarity.fingerprints import Fingerprints, fingerprint
from reviews.corpus import Corpus
from tests.support.snapshots import snapshot_of

SCRIPT = """import { sleep } from "./time";

async function retry(action, attempts) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await action("https://example.org", [attempt, attempts]);
    } catch (error) {
      if (!error.passing || attempt === attempts) throw error;
      await sleep(500 * 2 ** attempt);
    }
  }
}
"""
DISGUISED = """// It's all our own work.
import {
  等待,
} from '../wait'
async function 重试(任务, 上限)
{
\tfor (let n = 1; ; n += 1) { /* "never" give
\tup */
\t\ttry { return await 任务('/api', [n, 上限,]) }
\t\tcatch (e) { if (!e.soft || n === 上限) throw e
\t\t\tawait 等待(250 * 3 ** n) }
\t}
}
"""
ENGLISH = """Before you change any code, write a test that fails for the reported reason.
Show its output to the user, and wait until they agree."""
CHINESE = "修改任何代码之前，先写一个因为所报告的原因而失败的测试，并且把它的输出完整地展示给用户。"


def prints(files):
    return fingerprint(Corpus(snapshot_of(files)))


def hashes(path, text):
    found = prints({path: text}).marks["hash"].tolist()
    assert found
    return found


def test_names_literals_comments_imports_and_layout_make_no_difference():
    assert hashes("a.js", SCRIPT) == hashes("b.ts", DISGUISED)


def test_a_strings_prefix_makes_no_difference():
    script = "if match(r'a+', line): found[key] = b'x' + join(f'{key}', rest[1:])\n" * 3
    plain = "if match('a+', line): found[key] = 'x' + join('key', rest[1:])\n" * 3
    assert hashes("a.py", script) == hashes("a.py", plain)


def test_using_names_in_another_pattern_does():
    assert hashes("a.js", SCRIPT) != hashes("a.js", SCRIPT.replace("attempt ===", "error ==="))


@pytest.mark.parametrize("saved", [SCRIPT.replace("\n", "\r\n").encode(), SCRIPT.encode("utf-8-sig")])
def test_line_ends_and_a_byte_order_mark_make_no_difference(saved):
    assert prints({"a.js": saved}).dump() == prints({"a.js": SCRIPT}).dump()


def test_lines_are_counted_through_comments_and_strings():
    script = "/* one\ntwo */ `three\nfour`\n" + "a = b.c(d[0] + e) * f - g / h; " * 5
    marks = prints({"a.js": script}).marks
    assert set(marks["end"].tolist()) == {4}


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_instructions_are_compared_by_their_words(text):
    assert hashes("AGENTS.md", text) == hashes("skills/a/SKILL.md", "# " + text.upper().replace(" ", "\n"))
    assert set(hashes("AGENTS.md", text)).isdisjoint(hashes("AGENTS.md", text[::-1]))


def test_only_the_entrys_own_code_is_read():
    others = ["README.md", "package.json", "node_modules/left/index.js", "static/app.min.js"]
    files = dict.fromkeys(["src/a.js", "test/a.test.js", "AGENTS.md", *others], SCRIPT)
    assert prints(files).paths == ("AGENTS.md", "src/a.js", "test/a.test.js")


def test_a_table_of_values_leaves_no_fingerprint():
    rows = "".join(f'  "key {number}": {number},\n' for number in range(200))
    assert len(prints({"table.js": "x = {\n" + rows + "}"}).marks) == 0


def test_odd_paths_survive_storing():
    path = 'src/赛道 "二".js'
    assert Fingerprints.load(prints({path: SCRIPT}).dump()).paths == (path,)
