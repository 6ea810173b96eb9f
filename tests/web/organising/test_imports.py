import csv
import io
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import Workbook

from accounts.sealing import seal
from contests.models import ImportedEntry
from entries.models import Entry, Member, Submission
from entries.teams import create_team, team_of
from reviews.models import Review
from tests.support.git import GitServer
from tests.support.world import run_workers

HOST = "https://git.example.org"  # rows that name it are never handed to a worker
ROSTER = f'队名,仓库地址,队长邮箱\n赛道二·队,{HOST}/a/one,a@example.org\n"智能助手, 第二小组",{HOST}/b/two,\n'
DEVPOST = (
    'Project Title,Submission Url,Project Status,About The Project,"""Try it out"" Links",'
    "Submitter Email,Additional Team Member Count,Team Member 1 First Name,Team Member 1 Last Name,"
    "Team Member 1 Email,...\n"
)


def numbered(count):
    return "Team,Repository\n" + "".join(f"Team {n},{HOST}/team/{n}\n" for n in range(count))


def counts(outcome):
    return [outcome[name] for name in ("new", "changed", "unchanged", "skipped")]


def errors(outcome):
    return {error["row"]: error["message"] for error in outcome["row_errors"]}


def imported():
    return list(ImportedEntry.objects.values_list("team_name", "url"))


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "utf-8.csv": ROSTER.encode(),
    "bom.csv": ROSTER.encode("utf-8-sig"),
    "gbk.csv": ROSTER.encode("gbk"),
    "crlf.csv": ROSTER.replace("\n", "\r\n").encode(),
    "titled.csv": f"报名表\n\n{ROSTER}\n,,\n".encode(),
    "unicode.txt": "\n".join(map("\t".join, csv.reader(io.StringIO(ROSTER)))).encode("utf-16"),
    "excel.xlsx": workbook([["Notes"]], csv.reader(io.StringIO(ROSTER))),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_roster_gives_the_same_rows_however_it_was_saved(importing, name):
    outcome = importing(SAVED[name], name, confirm=True)
    assert imported() == [("赛道二·队", f"{HOST}/a/one"), ("智能助手, 第二小组", f"{HOST}/b/two")]
    assert (outcome["invitations"], errors(outcome)) == (1, {})


def test_a_preview_changes_nothing(importing, world):
    assert counts(importing(ROSTER)) == [2, 0, 0, 0]
    assert (imported(), world.contest.teams.count(), world.contest.invitations.count()) == ([], 0, 0)


