"""A small contest that has been through everything: reviewed, checked, judged, published and appealed."""

from datetime import timedelta
from fractions import Fraction

from django.utils import timezone

from accounts.sealing import seal
from integrity.checking import start_check
from judging.criteria import places_of
from judging.marking import Marking, finish_sheet, mark_criterion
from judging.models import Sheet
from results.appealing import file_appeal
from results.publishing import Terms, publish_results
from tests.support.world import FILES, run_workers

TOKEN = "sample-git-token"
RANKS = [["Team of contestant", 1, 17], ["Team of rival", 2, 14]]
SOURCE = FILES["greeter.py"]


def fill(world):
    world.contest.git_credentials.create(host="git.example.org", username="reader", sealed_token=seal(TOKEN))
    world.reviewed()
    world.reviewed({"说明.md": "# 问候\n"} | FILES | {"test_greeter.py": ""}, user=world.rival)
    start_check(world.contest)
    run_workers()
    key = places_of(world.track.version.rubric)[0].key
    first, second = Sheet.objects.order_by("entry")
    mark_criterion(first, first.revision, key, Marking(Fraction(5), "It greets only in English."), True)
    for sheet in (first, second):
        sheet.refresh_from_db()
        finish_sheet(sheet, sheet.revision, True)
    terms = Terms(appeals_until=timezone.now() + timedelta(days=1))
    result = publish_results(world.contest, terms, world.organiser).results.first()
    file_appeal(result, key, "English was all that was asked for.", world.contestant)
    run_workers()
