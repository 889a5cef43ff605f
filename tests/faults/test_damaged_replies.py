"""Single cases of what the fault run mixes."""

import asyncio
import json
import socket

import anyio
import httpx
import pytest
from watchword_vendors.sentinelone.sandbox import Tenant

from support.fleets import every_page
from watchword import cassettes
from watchword.sandbox import Response, faults
from watchword.testing import connect
from watchword.upstream import transport

SENT = "hunter2-hunter2"


def web_page(text, status):
    return faults.reply(Response.content(f"<html><pre>{text}</pre></html>", "text/html", status))


async def test_a_write_answered_408_is_in_doubt(operator, fleet):
    fleet.inject(faults.status(408, after=True))
    error = (await operator.call("put_host", id="1", body={}))["error"]
    assert "may have happened" in error["message"]
    assert not error["retryable"]


@pytest.mark.parametrize(
    "fault",
    [
        faults.status(200, json={"error": f"{SENT} is weak"}),
        faults.status(200, json={"warning": f"{SENT} is weak"}),
        web_page(f"{SENT} is weak", 200),
        web_page(f"{SENT} is weak", 502),
    ],
    ids=["error in a 200", "success", "web page", "gateway"],
)
async def test_a_secret_that_was_sent_is_not_quoted_back(operator, fleet, fault):
    fleet.inject(fault)
    result = json.dumps(await operator.call("put_host", id="1", body={"password": SENT}))
    assert "[masked] is weak" in result
    assert SENT not in result


@pytest.mark.parametrize("status", [200, 502])
async def test_a_web_page_that_quotes_a_secret_field_is_not_shown(operator, fleet, status):
    fleet.inject(web_page('{"password": "planted"}', status), times=4)
    result = await operator.call("list_hosts")
    assert not result["success"]
    assert "planted" not in json.dumps(result)


@pytest.mark.parametrize(
    ("link", "second_page"),
    [
        ("/v1/more", {"message": "Try later"}),
        ("/v1/more", Response(204)),
        ("http://[", None),
        ({"href": "/v1/more"}, None),
    ],
    ids=["no list", "no content", "malformed link", "link of another shape"],
)
async def test_a_list_that_breaks_off_says_so(operator, fleet, link, second_page):
    fleet.answers |= {"/v1/hosts": {"data": [1], "total": 2, "next": link}, "/v1/more": second_page}
    last = (await every_page(operator, "list_hosts"))[-1]
    assert last["pagination"]["has_more"]
    assert "rows" in last["notes"][0]


async def test_no_content_ends_a_list_whose_pages_we_count(operator, fleet):
    fleet.answers["/v1/by-id"] = lambda request: None if "after" in request.query else [{"id": 1}]
    assert [page["pagination"]["has_more"] for page in await every_page(operator, "by_id")] == [True, False]


async def test_a_reply_without_its_list_is_not_an_empty_list(operator, fleet):
    fleet.answers["/v1/hosts"] = {"message": "Try later"}
    assert (await operator.call("all_hosts"))["error"]["category"] == "api_error"


async def test_signing_in_needs_no_free_connection(serve_fleet, fleet, monkeypatch):
    monkeypatch.setattr(transport, "MAX_CONNECTIONS", 2)
    fleet.answers["/token"] = {"token": "fetched-token", "life": 1e-9}
    variables = {"FLEET_MODE": "token", "FLEET_USER": "ann", "WATCHWORD_CALL_TIMEOUT": "10"}
    async with serve_fleet(**variables) as client:
        results = await asyncio.gather(*(client.call("list_hosts") for _ in range(6)))
    assert [result["error"] for result in results] == [None] * 6


async def test_a_cassette_keeps_no_secret_from_a_reply_that_is_not_json(fleet, fleet_env, tmp_path):
    fleet.inject(web_page('{"password": "planted-value"}', 200))
    with cassettes.record(tmp_path / "tape.yaml", "fleet", fleet_env, recorded_from="a test") as tape:
        async with connect(tape.env) as client:
            await client.call("list_hosts")
    recorded = (tmp_path / "tape.yaml").read_text()
    assert "/v1/hosts" in recorded
    assert "planted" not in recorded


@pytest.mark.parametrize("parameters", ['REL="Next"', 'title="a=b"; rel=next', 'rel="last next"'])
async def test_a_link_header_is_read_in_any_spelling(operator, fleet, parameters):
    link = f"</v1/other>{';rel=' * 10_000}, </v1/more?f=a;b>; {parameters}"
    fleet.answers |= {"/v1/by-link": Response.json([1], headers={"Link": link}), "/v1/more": [2]}
    assert [page["data"] for page in await every_page(operator, "by_link")] == [[1], [2]]
    assert fleet.log[1].request.query == {"f": "a;b"}


@pytest.mark.parametrize("framing", ["Content-Length: 9\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n"])
def test_a_tenant_does_not_act_on_half_a_request(fleet, framing):
    url = httpx.URL(fleet.url)
    with socket.create_connection((url.host, url.port), timeout=10) as connection:
        connection.sendall(f"PUT /v1/hosts/1 HTTP/1.1\r\n{framing}".encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100) == b""
    assert fleet.lines == []


@pytest.mark.parametrize(
    "fault",
    [web_page('{"token": "planted-token"}', 502), faults.status(502, json={"token": "planted-token"})],
    ids=["web page", "json"],
)
async def test_a_failed_sign_in_does_not_show_the_token_that_it_made(serve_fleet, fleet, fault):
    fleet.inject(fault, path="/token", times=4)
    async with serve_fleet(FLEET_MODE="token", FLEET_USER="ann") as client:
        result = await client.call("list_hosts")
    assert "answered 502" in result["error"]["message"]
    assert "planted" not in json.dumps(result)


async def test_a_reply_of_too_many_values_is_refused(operator, fleet):
    fleet.answers["/v1/hosts"] = Response.content(b"[" + b"[]," * 5_000_000 + b"[]]", "application/json")
    assert (await operator.call("list_hosts"))["error"]["category"] == "response_too_large"


async def test_a_deadline_that_strikes_among_gathered_requests_is_a_timeout():
    with Tenant() as tenant:
        hold = faults.Hold()
        tenant.fault_hook = lambda request: hold if b"GetAlert(" in request.body else None
        variables = {"WATCHWORD_VENDORS": "sentinelone", "WATCHWORD_CALL_TIMEOUT": "2"}
        async with connect(tenant.env() | variables) as client:
            alert_id = (await client.data("uam_list_alerts"))["alerts"][0]["id"]
            result = await client.call("uam_get_alert", alertId=alert_id)
        hold.release.set()
    assert result["error"]["category"] == "timeout"


async def test_cancelling_among_gathered_requests_leaves_the_server_running():
    with Tenant() as tenant:
        hold = faults.Hold()
        tenant.fault_hook = lambda request: hold if b"GetAlert(" in request.body else None
        async with connect(tenant.env() | {"WATCHWORD_VENDORS": "sentinelone"}) as client:
            alerts = (await client.data("uam_list_alerts"))["alerts"]
            async with anyio.create_task_group() as group:
                group.start_soon(lambda: client.call("uam_get_alert", alertId=alerts[0]["id"]))
                await anyio.to_thread.run_sync(hold.arrived.wait)
                await anyio.wait_all_tasks_blocked()
                group.cancel_scope.cancel()
            hold.release.set()
            assert (await client.data("uam_list_alerts"))["alerts"] == alerts
