"""Tokens, hosts, the rate limit, and the line that tells of each request."""

import re
import signal

import pytest
from starlette.datastructures import Headers

from support.team import Server, call, request
from watchword.gate.identity import tokens_file
from watchword.server.http.hosts import HostCheck
from watchword.server.http.rate import RateLimit

PING = request("ping")


@pytest.fixture
def edited(token_file):
    original = token_file.read_text()
    yield token_file
    token_file.write_text(original)


@pytest.mark.parametrize("token", [None, "wrong", "ann"])
def test_without_a_good_token_nothing_reaches_the_vendor(server, notebook, token):
    reply = server.post(call("list_notes"), token)
    assert (reply.status_code, reply.json()["error"]["code"]) == (401, -32001)
    assert reply.headers["www-authenticate"] == "Bearer"
    assert notebook.log == []


def test_adding_and_revoking_hold_on_the_next_request_and_an_admin_token_calls_nothing(server, edited):
    agent, admin = (
        tokens_file.add(edited, "cy", admin=kind, lifetime=None, replace=False) for kind in (False, True)
    )
    assert [server.post(PING, token).status_code for token in (agent, admin)] == [200, 403]
    tokens_file.revoke(edited, "cy", admin=None)
    assert [server.post(PING, token).status_code for token in (agent, admin)] == [401, 401]


def test_sighup_reports_on_the_file_and_a_broken_one_opens_nothing(server, edited):
    since = len(server.log)
    server.process.send_signal(signal.SIGHUP)
    server.logged("Tokens reloaded: 3 in force", since)
    edited.write_text("{")
    server.process.send_signal(signal.SIGHUP)
    server.logged("not valid JSON.*the last good tokens stay", since)
    assert [server.post(PING, token).status_code for token in ("ann-token", None)] == [200, 401]
    edited.write_text("{}")
    assert [server.post(PING, token).status_code for token in ("ann-token", None)] == [401, 401]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "LocalHost:1", "Origin": "http://localhost:6274"}, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://localhost.other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused_only_without_tokens(open_server, server, headers, status):
    assert open_server.post(PING, None, headers).status_code == status
    assert open_server.http.get("/metrics", headers=headers).status_code == status
    assert open_server.http.get("/healthz", headers=headers).status_code == 200
    assert server.post(PING, headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("headers", "admitted"),
    [
        ({"host": "192.0.2.1:8765"}, True),
        ({"host": "MCP.corp.example", "origin": "https://mcp.corp.example"}, True),
        ({"host": "192.0.2.1:8765", "origin": "http://192.0.2.9"}, False),
        ({"host": "other.example"}, False),
        ({}, False),
    ],
)
def test_on_a_network_addresses_and_listed_names_are_ours(headers, admitted):
    assert (HostCheck("0.0.0.0", ["mcp.corp.example"]).objection(Headers(headers)) is None) == admitted


def test_one_callers_excess_does_not_slow_another(env):
    with Server(env | {"MCP_BEARER_TOKENS": "one,two", "WATCHWORD_RATE_LIMIT": "2"}) as limited:
        replies = [limited.post(request("ping", id=7), token) for token in ("one", "one", "one", "two")]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200]
    assert 0 < int(replies[2].headers["retry-after"]) <= 30
    assert replies[2].json()["id"] == 7


def test_the_allowance_refills_evenly_up_to_a_minutes_worth():
    times = iter([0, 0, 0, 15, 30, 1000, 1000, 1000])
    limit = RateLimit(2, clock=lambda: next(times))
    assert [round(limit.take("ann")) for _ in range(8)] == [0, 0, 30, 15, 0, 0, 0, 30]
    assert RateLimit(0).take("ann") == 0


@pytest.mark.parametrize(
    ("message", "token", "line"),
    [
        (call("list_notes"), "ann-token", "ann | tools/call | name=list_notes | 200 ok"),
        (call("list_notes", a=1), "ann-token", "ann | tools/call | name=list_notes | 200 tool-error"),
        (request("tools/list"), "bob-token", "bob | tools/list | - | 200 ok"),
        (request("tools/lisp"), "bob-token", "bob | tools/lisp | - | 200 error"),
        (PING, "wrong", "- | - | - | 401 unauthorized"),
        (PING, "eve-token", "eve%20%7C%20root | ping | - | 200 ok"),
    ],
)
def test_the_audit_line(server, notebook, message, token, line):
    since = len(server.log)
    server.post(message, token)
    assert server.logged(rf"^\[audit\] \d{{4}}-\d\d-\d\dT[\d:]{{8}}\.\d{{3}}Z \| {re.escape(line)}$", since)


def test_no_name_or_argument_can_forge_a_line(server, notebook):
    since = len(server.log)
    forged = "x | 200 ok\r\n[audit] now | root | tools/call | name=y\u2028\x1b[2K" + "z" * 1000
    messages = [
        call(forged),
        call("list_notes", **{forged: forged}),
        request(forged),
        request("resources/read", {"uri": forged}),
        {"jsonrpc": "2.0", "method": forged},
        request("ping", id=forged),
    ]
    for message in [*messages, request("the/end")]:
        server.post(message, "bob-token")
    server.logged("the/end", since)
    lines = [line for line in "".join(server.log[since:]).splitlines() if line.startswith("[audit]")]
    assert not any("root" in line.split(" | ") for line in lines)
    bobs = [line for line in lines if " | bob | " in line]
    assert len(bobs) >= len(messages)
    assert all(line.count("|") == 4 and line.isprintable() and len(line) < 500 for line in bobs)
