import pytest

from judging.rereviews import apply_rereview, discard_rereview, moves_of, retry_rereview, stage_rereview
from judging.standings import Unranked, standings_of
from judging.worksheet import worksheet_of
from reviews.reviewing import cancel_review
from tests.judging.cast import enter, mark, score, sheet_of, standing_of, total_of, version_of
from tests.support.world import STANDARD, run_workers
from values.messages import Refusal

REWEIGHTED = STANDARD.replace("rules:", "weights: {Documents: 3}\nrules:")
RESIZED = STANDARD.replace("Code (12", "Code (14").replace("works (8", "works (10")


def stage(world, source, model=""):
    return stage_rereview(world.track, version_of(world, source), model, world.organiser)


@pytest.fixture
def judged(world):
    coder, writer = enter(world), enter(world)
    score(coder, world.judge, 8, 4, 1)
    score(writer, world.judge, 4, 2, 5)
    return coder, writer


def test_a_rereview_shows_who_would_move_and_changes_nothing_until_it_is_applied(world, judged):
    coder, writer = judged
    old = coder.reviews.get()
    rereview = stage(world, REWEIGHTED)
    with pytest.raises(Refusal, match="has not finished: 2"):
        apply_rereview(rereview)
    run_workers()
    moves = [
        (after.entry_id, before.rank, after.rank, after.summary.total.low)
        for before, after in moves_of(rereview)
    ]
    assert moves == [(writer.pk, 2, 1, 30), (coder.pk, 1, 2, 24)]
    assert (total_of(coder), total_of(writer)) == (16, 14)
    apply_rereview(rereview)
    assert (total_of(coder), total_of(writer), standing_of(writer).rank) == (24, 30, 1)
    assert old.report.standard.max == 20
    with pytest.raises(Refusal, match="already been applied"):
        discard_rereview(rereview, world.organiser)


def test_a_discarded_rereview_leaves_the_standings_as_they_were(world, judged):
    before, rereview = standings_of(world.track), stage(world, REWEIGHTED)
    with pytest.raises(Refusal, match="already has a staged"):
        stage(world, RESIZED)
    discard_rereview(rereview, world.organiser)
    run_workers()
    assert standings_of(world.track) == before


def test_a_mark_that_no_longer_fits_is_kept_and_asks_for_another_look(world, judged):
    coder, _ = judged
    rereview = stage(world, RESIZED)
    run_workers()
    apply_rereview(rereview)
    assert (total_of(coder), standing_of(coder).unranked) == ((8, 18), Unranked.NEEDS_LOOK)
    work = worksheet_of(sheet_of(coder, world.judge), True, ())
    assert (work.items[0].attention, [(each.points, each.out_of) for each in work.misfits]) == (
        "look",
        [(8, 8)],
    )
    mark(coder, world.judge, 0, 9)
    assert (total_of(coder), sheet_of(coder, world.judge).marks.count()) == (17, 4)


def test_a_ranking_never_mixes_versions(world, judged):
    world.track.version = version_of(world, REWEIGHTED)
    world.track.save()
    late = enter(world)
    score(late, world.judge, 0, 0, 0)
    assert [each.unranked for each in standings_of(world.track)] == [None, *[Unranked.OTHER_VERSION] * 2]


def test_a_rereview_follows_marks_and_submissions_that_come_while_it_is_staged(world, judged):
    coder, _ = judged
    rereview = stage(world, REWEIGHTED)
    late = enter(world, world.contestant)
    mark(coder, world.judge, 2, 5)
    assert {after.entry_id: after.summary.total.low for _, after in moves_of(rereview)}[coder.pk] == 36
    apply_rereview(rereview)
    assert total_of(late) == (9, 36)


def test_later_submissions_are_reviewed_by_the_model_that_was_applied(world, connected_model):
    apply_rereview(stage(world, STANDARD, model="larger"))
    world.track.refresh_from_db()
    assert enter(world).reviews.get().model == "larger"
    assert {request["model"] for request in connected_model.requests} == {"larger"}


def test_a_model_cannot_be_tried_where_none_is_connected(world):
    with pytest.raises(Refusal, match="No model is connected"):
        stage(world, STANDARD, model="larger")


def test_a_stopped_review_blocks_a_rereview_until_it_is_tried_again(world, judged):
    rereview = stage(world, REWEIGHTED)
    cancel_review(rereview.reviews.first(), world.organiser)
    run_workers()
    with pytest.raises(Refusal, match="has not finished: 1"):
        apply_rereview(rereview)
    retry_rereview(rereview)
    run_workers()
    apply_rereview(rereview)
    assert [each.rank for each in standings_of(rereview.track)] == [1, 2]
