"""Bulk actions never hit everything, and destructive ones stay within the operator's limit."""

import re

import pytest
from watchword_vendors.sentinelone.sandbox.access import OFFICE_SITE_ID
from watchword_vendors.sentinelone.sandbox.fleet import LAPTOPS, TERMINALS

from support.s1 import ALERTS_PATH, V, changes, refusal, vendor_document
from watchword import ConfigError
from watchword.sandbox import faults

NO_REBOOT = {"shouldReboot": False}
SELECT_EVERYTHING = [
    {},
    None,
    {"ids": []},
    {"ids": [""]},
    {"ids": None, "query": " "},
    {"ids": ","},
    {"siteIds": [OFFICE_SITE_ID]},
    {"SiteIds": [OFFICE_SITE_ID], "tenant": True},
    {"accountIds": ["1"], "groupIds": [LAPTOPS], "uuids": []},
    {"filteredSiteIds": [OFFICE_SITE_ID]},
    {"idsNin": ["1"]},
    {"limit": 1, "countOnly": True},
    {"tagsData": {}},
]


def ids_of(tenant, count):
    return [agent["id"] for agent in tenant.fleet.agents[:count]]


def disable(client, selection, path="", **extra):
    body = {"filter": selection, "data": NO_REBOOT}
    return client.call("s1_api_post", path=f"{V}/agents/actions/disable-agent{path}", body=body, **extra)


async def test_a_filter_that_selects_everything_is_refused_at_any_tier(client, tenant):
    for selection in SELECT_EVERYTHING:
        assert re.search("hit everything|one id in each", refusal(await disable(client, selection))), (
            selection
        )
        scan = {"filter": selection}
        refusal(await client.call("s1_api_post", path=f"{V}/agents/actions/initiate-scan", body=scan))
        refusal(await client.call("s1_start_scan", body=scan))
    assert tenant.log == []


async def test_every_documented_bulk_action_refuses_an_empty_filter(client, tenant, shared):
    vendor, checked = vendor_document(shared), 0
    for method, path in vendor.operations:
        if method == "GET" or re.search("/xdr/|can-start|capability", path):
            continue
        body = vendor.body(method, path)
        keys = (body or {}).get("properties", {}).get("filter", {}).get("properties", {})
        if not {"ids", "uuids", "query", "tagIds"} & keys.keys():
            continue
        for empty in ({}, {"filter": {}}, {"filter": {"accountIds": ["1"]}}):
            concrete = re.sub(r"\{.*?\}", "77", path)
            envelope = await client.call(f"s1_api_{method.lower()}", path=concrete, body=empty)
            assert "would hit everything" in refusal(envelope, "permission_denied"), (method, path)
        checked += 1
    assert checked > 90
    assert tenant.log == []


async def test_ids_count_themselves_up_to_the_limit(client, tenant):
    message = refusal(await client.call("s1_isolate_agents", body={"filter": {"ids": ids_of(tenant, 26)}}))
    assert "hit 26 " in message and "at most 25" in message and "S1_MAX_TARGETS" in message
    assert tenant.log == []
    selection = {"ids": ids_of(tenant, 25) * 2, "uuids": []}
    assert await client.data("s1_isolate_agents", body={"filter": selection}) == {"data": {"affected": 25}}
    assert len(changes(tenant)) == 1


async def test_any_other_filter_is_sent_as_the_ids_that_it_matches(client, tenant):
    assert "hit 40 " in refusal(await disable(client, {"computerName__contains": ["DEPOT"]}))
    assert "hit 40 " in refusal(
        await client.call("s1_isolate_agents", body={"filter": {"groupIds": [TERMINALS]}})
    )
    assert changes(tenant) == []
    tenant.forget()
    done = await disable(client, {"osTypes": ["macos", "linux"], "isActive": [True]})
    assert tenant.requests()[0].query == {"osTypes": "macos,linux", "isActive": "true", "limit": "200"}
    others = [agent["id"] for agent in tenant.fleet.agents if agent["osType"] != "windows"]
    assert [request.json["filter"] for request in changes(tenant)] == [{"ids": others}]
    assert done["data"] == {"data": {"affected": 7}}


async def test_ids_beside_another_condition_do_not_vouch_for_it(client, tenant):
    many = {"data": [{"id": "1"}], "pagination": {"totalItems": 900, "nextCursor": "a"}}
    tenant.inject(faults.status(200, json=many), method="GET")
    refusal(await disable(client, {"ids": ["1"], "filterId": "5"}), "permission_denied")
    assert "hit 26 " in refusal(await disable(client, {"ids": ids_of(tenant, 26), "infected": True}))
    assert changes(tenant) == []


