"""Words in source and settings that show what an integration does, or that it might."""

import re
from collections.abc import Iterable, Iterator, Mapping

from reviews.facts.citing import Found, cite_offset
from reviews.facts.ide_registrations import Kind, Registration
from reviews.facts.scanning import Hit, scan
from reviews.facts.shelf import Shelf

# Calls and settings that leave no doubt.
SIGNS: dict[Kind, str] = {
    "context": """activeTextEditor document.getText editor.selection getDiagnostics workspace.findFiles
        workspace.openTextDocument visibleTextEditors workspace.workspaceFolders CommonDataKeys.
        getSelectionModel FileEditorManager nvim_buf_get_lines nvim_buf_get_text nvim_buf_get_name
        ${selectedText}""",
    "automatic": """onDidSaveTextDocument onWillSaveTextDocument "SessionStart" "UserPromptSubmit"
        "PostToolUse" onDidChangeActiveTextEditor onDidOpenTextDocument onDidChangeTextDocument
        onDidChangeDiagnostics onDidChangeTextEditorSelection createFileSystemWatcher
        registerInlineCompletionItemProvider FileEditorManagerListener FileDocumentManagerListener
        nvim_create_autocmd""",
    "keybinding": "vim.keymap.set nvim_set_keymap nnoremap vnoremap",
}
INTEGRATION_SIGNS = {
    "MCP": "@modelcontextprotocol/sdk FastMCP( mcp.server",
    "Language server": "vscode-languageserver pygls",
    "CLI": "ArgumentParser( @click.command @click.group typer.Typer( cobra.Command clap::Parser flag.Parse()",
}
# Words that a home-made version of the same thing would hardly do without.
HINTS: dict[Kind, str] = {
    "keybinding": """keybind keyBind KeyBind keymap Keymap KeyMap hotkey Hotkey shortcut Shortcut keydown
        KeyStroke keystroke noremap bindkey menu Menu CodeLens CodeAction createStatusBarItem""",
    "context": """readFile read_text ReadFile read_to_string open( stdin Stdin Context( _context( getText
        selection Selection diff getline( TextEditor TextDocument lineAt fsPath workspace.fs ${file}""",
    "automatic": 'onDid watch( Watch Listener autocmd hook Hook setInterval "instructions"',
    "integration": "argv #!/ __main__ main( commander yargs mcpServers listen( jsonrpc",
}
ALWAYS_APPLIED = re.compile(r"(alwaysApply|trigger|inclusion)[ \t]*:[ \t]*\"?(?:true|always)", re.I)
COMMAND_CALL = re.compile(
    r"(?:registerCommand|registerTextEditorCommand|create_user_command)\(\s*['\"`]([\w.:-]+)['\"`]"
)
COMMAND_WORDS = ("registerCommand", "registerTextEditorCommand", "create_user_command")


def first_hits(shelf: Shelf, commands: Iterable[str]) -> dict[str, Hit]:
    """Where each sign, hint and declared command first occurs outside a comment."""
    tables = (SIGNS.values(), INTEGRATION_SIGNS.values(), HINTS.values())
    words = [word for table in tables for text in table for word in text.split()]
    settings = [path for path in shelf.by_role["config"] if _is_editor_setting(path)]
    hits: dict[str, Hit] = {}
    for paths, sought in ((shelf.by_role["source"], [*words, *commands]), (settings, words)):
        for hit in scan(shelf.corpus, paths, sought):
            if hit.word not in hits and not hit.in_comment:
                hits[hit.word] = hit
    return hits


def signs_in(hits: Mapping[str, Hit]) -> Iterator[Registration]:
    for kind, words in SIGNS.items():
        for word in words.split():
            if word in hits:
                yield Registration(kind, Found(word.strip('".'), hits[word].cite()))
    for name, words in INTEGRATION_SIGNS.items():
        for word in words.split():
            if word in hits:
                yield Registration("integration", Found(name, hits[word].cite()))


def hint_of(kind: Kind, hits: Mapping[str, Hit]) -> Hit | None:
    return next((hits[word] for word in HINTS[kind].split() if word in hits), None)


def commands_in_code(shelf: Shelf) -> Iterator[Found]:
    for hit in scan(shelf.corpus, shelf.by_role["source"], COMMAND_WORDS):
        if (call := COMMAND_CALL.match(hit.text, hit.offset)) and not hit.in_comment:
            yield Found(call[1], hit.cite())


def always_applied(shelf: Shelf, rules: Iterable[str]) -> Iterator[Registration]:
    for path in rules:
        text = shelf.corpus.text(path) or ""
        if setting := ALWAYS_APPLIED.search(text, 0, 1000):
            yield Registration("automatic", Found(setting[1], cite_offset(path, text, setting.start())))


def _is_editor_setting(path: str) -> bool:
    """Other settings, such as lock files and CI jobs, use the same words for other things."""
    name = f"/{path.lower()}"
    return name.endswith((".json", ".jsonc", ".xml")) or ("/." in name and "/.github/" not in name)
