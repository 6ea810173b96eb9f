"""Every fact that programs establish, so that a rule can be checked and a form can offer them."""

from typing import Literal, NamedTuple

from values.messages import Message, say


class FactKind(NamedTuple):
    type: Literal["boolean", "number", "text", "list"]
    label: Message


CATALOGUE: dict[str, FactKind] = {
    "readme.exists": FactKind("boolean", say("There is a README with text in it")),
    "readme.sections": FactKind("list", say("Sections of the README")),
    "readme.has_install": FactKind("boolean", say("The README says how to install")),
    "readme.install_matches": FactKind("boolean", say("The README's install command has its manifest")),
    "readme.has_usage": FactKind("boolean", say("The README shows how to use the project")),
    "licence.exists": FactKind("boolean", say("There is a licence")),
    "tests.files": FactKind("number", say("Test files")),
    "size.source_files": FactKind("number", say("Source files")),
    "size.source_lines": FactKind("number", say("Lines of source")),
    "size.languages": FactKind("list", say("Languages, with their lines")),
    "agent.instructions": FactKind("list", say("Instruction files")),
    "agent.skills": FactKind("list", say("Skill files")),
    "agent.rules": FactKind("list", say("Rule files")),
    "grade.claimed": FactKind("text", say("The self-rated grade")),
    "grade.supported": FactKind("text", say("The grade that the files support")),
    "grade.overclaimed": FactKind("boolean", say("The claimed grade is above the supported one")),
    "workflow.steps": FactKind("list", say("Steps of the workflow in the design")),
    "workflow.log_match": FactKind("text", say("How the AI log's steps match the design's")),
    "overview.step_count": FactKind("number", say("Steps that the overview claims")),
    "overview.counts_match": FactKind("boolean", say("The overview's counts match the design and the files")),
    "overview.phases": FactKind("list", say("Phases that the overview claims to cover")),
    "overview.phases_match": FactKind("boolean", say("The AI log has every claimed phase")),
    "ai_log.records": FactKind("number", say("Records in the AI log")),
    "ai_log.traced_records": FactKind("number", say("Records of the AI log that name real source")),
    "ai_log.steps": FactKind("list", say("Steps named in the AI log")),
    "ai_log.phases": FactKind("list", say("Phases that the AI log covers")),
    "ai_log.files_share": FactKind("number", say("Share of the AI log's files that exist")),
    "ai_log.files_missing": FactKind("list", say("Files in the AI log that were not found")),
    "ide.commands": FactKind("list", say("Registered commands and skills")),
    "ide.commands_implemented": FactKind("list", say("Commands and skills that have an implementation")),
    "ide.keybindings": FactKind("list", say("Key bindings")),
    "ide.menus": FactKind("list", say("Menus")),
    "ide.context": FactKind("list", say("Ways of reading the editor's context")),
    "ide.auto_context": FactKind("list", say("Ways of gathering context automatically")),
    "ide.integrations": FactKind("list", say("Kinds of integration")),
    "ide.has_shortcut_or_menu": FactKind("boolean", say("There is a key binding or a menu")),
    "ide.has_context": FactKind("boolean", say("The editor's context is read")),
    "ide.has_auto_context": FactKind("boolean", say("Context is gathered automatically")),
    "ide.has_two_integrations": FactKind("boolean", say("There are two or more kinds of integration")),
    "efficiency_report.exists": FactKind("boolean", say("There is an efficiency-report.md with text in it")),
    "diff.table_paths": FactKind("list", say("Paths in the change table")),
    "diff.table_missing": FactKind("list", say("Paths in the change table that are not in the diff")),
    "diff.table_share": FactKind("number", say("Share of the change table's paths that are in the diff")),
    "claims.found": FactKind("list", say("Paths and functions in documents that were found")),
    "claims.missing": FactKind("list", say("Paths and functions in documents that were not found")),
    "claims.in_source": FactKind("number", say("Claims that were found in real source")),
    "claims.found_share": FactKind("number", say("Share of the paths and functions in documents that exist")),
    "run.install_ok": FactKind("boolean", say("The entry installed")),
    "run.build_ok": FactKind("boolean", say("The entry built")),
    "run.tests_ok": FactKind("boolean", say("The entry's tests passed")),
    "run.tests_passed": FactKind("number", say("Tests that passed")),
    "run.tests_failed": FactKind("number", say("Tests that failed")),
    "run.start_ok": FactKind("boolean", say("The entry started")),
    "browser.console_errors": FactKind("number", say("Errors in the browser's console")),
    "browser.failed_requests": FactKind("number", say("Requests that failed in the browser")),
    "browser.overflows": FactKind("boolean", say("The page is wider than a phone's screen")),
    "browser.contrast_faults": FactKind("number", say("Elements with too little contrast")),
    "journeys.passed": FactKind("number", say("Journeys that passed")),
    "journeys.failed": FactKind("number", say("Journeys that failed")),
    "journeys.blocking_ok": FactKind("boolean", say("Every blocking journey passed")),
}


def journey_fact(journey_id: str) -> str:
    """Each journey of a Standard is also a boolean fact: whether it passed."""
    return f"journey.{journey_id}"
