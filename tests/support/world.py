"""The standing cast of the tests: a contest, its people, and ways to enter it."""

from functools import cached_property
from typing import get_args

from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from contests.models import Contest
from contests.roles import grant_role
from entries.submitting import Offer, submit_entry
from entries.teams import create_team, team_of
from jobs.models import Job
from jobs.queueing import Queue
from jobs.working import work
from proofmark.demo.repositories import SAMPLES
from standards.models import Standard
from standards.publishing import install_presets, preset_version, publish_standard
from tests.support.git import make_repository

# Programs settle the licence; the other 17 points are for a model or a judge.
STANDARD = """\
---
tags: [small]
rules:
  - {id: licensed, dimension: Documents, criterion: Licence, when: ["licence.exists == true"], at_least: 3}
  - {id: unlicensed, dimension: Documents, criterion: Licence, when: ["licence.exists == false"], at_most: 0}
  - {id: no-tests, dimension: Code, when: ["tests.files == 0"], at_most: 50%, remedy: Add a test.}
---
## Code (12 pts)
1. Greeting works (8 pts)
2. Errors are handled (4 pts)

## Documents (8 pts)
1. README explains the greeting (5 pts)
2. Licence (3 pts)
"""

FILES = {
    "README.md": "# Greeter\n\nA sample program. The greeting is printed by `greet` in `greeter.py`.\n",
    "LICENSE": "MIT License\n\nPermission is hereby granted, free of charge, to any person.\n",
    "greeter.py": (
        "def greet(name):\n"
        "    if not name:\n"
        "        raise ValueError('a greeting needs a name: errors are handled here')\n"
        "    return f'Hello, {name}! The greeting works.'\n"
    ),
    "test_greeter.py": (
        "from greeter import greet\n\n\ndef test_greet():\n    assert 'Hello' in greet('you')\n"
    ),
}


def sample_files(name):
    folder = SAMPLES / name
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def run_workers():
    """Do all the queued work here and now, without waiting out any pause between tries."""
    while Job.objects.filter(state=Job.State.WAITING).update(due_at=timezone.now()):
        for queue in get_args(Queue):
            work(queue)


class World:
    def __init__(self, folder, git_url):
        self.folder, self.git_url = folder, git_url
        self.contest = Contest.objects.create(name="Spring contest")
        self.organiser = self.person("organiser", "organiser")
        self.judge = self.person("judge", "judge")
        self.contestant = self.person("contestant", "contestant")
        self.rival = self.person("rival", "contestant")

    @cached_property
    def track(self):
        standard = Standard.objects.create(name="Small", source=STANDARD, owner=self.organiser)
        [version] = publish_standard(standard, self.organiser)
        return self.contest.tracks.create(name="Small things", version=version)

    @cached_property
    def other_organiser(self):
        return self.person("other-organiser", "organiser", Contest.objects.create(name="Another contest"))

    @cached_property
    def review(self):
        """The finished review of the contestant's entry."""
        return self.reviewed()

    def preset_track(self, tag):
        install_presets()
        return self.contest.tracks.create(name=tag, version=preset_version(tag))

    def person(self, username, role=None, contest=None):
        user = User.objects.create_user(username, f"{username}@example.org")
        if role:
            grant_role(contest or self.contest, user, role)
        return user

    def team(self, user=None):
        user = user or self.contestant
        return team_of(user, self.contest) or create_team(self.contest, user, f"Team of {user}")

    def repository(self, files=FILES, name=None):
        """The URL of a new repository. Its work tree is `self.folder / name`."""
        name = name or f"repository-{len(list(self.folder.iterdir()))}"
        make_repository(self.folder / name, files)
        return f"{self.git_url}/{name}"

    def submit(self, url=None, user=None, track=None, **offer):
        user = user or self.contestant
        url = url or ("" if "upload" in offer else self.repository())
        return submit_entry(self.team(user), track or self.track, Offer(url=url, **offer), user)

    def reviewed(self, files=FILES, **how):
        submission = self.submit(self.repository(files), **how)
        run_workers()
        return submission.reviews.get()

    def client(self, user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    def api(self, user):
        client = APIClient()
        client.default_format = "json"
        client.force_authenticate(user)
        return client
