"""How deeply an entry is built into editors. "No" is said only where there is not even a hint."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice

from reviews.facts.agent_files import AgentFiles
from reviews.facts.citing import MOST_ITEMS, Found, cite_file, distinct, list_fact, sources_of
from reviews.facts.ide_registrations import Kind, registrations
from reviews.facts.ide_signs import always_applied, commands_in_code, first_hits, hint_of, signs_in
from reviews.facts.shelf import Shelf
from reviews.facts.substance import has_substance
from standards.facts import Citation, Fact
from values.messages import Message, say


def ide_facts(shelf: Shelf, files: AgentFiles) -> dict[str, Fact]:
    declared = list(registrations(shelf))
    hits = first_hits(shelf, [found.name for kind, found in declared if kind == "command"])
    of: dict[Kind, list[Found]] = defaultdict(list)
    for kind, found in chain(declared, signs_in(hits), always_applied(shelf, files.rules)):
        of[kind].append(found)

    in_code = list(islice(commands_in_code(shelf), MOST_ITEMS))
    in_code += [Found(found.name, hits[found.name].cite()) for found in of["command"] if found.name in hits]
    prompts = [found for found in of["prompt"] if has_substance(shelf, found.source.path)]

    def hint(kind: Kind, instructions: Sequence[str] = ()) -> Citation | None:
        if hit := hint_of(kind, hits):
            return hit.cite()
        return cite_file(shelf.corpus, instructions[0]) if instructions else None

    # An agent gathers context because its instructions tell it to, in words that no program can list.
    told = files.skills + files.rules + [found.source.path for found in of["prompt"]]
    integrations = distinct(of["integration"])
    another = None if any(found.name == "CLI" for found in integrations) else hint("integration")
    return {
        "ide.commands": list_fact(of["command"] + in_code + of["prompt"]),
        "ide.commands_implemented": list_fact(in_code + prompts),
        "ide.keybindings": list_fact(of["keybinding"]),
        "ide.menus": list_fact(of["menu"]),
        "ide.context": list_fact(of["context"]),
        "ide.auto_context": list_fact(of["automatic"]),
        "ide.integrations": list_fact(integrations),
        "ide.has_shortcut_or_menu": _presence(
            shelf,
            of["keybinding"] + of["menu"],
            hint("keybinding"),
            say("No key binding or menu is registered."),
        ),
        "ide.has_context": _presence(
            shelf, of["context"], hint("context", told), say("Nothing reads the editor's context.")
        ),
        "ide.has_auto_context": _presence(
            shelf,
            of["automatic"],
            hint("automatic", files.rules + files.instructions),
            say("No rule is always applied, and nothing listens to the editor."),
        ),
        "ide.has_two_integrations": _presence(
            shelf,
            integrations if len(integrations) > 1 else [],
            another,
            say("There are fewer than two kinds of integration."),
        ),
    }


def _presence(shelf: Shelf, found: Sequence[Found], hint: Citation | None, absent: Message) -> Fact:
    if found:
        return Fact(value=True, sources=sources_of(found))
    if hint:
        reason = say("Nothing of a known form was found, but %(path)s may do this.", path=hint.path)
        return Fact.unknown(reason, (hint,))
    return shelf.doubt(shelf.unread_source) or Fact(value=False, reason=absent)
