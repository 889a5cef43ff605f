"""A request that needs approval is sent once, as it was shown, after another person has agreed."""

import asyncio
import json

import pytest

from support.guarded import MEMBERS
from support.postgres import postgres  # noqa: F401
from support.team import Server, bearer, request
from watchword.sandbox import Response

RULE = "rules:\n  - {name: changes, tools: ['tier:write', 'tier:destructive'], then: approve, by: [leads]}\n"
LEGAL = "  - {name: counsel, tools: [put_host], then: approve, by: [legal]}\n"
PUT = {"id": "1", "body": {"ids": [1, 2], "name": "a"}}


async def test_a_request_waits_is_approved_and_is_sent_once(team, fleet):
    async with team.serving(RULE):
        first = await team.call("put_host", **PUT, justification="Ticket 7")
        approval = first["data"]["approval"]
        assert approval["url"] == f"https://team.example/admin/approvals/{approval['id']}"
        assert (approval["rules"], approval["targets"]) == (["changes"], [])
        assert await team.ask("put_host", **PUT, justification="Other words") == approval["id"]
        [shown] = await team.approvals("lou")
        assert (shown["caller"], shown["justification"], shown["state"]) == ("kim", "Ticket 7", "waiting")
        assert shown["request"]["body"] == PUT["body"] and "protected hosts" in shown["warning"]
        waiting = asyncio.create_task(team.call("get_approval", id=approval["id"], wait_seconds=30))
        assert fleet.lines == []
        assert await team.decide(approval["id"], comment="Go on") == 200
        assert (await waiting)["data"]["state"] == "approved"
        assert (await team.call("put_host", id="1", body={"name": "a", "ids": [2, 1]}))["success"]
        assert await team.ask("put_host", **PUT) != approval["id"]
    assert fleet.lines == ["PUT /v1/hosts/1"]
    trail = team.trail()
    steps = [(each["action"], each["caller"]) for each in trail if each["entity"] == "Approval"]
    assert steps == [("ask", "kim"), ("approve", "lou"), ("ask", "kim")]
    [sending] = [each for each in trail if each["outcome"] == "sending"]
    assert (sending["approval"], sending["approved_by"]) == (approval["id"], ["lou"])


async def test_only_another_member_of_the_group_decides_and_only_once(team):
    async with team.serving(RULE):
        id_ = await team.ask("put_host", **PUT)
        assert [await team.decide(id_, by) for by in ("kim", "mia", "ned")] == [403, 403, 403]
        assert await team.decide(id_, token=team.agent["lou"]) == 403
        assert await team.decide(id_, token="unknown") == 401
        assert await team.decide("0" * 24) == 404
        assert [len(await team.approvals(by)) for by in ("kim", "lou", "mia")] == [1, 1, 0]
        assert not (await team.call("get_approval", by="ned", id=id_))["success"]
        assert (await team.http.get("/api/mcp/policy", headers=bearer(team.admin["lou"]))).status_code == 403
        assert await team.decide(id_, verb="reject", comment="Not today") == 200
        assert await team.decide(id_) == 409
        error = (await team.call("put_host", **PUT))["error"]
    assert error["category"] == "permission_denied" and "Not today" in error["message"]


async def test_an_approval_serves_no_other_caller_or_request(team, fleet):
    async with team.serving(RULE):
        id_ = await team.ask("put_host", **PUT)
        await team.decide(id_)
        for other in (
            PUT | {"id": "2"},
            PUT | {"body": {"ids": [1, 2, 3], "name": "a"}},
            PUT | {"by": "ned"},
        ):
            assert await team.ask("put_host", **other) != id_
    assert fleet.lines == []


async def test_each_rule_needs_its_own_approver_who_still_has_the_right(team, fleet):
    async with team.serving(RULE + LEGAL):
        id_ = await team.ask("put_host", **PUT)
        assert [await team.decide(id_), await team.decide(id_)] == [200, 409]
        assert await team.ask("put_host", **PUT) == id_
        await team.decide(id_, "mia")
        team.set_policy(RULE + LEGAL, MEMBERS.replace("[legal]", "[]"))
        assert await team.ask("put_host", **PUT) == id_
        team.set_policy(RULE + LEGAL + "frozen: true\n")
        assert "frozen" in (await team.call("put_host", **PUT))["error"]["message"]
        assert fleet.lines == []
        team.set_policy(RULE + LEGAL)
        assert (await team.call("put_host", **PUT))["success"]


