import json

import pytest

from support.fleets import EVERY_TIER, Scripted


@pytest.mark.parametrize(
    ("command", "everywhere", "own", "tiers"),
    [
        ("watchword", "", "", {"read"}),
        ("watchword", " Read, WRITE ", "", {"read", "write"}),
        ("watchword", "", "read,destructive", {"read", "destructive"}),
        ("watchword", "read", "read,write", {"read"}),
        ("fleet-mcp", "", "", {"read"}),
        ("fleet-mcp", "read,write", "", {"read", "write"}),
        ("fleet-mcp", "read,write", "read", {"read"}),
    ],
)
async def test_only_allowed_tiers_are_listed_or_callable(serve_fleet, fleet, command, everywhere, own, tiers):
    async with serve_fleet(command, WATCHWORD_ALLOWED_SAFETY=everywhere, FLEET_ALLOWED_SAFETY=own) as client:
        assert {tool["_meta"]["watchword"]["tier"] for tool in (await client.tools()).values()} == tiers
        assert (await client.call("put_host", id="1", body={}))["success"] == ("write" in tiers)
    assert len(fleet.log) == ("write" in tiers)


async def test_listing_goes_by_tier_and_annotations_by_the_highest(operator):
    tools = await operator.tools()
    assert tools["get_host"]["_meta"]["watchword"] == {
        "vendor": "fleet",
        "tier": "read",
        "method": "GET",
        "path": "/v1/hosts/{id}",
    }
    assert tools["raw_post"]["_meta"]["watchword"] == {"vendor": "fleet", "tier": "write"}
    assert tools["raw_post"]["annotations"]["destructiveHint"]
    assert tools["get_host"]["inputSchema"]["properties"].keys() == {"id", "page_url", "select"}
    assert "dry_run" in tools["put_host"]["inputSchema"]["properties"]


async def test_the_text_block_is_the_envelope_or_for_a_drop_in_the_payload(serve_fleet, operator):
    result = await operator.mcp.call_tool("list_hosts", {"limit": 1})
    assert json.loads(result.content[0].text) == result.structured_content
    assert result.structured_content == {
        "success": True,
        "status_code": 200,
        "operation_id": "list_hosts",
        "request": {"method": "GET", "path": "/v1/hosts", "query_keys": ["limit"], "has_body": False},
        "data": {"count": 1},
        "pagination": None,
        "error": None,
    }
    async with serve_fleet("fleet-mcp") as client:
        assert [block.text for block in (await client.mcp.call_tool("list_hosts", {})).content] == [
            '{"count":1}'
        ]
        failed = await client.mcp.call_tool("get_host", {})
    assert (failed.is_error, failed.content[0].text) == (True, "Error: Missing required argument: id.")


async def test_tags_choose_the_tools(serve_fleet):
    async with serve_fleet(**EVERY_TIER, FLEET_TAGS="keys") as client:
        assert list(await client.tools()) == ["create_key"]


async def test_tenants_share_tools_and_nothing_else(serve_fleet, fleet):
    with Scripted() as staging:
        variables = {
            "WATCHWORD_VENDORS": "fleet:prod, fleet:staging",
            "FLEET_PROD_URL": fleet.url,
            "FLEET_PROD_KEY": "prod-key-1",
            "FLEET_PROD_ALLOWED_SAFETY": "read",
            "FLEET_STAGING_URL": staging.url,
            "FLEET_STAGING_KEY": "staging-key-1",
        }
        async with serve_fleet(**EVERY_TIER, **variables) as client:
            tools = await client.tools()
            assert tools["get_host"]["inputSchema"]["required"] == ["id", "tenant"]
            assert (
                tools["put_host"]["inputSchema"]["properties"]["tenant"]["description"]
                == "Which tenant: staging."
            )
            assert "prod, staging" in (await client.call("list_hosts"))["error"]["message"]
            assert not (await client.call("put_host", id="1", body={}, tenant="prod"))["success"]
            await client.data("put_host", id="1", body={}, tenant="staging")
    assert fleet.lines == []
    assert staging.log[0].request.headers["Authorization"] == "ApiToken staging-key-1"


async def test_search_mode_finds_describes_and_calls_only_what_is_allowed(serve_fleet, fleet):
    async with serve_fleet(WATCHWORD_TOOL_MODE="search") as client:
        assert list(await client.tools()) == [
            "search_tools",
            "describe_tool",
            "call_read_tool",
            "run_sql",
            "list_hosts",
        ]
        found = (await client.data("search_tools", query="erase the disk of a host"))["tools"]
        assert found
        assert {hit["tier"] for hit in found} == {"read"}
        assert (await client.data("describe_tool", name="get_host"))["inputSchema"]["required"] == ["id"]
        assert not (await client.call("describe_tool", name="wipe_host"))["success"]
        assert not (await client.call("call_destructive_tool", name="wipe_host", arguments={"id": "1"}))[
            "success"
        ]
        called = await client.call("call_read_tool", name="get_host", arguments='{"id": 4}')
    assert (called["operation_id"], fleet.lines) == ("get_host", ["GET /v1/hosts/4"])


@pytest.mark.parametrize(
    ("query", "denied", "said"),
    [
        ("erase the disk of a host", [], True),
        ("erase the disk of a host", ["wipe_host"], False),
        ("count hosts", [], False),
    ],
)
async def test_search_says_when_only_the_servers_tiers_hide_the_best_match(
    serve_fleet, tmp_path, query, denied, said
):
    policy = tmp_path / "policy.yaml"
    policy.write_text(json.dumps({"defaultRole": "OrgAdmin", "globallyDisabled": denied}))
    async with serve_fleet(WATCHWORD_POLICY=str(policy), WATCHWORD_ALLOWED_SAFETY="read,write") as client:
        result = await client.call("search_tools", query=query)
    assert "wipe_host" not in json.dumps(result)
    assert ("notes" in result) is said
    assert all("destructive" in n and "WATCHWORD_ALLOWED_SAFETY" in n for n in result.get("notes", ()))


async def test_a_wrapper_caps_the_grant_on_the_wire(operator, fleet):
    wipe = {"name": "raw_post", "arguments": {"path": "/v1/hosts/1/wipe"}}
    assert "call_write_tool" in (await operator.call("call_read_tool", **wipe))["error"]["message"]
    assert "call_destructive_tool" in (await operator.call("call_write_tool", **wipe))["error"]["message"]
    assert fleet.lines == []
    assert (await operator.call("call_destructive_tool", **wipe))["success"]


async def test_progress_reaches_the_client(operator):
    heard = []

    async def listen(*update):
        heard.append(update)

    await operator.mcp.call_tool("countdown", {}, progress_callback=listen)
    assert heard == [(1, 1, "counted")]
