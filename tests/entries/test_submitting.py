import io
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core import mail

from entries.models import Entry, Submission
from entries.storing import open_snapshot
from entries.submitting import Offer, submit_entry, withdraw_entry
from entries.tasks import fetch_submission
from jobs.working import claim
from tests.support.git import commit_files, git
from tests.support.world import FILES, run_workers
from values.messages import Refusal

DEADLINE = datetime(2027, 3, 1, 23, 59, tzinfo=ZoneInfo("Asia/Shanghai"))


def entry():
    return Entry.objects.get()


def standing_files():
    with open_snapshot(entry().submission) as snapshot:
        return set(snapshot.files)


def submit_at(world, moment):
    return submit_entry(world.team(), world.track, Offer(url=world.repository()), world.contestant, moment)


def change(row, **fields):
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()


def test_the_commit_at_submission_is_judged_whatever_is_pushed_or_deleted_later(world):
    submission = world.submit(world.repository(name="app"))
    pinned = git(world.folder / "app", "rev-parse", "HEAD")
    commit_files(world.folder / "app", {"late.py": "print('late')\n"})
    run_workers()
    shutil.rmtree(world.folder / "app")
    assert submission.reviews.get().report.commit == submission.commit == pinned
    assert standing_files() == set(FILES)


def test_a_commit_that_vanished_goes_to_the_organiser_and_is_not_replaced(world):
    submission = world.submit(world.repository(name="app"))
    shutil.rmtree(world.folder / "app")
    world.repository({"other.py": "print('other')\n"}, name="app")
    run_workers()
    submission.refresh_from_db()
    assert (submission.state, entry().submission) == ("failed", None)
    assert sorted(letter.to[0] for letter in mail.outbox) == [
        "contestant@example.org",
        "organiser@example.org",
    ]
    assert str(submission.problem) in mail.outbox[0].body


def test_the_deadline_is_right_to_the_second_and_names_its_zone(world):
    change(world.contest, closes_at=DEADLINE, time_zone="Asia/Shanghai")
    assert submit_at(world, datetime(2027, 3, 1, 15, 59, 0, 999_999, UTC)).state == "pinned"
    with pytest.raises(Refusal) as refusal:
        submit_at(world, datetime(2027, 3, 1, 15, 59, 1, tzinfo=UTC))
    assert str(refusal.value) == (
        "Submissions closed at 2027-03-01 23:59:00 Asia/Shanghai. "
        "It is now 2027-03-01 23:59:01 Asia/Shanghai."
    )


def test_an_early_submission_is_refused_with_the_opening_time(world):
    change(world.contest, opens_at=DEADLINE)
    with pytest.raises(Refusal, match="open at 2027-03-01 15:59:00 UTC"):
        submit_at(world, DEADLINE - timedelta(seconds=1))


def test_grace_and_an_extension_add_up(world):
    change(world.contest, closes_at=DEADLINE, grace_minutes=5)
    change(world.team(), extended_until=DEADLINE + timedelta(hours=1))
    assert submit_at(world, DEADLINE + timedelta(minutes=65)).state == "pinned"
    with pytest.raises(Refusal, match="closed"):
        submit_at(world, DEADLINE + timedelta(minutes=65, seconds=1))


def test_a_refused_resubmission_is_recorded_and_leaves_the_earlier_one_standing(world):
    url = world.repository()
    first = world.submit(url)
    run_workers()
    with pytest.raises(Refusal, match="nope"):
        world.submit(url, ref="nope")
    assert (entry().submission, entry().latest) == (first, first)
    assert list(Submission.objects.values_list("state", flat=True)) == ["refused", "stored"]


def test_a_resubmission_past_a_limit_leaves_the_earlier_one_standing_and_costs_no_quota(world, monkeypatch):
    first = world.review.submission
    monkeypatch.setenv("PROOFMARK_LIMIT_REPOSITORY_FILES", "2")
    world.submit()
    run_workers()
    assert "PROOFMARK_LIMIT_REPOSITORY_FILES" in str(entry().latest.problem)
    assert list(entry().submissions.counted()) == [entry().submission] == [first]


def test_the_later_submission_stands_even_if_its_fetch_ends_first(world):
    world.submit()
    later = world.submit(world.repository({"second.py": "print(2)\n"}))
    for lease in reversed([claim("fetch"), claim("fetch")]):
        fetch_submission.run(lease)
    run_workers()
    assert entry().submission == entry().reviews.get(standing=True).submission == later


def test_the_quota_counts_neither_repeats_nor_dry_runs(world):
    change(world.contest, quota=1)
    url = world.repository()
    world.submit(url, dry_run=True)
    assert world.submit(url) == world.submit(url)
    with pytest.raises(Refusal, match="all 1 of its submissions"):
        world.submit(world.repository({"second.py": "print(2)\n"}))


def test_a_dry_run_never_stands(world):
    world.submit(dry_run=True)
    run_workers()
    assert (entry().submission, entry().latest, entry().reviews.get().standing) == (None, None, False)


def test_withdrawing_holds_against_a_fetch_under_way_until_the_team_submits_again(world):
    url = world.repository()
    world.submit(url)
    withdraw_entry(entry())
    run_workers()
    assert not Entry.objects.eligible()
    world.submit(url)
    run_workers()
    assert list(Entry.objects.eligible()) == [entry()]


def test_an_entry_cannot_be_withdrawn_after_the_deadline(world):
    world.submit()
    change(world.contest, closes_at=datetime(2020, 1, 1, tzinfo=UTC))
    with pytest.raises(Refusal, match="closed"):
        withdraw_entry(entry())


def test_a_zip_is_frozen_at_once(world):
    upload = io.BytesIO()
    with zipfile.ZipFile(upload, "w") as archive:
        for name, text in FILES.items():
            archive.writestr(f"greeter-main/{name}", text)
    assert world.submit(upload=upload).state == "stored"
    assert standing_files() == set(FILES)


def test_an_upgrade_must_name_its_base(world):
    with pytest.raises(Refusal, match="base branch"):
        world.submit(track=world.preset_track("track2-ide-upgrade"))


def test_a_folder_on_the_server_is_not_a_repository_that_a_team_may_name(world, settings):
    url = world.repository()
    settings.GIT_ALLOW = ()
    with pytest.raises(Refusal, match="Only https"):
        world.submit(url)