async def test_an_approval_expires(team, fleet):
    async with team.serving(RULE.replace("by:", "expires: 1s, by:")):
        undecided, approved = await team.ask("put_host", id="2", body={}), await team.ask("put_host", **PUT)
        await team.decide(approved)
        await asyncio.sleep(1.05)
        assert await team.decide(undecided) == 409
        assert await team.ask("put_host", **PUT) != approved
    assert fleet.lines == []


@pytest.mark.parametrize("engine", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
async def test_an_approval_outlives_a_restart_and_one_of_many_repeats_is_sent(team, fleet, engine, request):
    if engine == "postgresql":
        team.env["WATCHWORD_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    async with team.serving(RULE):
        await team.decide(await team.ask("put_host", **PUT))
    async with team.serving() as one, team.serving() as other:
        results = await asyncio.gather(*(team.call("put_host", via=via, **PUT) for via in [one, other] * 6))
    assert sum(each["success"] for each in results) == 1
    assert fleet.lines == ["PUT /v1/hosts/1"]


async def test_a_caller_has_at_most_twenty_waiting(team):
    async with team.serving(RULE):
        for number in range(20):
            await team.ask("wipe_host", id=str(number))
        assert "limit" in (await team.call("wipe_host", id="20"))["error"]["message"]
        await team.ask("wipe_host", id="20", by="ned")


async def test_a_tool_of_several_requests_stops_at_the_first_that_needs_approval(team, fleet):
    async with team.serving(RULE.replace("then:", "when: \"request.path.endsWith('2')\", then:")):
        result = await team.call("rename_hosts", hostIds=["1", "2", "3"])
    assert "in a call of its own" in result["error"]["message"]
    assert "Before this error, the vendor accepted: PUT /v1/hosts/1." in result["notes"]
    assert fleet.lines == ["PUT /v1/hosts/1"]


async def test_the_approver_sees_no_secret_and_every_character(team):
    body = {"password": "planted-secret", "script": "# token: x\nrm -rf /", "name": "a\u202eb\ufe0f"}
    async with team.serving(RULE):
        await team.ask("put_host", id="1", body=body, justification="safe\u200b")
        [shown] = await team.approvals("lou")
    assert shown["request"]["body"] == {
        "password": "[masked]",
        "script": "# token:[masked]\nrm -rf /",
        "name": "a\\u202eb\\ufe0f",
    }
    assert shown["justification"] == "safe\\u200b"


async def test_a_dry_run_says_what_it_needs_and_asks_nobody(team):
    async with team.serving(RULE):
        assert (await team.call("put_host", **PUT, dry_run=True))["data"]["needs"] == "approve"
        assert await team.approvals("lou") == []


async def test_a_read_can_need_approval_too(team, fleet):
    fleet.answers |= {"/v1/hosts": {"data": [1], "next": "/v1/hosts/2"}, "/v1/hosts/2": {"data": [2]}}
    async with team.serving("rules: [{name: listing, tools: [list_hosts], then: approve, by: [leads]}]\n"):
        await team.decide(await team.ask("all_hosts"))
        assert (await team.call("all_hosts"))["data"] == [1, 2]
        await team.ask("raw_get", path="/v1/hosts")


async def test_a_notice_reaches_a_webhook_once_and_a_failure_is_told(team, fleet):
    async with team.serving(RULE, WATCHWORD_NOTIFY=fleet.url.replace("http", "json") + "/hook"):
        id_ = await team.ask("put_host", **PUT, justification="<!channel>")
        await team.ask("put_host", **PUT)
        [notice] = fleet.requests()
        assert f"https://team.example/admin/approvals/{id_}" in notice.json["message"]
        assert "channel" not in notice.json["message"]
        fleet.answers["/hook"] = lambda _: Response(500)
        assert "could not be sent" in (await team.call("wipe_host", id="1"))["notes"][0]


def test_a_lead_decides_from_the_command_line(team, fleet):
    team.set_policy(RULE)
    del team.env["WATCHWORD_PUBLIC_URL"]
    with Server(team.env) as server:

        def put():
            return server.post(
                request("tools/call", {"name": "put_host", "arguments": PUT}), team.agent["kim"]
            ).json()["result"]["structuredContent"]

        approval, origin = put()["data"]["approval"], server.url.removesuffix("/mcp")
        assert approval["url"].startswith(origin)
        team.env |= {"WATCHWORD_PUBLIC_URL": origin, "WATCHWORD_ADMIN_TOKEN": team.admin["lou"]}
        listed = team.command("approval", "list").stdout
        assert "kim asks to run put_host" in listed and approval["id"] in listed
        assert (
            json.loads(team.command("approval", "approve", approval["id"], "--json").stdout)["state"]
            == "approved"
        )
        assert "409" in team.complaint("approval", "reject", approval["id"])
        assert put()["success"]
