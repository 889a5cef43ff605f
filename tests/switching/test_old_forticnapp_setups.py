"""The files that a user of the old FortiCNAPP server has in their project folder."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from support.team import COMMANDS, call, request
from watchword import ConfigError
from watchword.config.environment import load_environment
from watchword.sandbox import faults
from watchword.testing import connect

# Every variable that the old server knows, spelt out at its default as its template has them.
TEMPLATE = {
    "FORTICNAPP_API_BASE_URL": "",
    "FORTICNAPP_KEY_ID": "",
    "FORTICNAPP_API_SECRET": "",
    "FORTICNAPP_AUTH_MODE": "api_key_to_token",
    "FORTICNAPP_TOKEN_URL": "/api/v2/access/tokens",
    "FORTICNAPP_TOKEN_HEADER_NAME": "Authorization",
    "FORTICNAPP_API_KEY_HEADER_NAME": "X-LW-UAKS",
    "FORTICNAPP_API_KEY_PREFIX": "",
    "FORTICNAPP_BEARER_PREFIX": "Bearer",
    "FORTICNAPP_TOKEN_EXPIRY_SECONDS": "3600",
    "FORTICNAPP_ENABLED_TAGS": "Alerts,Entities,Vulnerabilities,VulnerabilityExceptions,Inventory,Policies,"
    "Reports,CloudAccounts,Events",
    "ENABLE_MUTATION_TOOLS": "false",
    "REQUEST_TIMEOUT_SECONDS": "30",
    "HTTP_MAX_RETRIES": "3",
    "MAX_RESPONSE_BYTES": "5000000",
    "LOG_LEVEL": "INFO",
    "FORTICNAPP_MCP_HTTP_TOKEN": "",
    "FORTICNAPP_MCP_HTTP_HOST": "127.0.0.1",
    "FORTICNAPP_MCP_HTTP_PORT": "0",
}
COMMENT = {"alertId": 48158, "body": {"comment": "Rotated the key."}}


@pytest.fixture
def write_env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_env(**variables):
        (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in (TEMPLATE | variables).items()))

    return write_env


async def test_the_template_beside_credentials_in_the_clients_entry_must_be_named(forti, write_env):
    write_env()
    with pytest.raises(ConfigError, match=r"FORTICNAPP_MCP_HTTP_HOST.*--env-file"):
        async with connect(load_environment(forti.env()), "forticnapp-mcp"):
            pass
    async with connect(load_environment(forti.env(), Path(".env")), "forticnapp-mcp") as client:
        assert (await client.call("forticnapp_alerts_list"))["success"]
        refused = await client.call("forticnapp_alerts_comment", **COMMENT)
    assert "ENABLE_MUTATION_TOOLS" in refused["error"]["message"]


async def test_the_mutation_switch_holds_in_the_file_that_has_the_secret(forti, write_env):
    write_env(**forti.env(), ENABLE_MUTATION_TOOLS="true")
    async with connect(load_environment({}), "forticnapp-mcp") as client:
        await client.data("forticnapp_alerts_comment", **COMMENT)
    assert [sent.json for sent in forti.requests("POST", "*/comment")] == [COMMENT["body"]]


def test_setups_entry_finds_a_relative_spec_from_any_folder(forti, write_env, pipe, tmp_path):
    write_env(FORTICNAPP_OPENAPI_SPEC="./lw.yaml", FORTICNAPP_ENABLED_TAGS="")
    one_operation = {"get": {"tags": ["Alerts"], "responses": {"200": {"description": "The alerts."}}}}
    spec = {
        "openapi": "3.0.3",
        "info": {"title": "t", "version": "2"},
        "paths": {"/api/v2/Alerts": one_operation},
    }
    (tmp_path / "lw.yaml").write_text(json.dumps(spec))
    answers = "".join(f"{value}\n" for value in forti.env().values())
    subprocess.run([COMMANDS / "forticnapp-mcp-setup"], input=answers, text=True, check=True)
    entry = json.loads((tmp_path / ".mcp.json").read_text())["mcpServers"]["forticnapp"]
    results, _ = pipe(
        [entry["command"], *entry["args"]],
        request("tools/list", id=1),
        call("forticnapp_alerts_list", id=2),
        cwd=os.sep,
    )
    assert "forticnapp_policies_list" not in [tool["name"] for tool in results[1]["tools"]]
    assert json.loads(results[2]["content"][0]["text"])["pagination"]["total_rows"] == 41


async def test_an_empty_bearer_prefix_sends_the_bare_token(forti):
    async with connect(forti.env() | {"FORTICNAPP_BEARER_PREFIX": ""}, "forticnapp-mcp") as client:
        await client.data("forticnapp_alerts_list")
    assert " " not in forti.requests("GET", "*/Alerts")[0].headers["Authorization"]


async def test_the_old_timeout_is_in_seconds(forti):
    limits = {"REQUEST_TIMEOUT_SECONDS": "0.2", "HTTP_MAX_RETRIES": "0"}
    forti.inject(faults.stall(5), path="*/Alerts")
    async with connect(forti.env() | limits, "forticnapp-mcp") as client:
        error = (await client.call("forticnapp_alerts_list"))["error"]
    assert (error["category"], error["retryable"]) == ("network_error", True)
    assert "0.2 s" in error["message"]
