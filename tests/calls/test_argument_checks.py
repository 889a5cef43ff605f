import functools
import json

import pytest
from mcp.shared.exceptions import MCPError


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("list_hosts", {"limt": 1}, "Unknown argument 'limt'. Did you mean 'limit'?"),
        ("list_hosts", {"pageUrl": "x"}, "Did you mean 'page_url'?"),
        ("list_hosts", {"limit": 101}, "limit must satisfy maximum: 100."),
        ("list_hosts", {"limit": 1.5}, "limit must be of type integer, not number."),
        ("list_hosts", {"limit": True}, "not boolean"),
        ("list_hosts", {"state": "Online"}, "Did you mean 'online'?"),
        ("list_hosts", {"select": "data["}, "not valid JMESPath"),
        ("list_hosts", {"select": "|".join(["[@,@]"] * 40)}, "could copy the data"),
        ("list_hosts", {"select": "(" * 900 + "a" + ")" * 900}, "not valid JMESPath"),
        ("list_hosts", {"dry_run": True}, "only reads"),
        ("list_hosts", {"tenant": "prod"}, "Leave out the tenant"),
        ("get_host", {}, "Missing required argument: id."),
        ("get_host", {"id": ".."}, "path"),
        ("get_host", {"id": 1.2345678901234567e18}, "lost digits"),
        ("put_host", {"id": "1", "body": {}, "dry_run": "no"}, "true or false"),
        ("put_host", {"id": "1", "body": {}, "dryRun": True}, "Did you mean 'dry_run'?"),
        ("put_host", {"id": "1", "body": "{bad"}, "looks like JSON"),
        ("put_host", {"id": "1", "body": functools.reduce(lambda a, _: {"a": a}, range(50), {})}, "nested"),
        ("rename_hosts", {"hostIds": []}, "minItems: 1. Which hosts."),
    ],
)
async def test_bad_arguments_say_how_to_mend_them_and_send_nothing(operator, fleet, tool, arguments, advice):
    result = await operator.call(tool, **arguments)
    assert (result["success"], result["status_code"]) == (False, None)
    assert result["error"]["category"] == "validation_error"
    assert advice in result["error"]["message"]
    assert fleet.lines == []


async def test_harmless_spellings_are_accepted(operator, fleet):
    await operator.data("list_hosts", limit="5", muted=False, state=None, select=None, page_url=None)
    await operator.data("put_host", id=9007199254740993, body='{"note": "{}", "gone": null}')
    listed, put = fleet.requests()
    assert listed.query == {"limit": "5", "muted": "false"}
    assert (put.path, put.json) == ("/v1/hosts/9007199254740993", {"note": "{}", "gone": None})


async def test_an_unknown_tool_is_a_protocol_error_with_the_nearest_names(operator):
    with pytest.raises(MCPError, match="Did you mean 'list_hosts'") as raised:
        await operator.call("list_host")
    assert raised.value.code == -32602


async def test_a_select_that_misses_says_so_and_never_hides_a_write(operator):
    assert "an object with count" in (await operator.call("list_hosts", select="rows"))["notes"][0]
    written = await operator.call("put_host", id="1", body={}, select="length(count)")
    assert written["success"]
    assert "do not repeat" in written["notes"][0]


async def test_recorded_arguments_hold_no_secret(operator):
    records = []
    operator.runtime.observers.append(records.append)
    await operator.call("put_host", id="1", body={"name": "a", "login": {"password": "planted"}})
    await operator.call("put_host", id="1", body='{"password": "planted"}')
    assert [record.arguments["body"] for record in records] == [
        {"name": "a", "login": {"password": "[masked]"}},
        {"password": "[masked]"},
    ]


async def test_a_text_is_recorded_up_to_what_looks_secret(operator):
    records = []
    operator.runtime.observers.append(records.append)
    await operator.call("put_host", id="1", body={"note": "She reset her password: two planted words"})
    assert records[0].arguments["body"] == {"note": "She reset her password:[masked]"}


async def test_a_record_keeps_every_target_and_a_long_query(operator):
    records = []
    operator.runtime.observers.append(records.append)
    body = {"ids": [str(10**18 + number) for number in range(300)], "query": "a = 1 or " * 200}
    await operator.call("put_host", id="1", body=body)
    await operator.call("put_host", id="1", body=json.dumps(body))
    assert [record.arguments["body"] for record in records] == [body, body]


async def test_a_bug_in_a_tool_is_an_envelope(operator):
    assert (await operator.call("countdown", start=0))["error"]["category"] == "internal_error"
