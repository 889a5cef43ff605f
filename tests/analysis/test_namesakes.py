"""People can often choose their name at the identity provider. Taking another's must gain nothing."""

import pytest

from support.fleets import EVERY_TIER
from support.guarded import GuardedTeam
from support.issuer import Issuer
from support.team import bearer

pytestmark = pytest.mark.anyio

POLICY = """
groups:
  staff: {orgRole: OrgAdmin}
members:
  kim: {orgRole: OrgAdmin, subject: sub-kim}
"""
TIMELINE = {"events": {"tool": "get_timeline", "arguments": {"entity": "LT-0142"}}}
OWN_ACTIONS = "SELECT count(*) AS n FROM events WHERE vendor = 'watchword'"


async def test_actions_sources_and_exports_go_by_the_person_and_not_the_name(own_company, tmp_path):
    async def own_actions(by):
        result = await team.call("run_sql", by=by, sources=TIMELINE, sql=OWN_ACTIONS)
        return result["data"]["rows"][0]["n"]

    with Issuer() as issuer:
        issuer.published = ["old"]
        team = GuardedTeam(own_company.env | EVERY_TIER | issuer.env(), tmp_path)
        team.set_policy("", POLICY)
        team.agent["kim, signed in"] = issuer.token("sub-kim", name="Kim Lee")
        team.agent["namesake"] = issuer.token("sub-eve", name="kim", groups=["staff"])
        async with team.serving(WATCHWORD_OIDC_NAME_CLAIM="name") as http:
            [agent] = (await team.call("s1_list_agents", computerName="LT-0142"))["data"]["data"]
            await team.call("s1_isolate_agents", body={"filter": {"ids": [agent["id"]]}})
            assert [await own_actions(by) for by in ("kim", "kim, signed in", "namesake")] == [1, 1, 0]

            url = (await team.call("run_sql", sql="SELECT 1", export="csv"))["data"]["url"]
            path = url.removeprefix("https://team.example")
            replies = [await http.get(path, headers=bearer(team.agent[by])) for by in ("kim", "namesake")]
            assert [reply.status_code for reply in replies] == [200, 404]
    [refused] = [each for each in team.trail() if each.get("export") and each["outcome"] == "denied"]
    assert refused["subject"] == "sub-eve"
