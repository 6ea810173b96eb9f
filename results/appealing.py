"""A team's appeal against one criterion, and the organiser's answer."""

from fractions import Fraction

from django.db import transaction
from django.utils import timezone

from accounts.mail import notify
from accounts.models import User
from contests.models import Contest, Role
from contests.roles import people
from entries.models import Entry
from entries.teams import members_of
from judging.criteria import place_of
from judging.marking import names_of
from judging.rulings import correct_criterion
from results.models import Appeal, Result
from results.publishing import Terms, hold_scores, publish_results
from results.readiness import changed_since, standings_by_track
from values.messages import Message, Refusal, say


def why_no_appeal(result: Result) -> Message | None:
    publication = result.publication
    if publication.superseded:
        return say("A newer version of the results has replaced this one.")
    if not publication.appeals_until:
        return say("This version of the results takes no appeals.")
    if not publication.takes_appeals:
        return say(
            "Appeals are taken from %(start)s until %(end)s.",
            start=publication.contest.local_time(publication.released_at),
            end=publication.contest.local_time(publication.appeals_until),
        )
    return None


@transaction.atomic
def file_appeal(result: Result, key: str, grounds: str, by: User) -> Appeal:
    Entry.objects.select_for_update().get(pk=result.entry_id)
    if closed := why_no_appeal(result):
        raise Refusal(closed)
    place = place_of(result.review.version.rubric, key)
    earlier = Appeal.objects.filter(result__entry=result.entry_id, key=key)
    if earlier.filter(result=result).exists() or earlier.filter(answered_at=None).exists():
        raise Refusal(say("Your team has appealed against this criterion already."))
    appeal = Appeal.objects.create(result=result, key=key, grounds=grounds, by=by, **names_of(place))
    subject = say("%(team)s appeals against “%(name)s”", team=result.team_name, name=appeal.criterion)
    competing = Entry.objects.eligible().filter(track__contest=result.publication.contest).values("team")
    organisers = people(result.publication.contest, Role.Kind.ORGANISER).exclude(
        memberships__team__in=competing
    )
    notify(organisers, subject, grounds, appeal.get_absolute_url())
    return appeal


@transaction.atomic
def answer_appeal(appeal: Appeal, answer: str, points: Fraction | None, by: User) -> None:
    """With points, the criterion is corrected and a new version is published. Without, the score stands."""
    result = appeal.result
    hold_scores(result.publication.contest)
    if Appeal.objects.filter(pk=appeal.pk).exclude(answered_at=None).exists():
        raise Refusal(say("This appeal has been answered already."))
    if points is not None:
        if result.review.submission_id != result.entry.submission_id:
            raise Refusal(say("The team has submitted again since, so this score cannot be corrected."))
        terms = _terms_of_correction(result.publication.contest)
        correct_criterion(result.entry, appeal.key, points, answer, by)
        publish_results(result.publication.contest, terms, by)
    appeal.answer, appeal.points, appeal.answered_by, appeal.answered_at = answer, points, by, timezone.now()
    appeal.save()
    subject = say("Your appeal against “%(name)s” has been answered", name=appeal.criterion)
    notify(members_of(result.entry.team), subject, answer, appeal.get_absolute_url())


def _terms_of_correction(contest: Contest) -> Terms:
    """A correction must not carry other changes out with it unseen."""
    newest = contest.publications.all()[0]
    if changed_since(newest, standings_by_track(contest)):
        raise Refusal(
            say(
                "The standings have changed since version %(number)s. Publish those changes first.",
                number=newest.number,
            )
        )
    note = say("A score was corrected after an appeal.")
    until = newest.appeals_until if newest.takes_appeals else None
    return Terms(appeals_until=until, public=newest.public, note=str(note))
