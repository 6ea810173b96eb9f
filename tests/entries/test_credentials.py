import pytest
from django.db import connection
from pydantic import SecretStr

from accounts.sealing import seal
from entries.models import Submission
from entries.sources.access import Credential
from entries.sources.errors import NeedsCredential
from tests.support.git import GitServer, git
from tests.support.world import run_workers

TOKEN = "a-sample-token-of-some-length"


@pytest.fixture
def private_url(world, settings):
    with GitServer(world.folder, token=TOKEN) as server:
        settings.GIT_ALLOW, world.git_url = (server.url,), server.url
        yield world.repository(name="private")


def whole_database():
    return "\n".join(connection.connection.iterdump())


def test_a_private_repository_is_refused_with_the_ways_in(world, private_url):
    with pytest.raises(NeedsCredential, match="token"):
        world.submit(private_url)


@pytest.mark.parametrize("in_the_url", [False, True])
def test_a_token_is_kept_encrypted_and_only_until_the_snapshot_exists(world, private_url, in_the_url):
    if in_the_url:
        world.submit(private_url.replace("://", f"://me:{TOKEN}@"))
    else:
        world.submit(private_url, credential=Credential(token=SecretStr(TOKEN)))
    assert Submission.objects.get().sealed_credential
    assert TOKEN not in whole_database()
    run_workers()
    assert list(Submission.objects.values_list("state", "sealed_credential")) == [("stored", "")]


def test_the_organisers_credential_opens_a_repository_only_to_the_team_that_tagged_it(world, private_url):
    host = world.git_url.removeprefix("http://")
    world.contest.git_credentials.create(host=host, username="reader", sealed_token=seal(TOKEN))
    git(world.folder / "private", "tag", world.team().proof_tag)
    world.submit(private_url)
    run_workers()
    assert Submission.objects.get().state == "stored"

    answers = set()
    for url in (private_url, f"{private_url}/tree/no-such-branch", f"{private_url}-missing"):
        with pytest.raises(NeedsCredential) as refusal:
            world.submit(url, user=world.rival)
        answers.add(str(refusal.value))
    [answer] = answers
    assert world.team(world.rival).proof_tag in answer
