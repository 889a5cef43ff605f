import base64
import gzip
import json

import pytest

from support.fleets import KEY
from watchword.sandbox import Response, faults


async def test_secrets_are_masked_before_select_in_any_spelling(operator, fleet):
    rows = r'{"login": {"PassWord": "planted"}}, {"p\u0061ssword": {"a": "planted"}}, {"password": null}'
    text = f'{{"data": [{rows}]}}'
    fleet.answers["/v1/hosts"] = Response.content(text, "text/plain")
    rows = await operator.data("list_hosts", select="data")
    assert rows == [{"login": {"PassWord": "[masked]"}}, {"password": "[masked]"}, {"password": None}]
    assert await operator.data("list_hosts", select="data[?login.PassWord == 'planted']") == []


@pytest.mark.parametrize("media_type", ["application/x-ndjson", "application/jsonl"])
async def test_json_lines_become_a_masked_list(operator, fleet, media_type):
    fleet.answers["/v1/hosts"] = Response.content('{"id": 1}\r\n\n{"password": "planted"}\n', media_type)
    assert await operator.data("list_hosts") == [{"id": 1}, {"password": "[masked]"}]
    fleet.answers["/v1/hosts"] = Response.content('{"id": 1}\n{"id"', media_type)
    assert "cut-off JSON" in (await operator.call("list_hosts"))["error"]["message"]


async def test_secrets_are_masked_in_errors(operator, fleet):
    fleet.inject(faults.status(400, json={"message": "hunter2-hunter2 is weak", "password": "planted"}))
    result = json.dumps(await operator.call("put_host", id="1", body={"password": "hunter2-hunter2"}))
    assert "[masked] is weak" in result
    assert "planted" not in result
    assert "hunter2" not in result


async def test_a_reply_that_cannot_be_masked_is_withheld(operator, fleet):
    fleet.answers["/v1/hosts"] = Response.content("planted", "application/pdf")
    result = await operator.call("list_hosts")
    assert (result["data"], result["error"]["category"]) == (None, "permission_denied")


async def test_a_credential_is_handed_out_on_purpose_unless_it_is_ours(operator, fleet):
    fleet.answers["/v1/keys"] = {"password": "brand-new", "current": KEY}
    assert await operator.data("create_key") == {"password": "brand-new", "current": "[masked]"}


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("raw_get", {"path": "/v1/hosts?q=password:a*"}),
        ("raw_get", {"path": "/v1/hosts?$filter=password eq 'a'"}),
        ("list_hosts", {"sortBy": "-password"}),
        ("raw_get", {"path": "/v1/hosts?Password__startswith=a"}),
        ("search_hosts", {"body": {"filters": [{"field": 'login."password"', "value": "a%"}]}}),
        ("search_hosts", {"body": {"filters": [{"field": "login", "value": "%a%"}]}}),
        ("search_hosts", {"body": {"password": {"like": "a"}}}),
        ("put_host", {"id": "1", "body": {"filter": {"password": "a"}}}),
        ("put_host", {"id": "1", "body": {"login": {"password": "[masked]"}}}),
    ],
)
async def test_a_filter_on_a_secret_or_a_mask_sent_back_is_refused(operator, fleet, tool, arguments):
    assert not (await operator.call(tool, **arguments))["success"]
    assert fleet.lines == []


async def test_neighbours_of_a_secret_can_be_filtered_on(operator):
    body = {"filters": [{"field": "login.name", "value": "password"}], "returns": ["login"]}
    assert (await operator.call("search_hosts", body=body))["success"]
    assert (await operator.call("raw_get", path="/v1/hosts?query=password&name=login"))["success"]


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (
            '{"a":9007199254740991,"b":[-9007199254740992]}',
            {"a": 9007199254740991, "b": ["-9007199254740992"]},
        ),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
        ('{"a": 0.12345678901234568}', {"a": 0.12345678901234568}),
        ('\ufeff{"a": NaN}', {"a": "NaN"}),
        ('["\\ud800"]', ["?"]),
    ],
)
async def test_numbers_keep_their_digits(operator, fleet, text, data):
    fleet.answers["/v1/report"] = Response.content(text, "application/json")
    assert await operator.data("get_report") == data


