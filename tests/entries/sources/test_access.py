from ipaddress import ip_address

import pytest

from entries.sources.access import is_public, is_under


@pytest.mark.parametrize("address", ["140.82.112.3", "2606:50c0:8000::154", "64:ff9b::8c52:7003"])
def test_an_internet_address_is_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("192.0.0.192", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "2001::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::1"),
    ],
)
def test_no_other_address_is_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://git.corp/contest/a", True),
        ("http://GIT.corp:80/contest/a.git", True),
        ("http://git.corp/contest", True),
        ("http://git.corp/contest-secret/a", False),
        ("http://git.corp/contest/../secret", False),
        ("http://git.corp/contest/%2e%2e/secret", False),
        ("http://git.corp/contest/%252e%252e/secret", False),
        ("http://git.corp/contest/..;/secret", False),
        ("http://git.corp/contest/a%2f..%2f..%2fsecret", False),
        ("http://git.corp/contest/a\\..\\..\\secret", False),
        ("http://git.corp.other.example/contest/a", False),
        ("http://git.corp@other.example/contest/a", False),
        ("http://git.corp:81/contest/a", False),
        ("https://git.corp/contest/a", False),
    ],
)
def test_a_prefix_matches_on_the_boundaries_of_a_url(url, expected):
    assert is_under(url, "http://git.corp/contest/") is expected


def test_a_symlink_does_not_lead_out_of_an_allowed_folder(tmp_path):
    (tmp_path / "allowed").mkdir()
    (tmp_path / "allowed/link").symlink_to(tmp_path)
    assert is_under(f"file://{tmp_path}/allowed/project", f"file://{tmp_path}/allowed")
    assert not is_under(f"file://{tmp_path}/allowed/link/project", f"file://{tmp_path}/allowed")
