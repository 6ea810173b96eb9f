"""Decisions that bind every judge of an entry: facts, waivers, corrections and disqualification."""

import math
from fractions import Fraction

from django.db import transaction

from accounts.mail import notify
from accounts.models import User
from contests.models import Track
from entries.models import Entry
from entries.teams import members_of
from judging.assigning import refill
from judging.criteria import place_of, rules_of
from judging.marking import Case, Outdated, names_of
from judging.models import Correction, SettledFact, Tally, Waiver
from judging.recounting import recount
from judging.tallying import LIVE, is_unknown, lock_entries, retally_entry
from standards.facts import Condition, Fact, Scalar
from standards.rubric import Rubric
from values.messages import Refusal, say

NOT_APPLICABLE = "n/a"
OTHER = "other"
COMPETES = say("Your own team competes here, so the results are for the other organisers to handle.")


def conditions_on(rubric: Rubric, name: str) -> list[Condition]:
    return [condition for rule in rules_of(rubric) for condition in rule.when if condition.fact == name]


def answers_to(conditions: list[Condition]) -> tuple[str, ...]:
    """The answers that rules can tell apart, so that no typing slip fires one. Empty where any will do."""
    if isinstance(conditions[0].value, bool):
        return ("yes", "no")
    if all(isinstance(each.value, str) and each.operator in ("==", "!=") for each in conditions):
        return tuple(dict.fromkeys([*(str(each.value) for each in conditions), OTHER]))
    return ()


@transaction.atomic
def settle_fact(entry: Entry, name: str, answer: str, reason: str, by: User, revision: int = 0) -> None:
    """`answer` is yes, no, a number, a word or n/a. `revision` is the fact's own: 0 until it is settled."""
    lock_entries([entry.pk])
    case = Case.of(entry)
    conditions = conditions_on(case.scale.rubric, name)
    if not conditions or not is_unknown(case.basis.facts, name):
        raise Refusal(say("Only a fact that a rule needs, and that programs left unknown, can be settled."))
    value = None if answer == NOT_APPLICABLE else _read_answer(answer.strip(), conditions)
    fact = Fact(value=value, applicable=value is not None, reason=_given(reason))
    settled = SettledFact.objects.filter(submission=case.review.submission, name=name).first()
    settled = settled or SettledFact(submission=case.review.submission, name=name)
    if settled.revision and settled.revision != revision:
        raise Outdated(
            say("%(name)s has settled this fact meanwhile. Reload to see it.", name=str(settled.by))
        )
    settled.fact, settled.by, settled.revision = fact, by, settled.revision + 1
    settled.save()
    retally_entry(entry)


@transaction.atomic
def waive_rule(track: Track, entry: Entry | None, rule: str, reason: str, by: User) -> Waiver:
    """For one entry or, with none, for the whole track."""
    if rule not in {each.id for each in rules_of(track.version.rubric)}:
        raise Refusal(say("The track's Standard has no rule “%(rule)s”.", rule=rule))
    if entry and entry.track_id != track.pk:
        raise Refusal(say("That entry is in another track."))
    if entry is None and track.entries.eligible().filter(team__members__user=by).exists():
        raise Refusal(COMPETES)
    Track.objects.select_for_update().get(pk=track.pk)  # or a second click could store it twice
    waiver, _ = Waiver.objects.update_or_create(
        track=track, entry=entry, rule=rule, defaults={"reason": _given(reason), "by": by}
    )
    _recount_for(waiver)
    return waiver


@transaction.atomic
def revoke_waiver(waiver: Waiver) -> None:
    waiver.delete()
    _recount_for(waiver)


@transaction.atomic
def correct_criterion(entry: Entry, key: str, points: Fraction | None, reason: str, by: User) -> None:
    """Set a criterion's points over the judges' heads, within its rules. None withdraws the correction."""
    case = Case.of(entry)
    place = place_of(case.scale.rubric, key)
    if points is not None:
        case.check_points(place, points)
    Correction.objects.update_or_create(
        submission=case.review.submission,
        key=key,
        out_of=place.criterion.max,
        defaults=names_of(place) | {"points": points, "reason": _given(reason), "by": by},
    )
    retally_entry(entry)


@transaction.atomic
def disqualify(entry: Entry, reason: str) -> None:
    """Nothing is deleted, so `reinstate` undoes it wholly."""
    entry.disqualified_because = _given(reason)
    entry.save(update_fields=["disqualified_because"])
    subject = say("The entry of %(team)s is disqualified", team=entry.team.name)
    notify(members_of(entry.team), subject, entry.disqualified_because, entry.get_absolute_url())


@transaction.atomic
def reinstate(entry: Entry) -> None:
    if not entry.disqualified_because:
        raise Refusal(say("This entry is not disqualified."))
    entry.disqualified_because = ""
    entry.save(update_fields=["disqualified_because"])
    refill(entry)
    subject = say("The entry of %(team)s is reinstated", team=entry.team.name)
    notify(members_of(entry.team), subject, say("It competes again."), entry.get_absolute_url())


def _recount_for(waiver: Waiver) -> None:
    """A waiver moves only the entries on which its rule fired, or might have."""
    entries = (
        waiver.track.entries.filter(pk=waiver.entry_id) if waiver.entry_id else waiver.track.entries.all()
    )
    rules = [rule for rule in rules_of(waiver.track.version.rubric) if rule.id == waiver.rule]
    rows = Tally.objects.filter(LIVE, review__entry__in=entries)
    touched = {
        entry
        for entry, standing, basis in rows.values_list("review__entry", "review__standing", "basis")
        if not standing or any(rule.fires(basis.facts) is not False for rule in rules)
    }
    recount(waiver.track, touched)


def _given(reason: str) -> str:
    if not reason.strip():
        raise Refusal(say("Give a reason. It is kept on record."))
    return reason.strip()


def _read_answer(answer: str, conditions: list[Condition]) -> Scalar:
    answers, like = answers_to(conditions), conditions[0].value
    if answers and answer not in answers:
        raise Refusal(say("Answer with one of: %(answers)s.", answers=", ".join([*answers, NOT_APPLICABLE])))
    if isinstance(like, bool):
        return answer == "yes"
    if isinstance(like, str):
        return answer
    try:
        number = float(answer)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise Refusal(say("Answer with a number, 0 or more."))
    return int(number) if number.is_integer() else number
