import json

import pytest

PRESENCE = ("has_shortcut_or_menu", "has_context", "has_auto_context", "has_two_integrations")
COMMANDS = [{"command": "tidy.run", "title": "Run"}, {"command": "tidy.ghost", "title": "Ghost"}]
BASIC = {
    "package.json": json.dumps({"contributes": {"commands": COMMANDS}}, indent=2),
    "extension.js": 'const RUN = "tidy.run";\n// TODO: a shortcut, activeTextEditor, "tidy.ghost"\n',
}


def presence(facts):
    return tuple(facts[f"ide.{name}"].value for name in PRESENCE)


def test_a_declared_command_is_implemented_only_if_code_names_it(facts_of):
    facts = facts_of(BASIC)
    assert facts["ide.commands"].value == ("tidy.run", "tidy.ghost")
    assert facts["ide.commands_implemented"].value == ("tidy.run",)
    assert [source.quote for source in facts["ide.commands"].sources][1] == '"command": "tidy.ghost",'


def test_documents_and_comments_register_nothing(facts_of):
    design = "支持快捷键 keybindings、右键菜单、activeTextEditor、alwaysApply: true 和 CLI。"
    assert presence(facts_of({**BASIC, "docs/design.md": design})) == (False,) * 4


def test_an_extension_with_a_rule_and_a_command_line_has_everything(facts_of):
    contributes = {"keybindings": {"key": "alt+t"}, "menus": {"editor/context": COMMANDS, "empty": []}}
    facts = facts_of(
        {
            "ext/package.json": json.dumps({"bin": "cli.js", "contributes": contributes}),
            "ext/src/main.ts": "const editor = vscode.window.activeTextEditor;",
            ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nBe tidy.",
        }
    )
    assert presence(facts) == (True,) * 4
    assert (facts["ide.keybindings"].value, facts["ide.menus"].value) == (("alt+t",), ("editor/context",))
    assert set(facts["ide.integrations"].value) == {"Cursor", "CLI", "VS Code"}


def test_a_jetbrains_plugin_is_understood(facts_of):
    manifest = (
        '<idea-plugin><actions>\n<action id="tidy"\n class="org.tidy.TidyAction">\n'
        '<keyboard-shortcut first-keystroke="alt T"/>\n<add-to-group group-id="EditorPopupMenu"/>'
    )
    code = "class TidyAction : AnAction() { val editor = event.getData(CommonDataKeys.EDITOR) }"
    facts = facts_of({"src/main/resources/META-INF/plugin.xml": manifest, "src/Tidy.kt": code})
    assert facts["ide.commands_implemented"].value == ("TidyAction",)
    assert presence(facts) == (True, True, False, False)


def test_a_neovim_plugin_is_understood(facts_of):
    code = 'vim.api.nvim_create_user_command("Tidy", run, {})\nvim.keymap.set("n", "<leader>t", run)\n'
    facts = facts_of({"plugin/tidy.lua": code})
    assert (facts["ide.commands"].value, facts["ide.integrations"].value) == (("Tidy",), ("Vim",))
    assert facts["ide.has_shortcut_or_menu"].value is True


def test_skills_and_slash_commands_are_commands_but_stubs_implement_nothing(facts_of):
    skill = "Read the failing test, find the smallest input that breaks it, then explain why before any fix."
    facts = facts_of({"skills/debug/SKILL.md": skill, ".opencode/command/ship.md": "TODO"})
    assert set(facts["ide.commands"].value) == {"/debug", "/ship"}
    assert facts["ide.commands_implemented"].value == ("/debug",)


@pytest.mark.parametrize(
    "files",
    [
        {"plugin.py": "editor.bind_hotkey('F5', run)"},
        {"package.json": '{"contributes": {"keybindings": [{"key": "f5"},]}} // not quite JSON'},
        {"main.js": "x" * 1_100_000},
    ],
)
def test_a_shortcut_of_an_unknown_form_or_in_unread_source_is_unknown(facts_of, files):
    assert facts_of(files)["ide.has_shortcut_or_menu"].value is None


@pytest.mark.parametrize(
    "package", ["[]", "null", '{"contributes": 3}', '{"contributes": {"commands": [1]}}']
)
def test_a_manifest_of_the_wrong_shape_registers_no_command(facts_of, package):
    assert facts_of({"package.json": package})["ide.commands"].value == ()
