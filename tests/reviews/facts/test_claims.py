import pytest

SOURCE = {
    "src/context.ts": (
        'import * as vscode from "vscode";\n'
        "// retryLater() is still to be written\n"
        "export class Collector {\n"
        "  async readSelection(editor: Editor): Promise<string> {\n"
        "    return editor.document.getText(editor.selection);\n"
        "  }\n"
        "}\n"
        "export const collectContext = async (name: string) => writeFileSync('src/generated.ts', name);\n"
    ),
    "tool/cli.py": "def load_rules(path):\n    return path\n",
    "tool/run.go": "func (r *Runner) RunAll(ctx Context) error {\n}\n",
    "tool/Main.java": "    public static List<String> parseArgs(String[] args)\n    {\n",
}


def claims(facts_of, text, **options):
    facts = facts_of({"docs/design.md": text, **SOURCE}, **options)
    return facts["claims.found"].value, facts["claims.missing"].value


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("见 `src/context.ts`。", ("src/context.ts",)),
        ("逻辑在src/context.ts和tool\\cli.py中", ("src/context.ts", "tool/cli.py")),
        ("See [the code](../src/context.ts#L3).", ("src/context.ts",)),
        ("`context.ts:12`", ("src/context.ts",)),
        ("调用collectContext（）获取上下文", ("collectContext()",)),
        ("`Collector.readSelection(editor)`", ("readSelection()",)),
        ("`tool/cli.py::load_rules`", ("load_rules()", "tool/cli.py")),
        (
            "The `load_rules` function, `RunAll()` and `parseArgs()`",
            ("RunAll()", "parseArgs()", "load_rules()"),
        ),
        ("| 能力 | 函数 |\n|-|-|\n| 上下文 | collectContext |", ("collectContext()",)),
        ("```\nsrc/\n├── context.ts  # 上下文\n```", ("src/context.ts",)),
    ],
)
def test_paths_and_functions_are_found_in_the_source(facts_of, text, found):
    assert claims(facts_of, text) == (found, ())


def test_a_found_claim_cites_the_definition_and_a_missing_one_the_document(facts_of):
    facts = facts_of({"docs/design.md": "# 设计\n`readSelection()`\n\n`src/retry.ts`", **SOURCE})
    assert [(source.path, source.line) for source in facts["claims.found"].sources] == [("src/context.ts", 4)]
    assert [(source.path, source.line) for source in facts["claims.missing"].sources] == [
        ("docs/design.md", 4)
    ]
    assert facts["claims.found_share"].value == 0.5


def test_a_comment_or_another_document_does_not_implement_a_function(facts_of):
    files = {"docs/design.md": "`retryLater()`", "AGENTS.md": "function retryLater() {}", **SOURCE}
    assert facts_of(files)["claims.missing"].value == ("retryLater()",)


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/src/missing.ts and [a link](https://example.org/a/b.py)",
        "Run `node scripts/absent.js --fast`.",
        "```js\nimport { absentThing } from './src/absent.js'\nabsentThing()\n```",
        "Uses `vscode.window.showInformationMessage()`, `JSON.parse()`, `getText()` and `print()`.",
        "Needs Node.js and Vue.js, for input/output, e.g. at 9 a.m.",
        "Builds `dist/extension.js`, `out/main.js` and `src/generated.ts`.",
        "Reports go to `reports/today.json`, settings to `~/.tool/config.py` or `.vscode/settings.json`.",
        "例如 `src/user.ts` 中的 `getUser()`",
        "Open `path/to/file.ts`, `src/<name>.ts` or `src/foo.ts`.",
        "## 后续计划\n- `src/jetbrains.ts` 的 `startServer()`",
    ],
)
def test_urls_commands_libraries_outputs_and_examples_are_not_claims(facts_of, text):
    assert claims(facts_of, "# 设计\n" + text) == ((), ())


def test_what_may_be_in_a_submodule_is_unknown_and_not_missing(facts_of):
    text = "`collectContext()` and `startServer()`"
    assert claims(facts_of, text) == (("collectContext()",), ("startServer()",))
    assert claims(facts_of, text, submodule="server") == (("collectContext()",), None)


def test_naming_documents_and_stubs_is_not_a_claim_on_real_source(facts_of):
    files = {
        "README.md": "`docs/a.md` `src/stub.ts` `src/` `src/context.ts`",
        "docs/a.md": "A",
        "src/stub.ts": "// TODO",
    }
    facts = facts_of(files | SOURCE)
    assert (len(facts["claims.found"].value), facts["claims.in_source"].value) == (4, 1)
