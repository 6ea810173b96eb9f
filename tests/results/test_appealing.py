from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from judging.models import Correction
from results.appealing import answer_appeal, file_appeal
from results.models import Appeal, Publication, Result
from results.team_report import team_report
from tests.results.judged import enter, judge, key_of, publish
from tests.support.world import FILES, run_workers
from values.messages import Refusal


@pytest.fixture
def result(world):
    entry = judge(world.review.entry, {world.judge: [5, 3, 4]})
    judge(enter(world, "Ahead"), {world.judge: [6, 3, 4]})
    publication = publish(world, appeals_until=timezone.now() + timedelta(days=1), public=True)
    run_workers()
    return publication.results.get(entry=entry)


def appeal(world, result, name="Greeting works"):
    return file_appeal(result, key_of(world.track, name), "See greeter.py:4.", world.contestant)


def test_a_correction_makes_a_new_version_and_leaves_the_old(world, result):
    answer_appeal(appeal(world, result), "It does work.", Fraction(8), world.organiser)
    newer, older = result.entry.results.all()
    assert (older.publication.number, older.rank, older.total.low) == (1, 2, 15)
    assert (newer.publication.number, newer.rank, newer.total.low) == (2, 1, 18)
    assert newer.publication.public
    assert newer.publication.appeals_until == older.publication.appeals_until
    assert team_report(newer).criteria[0].correction == "It does work."
    with pytest.raises(Refusal, match="newer version"):
        appeal(world, older, "Errors are handled")


def test_an_answer_without_points_is_recorded_and_mailed_and_publishes_nothing(world, result, mailoutbox):
    mailoutbox.clear()
    filed = appeal(world, result)
    answer_appeal(filed, "The score stands.", None, world.organiser)
    run_workers()
    assert [each.to for each in mailoutbox] == [["organiser@example.org"], ["contestant@example.org"]]
    assert Publication.objects.count() == 1
    with pytest.raises(Refusal, match="answered already"):
        answer_appeal(filed, "On second thoughts.", Fraction(8), world.organiser)


def test_a_correction_to_0_counts_as_0(world, result):
    answer_appeal(appeal(world, result), "It does not work at all.", Fraction(0), world.organiser)
    assert result.entry.results.first().total.low == 10


def test_a_criterion_is_appealed_once_and_only_inside_the_window(world, result):
    appeal(world, result)
    with pytest.raises(Refusal, match="already"):
        appeal(world, result)
    Publication.objects.update(appeals_until=timezone.now())
    with pytest.raises(Refusal, match=r"Appeals are taken from .* UTC until"):
        appeal(world, Result.objects.get(pk=result.pk), "Licence")


def test_a_rule_binds_the_answer_too(world, result):
    with pytest.raises(Refusal, match="A rule keeps this"):
        answer_appeal(appeal(world, result, "Licence"), "Less.", Fraction(1), world.organiser)


def test_a_correction_does_not_carry_unpublished_changes_out_with_it(world, result):
    filed = appeal(world, result)
    judge(result.entry, {world.judge: [5, 0, 0]})
    with pytest.raises(Refusal, match="Publish those changes first"):
        answer_appeal(filed, "It does work.", Fraction(8), world.organiser)
    assert not Correction.objects.exists()


def test_a_correction_never_lands_on_a_later_submission(world, result):
    appeal(world, result)
    world.reviewed(FILES | {"more.py": "print(1)\n"}, imported=True)  # as when an earlier row is retried
    with pytest.raises(Refusal, match="submitted again"):
        answer_appeal(Appeal.objects.get(), "It does work.", Fraction(8), world.organiser)
