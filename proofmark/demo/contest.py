"""The sample contest. Each step is skipped where an earlier start has done it."""

import threading
import time
from pathlib import Path

from accounts.models import User
from contests.models import Contest, Role, Track
from contests.roles import grant_role
from entries.models import Entry, Team
from entries.submitting import Offer, submit_entry
from entries.teams import join_team, team_of
from proofmark.demo.accounts import Account, sample_accounts, write_accounts
from proofmark.demo.judging import add_sample_judging
from proofmark.demo.repositories import BASE_BRANCH, make_repository
from reviews.models import Review
from standards.publishing import preset_version

NAME = "Sample contest"
DESCRIPTION = (
    "Everything here is sample data. The entries are small, real repositories, "
    "and their reports come from the same workers that review a real contest."
)
TRACKS = {
    "track2-ide-new": "Track 2: new projects",
    "track2-ide-upgrade": "Track 2: upgrades",
    "general": "General hackathon",
}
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
    users = {account: User.objects.get(username=account.username) for account in accounts}
    organiser, contestant = users[accounts[0]], users[accounts[-1]]
    contest = Contest.objects.organised_by(organiser).last()
    contest = contest or Contest.objects.create(name=NAME, description=DESCRIPTION)
    for account, user in users.items():
        grant_role(contest, user, account.role)
    write_accounts(accounts)
    for sample, tag in ENTRIES.items():
        team, _ = Team.objects.get_or_create(contest=contest, name=_team_name(sample))
        if not team.entries.exclude(latest=None).exists():
            _enter(team, _track(contest, tag), sample, repositories / sample, organiser)
            if sample == CONTESTANTS_ENTRY and not team_of(contestant, contest):
                join_team(team, contestant)
    judges = [user for account, user in users.items() if account.role == Role.Kind.JUDGE]
    threading.Thread(target=_judge_once_reviewed, args=(contest, judges), daemon=True).start()
    return accounts


def _judge_once_reviewed(contest: Contest, judges: list[User]) -> None:
    samples = Entry.objects.filter(track__contest=contest, team__name__in=[*map(_team_name, ENTRIES)])
    while samples.filter(reviews__state=Review.State.DONE, reviews__standing=True).count() < len(ENTRIES):
        time.sleep(1)
    add_sample_judging(contest, judges)


def _team_name(sample: str) -> str:
    return f"Sample: {sample}"


def _track(contest: Contest, tag: str) -> Track:
    return contest.tracks.get_or_create(name=TRACKS[tag], defaults={"version": preset_version(tag)})[0]


def _enter(team: Team, track: Track, sample: str, folder: Path, by: User) -> None:
    make_repository(sample, folder)
    base_branch = BASE_BRANCH if track.version.rubric.needs_base else ""
    submit_entry(team, track, Offer(url=folder.as_uri(), base_branch=base_branch), by)
