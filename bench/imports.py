"""CPU time to preview and import a table of entries, and to show the organiser's pages afterwards.

    python -m bench.imports

No worker runs, so no repository is fetched.
"""

import io
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from openpyxl import Workbook

from proofmark.serving.preparing import prepare

SIZES = (300, 3_000, 20_000)


def rows(count: int) -> list[list[str]]:
    entries = [[f"队 {n}", f"https://git.example.org/t{n}/p", f"t{n}@example.org"] for n in range(count)]
    return [["Team", "Repository", "Email"], *entries]


def as_csv(count: int) -> bytes:
    return "\r\n".join(map(",".join, rows(count))).encode()


def as_workbook(count: int) -> bytes:
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows(count):
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def milliseconds(request: Callable[[], Any]) -> str:
    started = time.process_time()
    assert request().status_code == 200
    return f"{(time.process_time() - started) * 1000:>10.0f}"


def measure(name: str, content: bytes) -> str:
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from accounts.models import User
    from contests.models import Contest
    from standards.publishing import preset_version

    contest = Contest.objects.create(name=name)
    contest.tracks.create(name="Open", version=preset_version("general"))
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser(name))

    def send(confirm: bool) -> Any:
        fields = {"contest": contest.pk, "confirm": confirm, "mail": True}
        return client.post("/api/v1/imports/", fields | {"file": SimpleUploadedFile(name, content)})

    pages = [partial(client.get, f"/contests/{contest.pk}/{page}/") for page in ("dashboard", "people")]
    for page in pages:
        page()  # the first view compiles its templates
    return "".join(map(milliseconds, [*(partial(send, confirm) for confirm in (False, True, True)), *pages]))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PROOFMARK_HOME=home, PROOFMARK_URL="", DATABASE_URL="", REDIS_URL="")
        prepare(None)
        print(f"{'ms':<12}{'preview':>10}{'import':>10}{'again':>10}{'dashboard':>10}{'people':>10}")
        for count in SIZES:
            for name, content in ((f"{count}.csv", as_csv(count)), (f"{count}.xlsx", as_workbook(count))):
                print(f"{name:<12}{measure(name, content)}")


if __name__ == "__main__":
    main()
