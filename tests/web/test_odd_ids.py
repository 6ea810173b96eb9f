"""An id that no database could hold."""

from contextlib import suppress

import pytest
from django.urls import NoReverseMatch, get_resolver, reverse

from tests.web.test_permission_matrix import route_names

HUGE = 10**30
FILTERS = ("contest", "track", "entry", "team", "judge", "standard", "publication")


def addresses(*args):
    for name in sorted(route_names(get_resolver().url_patterns)):
        with suppress(NoReverseMatch):
            yield reverse(name, args=args)


def failing(client, urls, query=None):
    client.raise_request_exception = False
    return [url for url in urls if client.get(url, query).status_code >= 500]


def test_it_breaks_no_page(world):
    assert failing(world.client(world.organiser), addresses(HUGE)) == []


def test_it_breaks_no_filter_of_the_api(world):
    lists = [url for url in addresses() if url.startswith("/api/") and "schema" not in url]
    assert len(lists) > 15
    assert failing(world.client(world.organiser), lists, dict.fromkeys(FILTERS, HUGE)) == []


@pytest.mark.parametrize("track", [HUGE, "9" * 5000], ids=["31 digits", "5,000 digits"])
def test_it_does_not_break_the_submission_form(world, track):
    world.team()
    assert (
        failing(
            world.client(world.contestant), [reverse("submit", args=[world.contest.pk])], {"track": track}
        )
        == []
    )
