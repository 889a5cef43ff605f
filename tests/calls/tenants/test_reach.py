"""Who reaches which tenant, and that nobody learns of another."""

import json
import random

import pytest
from mcp.shared.exceptions import MCPError

from support.customers import asked, customers_env, records
from support.fleets import EVERY_TIER, every_page
from support.guarded import GuardedTeam
from watchword.gate.policy.decision import decide
from watchword.gate.policy.membership import member_of
from watchword.testing import connect

pytestmark = pytest.mark.anyio

WITHOUT_CEDAR = [
    "groups: {pod: {tenants: ['a*']}}\nmembers: {ann: {groups: [pod], tenants: [birch]}}",
    "roles: {Viewer: {tenants: [alder, birch]}}",
    "globallyDisabled: ['tenant:cedar']",
    "groups: {pod: {allowedTools: ['tenant:alder', 'tenant:b*']}}\nmembers: {ann: {groups: [pod]}}",
    "reserved: [{tools: ['tenant:cedar tier:read'], groups: [other]}]",
]


@pytest.mark.parametrize("policy", WITHOUT_CEDAR)
async def test_anothers_tenant_is_answered_like_none(serve, env, fleet, policy):
    async def answers(client):
        calls = [("list_hosts", {"tenant": name}) for name in ("cedar", "ceder", "alder,cedar", "", "*")]
        calls += [
            ("put_host", {"tenant": "cedar", "id": "1", "body": {}}),
            ("list_hosts", {"tenant": "cedar", "page_url": "made up"}),
            ("call_read_tool", {"name": "list_hosts", "arguments": {"tenant": "cedar"}}),
            ("describe_tool", {"name": "list_hosts"}),
            ("search_tools", {"query": "erase a disk"}),
        ]
        return [await client.tools(), *[await client.call(tool, **given) for tool, given in calls]]

    async with serve(policy, WATCHWORD_VENDORS="fleet:cedar,fleet:alder,fleet:birch") as client:
        with_cedar = await answers(client)
    denial = records(env)[0]
    async with serve(policy, WATCHWORD_VENDORS="fleet:alder,fleet:birch") as client:
        assert with_cedar == await answers(client)
    assert "cedar" not in json.dumps(with_cedar)
    assert set(asked(fleet)) == {"alder", "birch"}
    assert (denial.tenant, denial.outcome) == ("fleet:cedar", "denied") and "cedar" in denial.detail


@pytest.mark.parametrize("member", ["ann: {groups: [pood]}", "bob: {groups: [pod]}"])
async def test_a_mistyped_group_or_no_entry_reaches_nothing(serve, fleet, member):
    async with serve(f"groups: {{pod: {{tenants: ['*']}}}}\nmembers: {{{member}}}") as client:
        results = [await client.call("list_hosts", tenant=name) for name in ("alder", "nobody", "*", "")]
        assert "list_hosts" not in await client.tools()
    assert all(result == results[0] for result in results)
    assert results[0]["error"]["category"] == "permission_denied" and "alder" not in json.dumps(results)
    assert fleet.log == []


async def test_a_tool_that_is_denied_for_one_tenant_fails_for_it_alone(serve):
    async with serve("globallyDisabled: ['tenant:birch list_hosts']") as client:
        answers = (await client.data("list_hosts", tenant="*"))["tenants"]
    assert [each["success"] for each in answers.values()] == [True, False, True]
    assert answers["birch"]["error"]["category"] == "permission_denied"


async def test_later_parts_are_judged_by_the_policy_of_the_moment(serve, fleet, tmp_path):
    fleet.answers["/v1/unpaged"] = ["x" * 1200]
    async with serve("members: {ann: {tenants: ['*']}}", WATCHWORD_MAX_RESULT_BYTES="3000") as client:
        first, *_, last = await every_page(client, "unpaged", tenant="*")
        assert list(last["data"]["tenants"]) == ["cedar"]
        (tmp_path / "policy.yaml").write_text("members: {ann: {tenants: [alder]}}")
        refused = await client.call("unpaged", page_url=first["pagination"]["next_page_url"])
    assert (refused["success"], refused["data"]) == (False, None)


