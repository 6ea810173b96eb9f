from tests.support.access import ORGANISER, SIGNED_IN, Row
from tests.web.access.core import contest


def flag(world):
    submission = world.review.submission
    return [world.contest.flags.create(kind="early", submission=submission, detail="Early.").pk]


def starter(world):
    return [world.contest.starters.create(pin=world.review.submission.pin).pk]


def new_starter(world):
    return {"contest": world.contest.pk, "url": world.review.submission.pin.url}


def decision(world):
    return {"state": "dismissed", "note": "Only a template."}


ROWS = [
    Row("integrity", ORGANISER, contest),
    Row("integrity", ORGANISER, contest, "post", new_starter),
    Row("integrity-check", ORGANISER, contest, "post"),
    Row("remove-starter", ORGANISER, starter, "post"),
    Row("flag", ORGANISER, flag),
    Row("flag", ORGANISER, flag, "post", decision),
    Row("api-integrity-detail", ORGANISER, contest),
    Row("api-integrity-check", ORGANISER, contest, "post"),
    Row("api-starter-list", SIGNED_IN),
    Row("api-starter-list", ORGANISER, method="post", data=new_starter),
    Row("api-starter-detail", ORGANISER, starter, "delete"),
    Row("api-flag-list", SIGNED_IN),
    Row("api-flag-detail", ORGANISER, flag),
    Row("api-flag-confirm", ORGANISER, flag, "post", decision),
    Row("api-flag-dismiss", ORGANISER, flag, "post", decision),
]
