from judging.assigning import declare_conflict
from judging.rereviews import stage_rereview
from judging.rulings import waive_rule
from tests.support.access import IN_CONTEST, OFFICIALS, ORGANISER, SIGNED_IN, TEAM, Row
from tests.web.access.core import contest, entry, review, track

JUDGE = frozenset({"judge"})


def sheet(world):
    return [world.review.entry.sheets.get(judge=world.judge).pk]


def conflict(world):
    return [declare_conflict(world.team(), world.judge, "").pk]


def waiver(world):
    return [waive_rule(world.track, None, "no-tests", "A reason.", world.organiser).pk]


def rereview(world):
    return [stage_rereview(world.track, world.track.version, "", world.organiser).pk]


def posts(allowed, args, *routes):
    return [Row(route, allowed, args, "post") for route in routes]


def creates(route, data):
    return Row(route, ORGANISER, method="post", data=data)


ROWS = [
    Row("judging-queue", JUDGE, contest),
    Row("judging-rules", IN_CONTEST, contest),
    Row("judging-progress", ORGANISER, contest),
    Row("judging-settings", ORGANISER, contest),
    *posts(ORGANISER, contest, "judging-settings", "judging-assign", "judging-remind"),
    Row("sheet", OFFICIALS, sheet),
    *posts(JUDGE, sheet, "sheet-mark", "sheet-comment", "sheet-fact", "sheet-finish", "sheet-recuse"),
    *posts(ORGANISER, sheet, "unassign-judge"),
    Row("browse", TEAM | OFFICIALS, review),
    Row("search", TEAM | OFFICIALS, review),
    Row("run", OFFICIALS, review),
    Row("judge-entry", JUDGE, entry),
    Row("judging-entry", ORGANISER, entry),
    *posts(ORGANISER, entry, "assign-judge", "declare-conflict", "settle-fact", "waive-for-entry"),
    *posts(ORGANISER, entry, "disqualify", "reinstate"),
    *posts(ORGANISER, lambda world: entry(world) + conflict(world), "lift-conflict"),
    Row("judging-track", ORGANISER, track),
    *posts(
        ORGANISER, track, "judging-panel", "waive-for-track", "start-final", "cancel-final", "stage-rereview"
    ),
    *posts(ORGANISER, waiver, "revoke-waiver"),
    Row("rereview", ORGANISER, rereview),
    *posts(ORGANISER, rereview, "apply-rereview", "retry-rereview", "discard-rereview"),
    Row("api-contest-judging-detail", IN_CONTEST, contest),
    Row("api-contest-judging-detail", ORGANISER, contest, "patch"),
    Row("api-contest-judging-progress", ORGANISER, contest),
    *posts(ORGANISER, contest, "api-contest-judging-remind"),
    Row("api-track-judging-detail", ORGANISER, track),
    Row("api-track-judging-panel", ORGANISER, track, "put"),
    *posts(ORGANISER, track, "api-track-judging-assign", "api-track-judging-final"),
    Row("api-track-judging-final", ORGANISER, track, "delete"),
    Row("api-entry-judging-facts", ORGANISER, entry),
    *posts(ORGANISER, entry, "api-entry-judging-facts"),
    Row("api-entry-judging-disqualify", ORGANISER, entry, "post", lambda world: {"reason": "A reason."}),
    *posts(ORGANISER, entry, "api-entry-judging-reinstate"),
    Row("api-evidence-files", TEAM | OFFICIALS, review),
    Row("api-evidence-search", TEAM | OFFICIALS, review),
    Row("api-evidence-run", OFFICIALS, review),
    Row("api-sheet-list", SIGNED_IN),
    creates("api-sheet-list", lambda world: {"entry": world.review.entry_id, "judge": world.judge.pk}),
    Row("api-sheet-detail", OFFICIALS, sheet),
    Row("api-sheet-detail", ORGANISER, sheet, "delete"),
    Row("api-sheet-worksheet", JUDGE, sheet),
    *posts(JUDGE, sheet, "api-sheet-mark", "api-sheet-comment", "api-sheet-fact"),
    *posts(JUDGE, sheet, "api-sheet-finish", "api-sheet-recuse"),
    Row("api-conflict-list", SIGNED_IN),
    creates("api-conflict-list", lambda world: {"team": world.team().pk, "judge": world.judge.pk}),
    Row("api-conflict-detail", ORGANISER, conflict, "delete"),
    Row("api-waiver-list", SIGNED_IN),
    creates("api-waiver-list", lambda world: {"track": world.track.pk, "rule": "no-tests", "reason": "Why."}),
    Row("api-waiver-detail", ORGANISER, waiver, "delete"),
    Row("api-rereview-list", SIGNED_IN),
    creates("api-rereview-list", lambda world: {"track": world.track.pk, "version": world.track.version_id}),
    Row("api-rereview-detail", ORGANISER, rereview),
    Row("api-rereview-moves", ORGANISER, rereview),
    *posts(ORGANISER, rereview, "api-rereview-apply", "api-rereview-retry", "api-rereview-discard"),
]
