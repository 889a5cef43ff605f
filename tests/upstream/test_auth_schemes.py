import asyncio
import base64
import itertools
from urllib.parse import parse_qs

import pytest

from support.fleets import EVERY_TIER, KEY, Scripted
from watchword.sandbox import Response, faults

BASIC = "Basic " + base64.b64encode(f"ann:{KEY}".encode()).decode()
TOKEN_MODE = {"FLEET_MODE": "token", "FLEET_USER": "ann"}


def hand_out_tokens(fleet, life=3600):
    numbers = itertools.count(1)
    fleet.answers["/token"] = lambda _: {"token": f"fetched-token-{next(numbers)}", "life": life}


@pytest.mark.parametrize(
    ("mode", "header", "value"),
    [
        ("key", "Authorization", f"ApiToken {KEY}"),
        (" Basic", "Authorization", BASIC),
        ("signed", "X-Signature", "GET:20"),
    ],
)
async def test_each_scheme_signs_the_request(serve_fleet, fleet, mode, header, value):
    async with serve_fleet(FLEET_MODE=mode, FLEET_USER="ann", FLEET_ACCOUNT="east") as client:
        await client.data("list_hosts")
    sent = fleet.log[0].request.headers
    assert (sent[header], sent["X-Account"]) == (value, "east")


async def test_a_key_that_was_pasted_with_its_scheme_gets_no_second(serve_fleet, fleet):
    async with serve_fleet(FLEET_KEY=f"ApiToken {KEY}") as client:
        await client.data("list_hosts")
    assert fleet.log[0].request.headers["Authorization"] == f"ApiToken {KEY}"


async def test_a_key_in_the_query_stays_out_of_the_envelope(serve_fleet, fleet):
    async with serve_fleet(FLEET_MODE="query") as client:
        result = await client.call("list_hosts", limit=1)
    assert fleet.log[0].request.query == {"limit": "1", "api_key": KEY}
    assert result["request"]["query_keys"] == ["limit"]


async def test_the_next_key_is_tried_when_one_is_refused(serve_fleet, fleet):
    fleet.inject(faults.status(403))
    async with serve_fleet(FLEET_SPARE_KEY="the-spare-key") as client:
        await client.data("list_hosts")
    keys = [request.headers["Authorization"] for request in fleet.requests()]
    assert keys == [f"ApiToken {KEY}", "ApiToken the-spare-key"]


async def test_oauth_client_credentials(serve_fleet, fleet):
    fleet.answers["/token"] = {"access_token": "oauth-token-1", "expires_in": 3600}
    async with serve_fleet(FLEET_MODE="oauth", FLEET_USER="ann") as client:
        await client.data("list_hosts")
        await client.data("list_hosts")
    handshake, first, second = fleet.requests()
    assert parse_qs(handshake.body.decode()) == {"grant_type": ["client_credentials"], "scope": ["hosts"]}
    assert handshake.headers["Authorization"] == BASIC
    assert first.headers["Authorization"] == second.headers["Authorization"] == "Bearer oauth-token-1"


async def test_oauth_client_credentials_in_the_form(serve_fleet, fleet):
    fleet.answers["/token"] = {"access_token": "oauth-token-1", "expires_in": 3600}
    async with serve_fleet(FLEET_MODE="oauth_form", FLEET_USER="ann") as client:
        await client.data("list_hosts")
    handshake, _ = fleet.requests()
    form = parse_qs(handshake.body.decode())
    assert (form["client_id"], form["client_secret"]) == (["ann"], [KEY])
    assert "Authorization" not in handshake.headers


async def test_callers_share_one_token_and_one_renewal(serve_fleet, fleet):
    hand_out_tokens(fleet)
    async with serve_fleet(**TOKEN_MODE) as client:
        await asyncio.gather(*(client.data("list_hosts") for _ in range(12)))
        assert len(fleet.requests("POST", "/token")) == 1
        fleet.fault_hook = lambda r: (
            faults.status(401) if r.headers.get("Authorization", "").endswith("-1") else None
        )
        await asyncio.gather(*(client.data("list_hosts") for _ in range(12)))
    assert len(fleet.requests("POST", "/token")) == 2


async def test_a_lapsed_token_is_renewed_before_use(serve_fleet, fleet):
    hand_out_tokens(fleet, life=1e-9)
    async with serve_fleet(**TOKEN_MODE) as client:
        await client.data("list_hosts")
        await client.data("list_hosts")
    assert fleet.requests("GET")[1].headers["Authorization"] == "Bearer fetched-token-2"


async def test_a_failed_handshake_keeps_the_reason_and_leaves_no_write_in_doubt(serve_fleet, fleet):
    fleet.answers["/token"] = Response.json({"message": f"key {KEY} is revoked"}, 403)
    async with serve_fleet(**TOKEN_MODE, **EVERY_TIER) as client:
        error = (await client.call("put_host", id="1", body={}))["error"]
    assert error["category"] == "auth_error"
    assert "key [masked] is revoked" in error["message"]
    assert "may have happened" not in error["message"]
    assert fleet.lines == ["POST /token"]


async def test_a_fetched_token_is_scrubbed_from_replies(serve_fleet, fleet):
    hand_out_tokens(fleet)
    fleet.answers["/v1/report"] = lambda request: {"you": request.headers["Authorization"]}
    async with serve_fleet(**TOKEN_MODE) as client:
        assert await client.data("get_report") == {"you": "Bearer [masked]"}


async def test_redirects_are_not_followed_and_cookies_not_kept(operator, fleet):
    with Scripted() as elsewhere:
        fleet.inject(faults.reply(Response(307, headers={"Location": elsewhere.url, "Set-Cookie": "s=1"})))
        assert "redirect" in (await operator.call("list_hosts"))["error"]["message"]
        await operator.data("list_hosts")
    assert elsewhere.lines == []
    assert "Cookie" not in fleet.log[1].request.headers


async def test_a_missing_setting_of_an_optional_api_fails_only_its_tools(operator):
    error = (await operator.call("list_logs"))["error"]
    assert (error["category"], error["message"]) == ("configuration_error", "FLEET_LOGS_URL is not set.")
