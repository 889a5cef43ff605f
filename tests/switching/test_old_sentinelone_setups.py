"""The scripts, variables and files of the old SentinelOne server's users."""

import json

import pytest
from watchword_vendors.sentinelone.sandbox import access

from support.s1 import refusal
from support.team import COMMANDS, call, cancel, run
from watchword.sandbox import faults
from watchword.testing import connect

EVERY_TIER = {"S1_ALLOWED_SAFETY": "read,write,destructive"}
PARSER = "/logParsers/edge-firewall"


def test_a_piped_script_gets_its_answers_in_another_projects_folder(s1, pipe, tmp_path):
    (tmp_path / "credentials.json").write_text(json.dumps(s1.env()))
    project = tmp_path / "some" / "project"
    project.mkdir(parents=True)
    (project / ".env").write_text("source venv/bin/activate\nLOG_LEVEL=trace\nMCP_TRANSPORT=sse\n")
    rules = {"path": "/web/api/v2.1/cloud-detection/rules", "params": {"isLegacy": False, "limit": 50}}
    results, log = pipe(
        ["sentinelone-mcp"],
        call("s1_api_get", id=1, **rules),
        call("powerquery_enumerate_sources", id=2),
        cancel(2),
        cwd=project,
    )
    assert json.loads(results[1]["content"][0]["text"])["pagination"]["totalItems"] == 2
    assert 2 not in results
    assert str(tmp_path / "credentials.json") in log


def test_the_short_flags():
    assert "--transport" in run(COMMANDS / "sentinelone-mcp", "-h")
    assert run(COMMANDS / "sentinelone-mcp", "-v").startswith("sentinelone-mcp, version ")


async def test_the_variables_older_names(s1):
    urls = dict.fromkeys(["S1_BASE_URL", "S1_UAM_ALERT_INTERFACE_URL", "SDL_BASE_URL"], s1.url)
    async with connect(
        urls | EVERY_TIER | {"SDL_CONSOLE_API_TOKEN": access.TOKEN}, "sentinelone-mcp"
    ) as client:
        await client.data("uam_list_alerts")
        await client.data("hec_ingest", logContent="a line", scope=access.ACCOUNT_ID)
        await client.data("powerquery_schema_discover", dataSourceName="SentinelOne")
    assert {"/services/collector/raw", "/sdl/v2/api/queries"} <= {request.path for request in s1.requests()}


@pytest.fixture
async def with_lake_keys(s1):
    keys = {"SDL_CONFIG_READ_KEY": access.CONFIG_READ_KEY, "SDL_CONFIG_WRITE_KEY": access.CONFIG_WRITE_KEY}
    async with connect(s1.env() | keys | EVERY_TIER | {"SDL_XDR_URL": s1.url}, "sentinelone-mcp") as client:
        yield client


async def test_the_lakes_keys_stand_in_for_a_console_token_without_lake_rights(s1, with_lake_keys):
    client = with_lake_keys
    s1.inject(faults.status(403), path="/sdl/v2/graphql", times=99)
    listed = await client.call("sdl_list_files")
    assert PARSER in listed["data"]["paths"] and "not listed" in listed["notes"][0]
    await client.data("sdl_put_file", path=PARSER, content="{}")
    assert (await client.data("sdl_get_file", path=PARSER))["content"] == "{}"
    await client.data("sdl_delete_file", path=PARSER)
    assert await client.data("sdl_get_file", path=PARSER) == {"status": "success/noSuchFile"}
    # The keys cannot see a dashboard, and must not call it absent.
    assert "403" in refusal(await client.call("sdl_get_file", path="/dashboards/SOC overview"))


@pytest.mark.parametrize(
    "replies", [[faults.status(500)], [lambda _request, proceed: proceed(), faults.status(403)]]
)
async def test_a_delete_that_may_have_happened_is_not_sent_again_by_key(s1, with_lake_keys, replies):
    s1.inject(*replies, path="/sdl/v2/graphql")
    assert refusal(await with_lake_keys.call("sdl_delete_file", path=PARSER))
    assert s1.requests("POST", "*/putFile") == []
