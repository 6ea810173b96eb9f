from django.core.files.base import ContentFile

from entries.models import Submission
from reviews.findings import Judgement
from tests.support.access import (
    ANYONE,
    CONTESTANTS,
    IN_CONTEST,
    OFFICIALS,
    ORGANISER,
    SIGNED_IN,
    STAFF,
    TEAM,
    Row,
)
from tests.support.git import commit_files
from tests.support.world import run_workers


def contest(world):
    return [world.contest.pk]


def track(world):
    return [world.track.pk]


def team(world):
    return [world.team().pk]


def entry(world):
    return [world.review.entry_id]


def review(world):
    return [world.review.pk]


def dry_run(world):
    return [
        Submission.objects.create(
            entry=world.review.entry, arrived_at=world.review.created_at, dry_run=True
        ).pk
    ]


def transcript(world):
    world.review.judged.create(position=0, judgement=Judgement(verdicts=()))
    return [world.review.pk, 0]


def image(world):
    world.review.images.create(name="page.png", file=ContentFile(b"picture", "page.png"))
    return [world.review.pk, "page.png"]


def upgrade(world):
    url = world.repository(name="upgrade")
    commit_files(world.folder / "upgrade", {"new.py": "print(1)\n"}, branch="next")
    submission = world.submit(url, ref="next", base_branch="main")
    run_workers()
    return [submission.reviews.get().pk]


ROWS = [
    Row("healthz", ANYONE),
    Row("language", ANYONE, method="post"),
    Row("home", SIGNED_IN),
    Row("profile", SIGNED_IN),
    Row("renew-token", SIGNED_IN, method="post"),
    Row("contest", IN_CONTEST, contest),
    Row("standard", IN_CONTEST, track),
    Row("template", IN_CONTEST, lambda world: [world.preset_track("track2-ide-new").pk, "README.md"]),
    Row("team", CONTESTANTS, contest),
    Row("leave-team", TEAM, team, "post"),
    Row("renew-invitation", TEAM, team, "post"),
    Row("join-team", ANYONE, lambda world: [world.team().join_code]),
    Row("submit", CONTESTANTS, contest),
    Row("entry", TEAM | OFFICIALS, entry),
    Row("withdraw", TEAM, entry, "post"),
    Row("dry-run", TEAM, dry_run),
    Row("report", OFFICIALS, review),
    Row("transcript", OFFICIALS, transcript),
    Row("files", TEAM | OFFICIALS, review),
    Row("source", TEAM | OFFICIALS, lambda world: [world.review.pk, "greeter.py"]),
    Row("diff", TEAM | OFFICIALS, upgrade),
    Row("image", TEAM | OFFICIALS, image),
    Row("admin:index", STAFF),
    Row("admin:app_list", STAFF, lambda world: ["contests"]),
    Row("admin:jsi18n", STAFF),
    Row("api-root", SIGNED_IN),
    Row("api-schema", ANYONE),
    Row("api-docs", ANYONE),
    Row("api-contest-list", SIGNED_IN),
    Row("api-contest-detail", IN_CONTEST, contest),
    Row("api-track-list", SIGNED_IN),
    Row("api-track-detail", IN_CONTEST, track),
    Row("api-track-standard", IN_CONTEST, track),
    Row("api-team-list", SIGNED_IN),
    Row(
        "api-team-list",
        CONTESTANTS,
        method="post",
        data=lambda world: {"contest": world.contest.pk, "name": "New"},
    ),
    Row("api-team-detail", TEAM | ORGANISER, team),
    Row("api-team-join", SIGNED_IN, method="post", data=lambda world: {"join_code": world.team().join_code}),
    Row("api-team-leave", TEAM, team, "post"),
    Row("api-team-renew-invitation", TEAM | ORGANISER, team, "post"),
    Row("api-entry-list", SIGNED_IN),
    Row("api-entry-detail", TEAM | OFFICIALS, entry),
    Row("api-entry-progress", TEAM | OFFICIALS, entry),
    Row("api-entry-withdraw", TEAM, entry, "post"),
    Row("api-submission-list", SIGNED_IN),
    Row("api-submission-list", CONTESTANTS, method="post", data=lambda world: {"track": world.track.pk}),
    Row("api-submission-detail", TEAM | OFFICIALS, lambda world: [world.review.submission_id]),
    Row("api-submission-dry-run", TEAM, dry_run),
    Row("api-review-list", SIGNED_IN),
    Row("api-review-detail", OFFICIALS, review),
    Row("api-review-report", OFFICIALS, review),
    Row("api-review-transcripts", OFFICIALS, review),
    Row("api-review-source", TEAM | OFFICIALS, review, data=lambda world: {"path": "greeter.py"}),
    Row("api-review-cancel", ORGANISER, review, "post"),
    Row("api-review-retry", ORGANISER, review, "post"),
]
