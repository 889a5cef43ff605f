"""Findings come with names and sentences, and keep TIE's own keys."""

import copy
import json

import pytest

from watchword import MASK
from watchword.sandbox import faults

DOMAIN = {"infrastructureId": 1, "directoryId": 1}
ATTACKS = {"profileId": 1, "resourceType": "directory", "resourceValue": "1"}


def within(original, shown):
    if isinstance(original, dict):
        return all(key in shown and within(value, shown[key]) for key, value in original.items())
    if isinstance(original, list):
        return len(original) == len(shown) and all(map(within, original, shown))
    return original == shown


async def test_a_deviance(serve, tenant):
    deviance = tenant.store.lists["deviances"][1]
    deviance["description"]["template"] = (
        "<%= cn %> can be taken by <%- DangerousAceList %> since <%= When %>."
    )
    async with serve(tenant) as client:
        listed = await client.data("list_deviances_by_directory", **DOMAIN)
        one = await client.data("get_deviance", directoryId=1, id=deviance["id"])
        changed = (await client.data("list_changed_deviances"))["_embedded"]["deviance"]
    assert within(tenant.store.lists["deviances"], listed)
    assert one == listed[1] and one in changed
    assert one["description"]["text"] == (
        "svc-deploy can be taken by larkspur.example\\Service Desk (Reset password) since (When not given)."
    )
    names = [one[key] for key in ("checkerName", "directoryName", "adObjectName", "severity")]
    assert names == ["Risky delegated rights", "LARKSPUR", "svc-deploy", "High"]
    assert one["attributes"][1]["decoded"][0]["rights"] == ["Reset password"]
    assert len(tenant.requests("GET", "/api/checkers")) == 1
    assert tenant.requests("GET", "/api/ad-objects") == []


@pytest.mark.parametrize("count", [2, 120])
async def test_an_alert_says_what_it_is_about(serve, tenant, count):
    lists = tenant.store.lists
    lists["deviances"] = [copy.deepcopy(lists["deviances"][0]) | {"id": n} for n in range(1, count + 1)]
    lists["alerts"] = [lists["alerts"][0] | {"id": n, "devianceId": n} for n in range(1, count + 1)]
    async with serve(tenant, "tie-mcp-server") as client:
        alerts = await client.data("list_profile_alerts", profileId=1, perPage=200)
    about = [(alert["summary"], alert["severity"], alert["adObjectName"]) for alert in alerts]
    assert about == [("A less privileged group controls adm-servers.", "Critical", "adm-servers")] * count
    assert len(tenant.log) < 20


async def test_attacks_events_and_deviant_objects(serve, tenant):
    search = {"expression": {}, "profileId": 1, "directories": [1], "reasons": [], "showIgnored": True}
    async with serve(tenant) as client:
        attack = (await client.data("list_attacks", **ATTACKS))[0]
        event = await client.data("get_event", directoryId=1, id=20_002)
        del search["profileId"]
        [deviant] = await client.data("search_ad_objects", profileId=1, checkerId=1, body=search)
    assert (attack["attackTypeName"], attack["severity"]) == ("DCSync", "Critical")
    assert attack["vector"]["text"] == "dana.reyes asked for password hashes."
    assert event["adObjectName"] == "Domain Admins"
    assert deviant["reasonNames"] == ["Control over privileged accounts"]


async def test_a_name_that_cannot_be_read_does_not_fail_the_list(serve, tenant):
    tenant.inject(faults.status(500), path="/api/checkers")
    async with serve(tenant) as client:
        found = await client.call("list_deviances_by_directory", **DOMAIN)
        again = await client.data("list_deviances_by_directory", **DOMAIN)
    assert (found["data"][0]["checkerName"], "Some names" in found["notes"][0]) == (None, True)
    assert again[0]["checkerName"] == "Control over privileged accounts"


async def test_a_password_attribute_is_in_no_sentence_and_no_export(serve, tenant):
    secret = {"name": "cpassword", "value": '"planted-secret"'}
    deviance, attack = tenant.store.lists["deviances"][0], tenant.store.lists["attacks"][0]
    deviance["attributes"].append(secret)
    deviance["description"]["template"] = "It holds <%= cpassword %>."
    attack["vector"] = {"template": "It sent <%= cpassword %>.", "attributes": [secret]}
    async with serve(tenant) as client:
        shown = [
            await client.data("get_deviance", directoryId=1, id=deviance["id"]),
            await client.data("get_alert", id=1),
            await client.data("list_attacks", **ATTACKS),
            await client.data("get_identity_360", samAccountName="adm-servers"),
            await client.data("export_checker_data", profileId=1, checkerId=1),
            await client.data("export_attacks", **ATTACKS),
        ]
    for text in map(json.dumps, shown):
        assert (MASK in text, "planted-secret" in text) == (True, False)
    assert "asked for weak tickets" in shown[-1]


async def test_a_search_cannot_spell_a_password_attribute_out(serve, tenant):
    async with serve(tenant) as client:
        body = {"expression": {"OR": [{"ms-Mcs-AdmPwd": "s"}]}}
        refused = await client.call("list_deviances_by_checker", profileId=1, checkerId=1, body=body)
    assert (refused["success"], tenant.log) == (False, [])
