from datetime import timedelta

from django.utils import timezone

from results.appealing import file_appeal
from tests.results.judged import judge, key_of, publish
from tests.support.access import ANYONE, IN_CONTEST, NOBODY, ORGANISER, SIGNED_IN, TEAM, Row
from tests.web.access.core import contest, track


def published(world, **terms):
    judge(world.review.entry, {world.judge: [6, 3, 4]})
    return publish(world, appeals_until=timezone.now() + timedelta(days=2), **terms)


def held(world):
    return published(world, embargo_until=timezone.now() + timedelta(days=1), public=True)


def publication(world):
    return [held(world).pk]


def result(world):
    return [published(world).results.get().pk]


def held_result(world):
    return [held(world).results.get().pk]


def public_contest(world):
    return [published(world, public=True).contest_id]


def grounds(world):
    return {"key": key_of(world.track, "Greeting works"), "grounds": "It works."}


def appeal(world):
    return [file_appeal(published(world).results.get(), by=world.contestant, **grounds(world)).pk]


def answer(world):
    return {"answer": "It does.", "points": "8"}


OF_A_CONTEST = (
    *("results", "results-judges", "publish", "appeals", "exports", "audit"),
    *("api-outcome-readiness", "api-outcome-export", "api-outcome-audit"),
)
OF_A_RESULT = ("result", "fix-list", "api-result-detail", "api-result-report", "api-result-fix-list")
ON_A_PUBLICATION = (
    *("release-publication", "cancel-publication", "publicity"),
    *("api-publication-release", "api-publication-publicity"),
)
PUBLIC = ("public-leaderboard", "api-leaderboard-placings")

ROWS = [
    *(Row(route, ORGANISER, contest) for route in OF_A_CONTEST),
    *(Row(route, ORGANISER, contest, "post") for route in ("publish", "api-outcome-publish")),
    *(Row(route, ORGANISER | TEAM, result) for route in OF_A_RESULT),
    *(Row(route, ORGANISER, held_result) for route in OF_A_RESULT),
    *(Row(route, ORGANISER, publication, "post") for route in ON_A_PUBLICATION),
    *(Row(route, ANYONE, public_contest) for route in PUBLIC),
    *(Row(route, NOBODY, lambda world: [held(world).contest_id]) for route in PUBLIC),
    *(Row(route, SIGNED_IN) for route in ("api-publication-list", "api-result-list", "api-appeal-list")),
    Row("export", ORGANISER, lambda world: [world.contest.pk, "entries.csv"]),
    Row("own-results", IN_CONTEST, contest),
    Row("publication", ORGANISER, publication),
    Row("result", TEAM, result, "post", grounds),
    Row("appeal", ORGANISER | TEAM, appeal),
    Row("appeal", ORGANISER, appeal, "post", answer),
    Row("api-statistics-detail", ORGANISER, track),
    Row("api-statistics-leaderboard", ORGANISER, track),
    Row("api-publication-detail", ORGANISER, publication),
    Row("api-publication-detail", ORGANISER, publication, "delete"),
    Row("api-result-appeal", TEAM, result, "post", grounds),
    Row("api-appeal-detail", ORGANISER | TEAM, appeal),
    Row("api-appeal-answer", ORGANISER, appeal, "post", answer),
]