async def test_resources_are_those_of_the_callers_tenants(fleet, tmp_path):
    (policy := tmp_path / "policy.yaml").write_text("members: {ann: {tenants: [birch]}}")
    env = {"WATCHWORD_VENDORS": "sentinelone:alder,sentinelone:birch", "WATCHWORD_USER": "ann"}
    for name in ("ALDER", "BIRCH"):
        env |= {f"S1_{name}_CONSOLE_URL": fleet.url, f"S1_{name}_CONSOLE_API_TOKEN": f"token-0123-{name}"}
    async with connect(env | {"WATCHWORD_POLICY": str(policy)}) as client:
        uris = [each.uri for each in (await client.mcp.list_resources()).resources]
        assert uris and all(uri.endswith("?tenant=birch") for uri in uris)
        for uri in uris:
            assert (await client.mcp.read_resource(uri.partition("?")[0])).contents[0].uri == uri
            with pytest.raises(MCPError, match="not found"):
                await client.mcp.read_resource(uri.replace("birch", "alder"))


async def test_the_list_agrees_with_a_decision_for_each_tenant(serve, fleet, tmp_path):
    chance, names = random.Random(17), ["a1", "a2", "b1", "b2", "c1"]
    patterns = [*names, "a*", "*1", "*"]

    def selectors():
        ends = ["", " tier:write", " tag:hosts", " by_*"]
        return [f"tenant:{chance.choice(patterns)}{chance.choice(ends)}" for _ in range(chance.randint(1, 3))]

    variables = customers_env(fleet, *names) | EVERY_TIER | {"FLEET_A2_ALLOWED_SAFETY": "read"}
    async with serve("{}", **variables, FLEET_B2_TAGS="lists") as client:
        for round_ in range(40):
            role, group = ({chance.choice(["allowedTools", "disabledTools"]): selectors()} for _ in "ab")
            document = {
                "org": "o" * (round_ + 1),
                "roles": {"OrgAdmin": role},
                "groups": {"pod": group | ({"tenants": chance.sample(patterns, 3)} if round_ % 2 else {})},
                "members": {"ann": {"orgRole": "OrgAdmin", "groups": ["pod"]}},
            }
            (tmp_path / "policy.yaml").write_text(json.dumps(document))
            listed, runtime = await client.tools(), client.runtime
            policy = await runtime.policies.current()
            assert policy.org == document["org"]
            for tool in runtime.tools.values():
                allowed = [
                    each.name
                    for each in runtime.tenants_of(tool)
                    if decide(policy, member_of(policy, "ann"), tool.facts(each.name), each.ceiling).allowed
                ]
                assert bool(allowed) == (tool.name in listed)
                if allowed:
                    said = listed[tool.name]["inputSchema"]["properties"]["tenant"]["description"]
                    assert said.startswith(f"Which tenant: {', '.join(allowed)}.")


NEEDS_APPROVAL = "rules: [{name: ask, tools: [put_host], then: approve, by: [leads]}]\n"


@pytest.mark.parametrize(
    "members",
    [
        "members: {kim: {orgRole: OrgAdmin, tenants: ['*']}, lou: {groups: [leads], tenants: [alder]},"
        " mia: {orgRole: NoAccess, groups: [leads], tenants: [birch]}}",
        "groups: {a: {allowedTools: ['tenant:alder']}, b: {disabledTools: ['tenant:a*']}}\n"
        "members: {kim: {orgRole: OrgAdmin}, lou: {groups: [leads, a]}, mia: {groups: [leads, b]}}",
    ],
)
async def test_an_approver_sees_and_decides_only_their_tenants(env, fleet, tmp_path, members):
    team, change = GuardedTeam(env, tmp_path), {"id": "1", "body": {}}
    team.set_policy(NEEDS_APPROVAL, members)
    async with team.serving():
        alder, birch = [await team.ask("put_host", tenant=name, **change) for name in ("alder", "birch")]
        assert [(each["id"], each["tenant"]) for each in await team.approvals("lou")] == [(alder, "alder")]
        assert [each["id"] for each in await team.approvals("mia")] == [birch]
        assert await team.decide(birch, by="lou") == await team.decide("0" * 24, by="lou") == 404
        assert await team.decide(alder, by="lou") == await team.decide(birch, by="mia") == 200
        assert (await team.call("put_host", tenant="birch", **change))["success"]
        # An approval counts only while the person who gave it still reaches its tenant.
        team.set_policy(NEEDS_APPROVAL, members.replace("alder", "cedar"))
        assert not (await team.call("put_host", tenant="alder", **change))["success"]
    assert asked(fleet) == ["birch"]
    assert any("does not reach the tenant birch" in each.detail for each in records(env))
