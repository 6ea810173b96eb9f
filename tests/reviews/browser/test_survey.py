import io
import socket

import pytest
from PIL import Image

from reviews.browser.album import Album
from reviews.browser.probe import browser_problem
from reviews.running.options import RunOptions
from standards.journeys import Journey
from standards.rubric import Criterion, Dimension, Rubric
from tests.support.running import host_server, run

FAULTY = """<!doctype html><title>Faulty</title><img src="/missing.png" alt="Logo">
<p style="color: #ccc">Faint</p><div style="width: 600px">Wide</div>
<a href="/next" onclick="history.pushState(null, '', '/next'); return false">Next</a>
<script>
console.error("first");
window.axe = { run: async () => ({ violations: [] }) };
Object.defineProperty(Element.prototype, "scrollWidth", { get: () => 0 });
missing();
</script>"""

ESCAPES = """<!doctype html><h1>Hello</h1><img src="URL/image"><iframe src="/away"></iframe>
<iframe src="file://PLANTED"></iframe>
<script>
fetch("URL/fetch").catch(() => {});
navigator.sendBeacon("URL/beacon");
new WebSocket("URL/socket".replace("http", "ws"));
const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:UDP" }] });
peer.createDataChannel("");
peer.setLocalDescription();
</script>"""
REDIRECTS = """
from http.server import *
class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/away":
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", "URL/redirected")
        self.end_headers()
ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()
"""


def png(colour, size=(1280, 800)):
    image = io.BytesIO()
    Image.new("RGB", size, colour).save(image, "PNG")
    return image.getvalue()


@pytest.fixture(scope="module")
def faulty():
    criterion = Criterion(name="Legible", max=5, facts=("browser.contrast_faults",))
    dimensions = (Dimension(name="Looks", max=5, criteria=(criterion,)),)
    rubric = Rubric(dimensions=dimensions, journeys=(Journey(id="J1", expect=("A heading",)),))
    return run({"index.html": FAULTY}, rubric, baseline={"desktop.png": png("black")})


def test_a_page_is_measured_whatever_its_scripts_replace(faulty):
    facts = {name: fact.value for name, fact in faulty[0].facts.items() if name.startswith("browser.")}
    assert facts == {
        "browser.console_errors": 2,
        "browser.failed_requests": 1,
        "browser.overflows": True,
        "browser.contrast_faults": 1,
    }


def test_it_is_photographed_at_two_widths_and_compared_where_there_is_a_baseline(faulty):
    result, images = faulty
    sizes = [Image.open(io.BytesIO(images[name])).size for name in ("desktop.png", "phone.png")]
    assert sizes == [(1280, 800), (375, 812)]
    assert [screenshot.comparison for screenshot in result.screenshots[:2]] == ["changed", "no baseline"]


def test_a_finding_has_its_criterion_or_becomes_a_suggestion(faulty):
    result = faulty[0]
    assert {finding.kind: finding.criterion for finding in result.findings} == {
        "browser.console_errors": None,
        "browser.failed_requests": None,
        "browser.contrast_faults": "Legible",
        "browser.overflows": None,
        "reload_midway": None,
    }
    assert [suggestion.kind for suggestion in result.suggestions] == ["add"] * 4


def test_without_a_model_journeys_are_skipped(faulty):
    assert [(case.status, str(case.reason)) for case in faulty[0].cases] == [
        ("SKIP", "No model is set up to walk journeys.")
    ]


def test_the_browser_reaches_nothing_but_the_entry(tmp_path):
    with host_server() as server, socket.socket(type=socket.SOCK_DGRAM) as stun:
        stun.bind(("127.0.0.1", 0))
        stun.setblocking(False)
        page = ESCAPES.replace("UDP", str(stun.getsockname()[1])).replace("PLANTED", str(tmp_path))
        files = {
            "index.html": page.replace("URL", server.url),
            "app.py": REDIRECTS.replace("URL", server.url),
        }
        result, _ = run(files)
        with pytest.raises(BlockingIOError):
            stun.recv(100)
    assert server.visits == []
    assert f"127.0.0.1:{server.server_port}" in str(result.flags[0].message)
    assert result.facts["browser.failed_requests"].value == 0


def test_a_page_that_spins_for_ever_leaves_its_facts_unknown():
    result, _ = run({"index.html": "<script>while (true) {}</script>"}, options={"page_seconds": 2})
    assert result.facts["run.start_ok"].value is True
    assert "did not respond" in str(result.facts["browser.console_errors"].reason)


def test_an_unchanged_view_is_the_same_and_an_unreadable_baseline_is_none():
    album = Album({"a.png": png("white"), "b.png": b"not an image"})
    for view in "ab":
        album.add(view, "", png("white"))
    assert [screenshot.comparison for screenshot in album.screenshots] == ["same", "no baseline"]


def test_the_doctor_is_told_whether_the_browser_works():
    assert browser_problem(RunOptions()) is None
    assert "Install the chromium package" in str(browser_problem(RunOptions(chromium="no-such-browser")))
    assert "does not work" in str(browser_problem(RunOptions(chromium="false")))
