import pytest

from entries.sources.errors import NeedsCredential
from entries.sources.limits import Limits
from entries.sources.pinning import Pin, locate
from tests.support.git import commit_files, git
from values.messages import Refusal

LIMITS = Limits()


def test_the_default_branch_is_pinned(url, access, project):
    pin = locate(url, access, LIMITS)
    assert pin == Pin(url=url, ref="main", commit=git(project, "rev-parse", "HEAD"))
    assert Pin.model_validate_json(pin.model_dump_json()) == pin


def test_the_longest_ref_splits_a_branch_from_its_folder(url, access, project):
    git(project, "tag", "feat")
    commit = commit_files(project, {"apps/agent/a.py": ""}, "feat/x")
    pin = locate(f"{url}/tree/feat/x/apps/agent", access, LIMITS)
    assert (pin.ref, pin.commit, pin.folder) == ("feat/x", commit, "apps/agent")


@pytest.mark.parametrize(("page", "ref"), [("/tree/Develop/app", ""), ("", "devlop")])
def test_a_missing_branch_is_refused_with_near_names(url, access, project, page, ref):
    git(project, "branch", "develop")
    with pytest.raises(Refusal, match=r"no branch, tag or commit named .* are: develop\.$"):
        locate(url + page, access, LIMITS, ref=ref)


def test_an_annotated_tag_pins_its_commit(url, access, project):
    git(project, "tag", "--annotate", "--message=One", "v1")
    assert locate(f"{url}/releases/tag/v1", access, LIMITS).commit == git(project, "rev-parse", "HEAD")


@pytest.mark.parametrize("protocol", [0, 2])
@pytest.mark.parametrize("length", [7, 40])
def test_a_commit_behind_the_tip_is_found_by_id(server, url, access, project, length, protocol):
    server.protocol = protocol
    old = git(project, "rev-parse", "HEAD")
    commit_files(project, {"new": ""})
    assert locate(f"{url}/tree/{old[:length]}/app", access, LIMITS).commit == old


@pytest.mark.parametrize("ref", ["abcdef1", "a" * 40])
def test_an_unknown_commit_is_refused(url, access, ref):
    with pytest.raises(Refusal, match=f"no branch, tag or commit named {ref}"):
        locate(url, access, LIMITS, ref=ref)


def test_a_branch_named_like_a_commit_does_not_stand_in_for_it(url, access, project):
    old = git(project, "rev-parse", "HEAD")
    git(project, "update-ref", f"refs/heads/{old}", commit_files(project, {"new": ""}))
    assert locate(url, access, LIMITS, ref=old).commit == old


def test_a_missing_base_is_refused_with_the_remedy(url, access):
    with pytest.raises(Refusal, match=r"no base branch named master\. Push the code .* are: main"):
        locate(url, access, LIMITS, base_branch="master")


def test_a_base_at_the_same_commit_is_refused_with_the_remedy(url, access):
    with pytest.raises(Refusal, match=r"same commit .* name the branch that holds your changes"):
        locate(url, access, LIMITS, base_branch="main")


@pytest.mark.parametrize("ref", ["--output=stolen", "main\nother"])
def test_an_option_is_not_a_ref(url, access, ref):
    with pytest.raises(Refusal, match="cannot be the name"):
        locate(url, access, LIMITS, base_branch=ref)


def test_a_branch_that_looks_like_shell_is_only_a_name(url, access, project):
    commit = commit_files(project, {"new": ""}, "a;b$(c)")
    assert locate(url, access, LIMITS, ref="a;b$(c)").commit == commit


def test_an_empty_repository_is_refused(server, access, tmp_path):
    git(tmp_path, "init", "--bare", "empty")
    with pytest.raises(Refusal, match="it has no commits"):
        locate(f"{server.url}/empty", access, LIMITS)


def test_a_missing_repository_may_be_private(server, access):
    with pytest.raises(NeedsCredential, match="private or does not exist"):
        locate(f"{server.url}/team/nothing", access, LIMITS)


def test_with_no_default_branch_only_a_sole_branch_is_taken(url, access, project):
    git(project, "symbolic-ref", "HEAD", "refs/heads/master")
    assert locate(url, access, LIMITS).ref == "main"
    git(project, "branch", "other", "main")
    with pytest.raises(Refusal, match=r"no default branch.*main, other"):
        locate(url, access, LIMITS)
