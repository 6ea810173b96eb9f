from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from contests.models import Contest
from entries.models import Team
from jobs.models import Job
from jobs.working import work
from judging.rereviews import apply_rereview, stage_rereview
from judging.rulings import correct_criterion, disqualify, waive_rule
from results.fix_list import feedback_on
from results.models import Publication, Result
from results.publishing import cancel_publication, lift_embargo
from results.readiness import cautions_of, obstacles_of, standings_by_track
from results.team_report import team_report
from tests.judging.cast import version_of
from tests.results.judged import FINE, enter, judge, key_of, publish, track_under
from tests.support.world import FILES, STANDARD, run_workers
from values.messages import Refusal

UNTESTED = {name: text for name, text in FILES.items() if "test" not in name}


def obstacles(world):
    found = obstacles_of(world.contest, standings_by_track(world.contest))
    return {each.team: str(each.reason) for each in found}


def in_an_hour():
    return timezone.now() + timedelta(hours=1)


@pytest.fixture
def entry(world):
    return judge(world.review.entry, {world.judge: [6, 3, 4]})


def test_publishing_is_blocked_with_what_each_entry_lacks(world, entry):
    enter(world, "Unjudged")
    world.submit(user=world.rival)
    assert obstacles(world) == {
        "Unjudged": "Waiting for judges",
        "Team of rival": "Its newest submission is still being fetched",
    }
    with pytest.raises(Refusal, match="not settled: 2"):
        publish(world)
    assert not Publication.objects.exists()


def test_a_disqualified_entry_neither_blocks_nor_appears(world, entry):
    disqualify(enter(world, "Out"), "Copied.")
    assert [result.team_name for result in publish(world).results.all()] == ["Team of contestant"]


def test_a_contest_with_no_entries_has_nothing_to_publish(world):
    with pytest.raises(Refusal, match="no entry"):
        publish(world)


def test_the_organiser_is_told_of_a_tie_for_a_prize_and_of_unchecked_entries(world, entry):
    for name in "ABC":
        judge(enter(world, name), {world.judge: [6, 3, 4]})
    assert list(map(str, cautions_of(world.contest, standings_by_track(world.contest)))) == [
        "Teams can still submit. What arrives later is not in this version.",
        "Entries with no integrity check: 4.",
        "In Small things, a tie runs across the prize line.",
    ]


def test_later_changes_to_scores_rules_standards_and_names_leave_a_version_as_it_was(world):
    entry = judge(enter(world, "Untested", files=UNTESTED), {world.judge: [8, 4, 5]}, comment="Neat.")
    publish(world)
    before = feedback_on(Result.objects.get())
    assert (before.report.total, before.report.dimensions[0].before_caps) == (14, 12)

    waive_rule(world.track, None, "no-tests", "Announced too late.", world.organiser)
    judge(entry, {world.judge: [1, 1, 1]}, comment="Poor.")
    Team.objects.update(name="Renamed")
    Contest.objects.update(name="Renamed")
    world.contest.tracks.filter(pk=world.track.pk).update(
        name="Renamed", version=track_under(world, FINE).version
    )
    world.reviewed(user=entry.team.members.get().user, imported=True)  # as when an earlier row is retried
    assert feedback_on(Result.objects.get()) == before


def test_each_team_is_mailed_a_link_and_later_only_those_whose_result_changed(world, entry, mailoutbox):
    other = judge(enter(world, "Other"), {world.judge: [1, 1, 1]})
    first = publish(world)
    run_workers()
    [letter] = [each for each in mailoutbox if each.to == ["contestant@example.org"]]
    assert letter.subject == "The results of Spring contest are out"
    assert first.results.get(entry=entry).get_absolute_url() in letter.body

    mailoutbox.clear()
    judge(other, {world.judge: [2, 1, 1]})
    with pytest.raises(Refusal, match="what has changed"):
        publish(world)
    assert publish(world, note="A slip.").number == 2
    run_workers()
    assert [each.to for each in mailoutbox] == [[other.team.members.get().user.email]]


def test_no_mail_leaves_before_the_embargo_ends_even_if_its_job_runs_early(world, entry, mailoutbox):
    publication = publish(world, embargo_until=in_an_hour())
    assert Job.objects.get().due_at == publication.released_at
    Job.objects.update(due_at=timezone.now())
    work("fetch")
    assert mailoutbox == []

    lift_embargo(publication)
    work("fetch")
    assert [each.to for each in mailoutbox] == [["contestant@example.org"]]


def test_only_a_version_under_embargo_can_be_cancelled(world, entry):
    held = publish(world, embargo_until=in_an_hour())
    with pytest.raises(Refusal, match="under embargo"):
        publish(world, note="Again.")
    cancel_publication(held)
    assert not Job.objects.exists()
    with pytest.raises(Refusal, match="stays on record"):
        cancel_publication(publish(world))


def test_times_that_make_no_sense_are_refused(world, entry):
    with pytest.raises(Refusal, match="passed already"):
        publish(world, embargo_until=timezone.now())
    with pytest.raises(Refusal, match="Check the year"):
        publish(world, appeals_until=in_an_hour().replace(year=9996))
    with pytest.raises(Refusal, match="must close after"):
        publish(world, appeals_until=in_an_hour(), embargo_until=in_an_hour())


def test_a_correction_that_no_longer_counts_is_not_given_as_the_reason_for_a_score(world):
    entry = judge(world.review.entry, {world.judge: [5, 3, 4]})
    correct_criterion(entry, key_of(world.track, "Greeting works"), Fraction(8), "It works.", world.organiser)
    larger = STANDARD.replace("Code (12 pts)", "Code (14 pts)").replace("works (8 pts)", "works (10 pts)")
    rereview = stage_rereview(world.track, version_of(world, larger), "", world.organiser)
    run_workers()
    apply_rereview(rereview)
    judge(entry, {world.judge: [2, 3, 4]})
    greeting = team_report(publish(world).results.get()).criteria[0]
    assert (greeting.points, greeting.correction) == (2, "")
