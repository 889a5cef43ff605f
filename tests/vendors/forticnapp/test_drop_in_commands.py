import socket
import subprocess
import sys

import anyio
import httpx
import pytest
from mcp import Client, StdioServerParameters

from watchword.sandbox import faults
from watchword.testing import connect


@pytest.fixture
def old_env(tenant):
    return tenant.env()


async def test_the_default_tools_are_the_old_ones_and_two_more_reads(old_env, old_tools):
    async with connect(old_env, "forticnapp-mcp") as client:
        listed = set(await client.tools())
    more = {"forticnapp_alerts_find", "forticnapp_vulnerabilities_software_packages_scan"}
    assert listed == {old["name"] for old in old_tools if old["default"]} | more


async def test_tags_choose_tools_and_an_empty_list_takes_all(old_env):
    async with connect(
        old_env | {"FORTICNAPP_ENABLED_TAGS": " auditlogs, Events"}, "forticnapp-mcp"
    ) as client:
        assert set(await client.tools()) == {
            "forticnapp_audit_logs_list",
            "forticnapp_audit_logs_search",
            "forticnapp_events_search",
        }
    everything = old_env | {"FORTICNAPP_ENABLED_TAGS": "", "ENABLE_MUTATION_TOOLS": "True"}
    async with connect(everything, "forticnapp-mcp") as client:
        assert len(await client.tools()) == 172


@pytest.mark.parametrize(
    ("command", "changes", "tiers"),
    [
        ("forticnapp-mcp", {}, {"read", "write", "destructive"}),
        ("forticnapp-mcp", {"WATCHWORD_ALLOWED_SAFETY": "read,write"}, {"read", "write"}),
        ("watchword", {"WATCHWORD_TOOL_MODE": "all"}, {"read"}),
    ],
)
async def test_the_mutation_switch_acts_in_the_drop_in_only(old_env, command, changes, tiers):
    async with connect(old_env | {"ENABLE_MUTATION_TOOLS": "true"} | changes, command) as client:
        tools = (await client.tools()).values()
    assert {tool["_meta"]["watchword"]["tier"] for tool in tools} == tiers
    for tool in tools:
        assert tool["description"].startswith("[MUTATION] ") is (tool["_meta"]["watchword"]["tier"] != "read")


async def test_the_old_retry_variable_holds(old_env, tenant):
    tenant.inject(faults.status(503), path="*/Policies")
    async with connect(old_env | {"HTTP_MAX_RETRIES": "0"}, "forticnapp-mcp") as client:
        assert (await client.call("forticnapp_policies_list"))["status_code"] == 503


async def test_the_old_module_serves_stdio_from_a_dot_env(old_env, tmp_path):
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in old_env.items()))
    server = StdioServerParameters(command=sys.executable, args=["-m", "forticnapp_mcp.main"], cwd=tmp_path)
    async with Client(server) as client:
        result = await client.call_tool("forticnapp_alerts_list", {})
    assert result.structured_content["pagination"]["total_rows"] == 41


def test_bad_configuration_is_one_line_and_exit_1(old_env, own_home):
    command = [sys.executable, "-m", "forticnapp_mcp.http_server"]
    env = old_env | {"HOME": str(own_home), "FORTICNAPP_MCP_HTTP_HOST": "127.0.0.1"}
    ended = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
    assert "FORTICNAPP_MCP_HTTP_TOKEN" in ended.stderr


async def test_the_old_module_serves_http_behind_its_token(old_env, own_home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = "a-long-random-token-for-the-team"
    http = {"HOST": "127.0.0.1", "PORT": str(port), "TOKEN": token}
    env = (
        old_env
        | {"HOME": str(own_home)}
        | {f"FORTICNAPP_MCP_HTTP_{name}": text for name, text in http.items()}
    )
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "forticnapp_policies_tags_list"},
    }
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    patient = httpx.AsyncHTTPTransport(retries=8)  # until the server listens
    async with (
        await anyio.open_process([sys.executable, "-m", "forticnapp_mcp.http_server"], env=env) as server,
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", transport=patient) as client,
    ):
        try:
            assert (await client.get("/healthz")).text == "ok"
            refused = await client.post("/mcp/", json=call)
            assert (refused.status_code, refused.headers["WWW-Authenticate"][:6]) == (401, "Bearer")
            for path in ("/mcp/", "/mcp"):
                answer = await client.post(
                    path, json=call, headers=headers, follow_redirects=True, timeout=30
                )
                assert "domain:AWS" in answer.text
        finally:
            server.terminate()