@pytest.mark.parametrize(
    "fault",
    [
        faults.status(403),
        faults.status(503),
        faults.html_error(200),
        faults.status(200, json={"data": [{"id": "1"}], "pagination": {"totalItems": 2}}),
        faults.status(200, json={"pagination": {"totalItems": None}}),
        faults.status(200, json={"pagination": {"totalItems": True}}),
    ],
)
async def test_a_look_up_that_fails_refuses_the_action(client, tenant, fault):
    tenant.inject(fault, method="GET", times=9)
    assert "could not be listed" in refusal(await disable(client, {"infected": True}), "permission_denied")
    assert changes(tenant) == []


async def test_odd_spellings_cannot_hide_targets_from_the_count(client, tenant):
    many = ids_of(tenant, 30)
    for selection in (
        {"ids": ",".join(many)},
        {"ids": [",".join(many)]},
        {"ids": [many]},
        {"ids": ["1"], "IDS": many},
        {"ids": ["1", None]},
        {"computerName__contains": ["DEPOT"], "skipCount": True, "limit": 1, "skip": 39},
        {"computerName__contains": ["nothing", ""]},
        {"computerName__contains": ["a,b"]},
        {"hostname": "LT-0142"},
        {"tagsData": {"tier": ["critical"]}},
        '{"ids": ["1"]}',
        [{"ids": ["1"]}],
    ):
        refusal(await disable(client, selection), "permission_denied")
    for path in (f"?ids={','.join(many)}", "?_method=DELETE", ";x", "%20", "."):
        refusal(await disable(client, {"ids": ["1"]}, path), "permission_denied")
    assert changes(tenant) == []


async def test_targets_listed_outside_a_filter_are_held_too(client, tenant):
    many = [str(number) for number in range(26)]
    unified = "/xdr/action-controller/perform-unified-action"
    for tool, path, body, said in [
        ("delete", "/exclusions", {"data": {"ids": many}}, "hit 26 "),
        ("delete", "/restrictions", {"data": {"ids": []}}, "is empty"),
        ("delete", "/threat-intelligence/iocs", {"filter": {"uuids": many}}, "hit 26 "),
        ("delete", f"/xdr/assets/tags/rules?ids={','.join(many)}", {}, "hit 26 "),
        ("delete", "/something-new", {"filter": {}}, "would hit everything"),
        (
            "post",
            "/threats/mitigate-alerts",
            {"data": {"alerts": [{"agentId": n} for n in many]}},
            "hit 26 ",
        ),
        ("post", unified, {"id__in": {"a": many[:13], "b": many[13:]}}, "hit 26 "),
        ("post", unified, {"actionPath": "x"}, "is empty"),
        ("post", unified, {"id__in": {"a": ["1"]}, "id__nin": {"b": ["1"]}}, "no other filter"),
        ("post", "/xdr/assets/action?siteIds=1", {"actionName": "clear_tags"}, "would hit everything"),
        (
            "put",
            "/detection-library/platform-rules/disable",
            {"scopeLevel": "global"},
            "would hit everything",
        ),
    ]:
        assert said in refusal(await client.call(f"s1_api_{tool}", path=V + path, body=body)), path
    assert tenant.log == []


async def test_the_count_of_rules_includes_the_scheduled_ones(serve, tenant):
    async with serve(S1_MAX_TARGETS="1") as client:
        assert "hit 2 " in refusal(
            await client.call("s1_delete_rules", body={"filter": {"severities": ["High"]}})
        )
    assert len(tenant.fleet.rules) == 2


async def test_a_write_that_reaches_endpoints_is_held_to_the_limit(client, tenant):
    for tool in ("s1_reconnect_agents", "s1_start_scan", "s1_fetch_agent_logs"):
        for selection in ({"computerName__contains": ["DEPOT"]}, {"ids": ids_of(tenant, 40)}):
            message = refusal(await client.call(tool, body={"filter": selection}))
            assert "hit 40 " in message and "S1_MAX_TARGETS" in message
    assert changes(tenant) == []


@pytest.mark.parametrize("selection", [{"groupIds": [LAPTOPS]}, {"computerName": "LT-0142"}])
async def test_isolating_and_reconnecting_take_the_same_filters(client, tenant, selection):
    def isolated():
        return [agent for agent in tenant.fleet.agents if agent["networkStatus"] == "disconnected"]

    await client.data("s1_isolate_agents", body={"filter": selection})
    assert len(isolated()) == (8 if "groupIds" in selection else 1)
    await client.data("s1_reconnect_agents", body={"filter": selection})
    assert isolated() == []


