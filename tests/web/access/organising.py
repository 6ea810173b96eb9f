from django.contrib.contenttypes.models import ContentType

from accounts.first_run import new_first_run_token
from contests.invitations import invite
from entries.submitting import Offer
from tests.support.access import ANYONE, NOBODY, ORGANISER, SIGNED_IN, STAFF, Row
from tests.support.world import run_workers
from trials.trying import start_trial

VISITOR = frozenset({"visitor"})


def contest(world):
    return [world.contest.pk]


def in_contest(world):
    return {"contest": world.contest.pk}


def team(world):
    return [world.team().pk]


def role(world):
    return [world.judge.roles.get().pk]


def invitation(world):
    return invite(world.contest, "judge", [])[0]


def standard(world):
    return [world.track.version.standard_id]


def credential(world):
    return [world.contest.git_credentials.create(host="git.example.org", username="reader").pk]


def trial(world):
    made = start_trial(world.track.version.standard, "", Offer(url=world.repository()), world.organiser)
    run_workers()
    made.screenshots.create(name="page.png", content=b"")
    return made.pk


def content_type(world):
    return ContentType.objects.get_for_model(world.contest)


def for_superusers(model, make):
    """None of the cast is one."""
    return [
        *(Row(f"admin:{model}_{page}", NOBODY) for page in ("changelist", "add")),
        *(
            Row(f"admin:{model}_{page}", NOBODY, lambda world: [make(world).pk])
            for page in ("change", "history", "delete")
        ),
    ]


ACCOUNTS = [
    Row("account_login", ANYONE),
    Row("account_logout", ANYONE),
    Row("account_inactive", ANYONE),
    Row("account_signup", ANYONE),  # it says that it is closed, without an invitation
    Row("account_reauthenticate", NOBODY),  # it asks for a password, and the cast have none
    Row("account_request_reauthentication_code", NOBODY),  # switched off
    Row("account_confirm_reauthentication_code", SIGNED_IN),
    Row("account_email", SIGNED_IN),
    Row("account_email_verification_sent", ANYONE),
    Row("account_confirm_email", ANYONE, lambda world: ["no-such-key"]),
    Row("account_change_password", SIGNED_IN),
    Row("account_set_password", SIGNED_IN),
    Row("account_confirm_login_code", SIGNED_IN),
    Row("account_reset_password", ANYONE),
    Row("account_reset_password_done", ANYONE),
    Row("account_reset_password_from_key", ANYONE, lambda world: ["1", "no-such-key"]),
    Row("account_reset_password_from_key_done", ANYONE),
]

ADMIN = [
    Row("admin:login", NOBODY),  # it hands over to the site's own page, or to the index
    Row("admin:logout", STAFF, method="post"),
    Row("admin:password_change", STAFF),
    Row("admin:password_change_done", STAFF),
    Row(
        "admin:autocomplete",
        NOBODY,
        data=lambda world: {"app_label": "contests", "model_name": "role", "field_name": "user"},
    ),
    Row("admin:view_on_site", STAFF, lambda world: [content_type(world).pk, world.contest.pk]),
    Row("admin:contests_contest_changelist", STAFF),
    Row("admin:contests_contest_add", STAFF),
    Row("admin:contests_contest_change", ORGANISER, contest),
    Row("admin:contests_contest_history", ORGANISER, contest),
    Row("admin:contests_contest_delete", NOBODY, contest),
    Row("admin:entries_team_changelist", STAFF),
    Row("admin:entries_team_add", NOBODY),
    Row("admin:entries_team_change", ORGANISER, team),
    Row("admin:entries_team_history", ORGANISER, team),
    Row("admin:entries_team_delete", NOBODY, team),
    *for_superusers("accounts_user", lambda world: world.judge),
]

