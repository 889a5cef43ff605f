"""The questions, variables and error texts of the old Tenable Identity Exposure server's users."""

import json

import pytest

from support.compiler import listed_types
from watchword.sandbox import faults
from watchword.testing import connect

# These defaults hid real paths.
NO_LONGER_LIMITED = {("defaults", "maxDepth"), ("defaults", "maxNodes")}


@pytest.fixture
def serve(tie):
    return lambda **variables: connect(tie.env() | variables, "tie-mcp-server", startup=False)


async def text(client, tool, **arguments):
    return (await client.mcp.call_tool(tool, arguments)).content[0].text


async def test_the_tools_that_no_route_backs_keep_their_arguments_and_defaults(serve, shared):
    old_tools = json.loads((shared / "contracts" / "tie.tools.json").read_text())["tools"]
    async with serve() as client:
        tools = await client.tools()
    custom = [old for old in old_tools if "path" not in old]
    assert [name for name in list(tools)[:11] if name != "get_choke_points"] == [
        old["name"] for old in custom
    ]
    for old in custom:
        schema = tools[old["name"]]["inputSchema"]
        assert set(schema.get("required", ())) == set(old["required"])
        for name, kinds in old["arguments"].items():
            assert listed_types(schema["properties"][name]) == ([kinds] if isinstance(kinds, str) else kinds)
        for facts, keyword in [("defaults", "default"), ("enums", "enum")]:
            wanted = {k: v for k, v in old.get(facts, {}).items() if (facts, k) not in NO_LONGER_LIMITED}
            assert {name: schema["properties"][name][keyword] for name in wanted} == wanted, old["name"]


async def test_a_script_finds_each_results_old_keys_in_the_text(serve):
    dana, admins = "dana.reyes", "Domain Admins"
    calls = [
        ("query_ad_objects", {"expression": "cn:a"}, "expression total returned truncated snapshot objects"),
        ("get_ad_object", {"samAccountName": "nobody"}, "found searchedBy value snapshot"),
        ("get_blast_radius", {"principal": dana}, "principal reachableCount truncated graph reachable"),
        ("get_blast_radius", {"principal": "nobody"}, "found principal reason"),
        ("get_control_paths", {"from": dana, "to": admins}, "from to reachable hops path"),
        ("get_control_paths", {"from": dana, "to": admins, "maxDepth": 1}, "reachable truncated note"),
        ("get_asset_exposure", {}, "targets exposedCount truncated graph exposedPrincipals"),
        ("get_tier0", {}, "graph truncated builtinCount derivedCount tier0Total builtin derived"),
        ("get_identity_360", {"samAccountName": dana}, "identity summary deviances meta"),
        ("get_identity_360_summary", {"identities": [dana, 44656]}, "identities unresolved meta"),
    ]
    async with serve() as client:
        for tool, arguments, keys in calls:
            assert json.loads(await text(client, tool, **arguments)).keys() >= set(keys.split()), tool


async def test_tier0_adds_its_seeds_to_the_targets_and_a_layer_can_be_left_out(serve):
    async with serve() as client:
        seeds = (await client.data("get_asset_exposure"))["targets"]
        both = (await client.data("get_asset_exposure", targets=["svc-deploy"], tier0=True))["targets"]
        views = [
            await client.data("get_identity_360", samAccountName="dana.reyes", includeTrustee=included)
            for included in (True, False)
        ]
    assert sorted(both) == sorted([*seeds, "svc-deploy"])
    assert [view["summary"]["byLayer"]["trustee"] for view in views] == [1, 0]


async def test_the_vendors_refusal_keeps_its_old_wording(serve, tie):
    tie.inject(faults.status(404, json={"error": "NOT_FOUND", "message": "No such alert"}))
    async with serve() as client:
        assert (await text(client, "get_alert", id=7)).startswith("Error: TIE API Error (404): No such alert")


async def test_a_refusal_names_the_variable_that_narrowed_the_tiers(serve):
    async with serve(TIE_ALLOWED_SAFETY="read") as client:
        assert "TIE_ALLOWED_SAFETY" in await text(client, "delete_user", id=1)


async def test_the_old_timeout_is_in_milliseconds(serve, tie):
    tie.inject(faults.stall(5))
    async with serve(TIE_TIMEOUT="200", TIE_MAX_RETRIES="0") as client:
        assert "did not answer in 0.2 s" in await text(client, "get_about")


async def test_a_policy_tells_the_agent_what_is_blocked_why_and_whom_to_ask(serve, tie, tmp_path):
    policy = {
        "groups": {"Compliance Team": {"disabledTools": ["list_*"]}},
        "members": {"ann": {"groups": ["compliance-team"]}},
    }
    (tmp_path / "policy.yaml").write_text(json.dumps(policy))
    async with serve(WATCHWORD_POLICY=str(tmp_path / "policy.yaml"), WATCHWORD_USER="ann") as client:
        said = await text(client, "list_users")
    for part in ('Tool "list_users" is blocked', "group compliance-team", "administrator", "/admin"):
        assert part in said
    assert tie.requests() == []
