from datetime import UTC, datetime, timedelta

import pytest

from support.fleets import EVERY_TIER
from support.guarded import GuardedTeam
from watchword.sandbox import faults
from watchword.sandbox.company import PEOPLE
from watchword.testing import connect

SPEC = """
openapi: 3.0.3
info: {title: Clock, version: "1"}
paths:
  /v1/events:
    get:
      operationId: list_events
      parameters:
        - {name: from, in: query, schema: {type: integer, format: unix-time}}
        - {name: day, in: query, schema: {type: string, format: date}}
        - {name: at, in: query, schema: {type: string, format: date-time}}
        - {name: name, in: query, schema: {type: string}}
      responses: {"200": {description: ok}}
"""


@pytest.fixture
async def responder(own_company):
    async with connect(own_company.env | EVERY_TIER, startup=False) as client:
        yield client


def outcomes(answer):
    return [row["outcome"] for row in answer["data"]["outcomes"]]


def hours_ago(text):
    return round((datetime.now(UTC) - datetime.fromisoformat(text)) / timedelta(hours=1))


async def test_endpoint_alerts_are_closed_assigned_and_noted_together(responder, own_company):
    new, closed, *_ = alerts = own_company.s1.alerts.alerts
    ids = f"{new['id']}, {closed['id']},unknown,{new['id']}"
    answer = await responder.call("uam_set_status", alertId=ids, status="RESOLVED")
    assert (outcomes(answer), answer["affected"]) == (
        ["changed", "skipped", "not_found"],
        {"requested": 3, "changed": 1},
    )
    assert [alert["status"] for alert in alerts].count("RESOLVED") == 2
    again = await responder.call("uam_set_status", alertId=ids, status="RESOLVED")
    assert (again["success"], outcomes(again)) == (False, ["skipped", "skipped", "not_found"])

    await responder.data("uam_assign_alert", alertId=ids, assignee=PEOPLE[6].email.upper())
    assert [alert["assignee"]["email"] for alert in (new, closed)] == [PEOPLE[6].email] * 2
    assert outcomes(await responder.call("uam_assign_alert", alertId=ids, assignee="7"))[0] == "failed"
    noted = await responder.call("uam_add_note", alertId=ids, note="Seen")
    assert (outcomes(noted)[:2], noted["affected"]["changed"]) == (["changed"] * 2, 2)


async def test_one_cloud_alert_that_fails_does_not_stop_the_others(responder, own_company):
    own_company.cloud.inject(faults.status(502, after=True), path="*/48157/close")
    answer = await responder.call("forticnapp_alerts_close_many", alertIds=[48158, 1, 48157, 48156], reason=1)
    assert outcomes(answer) == ["changed", "failed", "in_doubt", "changed"]
    assert "Only 2 of the 4" in " ".join(answer["notes"])
    own_company.cloud.inject(faults.status(429, {"RateLimit-Reset": "900"}), path="*/comment")
    answer = await responder.call("forticnapp_alerts_comment_many", alertIds=[48158, 48157], comment="Seen")
    assert (answer["error"]["category"], outcomes(answer)) == ("rate_limited", ["failed", "not_tried"])


async def test_bulk_tools_answer_to_the_single_tools_policy(own_company, policy_file):
    policy = policy_file(defaultRole="OrgAdmin", globallyDisabled=["forticnapp_alerts_close"])
    async with connect(own_company.env | EVERY_TIER | {"WATCHWORD_POLICY": policy}, startup=False) as client:
        refused = await client.call("forticnapp_alerts_close_many", alertIds=[48158], reason=1)
        assert outcomes(await client.call("triage_alerts", ids=[1, 2], archived=True)) == ["changed"] * 2
    assert (refused["error"]["category"], own_company.cloud.log) == ("permission_denied", [])
    assert [alert["id"] for alert in own_company.tie.store.lists["alerts"] if alert["archived"]] == [1, 2]


async def test_each_vendor_gets_an_age_as_a_time_and_an_expiry_lies_ahead(responder, own_company):
    assert len((await responder.data("s1_list_threats", createdAt__gte="24h"))["data"]) == 1
    found = await responder.call("forticnapp_alerts_search", timeFilter={"startTime": "2d", "endTime": "1d"})
    assert [hours_ago(found["period"][key]) for key in ("startTime", "endTime")] == [48, 24]
    scope = {"profileId": 1, "resourceType": "infrastructure", "resourceValue": 1}
    assert await responder.data("list_attacks", **scope, dateStart="30m") == []
    ignored = await responder.data(
        "update_deviance", infrastructureId=1, directoryId=1, id=1, body={"ignoreUntil": "7d"}
    )
    assert hours_ago(ignored["ignoreUntil"]) == -7 * 24
    refused = await responder.call("s1_list_threats", createdAt__gte="99999999999d")
    assert "not a possible time" in refused["error"]["message"]


async def test_a_documents_formats_say_what_goes_on_the_wire(fleet, tmp_path):
    (spec := tmp_path / "clock.yaml").write_text(SPEC)
    async with connect({"WATCHWORD_BASE_URL": fleet.url}, spec=spec) as client:
        listed = (await client.tools())["list_events"]["inputSchema"]["properties"]
        await client.data(
            "list_events", **{"from": "2026-01-31T09:00:00+01:00", "day": "0d", "at": "+2h", "name": "7d"}
        )
    sent = fleet.log[0].request.query
    assert (sent["from"], sent["name"], hours_ago(sent["at"]), len(sent["day"])) == (
        "1769846400",
        "7d",
        -2,
        10,
    )
    assert "string" in str(listed["from"])
    assert "format" not in listed["at"]


async def test_an_approved_call_with_an_age_is_the_same_request_when_it_is_repeated(
    own_company, tmp_path, monkeypatch
):
    from watchword.calls.arguments import age_clock

    class Hurried(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, zone):
            cls.ahead += timedelta(minutes=1)
            return datetime.now(zone) + cls.ahead

    monkeypatch.setattr(age_clock, "datetime", Hurried)
    team = GuardedTeam(own_company.env, tmp_path)
    arguments = {
        "infrastructureId": 1,
        "directoryId": 1,
        "id": 1,
        "body": {"ignoreUntil": "7d"},
        "justification": "Known",
    }
    async with team.serving("rules: [{name: ask, tools: [update_deviance], then: approve, by: [leads]}]\n"):
        assert await team.decide(await team.ask("update_deviance", **arguments)) == 200
        assert (await team.call("update_deviance", **arguments))["success"]


async def test_cloud_triage_acts_on_records_and_other_changes_are_unbounded(own_company, tmp_path):
    team = GuardedTeam(own_company.env, tmp_path)
    rule = """{name: ask, tools: ["tier:destructive"], when: 'unbounded', then: approve, by: [leads]}"""
    async with team.serving(f"rules: [{rule}]\n"):
        plan = await team.call("forticnapp_alerts_close", alertId="48158", body={"reason": 1}, dry_run=True)
        assert (plan["data"]["unbounded"], "Open" in str(plan["data"]["current"])) == (False, True)
        assert (await team.call("forticnapp_alerts_close_many", alertIds=[48158, 48157], reason=1))["success"]
        [policy, *_] = (await team.call("forticnapp_policies_list"))["data"]["data"]
        plan = await team.call("forticnapp_policies_delete", policyId=policy["policyId"], dry_run=True)
        assert policy["title"] in str(plan["data"]["current"])
        await team.ask("forticnapp_policies_delete", policyId=policy["policyId"], justification="Noisy")
