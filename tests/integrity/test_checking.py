import inspect
import io
import subprocess
import sys
import zipfile
from datetime import timedelta
from importlib import import_module

import pytest
from django.urls import reverse
from django.utils import timezone

from bench.similarity import disguise
from contests.models import Contest
from integrity.checking import add_starter, coverage_of, decide_flag, start_check
from integrity.models import Flag, Traits
from jobs.working import claim, perform, work
from tests.results.judged import enter
from tests.support.git import ENVIRONMENT, commit_files, git
from tests.support.world import FILES, run_workers
from values.messages import Refusal


def source(module):
    return inspect.getsource(import_module(module))


def check(world):
    start_check(world.contest)
    run_workers()
    return sorted((flag.kind, str(flag)) for flag in world.contest.flags.all())


def open_since(world, moment):
    Contest.objects.update(opens_at=moment)
    world.contest.refresh_from_db()


def test_the_same_repository_is_flagged_once_though_at_another_commit(world):
    url = world.repository({"a.py": source("shlex")}, name="shared")
    world.submit(url)
    run_workers()
    commit_files(world.folder / "shared", {"b.py": "print(1)\n"})
    world.submit(f"{url}/", user=world.rival)
    run_workers()
    assert check(world) == [("same-repository", "Team of contestant · Team of rival")]
    assert Flag.objects.get().passages[0].second.path == "a.py"


def test_the_same_content_is_flagged_under_other_names_however_many_copies(world):
    for name in "ABCDEF":
        enter(world, name, files={f"{name}.py": source("shlex")})
    assert check(world) == [("same-content", f"A · {name}") for name in "BCDEF"]


def test_a_disguised_copy_is_shown_side_by_side(world):
    enter(world, "Original", files={"lexer.py": source("shlex")})
    enter(world, "Copy", files={"mine.py": disguise(source("shlex"), seed=1)})
    enter(world, "Honest", files={"queue.py": source("queue")})
    assert check(world) == [("similar", "Original · Copy")]
    flag = Flag.objects.get()
    page = world.client(world.organiser).get(flag.get_absolute_url()).text
    for side in flag.passages[0].first, flag.passages[0].second:
        assert f"{side.path}:{side.start}–{side.end}" in page
        assert f'data-line="{side.end}"' in page


def test_sharing_only_the_starter_or_vendored_code_is_no_flag(world):
    shared = {"starter.py": source("shlex"), "node_modules/lib/cmd.py": source("cmd")}
    enter(world, "A", files=shared | {"a.py": source("sched")})
    enter(world, "B", files=shared | {"b.py": source("queue")})
    assert check(world) == [("similar", "A · B")]
    add_starter(world.contest, world.repository({"starter.py": source("shlex")}))
    with pytest.raises(Refusal, match="still being fetched"):
        start_check(world.contest)
    run_workers()
    assert check(world) == []


def test_early_work_is_flagged_and_unknown_history_is_not_clean(world, monkeypatch):
    open_since(world, timezone.now() - timedelta(days=1))
    enter(world, "On time", files={"new.py": "print(1)\n"})
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as upload:
        upload.writestr("main.py", "print(2)\n")
    world.submit(upload=archive, user=world.rival)
    for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
        monkeypatch.setitem(ENVIRONMENT, name, "2020-02-03T04:05:06Z")
    enter(world, "Early")
    url = world.repository(name="upgrade")
    commit_files(world.folder / "upgrade", {"next.py": "print(3)\n"}, branch="next")
    world.submit(url, track=world.preset_track("track2-ide-upgrade"), ref="next", base_branch="main")
    run_workers()
    assert check(world) == [("early", "Early"), ("no-history", "Team of rival")]
    assert "2020-02-03 04:05:06 UTC" in str(Flag.objects.get(kind="early").detail)


def test_a_commit_from_the_far_future_does_not_stop_the_check(world):
    open_since(world, timezone.now() - timedelta(days=1))
    url, folder = world.repository(name="forged"), world.folder / "forged"
    person = f"Sample <sample@example.org> {10**19} +0000"
    text = f"tree {git(folder, 'rev-parse', 'HEAD^{tree}')}\nauthor {person}\ncommitter {person}\n\nLater\n"
    forged = git(folder, "hash-object", "-t", "commit", "-w", "--literally", "--stdin", stdin=text.encode())
    git(folder, "update-ref", "refs/heads/main", forged)
    world.submit(url)
    run_workers()
    assert check(world) == [("no-history", "Team of contestant")]
    assert coverage_of(world.contest).problem is None


def test_a_snapshot_that_cannot_be_read_is_flagged_and_the_check_goes_on(world):
    snapshot = world.review.entry.submissions.get().snapshot
    snapshot.storage.delete(snapshot.name)
    assert check(world) == [("unread", "Team of contestant")]


def test_a_decision_needs_a_note_outlasts_a_new_check_and_changes_nothing_else(world):
    first, second = enter(world, "A"), enter(world, "B")
    check(world)
    flag = Flag.objects.get()
    with pytest.raises(Refusal, match="Write a note"):
        decide_flag(flag, "confirmed", " ", world.organiser)
    world.api(world.organiser).post(reverse("api-flag-confirm", args=[flag.pk]), {"note": "B admits it."})
    check(world)
    assert list(Flag.objects.values_list("pk", "state", "note")) == [(flag.pk, "confirmed", "B admits it.")]
    assert set(world.track.entries.eligible()) == {first, second}


def test_a_new_submission_is_unchecked_until_the_next_check(world):
    assert world.review
    assert not Traits.objects.exists()
    check(world)
    assert coverage_of(world.contest).unchecked == 0
    world.reviewed(FILES | {"more.py": "print(1)\n"})
    assert coverage_of(world.contest).unchecked == 1


def test_a_waiting_review_goes_before_the_rest_of_a_check(world):
    enter(world, "A"), enter(world, "B")
    start_check(world.contest)
    perform(claim("inspect"))
    world.submit()
    work("fetch")
    perform(claim("inspect"))
    assert Traits.objects.count() == 1
    assert claim("inspect").job.task == "reviews.tasks.inspect_entry"
    run_workers()
    assert coverage_of(world.contest).unchecked == 0


def test_the_web_process_does_not_load_numpy():
    program = "import django, sys; django.setup(); import web.urls; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
