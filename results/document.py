"""Today's results as one JSON document. Scores follow the order of their track's `dimensions`."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from contests.models import Contest, Track
from judging.figures import Detail, Figures
from judging.standings import Standing, details_of
from results.readiness import standings_by_track
from results.tables import judges_of
from standards.points import as_number
from standards.scoring import Range

Json = dict[str, Any]


def document_of(contest: Contest) -> Json:
    judges = judges_of(contest)
    return {
        "contest": contest.name,
        "exported_at": timezone.now().isoformat(),
        "tracks": [_track(track, rows, judges) for track, rows in standings_by_track(contest).items()],
    }


def _track(track: Track, standings: list[Standing], judges: dict[int, User]) -> Json:
    rubric, details = track.version.rubric, details_of(track)
    commits = dict(track.entries.values_list("pk", "submission__commit"))
    return {
        "id": track.pk,
        "name": track.name,
        "standard": {"tag": rubric.tag, "version": rubric.version, "max": as_number(rubric.max)},
        "dimensions": [
            dimension.model_dump(
                include={"name": True, "max": True, "weight": True, "criteria": {"__all__": {"name", "max"}}}
            )
            for dimension in rubric.dimensions
        ],
        "entries": [
            _entry(row, commits[row.entry_id], details.get(row.entry_id), judges) for row in standings
        ],
    }


def _entry(row: Standing, commit: str, detail: Detail | None, judges: dict[int, User]) -> Json:
    sheets = detail.judges if detail else {}
    return {
        "entry": row.entry_id,
        "team": row.team,
        "commit": commit,
        "rank": row.rank,
        "unranked": row.unranked,
        "finalist": row.finalist,
        "scores": _figures(detail.final) if detail else None,
        "machine": _figures(detail.machine) if detail else None,
        "judges": {judges[judge].username: _figures(sheet) for judge, sheet in sheets.items()},
    }


def _figures(figures: Figures) -> Json:
    return {
        "total": _range(figures.total),
        "dimensions": list(map(_range, figures.dimensions)),
        "criteria": [list(map(_range, dimension)) for dimension in figures.criteria],
    }


def _range(score: Range) -> Json:
    return {"low": as_number(score.low), "high": as_number(score.high)}
