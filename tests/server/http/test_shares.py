"""One caller, or a crowd with no token, cannot take the server from the others."""

import http.client
import json
import os
import re
import select
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from support.team import COMMANDS, PATIENCE, SERVE, Server, bearer, call, request
from watchword.gate.identity import tokens_file

PING = request("ping")
DESCRIPTORS = 128
REQUESTS_EACH = DESCRIPTORS // 8


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    path = tmp_path_factory.mktemp("tokens") / "tokens.json"
    path.write_text(json.dumps({name: f"{name}-token" for name in ("ann", "bob", "cy", "di", "ed", "gone")}))
    return path


@pytest.fixture(scope="module")
def small(env, tokens):
    """A server with few descriptors, and a cap of 4 GB on its address space."""
    limited = ["/bin/sh", "-c", f'ulimit -n {DESCRIPTORS}; ulimit -v 4000000; exec "$@"', "sh"]
    command = [*limited, COMMANDS / SERVE[0], *SERVE[1:]]
    with Server(env | {"MCP_BEARER_TOKENS_FILE": str(tokens)}, command) as server:
        yield server


@pytest.fixture
def connect(small):
    """Opens a connection, sends some bytes, and leaves it open until the test ends."""
    with ExitStack() as stack:

        def opened(data=b""):
            address = "127.0.0.1", httpx.URL(small.url).port
            connection = stack.enter_context(socket.create_connection(address, PATIENCE))
            connection.sendall(data)
            return connection

        yield opened


def post(caller, body, length=None):
    head = f"POST /mcp HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {caller}-token\r\n"
    return f"{head}Content-Length: {length or len(body)}\r\n\r\n{body}".encode()


def reply_on(connection):
    with http.client.HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, json.load(reply)


def first_reply(connections):
    ready, _, _ = select.select(connections, [], [], PATIENCE)
    return reply_on(ready[0])


def on_new_connection(server, message, token):
    return httpx.post(server.url, json=message, headers=bearer(token), trust_env=False, timeout=PATIENCE)


@pytest.mark.parametrize("sent", [b"", b"POST /mcp HTTP/1.1\r\nHo"], ids=["silent", "half a request"])
def test_idle_connections_shut_nobody_out_and_a_revocation_holds(small, tokens, connect, notebook, sent):
    token, since = tokens_file.add(tokens, "gone"), len(small.log)
    assert small.post(PING, token).status_code == 200
    idle = [connect(sent) for _ in range(2 * DESCRIPTORS)]
    tokens_file.revoke(tokens, "gone")
    assert on_new_connection(small, PING, token).status_code == 401
    assert on_new_connection(small, call("list_notes"), "bob-token").json()["result"]["isError"] is False
    assert idle[0].recv(1) == b""
    assert [line for line in small.log[since:] if not line.startswith("[audit]")] == []


def test_callers_idle_connections_make_way_for_new_ones(small, connect):
    for caller in ("ann", "cy", "di", "ed") * (DESCRIPTORS // 4):
        assert reply_on(connect(post(caller, json.dumps(PING))))[0] == 200
    assert on_new_connection(small, PING, "bob-token").status_code == 200


def test_a_caller_past_their_share_of_requests_is_refused_and_another_is_not(small, connect):
    unfinished = [connect(post("cy", "{", length=100)) for _ in range(REQUESTS_EACH + 1)]
    status, body = first_reply(unfinished)
    assert (status, f"{REQUESTS_EACH} requests in progress" in body["error"]["message"]) == (429, True)
    assert on_new_connection(small, PING, "bob-token").status_code == 200


def test_a_caller_past_their_share_of_memory_can_send_only_small_requests_until_it_is_freed(small, connect):
    # Each is 200 KB, and would take 10 MB once parsed.
    large = json.dumps(request("ping", {"_meta": {"rows": [0] * 100_000}}), separators=(",", ":"))
    unfinished = [connect(post("di", large[:-1], length=len(large))) for _ in range(4)]
    status, body = first_reply(unfinished)
    assert (status, "32,000,000 bytes" in body["error"]["message"]) == (429, True)
    assert small.post(PING, "di-token").status_code == 200
    assert reply_on(connect(post("bob", large)))[0] == 200
    since = len(small.log)
    for connection in unfinished:
        connection.close()
    small.logged(r"di \| - \| - \| 499", since)
    assert reply_on(connect(post("di", large)))[0] == 200


def test_a_stalled_reader_of_stderr_stops_nothing_and_lost_lines_are_counted(env):
    command, settings = [COMMANDS / SERVE[0], *SERVE[1:]], os.environ | env | {"MCP_BEARER_TOKENS": "a"}
    with subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(filter(None, (re.search(r"Listening on ([^\"]+)", line) for line in server.stderr)))[1]
            with httpx.Client(headers=bearer("a"), trust_env=False, timeout=PATIENCE) as client:
                assert (
                    client.post(url, json=call("print_lines", count=6000)).json()["result"]["isError"]
                    is False
                )
                assert client.post(url, json=PING).status_code == 200
                metrics = client.get(url.replace("/mcp", "/metrics")).text
            assert float(re.search(r"(?m)^watchword_log_lines_lost_total (.*)", metrics)[1]) > 1000
        finally:
            server.terminate()
        assert server.wait(PATIENCE) == 0
