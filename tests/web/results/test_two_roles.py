"""An organiser who also competes, or who has still to judge."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from contests.roles import grant_role
from integrity.models import Flag
from judging.assigning import assign_by_hand
from judging.rulings import waive_rule
from results.appealing import file_appeal
from results.publishing import lift_embargo
from tests.results.judged import judge, key_of, publish
from tests.support.world import run_workers


@pytest.fixture
def rival(world):
    return judge(world.review.entry, {world.judge: [6, 3, 4]}, comment="Tidy work.")


@pytest.fixture
def own(world):
    return judge(world.reviewed(user=world.organiser).entry, {world.judge: [1, 1, 1]})


def test_one_who_competes_reads_no_judges_scores_of_a_rival(world, rival, own):
    client, sheet = world.client(world.organiser), rival.sheets.current().get()
    assert client.get(reverse("api-sheet-list")).json()["results"] == []
    assert client.get(sheet.get_absolute_url()).status_code == 404
    assert client.get(reverse("judging-entry", args=[rival.pk])).context["detail"] is None


def test_one_who_competes_is_not_mailed_a_rivals_appeal(world, rival, own, mailoutbox):
    impartial = world.person("impartial", "organiser")
    result = publish(world, appeals_until=timezone.now() + timedelta(days=1)).results.get(entry=rival)
    run_workers()
    mailoutbox.clear()
    file_appeal(result, key_of(world.track, "Greeting works"), "We were given only 6.", world.contestant)
    run_workers()
    assert [letter.to for letter in mailoutbox] == [[impartial.email]]


def test_one_who_competes_neither_waives_nor_restores_a_rule_for_their_own_track(world, own):
    api, asked = world.api(world.organiser), {"rule": "no-tests", "reason": "It suits me."}
    assert api.post(reverse("api-waiver-list"), asked | {"track": world.track.pk}).status_code == 400
    world.client(world.organiser).post(reverse("waive-for-track", args=[world.track.pk]), asked)
    assert not world.track.waivers.exists()
    waiver = waive_rule(world.track, None, "no-tests", "Unfair.", world.person("impartial", "organiser"))
    assert api.delete(reverse("api-waiver-detail", args=[waiver.pk])).status_code == 404


@pytest.mark.parametrize("own_first", [True, False])
def test_one_who_competes_does_not_weigh_a_flag_on_their_own_entry(world, rival, own, own_first):
    first, second = (own, rival) if own_first else (rival, own)
    flag = Flag.objects.create(
        contest=world.contest, kind="similar", submission=first.submission, other=second.submission, detail=""
    )
    dismiss = reverse("api-flag-dismiss", args=[flag.pk])
    assert world.api(world.organiser).post(dismiss, {"note": "Chance."}).status_code == 404
    assert world.api(world.person("impartial", "organiser")).post(dismiss, {"note": "No."}).status_code == 200


def test_one_who_has_still_to_judge_does_not_read_an_embargoed_version(world, rival):
    held = publish(world, embargo_until=timezone.now() + timedelta(hours=1))
    grant_role(world.contest, world.organiser, "judge")
    assign_by_hand(rival, world.organiser)
    urls = [reverse(name, args=[held.results.get().pk]) for name in ("result", "api-result-report")]
    urls.append(reverse("publication", args=[held.pk]))
    client = world.client(world.organiser)
    assert [client.get(url).status_code for url in urls] == [404, 404, 404]
    lift_embargo(held)
    assert [client.get(url).status_code for url in urls] == [200, 200, 200]
