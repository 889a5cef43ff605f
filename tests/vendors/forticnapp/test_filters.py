"""The API answers a wrong filter with no rows, which an agent would report as "there are none"."""

import re

import pytest
from watchword_vendors.forticnapp.fields import documented_fields

from watchword.sandbox import faults
from watchword.testing import connect

ALERTS = "forticnapp_alerts_search"
VULNERABILITIES = "forticnapp_vulnerabilities_hosts_search"
MACHINES = "forticnapp_entities_machines_search"
LQL = "forticnapp_queries_execute_by_post_create"
HALF_AN_HOUR = {"startTime": "2025-03-01T08:00:00Z", "endTime": "2025-03-01T08:30:00Z"}


def where(field, expression, operand):
    key = "values" if isinstance(operand, list) else "value"
    return {"filters": [{"field": field, "expression": expression, key: operand}]}


def both(field, *values):
    return {"filters": [{"field": field, "expression": "eq", "value": value} for value in values]}


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        (ALERTS, where("severity", "eq", "critical"), "write this severity as 'Critical'"),
        (ALERTS, where("severity", "eq", "Severe"), "one of: Critical, High, Medium, Low, Info."),
        (ALERTS, where("status", "eq", "OPEN"), "as 'Open'"),
        (ALERTS, where("subCategory", "eq", "cloud_activity"), "as 'Cloud Activity'"),
        (ALERTS, {"filters": [{"field": "status", "expression": "eq"}]}, "eq needs `value`"),
        (VULNERABILITIES, where("severity", "not_in", ["Low", "info"]), "as 'Info'"),
        (VULNERABILITIES, where("severity", "ge", "High"), "by the alphabet"),
        (VULNERABILITIES, where("severity", "in", "High"), "in needs `values`"),
        ("forticnapp_policies_search", {"body": where("severity", "eq", "High")}, "as 'high'"),
        ("forticnapp_vulnerability_observations_hosts_search", where("fixable", "eq", "true"), "1, 0"),
        ("forticnapp_inventory_search", {}, "AWS, Azure, GCP"),
        (ALERTS, where("alertType", "eq", "Security group changed"), "a code, not the alert's name"),
        (ALERTS, both("severity", "Critical", "High"), "Ask once for each value"),
        (MACHINES, both("hostname", "web-01", "web-02"), "one filter, with `in`"),
        ("forticnapp_entities_containers_search", {"timeFilter": HALF_AN_HOUR}, "under one hour"),
    ],
)
async def test_a_filter_known_to_be_wrong_is_refused_unsent(client, tenant, tool, arguments, advice):
    error = (await client.call(tool, **arguments))["error"]
    assert error["category"] == "validation_error" and advice in error["message"]
    assert not [request for request in tenant.requests() if request.path.endswith("/search")]


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        (MACHINES, where("machineTags.Env", "eq", "Prod"), "another letter case"),
        (MACHINES, where("hostname", "eq", "web-01.larkspur.example"), "short or its full name"),
        (MACHINES, where("hostname", "ilike", "web"), "put %"),
        ("forticnapp_inventory_search", {"csp": "GCP"}, "collected daily"),
    ],
)
async def test_an_empty_result_says_what_may_hide_rows(client, tool, arguments, advice):
    result = await client.call(tool, **arguments)
    assert result["data"] == {"data": []} and advice in result["notes"][0]


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        (MACHINES, where("colour", "eq", "red"), "Their fields: endTime, entityType, hostname"),
        (MACHINES, where("hostName", "eq", "web-01"), "Did you mean 'hostname'"),
        ("forticnapp_activities_user_logins_search", where("hostname", "eq", "web-01"), "`mid`"),
        (ALERTS, where("status", "eq", "New"), "Known values: Open, Closed."),
        (VULNERABILITIES, where("severity", "in", ["Severe"]), "Known values: Critical"),
        ("forticnapp_inventory_search", {"csp": "AWS", "timeFilter": HALF_AN_HOUR}, "at least 24 hours"),
    ],
)
async def test_an_empty_result_that_proves_nothing_is_an_error(client, tool, arguments, advice):
    result = await client.call(tool, **arguments)
    assert not result["success"] and advice in result["error"]["message"]


async def test_a_field_that_is_not_documented_works_where_rows_have_it(client, tenant):
    tenant.accounts["larkspur"].telemetry["Entities/Machines"][0]["colour"] = "red"
    assert len((await client.data(MACHINES, **where("colour", "eq", "red")))["data"]) == 1


async def test_every_field_that_a_description_offers_is_a_known_one(client):
    for name, tool in (await client.tools()).items():
        if offered := re.search(r"Fields: (.*?)\.( |$)", tool["description"]):
            known = documented_fields(tool["_meta"]["watchword"]["path"][8:].removesuffix("/search"))
            fields = {re.split(r"[. ]", field)[0] for field in re.sub(r"\(.*?\)", "", offered[1]).split(", ")}
            assert name == ALERTS or fields <= set(known), name


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        (ALERTS, where("alertId", "eq", "x"), '{"field": "severity", "expression": "eq", "value": "High"}'),
        (MACHINES, where("zzz", "eq", "1"), "a search without filters shows them all"),
        (LQL, {"body": {"query": {"queryText": "{ zzz }"}}}, "forticnapp_datasources_list"),
    ],
)
async def test_a_rejected_search_gives_the_reason_and_a_way_on(client, tenant, tool, arguments, advice):
    await client.data("forticnapp_user_profile_list")
    tenant.inject(faults.status(400, json={"message": "Unknown name zzz"}))
    message = (await client.call(tool, **arguments))["error"]["message"]
    assert "Unknown name zzz" in message and advice in message


async def test_a_filter_on_a_field_that_alerts_lack_is_told_the_fields(client):
    error = (await client.call(ALERTS, **where("zzz", "eq", "1")))["error"]
    assert "alertType, severity, status" in error["message"]


async def test_a_sound_search_has_no_note(client):
    found = await client.call(VULNERABILITIES, **where("severity", "ilike", "critical"))
    none = await client.call(ALERTS, **where("source", "eq", "GCP"))
    assert found["data"]["data"] and not none["data"]["data"]
    assert "notes" not in found | none


async def test_a_select_that_misses_shows_one_that_would_not(client):
    missed = await client.call("forticnapp_alerts_list", select="data.data[].alertId")
    assert missed["notes"][0].endswith("as in data[].alertId.")
    assert 48158 in await client.data("forticnapp_alerts_list", select="data[].alertId")


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("forticnapp_alerts_get", {"alertId": 48158}, "One of: Details, "),
        ("forticnapp_alerts_close", {"alertId": 48158}, "An object with reason."),
        ("forticnapp_alerts_comment", {"alertId": 48158, "comment": "x"}, "It belongs inside body."),
        (ALERTS, {"filters": [{"field": "status"}]}, "filters[0] needs expression. expression: One of: eq."),
    ],
)
async def test_a_missing_argument_is_described(all_tiers, tool, arguments, advice):
    async with connect(all_tiers) as client:
        assert advice in (await client.call(tool, **arguments))["error"]["message"]
