"""What each change acts on, as rules and budgets see it, and the call that reverses it."""

import re

import pytest
from watchword_vendors.sentinelone.safety.controllers import is_domain_controller
from watchword_vendors.sentinelone.sandbox.access import ACCOUNT_ID, OFFICE_SITE_ID
from watchword_vendors.sentinelone.sandbox.fleet import LAPTOPS

from support.s1 import ALERTS_PATH, V, changes, refusal, vendor_document
from watchword.sandbox import faults

SPARE_CONTROLLERS = {
    "name": "spare",
    "tools": ["tier:write", "tier:destructive"],
    "when": "!unbounded && targets.exists(t, t.domain_controller)",
    "then": "deny",
}
TRIGGER = """mutation($f: OrFilterSelectionInput, $a: [TriggerActionInput!]) {
  alertTriggerActions(filter: $f, actions: $a) { ... on ActionsTriggered { actions { success { id } } } }
}"""


@pytest.fixture
async def guarded(serve):
    async with serve(policy={"rules": [SPARE_CONTROLLERS]}) as client:
        yield client


def agent(tenant, name):
    return next(row for row in tenant.fleet.agents if row["computerName"] == name)


def alert_on(tenant, name):
    return next(alert for alert in tenant.alerts.alerts if alert["asset"]["name"] == name)


def trigger(client, field, value, *actions, **extra):
    selection = {"or": [{"and": [{"fieldId": field, "stringEqual": {"value": value}}]}]}
    status = {"status": {"value": "RESOLVED"}}
    variables = {"f": selection, "a": [{"id": action, "payload": status} for action in actions]}
    return client.call(
        "s1_api_post", path=ALERTS_PATH, body={"query": TRIGGER, "variables": variables}, **extra
    )


def kinds(plan):
    data = plan["data"]
    return None if data["unbounded"] else [(one["kind"], one["name"]) for one in data["target_facts"]]


async def test_every_route_that_takes_a_filter_of_endpoints_spares_a_controller(guarded, tenant, shared):
    vendor, spared = vendor_document(shared), 0
    body = {"filter": {"ids": [agent(tenant, "DC01")["id"]]}}
    for method, path in vendor.operations:
        keys = (vendor.body(method, path) or {}).get("properties", {}).get("filter", {}).get("properties", {})
        reaches_hosts = {"computerName", "machineTypes"} <= keys.keys() or "/remote-ops/schedule/" in path
        if reaches_hosts and not re.search("can-start|capability|agents-passphrases", path):
            concrete = re.sub(r"\{.*?\}", "77", path)
            said = refusal(await guarded.call(f"s1_api_{method.lower()}", path=concrete, body=body))
            assert "spare" in said and "DC01" in said, path
            spared += 1
    assert spared > 40 and changes(tenant) == []


async def test_a_controller_is_spared_by_whatever_names_it(guarded, tenant):
    controller, threat = agent(tenant, "DC01"), tenant.fleet.threats[1]
    threat["agentRealtimeInfo"]["agentId"] = controller["id"]
    on_threat = {"filter": {"ids": [threat["id"]]}}
    for path, body in [
        ("/agents/actions/disconnect", {"filter": {"computerName": "DC01"}}),
        ("/agents/actions/connect", {"filter": {"uuids": [controller["uuid"]]}}),
        (f"/agents/{controller['id']}/actions/fetch-files", {"data": {}}),
        ("/threats/mitigate/kill", on_threat),
        ("/threats/mitigate/kill", {"filter": {"mitigationStatuses": ["mitigated"]}}),
        ("/threats/fetch-file", on_threat),
        ("/threats/actions/container-network-disconnect", on_threat),
        ("/threats/mitigate-alerts", {"data": {"alerts": [{"agentId": controller["id"], "storyline": "a"}]}}),
    ]:
        assert "DC01" in refusal(await guarded.call("s1_api_post", path=V + path, body=body)), path
    move = {"path": f"{V}/groups/{LAPTOPS}/move-agents", "body": {"filter": {"agentIds": [controller["id"]]}}}
    assert "DC01" in refusal(await guarded.call("s1_api_put", **move))
    assert changes(tenant) == []


