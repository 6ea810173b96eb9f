"""Every fact that programs establish, so that a rule can be checked and a form can offer them."""

from typing import Literal, NamedTuple

from values.messages import Message, say


class FactKind(NamedTuple):
    type: Literal["boolean", "number", "text", "list"]
    label: Message


CATALOGUE: dict[str, FactKind] = {
    "readme.exists": FactKind("boolean", say("There is a README with text in it")),
    "readme.has_install": FactKind("boolean", say("The README says how to install")),
    "readme.has_usage": FactKind("boolean", say("The README shows how to use the project")),
    "licence.exists": FactKind("boolean", say("There is a licence")),
    "tests.files": FactKind("number", say("Test files")),
    "size.source_files": FactKind("number", say("Source files")),
    "size.source_lines": FactKind("number", say("Lines of source")),
    "size.languages": FactKind("list", say("Languages, with their lines")),
    "ai_log.records": FactKind("number", say("Records in the AI log")),
    "claims.found_share": FactKind("number", say("Share of the paths and functions in documents that exist")),
    "efficiency_report.exists": FactKind("boolean", say("There is an efficiency-report.md with text in it")),
    "grade.overclaimed": FactKind("boolean", say("The claimed grade is above the supported one")),
    "diff.table_share": FactKind("number", say("Share of the change table's paths that are in the diff")),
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
