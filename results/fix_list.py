"""What a team could mend, in three groups. Every place named is a line of the submitted commit."""

import re
from collections.abc import Iterable, Iterator

from entries.storing import open_snapshot
from results.models import Result
from results.team_report import AppliedRule, TeamReport, team_report
from reviews.corpus import Corpus
from reviews.running.result import Run
from reviews.sandbox.box import ENTRY
from standards.facts import Citation
from standards.points import show
from values.frozen import Frozen
from values.messages import Message, Text, say

# `src/app.js:12`, or Python's `File "src/app.py", line 12`.
MENTION = re.compile(r"""(?<![\w./-])([\w./-]+)(?::|", line )([0-9]{1,7})""")
HAN = re.compile(r"[\u4e00-\u9fff]*")
MARKDOWN_MARKS = re.compile(r"[!-/:-@\[-`{-~]")
MOST_PLACES = 5

FAILED_STEPS = {
    "install": say("Installing failed"),
    "build": say("Building failed"),
    "test": say("The tests failed"),
    "start": say("Starting failed"),
}


class Fix(Frozen):
    title: Text
    details: tuple[Text, ...]
    places: tuple[Citation, ...]


class FixList(Frozen):
    build: tuple[Fix, ...]
    criteria: tuple[Fix, ...]
    remarks: tuple[Fix, ...]

    @property
    def groups(self) -> list[tuple[Message, tuple[Fix, ...]]]:
        return [
            (say("Building and running"), self.build),
            (say("Unmet criteria"), self.criteria),
            (say("Judges' remarks"), self.remarks),
        ]


class Feedback(Frozen):
    report: TeamReport
    fixes: FixList


def feedback_on(result: Result) -> Feedback:
    report = team_report(result)
    with open_snapshot(result.review.submission) as snapshot:
        corpus = Corpus(snapshot)
        fixes = FixList(
            build=tuple(_build(result.machine_report.run, corpus)),
            criteria=tuple(_unmet(report)),
            remarks=tuple(_remarks(report, corpus)),
        )
    return Feedback(report=report, fixes=fixes)


def as_markdown(feedback: Feedback) -> str:
    report = feedback.report
    lines = [
        f"# {_inert(say('Fix list for %(team)s', team=report.team))}",
        "",
        f"{_inert(report.contest)} · {_inert(report.track)} · v{report.version} · `{report.commit}`",
    ]
    for heading, fixes in feedback.fixes.groups:
        lines += ["", f"## {heading}", ""]
        for fix in fixes:
            lines.append(f"- [ ] {_inert(fix.title)}")
            lines += (f"  - {_inert(detail)}" for detail in fix.details)
            lines += (f"  - {_inert(place.path)}:{place.line}" for place in fix.places)
        if not fixes:
            lines.append(str(say("Nothing is listed here.")))
    return "\n".join(lines) + "\n"


def _inert(text: Text) -> str:
    """One line in which nothing is markup: a backslash disarms any ASCII punctuation."""
    return MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(str(text).split()))


def _fix(title: Text, details: Iterable[Text], places: Iterable[Citation] = ()) -> Fix:
    distinct = tuple({(place.path, place.line): place for place in places}.values())
    return Fix(title=title, details=tuple(filter(None, details)), places=distinct[:MOST_PLACES])


def _build(run: Run, corpus: Corpus) -> Iterator[Fix]:
    if run.not_run_reason:
        yield _fix(say("The entry was not run, so nothing is known of its build"), [run.not_run_reason])
    for step in run.steps:
        if step.outcome == "failed":
            details = [step.command, step.reason, step.first_error]
            yield _fix(
                FAILED_STEPS[step.name], details, _mentioned(f"{step.first_error}\n{step.log}", corpus)
            )
    for case in run.cases:
        if case.status == "FAIL":
            yield _fix(say("The journey “%(name)s” failed", name=case.id), [case.reason])
    for finding in run.findings:
        yield _fix(finding.message, finding.details, _mentioned("\n".join(finding.details), corpus))


def _unmet(report: TeamReport) -> Iterator[Fix]:
    for dimension in report.dimensions:
        for rule in dimension.caps:
            if rule.cap is not None and rule.cap < dimension.max:
                title = say("%(name)s is capped at %(cap)s", name=dimension.name, cap=show(rule.cap))
                yield _fix(title, _advice([rule]), rule.citations)
        for criterion in dimension.criteria:
            if criterion.points < criterion.max:
                title = say(
                    "%(name)s: %(points)s of %(most)s points",
                    name=criterion.name,
                    points=show(criterion.points),
                    most=show(criterion.max),
                )
                limits = [rule for rule in criterion.rules if rule.cap is not None]
                details = [criterion.correction, *(criterion.remarks or [criterion.machine_reason])]
                sources = [source for rule in limits for source in rule.citations]
                yield _fix(title, [*details, *_advice(limits)], [*criterion.citations, *sources])


def _advice(rules: Iterable[AppliedRule]) -> list[str]:
    return [text for rule in rules for text in (rule.why, rule.remedy)]


def _remarks(report: TeamReport, corpus: Corpus) -> Iterator[Fix]:
    topics: list[tuple[Text, tuple[str, ...]]] = [(each.name, each.remarks) for each in report.criteria]
    for title, remarks in [*topics, (say("The entry as a whole"), report.remarks)]:
        if remarks:
            yield _fix(title, remarks, _mentioned("\n".join(remarks), corpus))


def _mentioned(text: str, corpus: Corpus) -> Iterator[Citation]:
    """The places that a log or a person names, where the commit has such a file and such a line."""
    for name, number in dict.fromkeys(MENTION.findall(text)):
        path = next((path for path in _readings(name) if corpus.text(path) is not None), None)
        if path and 1 <= int(number) <= len(lines := corpus.lines(path)):
            yield Citation(path=path, line=int(number), quote=lines[int(number) - 1].strip()[:200])


def _readings(name: str) -> list[str]:
    """A log names files as the sandbox saw them, and Chinese puts no space before a file's name."""
    return [name.removeprefix(f"{ENTRY}/").removeprefix("./"), HAN.sub("", name, count=1)]
