"""Progress, cancellation and shutdown."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.team import PATIENCE, Server, bearer, call, cancel, request, verified_trail
from watchword.gate.identity import tokens_file
from watchword.sandbox import faults

WITH_PROGRESS = request("tools/call", {"name": "wait", "_meta": {"progressToken": "p"}})
STREAMING = bearer("ann-token") | {"Accept": "application/json, text/event-stream"}


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as threads:
        yield threads


def events(reply):
    return (json.loads(line[5:]) for line in reply.iter_lines() if line.startswith("data:"))


def test_progress_arrives_while_the_call_runs(server, hold):
    with server.http.stream("POST", server.url, json=WITH_PROGRESS, headers=STREAMING) as reply:
        messages = events(reply)
        assert next(messages)["params"] == {
            "progressToken": "p",
            "progress": 1,
            "total": 2,
            "message": "waiting",
        }
        hold.release.set()
        assert next(messages)["result"]["structuredContent"]["data"] == {"waited": True}


def test_a_client_that_accepts_no_stream_gets_the_result_alone(server, notebook):
    assert server.post(WITH_PROGRESS).json()["result"]["structuredContent"]["data"] == {"waited": True}


@pytest.mark.parametrize("message", [call("wait"), WITH_PROGRESS], ids=["json", "stream"])
def test_disconnecting_cancels_the_call(server, notebook, hold, message):
    since, body = len(server.log), json.dumps(message)
    headers = STREAMING | {"Host": "localhost", "Content-Length": len(body)}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as connection:
        connection.sendall(f"POST /mcp HTTP/1.1\r\n{head}\r\n{body}".encode())
        assert hold.arrived.wait(PATIENCE)
    assert notebook.gave_up.wait(PATIENCE)
    server.logged(r"ann \| tools/call \| name=wait \| 200 cancelled", since)


def test_a_notification_cancels_the_call(server, notebook, hold, pool):
    waiting = pool.submit(server.post, call("wait", id="a"))
    assert hold.arrived.wait(PATIENCE)
    assert server.post(cancel("a")).status_code == 202
    assert (waiting.result().json()["id"], waiting.result().json()["error"]["code"]) == ("a", -32800)
    assert notebook.gave_up.wait(PATIENCE)


def test_a_notification_ends_a_stream(server, notebook, hold):
    with server.http.stream("POST", server.url, json=WITH_PROGRESS, headers=STREAMING) as reply:
        assert hold.arrived.wait(PATIENCE)
        server.post(cancel(1))
        assert [message["method"] for message in events(reply)] == ["notifications/progress"]
    assert notebook.gave_up.wait(PATIENCE)


@pytest.mark.parametrize(
    ("callers", "notice"),
    [(["bob-token"], cancel(1)), (["ann-token"], cancel(2)), (["ann-token", "ann-token"], cancel(1))],
    ids=["another caller's", "another id", "either of two"],
)
def test_a_notification_cancels_no_call_that_it_may_not_mean(server, notebook, pool, callers, notice):
    holds, waiting = [faults.Hold() for _ in callers], []
    notebook.inject(*holds)
    for token, hold in zip(callers, holds, strict=True):
        waiting.append(pool.submit(server.post, call("wait"), token))
        assert hold.arrived.wait(PATIENCE)
    server.post(notice, "ann-token")
    for hold in holds:
        hold.release.set()
    assert [reply.result().json()["result"]["isError"] for reply in waiting] == [False] * len(callers)


def test_sigterm_lets_a_call_finish_and_its_record_be_written(env, hold, pool, tmp_path):
    url = f"sqlite:///{tmp_path / 'audit.db'}"
    with Server(env | {"MCP_BEARER_TOKENS": "ann-token", "WATCHWORD_DATABASE_URL": url}) as server:
        waiting = pool.submit(server.post, WITH_PROGRESS, headers=STREAMING)
        assert hold.arrived.wait(PATIENCE)
        server.process.terminate()
        server.logged("Stopping")
        hold.release.set()
        assert list(events(waiting.result()))[-1]["result"]["isError"] is False
        assert server.process.wait(PATIENCE) == 0
    assert [(entry.caller, entry.tool, entry.outcome) for entry in verified_trail(url)] == [
        ("token-1", "wait", "ok")
    ]


def test_calls_that_outlast_the_grace_time_get_envelopes_and_a_write_is_in_doubt(
    env, notebook, pool, tmp_path
):
    url, holds = f"sqlite:///{tmp_path / 'audit.db'}", [faults.Hold(), faults.Hold()]
    notebook.inject(holds[0], path="/notes")
    notebook.inject(holds[1], path="/wait")
    with Server(env | {"MCP_BEARER_TOKENS": "ann-token", "WATCHWORD_DATABASE_URL": url}) as server:
        write = pool.submit(server.post, call("add_note", id=2, body={"text": "late"}))
        read = pool.submit(server.post, WITH_PROGRESS, headers=STREAMING)
        assert all(held.arrived.wait(PATIENCE) for held in holds)
        server.process.terminate()
        server.logged("Stopping")
        server.process.terminate()
        written = write.result().json()["result"]["structuredContent"]["error"]
        unread = list(events(read.result()))[-1]["result"]["structuredContent"]["error"]
        assert server.process.wait(PATIENCE) == 0
    for held in holds:
        held.release.set()
    assert ("may have happened" in written["message"], written["retryable"]) == (True, False)
    assert ("may have happened" in unread["message"], unread["retryable"]) == (False, True)
    assert {entry.tool for entry in verified_trail(url)} == {"add_note", "wait"}


def test_a_token_that_is_revoked_while_a_write_waits_stops_it(server, token_file, notebook, pool):
    token, held = tokens_file.add(token_file, "cy"), faults.Hold()
    notebook.inject(held, path="/wait")
    write = pool.submit(server.post, call("wait_then_add_note"), token)
    assert held.arrived.wait(PATIENCE)
    tokens_file.revoke(token_file, "cy")
    held.release.set()
    assert write.result().json()["result"]["structuredContent"]["error"]["category"] == "permission_denied"
    assert notebook.notes == []
