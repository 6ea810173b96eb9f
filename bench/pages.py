"""Every page and API address that can be read, with 3,000 entries and 30 judges, through the real server.

    python -m bench.pages [--on postgresql] [--entries 3000] [--match TEXT]

Each is asked for as an organiser, a judge and a contestant. Its queries are counted with 120 entries too.
"""

import re
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from bench.installation import installation, load, on_option
from tests.support.servers import wait_until

if TYPE_CHECKING:
    from bench.large_contest import LargeContest

SMALL = 120  # enough to fill a page of any list
SAMPLES = 20
LIMIT_MS = 150
EXPORT = "export"


class Visit(NamedTuple):
    role: str
    route: str
    url: str
    headers: dict[str, str]


@click.command(help=__doc__)
@on_option
@click.option("--entries", default=3000)
@click.option("--match", default="", help="Only the routes whose name has this.")
def main(on: str, entries: int, match: str) -> None:
    with installation(on) as site:
        site.start()
        from bench.large_contest import LargeContest

        contest = LargeContest(site)
        contest.grow_to(SMALL)
        few = {visit[:2]: _queries(visit) for visit in _visits(contest, match)}
        contest.grow_to(entries)
        wait_until(contest.is_idle, "the mail is sent")
        print(f"{on}, {entries} entries, load {load()}\n   p95   median  queries")
        server = HTTPConnection("127.0.0.1", site.port)
        rows = []
        for visit in _visits(contest, match):
            if (queries := _queries(visit)) is not None:
                times = sorted(_milliseconds(server, visit) for _ in range(_samples(visit)))
                rows.append((times[ceil(0.95 * len(times)) - 1], times[len(times) // 2], queries, visit))
        _report(rows, few)
        print(f"load {load()}; complaints: {site.complaints()}")


def _samples(visit: Visit) -> int:
    """An export is timed once, and is not held to a page's limit."""
    return 1 if EXPORT in re.split("[ -]", visit.route) else SAMPLES


def _report(rows: list[tuple[float, float, int, Visit]], few: dict[Any, int | None]) -> None:
    for p95, median, queries, visit in sorted(rows, key=lambda row: row[0]):
        print(
            f"{p95:6.0f} {median:6.0f} ms {few.get(visit[:2])!s:>4} {queries:4} {visit.role:10} {visit.url}"
        )
    pages = [row for row in rows if _samples(row[3]) > 1]
    slow = sum(p95 >= LIMIT_MS for p95, *_ in pages)
    growing = sum(queries > (few.get(visit[:2]) or queries) for _, _, queries, visit in pages)
    print(f"{len(pages)} visits to {len({row[3].route for row in pages})} routes: ", end="")
    print(f"{slow} with a p95 of {LIMIT_MS} ms or more, {growing} with more queries than when small")


def _visits(contest: "LargeContest", match: str) -> Iterator[Visit]:
    from django.test import Client

    for role, (user, token) in contest.cast().items():
        client = Client()
        client.force_login(user)
        session = {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}
        for route, url in _addresses(contest):
            headers = {"Authorization": f"Token {token}"} if url.startswith("/api/") else session
            if match in route:
                yield Visit(role, route, url, headers)


def _addresses(contest: "LargeContest") -> Iterator[tuple[str, str]]:
    """The first row of each kind belongs to the first entry, so 1 fits most routes."""
    from django.urls import NoReverseMatch, get_resolver, reverse

    from tests.web.test_permission_matrix import route_names
    from web.pages.results.exports import FILES

    for route in sorted(set(route_names(get_resolver().url_patterns))):
        first = contest.publication.pk if re.search("publication", route) else 1
        for arguments in ([], [first], [1, 0], [1, "README.md"]):
            try:
                url = reverse(route, args=arguments)
            except NoReverseMatch:
                continue
            yield route, url + ("?path=README.md" if "source" in route else "")
            break
    for name in FILES:
        yield f"{EXPORT} {name}", reverse(EXPORT, args=[1, name])


def _queries(visit: Visit) -> int | None:
    """None where this person is not shown the page."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        response = Client(headers={"Host": "localhost"}).get(visit.url, headers=visit.headers)
    return len(queries) if response.status_code == 200 else None


def _milliseconds(server: HTTPConnection, visit: Visit) -> float:
    started = time.perf_counter()
    server.request("GET", visit.url, headers=visit.headers)
    response = server.getresponse()
    response.read()
    assert response.status == 200, (visit.url, response.status)
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    main()
