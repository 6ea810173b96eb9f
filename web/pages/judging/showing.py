"""Judging's records cut down to what one person may see, for the pages and the API alike."""

from accounts.models import User
from judging.models import Mark, Rereview, Sheet
from judging.rereviews import Move, moves_of
from judging.worksheet import Worksheet, worksheet_of
from web.visibility import entries_with_final_scores, sees_machine, sheets_with_scores


def worksheet_for(user: User, sheet: Sheet) -> Worksheet:
    beside = sheets_with_scores(user).current().filter(entry=sheet.entry, state=Sheet.State.FINISHED)
    others = Mark.objects.filter(sheet__in=beside.exclude(pk=sheet.pk)).select_related("sheet__judge")
    return worksheet_of(sheet, sees_machine(user, sheet.entry), others)


def moves_for(user: User, rereview: Rereview) -> list[Move]:
    readable = set(
        entries_with_final_scores(user).filter(track=rereview.track_id).values_list("pk", flat=True)
    )
    return [move for move in moves_of(rereview) if move.before.entry_id in readable]
