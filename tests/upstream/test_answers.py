"""Which replies are answers, and answers that come in a status line, a header or a redirect."""

import gzip
import json

import pytest

from support.fleets import Scripted
from watchword.sandbox import Response, faults

BLOCKED = "Request blocked by policy"


@pytest.mark.parametrize("media_type", ["text/plain", "application/json", "application/xml", "text/html", ""])
async def test_a_gateways_message_is_no_answer_where_json_is_due(depot, fleet, media_type):
    fleet.inject(faults.reply(Response.content(BLOCKED, media_type)), times=3)
    declared, undeclared = await depot.call("list_crates", name="invoice.html"), await depot.call("ping")
    change = await depot.call("add_crate", body={})
    assert all(BLOCKED in result["error"]["message"] for result in (declared, undeclared, change))
    assert "may have happened" in change["error"]["message"]


async def test_a_statuss_own_words_and_a_bare_json_value_are_answers(depot, fleet):
    fleet.answers |= {"/crates": Response.content("Created", "text/plain", 201)}
    fleet.answers |= {"/ping": Response.content("true", "text/plain")}
    assert (await depot.data("add_crate", body={}), await depot.data("ping")) == (None, True)


async def test_a_web_page_is_an_answer_only_if_it_is_declared_and_chosen(depot, fleet):
    fleet.answers["/invoice"] = Response.content("<html>Total: 5</html>", "text/html")
    assert (
        "web page" in (await depot.call("get_invoice", format="pdf", name="invoice.html"))["error"]["message"]
    )
    assert await depot.data("get_invoice", format="HTML") == "<html>Total: 5</html>"
    fleet.answers["/invoice"] = Response.content("12", "text/plain")
    assert await depot.data("get_invoice") == "12"


async def test_accept_names_what_the_operation_declares(depot, fleet):
    fleet.answers["/report"] = Response.content("a,b\n1,2\n", "text/csv")
    assert await depot.data("get_report") == "a,b\n1,2\n"
    await depot.data("list_versioned")
    assert [request.headers["Accept"] for request in fleet.requests()] == [
        "text/csv",
        "application/vnd.depot.v2+json",
    ]


async def test_no_body_is_an_error_only_where_data_is_due(depot, fleet):
    fleet.inject(faults.reply(Response(200)), times=20)
    assert "no body" in (await depot.call("list_crates"))["error"]["message"]
    assert [(await depot.call(tool))["success"] for tool in ("ping", "get_report", "count_crates")] == [
        True
    ] * 3


async def test_location_and_declared_headers_are_shown_but_no_cookie_or_secret(depot, fleet):
    headers = {
        "Location": "https://ann:planted@depot.example/crates/7?access_token=planted&view=full",
        "entity-id": "7",
        "Set-Cookie": "s=planted",
        "X-Auth-Token": "planted",
        "X-Undeclared": "1",
    }
    fleet.answers["/crates"] = Response(201, headers=headers)
    assert (await depot.call("add_crate", body={}))["headers"] == {
        "Location": "https://ann:[masked]@depot.example/crates/7?access_token=[masked]&view=full",
        "Entity-Id": "7",
    }
    assert "headers" not in await depot.call("ping")


async def test_head_answers_with_its_headers(depot, fleet):
    fleet.answers["/crates"] = Response(200, headers={"X-Total-Count": "56", "ETag": '"a"'})
    assert (await depot.call("count_crates"))["headers"].items() >= {("x-total-count", "56"), ("ETag", '"a"')}


async def test_a_202_is_accepted_and_not_done(depot, fleet):
    fleet.answers["/crates"] = Response(202, headers={"Location": "/jobs/1"})
    result = await depot.call("add_crate", body={})
    assert (result["success"], result["headers"]) == (True, {"Location": "/jobs/1"})
    assert "not known to be done" in result["notes"][0]


async def test_only_a_declared_redirect_is_an_answer_and_none_is_followed(depot, fleet):
    with Scripted() as elsewhere:
        link = f"{elsewhere.url}/file?X-Amz-Credential=a&X-Amz-Signature=b"
        fleet.inject(faults.reply(Response(302, b"<a>Found</a>", {"Location": link})), times=2)
        declared, undeclared = await depot.call("download"), await depot.call("ping")
    assert (declared["success"], declared["status_code"], declared["headers"]) == (
        True,
        302,
        {"Location": link},
    )
    assert (undeclared["success"], elsewhere.lines) == (False, [])


async def test_not_modified_answers_only_a_conditional_request(depot, fleet):
    fleet.answers["/ping"] = Response(304)
    assert "Nothing has changed" in (await depot.call("ping", **{"If-None-Match": '"a"'}))["notes"][0]
    assert not (await depot.call("ping"))["success"]


