"""Entering the sample repositories in a sample contest."""

import time
from collections.abc import Collection
from pathlib import Path

from accounts.models import User
from contests.models import Contest, Track
from entries.models import Entry, Team
from entries.submitting import Offer, submit_entry
from entries.teams import join_team, team_of
from proofmark.demo.repositories import BASE_BRANCH
from reviews.models import Review
from standards.publishing import preset_version

TRACKS = {
    "track2-ide-new": "Track 2: new projects",
    "track2-ide-upgrade": "Track 2: upgrades",
    "general": "General hackathon",
}


def team_name(sample: str) -> str:
    return f"Sample: {sample}"


def sample_track(contest: Contest, tag: str) -> Track:
    return contest.tracks.get_or_create(name=TRACKS[tag], defaults={"version": preset_version(tag)})[0]


def enter_sample(track: Track, name: str, folder: Path, by: User, member: User | None) -> None:
    """Does nothing where the team has entered already."""
    team, _ = Team.objects.get_or_create(contest=track.contest, name=team_name(name))
    if team.entries.exclude(latest=None).exists():
        return
    base_branch = BASE_BRANCH if track.version.rubric.needs_base else ""
    submit_entry(team, track, Offer(url=folder.as_uri(), base_branch=base_branch), by)
    if member and not team_of(member, track.contest):
        join_team(team, member)


def wait_for_reviews(contest: Contest, names: Collection[str]) -> None:
    samples = Entry.objects.filter(track__contest=contest, team__name__in=[*map(team_name, names)])
    while samples.filter(reviews__state=Review.State.DONE, reviews__standing=True).count() < len(names):
        time.sleep(1)
