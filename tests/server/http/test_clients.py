"""Real clients: the SDK's, directly and through the bridge, curl, the Inspector and the conformance suite."""

import json
import re
import subprocess
from contextlib import asynccontextmanager

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from support.team import COMMANDS, PATIENCE, SERVE, Server, bearer, call, free_port, program, request, run
from watchword.errors import ConfigError
from watchword.sandbox import faults, simulated_env
from watchword.server.bridge import run_bridge


@asynccontextmanager
async def direct(url, mode):
    async with (
        httpx2.AsyncClient(headers=bearer("ann-token"), trust_env=False, timeout=PATIENCE) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


def bridged(url, mode):
    env = {"MCP_URL": url, "MCP_BEARER": "ann-token"}
    return Client(
        StdioServerParameters(command=str(COMMANDS / "watchword"), args=["bridge"], env=env), mode=mode
    )


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
@pytest.mark.parametrize("connect", [direct, bridged])
async def test_the_sdks_client_lists_calls_hears_progress_and_cancels(
    server, notebook, hold, connect, mode, version
):
    progress = anyio.Event()

    async def on_progress(*_):
        progress.set()

    async with connect(server.url, mode) as client:
        assert client.protocol_version == version
        assert "add_note" in [tool.name for tool in (await client.list_tools()).tools]
        await client.call_tool("add_note", {"body": {"text": "café"}})
        assert (await client.call_tool("list_notes")).structured_content["data"] == {"notes": ["café"]}
        with anyio.fail_after(PATIENCE):
            async with anyio.create_task_group() as group:
                group.start_soon(lambda: client.call_tool("wait", progress_callback=on_progress))
                await progress.wait()
                await anyio.to_thread.run_sync(hold.arrived.wait, PATIENCE)
                group.cancel_scope.cancel()
        assert await anyio.to_thread.run_sync(notebook.gave_up.wait, PATIENCE)


def through_bridge(url, token, *lines, **variables):
    env = {"MCP_URL": url, "MCP_BEARER": token} | variables
    stdout = run(COMMANDS / "watchword", "bridge", env=env, input="\n".join(lines) + "\n", timeout=PATIENCE)
    return {reply["id"]: reply for reply in map(json.loads, stdout.splitlines())}


def test_the_bridge_outlives_a_bad_line_and_answers_all_before_it_exits(server, notebook):
    replies = through_bridge(
        f" {server.url} ", "Bearer ann-token\n", "{", json.dumps(call("list_notes", id="a"))
    )
    assert replies["a"]["result"]["structuredContent"]["data"] == {"notes": []}


def test_the_bridge_sends_no_plain_request_through_a_proxy(server, notebook):
    proxy = {"http_proxy": notebook.url, "no_proxy": "", "NO_PROXY": ""}
    assert through_bridge(server.url, "ann-token", json.dumps(request("ping")), **proxy)[1]["result"] == {}
    assert notebook.log == []


def test_the_bridge_says_that_a_call_may_have_run_when_something_else_answers(notebook):
    notebook.inject(
        faults.html_error(502), faults.html_error(200), faults.status(504, json={"message": "late"})
    )
    calls = (json.dumps(call("add_note", id=number)) for number in range(3))
    errors = sorted(reply["error"]["message"] for reply in through_bridge(notebook.url, "a", *calls).values())
    assert errors == [
        f"MCP_URL answered {what}. The reply was lost, so a write may have happened."
        for what in ("200 OK, but not in MCP", "502 Bad Gateway", "504 Gateway Timeout")
    ]


@pytest.mark.slow
def test_the_bridge_reads_an_env_file_only_when_told(server, tmp_path):
    (tmp_path / ".env").write_text(f"MCP_URL={server.url}\nMCP_BEARER=ann-token\n")
    bridge, ping = [COMMANDS / "watchword", "bridge"], json.dumps(request("ping")) + "\n"
    assert json.loads(run(*bridge, "--env-file", ".env", cwd=tmp_path, input=ping))["result"] == {}
    untold = subprocess.run(bridge, cwd=tmp_path, input=ping, capture_output=True, text=True)
    assert (untold.returncode, untold.stdout) == (1, "")
    assert "MCP_URL must be" in untold.stderr


@pytest.mark.slow
def test_the_bridge_says_why_a_request_failed(server):
    def failure(url):
        return through_bridge(url, "wrong", json.dumps(request("ping")))[1]["error"]["message"]

    assert "bearer token" in failure(server.url)
    assert "Cannot reach the server" in failure(f"http://127.0.0.1:{free_port()}/mcp")


@pytest.mark.parametrize(
    ("url", "token", "ca_file", "setting"),
    [
        ("", "", None, "MCP_URL"),
        ("localhost:8765/mcp", "", None, "MCP_URL"),
        ("http://localhost:port", "", None, "MCP_URL"),
        ("http://team.example/mcp", "", None, "WATCHWORD_PLAIN_HTTP_HOSTS=team.example"),
        ("HTTP://localhost.example/mcp", "", None, "WATCHWORD_PLAIN_HTTP_HOSTS=localhost.example"),
        ("http://localhost", "one\ntwo", None, "MCP_BEARER"),
        ("https://localhost", "", "absent.pem", "MCP_CA_FILE"),
    ],
)
async def test_the_bridge_names_a_bad_setting(url, token, ca_file, setting, tmp_path):
    with pytest.raises(ConfigError, match=setting):
        await run_bridge(url, {"MCP_BEARER": token}, ca_file and tmp_path / ca_file)


@pytest.mark.slow
def test_curl(server, notebook):
    stdout = run(
        program("curl"),
        "-s",
        server.url,
        "--oauth2-bearer",
        "ann-token",
        "-d",
        json.dumps(call("list_notes")),
    )
    assert json.loads(stdout)["result"]["structuredContent"]["data"] == {"notes": []}


@pytest.mark.slow
def test_the_inspector(server, notebook):
    inspect = [program("mcp-inspector"), "--cli", server.url, "--header", "Authorization: Bearer ann-token"]
    listed = json.loads(run(*inspect, "--method", "tools/list", "--strict"))
    assert "add_note" in [tool["name"] for tool in listed["tools"]]
    run(*inspect, "--method", "tools/call", "--tool-name", "add_note", "--tool-arg", 'body={"text":"hello"}')
    assert notebook.notes == ["hello"]


# The suite's other scenarios need its own fixture tools, resources and prompts, or something optional
# that we do not offer: sessions, logging, completion, subscriptions.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "dns-rebinding-protection",
]


@pytest.fixture(scope="module")
def sentinelone_server():
    """This vendor has resources and prompts as well as tools."""
    with simulated_env(["sentinelone"]) as env, Server(env, [*SERVE, "--allow-anonymous"]) as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_conformance(sentinelone_server, scenario):
    report = run(program("conformance"), "server", "--url", sentinelone_server.url, "--scenario", scenario)
    assert re.search(r"Passed: ([1-9]\d*)/\1, 0 failed, 0 warnings", report), report