PAGES = [
    Row("first-run", ANYONE, lambda world: [new_first_run_token()]),
    Row("first-run", NOBODY, lambda world: ["guessed"]),
    Row("setup", STAFF),
    Row("contest-setup", ORGANISER, contest),
    Row("people", ORGANISER, contest),
    Row("people", ORGANISER, contest, "post", lambda world: {"kind": "organiser"}),
    Row("download-invitations", ORGANISER, contest),
    Row("revoke-invitation", ORGANISER, lambda world: [invitation(world).pk], "post"),
    Row("remove-role", ORGANISER, role, "post"),
    Row("invitation", ANYONE, lambda world: [invitation(world).code]),
    Row("import", ORGANISER, contest, "post"),
    Row("dashboard", ORGANISER, contest),
    Row("pause-reviews", ORGANISER, contest, "post"),
    Row("resume-reviews", ORGANISER, contest, "post"),
    Row("retry-all", ORGANISER, contest, "post"),
    Row("retry-one", ORGANISER, lambda world: [world.contest.pk, "review", world.review.pk], "post"),
    Row("cancel-review", ORGANISER, lambda world: [world.contest.pk, world.review.pk], "post"),
    Row("try-standard", ORGANISER, standard),
    Row("standard-trial", ORGANISER, lambda world: [trial(world)]),
    Row("standard-trial-source", ORGANISER, lambda world: [trial(world), "greeter.py"]),
    Row("standard-trial-image", ORGANISER, lambda world: [trial(world), "page.png"]),
]

API = [
    Row("api-contest-list", STAFF, method="post", data=lambda world: {"name": "New"}),
    Row("api-contest-detail", ORGANISER, contest, "patch"),
    Row("api-track-list", ORGANISER, method="post", data=in_contest),
    Row("api-track-detail", ORGANISER, lambda world: [world.track.pk], "patch"),
    Row("api-track-detail", ORGANISER, lambda world: [world.track.pk], "delete"),
    Row("api-dashboard-detail", ORGANISER, contest),
    Row("api-dashboard-failures", ORGANISER, contest),
    Row("api-dashboard-retry", ORGANISER, contest, "post"),
    Row("api-dashboard-pause", ORGANISER, contest, "post"),
    Row("api-dashboard-resume", ORGANISER, contest, "post"),
    Row("api-extension-detail", ORGANISER, team, "put"),
    Row("api-git-credential-list", SIGNED_IN),
    Row("api-git-credential-list", ORGANISER, method="post", data=in_contest),
    Row("api-git-credential-detail", ORGANISER, credential, "delete"),
    Row("api-import-list", ORGANISER, method="post", data=in_contest),
    Row("api-invitation-list", SIGNED_IN),
    Row("api-invitation-list", ORGANISER, method="post", data=in_contest),
    Row("api-invitation-detail", ORGANISER, lambda world: [invitation(world).pk], "delete"),
    Row(
        "api-invitation-accept", SIGNED_IN, method="post", data=lambda world: {"code": invitation(world).code}
    ),
    Row("api-role-list", SIGNED_IN),
    Row("api-role-detail", ORGANISER, role, "delete"),
    Row("api-standard-list", STAFF),
    Row("api-standard-list", STAFF, method="post"),
    Row("api-standard-check", STAFF, method="post"),
    Row("api-standard-detail", ORGANISER, standard),
    Row("api-standard-detail", ORGANISER, standard, "patch"),
    Row("api-standard-publish", ORGANISER, standard, "post"),
    Row("api-standard-version-list", STAFF),
    Row("api-standard-version-detail", ORGANISER, lambda world: [world.track.version_id]),
    Row("api-standard-trial-list", SIGNED_IN),
    Row(
        "api-standard-trial-list",
        ORGANISER,
        method="post",
        data=lambda world: {"standard": standard(world)[0], "url": "?"},
    ),
    Row("api-standard-trial-detail", ORGANISER, lambda world: [trial(world)]),
    Row("api-standard-trial-report", ORGANISER, lambda world: [trial(world)]),
]

ROWS = [*ACCOUNTS, *ADMIN, *PAGES, *API]
