"""The stdio transport's limits, and what it keeps away from the protocol."""

import json
import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.team import COMMANDS, PATIENCE, call, request
from watchword.sandbox import Response, faults
from watchword.server.value_count import ValueCount

HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}


class Stdio:
    def __init__(self, env, command=("watchword", "serve"), **options):
        capped = ["/bin/sh", "-c", 'ulimit -v 1500000; exec "$0" "$@"', COMMANDS / command[0], *command[1:]]
        self.process = subprocess.Popen(
            capped, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | env, **options
        )
        self.ask(request("initialize", HELLO))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.__exit__(*error)

    def send(self, message):
        self.process.stdin.write(
            (message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n"
        )
        self.process.stdin.flush()

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, message):
        self.send(message)
        return self.receive()


@pytest.fixture(scope="module")
def stdio(env):
    with Stdio(env) as server:
        yield server


def test_a_tool_and_its_child_find_stdin_empty(stdio):
    assert stdio.ask(call("read_stdin"))["result"]["structuredContent"]["data"] == {"tool": "", "child": ""}


@pytest.mark.parametrize(
    ("line", "request_id"),
    [
        (b'{"jsonrpc":"2.0","id":7,"method":"ping","params":{"id":1,"a":[%s[]]}}', 7),
        (b'{"method":"ping","params":{"id":1,"a":[%s[]],"id":2},"jsonrpc":"2.0","id":"a-1"}\r', "a-1"),
        (b'{"method":"ping","params":{"id":1,"a":[%s[]],"id":2}}', None),
    ],
    ids=["id first", "id last", "no id"],
)
def test_a_line_of_ten_million_values_is_refused_unparsed(stdio, line, request_id):
    refusal = stdio.ask(line % (b"[]," * 10_000_000))
    assert (refusal["id"], refusal["error"]["code"]) == (request_id, -32600)
    assert "110,000 JSON values" in refusal["error"]["message"]
    assert stdio.ask(json.dumps(request("ping")).encode("utf-8-sig"))["result"] == {}


def count_values(value):
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(count_values, inside))


TEXT = st.text('\\",[]{}a')
VALUES = st.recursive(
    TEXT | st.none(), lambda v: st.lists(v, min_size=1) | st.dictionaries(TEXT, v, min_size=1), max_leaves=6
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES, st.integers(1, 9))
def test_values_are_counted_however_the_message_is_split(value, size):
    text, count = json.dumps(value).encode(), ValueCount()
    for start in range(0, len(text), size):
        count.add(text[start : start + size])
    assert count.total + 1 == count_values(value)


def test_a_stalled_reader_of_stderr_stops_nothing_and_is_told_what_it_lost(env):
    with Stdio(env, stderr=subprocess.PIPE) as server:
        assert server.ask(call("print_lines", count=6000))["result"]["isError"] is False
        arrived = 0
        while not (line := server.process.stderr.readline()).startswith(b"{") or b"lost" not in line:
            arrived += line.startswith(b"xxx")
        assert arrived + json.loads(line)["lost"] == 6000
        server.ask(call("print_lines", count=6000))
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def test_sigterm_with_a_write_at_the_vendor_gives_an_envelope_that_says_so(env, notebook):
    held = faults.Hold()
    notebook.inject(held, path="/notes")
    with Stdio(env) as server:
        server.send(call("add_note", body={"text": "late"}))
        assert held.arrived.wait(PATIENCE)
        server.process.terminate()
        error = server.receive()["result"]["structuredContent"]["error"]
        assert server.process.wait(PATIENCE) == 0
    held.release.set()
    assert "may have happened" in error["message"]


def test_every_answer_is_written_before_the_exit_though_the_client_reads_late(env):
    with Stdio(env) as server:
        for number in range(200):
            server.send(request("tools/list", id=number))
        server.process.stdin.close()
        assert sorted(json.loads(line)["id"] for line in server.process.stdout) == list(range(200))
        assert server.process.wait(PATIENCE) == 0


def test_half_a_surrogate_pair_in_a_reply_reaches_the_client_alike_in_both_forms(stdio, notebook):
    notebook.inject(faults.reply(Response.content(r'{"text": "a\ud800"}', "application/json")), path="/notes")
    result = stdio.ask(call("add_note", body={"text": "a"}))["result"]
    assert result["structuredContent"] == json.loads(result["content"][0]["text"])
    assert result["structuredContent"]["data"] == {"text": "a?"}


def test_half_a_surrogate_pair_in_an_error_does_not_lose_a_drop_in_commands_answer(fleet):
    fleet.inject(faults.reply(Response.content(r'{"message": "a\ud800"}', "application/json", 400)))
    env = {"TIE_BASE_URL": fleet.url, "TIE_API_KEY": "tie-key-0123456789", "TIE_WARM_CACHE": "false"}
    with Stdio(env, ["tie-mcp-server"]) as server:
        result = server.ask(call("get_about"))["result"]
    assert result["isError"]
    assert "a?" in result["content"][0]["text"]
