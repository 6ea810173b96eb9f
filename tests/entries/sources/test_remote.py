import base64
import logging
import time
import traceback
from contextlib import suppress
from pathlib import Path

import pytest

from entries.sources.access import Access, Credential
from entries.sources.bare import bare_repository
from entries.sources.errors import NeedsCredential, Redirected, TooLarge, Unreachable
from entries.sources.fetching import fetch
from entries.sources.limits import Limits
from entries.sources.pinning import Pin, locate
from entries.sources.remote import Remote
from tests.support.git import GitServer, git
from values.messages import Refusal

LIMITS = Limits()
TOKEN = "sample-token"
HEADER = base64.b64encode(f"ann:{TOKEN}".encode()).decode()


def with_token(access):
    return access.model_copy(update={"credential": Credential(user="ann", token=TOKEN)})


def command_lines(word):
    lines = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            lines.append(file.read_text(errors="replace"))
    return [line for line in lines if word in line]


@pytest.mark.parametrize("origin", ["https://127.0.0.1", "https://localhost", "http://127.0.0.1"])
def test_a_private_server_is_never_contacted(server, origin):
    url = f"{origin}:{server.port}/team/project"
    with pytest.raises(Refusal, match="PROOFMARK_GIT_ALLOW"):
        locate(url, Access(), LIMITS)
    pin = Pin(url=url, ref="main", commit="a" * 40)
    with pytest.raises(Refusal, match="PROOFMARK_GIT_ALLOW"), fetch(pin, Access(), LIMITS):
        pass
    assert server.requests == []


def test_a_local_repository_needs_an_allowed_prefix(project):
    with pytest.raises(Refusal, match="Only https"):
        locate(project.as_uri(), Access(), LIMITS)
    access = Access(allow=(project.parent.as_uri(),))
    with fetch(locate(project.as_uri(), access, LIMITS), access, LIMITS, history=True) as snapshot:
        assert list(snapshot.files) == ["README.md", "app/main.py"]


def test_git_connects_to_the_checked_address_and_not_to_what_the_name_means(project, tmp_path):
    with GitServer(tmp_path, host="127.0.0.2") as server, bare_repository(LIMITS, 60) as repository:
        remote = Remote(f"http://localhost:{server.port}/team/project", addresses=("127.0.0.2",))
        assert "refs/heads/main" in remote.list_refs(repository)


def test_only_the_command_line_follows_a_redirect_and_never_with_a_token(server, url, access, tmp_path):
    with GitServer(tmp_path) as other:
        server.answer = lambda path: (302, {"Location": other.url + path}, b"")
        for refused in (access, with_token(Access(anywhere=True))):
            with pytest.raises(Redirected, match="redirects elsewhere"):
                locate(url, refused, LIMITS)
        assert other.requests == []
        assert locate(url, Access(anywhere=True), LIMITS).ref == "main"


def test_a_server_that_insists_on_the_git_suffix_gets_it(server, url, access, project):
    project.rename(project.with_suffix(".git"))
    server.answer = lambda path: None if ".git/" in path else (301, {"Location": f"{url}.git"}, b"")
    assert locate(url, access, LIMITS).url == f"{url}.git"


def test_a_private_repository_opens_with_its_token(server, url, access, caplog):
    caplog.set_level(logging.DEBUG)
    server.token = TOKEN
    with pytest.raises(NeedsCredential, match="private or does not exist"):
        locate(url, access, LIMITS)
    with pytest.raises(NeedsCredential, match="with that token"):
        locate(url.replace("//", "//ann:wrong@"), access, LIMITS)
    pin = locate(url.replace("//", f"//ann:{TOKEN}@"), access, LIMITS)
    assert pin.url == url
    with fetch(pin, with_token(access), LIMITS) as snapshot:
        assert "README.md" in snapshot.files
    assert "ls-remote" in caplog.text
    for secret in (TOKEN, HEADER):
        assert secret not in caplog.text + repr(with_token(access)) + with_token(access).model_dump_json()


def test_the_token_is_on_no_command_line(server, url, access):
    seen = []
    server.answer = lambda path: seen.extend(command_lines(url))
    locate(url, with_token(access), LIMITS)
    assert seen
    assert not [line for line in seen if TOKEN in line or HEADER in line]


def test_a_server_cannot_put_the_token_in_an_error(server, url, access):
    server.answer = lambda path: (500, {"Content-Type": "text/plain"}, TOKEN.encode())
    with pytest.raises(Unreachable, match="error 500") as refusal:
        locate(url, with_token(access), LIMITS)
    assert TOKEN not in "".join(traceback.format_exception(refusal.value))
    assert refusal.value.__context__ is None


def test_the_servers_own_secrets_and_settings_stay_home(server, url, access, tmp_path, monkeypatch):
    (tmp_path / ".netrc").write_text(f"machine 127.0.0.1 login ann password {TOKEN}\n")
    (tmp_path / ".gitconfig").write_text(f"[http]\nextraHeader = Authorization: Basic {HEADER}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / ".gitconfig"))
    monkeypatch.setenv("SECRET", TOKEN)
    server.token = TOKEN
    for address in (url, f"{url}$SECRET"):
        with pytest.raises(NeedsCredential):
            locate(address, access, LIMITS)
    assert not [path for path, _ in server.requests if TOKEN in path]


def test_a_web_page_is_refused_for_good(server, url, access):
    server.answer = lambda path: (200, {"Content-Type": "text/html"}, b"<html>\tSign in</html>\n")
    with pytest.raises(Refusal, match="does not answer as a git repository") as refusal:
        locate(url, access, LIMITS)
    assert not isinstance(refusal.value, Unreachable)


def test_an_endless_list_of_refs_is_refused(server, url, access):
    listing = "".join(f"{'a' * 40}\trefs/heads/{number}{'x' * 4000}\n" for number in range(9000))
    server.answer = lambda path: (200, {"Content-Type": "text/plain"}, listing.encode())
    with pytest.raises(TooLarge, match="too many branches"):
        locate(url, access, LIMITS)


def test_a_server_that_hangs_up_may_work_later(server, url, access):
    server.stopping.set()
    with pytest.raises(Unreachable, match="Try again later"):
        locate(url, access, LIMITS)


def test_a_stalled_fetch_is_stopped_and_leaves_no_process(server, url, access, project):
    server.delay = 600
    pin = Pin(url=url, ref="main", commit=git(project, "rev-parse", "HEAD"))
    with (
        pytest.raises(Unreachable, match=r"limit of 0\.5 seconds"),
        fetch(pin, access, Limits(fetch_seconds=0.5)),
    ):
        pass
    # A killed process takes a moment to go. One that was missed would wait for the server.
    deadline = time.monotonic() + 10
    while command_lines(url) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert command_lines(url) == []
