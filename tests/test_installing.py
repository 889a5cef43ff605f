"""The package as users install it, run from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from watchword import folders

pytestmark = pytest.mark.slow

ROOT = folders.VENDORS.parent
BIN = Path(sys.executable).parent
COMMANDS = [
    *("watchword", "tie-mcp-server", "sentinelone-mcp"),
    *("forticnapp-mcp", "forticnapp-mcp-http", "forticnapp-mcp-setup"),
]
# Taken before the tests move HOME, where the installers keep their settings and caches.
INSTALLER_ENV = os.environ | {"UV_CONSTRAINT": str(ROOT / "constraints.txt"), "UV_PYTHON": sys.executable}


def run(*words, env=None, cwd="/"):
    ran = subprocess.run(list(map(str, words)), env=env, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert ran.returncode == 0, ran.stderr[-3000:]
    return ran.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it stands, committed in a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    for words in (["init"], ["add", "."], ["commit", "--message", "Copy"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words, cwd=copy)
    return copy


@pytest.fixture(scope="module", params=["wheel", "git"])
def source(request, repository, tmp_path_factory):
    if request.param == "git":
        return f"git+{repository.as_uri()}"
    wheels = tmp_path_factory.mktemp("wheels")
    run(BIN / "uv", "build", "--out-dir", wheels, repository, env=INSTALLER_ENV)
    return next(wheels.glob("*.whl"))


def test_pipx_installs_six_commands_and_the_demo_runs(source, tmp_path):
    places = {
        "PIPX_HOME": str(tmp_path),
        "PIPX_BIN_DIR": str(tmp_path / "bin"),
        "PIPX_MAN_DIR": str(tmp_path / "man"),
    }
    pins = f"--pip-args=--constraint={ROOT / 'constraints.txt'}"
    run(BIN / "pipx", "install", pins, source, env=INSTALLER_ENV | places)
    for command in COMMANDS:
        assert run(tmp_path / "bin" / command, "--version").startswith(f"{command}, version ")
    assert "[masked]" in run(tmp_path / "bin" / "watchword", "demo")
    preview = "policy preview --policy read-only --role Viewer --tool get_topology --json"
    assert json.loads(run(tmp_path / "bin" / "watchword", *preview.split()))["allowed"]
    python = tmp_path / "venvs" / "watchword" / "bin" / "python"
    for module in ("forticnapp_mcp.main", "forticnapp_mcp.http_server"):
        assert "--env-file" in run(python, "-m", module, "--help")


def test_uvx_starts_six_commands(source, tmp_path):
    env = INSTALLER_ENV | {"XDG_STATE_HOME": str(tmp_path)}
    for command in COMMANDS:
        assert run(BIN / "uvx", "--from", source, command, "--version", env=env).startswith(command)
    called = run(BIN / "uvx", "--from", source, "watchword", "call", "--demo", "get_topology", env=env)
    assert json.loads(called)["data"]["totals"]["domains"] >= 1


@pytest.mark.parametrize(
    ("tag", "has_them"), [("manylinux_2_28_x86_64", True), ("musllinux_1_2_x86_64", False)]
)
def test_a_build_on_musl_asks_for_nothing_that_has_no_wheel_there(monkeypatch, tag, has_them):
    monkeypatch.setattr("packaging.tags.platform_tags", lambda: [tag])
    wanted = WheelBuilder(str(ROOT)).metadata.core.dependencies_complex.values()
    names = {requirement.name for requirement in wanted}
    assert ("mcp" in names, "duckdb" in names, "cel-expr-python" in names) == (True, has_them, has_them)