async def test_an_action_on_an_alert_has_all_of_its_hosts_as_targets(guarded, tenant):
    alert = alert_on(tenant, "LT-0142")
    assert kinds(await trigger(guarded, "id", alert["id"], "S1/kill", dry_run=True)) == [("host", "LT-0142")]
    assert "s1_run_script" in refusal(await trigger(guarded, "id", alert["id"], "S1/runScript"))
    alert["assets"] += [{"name": "a user"}, {"name": "harmless", "agentUuid": agent(tenant, "DC02")["uuid"]}]
    for field, value in (("id", alert["id"]), ("severity", "CRITICAL")):
        assert "DC02" in refusal(await trigger(guarded, field, value, "S1/disconnectFromNetwork"))
    assert "alone" in refusal(await trigger(guarded, "id", alert["id"], "S1/kill", "S1/addToBlocklist"))
    alert["assets"] = [{"name": "ingested"}]
    for alert_id in (alert["id"], "gone"):
        assert "could not be looked up" in refusal(await trigger(guarded, "id", alert_id, "S1/kill"))
    assert tenant.alerts.endpoint_actions == []


async def test_a_graphql_filter_is_sent_as_the_ids_that_were_judged(guarded, tenant):
    alert = alert_on(tenant, "LT-0142")
    assert (await trigger(guarded, "severity", "CRITICAL", "S1/kill"))["success"]
    sent = tenant.requests()[-1].json
    assert alert["id"] in sent["query"] and "CRITICAL" not in str(sent) and list(sent["variables"]) == ["a"]
    assert tenant.alerts.endpoint_actions == [("S1/kill", alert["id"])]
    assert "matches no alerts" in refusal(await trigger(guarded, "severity", "INFO", "S1/kill"))


async def test_alerts_that_are_listed_short_refuse_the_action(guarded, tenant):
    page = {"totalCount": 2, "pageInfo": {}, "edges": [{"node": {"id": "1"}}]}
    tenant.inject(faults.status(200, json={"data": {"alerts": page}}))
    assert "counts 2" in refusal(await trigger(guarded, "status", "NEW", "S1/kill"))
    assert len(tenant.log) == 1


async def test_notes_statuses_verdicts_and_dashboards_are_records(guarded, tenant):
    alert, threat = alert_on(tenant, "DC01")["id"], {"ids": [tenant.fleet.threats[0]["id"]]}
    verdict = {"analystVerdict": "true_positive"}
    for tool, arguments in [
        ("uam_add_note", {"alertId": alert, "note": "a"}),
        ("uam_set_status", {"alertId": alert, "status": "RESOLVED"}),
        ("uam_set_verdict", {"alertId": alert, "verdict": "UNDEFINED"}),
        ("s1_add_threat_note", {"body": {"filter": threat, "data": {"text": "a"}}}),
        ("s1_set_threat_verdict", {"body": {"filter": {"incidentStatuses": ["resolved"]}, "data": verdict}}),
        ("s1_set_rule_alert_verdict", {"body": {"filter": {"query": "dumping"}, "data": verdict}}),
        ("s1_delete_threat_note", {"threat_id": "1", "note_id": "2"}),
        ("sdl_create_dashboard", {"name": "a", "config": "{}"}),
        ("sdl_put_file", {"path": "/dashboards/new", "content": "{}"}),
    ]:
        assert [kind for kind, _ in kinds(await guarded.call(tool, **arguments, dry_run=True))] == [
            "record"
        ], tool
    assert len(kinds(await trigger(guarded, "status", "NEW", "S1/alert/statusUpdate", dry_run=True))) == 3


async def test_what_acts_on_a_scope_or_grants_something_is_unbounded(guarded, tenant):
    threat, scope = {"filter": {"ids": [tenant.fleet.threats[0]["id"]]}}, {"filter": {"siteIds": ["1"]}}
    for method, path, body in [
        ("post", "/threats/add-to-blacklist", threat),
        ("post", "/threats/add-to-exclusions", threat),
        ("post", "/threats/dv-mark-as-threat", {"data": {"events": [{"storyline": "a", "agentId": "1"}]}}),
        ("post", "/exclusions", scope),
        ("post", "/firewall-control", scope),
        ("post", "/tag-manager", scope),
        ("post", "/config-override", {}),
        ("post", "/users", {}),
        ("post", "/xdr/assets/action", {"actionName": "start_full_scan", "id__in": ["1"]}),
        ("put", "/cloud-detection/rules/enable", {"filter": {"ids": ["1"]}}),
        ("put", "/remote-scripts/pending-executions/1", {}),
    ]:
        assert (
            kinds(await guarded.call(f"s1_api_{method}", path=V + path, body=body, dry_run=True)) is None
        ), path
    assert kinds(await trigger(guarded, "status", "NEW", "S1/addToBlocklist", dry_run=True)) is None
    assert kinds(await guarded.call("uam_ingest_alert", scope="1", hostname="DC01", dry_run=True)) is None
    assert kinds(await guarded.call("sdl_put_file", path="/lookups/a", content="", dry_run=True)) is None


