import pytest

from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    from django.core.management import call_command

    with django_db_blocker.unblock():
        call_command("createcachetable")


@pytest.fixture
def world(db, tmp_path, settings, monkeypatch):
    """A contest and its standing cast, with no model and with entries not run."""
    from tests.support.world import World

    monkeypatch.setenv("PROOFMARK_RUN_ENABLED", "false")
    settings.GIT_ALLOW = (tmp_path.as_uri(),)
    return World(tmp_path, tmp_path.as_uri())


@pytest.fixture
def connected_model(transactional_db, monkeypatch):
    """A loopback model for the workers' code, whose threads need to see committed rows."""
    with ModelServer() as server:
        for name, value in (server.env | {"PROOFMARK_LLM_BACKOFF": "0"}).items():
            monkeypatch.setenv(name, value)
        yield server
