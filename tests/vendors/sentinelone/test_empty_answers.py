"""An answer that is empty or partial only because of how it was asked for says so."""

import pytest

from support.s1 import V, refusal
from watchword.sandbox import faults

FULL_NAME = "lt-0142.larkspur.example"


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("s1_list_agents", {"computerName": FULL_NAME}, "computerName__contains with ['lt-0142']"),
        ("s1_list_threats", {"computerName__contains": [FULL_NAME]}, "['lt-0142']"),
        ("uam_list_alerts", {"searchText": FULL_NAME}, "'lt-0142'"),
        ("xspm_list_vulnerabilities", {"assetName": FULL_NAME}, "inventory_list_assets"),
        ("powerquery_run", {"query": "dstip='203.0.113.66'"}, "wrong field name"),
        ("powerquery_schema_discover", {"dataSourceName": "sentinelone"}, "case-sensitive"),
        ("powerquery_schema_discover", {"dataSourceName": "SentinelOne"}, "5 events only"),
    ],
)
async def test_the_note_says_what_to_try(client, quick_polls, tool, arguments, advice):
    assert advice in (await client.call(tool, **arguments))["notes"][0]


async def test_a_count_is_not_taken_for_an_empty_list(client):
    assert "notes" not in await client.call("s1_list_agents", computerName="LT-0142", countOnly=True)


async def test_one_kind_of_event_can_be_sampled(client):
    found = await client.data(
        "powerquery_schema_discover", dataSourceName="SentinelOne", eventType="IP Connect"
    )
    assert "dst.ip.address" in found["confirmedFields"]


async def test_a_product_is_known_in_any_letter_case(client):
    exact, typed = [await client.data("uam_list_alerts", detectionProduct=name) for name in ("EDR", " edr")]
    assert typed["totalCount"] == exact["totalCount"] > 0


async def test_an_isolation_without_a_count_is_in_doubt(client, tenant):
    tenant.inject(faults.status(200, json={"data": {}}), method="POST")
    result = await client.call("s1_isolate_agents", body={"filter": {"ids": ["1"]}})
    assert "may have happened" in refusal(result)


async def test_a_hash_of_the_wrong_kind_is_not_called_unknown(client, tenant):
    for tool, arguments, kind in [
        ("s1_get_hash_verdict", {"hash": "a" * 64}, "SHA-256"),
        ("s1_api_get", {"path": f"{V}/hashes/{'a' * 32}/verdict"}, "MD5"),
        ("s1_list_threats", {"contentHashes": ["a" * 40, "a" * 64]}, "SHA-256"),
    ]:
        message = refusal(await client.call(tool, **arguments), "validation_error")
        assert "needs a SHA-1" in message and kind in message
    assert tenant.log == []


async def test_a_rejected_filter_gets_the_reason_and_an_example(client, tenant):
    for tool, arguments, example in [
        ("powerquery_run", {"query": "zzz ~~ 1", "hours": 1}, "powerquery_schema_discover"),
        ("inventory_list_assets", {"filters": {"zzz": "1"}}, "assetCriticality"),
    ]:
        tenant.inject(faults.status(400, json={"message": "No field zzz"}))
        message = refusal(await client.call(tool, **arguments))
        assert "No field zzz" in message and example in message


async def test_workflows_that_end_short_of_the_count_say_so(client, tenant):
    for skip in (0, 50):
        tenant.inject(faults.status(200, json={"data": [], "pagination": {"totalItems": 120}}))
        assert "counts 120" in refusal(await client.call("ha_list_workflows", skip=skip))