async def test_a_large_number_that_is_made_from_a_reply_keeps_its_digits(operator, fleet):
    fleet.answers["/v1/report"] = fleet.answers["/v1/hosts/count"] = {"by_site": [2**53 - 1, 2]}
    assert await operator.data("get_report", select="sum(by_site)") == "9007199254740993"
    assert (await operator.data("count_hosts"))["count"] == "9007199254740993"


async def test_an_error_inside_a_200_is_an_error(operator, fleet):
    fleet.answers["/v1/report"] = {"error": "the index is offline"}
    fleet.inject(faults.html_error(200), path="/v1/unpaged")
    assert "the index is offline" in (await operator.call("get_report"))["error"]["message"]
    assert "web page" in (await operator.call("unpaged"))["error"]["message"]


async def test_a_notice_reaches_the_envelope(operator, fleet):
    fleet.answers["/v1/hosts/1"] = {"affected": 0}
    assert (await operator.call("put_host", id="1", body={}))["notes"] == ["Nothing matched."]


async def test_a_binary_reply_comes_back_intact(operator, fleet):
    fleet.answers["/v1/report"] = Response.content(bytes(range(256)), "application/pdf")
    resource = (await operator.mcp.call_tool("get_report", {})).content[1].resource
    assert (base64.b64decode(resource.blob), resource.mime_type) == (bytes(range(256)), "application/pdf")


async def test_the_size_limit_counts_decompressed_bytes(operator, fleet):
    body = gzip.compress(b"0" * 101_000_000, compresslevel=1)
    fleet.answers["/v1/report"] = Response(200, body, {"Content-Encoding": "gzip"})
    assert (await operator.call("get_report"))["error"]["category"] == "response_too_large"


async def test_deep_nesting_arrives_as_text_and_absurd_nesting_as_an_error(operator, fleet):
    fleet.answers["/v1/report"] = Response.content("[" * 300 + "]" * 300, "application/json")
    assert json.dumps(await operator.data("get_report")).replace('"', "") == "[" * 300 + "]" * 300
    fleet.answers["/v1/report"] = Response.content("[" * 100_000 + "]" * 100_000, "application/json")
    assert "nested" in (await operator.call("get_report"))["error"]["message"]


async def test_brackets_in_text_neither_hide_depth_nor_count_as_depth(operator, fleet):
    deep = 1
    for _ in range(300):
        deep = ['\\"]]\\', deep]
    fleet.answers["/v1/report"] = {"text": "[" * 300, "deep": deep}
    data = await operator.data("get_report")
    level, depth = data["deep"], 0
    while isinstance(level, list):
        level, depth = level[1], depth + 1
    assert (data["text"], depth, type(level)) == ("[" * 300, 98, str)


async def test_our_own_key_is_found_however_an_encoder_escapes_it(serve_fleet, fleet):
    fleet.answers["/v1/report"] = Response.content(r'["ab\u002Bcdefgh\u003d12"]', "application/json")
    fleet.answers["/v1/hosts"] = Response.content(
        '{"password": "planted"}'.encode("utf-16"), "application/json"
    )
    async with serve_fleet(FLEET_KEY="ab+cdefgh=12") as client:
        assert await client.data("get_report") == ["[masked]"]
        assert (await client.call("list_hosts"))["data"] == {"password": "[masked]"}


async def test_the_databases_password_is_not_scrubbed_from_data(serve_fleet, fleet, tmp_path):
    fleet.answers["/v1/report"] = ["postgresql-14"]
    url = f"postgresql://postgres:postgres@/trail?host={tmp_path}"
    async with serve_fleet(WATCHWORD_DATABASE_URL=url) as client:
        assert await client.data("get_report") == ["postgresql-14"]


async def test_a_write_whose_reply_is_withheld_is_still_done(operator, fleet):
    fleet.answers["/v1/hosts/1"] = Response.content("planted", "application/pdf")
    assert (await operator.data("put_host", id="1", body={})).startswith("Done. This reply can hold secrets")


async def test_select_compares_large_ids_as_they_arrive(operator, fleet):
    fleet.answers["/v1/report"] = [{"id": 225494730938493804}]
    assert await operator.data("get_report", select="length([?id==`225494730938493804`])") == 1
