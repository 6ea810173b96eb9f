"""Browser journeys run against the real server, workers and git. Only the model is replaced.

The service shares the test database, so a journey arranges its start through `world`, and then acts
and asserts only as a person would. Waiting is for what should appear; nothing sleeps or is retried.
"""

import re
import shutil
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from playwright.sync_api import expect, sync_playwright

from tests.support.git import GitServer
from tests.support.model_judge import well_behaved
from tests.support.model_server import ModelServer
from tests.support.service import database_url, running
from tests.support.world import World

RESULTS = Path("test-results")
PATIENCE_MS = 60_000  # a review goes through four workers, on a machine that other tests are loading
# The address bar's pop-ups are two thirds of the cost of a new window. This list replaces Playwright's own,
# so it repeats those that keep navigation steady and the browser off the network.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def git_server(tmp_path_factory):
    with GitServer(tmp_path_factory.mktemp("git")) as server:
        yield server


@pytest.fixture(scope="package")
def model_server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="package")
def service(django_db_setup, git_server, model_server):
    env = model_server.env | {
        "DATABASE_URL": database_url(),
        "PROOFMARK_GIT_ALLOW": git_server.url,
        "PROOFMARK_RUN_ENABLED": "false",
    }
    with running("serve", env=env) as started:
        yield started


@pytest.fixture(scope="package")
def chromium():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[f"--disable-features={UNWANTED_FEATURES}"]
        )


@pytest.fixture
def model(model_server):
    model_server.requests.clear()
    yield model_server
    model_server.respond, model_server.delay = well_behaved, 0


@pytest.fixture
def steady_content_types(transactional_db):
    """The service caches these ids, and the flush after each test renumbers them."""
    names = list(ContentType.objects.order_by("app_label", "model").values("app_label", "model"))
    ContentType.objects.all().delete()
    ContentType.objects.bulk_create(ContentType(pk=number, **name) for number, name in enumerate(names, 1))
    ContentType.objects.clear_cache()


@pytest.fixture
def world(service, model, git_server, steady_content_types, settings, tmp_path):
    """Its workers are the service's, so use `world.submit` here, and not `world.reviewed`."""
    settings.GIT_ALLOW = (git_server.url,)
    folder = git_server.root / tmp_path.name
    folder.mkdir()
    return World(folder, f"{git_server.url}/{folder.name}")


@pytest.fixture
def browse(chromium, service, world, request):
    """`browse(user)` opens a signed-in browser. A failure leaves a trace and screenshots in test-results/.

    Copying the page at every step is slow, so a trace holds those copies only under `--last-failed`.
    """
    contexts, faults = [], []

    def open_page(user=None, url=service.url, **options):
        context = chromium.new_context(base_url=url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.tracing.start(snapshots=request.config.getoption("lf", False))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        context.on("request", lambda sent: sent.url.startswith((url, "blob:")) or faults.append(sent.url))
        context.on("response", lambda got: got.status >= 500 and faults.append(f"{got.status} {got.url}"))
        contexts.append(context)
        if user:
            session = world.client(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        return context.new_page()

    failures_before = request.session.testsfailed
    yield open_page
    for number, context in enumerate(contexts):
        if request.session.testsfailed > failures_before:
            folder = RESULTS / re.sub(r"\W+", "-", request.node.name) / str(number)
            context.tracing.stop(path=folder / "trace.zip")
            for position, page in enumerate(context.pages):
                page.screenshot(path=folder / f"page-{position}.png", full_page=True)
        context.close()
    assert faults == []