def test_errors_name_the_row_as_a_spreadsheet_numbers_it(importing):
    rows = [
        "Sample roster",
        "Team,Repo URL,Track,Email",
        f'"Two\nlines",{HOST}/a/a,,',
        f",{HOST}/a/b,,",
        "No repository,,,",
        "",
        "Words,see the slides,,",
        f"Lost,{HOST}/a/c,Big things,",
        f"Bad mail,{HOST}/a/d,,a.example.org",
        f"two LINES,{HOST}/a/e,,",
        f"Copy,{HOST}/a/a.git,,",
        "Token,https://user:hunter2@git.example.org/a/f,,",
        "Plain,http://git.example.org/a/g,,",
        f"Comma, unquoted,{HOST}/a/h,,x",
    ]
    outcome = importing("\n".join(rows), confirm=True)
    expected = {
        4: "names no team",
        5: "has no repository",
        7: "not a repository's address",
        8: "No track is named “Big things”",
        9: "not a mail address",
        10: "Row 3 gives another repository",
        11: "already the entry of Two lines",
        12: "holds a token",
        13: "not https://",
        14: "more cells",
    }
    assert {row: expected[row] in message for row, message in errors(outcome).items()} == dict.fromkeys(
        expected, True
    )
    assert imported() == [("Two lines", f"{HOST}/a/a")]
    assert "hunter2" not in str(outcome)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Who,What\na,b", "No header row"),
        ("a.csv", "Team,Repo,GitHub URL\na,b,c", "mean the same"),
        ("a.csv", 'Team,Repo\n"a,b\nc,d\n', "quotation marks"),
        ("a.xls", "anything", "Save it as CSV"),
        ("a.xlsx", "anything", "not an Excel workbook"),
        ("a.xlsx", workbook([["Team", "Repo"]], [["Team", "Repo"]]), "Several sheets"),
        ("a.csv", numbered(20_001), "at most 20000 rows"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "workbook",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(importing, name, content, cause):
    assert cause in importing(content, name)["detail"]


def test_a_column_that_is_not_read_is_named(importing):
    assert importing(f"Team,Repo,Branch to judge\nA,{HOST}/a/a,next")["unused_columns"] == ["Branch to judge"]


def test_300_rows_and_then_5_more_are_5_new(importing, world, django_assert_max_num_queries):
    with django_assert_max_num_queries(40):
        importing(numbered(300), confirm=True)
    assert counts(importing(numbered(305))) == [5, 0, 300, 0]
    importing(numbered(305), confirm=True)
    assert (len(imported()), world.contest.teams.count()) == (305, 305)


def test_importing_again_keeps_the_review_and_replaces_it_only_when_asked(importing, world):
    first, second = (f"Team,Repository\nA,{world.repository()}" for _ in range(2))
    importing(first, confirm=True)
    run_workers()
    review = Review.objects.get(standing=True, state="done")
    assert counts(importing(first, confirm=True)) == [0, 0, 1, 0]
    assert "kept with its scores" in errors(importing(second, confirm=True))[2]
    run_workers()
    assert list(Review.objects.all()) == [review]
    assert counts(importing(second, confirm=True, replace=True)) == [0, 1, 0, 0]
    run_workers()
    assert Review.objects.get(standing=True) != review
    assert Entry.objects.count() == 1


def test_the_deadline_does_not_bind_an_import(importing, world):
    world.contest.closes_at = timezone.now() - timedelta(days=1)
    world.contest.save()
    importing(f"Team,Repository\nLate,{world.repository()}", confirm=True)
    run_workers()
    assert Entry.objects.eligible().get().team.name == "Late"


def test_with_several_tracks_a_row_needs_one(importing, world):
    upgrades = world.preset_track("track2-ide-upgrade")
    table = f"Team,Repository,Track\nA,{HOST}/a/a,\nB,{HOST}/a/b,SMALL things\nC,{HOST}/a/c,{upgrades.name}"
    found = errors(importing(table))
    assert (list(found), "names no track" in found[2], "Base branch" in found[4]) == ([2, 4], True, True)
    assert list(errors(importing(table, track=world.track.pk))) == [4]


def test_devpost_s_export_gives_each_submitted_project_its_repository_and_members(importing, world):
    rows = (
        'One,https://devpost.example/1,Submitted (Gallery/Visible),"Two\nlines",'
        '"https://one.example.org, https://github.com/sample/one",a@example.org,2,B,B,b@example.org,C,C,c@example.org\n'
        "Untitled,,Draft,,,d@example.org,0\n"
        "Slides,https://devpost.example/2,Submitted (Hidden),,https://slides.example.org,e@example.org,0\n"
        'Split,https://devpost.example/3,Submitted (Hidden),,"https://github.com/s/a, https://github.com/s/b",,0\n'
    )
    outcome = importing(DEVPOST + rows, confirm=True)
    assert (counts(outcome), list(errors(outcome))) == ([1, 0, 0, 1], [4, 5])
    assert imported() == [("One", "https://github.com/sample/one")]
    invited = world.contest.invitations.order_by("email").values_list("email", "team_name")
    assert list(invited) == [(f"{name}@example.org", "One") for name in "abc"]


def test_a_member_joins_the_imported_team_by_the_link_and_never_by_the_address(importing, world):
    table = f"Team,Repository,Email\nA,{HOST}/a/a,{world.rival.email}"
    importing(table, confirm=True)
    assert not Member.objects.exists()
    owner = world.person("owner")
    world.client(owner).post(world.contest.invitations.get().link)
    assert team_of(owner, world.contest).name == "A"
    again = importing(table)
    assert (counts(again), again["invitations"]) == ([0, 0, 1, 0], 0)


def test_taking_a_team_s_name_wins_nobody_its_repository(importing, world):
    create_team(world.contest, world.rival, "team 0")
    assert "already made a team" in errors(importing(numbered(1), confirm=True))[2]
    assert imported() == []


def test_the_git_credential_reads_an_imported_repository_only_if_the_organiser_vouches(
    importing, world, settings
):
    world.repository(name="private")
    with GitServer(world.folder, token="read-only") as server:
        settings.GIT_ALLOW = (server.url,)
        host = server.url.removeprefix("http://")
        world.contest.git_credentials.create(host=host, username="reader", sealed_token=seal("read-only"))
        table = f"Team,Repository\nA,{server.url}/private"
        importing(table, confirm=True)
        run_workers()
        assert not Entry.objects.eligible().exists()
        importing(table, confirm=True, vouched=True)
        run_workers()
    assert Entry.objects.eligible().count() == 1
    assert set(Submission.objects.values_list("sealed_credential", flat=True)) == {""}


def test_judges_are_invited_once_and_mailed_only_when_asked(importing, world, mailoutbox):
    table = "Name;E-mail address\nA;a@example.org\nA again;A@Example.org\nB;\n"
    outcome = importing(table, of="judges", confirm=True)
    assert (counts(outcome), list(errors(outcome))) == ([1, 0, 0, 1], [4])
    assert counts(importing(f"{table}C;c@example.org", of="judges", confirm=True, mail=True)) == [1, 0, 2, 0]
    run_workers()
    assert [letter.to for letter in mailoutbox] == [["c@example.org"]]
    assert world.contest.roles.filter(kind="judge").count() == 1


def test_downloaded_links_keep_team_names_as_text(importing, world):
    importing(f"Team,Repository,Email\n=1+1,{HOST}/a/a,a@example.org", confirm=True)
    saved = world.client(world.organiser).get(reverse("download-invitations", args=[world.contest.pk]))
    [_, row] = csv.reader(io.StringIO(saved.content.decode("utf-8-sig")))
    assert row == ["Contestant", "a@example.org", "'=1+1", world.contest.invitations.get().link]
