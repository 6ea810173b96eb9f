"""The sample contest. Each step is skipped where an earlier start has done it."""

import threading
from pathlib import Path

from contests.models import Contest
from contests.roles import grant_role
from proofmark.demo.accounts import Account, Cast, cast_of, sample_accounts, write_accounts
from proofmark.demo.entering import enter_sample, sample_track, wait_for_reviews
from proofmark.demo.finished import set_up_finished_contest
from proofmark.demo.judging import add_sample_judging
from proofmark.demo.repositories import ensure_repository

NAME = "Sample contest"
DESCRIPTION = (
    "Everything here is sample data. The entries are small, real repositories, "
    "and their reports come from the same workers that review a real contest."
)
ENTRIES = {
    "strong": "track2-ide-new",
    "weak": "track2-ide-new",
    "overclaiming": "track2-ide-new",
    "skills-only": "track2-ide-new",
    "upgrade": "track2-ide-upgrade",
    "web-app": "general",
    "broken-start": "general",
}
CONTESTANTS_ENTRY = "weak"  # it has the most to learn from a dry run


def set_up_demo(repositories: Path) -> list[Account]:
    accounts = sample_accounts()
    cast = cast_of(accounts)
    contest = Contest.objects.organised_by(cast.organiser).last()
    contest = contest or Contest.objects.create(name=NAME, description=DESCRIPTION)
    for user, role in cast.roles.items():
        grant_role(contest, user, role)
    write_accounts(accounts)
    for sample, tag in ENTRIES.items():
        ensure_repository(sample, repositories / sample)
        member = cast.contestant if sample == CONTESTANTS_ENTRY else None
        enter_sample(sample_track(contest, tag), sample, repositories / sample, cast.organiser, member)
    threading.Thread(target=_go_on_once_reviewed, args=(contest, cast, repositories), daemon=True).start()
    return accounts


def _go_on_once_reviewed(contest: Contest, cast: Cast, repositories: Path) -> None:
    """The second contest waits its turn, so that the first one's reports come no later for it."""
    wait_for_reviews(contest, ENTRIES)
    add_sample_judging(contest, cast.judges)
    set_up_finished_contest(cast, repositories)
