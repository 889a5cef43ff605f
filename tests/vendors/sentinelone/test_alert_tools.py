"""Unified alerts, exposure findings and Purple AI."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from watchword_vendors.sentinelone.sandbox.findings import DUMPER_SHA256

from support.s1 import ALERTS_PATH, V, refusal
from watchword.sandbox import faults


@pytest.fixture
def alert_id(tenant):
    return tenant.alerts.alerts[0]["id"]


def answer(field, value):
    return faults.status(200, json={"data": {field: value}})


async def names(client, **arguments):
    return [alert["asset"]["name"] for alert in (await client.data("uam_list_alerts", **arguments))["alerts"]]


async def test_an_alert_leads_to_its_host(client):
    (alert,) = (await client.data("uam_list_alerts", status="new", severity=" Critical"))["alerts"]
    (agent,) = (await client.data("s1_list_agents", uuid=alert["asset"]["agentUuid"]))["data"]
    (asset,) = (await client.data("inventory_list_assets", ids=[alert["asset"]["id"]]))["data"]
    assert agent["computerName"] == asset["name"] == "LT-0142"
    assert alert["asset"]["lastLoggedInUser"] == "LARKSPUR\\dana.reyes"


async def test_each_filter_narrows_the_list(client):
    assert await names(client, detectionProduct="Identity") == ["DC01"]
    assert await names(client, viewType="CLOUD") == ["build-01"]
    for text in ("lsass", "lt-0142", " dana.reyes ", DUMPER_SHA256):
        assert await names(client, searchText=text) == ["LT-0142"], text
    assert await names(client, searchText="LT-", status="RESOLVED") == ["LT-0189"]


async def test_either_time_bound_works_alone(client):
    two_days_ago = datetime.now(UTC) - timedelta(days=2)
    assert await names(client, endTime=two_days_ago.isoformat()) == ["LT-0189"]
    assert await names(client, endTime=str(int(two_days_ago.timestamp() * 1000))) == ["LT-0189"]
    assert await names(client, endTime=str(int(two_days_ago.timestamp()))) == ["LT-0189"]
    assert await names(client, startTime="2h") == ["LT-0142"]


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("uam_list_alerts", {"status": "OPEN"}, "NEW, IN_PROGRESS, RESOLVED"),
        ("uam_list_alerts", {"severity": "CRITCAL"}, "Did you mean 'CRITICAL'"),
        ("uam_list_alerts", {"startTime": "yesterday"}, "ISO time"),
        ("uam_list_alerts", {"startTime": "1h", "endTime": "2h"}, "after endTime"),
        ("uam_set_status", {"alertId": "1", "status": "CLOSED"}, "RESOLVED"),
        ("uam_set_status", {"alertId": " ", "status": "NEW"}, "must name between 1 and"),
        ("uam_set_verdict", {"alertId": "1", "verdict": "FALSE_POSITIVE"}, "FALSE_POSITIVE_BENIGN"),
        ("purple_ai_alert_summary", {"alertJson": "{"}, "not valid JSON"),
    ],
)
async def test_values_that_would_silently_match_nothing_are_refused(client, tenant, tool, arguments, said):
    assert said in refusal(await client.call(tool, **arguments))
    assert tenant.log == []


async def test_alerts_page_by_link(client):
    first = await client.call("uam_list_alerts", first=2, status="NEW")
    last = await client.call("uam_list_alerts", page_url=first["pagination"]["next_page_url"])
    assert [len(page["data"]["alerts"]) for page in (first, last)] == [2, 1]
    assert (first["data"]["totalCount"], last["pagination"]["has_more"]) == (3, False)


async def test_the_new_note_is_the_newest_with_its_text(client, alert_id):
    text = 'seen "again" } \\ $x'
    added = [await client.data("uam_add_note", alertId=alert_id, note=note) for note in (text, "other", text)]
    alert = await client.data("uam_get_alert", alertId=alert_id)
    assert len({note["id"] for note in added}) == len(alert["notes"]) == 3
    assert added[2]["text"] == text and added[2] not in (alert["notes"][0], alert["notes"][-1])


async def test_an_unknown_alert_is_null_or_the_vendors_error(client, tenant):
    missing = await client.call("uam_get_alert", alertId="nope")
    assert missing["data"] is None and "No alert has this id" in missing["notes"][0]
    tenant.inject(faults.status(200, json={"errors": [{"message": "Bad id"}]}), times=2)
    assert "Bad id" in refusal(await client.call("uam_get_alert", alertId="nope"))
    deeper = {"message": "Required value was null.", "path": ["alert", "assets"]}
    tenant.inject(faults.status(200, json={"data": None, "errors": [deeper]}), times=2)
    assert "Required value" in refusal(await client.call("uam_get_alert", alertId="nope"))


async def test_status_and_verdict_change_one_alert_and_show_in_its_history(client, tenant, alert_id):
    done = await client.data("uam_set_status", alertId=alert_id, status="RESOLVED")
    await client.data("uam_set_verdict", alertId=alert_id, verdict="true_positive_malware")
    assert done["actions"][0]["success"] == [{"id": alert_id}]
    verdicts = [alert["analystVerdict"] for alert in tenant.alerts.alerts]
    assert verdicts == ["TRUE_POSITIVE_MALWARE", *["UNDEFINED"] * 4]
    history = await client.data("uam_get_alert_history", alertId=alert_id)
    assert [event["eventType"] for event in history["history"]] == ["CREATION", "STATUS", "ANALYSTVERDICT"]


async def test_a_status_change_that_did_not_happen_is_an_error(client, tenant, alert_id):
    assert "skipped" in refusal(await client.call("uam_set_status", alertId=alert_id, status="NEW"))
    assert "no action" in refusal(await client.call("uam_set_status", alertId="nope", status="NEW"))
    for outcome in (
        {"errors": [{"errorMessage": "Locked"}]},
        {"actions": [{"success": [], "failure": [{"errorMessage": "Locked"}]}]},
    ):
        tenant.inject(answer("alertTriggerActions", outcome))
        refused = await client.call("uam_set_status", alertId=alert_id, status="RESOLVED")
        assert "Locked" in refusal(refused)
        assert "accepted" not in str(refused) and "may have happened" not in str(refused)


async def test_a_raw_action_that_fails_in_part_is_no_plain_success(client, tenant, alert_id):
    def act():
        selection = f'{{or: [{{and: [{{fieldId: "id", stringIn: {{values: ["{alert_id}", "gone"]}}}}]}}]}}'
        call = f'mine: alertTriggerActions(filter: {selection}, actions: [{{id: "S1/kill"}}])'
        query = f"mutation {{ {call} {{ ... on ActionsTriggered {{ actions {{ success {{ id }} }} }} }} }}"
        return client.call("s1_api_post", path=ALERTS_PATH, body={"query": query})

    short = await act()
    assert short["affected"] == {"requested": 2, "changed": 1} and "Only 1 of the 2" in short["notes"][0]
    partly = answer("mine", {"actions": [{"success": [{"id": "1"}], "failure": [{"errorType": "X"}]}]})
    tenant.fault_hook = lambda request: partly if b"mutation" in request.body else None
    assert "only in part" in refusal(await act())
    refused = answer("mine", {"__typename": "TriggerActionsError"})
    tenant.fault_hook = lambda request: refused if b"mutation" in request.body else None
    assert "No alert was changed" in refusal(await act())


async def test_success_false_is_a_failure(client, tenant):
    tenant.inject(faults.status(200, json={"data": {"success": False}}))
    assert "success: false" in refusal(await client.call("s1_api_delete", path=f"{V}/filters/7"))


async def test_an_alert_keeps_all_of_its_assets(client, tenant, alert_id):
    tenant.alerts.alerts[0]["assets"].insert(0, {"name": "FS01", "primary": False})
    alert = await client.data("uam_get_alert", alertId=alert_id)
    assert [asset["name"] for asset in alert["assets"]] == ["FS01", "LT-0142"]
    assert alert["asset"]["name"] == "LT-0142"


async def test_a_list_that_ends_short_of_its_count_is_not_whole(client, tenant):
    def last_page(rows):
        return answer("alerts", {"totalCount": 5, "pageInfo": {}, "edges": [{"node": {"id": "1"}}] * rows})

    tenant.inject(last_page(0))
    assert "counts 5" in refusal(await client.call("uam_list_alerts"))
    link = (await client.call("uam_list_alerts", first=3))["pagination"]["next_page_url"]
    tenant.inject(last_page(1))
    last = await client.call("uam_list_alerts", page_url=link)
    assert last["pagination"]["has_more"] and "missing" in last["notes"][0]


async def test_a_scheduled_change_is_no_failure(client, tenant, alert_id):
    tenant.inject(answer("alertTriggerActions", {"bulkActionTriggerId": "b1"}))
    done = await client.data("uam_set_status", alertId=alert_id, status="RESOLVED")
    assert done == {"actions": [], "scheduled": True, "bulkActionTriggerId": "b1"}


async def test_queries_are_retried_and_mutations_are_not(client, tenant, alert_id):
    tenant.inject(faults.status(502))
    assert len(await names(client)) == 5
    tenant.inject(faults.status(502, after=True))
    assert "may have happened" in refusal(await client.call("uam_add_note", alertId=alert_id, note="x"))
    assert len(tenant.alerts.notes[alert_id]) == 1


@pytest.mark.parametrize(
    "fault", [faults.status(200, json={}), answer("alerts", None), faults.html_error(200)]
)
async def test_a_reply_without_a_list_is_not_an_empty_list(client, tenant, fault):
    tenant.inject(fault)
    refusal(await client.call("uam_list_alerts"), "api_error")


async def test_purple_ai_summarises_under_the_read_tier(serve, tenant):
    async with serve("read") as client:
        summary = await client.data("purple_ai_alert_summary", alertJson=json.dumps(tenant.alerts.alerts[0]))
    assert summary.keys() == {"token", "summary"} and "LSASS" in summary["summary"]
    assert tenant.requests()[0].json["operationName"] == "AlertSummary"


async def test_vulnerabilities_filter_and_open(client, tenant):
    found = await client.data("xspm_list_vulnerabilities", exploitedInTheWild=False)
    assert [one["cve"]["id"] for one in found["vulnerabilities"]] == ["CVE-2024-6387"] * 2
    (one,) = (await client.data("xspm_list_vulnerabilities", assetName="LT-0142"))["vulnerabilities"]
    detail = await client.data("xspm_get_vulnerability", id=one["id"])
    assert (detail["software"]["fixVersion"], detail["notes"], len(detail["history"])) == ("6.23", [], 1)
    tenant.alerts.history[one["id"]] *= 250
    assert len((await client.data("xspm_get_vulnerability", id=one["id"]))["history"]) == 250
    assert "No vulnerability" in refusal(await client.call("xspm_get_vulnerability", id="nope"))


async def test_misconfigurations_filter_and_open(client):
    (one,) = (await client.data("xspm_list_misconfigurations", viewType="cloud"))["misconfigurations"]
    assert (await client.data("xspm_get_misconfiguration", id=one["id"]))["evidence"]["port"] == 22
    negated = [{"fieldId": "id", "isNegated": True, "stringEqual": {"value": one["id"]}}]
    (other,) = (await client.data("xspm_list_misconfigurations", filters=negated))["misconfigurations"]
    assert other["asset"]["name"] == "DC01"