@pytest.mark.parametrize(("span", "has_more"), [("0-1/9", True), ("0-1/*", True), ("0-1/2", False)])
async def test_partial_content_does_not_pass_for_the_whole(depot, fleet, span, has_more):
    fleet.answers["/crates"] = Response.json([1, 2], 206, headers={"Content-Range": span})
    result = await depot.call("list_crates")
    assert (result["pagination"] or {}).get("has_more", False) == has_more


async def test_a_207_with_a_failed_part_is_no_success(depot, fleet):
    parts = [{"id": 1, "status": 201}, {"id": 2, "status": 409}]
    fleet.answers["/crates"] = Response.json(parts, 207)
    result = await depot.call("add_crate", body={})
    assert (result["data"], result["error"]["retryable"]) == (parts, False)
    assert result["error"]["message"].startswith("1 of this change's 2 parts failed")
    fleet.answers["/crates"] = Response.json(parts[:1], 207)
    assert (await depot.call("add_crate", body={}))["success"]


async def test_a_manifest_can_name_a_lasting_status_and_a_function_that_finds_refusals(depot, fleet):
    fleet.answers |= {"/query": Response.json({}, 500), "/crates": {"made": []}}
    assert not (await depot.call("query", body={}))["error"]["retryable"]
    assert (await depot.call("add_crate", body={}))["error"]["message"] == "No crate was made."
    assert fleet.lines == ["POST /query", "POST /crates"]


@pytest.mark.parametrize(
    ("text", "label", "encoding"),
    [
        ("专业", "GBK", "gbk"),
        ("镕", "gb2312", "gbk"),
        ("café", "ISO-8859-1", "latin-1"),
        ("café", "ISO-8859-1", "utf-8"),
        ("café", "utf-8", "utf-16"),
        ("café", "utf8mb4", "utf-8"),
        ("café", "idna", "utf-8"),
        ("café", "zlib", "utf-8"),
    ],
)
async def test_a_reply_is_read_in_its_charset_and_masked_there(depot, fleet, text, label, encoding):
    body = json.dumps({"message": text, "password": "planted"}, ensure_ascii=False).encode(encoding)
    for status in (200, 400):
        fleet.answers["/crates"] = Response.content(body, f"application/json; charset={label}", status)
        assert (await depot.call("list_crates"))["data"] == {"message": text, "password": "[masked]"}


async def test_gzip_beside_identity_is_decoded_and_gzip_twice_is_refused(depot, fleet):
    fleet.answers["/crates"] = Response(200, gzip.compress(b"[1]"), {"Content-Encoding": "identity, gzip"})
    assert await depot.data("list_crates") == [1]
    fleet.answers["/crates"] = Response(
        200, gzip.compress(gzip.compress(b"[1]")), {"Content-Encoding": "gzip, gzip"}
    )
    assert "only gzip was asked for" in (await depot.call("list_crates"))["error"]["message"]


@pytest.mark.parametrize("status", [200, 502])
async def test_a_change_whose_reply_is_900_levels_deep_is_done_or_in_doubt(operator, fleet, status):
    deep = '{"a":' * 900 + '{"password":"planted","key":"fleet-key-0123456789"}' + "}" * 900
    fleet.answers["/v1/hosts/1"] = Response.content(deep, "application/json", status)
    result = await operator.call("put_host", id="1", body={})
    assert result["success"] or "may have happened" in result["error"]["message"]
    assert (result["error"] or {}).get("category") != "internal_error"
    assert not any(secret in json.dumps(result) for secret in ("planted", "fleet-key"))


async def test_json_lines_count_against_the_limit_on_values(depot, fleet):
    headers = {"Content-Encoding": "gzip", "Content-Type": "application/x-ndjson"}
    fleet.answers["/crates"] = Response(200, gzip.compress(b"1\n" * 10_000_001, 1), headers)
    assert "10,000,000 values" in (await depot.call("list_crates"))["error"]["message"]


async def test_a_byte_that_is_no_text_does_not_fail_its_list(depot, fleet):
    fleet.answers["/crates"] = Response.content(b'["caf\xc3", 1e999, NaN]', "application/json")
    result = await depot.call("list_crates")
    assert result["data"] == ["caf\ufffd", "1e999", "NaN"]
    assert "U+FFFD" in result["notes"][0]


async def test_a_redirect_that_is_no_answer_says_where_it_leads(depot, fleet):
    fleet.inject(faults.redirect("https://ann:planted@sso.example/login?ticket=planted", 303))
    message = (await depot.call("add_crate", body={}))["error"]["message"]
    assert "a redirect to https://ann:[masked]@sso.example/login, which" in message
    assert "may have happened" in message