async def test_a_host_has_the_agents_own_facts(client, tenant):
    host = agent(tenant, "DC01")
    host["tags"]["sentinelone"] = [{"id": "1", "key": "tier", "value": "critical"}, {"key": "lab"}]
    plan = await client.data("s1_isolate_agents", body={"filter": {"ids": [host["id"]]}}, dry_run=True)
    wanted = {"type": "server", "os": "windows", "site": "Head office", "group": "Servers"}
    wanted |= {"tags": ["tier=critical", "lab"], "domain_controller": True}
    assert wanted.items() <= plan["target_facts"][0].items()


@pytest.mark.parametrize(
    ("kind", "name", "groups", "expected"),
    [
        ("server", "CN=A,ou=domain controllers,DC=x", [], True),
        ("desktop", "CN=A, OU=Paris, OU=Domain Controllers, DC=x", None, True),
        ("server", "CN=A,OU=Moved,DC=x", ["CN=Read-only Domain Controllers,CN=Users,DC=x"], True),
        ("server", r"CN=A\,OU=Domain Controllers,OU=Old Domain Controllers,DC=x", [], None),
        ("server", None, ["CN=Domain Controllers Team,CN=Domain Controllers,DC=x"], None),
        ("laptop", None, None, False),
    ],
)
def test_a_controller_is_known_by_its_place_in_the_directory(kind, name, groups, expected):
    fields = {"computerDistinguishedName": name, "computerMemberOf": groups}
    assert is_domain_controller({"machineType": kind, "activeDirectory": fields}) is expected


@pytest.mark.parametrize(
    ("tool", "data", "state", "changed"),
    [
        ("s1_isolate_agents", {}, "networkStatus", "disconnected"),
        ("s1_disable_agents", {"data": {"shouldReboot": False}}, "operationalState", "fully_disabled"),
        ("s1_start_scan", {}, "scanStatus", "started"),
    ],
)
async def test_undo_reverses_only_what_the_call_changed(client, tenant, tool, data, state, changed):
    already = agent(tenant, "LT-0142")
    already[state] = changed
    selection = {"query": "lt-", "siteIds": [OFFICE_SITE_ID]}
    undo = (await client.call(tool, body={"filter": selection, **data}))["undo"]
    assert sum(row[state] == changed for row in tenant.fleet.agents) > 2
    await client.data(undo["tool"], **undo["arguments"])
    assert [row for row in tenant.fleet.agents if row[state] == changed] == [already]


async def test_a_dry_run_shows_the_rule_or_file_that_it_would_replace(client, tenant):
    rule = tenant.fleet.rules[1]
    plan = await client.data(
        "s1_api_put", path=f"{V}/cloud-detection/rules/{rule['id']}", body={}, dry_run=True
    )
    assert plan["current"] == rule
    await client.data("sdl_put_file", path="/lookups/a", content="old")
    plan = await client.data("sdl_put_file", path="/lookups/a", content="new", dry_run=True)
    assert plan["current"]["content"] == "old"


async def test_a_file_that_waits_to_be_replaced_names_its_approval(serve, client):
    await client.data("sdl_put_file", path="/lookups/a", content="old")
    rule = {"name": "ask", "tools": ["tier:write"], "then": "approve", "by": ["leads"]}
    async with serve(policy={"rules": [rule], "groups": {"leads": {}}}) as guarded:
        waiting = await guarded.call("sdl_put_file", path="/lookups/a", content="new")
    assert refusal(waiting, "approval_required") and waiting["data"]["approval"]["rules"] == ["ask"]


async def test_logs_that_are_sent_again_are_the_request_that_was_approved(client, tenant):
    await client.data("hec_ingest", logContent="a line", scope=ACCOUNT_ID)
    time_in_gzip_header = tenant.requests()[-1].body[4:8]
    assert time_in_gzip_header == bytes(4)


async def test_no_other_method_or_path_turns_an_action_on_hosts_into_an_unbounded_one(guarded, tenant):
    for method in ("put", "patch", "delete"):
        for body, said in (({}, "hit everything"), ({"filter": {"computerName": "DC01"}}, "spare")):
            path = f"{V}/agents/actions/disconnect"
            assert said in refusal(await guarded.call(f"s1_api_{method}", path=path, body=body))
    selection = {"or": [{"and": [{"fieldId": "assetName", "stringEqual": {"value": "DC01"}}]}]}
    body = {"query": TRIGGER, "variables": {"f": selection, "a": [{"id": "S1/kill"}]}}
    for path in ("/graphql", "/a/..;/unifiedalerts/graphql", "/a/%252e%252e/unifiedalerts/graphql"):
        assert "spare" in refusal(await guarded.call("s1_api_post", path=V + path, body=body))
