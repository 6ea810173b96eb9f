import re

import pytest
from django.urls import reverse

from standards.models import Standard
from tests.support.git import GitServer
from tests.support.world import STANDARD, run_workers
from trials.models import Trial


@pytest.fixture
def draft(world):
    return Standard.objects.create(name="Draft", source=STANDARD, owner=world.organiser)


def start(world, draft, url, **fields):
    client = world.client(world.organiser)
    return client.post(reverse("try-standard", args=[draft.pk]), {"url": url, **fields}, follow=True)


def test_an_unpublished_draft_reviews_a_repository_and_its_citations_open(connected_model, world, draft):
    assert "being reviewed" in start(world, draft, world.repository()).text
    run_workers()
    client, trial = world.client(world.organiser), Trial.objects.get()
    page = client.get(trial.get_absolute_url()).text
    assert "By the model" in page
    assert "Hello" in client.get(re.search(r'href="([^"]+/greeter\.py\?[^"]+)"', page)[1]).text
    report = world.api(world.organiser).get(f"/api/v1/standard-trials/{trial.pk}/report/").json()
    assert (report["standard"]["max"], draft.versions.count()) == (20, 0)


def test_a_faulty_draft_names_its_line(world, draft):
    Standard.objects.update(source="## Code (10 pts)\n1. Tests (4 pts)\n")
    assert "Draft, line 1" in start(world, draft, world.repository()).text


def test_a_server_that_is_not_allowed_is_never_asked(world, draft):
    world.repository(name="inside")
    with GitServer(world.folder) as server:
        assert "PROOFMARK_GIT_ALLOW" in start(world, draft, f"{server.url}/inside").text
    assert server.requests == []


def test_a_token_is_kept_only_until_the_fetch(world, draft, settings):
    world.repository(name="private")
    with GitServer(world.folder, token="read-only") as server:
        settings.GIT_ALLOW = (server.url,)
        start(world, draft, f"{server.url}/private", token="read-only")
        run_workers()
    assert Trial.objects.values_list("state", "sealed_credential").get() == ("done", "")


def test_a_trial_that_fails_says_why(world, draft):
    start(world, draft, world.repository(name="moving"))
    (world.folder / "moving").rename(world.folder / "away")
    run_workers()
    answer = world.api(world.organiser).get(f"/api/v1/standard-trials/{Trial.objects.get().pk}/report/")
    assert answer.json()["detail"].startswith("The trial failed.")


def test_an_organiser_has_three_trials_at_once_at_most(world, draft):
    url = world.repository()
    pages = [start(world, draft, url).text for _ in range(4)]
    assert ["Wait for one to end" in page for page in pages] == [False, False, False, True]
