"""The audit log: django-auditlog's entries, each filed under the contest that it concerns."""

from datetime import datetime
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

from auditlog.models import LogEntry
from auditlog.registry import auditlog
from auditlog.signals import post_log, pre_log
from django.contrib.contenttypes.models import ContentType
from django.db.models import BooleanField, Model, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver

from contests.models import Contest, GitCredential, Role, Track
from entries.models import Entry, Team
from integrity.models import Flag, Starter
from judging.models import Conflict, Correction, Mark, Policy, Rereview, SettledFact, Sheet, Waiver
from results.models import Appeal, Publication
from reviews.presenting import describe_fact
from standards.facts import Fact
from standards.models import StandardVersion
from standards.points import show
from values.messages import Message, Text, say

CREATE, UPDATE, DELETE = LogEntry.Action.CREATE, LogEntry.Action.UPDATE, LogEntry.Action.DELETE


class Watch(NamedTuple):
    """Only the fields named here are ever logged, so a secret added to a model later stays out."""

    label: Message
    contest: str  # the attributes that lead to it
    fields: tuple[str, ...]
    actions: tuple[int, ...] = (CREATE, UPDATE, DELETE)


DATES = ("time_zone", "opens_at", "closes_at", "grace_minutes")
SCORING = ("judges_an_entry", "hides_machine", "machine_alone", "average", "tie_break")
KEPT = (CREATE, UPDATE)

WATCHED: dict[type[Model], Watch] = {
    Mark: Watch(say("Judge's score"), "sheet.entry.track.contest", ("points", "reason"), KEPT),
    Sheet: Watch(say("Judge's sheet"), "entry.track.contest", ("state",), KEPT),
    Correction: Watch(say("Correction"), "submission.entry.track.contest", ("points", "reason"), KEPT),
    SettledFact: Watch(say("Settled fact"), "submission.entry.track.contest", ("fact",), KEPT),
    Waiver: Watch(say("Waiver"), "track.contest", ("rule", "reason")),
    Entry: Watch(say("Disqualification"), "track.contest", ("disqualified_because",), (UPDATE,)),
    Contest: Watch(say("Contest and deadline"), "", ("name", *DATES, "quota", "spending_limit"), KEPT),
    Team: Watch(say("Team and extension"), "contest", ("name", "extended_until"), (UPDATE, DELETE)),
    Role: Watch(say("Role"), "contest", ("user", "kind")),
    Conflict: Watch(say("Conflict of interest"), "team.contest", ("judge", "reason")),
    Policy: Watch(say("Judging settings"), "contest", (*SCORING, "prize_places", "finalists"), KEPT),
    Track: Watch(say("Track and its Standard"), "contest", ("name", "version")),
    StandardVersion: Watch(say("New version of a Standard"), "", ("number",), (CREATE,)),
    Rereview: Watch(say("Re-review"), "track.contest", ("version", "model", "state"), KEPT),
    GitCredential: Watch(say("Git credential"), "contest", ("host", "username")),
    Starter: Watch(say("Starter code"), "contest", ("id",), (CREATE, DELETE)),
    Flag: Watch(say("Integrity flag"), "contest", ("state", "note"), (UPDATE,)),
    Publication: Watch(
        say("Published results"), "contest", ("released_at", "appeals_until", "public", "note")
    ),
    Appeal: Watch(say("Appeal"), "result.publication.contest", ("grounds", "answer", "points"), KEPT),
}
KINDS = {model._meta.label_lower: model for model in WATCHED}
VERBS = {CREATE: say("added"), UPDATE: say("changed"), DELETE: say("removed")}
# For the fields that have no label of their own.
LABELS = {
    "points": say("points"),
    "reason": say("reason"),
    "state": say("state"),
    "fact": say("fact"),
    "judge": say("judge"),
    "version": say("Standard"),
    "model": say("model"),
    "disqualified_because": say("disqualified because"),
}


class Change(NamedTuple):
    field: Text
    before: str
    after: str


class Event(NamedTuple):
    at: datetime
    actor: str | None  # None where no person did it
    kind: str
    label: Message
    verb: Message
    subject: str
    changes: list[Change]


def watch_models() -> None:
    for model, watch in WATCHED.items():
        auditlog.register(model, include_fields=list(watch.fields))


def log_of(contest: Contest, kind: str = "", wanted: str = "") -> QuerySet[LogEntry]:
    """Newest first. `kind` is a key of KINDS, and `wanted` is looked for in what was changed."""
    standards = contest.tracks.values_list("version__standard", flat=True)
    folders = [f"contest:{contest.pk}", *(f"standard:{standard}" for standard in standards)]
    log: QuerySet[LogEntry] = LogEntry.objects.filter(cid__in=folders).order_by("-pk")
    if kind in KINDS:
        log = log.filter(content_type=ContentType.objects.get_for_model(KINDS[kind]))
    if wanted:
        log = log.filter(object_repr__icontains=wanted)
    return log.prefetch_related("actor")


def event_of(entry: LogEntry) -> Event:
    model = ContentType.objects.get_for_id(entry.content_type_id).model_class()
    assert model
    changes = [
        _change(model, name, *entry.changes[name]) for name in WATCHED[model].fields if name in entry.changes
    ]
    return Event(
        at=entry.timestamp,
        actor=str(entry.actor) if entry.actor else entry.actor_email,
        kind=model._meta.label_lower,
        label=WATCHED[model].label,
        verb=VERBS[entry.action],
        subject=entry.object_repr,
        changes=changes,
    )


def _change(model: type[Model], name: str, before: str, after: str) -> Change:
    field = next(field for field in model._meta.fields if field.name == name)
    words: dict[str, object] = dict(field.flatchoices)
    if isinstance(field, BooleanField):
        words = {"True": say("yes"), "False": say("no")}
    label = LABELS.get(name) or str(field.verbose_name)
    return Change(label, str(words.get(before, before)), str(words.get(after, after)))


@receiver(pre_log)
def _is_worth_logging(sender: type[Model], action: int, **signal: Any) -> bool:
    return action in WATCHED[sender].actions


@receiver(post_log)
def _file(sender: type[Model], instance: Model, log_entry: LogEntry | None, **signal: Any) -> None:
    """The correlation id is indexed, so it names the contest. Ids and times are put as people read them."""
    if log_entry is None:
        return
    if isinstance(instance, StandardVersion):
        log_entry.cid = f"standard:{instance.standard_id}"
        log_entry.changes = {}
    else:
        contest = instance if isinstance(instance, Contest) else attrgetter(WATCHED[sender].contest)(instance)
        before, after = signal["instance_old"], None if log_entry.action == DELETE else instance
        shown = {
            name: [_shown(side, name, contest) for side in (before, after)] for name in log_entry.changes
        }
        log_entry.cid = f"contest:{contest.pk}"
        log_entry.changes = {name: sides for name, sides in shown.items() if any(sides) and name != "id"}
    log_entry.save(update_fields=["cid", "changes"])


def _shown(instance: Model | None, name: str, contest: Contest) -> str:
    match value := getattr(instance, name, None):
        case None:
            return ""
        case datetime():
            return contest.local_time(value)
        case Fraction():
            return show(value)
        case Fact():
            return f"{describe_fact(value)} ({value.reason})"
        case _:
            return str(value)


@receiver(post_delete, sender=Contest)
def _forget(instance: Contest, **signal: Any) -> None:
    LogEntry.objects.filter(cid=f"contest:{instance.pk}").delete()
