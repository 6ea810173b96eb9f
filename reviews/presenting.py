"""How scores and facts are put into words, on a page and in a terminal alike."""

from standards.facts import Fact
from standards.points import show
from standards.scoring import Range
from values.messages import Text, say


def show_range(score: Range) -> str:
    return show(score.low) if score.settled else f"{show(score.low)}–{show(score.high)}"


def describe_fact(fact: Fact) -> Text:
    match fact.value:
        case None:
            return say("unknown") if fact.applicable else say("not applicable")
        case bool():
            return say("yes") if fact.value else say("no")
        case tuple():
            return ", ".join(fact.value) or say("none")
        case float():
            return f"{round(fact.value, 3):g}"
        case _:
            return str(fact.value)


# The fixed words of a report's JSON, as people read them.
TERMS = {
    "install": say("Install"),
    "build": say("Build"),
    "test": say("Test"),
    "start": say("Start"),
    "ok": say("Worked"),
    "failed": say("Failed"),
    "unknown": say("Unknown"),
    "not_applicable": say("Not applicable"),
    "PASS": say("Pass"),
    "FAIL": say("Fail"),
    "SKIP": say("Skipped"),
    "holds": say("Holds"),
    "fails": say("Fails"),
    "inconclusive": say("Inconclusive"),
    "double_submit": say("Double submit"),
    "long_input": say("Very long input"),
    "back_and_forward": say("Back and forward"),
    "reload_midway": say("Reload midway"),
    "clean": say("No fault"),
    "fault": say("Fault"),
    "not_tried": say("Not tried"),
    "critical": say("Critical"),
    "major": say("Major"),
    "minor": say("Minor"),
    "core": say("Core"),
    "negative": say("Negative"),
    "boundary": say("Boundary"),
    "crossFeature": say("Cross-feature"),
    "persistence": say("Persistence"),
    "uiJourney": say("UI journey"),
    "no baseline": say("no baseline"),
    "same": say("same as before"),
    "changed": say("changed since before"),
    "entry": say("entry point"),
    "transport": say("transport"),
    "consumer": say("consumer"),
    "result": say("result"),
    "display": say("display"),
    "missing": say("missing"),
    "outside": say("outside the repository"),
    "gather": say("Gathering evidence"),
    "answer": say("Answering"),
    "repair": say("Repairing"),
    "journey": say("Journeys"),
    "system": say("Instructions"),
    "user": say("Proofmark"),
    "assistant": say("The model"),
    "added": say("added"),
    "modified": say("modified"),
    "deleted": say("deleted"),
    "renamed": say("renamed"),
}


def term(word: str) -> Text:
    return TERMS.get(word, word)
