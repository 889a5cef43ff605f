"""A real HTTP server's process, in front of a small vendor. Import the fixtures that you need."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from watchword.cli.generate import command as generate
from watchword.gate.audit.search import Filter, in_order
from watchword.gate.audit.verify import verify
from watchword.sandbox import SimulatedTenant, route
from watchword.storage.database import Database
from watchword.storage.url import DatabaseUrl

COMMANDS = Path(sys.executable).parent
DEPLOY = Path(__file__).parents[2] / "deploy"
PATIENCE = 60
SERVE = ("watchword", "serve", "--transport", "http", "--port", "0")


class Notebook(SimulatedTenant):
    def __init__(self):
        super().__init__()
        self.notes = []
        self.gave_up = threading.Event()

    def env(self):
        return {"NOTEBOOK_URL": self.url, "NOTEBOOK_KEY": "the-notebook-key"}

    @route("GET", "/notes")
    def list_notes(self, request):
        return {"notes": self.notes}

    @route("POST", "/notes")
    def add_note(self, request):
        self.notes.append(request.json["text"])
        return request.json

    @route("GET", "/wait")
    def wait(self, request):
        return {"waited": True}

    @route("GET", "/gave-up")
    def give_up(self, request):
        self.gave_up.set()
        return {}


@pytest.fixture(scope="session")
def notebook_env(tmp_path_factory):
    """The variables that serve the vendor, but for its tenant's."""
    vendors = tmp_path_factory.mktemp("vendors")
    folder = shutil.copytree(Path(__file__).with_name("notebook"), vendors / "notebook")
    generated = CliRunner().invoke(generate, [str(folder)], catch_exceptions=False)
    assert generated.exit_code == 0, generated.output
    return {
        "WATCHWORD_VENDOR_PATH": str(vendors),
        "WATCHWORD_VENDORS": "notebook",
        "WATCHWORD_ALLOWED_SAFETY": "read,write",
    }


class Server:
    """A server's process, on a free port of loopback, with what it has written to stderr."""

    def __init__(self, env, command=SERVE):
        program, *arguments = command
        self.process = subprocess.Popen(
            [COMMANDS / program, *arguments], env=os.environ | env, stderr=subprocess.PIPE, text=True
        )
        self.log, self._ended, self._logged = [], False, threading.Condition()
        threading.Thread(target=self._read_log, daemon=True).start()
        try:
            self.url = self.logged(r"Listening on (http://[\w.:/-]+)")[1]
        except AssertionError:
            self.process.kill()
            raise
        self.http = httpx.Client(base_url=httpx.URL(self.url).join("/"), trust_env=False, timeout=PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(PATIENCE)

    def logged(self, pattern, since=0):
        """Waits for a line of stderr that matches."""

        def found():
            return next(filter(None, (re.search(pattern, line) for line in self.log[since:])), None)

        with self._logged:
            self._logged.wait_for(lambda: found() or self._ended, PATIENCE)
        assert found(), f"{pattern} is not in:\n{''.join(self.log[since:])}"
        return found()

    def post(self, message, token="ann-token", headers=None):
        return self.http.post(self.url, json=message, headers=bearer(token) | (headers or {}))

    def _read_log(self):
        with self.process.stderr:
            for line in self.process.stderr:
                with self._logged:
                    self.log.append(line)
                    self._logged.notify_all()
        with self._logged:
            self._ended = True
            self._logged.notify_all()


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method} | ({} if params is None else {"params": params})


def call(tool, id=1, **arguments):
    return request("tools/call", {"name": tool, "arguments": arguments}, id)


def cancel(id):
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}


def program(name):
    if path := shutil.which(name):
        return path
    pytest.skip(f"needs {name} on the PATH; .ci/programs installs it")


def run(*command, env=None, **options):
    """Runs a program that must succeed, and returns its stdout."""
    done = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def verified_trail(database_url, signing_key=None):
    with Database(DatabaseUrl.parse(database_url), create=True) as database:
        assert verify(database, signing_key).problem is None
        return list(in_order(database, Filter()))
