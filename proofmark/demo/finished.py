"""A second, small sample contest that has run its course: judged, flagged, published and appealed."""

from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from contests.models import Contest
from contests.roles import grant_role
from integrity.checking import start_check
from judging.criteria import places_of
from proofmark.demo.accounts import Cast
from proofmark.demo.entering import enter_sample, sample_track, team_name, wait_for_reviews
from proofmark.demo.judging import add_sample_judging
from results.appealing import file_appeal
from results.publishing import Terms, publish_results

NAME = "Sample contest, finished"
DESCRIPTION = (
    "Everything here is sample data, and the judges' scores and the appeal are made up. "
    "One repository was entered twice, so that there is an integrity flag to weigh."
)
COPY = "copy"
ENTRIES = {"web-app": "web-app", "broken-start": "broken-start", COPY: "web-app"}  # team: repository
CONTESTANTS_ENTRY = "broken-start"
GROUNDS = "Sample appeal, made up for the demo: please read this criterion again."
APPEAL_WINDOW = timedelta(days=30)


def set_up_finished_contest(cast: Cast, repositories: Path) -> None:
    """Each step is skipped where an earlier start has done it."""
    contest = Contest.objects.organised_by(cast.organiser).filter(teams__name=team_name(COPY)).last()
    contest = contest or _open_contest(cast)
    if contest.publications.exists():
        return
    for name, sample in ENTRIES.items():
        member = cast.contestant if name == CONTESTANTS_ENTRY else None
        enter_sample(sample_track(contest, "general"), name, repositories / sample, cast.organiser, member)
    wait_for_reviews(contest, ENTRIES)
    add_sample_judging(contest, cast.judges)
    _close_and_publish(contest, cast.organiser, cast.contestant)


@transaction.atomic
def _open_contest(cast: Cast) -> Contest:
    contest = Contest.objects.create(name=NAME, description=DESCRIPTION)
    for user, role in cast.roles.items():
        grant_role(contest, user, role)
    for name in ENTRIES:
        contest.teams.create(name=team_name(name))
    return contest


@transaction.atomic
def _close_and_publish(contest: Contest, organiser: User, contestant: User) -> None:
    contest.closes_at = timezone.now()
    contest.save(update_fields=["closes_at"])
    start_check(contest)
    terms = Terms(appeals_until=timezone.now() + APPEAL_WINDOW, public=True)
    result = publish_results(contest, terms, organiser).results.get(team_name=team_name(CONTESTANTS_ENTRY))
    first = next(iter(places_of(result.review.version.rubric)))
    file_appeal(result, first.key, GROUNDS, contestant)
