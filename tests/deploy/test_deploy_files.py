"""Each file of deploy/, checked by its own tool."""

import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from support.team import DEPLOY, SERVE, Server, bearer, free_port, program, run
from watchword.config.environment import read_env_file

pytestmark = pytest.mark.slow


def test_shell_scripts():
    assert run(program("shellcheck"), *DEPLOY.glob("*.sh"), *DEPLOY.parent.glob(".ci/*")) == ""


def test_caddyfile():
    assert "Valid configuration" in run(program("caddy"), "validate", "--config", DEPLOY / "Caddyfile")


def test_compose_file(tmp_path):
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy")
    (tmp_path / ".env").write_text("NOTEBOOK_KEY=one\n")
    resolved = run(program("docker-compose"), "--file", folder / "compose.yaml", "config", "--format", "json")
    service = json.loads(resolved)["services"]["watchword"]
    assert service["environment"]["NOTEBOOK_KEY"] == "one"
    assert (tmp_path / service["build"]["dockerfile"]).is_file()


def test_the_images_health_check(env):
    _python, *arguments = json.loads(
        re.search(r"HEALTHCHECK .*\n +CMD (.*)", (DEPLOY / "Dockerfile").read_text())[1]
    )

    def healthy(port):
        check = subprocess.run(
            [sys.executable, *arguments], env={"MCP_HTTP_PORT": str(port)}, capture_output=True
        )
        return check.returncode == 0

    with Server(env, [*SERVE, "--allow-anonymous"]) as server:
        assert healthy(httpx.URL(server.url).port)
    assert not healthy(free_port())


def test_the_smoke_test_fails_a_server_that_is_not_right(env):
    program("curl")
    with Server(env, [*SERVE, "--allow-anonymous"]) as server:
        asked = os.environ | {"MCP_URL": server.url, "MCP_BEARER": "ignored"}
        done = subprocess.run(
            [DEPLOY / "smoke-test.sh", "add_note"], env=asked, capture_output=True, text=True
        )
    assert done.returncode == 1
    assert re.findall("FAIL (.*?):", done.stdout) == ["wrong token", "call add_note"]


@pytest.mark.parametrize(
    "url", ["http://Team.example:8765/mcp", "team.example/mcp", "http://localhost@team.example"]
)
def test_the_smoke_test_sends_no_token_unencrypted(url, tmp_path):
    curl = tmp_path / "curl"
    curl.write_text("#!/bin/sh\necho the stand-in for curl\n")
    curl.chmod(0o755)
    asked = os.environ | {"MCP_URL": url, "MCP_BEARER": "a", "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    refused, allowed = (
        subprocess.run([DEPLOY / "smoke-test.sh"], env=asked | more, capture_output=True, text=True)
        for more in ({}, {"WATCHWORD_PLAIN_HTTP_HOSTS": "a.example, TEAM.example"})
    )
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.endswith("WATCHWORD_PLAIN_HTTP_HOSTS=team.example\n")
    assert "the stand-in for curl" in allowed.stdout


@pytest.fixture
def installer_env(tmp_path):
    """Lets pip find its own settings, which are in the real home folder."""
    import pwd

    home = pwd.getpwuid(os.getuid()).pw_dir
    return {
        "PYTHON": sys.executable,
        "XDG_CONFIG_HOME": f"{home}/.config",
        "XDG_CACHE_HOME": f"{home}/.cache",
    }


def test_installing_for_one_user(tmp_path, installer_env):
    run(DEPLOY / "install.sh", env=installer_env | {"HOME": str(tmp_path)})
    for command in ("watchword", "sentinelone-mcp"):
        assert "version" in run(tmp_path / ".local" / "bin" / command, "--version")


def test_installing_a_server(tmp_path, env, installer_env):
    analyze = program("systemd-analyze")
    if os.geteuid() != 0:
        pytest.skip("needs root, to give files to the service's user")
    root, credentials = tmp_path / "root", tmp_path / "credentials.env"
    given = env | {"WATCHWORD_POLICY": "", "AUDIT_SIGNING_KEY": '""'}
    credentials.write_text(
        "".join(f"{name}={value}\r\n" for name, value in given.items()), encoding="utf-8-sig"
    )
    install = [DEPLOY / "install.sh", "--server", "--root", root, "--admin", "ann"]

    agent, admin = re.findall(r"ww_\S+", run(*install, "--env-file", credentials, env=installer_env))

    uid, gid = map(int, re.search(r"watchword:x:(\d+):(\d+)", (root / "etc/passwd").read_text()).groups())
    owners = {
        "etc/watchword/watchword.env": 0,
        "etc/watchword/tokens.json": 0,
        "var/lib/watchword/policy.yaml": uid,
    }
    before = {name: (root / name).read_bytes() for name in owners}
    assert "ww_" not in run(*install, env=installer_env)
    assert {name: (root / name).read_bytes() for name in owners} == before
    run(root / "usr/local/bin/watchword", "token", "add", "bob", "--file", root / "etc/watchword/tokens.json")
    for name, owner in owners.items():
        found = (root / name).stat()
        assert (found.st_uid, found.st_gid, found.st_mode & 0o777) == (owner, gid, 0o640)

    assert (root / "etc/systemd/system/multi-user.target.wants/watchword.service").is_symlink()
    unit = tmp_path / "watchword.service"
    unit.write_text(under(root, (root / "etc/systemd/system/watchword.service").read_text()))
    assert run(analyze, "verify", "--recursive-errors=no", unit) == ""
    run(analyze, "security", "--offline=true", "--threshold=20", unit)

    settings = root / "etc/watchword/watchword.env"
    settings.write_text(under(root, settings.read_text()))
    assert len(read_env_file(settings)["AUDIT_SIGNING_KEY"]) == 64
    start = re.search("ExecStart=(.*)", unit.read_text())[1].split()
    with Server({}, [*start, "--port", "0"]) as server:
        smoke = run(DEPLOY / "smoke-test.sh", "list_notes", env={"MCP_URL": server.url, "MCP_BEARER": agent})
        assert smoke.endswith("9 passed, 0 failed\n")
        policy = server.http.get("/api/mcp/policy", headers=bearer(admin)).json()
        assert policy["members"]["ann"]["orgRole"] == "OrgAdmin"


def under(root, text):
    return re.sub(r"/(opt|etc|var/lib)/watchword", lambda found: f"{root}{found[0]}", text)
