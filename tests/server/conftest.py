import json

import pytest

from support.team import SERVE, Notebook, Server, notebook_env  # noqa: F401
from watchword.sandbox import faults


@pytest.fixture(scope="session")
def shared_notebook():
    with Notebook() as tenant:
        yield tenant


@pytest.fixture
def notebook(shared_notebook):
    shared_notebook.forget()
    shared_notebook.notes.clear()
    shared_notebook.gave_up.clear()
    return shared_notebook


@pytest.fixture
def hold(notebook):
    """Keeps the `wait` tool waiting."""
    held = faults.Hold()
    notebook.inject(held, path="/wait", times=10)
    yield held
    held.release.set()


@pytest.fixture(scope="session")
def env(notebook_env, shared_notebook):  # noqa: F811
    return notebook_env | shared_notebook.env()


@pytest.fixture(scope="session")
def token_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("tokens") / "tokens.json"
    path.write_text(json.dumps({"ann": "ann-token", "bob": "bob-token", "eve | root": "eve-token"}))
    return path


@pytest.fixture(scope="session")
def server(env, token_file):
    settings = {"MCP_BEARER_TOKENS_FILE": str(token_file), "WATCHWORD_ALLOWED_HOSTS": "portal.example"}
    with Server(env | settings) as running:
        yield running


@pytest.fixture(scope="session")
def open_server(env):
    with Server(env, [*SERVE, "--allow-anonymous"]) as running:
        yield running
