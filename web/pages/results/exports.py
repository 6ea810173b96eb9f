"""The files that an organiser can download, from a page or through the API."""

import json
from pathlib import Path

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

import web
from contests.models import Contest
from results.document import document_of
from results.overview import Overview
from results.spreadsheets import as_csv, as_workbook
from results.tables import TABLES
from web.attachments import attachment
from web.pages.frame import render_tab
from web.pages.results.access import for_organisers
from web.visibility import SignedInRequest

FILES = ("results.xlsx", *(f"{name}.csv" for name in TABLES), "results.json", "report.html")
STYLES = Path(web.__file__).with_name("static") / "web"
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@for_organisers
def exports(request: SignedInRequest, contest: Contest) -> HttpResponse:
    return render_tab(request, contest, "results/exports.html", {})


@for_organisers
def export(request: SignedInRequest, contest: Contest, name: str) -> HttpResponse:
    return exported(contest, name)


def exported(contest: Contest, name: str) -> HttpResponse:
    if name not in FILES:
        raise Http404
    match name:
        case "results.xlsx":
            return attachment(name, as_workbook(table(contest) for table in TABLES.values()), WORKBOOK)
        case "results.json":
            return attachment(name, json.dumps(document_of(contest), ensure_ascii=False), "application/json")
        case "report.html":
            return attachment(name, _printable(contest), "text/html; charset=utf-8")
        case _:
            table = TABLES[name.removesuffix(".csv")](contest)
            return attachment(name, as_csv(table), "text/csv; charset=utf-8")


def _printable(contest: Contest) -> str:
    sheets = [(STYLES / name).read_text("utf-8") for name in ("colours.css", "site.css", "results.css")]
    context = {
        "contest": contest,
        "now": timezone.now(),
        "overviews": [Overview(track) for track in contest.tracks.all()],
        "styles": "\n".join(sheets).replace('@import "colours.css";', ""),
    }
    return render_to_string("results/printable.html", context)
