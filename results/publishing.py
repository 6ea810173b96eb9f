"""Publishing a version of the results, now or at the end of an embargo."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from contests.models import Contest
from entries.models import Entry
from judging.models import Policy
from results.announcing import announce, schedule_announcement
from results.models import Publication, Result
from results.readiness import Standings, changed_since, obstacles_of, standings_by_track
from results.rulings import rulings_of
from values.messages import Refusal, say

FURTHEST = timedelta(days=731)


class Terms(NamedTuple):
    embargo_until: datetime | None = None
    appeals_until: datetime | None = None
    public: bool = False
    note: str = ""


@transaction.atomic
def publish_results(contest: Contest, terms: Terms, by: User) -> Publication:
    hold_scores(contest)
    previous, standings = contest.publications.first(), standings_by_track(contest)
    released_at = terms.embargo_until or timezone.now()
    _check_terms(terms, released_at, previous)
    _check_settled(contest, standings)
    policy = Policy.of(contest.pk)
    publication = Publication.objects.create(
        contest=contest,
        number=previous.number + 1 if previous else 1,
        contest_name=contest.name,
        average=policy.average,
        tie_break=policy.tie_break,
        has_final=any(row.finalist for rows in standings.values() for row in rows),
        note=terms.note.strip(),
        released_at=released_at,
        appeals_until=terms.appeals_until,
        public=terms.public,
        by=by,
    )
    Result.objects.bulk_create(_results(publication, standings, changed_since(previous, standings)))
    schedule_announcement(publication)
    return publication


def hold_scores(contest: Contest) -> None:
    """Until the transaction ends, nobody else publishes, and no judge's save lands half in the copy."""
    Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)
    entries = Entry.objects.filter(track__in=contest.tracks.all())
    list(entries.select_for_update().values_list("pk"))


@transaction.atomic
def lift_embargo(publication: Publication) -> None:
    _hold(publication)
    if publication.embargoed:
        publication.released_at = timezone.now()
        publication.save(update_fields=["released_at"])
        schedule_announcement(publication)


@transaction.atomic
def cancel_publication(publication: Publication) -> None:
    _hold(publication)
    if not publication.embargoed:
        raise Refusal(say("This version is out, and stays on record. Publish a new one to correct it."))
    announce.cancel(publication.pk)
    publication.delete()


def set_public(publication: Publication, public: bool) -> None:
    publication.public = public
    publication.save(update_fields=["public"])


def public_version(contest: Contest) -> Publication | None:
    newest = contest.publications.released().first()
    return newest if newest and newest.public else None


def _hold(publication: Publication) -> None:
    """Another organiser may have released or cancelled it since it was read."""
    try:
        publication.refresh_from_db(from_queryset=Publication.objects.select_for_update())
    except Publication.DoesNotExist:
        raise Refusal(say("This version has been cancelled.")) from None


def _check_terms(terms: Terms, released_at: datetime, previous: Publication | None) -> None:
    if previous and previous.embargoed:
        raise Refusal(
            say("Version %(number)s is under embargo. Release or cancel it first.", number=previous.number)
        )
    if previous and not terms.note.strip():
        raise Refusal(say("Say in the note what has changed since the last version."))
    if terms.embargo_until and terms.embargo_until <= timezone.now():
        raise Refusal(say("The embargo's end has passed already. Leave it empty to publish now."))
    if max(released_at, terms.appeals_until or released_at) > timezone.now() + FURTHEST:
        raise Refusal(say("That time is more than two years away. Check the year."))
    if terms.appeals_until and terms.appeals_until <= released_at:
        raise Refusal(say("Appeals must close after the results come out."))


def _check_settled(contest: Contest, standings: Standings) -> None:
    if obstacles := obstacles_of(contest, standings):
        raise Refusal(
            say(
                "Entries that are not settled: %(count)s. The first is %(team)s: %(reason)s.",
                count=len(obstacles),
                team=obstacles[0].team,
                reason=obstacles[0].reason,
            )
        )
    if not any(standings.values()):
        raise Refusal(say("There is no entry to publish a result for."))


def _results(publication: Publication, standings: Standings, changed: set[int]) -> Iterator[Result]:
    """In the order of the entries' ids, so that a result's own id says nothing of another team's rank."""
    for position, (track, rows) in enumerate(standings.items()):
        rulings, out_of = rulings_of(track), track.version.rubric.max
        for row in sorted(rows, key=lambda row: row.entry_id):
            assert row.rank
            assert row.review_id
            yield Result(
                publication=publication,
                entry_id=row.entry_id,
                review_id=row.review_id,
                team_name=row.team,
                track_name=track.name,
                track_position=position,
                rank=row.rank,
                shared=row.shared,
                total=rulings[row.entry_id].figures.total,
                out_of=out_of,
                to_announce=row.entry_id in changed,
                rulings=rulings[row.entry_id],
            )
