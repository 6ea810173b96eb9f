import io
import json
import random
import re
from fractions import Fraction

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from judging.models import Policy
from judging.rounds import save_policy
from judging.rulings import disqualify
from standards.points import show
from tests.results.judged import FINE, csv_rows, download, enter, judge, publish, track_under
from web.pages.results.exports import FILES


@pytest.fixture
def track(world):
    return track_under(world, FINE)


def sheet(world, name):
    headings, *rows = load_workbook(io.BytesIO(download(world, "results.xlsx")))[name].iter_rows()
    return [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]


def on_the_page(world, route, *args):
    """Each row's team, with its rank and total as printed."""
    html = world.client(world.organiser).get(reverse(route, args=args)).text.partition("Close calls")[0]
    rows = re.findall(r'<td>=?(\d+)</td>.*?<a [^>]*>(.*?)</a>.*?final">([\d.]+)<', html, re.S)
    return [(team, int(rank), total) for rank, team, total in rows]


def test_names_show_as_text_in_excel(world, track):
    names = ["赛道二·队", "=1+1", '+a,"b"', "@SUM(A1)", "007"]
    for name in names:
        enter(world, name, track)
    assert download(world, "entries.csv").startswith(b"\xef\xbb\xbfEntry,Team,")
    guarded = [row["Team"] for row in csv_rows(world, "entries.csv")]
    assert guarded == ["赛道二·队", "'=1+1", '\'+a,"b"', "'@SUM(A1)", "'007"]
    cells = [row["Team"] for row in sheet(world, "By entry")]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]


def test_close_totals_stay_apart_and_unknown_is_empty_while_0_is_0(world, track):
    judge(enter(world, "Second", track), {world.judge: [7, 77.25]})
    judge(enter(world, "First", track), {world.judge: [13, 71.34]})
    judge(enter(world, "Zero", track), {world.judge: [0, 0]})
    enter(world, "Unjudged", track)
    disqualify(enter(world, "Out", track), "Copied.")

    expected = [
        ["First", 1, 84.34, 13],
        ["Second", 2, 84.25, 7],
        ["Zero", 3, 0, 0],
        ["Unjudged", None, None, None],
        ["Out", None, None, None],
    ]
    columns = ("Team", "Rank", "Total", "Idea")
    assert [[row[name].value for name in columns] for row in sheet(world, "By entry")] == expected
    assert [[row[name] for name in columns] for row in csv_rows(world, "entries.csv")] == [
        ["" if cell is None else str(cell) for cell in row] for row in expected
    ]
    by_criterion = csv_rows(world, "criteria.csv")
    assert [row["Points"] for row in by_criterion] == ["13", "71.34", "7", "77.25", "0", "0", "", ""]
    assert {row["Machine"] for row in by_criterion} == {""}


def test_a_judges_row_holds_their_points_and_words_under_their_own_tracks_columns(world, track):
    judge(enter(world, "Fine", track), {world.judge: [10, 50]}, comment="=cmd")
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    fine, small = csv_rows(world, "judges.csv")
    assert (fine["Judge"], fine["Total"], fine["Idea / Idea"], fine["Code / Greeting works"]) == (
        "judge",
        "60",
        "10",
        "",
    )
    assert fine["Reasons and comments"] == "Idea: =cmd\nCraft: =cmd"
    assert (small["Idea / Idea"], small["Code / Greeting works"]) == ("", "6")


def test_a_dimension_may_share_a_columns_name(world):
    track = track_under(world, FINE.replace("Idea", "Rank"))
    judge(enter(world, "Team", track), {world.judge: [10, 50]})
    [row] = sheet(world, "By entry")
    assert (row["Rank"].value, row["Rank (2)"].value) == (1, 10)


@pytest.mark.parametrize("name", FILES)
def test_every_export_works_while_a_review_is_under_way(world, name):
    world.review.tally.delete()
    assert download(world, name)


def test_the_printable_report_needs_nothing_else_and_keeps_text_as_text(world):
    judge(enter(world, "<script>A</script>"), {world.judge: [6, 3, 4]})
    html = download(world, "report.html").decode()
    assert "&lt;script&gt;A" in html
    assert "<svg" in html
    assert not re.search(r"<script|<link|src=|href=|@import|url\(", html)


@pytest.mark.parametrize("seed", range(4))
def test_page_api_and_exports_agree(world, track, seed):
    chance = random.Random(seed)
    save_policy(Policy(contest=world.contest, average=chance.choice(Policy.Average.values)))
    panel = [world.judge, world.person("second", "judge"), world.person("third", "judge")]
    for number in range(6):
        marks = {
            person: [chance.choice([7, 10, 13]), chance.choice([0, 71.25, 71.34])]
            for person in chance.sample(panel, chance.randint(1, 3))
        }
        judge(enter(world, f"Team {number}", track), marks)
    publication = publish(world, public=True)

    exact = [(each.team_name, each.rank, float(each.total.low)) for each in publication.results.all()]
    assert len(exact) == 6
    api = world.api(world.organiser)
    for url in (reverse("api-result-list"), reverse("api-leaderboard-placings", args=[world.contest.pk])):
        assert [
            (row["team_name"], row["rank"], row["total"]) for row in api.get(url).json()["results"]
        ] == exact
    rows = api.get(reverse("api-statistics-leaderboard", args=[track.pk])).json()["results"]
    assert [(row["team_name"], row["rank"], row["total"]["low"]) for row in rows] == exact
    rows = csv_rows(world, "entries.csv")
    assert [(row["Team"], int(row["Rank"]), float(row["Total"])) for row in rows] == exact
    rows = sheet(world, "By entry")
    assert [(row["Team"].value, row["Rank"].value, row["Total"].value) for row in rows] == exact
    document = api.get(reverse("api-outcome-export", args=[world.contest.pk]), {"file": "results.json"})
    rows = json.loads(document.content)["tracks"][0]["entries"]
    assert [(row["team"], row["rank"], row["scores"]["total"]["low"]) for row in rows] == exact

    printed = [(team, rank, show(Fraction(total))) for team, rank, total in exact]
    assert on_the_page(world, "results", world.contest.pk) == printed
    assert on_the_page(world, "publication", publication.pk) == printed
    criteria = csv_rows(world, "criteria.csv")
    for team, _, total in exact:
        assert sum(float(row["Points"]) for row in criteria if row["Team"] == team) == pytest.approx(total)