async def test_isolating_by_a_name_that_nobody_has_sends_nothing(client, tenant):
    missed = await client.call("s1_isolate_agents", body={"filter": {"computerName": "LT-9999"}})
    assert "matches nothing" in refusal(missed) and changes(tenant) == []


async def test_a_blank_that_would_widen_a_change_is_refused(client, tenant):
    for blank in ({"ids": []}, {"computerName": " "}, {"siteIds": []}, {"uuids": None}):
        assert "is empty" in refusal(await disable(client, {"osTypes": ["macos"], **blank}))
    data = {"type": "black_hash", "osType": "linux", "value": "0" * 40}
    for scope in ({"siteIds": []}, {"accountIds": ["1"], "groupIds": [""]}):
        assert "widens" in refusal(await client.call("s1_block_hash", body={"data": data, "filter": scope}))
    new = {"fieldId": "status", "stringEqual": {"value": "NEW"}}
    assert "no value" in refusal(await act(client, {"or": [{"and": [new, by_ids()]}]}))
    assert tenant.log == []


async def test_a_rule_that_responds_is_saved_in_a_scope(client, tenant):
    rule = {"name": "r", "queryType": "events", "severity": "Low", "status": "Active"}
    rule |= {"expirationMode": "Permanent", "networkQuarantine": True}
    body = {"data": rule, "filter": {"siteIds": [OFFICE_SITE_ID]}}
    assert (await client.data("s1_create_rule", body=body, dry_run=True))["tier"] == "destructive"
    made = await client.data("s1_create_rule", body=body)
    await client.data("s1_update_rule", rule_id=made["data"]["id"], body=body)
    assert tenant.fleet.rules[-1]["networkQuarantine"]


async def test_a_write_may_give_its_scope_in_the_url_as_some_routes_require(client):
    path = f"{V}/ranger-ad/set-ack-status?siteIds={OFFICE_SITE_ID}"
    plan = await client.data(
        "s1_api_post", path=path, body={"filter": {"detectionName": ["x"]}}, dry_run=True
    )
    assert plan["tier"] == "write" and "targets" not in plan
    assert "would hit everything" in refusal(await client.call("s1_api_post", path=path, body={"filter": {}}))
    assert "body alone" in refusal(await disable(client, {"ids": ["1"]}, "?osTypes=macos"))


async def test_a_dry_run_shows_the_count_and_changes_nothing(client, tenant):
    plan = await client.data("s1_isolate_agents", body={"filter": {"groupIds": [LAPTOPS]}}, dry_run=True)
    assert (plan["targets"], plan["max_targets"]) == (8, 25)
    plan = await client.data("s1_start_scan", body={"filter": {"osTypes": ["macos"]}}, dry_run=True)
    assert plan["targets"] == 2
    over = await disable(client, {"computerName__contains": ["DEPOT"]}, dry_run=True)
    assert over["data"] == {"targets": 40, "max_targets": 25}
    assert changes(tenant) == []


async def test_a_dry_run_names_its_targets(client, tenant):
    async def plan(**conditions):
        return await client.call("s1_isolate_agents", body={"filter": conditions}, dry_run=True)

    laptops = [agent["computerName"] for agent in tenant.fleet.agents if agent["groupId"] == LAPTOPS]
    assert (await plan(groupIds=[LAPTOPS]))["data"]["target_names"] == laptops
    stray = await plan(ids=[*ids_of(tenant, 1), "404"])
    assert "Nothing was found for 404" in stray["notes"][0]
    threat = {"filter": {"ids": [tenant.fleet.threats[0]["id"]]}}
    kill = await client.data("s1_mitigate_threats", action="kill", body=threat, dry_run=True)
    assert kill["target_names"] == ["lsadump64.exe on LT-0142"]
    tenant.inject(faults.status(403), method="GET")
    blind = await plan(ids=ids_of(tenant, 1))
    assert blind["data"]["targets"] == 1 and "could not be looked up" in blind["notes"][0]
    assert changes(tenant) == []


async def test_an_action_says_how_many_of_its_targets_it_changed(client, tenant):
    for real, said in ((0, "Nothing was changed"), (2, "Only 2 of the 5"), (5, "")):
        ids = [*ids_of(tenant, real), *map(str, range(5 - real))]
        done = await client.call("s1_isolate_agents", body={"filter": {"ids": ids}})
        assert done["affected"] == {"requested": 5, "changed": real}
        assert said in done["notes"][0] if said else "notes" not in done
    tenant.inject(faults.status(200, json={"data": {"affected": 1000}}))
    body = {"filter": {"ids": list(map(str, range(1200)))}, "data": {"incidentStatus": "resolved"}}
    done = await client.call("s1_set_threat_status", body=body)
    assert done["affected"] == {"requested": 1200, "changed": 1000}
    other_site = {"filter": {"ids": ids_of(tenant, 2)}}
    moved = await client.call("s1_move_agents_to_group", group_id=TERMINALS, body=other_site)
    assert moved["affected"] == {"requested": 2, "changed": 0}


