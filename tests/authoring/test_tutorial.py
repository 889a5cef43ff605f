"""Follows docs/tutorial.md against a real Gitea: runs its commands, makes its edits, expects its output."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.acme import ROOT

EDIT = """
import pathlib, sys
path = pathlib.Path("vendors/gitea/manifest.yaml")
text = path.read_text()
assert text.count(sys.argv[1]) == 1, sys.argv[1]
path.write_text(text.replace(*sys.argv[1:]))
"""


@pytest.fixture
def workplace():
    """An empty folder, and variables to work with. Gitea refuses root, so there it runs as `nobody`."""
    gitea = shutil.which("gitea")
    if not gitea:
        pytest.skip("needs Gitea: `conda install -c conda-forge gitea`, or run .ci/programs")
    with tempfile.TemporaryDirectory() as top:
        programs, work = Path(top, "bin"), Path(top, "work")
        for path in (Path(top), programs, work):
            path.mkdir(exist_ok=True)
            path.chmod(0o777)
        if os.geteuid() == 0:
            copy = shutil.copy(gitea, programs / "gitea-itself")
            drop = "setpriv --reuid=nobody --regid=nogroup --clear-groups"
            (programs / "gitea").write_text(f'#!/bin/sh\nUSER=nobody HOME={top} exec {drop} {copy} "$@"\n')
            (programs / "gitea").chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            ports = {"PORT": str(one.getsockname()[1]), "TEAM_PORT": str(other.getsockname()[1])}
        search = os.pathsep.join([str(programs), str(Path(sys.executable).parent), os.environ["PATH"]])
        yield work, os.environ | ports | {"PATH": search, "no_proxy": "127.0.0.1"}


def as_command(kind, text):
    if kind != "diff":
        return text
    lines = text.splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    return shlex.join(["python", "-c", EDIT, before, after])


@pytest.mark.slow
def test_the_tutorial_works_as_written(workplace):
    work, env = workplace
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    steps = [as_command(kind, text) for kind, text in blocks if kind != "text"]
    script = "\n".join(["set -eo pipefail; umask 0", *steps, 'echo "$GITEA_API_KEY" > token'])

    with (work / "output").open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-c", script], cwd=work, env=env, stdout=output, stderr=output, start_new_session=True
        )
        try:
            status = shell.wait(timeout=300)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    printed = (work / "output").read_text()

    assert status == 0, printed
    remaining = "".join(printed.split())
    for expected in (part for kind, text in blocks if kind == "text" for part in text.split("...\n")):
        _, found, remaining = remaining.partition("".join(expected.split()))
        assert found, f"{expected}is not in its place in:\n{printed}"
    recorded = (work / "vendors/gitea/tests/cassettes/gitea/gitea_userCurrentListRepos.yaml").read_text()
    assert "ada/gamma" in recorded
    assert (work / "token").read_text().strip() not in recorded
    assert f":{env['PORT']}" not in recorded
