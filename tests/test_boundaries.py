"""What the framework and the vendors may know of each other."""

import ast
import re
import subprocess
import sys

import pytest

import watchword
from watchword import cassettes, folders, sandbox, testing

ROOT = folders.VENDORS.parent
VENDOR_WORDS = re.compile(
    r"forti|lacework|sentinel ?one|tenable|\b(?:tie|s1|lw|sdl)_|\btie-mcp", re.IGNORECASE
)


def test_the_public_api_is_this_list():
    names = """
        MASK UNSET Api Arg Blob ConfigError Json Reply Request Result Selection Settings Source Tier ToolError
        Unset Verdict cache_folder did_you_mean dig parse_time read_json read_text run_command segment tool
        SEVERITIES Alert AlertFilter Entity Event Facts Match Reader Status severity_of split_name
        change_each report_outcomes pause run_work
    """
    assert set(watchword.__all__) == set(names.split())


def test_the_api_for_vendors_tests_is_this_list():
    assert testing.__all__ == ["Connection", "connect"]
    assert cassettes.__all__ == ["CassetteMiss", "Tape", "record", "replay", "replay_calls"]
    assert sandbox.__all__ == [
        *("Allowance", "Exchange", "Hangup", "RateLimiter", "Refusal", "Request", "Response"),
        *("SimulatedTenant", "SpecCheck", "Step", "Tour", "TourFailed", "company", "faults"),
        *("read_document", "route", "simulated_env", "simulated_vendors"),
    ]


def test_the_framework_names_no_vendor():
    files = [path for top in ("framework", "templates") for path in (ROOT / top).rglob("*") if path.is_file()]
    texts = {path: path.read_text(encoding="utf-8") for path in files if path.suffix != ".pyc"}
    assert len(texts) > 50
    assert {str(path): found[0] for path, text in texts.items() if (found := VENDOR_WORDS.search(text))} == {}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, [], 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or "", [alias.name for alias in node.names], node.level


@pytest.mark.parametrize(
    "vendor", sorted(folders.VENDORS.glob("*/manifest.yaml")), ids=lambda path: path.parent.name
)
def test_a_vendor_imports_only_the_public_api_and_its_own_folder(vendor):
    trespasses = []
    for path in vendor.parent.rglob("*.py"):
        parts = path.relative_to(vendor.parent).parts
        for module, names, level in imports(path):
            in_kit = parts[0] == "sandbox" and module.startswith("watchword.sandbox")
            is_public = module == "watchword" and set(names) <= set(watchword.__all__)
            if level > len(parts) or (
                not level and module.startswith("watchword") and not (in_kit or is_public)
            ):
                trespasses.append(f"{path}: {module}")
    assert trespasses == []


WITHOUT_POSIX = """
import asyncio, importlib, os, pkgutil, signal, sys, subprocess, tempfile, getpass, sqlite3
import anyio, click, filelock, mcp.server.stdio, platformdirs, rich.console, uvicorn
for name in ("fcntl", "pwd", "grp", "termios", "resource"):
    sys.modules[name] = None
for name in ("geteuid", "fchmod", "fchown", "chown", "fork", "killpg", "O_NOFOLLOW", "O_DIRECTORY"):
    delattr(os, name)
del signal.SIGHUP, signal.SIGKILL
import watchword.cli
for module in pkgutil.iter_modules(watchword.cli.__path__):
    importlib.import_module(f"watchword.cli.{module.name}")
sys.argv = ["watchword", "serve", "--demo"]
watchword.cli.main.main()
"""


def test_nothing_at_import_or_start_needs_posix():
    """Libraries choose by platform, so they load first; our own code then finds the POSIX names gone."""
    ping = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'
    with subprocess.Popen(
        [sys.executable, "-c", WITHOUT_POSIX], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        server.stdin.write(ping)
        server.stdin.flush()
        assert b'"result"' in server.stdout.readline()
    assert server.returncode == 0