async def test_only_the_operator_sets_the_limit(serve, tenant, tmp_path, monkeypatch):
    async with serve(S1_MAX_TARGETS="40") as client:
        assert (await disable(client, {"computerName__contains": ["DEPOT"]}))["success"]
        assert "max_targets" in refusal(await disable(client, {"ids": ids_of(tenant, 41)}, max_targets=99))
    (tmp_path / "credentials.json").write_text('{"S1_MAX_TARGETS": 9999}')
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConfigError, match="cannot set S1_MAX_TARGETS"):
        async with serve():
            pass


def act(client, *selections, action="S1/kill", **extra):
    """One aliased alertTriggerActions for each filter."""
    names = [f"f{number}" for number in range(len(selections))]
    declared = ", ".join(f"${name}: OrFilterSelectionInput" for name in names)
    calls = " ".join(
        f'{name}: alertTriggerActions(filter: ${name}, actions: [{{id: "{action}"}}]) {{ __typename }}'
        for name in names
    )
    body = {
        "query": f"mutation({declared}) {{ {calls} }}",
        "variables": dict(zip(names, selections, strict=True)),
    }
    return client.call("s1_api_post", path=ALERTS_PATH, body=body, **extra)


def any_of(*conditions):
    return {"or": [{"and": [condition]} for condition in conditions]}


def by_ids(*ids):
    return {"fieldId": "id", "stringIn": {"values": list(ids)}}


@pytest.mark.parametrize("action", ["S1/kill", "S1/alert/statusUpdate"])
async def test_a_graphql_action_on_every_alert_is_refused(client, tenant, action):
    for selection in (
        None,
        {},
        {"or": []},
        {"or": [{"and": []}]},
        {"or": [{"and": [by_ids("1")]}, {"and": []}]},
        any_of(by_ids()),
        any_of({"fieldId": "id"}),
        any_of({**by_ids("1"), "isNegated": True}),
        any_of({"fieldId": "*", "match": {"values": [""]}}),
        any_of({"fieldId": "siteId", "stringEqual": {"value": "1"}}),
    ):
        assert "would hit all alerts" in refusal(await act(client, selection, action=action)), selection
    assert tenant.log == []


async def test_graphql_targets_add_up_across_aliases_and_alternatives(serve, tenant):
    first, second, third = (alert["id"] for alert in tenant.alerts.alerts[:3])
    new = any_of({"fieldId": "status", "stringEqual": {"value": "NEW"}})
    async with serve(S1_MAX_TARGETS="2") as client:
        assert "hit 3 " in refusal(await act(client, any_of(by_ids(first, second)), any_of(by_ids(third))))
        assert "hit 3 " in refusal(await act(client, any_of(by_ids(first), by_ids(second, third))))
        assert "hit 3 " in refusal(await act(client, new))
        unknown = any_of({"fieldId": "colour", "stringEqual": {"value": "red"}})
        assert "could not be listed" in refusal(await act(client, unknown))
        assert (await act(client, any_of(by_ids(first)), dry_run=True))["data"]["targets"] == 1
        assert tenant.alerts.endpoint_actions == []
        assert (await act(client, any_of(by_ids(first))))["success"]
    assert tenant.alerts.endpoint_actions == [("S1/kill", first)]


async def test_graphql_that_cannot_be_read_is_not_sent_at_any_tier(client, tenant):
    body = {"extensions": {"persistedQuery": {"sha256Hash": "0"}}}
    assert "cannot be read" in refusal(await client.call("s1_api_post", path=ALERTS_PATH, body=body))
    assert tenant.log == []


async def test_an_allowlist_with_the_alert_tools_does_not_cover_killing(serve, tenant):
    policy = {"newToolAction": "disabled", "globallyEnabled": ["s1_api_post", "uam_set_*", "uam_assign_*"]}
    target = any_of(by_ids(tenant.alerts.alerts[0]["id"]))
    async with serve(policy=policy) as client:
        refusal(await act(client, target), "permission_denied")
        assert tenant.log == []
        assert (await act(client, target, action="S1/alert/setTicketId"))["success"]
