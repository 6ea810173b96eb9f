"""What publishing waits for, and what it puts an end to."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from entries.importing.applying import import_table
from entries.importing.planning import Choices
from entries.submitting import withdraw_entry
from results.models import Publication
from results.publishing import cancel_publication, lift_embargo
from results.readiness import cautions_of, standings_by_track
from tests.results.judged import judge, publish
from tests.support.world import run_workers
from values.messages import Refusal


@pytest.fixture
def entry(world):
    return judge(world.review.entry, {world.judge: [5, 3, 4]})


def import_row(world, url, confirm=True):
    file = io.BytesIO(f"Team,Repository\nLatecomers,{url}".encode())
    file.name = "entries.csv"
    return import_table(world.contest, "entries", file, Choices(), world.organiser, confirm)


def embargoed(world):
    return publish(world, embargo_until=timezone.now() + timedelta(hours=1))


def cautions(world):
    return " ".join(map(str, cautions_of(world.contest, standings_by_track(world.contest))))


def test_once_results_are_out_no_team_submits_or_withdraws(world, entry):
    assert "can still submit" in cautions(world)
    publish(world)
    for attempt in (world.submit, lambda: world.submit(user=world.rival), lambda: withdraw_entry(entry)):
        with pytest.raises(Refusal, match="results are out"):
            attempt()
    assert list(world.track.entries.eligible().values_list("submission", flat=True)) == [entry.submission_id]
    assert "can still submit" not in cautions(world)


@pytest.mark.parametrize("confirm", [False, True])
def test_once_results_are_out_no_entry_is_imported(world, entry, confirm):
    publish(world)
    with pytest.raises(Refusal, match="results are out"):
        import_row(world, world.repository(), confirm)


def test_an_embargo_closes_nothing_as_that_would_give_it_away(world, entry):
    embargoed(world)
    assert world.submit(user=world.rival).state == "pinned"


def test_an_imported_row_that_is_still_waiting_blocks_publishing(world, entry):
    import_row(world, world.repository())
    with pytest.raises(Refusal, match="Latecomers"):
        publish(world)
    page = world.client(world.organiser).get(f"/contests/{world.contest.pk}/results/publish/")
    assert "Latecomers" in page.text


def test_an_entry_that_could_not_be_fetched_is_not_left_out_in_silence(world, entry):
    assert "could not be" not in cautions(world)
    import_row(world, f"{world.git_url}/mistyped")
    run_workers()
    assert "could not be imported or fetched: 1" in cautions(world)


def test_a_version_that_was_released_meanwhile_is_not_cancelled(world, entry):
    held = embargoed(world)
    lift_embargo(Publication.objects.get())
    with pytest.raises(Refusal, match="stays on record"):
        cancel_publication(held)
    assert Publication.objects.released().count() == 1


def test_a_version_that_was_cancelled_meanwhile_is_not_released(world, entry):
    held = embargoed(world)
    cancel_publication(Publication.objects.get())
    with pytest.raises(Refusal, match="cancelled"):
        lift_embargo(held)
