import json
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

from support.compiler import Recorder, write
from watchword.cli.main import watchword
from watchword.compiler.cache import render_bare
from watchword.compiler.lint.client_limits import broken_limits
from watchword.errors import ConfigError
from watchword.testing import connect


@pytest.fixture(scope="package")
def running_recorder():
    with Recorder() as recorder:
        yield recorder


@pytest.fixture
def recorder(running_recorder):
    running_recorder.forget()
    return running_recorder


@pytest.fixture
def serve(recorder, tmp_path):
    """Serves a document with no manifest, in front of the recorder."""

    @asynccontextmanager
    async def serving(spec, **env):
        path = write(tmp_path / "api.json", spec) if isinstance(spec, dict) else spec
        async with connect(recorder.env() | env, spec=path) as client:
            yield client

    return serving


@pytest.fixture
def send(serve, recorder):
    """The request that arrives when the tool `act` is called."""

    async def sending(spec, **arguments):
        async with serve(spec) as client:
            await client.data("act", **arguments)
        return recorder.requests()[-1]

    return sending


@pytest.fixture
def refusal(serve, recorder):
    """The message with which the tool `act` refuses, having sent nothing."""

    async def refusing(spec, **arguments):
        recorder.forget()
        async with serve(spec) as client:
            envelope = await client.call("act", **arguments)
        assert envelope["error"]["category"] == "validation_error"
        assert recorder.requests() == []
        return envelope["error"]["message"]

    return refusing


@pytest.fixture
def compiled(tmp_path):
    """A document's tools by name. Every one of them must obey the clients' rules."""

    def compiling(spec):
        path = write(tmp_path / "api.json", spec) if isinstance(spec, dict) else spec
        tools = json.loads((render_bare(path) / "catalog.json").read_bytes())["tools"]
        assert [fault for tool in tools for fault in broken_limits(tool)] == []
        return {tool["name"]: tool for tool in tools}

    return compiling


@pytest.fixture
def run():
    """Runs a command, and gives its exit code and all that it said."""

    def running(*words):
        result = CliRunner().invoke(watchword, list(map(str, words)))
        if isinstance(result.exception, ConfigError):
            return 1, str(result.exception)
        assert isinstance(result.exception, SystemExit | None), result.exception
        return result.exit_code, result.output

    return running
