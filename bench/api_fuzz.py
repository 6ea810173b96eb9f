"""schemathesis against the real API, as an organiser, a judge and a contestant. Exits 1 on a server error.

    python -m bench.api_fuzz [--on postgresql] [--examples 25] [--seed 0]

It all runs in a network of its own that has only loopback, so no generated value can reach another host.
"""

import os
import socket
import subprocess
import sys
from pathlib import Path

import click

from bench.installation import Installation, installation, on_option

ROLES = ("contestant", "judge", "organiser")


@click.command(help=__doc__)
@on_option
@click.option("--examples", default=25, help="For each operation and role.")
@click.option("--seed", default=0)
@click.option("--role", "roles", multiple=True, type=click.Choice(ROLES), default=ROLES)
@click.option("--phases", default="coverage,fuzzing", help="Of schemathesis.")
def main(on: str, examples: int, seed: int, roles: tuple[str, ...], phases: str) -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        alone = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
        os.execvp("bwrap", [*alone, sys.executable, "-m", "bench.api_fuzz", *sys.argv[1:]])
    options = [f"--max-examples={examples}", f"--seed={seed}", f"--phases={phases}"]
    with installation(on) as site:
        site.start()
        from bench.large_contest import LargeContest

        contest = LargeContest(site)
        contest.grow_to(10)
        tokens = [token for role, (_, token) in contest.cast().items() if role in roles]
        # Deleting comes last, so that the other operations find something to work on.
        failed = [
            _fuzz(site, token, [*options, methods])
            for methods in ("--exclude-method=DELETE", "--include-method=DELETE")
            for token in reversed(tokens)
        ]
        complaints = site.complaints()
    print(*complaints, f"{len(complaints)} errors in the server's log", sep="\n")
    sys.exit(any(failed) or bool(complaints))


def _fuzz(site: Installation, token: str, options: list[str]) -> int:
    command = [str(Path(sys.executable).with_name("schemathesis")), "run", f"{site.url}/api/v1/schema/"]
    command += [
        "--checks=not_a_server_error",
        f"--header=Authorization: Token {token}",
        "--continue-on-failure",
    ]
    command += ["--suppress-health-check=all", "--no-shrink", "--warnings=off", "--no-color", *options]
    hooks = {"SCHEMATHESIS_HOOKS": "bench.api_fuzz_hooks", "PYTHONPATH": str(Path(__file__).parents[1])}
    return subprocess.run(command, env=os.environ | hooks, cwd=site.folder).returncode


if __name__ == "__main__":
    main()
