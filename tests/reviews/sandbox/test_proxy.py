import ipaddress
import re

import pytest

from reviews.sandbox.box import Sandbox
from reviews.sandbox.limits import Host, Limits
from reviews.sandbox.proxy import Proxy, configuration
from reviews.sandbox.toolchains import find_toolchains
from tests.support.running import host_server

ASK = """
import socket, sys
for request in sys.argv[2:]:
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as proxy:
        proxy.sendall(request.encode() + b" HTTP/1.0\\r\\n\\r\\n")
        print(proxy.recv(100).split()[1].decode())
"""


def statuses(sandbox, proxy, requests):
    command = ["python3", "-c", ASK, proxy.url.rpartition(":")[2], *requests]
    program = sandbox.start(sandbox.for_entry(command, {}))
    program.wait(60)
    program.drain()
    return program.output.split()


def test_only_the_listed_private_host_is_reached_and_only_while_the_proxy_is_open():
    with (
        host_server({"/": (200, "text/plain", b"hi")}) as mirror,
        host_server() as other,
        Sandbox(find_toolchains(), Limits()) as sandbox,
    ):
        with Proxy(sandbox, [Host("127.0.0.1", mirror.server_port)]) as proxy:
            assert statuses(sandbox, proxy, [f"GET {mirror.url}/"]) == ["200"]
            assert proxy.trouble() is None
            # 403 is the rule on addresses; the rule on ports would answer 405.
            names = [
                f"{name}:{other.server_port}" for name in ("127.0.0.1", "localhost", "[::ffff:127.0.0.1]")
            ]
            requests = [f"GET http://{name}/" for name in names] + [f"CONNECT {name}" for name in names]
            assert statuses(sandbox, proxy, requests) == ["403"] * 6
        assert str(proxy.trouble()) == "The proxy refused 127.0.0.1, or could not find it."
        assert "ConnectionRefusedError:" in statuses(sandbox, proxy, [f"GET {mirror.url}/"])
    assert len(mirror.visits) == 1
    assert other.visits == []


@pytest.mark.parametrize(
    "network",
    [
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"),
        *("192.168.0.0/16", "224.0.0.0/4", "::/128", "::1/128", "fc00::/7", "fe80::/10", "64:ff9b::/96"),
    ],
)
def test_the_same_rule_names_every_class_of_private_address(network):
    lines = re.findall(r"^acl not_public dst (.*)", configuration(1, []), re.MULTILINE)
    refused = [ipaddress.ip_network(word) for line in lines for word in line.split()]
    wanted = ipaddress.ip_network(network)
    assert any(wanted.version == each.version and wanted.subnet_of(each) for each in refused)
