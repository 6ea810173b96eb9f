import pytest

from entries.sources.access import Access
from tests.support.git import GitServer, make_repository


@pytest.fixture
def server(tmp_path):
    with GitServer(tmp_path) as server:
        yield server


@pytest.fixture
def access(server):
    return Access(allow=(server.url,))


@pytest.fixture
def project(tmp_path):
    """A repository with one commit on main."""
    path = tmp_path / "team/project"
    make_repository(path, {"README.md": "# Project\n", "app/main.py": "print(1)\n"})
    return path


@pytest.fixture
def url(server, project):
    return f"{server.url}/team/project"


@pytest.fixture
def contents():
    return lambda snapshot: {path: snapshot.read(file) for path, file in snapshot.files.items()}
