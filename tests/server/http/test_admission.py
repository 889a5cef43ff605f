"""Tokens, hosts, the rate limit, and each request's line in the log."""

import json
import re
import signal

import pytest
from starlette.datastructures import Headers

from support.team import Server, bearer, call, request
from watchword.gate.identity import tokens_file
from watchword.server.http.hosts import HostCheck
from watchword.server.http.rate import RateLimit

PING = request("ping")
INVALID_TOKEN = 'Bearer error="invalid_token"'


@pytest.fixture
def edited(token_file):
    original = token_file.read_text()
    yield token_file
    token_file.write_text(original)


@pytest.mark.parametrize(
    ("token", "challenge"), [(None, "Bearer"), ("wrong", INVALID_TOKEN), ("ann", INVALID_TOKEN)]
)
def test_without_a_good_token_nothing_reaches_the_vendor(server, notebook, token, challenge):
    reply = server.post(call("list_notes"), token)
    assert (reply.status_code, reply.json()["error"]["code"]) == (401, -32001)
    assert reply.headers["www-authenticate"] == challenge
    assert notebook.log == []


def test_each_kind_of_token_opens_its_own_routes_until_it_is_revoked(server, edited):
    tokens = [tokens_file.add(edited, "cy", **kind) for kind in ({}, {"admin": True}, {"metrics": True})]

    def statuses():
        return [
            (
                server.post(PING, token).status_code,
                server.http.get("/metrics", headers=bearer(token)).status_code,
            )
            for token in [*tokens, None]
        ]

    assert statuses() == [(200, 200), (403, 200), (403, 200), (401, 401)]
    assert server.http.get("/api/mcp/policy", headers=bearer(tokens[2])).status_code == 403
    tokens_file.revoke(edited, "cy")
    assert statuses() == [(401, 401)] * 4


def test_a_deleted_or_unreadable_token_file_admits_nobody_until_it_is_back(server, edited):
    def statuses():
        return server.post(PING).status_code, server.http.get("/readyz").status_code

    edited.unlink()
    assert statuses() == (401, 503)
    edited.mkdir()
    unreadable = statuses()
    edited.rmdir()
    assert unreadable == (503, 503)
    edited.write_text('{"ann": "ann-token"}')
    assert statuses() == (200, 200)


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
    ("headers", "anonymous", "with_token"),
    [
        ({}, 200, 200),
        ({"Host": "LocalHost:1", "Origin": "http://localhost:6274"}, 200, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]"}, 200, 200),
        ({"Host": "proxy.example", "Origin": "https://Portal.example"}, 403, 200),
        ({"Origin": "https://other.example"}, 403, 403),
        ({"Origin": "http://localhost.other.example"}, 403, 403),
        ({"Origin": "null"}, 403, 403),
        ({"Origin": "http://["}, 403, 403),
        ({"Host": "other.example"}, 403, 200),
        ({"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"}, 403, 403),
        ({"Host": "192.0.2.1"}, 403, 200),
    ],
)
def test_a_foreign_origin_is_refused_and_without_tokens_a_foreign_host_too(
    open_server, server, headers, anonymous, with_token
):
    for asked, token, status in ((open_server, None, anonymous), (server, "ann-token", with_token)):
        assert asked.post(PING, token, headers).status_code == status
        assert asked.http.get("/metrics", headers=headers | bearer(token)).status_code == status
        assert asked.http.get("/healthz", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"), [("https://proxy.example", 200), ("https://other.example", 403)]
)
def test_the_admin_page_works_under_a_proxys_name_but_not_from_another_site(server, origin, status):
    assert (
        server.http.get("/admin", headers={"Host": "proxy.example", "Origin": origin}).status_code == status
    )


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
    check, headers = HostCheck("0.0.0.0", ["mcp.corp.example"]), Headers(headers)
    assert (check.is_own_host(headers) and check.is_allowed_origin(headers, trust_host=True)) == admitted


def test_the_rate_limit_is_each_persons_however_their_name_is_spelt(env):
    tokens = '{"Sam": "one", "sam": "same", "kim": "two"}'
    with Server(env | {"MCP_BEARER_TOKENS": tokens, "WATCHWORD_RATE_LIMIT": "2"}) as limited:
        replies = [limited.post(request("ping", id=7), token) for token in ("one", "one", "same", "two")]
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
        (call("\ud800"), "ann-token", "ann | tools/call | name=%3F | 400 error"),
        (request("tools/list"), "bob-token", "bob | tools/list | - | 200 ok"),
        (request("tools/lisp"), "bob-token", "bob | tools/lisp | - | 200 error"),
        (PING, "wrong", "- | - | - | 401 unauthorized"),
        (PING, "eve-token", "eve%20%7C%20root | ping | - | 200 ok"),
    ],
)
def test_the_audit_line(server, notebook, message, token, line):
    since = len(server.log)
    server.http.post(server.url, content=json.dumps(message), headers=bearer(token))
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
