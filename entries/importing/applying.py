"""Importing entries and judges. Rows are stored at once, and workers then pin and fetch each repository."""

from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from contests.invitations import mail_invitations
from contests.models import Contest, ImportedEntry, Invitation, Role
from entries.credentials import contests_credential
from entries.importing.columns import NO_ENTRY_HEADER, NO_JUDGE_HEADER, heads_entries, heads_judges
from entries.importing.planning import Choices, Plan, plan_entries, plan_judges
from entries.models import Team
from entries.sources.address import parse_address
from entries.sources.errors import Unreachable
from entries.submitting import Offer, submit_entry
from jobs.queueing import Lease, TryLater, task
from values.messages import Refusal, Text, say
from values.sheets import Table, read_table
from values.text import fold

IMPORTABLE = ("entries", "judges")


def import_table(
    contest: Contest, kind: str, file: IO[bytes], choices: Choices, by: User, confirm: bool
) -> Plan:
    """Without `confirm`, only the preview. Rows with errors are left out either way."""
    if kind == "judges":
        table = read_table(file.name, file, heads_judges, NO_JUDGE_HEADER)
        return _import_judges(contest, table, choices) if confirm else plan_judges(contest, table)
    table = read_table(file.name, file, heads_entries, NO_ENTRY_HEADER)
    return _import_entries(contest, table, choices, by) if confirm else plan_entries(contest, table, choices)


@transaction.atomic
def _import_judges(contest: Contest, table: Table, choices: Choices) -> Plan:
    plan = plan_judges(_locked(contest), table)
    _invite(contest, [Invitation(kind=Role.Kind.JUDGE, email=email) for email in plan.invitees], choices)
    return plan


@transaction.atomic
def _import_entries(contest: Contest, table: Table, choices: Choices, by: User) -> Plan:
    plan = plan_entries(_locked(contest), table, choices)
    teams = _teams(contest, plan)
    _store_rows(contest, plan, teams, choices, by)
    _invite(contest, [_into(teams[fold(name)], email) for email, name in plan.invitees.items()], choices)
    return plan


@transaction.atomic
def retry_imports(contest: Contest, rows: QuerySet[ImportedEntry]) -> int:
    failed = rows.filter(state=ImportedEntry.State.FAILED)
    submit_imported.enqueue_all(failed.values_list("pk", flat=True), contest.bulk_lane)
    return failed.update(state=ImportedEntry.State.WAITING, problem=None)


def _locked(contest: Contest) -> Contest:
    """Two clicks on Import must not both find the rows new."""
    return Contest.objects.select_for_update(no_key=True).get(pk=contest.pk)


def _teams(contest: Contest, plan: Plan) -> dict[str, Team]:
    teams = {fold(team.name): team for team in contest.teams.all()}
    for arrival in plan.arrivals:
        teams.setdefault(fold(arrival.cells.team), Team(contest=contest, name=arrival.cells.team))
    Team.objects.bulk_create(team for team in teams.values() if not team.pk)
    return teams


def _store_rows(contest: Contest, plan: Plan, teams: dict[str, Team], choices: Choices, by: User) -> None:
    now = timezone.now()
    rows = [
        ImportedEntry(
            track=track,
            team_id=teams[fold(cells.team)].pk,
            team_name=cells.team,
            url=cells.url,
            ref=cells.ref,
            base_branch=cells.base_branch,
            vouched=choices.vouched,
            by=by,
            imported_at=now,
        )
        for _, track, cells in plan.arrivals
    ]
    ImportedEntry.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["track", "team_id"],
        update_fields=["url", "ref", "base_branch", "vouched", "by", "imported_at", "state", "problem"],
    )
    submit_imported.enqueue_all([row.pk for row in rows], contest.bulk_lane)


def _into(team: Team, email: str) -> Invitation:
    return Invitation(kind=Role.Kind.CONTESTANT, email=email, team_id=team.pk, team_name=team.name)


def _invite(contest: Contest, invitations: list[Invitation], choices: Choices) -> None:
    for invitation in invitations:
        invitation.contest_id = contest.pk
    Invitation.objects.bulk_create(invitations)
    if choices.mail:
        mail_invitations(contest, invitations)


def _fail_import(row_id: int, reason: Text) -> None:
    ImportedEntry.objects.filter(pk=row_id).update(state=ImportedEntry.State.FAILED, problem=reason)


@task("fetch", tries=4, give_up=_fail_import)
def submit_imported(lease: Lease) -> None:
    row = ImportedEntry.objects.select_related("track__contest").filter(pk=lease.job.subject).first()
    team = row and Team.objects.filter(pk=row.team_id).first()
    if not (row and team):
        raise Refusal(say("The team no longer exists. Import its row again."))
    credential = contests_credential(team.contest, parse_address(row.url).url) if row.vouched else None
    offer = Offer(url=row.url, ref=row.ref, base_branch=row.base_branch, credential=credential, imported=True)
    try:
        submit_entry(team, row.track, offer, row.by, row.imported_at)
    except Unreachable as refusal:
        raise TryLater(refusal.message) from refusal
    with lease.finishing():
        same = ImportedEntry.objects.filter(pk=row.pk, imported_at=row.imported_at)
        if not same.update(state=ImportedEntry.State.SUBMITTED):  # another import has changed it meanwhile
            submit_imported.enqueue(row.pk, team.contest.bulk_lane)
