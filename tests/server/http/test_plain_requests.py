"""What a script with no MCP library sees."""

import http.client
import json
import socket

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.team import bearer, call, request
from watchword.sandbox import faults

LIMIT = 4 * 1024 * 1024
ANN = bearer("ann-token")


def padded_ping(size):
    return json.dumps(request("ping")).encode().ljust(size)


@pytest.mark.parametrize("accept", [None, "*/*", "text/html", "application/json, text/event-stream"])
def test_a_call_needs_no_session_and_no_special_header(server, notebook, accept):
    notebook.notes.append("first")
    headers = ANN | ({"Accept": accept} if accept else {})
    body = json.dumps(call("list_notes"))
    reply = server.http.send(httpx.Request("POST", server.url, content=body, headers=headers))
    assert reply.headers["content-type"] == "application/json"
    assert "mcp-session-id" not in reply.headers
    assert json.loads(reply.json()["result"]["content"][0]["text"])["data"] == {"notes": ["first"]}


def test_initialize_agrees_to_an_old_version_and_its_notification_is_accepted(server):
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    assert server.post(request("initialize", hello, id=0)).json()["result"]["protocolVersion"] == "2024-11-05"
    accepted = server.post({"jsonrpc": "2.0", "method": "notifications/initialized"})
    assert (accepted.status_code, accepted.content) == (202, b"")


def test_the_path_works_with_a_final_slash(server):
    assert server.http.post("/mcp/", json=request("ping"), headers=ANN).json()["result"] == {}
    assert server.http.post("/mcp/more", json=request("ping"), headers=ANN).status_code == 404


ERRORS = {
    "unknown method": (json.dumps(request("tools/lisp")), 200, -32601),
    "unknown tool": (json.dumps(call("no_such_tool")), 200, -32602),
    "no tool name": (json.dumps(request("tools/call", {})), 200, -32602),
    "cut short": ('{"jsonrpc": ', 400, -32700),
    "empty": ("", 400, -32700),
    "not UTF-8": (b'"\xff"', 400, -32700),
    "half a character": (json.dumps(call("\ud800")), 400, -32700),
    "half a character as the id": (json.dumps(request("\ud800", id="\ud800")), 400, -32700),
    "too deep": ("[" * 100_000, 400, -32700),
    "batch": (json.dumps([request("ping")]), 400, -32600),
    "not an object": ("5", 400, -32600),
    "no method": ('{"jsonrpc": "2.0", "id": 1}', 400, -32600),
    "odd id": (json.dumps(request("ping", id=[1])), 400, -32600),
    "odd params": (json.dumps(request("ping", "text")), 400, -32600),
}


@pytest.mark.parametrize(("body", "status", "code"), ERRORS.values(), ids=ERRORS)
def test_errors(server, body, status, code):
    reply = server.http.post(server.url, content=body, headers=ANN)
    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)


def test_bad_arguments_and_a_vendors_failure_are_tool_errors(server, notebook):
    notebook.inject(faults.status(404))
    for message in (call("list_notes", colour="red"), call("list_notes")):
        reply = server.post(message)
        assert (reply.status_code, reply.json()["result"]["isError"]) == (200, True)


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE", "OPTIONS"])
def test_only_post_is_accepted(server, method):
    reply = server.http.request(method, server.url, headers=ANN)
    assert (reply.status_code, reply.headers["allow"]) == (405, "POST")


def test_a_body_saved_with_a_byte_order_mark(server):
    body = json.dumps(request("ping")).encode("utf-8-sig")
    assert server.http.post(server.url, content=body, headers=ANN).json()["result"] == {}


def test_a_body_at_the_limit_is_served(server):
    assert server.http.post(server.url, content=padded_ping(LIMIT), headers=ANN).json()["result"] == {}


@pytest.mark.parametrize("size", [LIMIT + 1, 6 * LIMIT])
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("path", ["/mcp", "/api/mcp/policy"])
def test_a_client_that_sends_all_of_an_oversized_body_first_sees_the_refusal(server, path, size, chunked):
    # Unlike httpx, this client gives up when a write fails.
    connection = http.client.HTTPConnection("127.0.0.1", httpx.URL(server.url).port)
    connection.request("POST", path, iter([padded_ping(size)]) if chunked else padded_ping(size), ANN)
    reply = connection.getresponse()
    assert (reply.status, json.load(reply)["error"]["code"]) == (413, -32600)


def test_a_body_of_too_many_values_is_refused_but_not_text_that_looks_like_them(server, notebook):
    values = [[]] * 200_000
    refused = server.post(call("add_note", body={"text": values}))
    assert (refused.status_code, "110,000 JSON values" in refused.text) == (413, True)
    server.post(call("add_note", body={"text": f'\\" {values}'}))
    assert notebook.notes == [f'\\" {values}']


def test_a_body_in_very_many_chunks_arrives_whole_and_the_connection_goes_on(server, notebook):
    text = "".join(f"{number} " for number in range(20_000))
    body = json.dumps(call("add_note", body={"text": text})).encode()
    chunks = (body[start : start + 16] for start in range(0, len(body), 16))
    server.http.post(server.url, content=chunks, headers=ANN)
    assert notebook.notes == [text]
    assert server.post(request("ping")).status_code == 200


def test_a_client_that_asks_first_is_refused_before_it_sends(server):
    head = f"POST /mcp HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ann-token\r\nContent-Length: {10**12}\r\n"
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as connection:
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_health_needs_no_token(server, path):
    reply = server.http.get(path)
    assert (reply.status_code, reply.text) == (200, "ok")


def test_metrics_count_calls_and_hold_nothing_of_a_callers(server, notebook):
    def value(name, **labels):
        families = text_string_to_metric_families(server.http.get("/metrics", headers=ANN).text)
        samples = [sample for family in families for sample in family.samples]
        return sum(sample.value for sample in samples if (sample.name, sample.labels) == (name, labels))

    def counts():
        return (
            value(
                "watchword_tool_calls_total", tool="add_note", tier="write", outcome="ok", tenant="default"
            ),
            value("watchword_tool_call_seconds_count", tier="write", tenant="default"),
            value("watchword_http_requests_total", status="401", outcome="unauthorized"),
        )

    before = counts()
    server.post(call("add_note", body={"text": "hello"}))
    server.post(call("made_up_name"))
    server.post(call("list_notes"), token=None)
    assert counts() == tuple(count + 1 for count in before)
    assert not any(
        word in server.http.get("/metrics", headers=ANN).text for word in ("made_up_name", '"ann"')
    )
