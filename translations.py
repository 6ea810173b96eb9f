"""Brings the Chinese catalogue up to date with the source, and compiles it: `python translations.py`."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from values.messages import LOCALE_FOLDER

ROOT = Path(__file__).parent
CATALOGUE = LOCALE_FOLDER / "zh" / "LC_MESSAGES" / "django.po"
COMPILED = CATALOGUE.with_suffix(".mo")

# The functions that mark a message, each with its leading arguments.
MARKERS = {
    "say": ["singular"],
    "_": ["singular"],
    "gettext": ["singular"],
    "ngettext": ["singular", "plural"],
    "pgettext": ["context", "singular"],
    "npgettext": ["context", "singular", "plural"],
}


def in_python(source: str) -> Iterator[Message]:
    """Walks the syntax tree, since Babel's own reader misses calls inside f-strings and other calls."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = ast.unparse(call.func).rpartition(".")[2].removesuffix("_lazy")
        if function in MARKERS:
            parts = dict(zip(MARKERS[function], map(literal, call.args), strict=False))
            forms = (parts["singular"], parts["plural"]) if "plural" in parts else parts["singular"]
            yield Message(forms, context=parts.get("context"))


def literal(argument: ast.expr) -> str:
    if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
        return argument.value
    raise ValueError(f"Only a literal can be translated: {ast.unparse(argument)}")


def in_template(source: str) -> Iterator[Message]:
    # Django leaves filler around the calls that it finds, and the filler keeps the indentation.
    calls = "\n".join(line.strip() for line in templatize(source).splitlines())
    for _, forms, _, context in extract("python", io.BytesIO(calls.encode())):
        yield Message(forms, context=context)


def product_files() -> Iterator[Path]:
    """The product's Python files and templates."""
    packages = {marker.parent.name for marker in ROOT.glob("*/__init__.py")} - {"tests", "e2e", "bench"}
    for folder in sorted(packages | {"templates"}):
        for file in sorted((ROOT / folder).rglob("*.*")):
            folders = set(file.relative_to(ROOT).parent.parts)
            if (file.suffix == ".py" or "templates" in folders) and not folders & {
                "samples",
                "data",
                "migrations",
            }:
                yield file


def updated_catalogue() -> Catalog:
    found = Catalog()
    for file in product_files():
        messages_in = in_python if file.suffix == ".py" else in_template
        place = (file.relative_to(ROOT).as_posix(), 0)
        for message in messages_in(file.read_text("utf-8")):
            found.add(message.id, locations=[place], context=message.context)
    with CATALOGUE.open("rb") as stored:
        catalogue = read_po(stored)
    catalogue.update(found, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def untranslated(catalogue: Catalog) -> list[Message]:
    return [
        message for message in catalogue if message.id and (message.fuzzy or not any(message.string or ""))
    ]


if __name__ == "__main__":
    updated = updated_catalogue()
    with CATALOGUE.open("wb") as po:
        write_po(po, updated, width=0, ignore_obsolete=True, include_lineno=False)
    with COMPILED.open("wb") as mo:
        write_mo(mo, updated)
    print(f"{len(untranslated(updated))} of {len(updated)} messages are untranslated")
