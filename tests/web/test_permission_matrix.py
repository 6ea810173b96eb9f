"""Every route, for every kind of person. The rows are in access/, one file for each part of the site."""

from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.support.access import ANYONE

AREAS = {
    file.stem: import_module(f"tests.web.access.{file.stem}").ROWS
    for file in sorted(Path(__file__).with_name("access").glob("*.py"))
}


def route_names(patterns, namespace=""):
    """A route without a name is listed by its pattern, but for the admin's own redirects."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from route_names(pattern.url_patterns, inner)
        elif pattern.name or namespace != "admin:":
            yield namespace + (pattern.name or str(pattern.pattern))


def gets_through(response):
    if response.status_code == 302:
        # The admin answers a row that is not yours by going back to its index.
        return "login" not in response.url and response.url != reverse("admin:index")
    assert response.status_code < 500
    assert response.status_code != 405
    return response.status_code not in (401, 403, 404)


def test_every_route_has_a_row():
    assert set(route_names(get_resolver().url_patterns)) == {
        row.route for rows in AREAS.values() for row in rows
    }


@pytest.mark.parametrize("area", AREAS)
def test_each_route_lets_through_exactly_those_in_its_row(area, world):
    world.visitor, world.stranger = None, world.person("stranger")
    people = {name: getattr(world, name) for name in ANYONE}
    assert world.review.total
    wrong = {}
    for row in AREAS[area]:
        with transaction.atomic():
            url, data = reverse(row.route, args=row.args(world)), row.data(world)
            through = {
                name for name, user in people.items() if gets_through(send(world, user, row, url, data))
            }
            transaction.set_rollback(True)
        if through != row.allowed:
            wrong[row.route, row.method] = {
                "let in": through - row.allowed,
                "kept out": row.allowed - through,
            }
    assert wrong == {}


def send(world, user, row, url, data):
    with transaction.atomic():
        client = world.api(user) if url.startswith("/api/") else world.client(user)
        response = getattr(client, row.method)(url, data)
        transaction.set_rollback(True)
    return response
