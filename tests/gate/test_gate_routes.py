"""The gate through MCP, in front of a simulated SentinelOne console."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from watchword_vendors.sentinelone.sandbox import Tenant

from support import gate_model as model
from support.team import verified_trail
from watchword.cli.main import watchword
from watchword.testing import connect

API = "/web/api/v2.1"
GRAPHQL = f"{API}/unifiedalerts/graphql"
ADD_NOTE = 'addAlertNote(alertId: "1", text: "x", type: PLAIN_TEXT) { data { id } }'


class Gate:
    def __init__(self, tenant, folder):
        self.tenant, self.file = tenant, folder / "policy.yaml"
        self.env = tenant.env() | {
            "WATCHWORD_VENDORS": "sentinelone",
            "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
            "WATCHWORD_TOOL_MODE": "all",
            "WATCHWORD_POLICY": str(self.file),
            "WATCHWORD_USER": "ann",
            "WATCHWORD_DATABASE_URL": f"sqlite:///{folder}/audit.db",
        }
        self.set()

    def set(self, role="OrgAdmin", member_of=(), **policy):
        self.file.write_text(
            json.dumps(policy | {"members": {"ann": {"orgRole": role, "groups": member_of}}})
        )

    async def refusal(self, tool, /, **arguments):
        """The message and the audited row of a call that must be denied without reaching the vendor."""
        self.tenant.forget()
        error = (await self.client.call(tool, **arguments))["error"]
        assert error and error["category"] == "permission_denied", error
        assert not self.tenant.log
        # The test's own edits of the policy are recorded too, in the background.
        record = [each for each in verified_trail(self.env["WATCHWORD_DATABASE_URL"]) if each.tool][-1]
        assert (record.caller, record.outcome) == ("ann", "denied")
        return error["message"], record.rule

    async def reaches_vendor(self, tool, /, **arguments):
        self.tenant.forget()
        await self.client.call(tool, **arguments)
        return bool(self.tenant.log)


@pytest.fixture(scope="module")
def tenant():
    with Tenant() as tenant:
        yield tenant


@pytest.fixture
async def gate(tenant, tmp_path):
    gate = Gate(tenant, tmp_path)
    async with connect(gate.env) as gate.client:
        yield gate


async def test_a_denied_tool_is_closed_by_its_name_and_by_every_wrapper(gate):
    assert await gate.reaches_vendor("s1_list_agents")
    gate.set(roles={"OrgAdmin": {"disabledTools": ["s1_list_agents"]}})
    message, rule = await gate.refusal("s1_list_agents")
    assert rule == "role-disabled"
    assert all(part in message for part in ('"s1_list_agents"', "disabled for role OrgAdmin", "/admin"))
    for wrapper in ("call_read_tool", "call_destructive_tool"):
        assert await gate.refusal(wrapper, name="s1_list_agents") == (message, rule)
    assert "s1_list_agents" not in await gate.client.tools()
    found = await gate.client.data("search_tools", query="s1_list_agents")
    assert "s1_list_agents" not in [tool["name"] for tool in found["tools"]]


async def test_a_denied_tool_is_closed_to_raw_rest_however_the_path_is_spelt(gate):
    assert await gate.reaches_vendor("s1_api_get", path=f"{API}/agents")
    gate.set(globallyDisabled=["s1_list_agents", "s1_start_scan"])
    for spelling in ("agents", "agents/", "agents?limit=1", "Agents", "%61gents"):
        message, _ = await gate.refusal("s1_api_get", path=f"{API}/{spelling}")
        assert "judged as s1_list_agents" in message
    for spelling in (
        "/agents",
        "sites/../agents",
        "./agents",
        "agents;x",
        "agents#x",
        "agents%2F",
        "agents ",
    ):
        assert not await gate.reaches_vendor("s1_api_get", path=f"{API}/{spelling}"), spelling
    scan = {"path": f"{API}/agents/actions/initiate-scan", "body": {"filter": {"ids": ["1"]}}}
    assert "judged as s1_start_scan" in (await gate.refusal("s1_api_post", **scan))[0]
    assert await gate.reaches_vendor("s1_api_get", path=f"{API}/agents/count")


async def test_a_denied_tool_is_closed_to_raw_graphql(gate):
    documents = [
        f"mutation {{ {ADD_NOTE} }}",
        f"mutation {{ harmless: {ADD_NOTE} }}",
        f"mutation {{ ...F }} fragment F on Mutation {{ {ADD_NOTE} }}",
        f"mutation {{ __typename ... {{ {ADD_NOTE} }} }}",
    ]
    assert await gate.reaches_vendor("s1_api_post", path=GRAPHQL, body={"query": documents[0]})
    gate.set(reserved=[{"tools": ["uam_add_note"], "groups": ["responders"]}])
    for document in documents:
        message, rule = await gate.refusal("s1_api_post", path=GRAPHQL, body={"query": document})
        assert ("judged as uam_add_note" in message, rule) == (True, "reserved"), document


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("s1_list_agents", {"limit": 1}), ("s1_api_get", {"path": f"{API}/agents", "params": {"limit": 1}})],
)
async def test_a_page_link_dies_when_its_tool_is_denied(gate, tool, arguments):
    link = (await gate.client.call(tool, **arguments))["pagination"]["next_page_url"]
    assert await gate.reaches_vendor(tool, page_url=link)
    gate.set(globallyDisabled=["s1_list_agents"])
    assert (await gate.refusal(tool, page_url=link))[1] == "global-disabled"
    assert not await gate.reaches_vendor("s1_list_sites", page_url=link)


async def test_a_raw_write_is_held_to_the_allowlist_and_the_roles_tier(gate):
    unknown = {"path": f"{API}/no-such-feature", "body": {"data": {}}}
    assert await gate.reaches_vendor("s1_api_post", **unknown)
    gate.set(roles={"OrgAdmin": {"allowedTools": ["s1_api_*"]}})
    assert (await gate.refusal("s1_api_post", **unknown))[1] == "role-allowlist"
    gate.set("Admin")
    isolate = {"path": f"{API}/agents/actions/disconnect", "body": {"filter": {"ids": ["1"]}}}
    assert (await gate.refusal("s1_api_post", **isolate))[1] == "role-tier"


async def test_list_call_and_preview_agree(gate):
    tools = ["s1_list_agents", "s1_start_scan", "s1_isolate_agents", "uam_add_note"]
    terms = [*tools, "s1_*", "*_agents", "vendor:sentinelone", "tag:response"]
    by_row = {}

    def row_of(policy, role, groups, name):
        facts = gate.client.runtime.tools[name].facts(None)
        return model.deciding_row(policy, role, groups, facts, model.TIERS)

    @settings(derandomize=True, database=None, max_examples=300, deadline=None)
    @given(model.policies(terms), model.roles, model.groups)
    def collect(policy, role, groups):
        for name in tools:
            by_row.setdefault(row_of(policy, role, groups, name), []).append((policy, role, groups, name))

    collect()
    assert len(by_row) == 10, "every row but the ceiling"
    for policy, role, groups, previewed in (
        case for cases in by_row.values() for case in (cases[0], cases[-1])
    ):
        gate.set(role, groups, **policy)
        listed = await gate.client.tools()
        for name in tools:
            row = row_of(policy, role, groups, name)
            allowed = row in ("default", "superadmin")
            assert (name in listed) == allowed
            if allowed:
                error = (await gate.client.call(name))["error"]
                assert error is None or error["category"] == "validation_error"
            else:
                message, rule = await gate.refusal(name)
                assert rule == row
            if name == previewed:
                command = ["policy", "preview", "--user", "ann", "--tool", name, "--json"]
                preview = json.loads(CliRunner().invoke(watchword, command, env=gate.env).stdout)
                assert (preview["allowed"], preview["rule"]) == (allowed, row)
                assert allowed or preview["reason"] in message


async def test_a_guards_refusal_is_not_recorded_under_the_row_that_allowed_the_tool(gate):
    gate.set()
    _, rule = await gate.refusal("s1_isolate_agents", body={"filter": {}})
    assert rule == "guard"


async def test_a_record_names_the_mutation_even_if_its_text_is_masked(gate):
    gate.set()
    target = '{or: [{and: [{fieldId: "id", stringEqual: {value: "1"}}]}]}'
    kill = f'token: alertTriggerActions(filter: {target}, actions: [{{id: "S1/kill"}}]) {{ __typename }}'
    await gate.client.call("s1_api_post", path=GRAPHQL, body={"query": f"mutation {{ {kill} }}"})
    *_, sent = (one for one in verified_trail(gate.env["WATCHWORD_DATABASE_URL"]) if one.outcome == "sending")
    assert sent.detail.startswith(f"POST {GRAPHQL} (alertTriggerActions") and "S1/kill" in sent.detail
