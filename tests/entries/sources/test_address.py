import pytest

from entries.sources.address import parse_address
from values.messages import Refusal

PROJECT = "https://git.example/team/project"


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        (f"{PROJECT}/", PROJECT),
        (f"  <{PROJECT}>\n", PROJECT),
        (f"{PROJECT}?tab=readme-ov-file#readme", PROJECT),
        (f"git clone {PROJECT}.git", f"{PROJECT}.git"),
        ("git.example/team/project", PROJECT),
        ("HTTPS://Git.Example:443/team/project。", PROJECT),
        ("git@git.example:team/project.git", f"{PROJECT}.git"),
        ("git@git.example:2024/project.git", "https://git.example/2024/project.git"),
        ("ssh://git@git.example:2222/team/project", PROJECT),
        ("https://www.github.com/team/project", "https://github.com/team/project"),
        ("https://git.example:8443/code/team/project", "https://git.example:8443/code/team/project"),
        ("https://git.example/team/项目", "https://git.example/team/%E9%A1%B9%E7%9B%AE"),
        ("https://git.example/team/tree/tree/main", "https://git.example/team/tree"),
        ("https://git.example/group/src/project/-/tree/main", "https://git.example/group/src/project"),
        ("https://git.example/group/sub/src/project.git", "https://git.example/group/sub/src/project.git"),
        ("https://git.example/src/project", "https://git.example/src/project"),
        ("https://[2001:DB8::1]:8443/team/project", "https://[2001:db8::1]:8443/team/project"),
    ],
)
def test_a_pasted_address_becomes_a_clean_one(pasted, url):
    assert parse_address(pasted).url == url


@pytest.mark.parametrize(
    ("page", "place"),
    [
        ("/tree/feat/x/apps/agent", "feat/x/apps/agent"),
        ("/tree/feat%2Fx/%E6%96%87%E6%A1%A3", "feat/x/文档"),
        ("/tree/main/src/-/tree", "main/src/-/tree"),
        ("/blob/main/README.md#L3", "main"),
        ("/blob/main/app/main.py", "main/app"),
        ("/commit/abc1234", "abc1234"),
        ("/pull/12/files", "refs/pull/12/head"),
        ("/pull/12/commits/abc1234", "abc1234"),
        ("/releases/tag/v1.0", "refs/tags/v1.0"),
        ("/archive/refs/heads/dev.zip", "refs/heads/dev"),
        ("/-/tree/dev/app?ref_type=heads", "dev/app"),
        ("/-/merge_requests/3", "refs/merge-requests/3/head"),
        ("/src/branch/dev/app", "refs/heads/dev/app"),
        ("/src/tag/v1", "refs/tags/v1"),
        ("/src/commit/abc1234/app", "abc1234/app"),
        ("/raw/branch/dev/README.md", "refs/heads/dev"),
        ("/src/dev", "dev"),
        ("?version=GBdev&path=/app", "dev/app"),
    ],
)
def test_a_page_names_a_ref_and_a_folder(page, place):
    address = parse_address(PROJECT + page)
    assert (address.url, "/".join(address.place)) == (PROJECT, place)


def test_a_credential_is_split_off():
    address = parse_address("https://ann:s%40cret@git.example/team/project")
    assert address.url == PROJECT
    assert (address.credential.user, address.credential.token.get_secret_value()) == ("ann", "s@cret")
    assert "s@cret" not in repr(address)


def test_a_lone_token_is_a_credential_and_a_lone_account_name_is_not():
    assert (
        parse_address(f"https://{'t' * 40}@git.example/a/b").credential.token.get_secret_value() == "t" * 40
    )
    assert parse_address("https://ann@git.example/a/b").credential is None


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "project",
        "/srv/project",
        "--upload-pack=touch",
        "ext::sh -c true",
        "ftp://git.example/team/project",
        "https://git.example",
        "https://ann:secret@git.example:port/team/project",
        "https://git.example/team/%2e%2e/project",
        "https://git.example/team/pro\nject",
        "https://git.example\\@other.example/team/project",
        "https://0177.0.0.1/team/project",
        f"{PROJECT}/-/issues/3",
    ],
)
def test_anything_else_is_refused_without_being_repeated(pasted):
    with pytest.raises(Refusal, match="not a repository's address") as refusal:
        parse_address(pasted)
    assert "secret" not in str(refusal.value)
