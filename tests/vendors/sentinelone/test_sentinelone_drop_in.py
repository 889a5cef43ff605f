"""`sentinelone-mcp` keeps its predecessor's tools, resources and prompts."""

import json
import re

from support.compiler import listed_types

STATUS, PLAYBOOK = "sentinelone://credentials-status", "sentinelone://soc-context"
DEFAULTS = {"WATCHWORD_VENDORS": None, "tiers": None, "command": "sentinelone-mcp"}
UNSET = DEFAULTS | {"S1_ALLOWED_SAFETY": "read,write,destructive"}


async def read(client, uri):
    return (await client.mcp.read_resource(uri)).contents[0].text


async def test_the_old_tools_keep_their_names_arguments_and_tiers(serve, shared):
    old = json.loads((shared / "contracts" / "sentinelone.tools.json").read_text())
    async with serve(**UNSET) as client:
        tools = await client.tools()
    assert (len(old["tools"]), len(old["later"])) == (26, 6)
    for wanted in (*old["tools"], *old["later"]):
        tool = tools[wanted["name"]]
        properties = tool["inputSchema"]["properties"]
        assert tool["_meta"]["watchword"]["tier"] == wanted["safety"]
        highest = wanted.get("maxSafety", wanted["safety"])
        assert tool["annotations"]["readOnlyHint"] == (highest == "read")
        assert tool["annotations"].get("destructiveHint", False) == (highest == "destructive")
        assert set(tool["inputSchema"].get("required", [])) == set(
            wanted.get("laterRequired", wanted["required"])
        )
        for name, kind in (wanted["arguments"] | wanted.get("laterArguments", {})).items():
            assert kind in str(listed_types(properties[name])).replace("integer", "number"), name
        assert {name: properties[name]["default"] for name in wanted.get("defaults", {})} == wanted.get(
            "defaults", {}
        )
        assert {name: properties[name]["enum"] for name in wanted.get("enums", {})} == wanted.get("enums", {})


async def test_credentials_alone_only_read(serve, tenant):
    async with serve(**DEFAULTS) as client:
        refused = await client.call("s1_uninstall_agents", body={"filter": {"ids": ["1"]}})
    assert "S1_ALLOWED_SAFETY" in refused["error"]["message"] and tenant.log == []


async def test_the_text_block_is_the_bare_payload_or_the_error(serve):
    async with serve(**UNSET) as client:
        listed = await client.mcp.call_tool("uam_list_alerts", {})
        refused = await client.mcp.call_tool(
            "s1_api_post", {"path": "/web/api/v2.1/threats/mitigate/kill", "body": {}}
        )
    assert json.loads(listed.content[0].text).keys() == {"alerts", "totalCount", "pageInfo"}
    assert refused.is_error and refused.content[0].text.startswith("Error: The filter is empty")


async def test_the_status_resource_shows_what_is_set_and_no_secret(serve, tenant):
    async with serve(S1_HEC_INGEST_URL=None) as client:
        text = await read(client, STATUS)
    status = json.loads(text)
    assert status["s1MgmtApi"] == {"configured": True, "consoleUrl": "127...", "tokenPresent": True}
    assert not status["uamIngestApi"]["configured"] and status["uamIngestApi"]["hecUrl"].startswith("NOT SET")
    assert "simulated" not in text and tenant.url not in text
    only_a_read_key = {"SDL_XDR_URL": tenant.url, "SDL_LOG_READ_KEY": "a-lake-key"}
    async with serve(**UNSET, S1_CONSOLE_URL=None, S1_CONSOLE_API_TOKEN=None, **only_a_read_key) as client:
        status = json.loads(await read(client, STATUS))
    assert status["sdlApi"] == {"configured": True, "xdrUrl": tenant.url, "configWriteKey": False}
    assert not status["s1MgmtApi"]["configured"]


async def test_the_playbook_is_the_folders_only_under_the_drop_in_command(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "CLAUDE.md").write_text("The folder's")
    (tmp_path / "soc.md").write_text("The operator's")
    async with serve() as client:
        assert "# SentinelOne analyst playbook" in await read(client, PLAYBOOK)
    async with serve(**DEFAULTS) as client:
        assert await read(client, PLAYBOOK) == "The folder's"
    async with serve(S1_CLAUDE_MD_PATH=str(tmp_path / "soc.md")) as client:
        (message,) = (await client.mcp.get_prompt("soc_analyst")).messages
    assert message.role == "user" and message.content.text.endswith("The operator's")


async def test_prompts_and_playbook_name_only_tools_that_exist(serve):

    async with serve(**UNSET) as client:
        tools = await client.tools()
        prompts = [
            (await client.mcp.get_prompt(name)).messages[0] for name in ("soc_analyst", "session_init")
        ]
    text = " ".join([*(one.content.text for one in prompts), *(one["description"] for one in tools.values())])
    assert set(re.findall(r"\b(?:s1|uam|sdl|ha|xspm|powerquery)_[a-z_]+\b", text)) <= tools.keys()
