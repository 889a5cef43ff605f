"""Small inputs that stand for endless work are answered or refused. Unbounded, none of these would end."""

import json
import subprocess
import sys

import pytest
from watchword_vendors.sentinelone.safety import powerquery
from watchword_vendors.sentinelone.safety.documents import UnreadableError, root_fields

from support.compiler import record
from watchword import ConfigError, ToolError
from watchword.calls.arguments import coercion
from watchword.calls.arguments.check import ArgumentCheck
from watchword.files.documents import parse_document
from watchword.onboarding.json_editing import with_member
from watchword.server.pipes import MAX_LINE_BYTES

FILTER = {"$ref": "#/$defs/Filter"}
FILTERS = record(filter=FILTER) | {
    "$defs": {"Filter": {"anyOf": [record(op={"enum": [op]}, of=FILTER) for op in ("and", "or")]}}
}


def nested(leaf):
    for _ in range(35):
        leaf = {"op": "or", "of": leaf}
    return {"filter": leaf}


def test_a_deep_value_of_a_recursive_choice_is_checked():
    check = ArgumentCheck(FILTERS)
    assert check.check(nested({"op": "and"})) == nested({"op": "and"})
    with pytest.raises(ToolError, match=r"^filter(\.of){35}\.op must be one of"):
        check.check(nested({"op": "xor"}))


def test_many_objects_are_checked_for_repeats():
    check, rows = ArgumentCheck(record(rows={"uniqueItems": True})), [{"id": n} for n in range(20_000)]
    with pytest.raises(ToolError, match="rows must satisfy uniqueItems"):
        check.check({"rows": [*rows, {"id": 0}]})
    assert check.check({"rows": [1, True, "1"]}) == {"rows": [1, True, "1"]}


async def test_too_many_values_are_refused_also_as_json_text(operator, fleet):
    envelope = await operator.call("search_hosts", body=json.dumps({"ids": [0] * coercion.MAX_VALUES}))
    assert "limit of 100,000 values" in envelope["error"]["message"]
    assert fleet.lines == []


@pytest.mark.parametrize(
    "step", ["map(&`[0,0,0,0,0,0,0,0]`, @)[]", "[*].[a|to_array(@), b|to_array(@), c|to_array(@)][]"]
)
async def test_a_select_cannot_multiply_rows_that_it_made_itself(operator, fleet, step):
    fleet.answers["/v1/hosts"] = [1]
    envelope = await operator.call("list_hosts", select="|".join([step] * 25))
    assert "more steps than the limit" in envelope["error"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        {"query": "{...f}" * 2400 + "fragment f on Query {" + "a " * 10_000 + "}"},
        {"query": "query($v: I) {a(b: [" + "$v " * 5000 + "])}", "variables": {"v": [0] * 50_000}},
        {"query": "#" * 1_000_000 + "\n{a}"},
    ],
    ids=["fragments", "variables", "length"],
)
def test_a_graphql_document_cannot_stand_for_more_than_the_limit(body):
    with pytest.raises(UnreadableError, match=r"more than 200,000|over 1,000,000"):
        root_fields(body)


def test_a_powerquery_over_the_limit_is_not_read():
    within = " " * powerquery.MAX_LENGTH
    assert [powerquery.classify_text(query).tier for query in (within, f"{within} ")] == [
        "read",
        "destructive",
    ]


def test_merge_keys_count_towards_the_limit_on_aliases():
    merges = "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}], k{n}: 1}}\n" for n in range(3000))
    with pytest.raises(ConfigError, match="aliases expand beyond the limit"):
        parse_document("a0: &a0 {x: 1}\n" + merges, "policy")


@pytest.mark.parametrize("piece", ["/* ", '\\"', "["])
def test_a_settings_file_that_never_closes_is_left_alone(piece):
    with pytest.raises(ConfigError, match="left as it is"):
        with_member(piece * 300_000, "servers", "ours", 1, source="settings")


def test_stdio_refuses_a_line_over_the_limit_and_goes_on(fleet_env):
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}).encode()
    command, pipe = [sys.executable, "-m", "watchword", "serve"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=fleet_env) as server:
        server.stdin.write(b" " * (2 * MAX_LINE_BYTES + 10) + ping + b"\n" + ping + b"\r\n")
        server.stdin.flush()
        refusal, answer = (json.loads(server.stdout.readline()) for _ in range(2))
    assert "over the limit of 32,000,000 bytes" in refusal["error"]["message"]
    assert (answer["id"], answer["result"]) == (1, {})
