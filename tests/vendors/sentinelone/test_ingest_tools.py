"""Logs, indicators and alerts sent to the ingest host."""

import gzip
import json
from datetime import UTC, datetime

from watchword_vendors.sentinelone.sandbox.access import ACCOUNT_ID, LOG_WRITE_KEY, TOKEN
from watchword_vendors.sentinelone.tools import ocsf

from support.s1 import refusal
from watchword.sandbox import faults


def inline_alert(**changes):
    return ocsf.alert(ocsf.indicator("host", "file", "0" * 64, datetime.now(UTC)), "Mine", "") | changes


async def titles(client, text):
    return [alert["name"] for alert in (await client.data("uam_list_alerts", searchText=text))["alerts"]]


async def test_raw_lines_arrive_with_their_parser_and_fields(client, tenant):
    fields = {"dataSource.name": "a&b=c", "n": 1}
    sent = await client.data("hec_ingest", logContent="één\ntwo", scope=ACCOUNT_ID, parser="p", fields=fields)
    (request,) = tenant.requests()
    assert gzip.decompress(request.body).decode() == "één\ntwo"
    assert request.query == {"sourcetype": "p", "dataSource.name": "a&b=c", "n": "1"}
    assert (sent["status"], sent["endpoint"], sent["body"]["code"]) == (200, "raw", 0)
    assert sent["url"].startswith(f"{tenant.url}/services/collector/raw?")


async def test_an_event_keeps_its_own_time(client, tenant):
    line = json.dumps({"time": 1700000000, "event": "x"})
    arguments = {"endpoint": "event", "compress": False, "isParsed": True}
    await client.data("hec_ingest", logContent=line, scope=ACCOUNT_ID, **arguments)
    assert (tenant.lake.events[-1]["timestamp"], tenant.lake.events[-1]["isParsed"]) == (
        1700000000000,
        "true",
    )


async def test_ingest_is_repeated_after_a_429_and_never_after_a_5xx(client, tenant):
    before = len(tenant.lake.events)
    tenant.inject(faults.status(429), faults.status(503, after=True))
    assert "may have happened" in refusal(await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID))
    assert (len(tenant.log), len(tenant.lake.events)) == (2, before + 2)
    tenant.inject(faults.status(200, json={"text": "No data", "code": 5}))
    assert "No data" in refusal(await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID))
    tenant.inject(faults.status(200, json={}))
    assert "unknown" in refusal(await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID))


async def test_what_would_be_refused_or_dropped_is_not_sent(client, tenant):
    for tool, arguments, said in [
        ("hec_ingest", {"logContent": " \n"}, "empty"),
        ("hec_ingest", {"logContent": "é" * 5_000_001}, "10 MB"),
        ("hec_ingest", {"logContent": "x", "fields": {"Host": "a"}}, "reserves"),
        ("hec_ingest", {"logContent": "x", "scope": "1:2:3"}, "ACCOUNT_ID[:SITE_ID]"),
        ("uam_post_alert", {"alert": [inline_alert()]}, "object"),
        ("uam_post_alert", {"alert": inline_alert(class_uid=2002)}, "99602001"),
        ("uam_post_alert", {"alert": inline_alert(resources=[{}, {}])}, "only one"),
        ("uam_post_alert", {"alert": inline_alert(finding_info={"related_events": [{}]})}, "lacks uid"),
        ("uam_post_indicators", {"indicators": [{"file": {"hashes": {"sha256": "0"}}}]}, "file.hashes"),
        ("uam_ingest_alert", {"sha256": "abc"}, "sha256"),
    ]:
        assert said in refusal(await client.call(tool, **{"scope": ACCOUNT_ID, **arguments}))
    assert tenant.log == []


async def test_the_log_write_key_signs_logs_and_nothing_else(serve, tenant):
    tenant.token.writes_logs = False
    async with serve() as client:
        refused = await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID)
        assert "User token not allowed" in refusal(refused) and "S1_HEC_TOKEN" in refusal(refused)
    async with serve(S1_HEC_TOKEN=LOG_WRITE_KEY) as client:
        sent = await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID)
        assert sent["success"] and "`scope` had no effect" in sent["notes"][0]
        await client.data("uam_ingest_alert", scope=ACCOUNT_ID)
        tenant.inject(faults.status(403))
        refusal(await client.call("hec_ingest", logContent="x", scope=ACCOUNT_ID))
    keys = [request.headers["Authorization"].removeprefix("Bearer ") for request in tenant.requests()]
    assert keys == [TOKEN, LOG_WRITE_KEY, TOKEN, LOG_WRITE_KEY]


async def test_a_test_alert_carries_its_indicator(client, tenant):
    made = await client.data("uam_ingest_alert", scope=ACCOUNT_ID, inline=False, sleep_ms=60_000)
    assert made.keys() == {"indicator_uid", "alert_uid", "mode", "alert_response", "next_step"}
    assert len(tenant.log) == 1 and await titles(client, "mcp-test-host") == ["MCP Test Alert"]


async def test_indicators_alone_are_refused_with_the_way_that_works(client):
    indicators = [ocsf.indicator("host", "a", "0" * 64, datetime.now(UTC))]
    refused = await client.call("uam_post_indicators", scope=ACCOUNT_ID, indicators=indicators)
    assert "uam_post_alert" in refusal(refused)
    await client.data("uam_post_alert", scope=ACCOUNT_ID, alert=inline_alert())
    assert await titles(client, "Mine") == ["Mine"]
