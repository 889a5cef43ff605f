"""The bundled policy `guarded-soc`, with only members added, against the three simulated tenants."""

import time

import anyio
import pytest

from support.guarded import GuardedTeam
from watchword import folders
from watchword.sandbox.bundled import simulated_env, simulated_vendors

POLICY = (folders.POLICIES / "guarded-soc.yaml").read_text().replace("members: {}", "")
MEMBERS = """
members:
  kim: {groups: [soc-responders]}
  lou: {groups: [soc-leads]}
  mia: {groups: [soc-analysts]}
"""


@pytest.fixture
def soc(tmp_path):
    with simulated_env(simulated_vendors({})) as env:
        team = GuardedTeam(env | {"WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}"}, tmp_path)
        team.set_policy(POLICY, MEMBERS)
        yield team


async def outcome(team, tool, /, **arguments):
    result = await team.call(tool, dry_run=True, **arguments)
    if result["success"]:
        return result["data"]["needs"] or "sent"
    return (result["data"] or {}).get("rule") or result["error"]["message"]


async def test_what_each_kind_of_request_comes_to(soc):
    def named(host):
        return {"body": {"filter": {"computerName": host}}}

    def raw(path):
        return {"path": f"/web/api/v2.1{path}", "body": {"data": {"name": "x"}}}

    def on_laptop(path):
        return {"path": f"/web/api/v2.1{path}", **named("LT-0142")}

    async with soc.serving():
        threat = (await soc.call("s1_list_threats"))["data"]["data"][0]["id"]
        note = {"body": {"filter": {"ids": [threat]}, "data": {"text": "Seen."}}}
        for tool, arguments, expected in [
            ("s1_isolate_agents", named("LT-0142"), "sent"),
            ("s1_isolate_agents", named("FILES01"), "approve"),
            ("s1_isolate_agents", named("DC01"), "spare-controllers"),
            ("s1_reconnect_agents", named("DC02"), "spare-controllers"),
            ("s1_api_post", raw("/exclusions"), "approve"),
            ("s1_api_post", raw("/users"), "no-new-access"),
            ("s1_api_post", raw("/Service-Users/1/generate-api-token"), "no-new-access"),
            ("s1_api_post", raw("/site-with-admin"), "no-new-access"),
            ("s1_api_post", raw("/sites/duplicate-site"), "no-new-access"),
            ("s1_api_post", raw("/mobile-integration/provisioning/tenant"), "no-new-access"),
            ("s1_api_post", raw("/mobile-integration/mssp-provisioning/partner"), "no-new-access"),
            ("s1_api_post", on_laptop("/agents/actions/reset-passphrase"), "no-new-access"),
            ("s1_api_post", on_laptop("/agents/actions/restart-machine"), "sent"),
            ("s1_api_post", on_laptop("/remote-scripts/execute"), "approve"),
            ("s1_api_post", on_laptop("/Remote-Ops/schedule/remote-script/"), "approve"),
            ("s1_api_post", on_laptop("/agents/actions/start-remote-shell"), "approve"),
            ("s1_api_post", on_laptop("/agents/actions/update-software"), "approve"),
            ("s1_api_post", on_laptop("/agents/actions/move-to-console"), "approve"),
            ("s1_api_post", on_laptop("/agents/enable-hyper-automation-pna"), "approve"),
            ("s1_api_post", raw("/rbac/role"), "no-new-access"),
            ("s1_api_post", {"path": "/web/api/v2.1/threats/notes", "body": note["body"]}, "sent"),
            ("create_role", {"body": [{"name": "x", "description": "x"}]}, "no-new-access"),
            ("get_api_key", {}, "no-new-access"),
        ]:
            assert await outcome(soc, tool, **arguments) == expected, (tool, arguments)
        assert "blocked" in await outcome(soc, "s1_isolate_agents", by="mia", **named("LT-0142"))
        assert not (await soc.call("s1_list_threats", by="ned"))["success"]


async def test_what_is_ingested_is_shown_to_the_lead_and_sent_once_approved(soc, monkeypatch):
    calls = {"hec_ingest": {"logContent": "a line"}, "uam_ingest_alert": {"title": "a line"}}
    real_time = time.time
    async with soc.serving():
        scope = (await soc.call("s1_list_agents"))["data"]["data"][0]["accountId"]
        ids = [await soc.ask(tool, scope=scope, **arguments) for tool, arguments in calls.items()]
        for shown in await soc.approvals("lou"):
            assert "a line" in shown["request"]["body"]["text"]
            assert shown["request"]["headers"] == {"S1-Scope": scope}
        assert [await soc.decide(id_) for id_ in ids] == [200, 200]
        monkeypatch.setattr(time, "time", lambda: real_time() + 5)
        for tool, arguments in calls.items():
            assert (await soc.call(tool, scope=scope, **arguments))["success"], tool
    assert "approve: hec_ingest" in soc.command("audit", "list").output


async def test_a_query_that_saves_a_table_keeps_its_period_while_it_waits(soc):
    query = "event.type='Login' | columns endpoint.name | savelookup 'hosts'"
    async with soc.serving():
        id_ = await soc.ask("powerquery_run", query=query)
        await anyio.sleep(1 - time.time() % 1)  # Periods are in whole seconds.
        assert await soc.ask("powerquery_run", query=query) == id_


async def test_a_freeze_names_the_targets_that_it_spared(soc):
    soc.set_policy(POLICY + "frozen: true\n", MEMBERS)
    async with soc.serving():
        said = await outcome(soc, "s1_isolate_agents", body={"filter": {"computerName": "LT-0142"}})
    assert "frozen" in said and "LT-0142" in said


def test_preview_tries_it_on_a_sample_and_no_tool_that_grants_access_gets_through(soc):
    def preview(tool, *words):
        return soc.command("policy", "preview", "--user", "kim", "--tool", tool, *words).output

    assert preview("s1_isolate_agents", "--target", "type=laptop").startswith("Allowed")
    assert preview("s1_isolate_agents", "--target", "type=server").startswith("Waits for a person")
    assert "spare-controllers" in preview("s1_isolate_agents", "--target", "domain_controller=true")
    assert "depends on the request" in preview("s1_api_post", "--target", "type=laptop")
    assert preview("delete_infrastructure", "--unbounded").startswith("Waits for a person")
    for tool in ("forticnapp_team_users_create", "forticnapp_agent_access_tokens_create"):
        assert "no-new-access" in preview(tool, "--unbounded")
