"""Flags, variables, refusals to start, and the drop-ins."""

import json
import os
import re
import subprocess
import sys

import httpx
import pytest

from support.team import COMMANDS, PATIENCE, SERVE, Server, call, request
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.config.presets import find_command
from watchword.errors import ConfigError
from watchword.gate.identity import tokens_file
from watchword.sandbox import simulated_env
from watchword.server.http.options import resolve_options


def config_of(env, command="watchword"):
    return Config(Environment(Source("the environment", env)), find_command(command, {}))


def address(env, command="watchword", allow_anonymous=True, **flags):
    options = resolve_options(config_of(env, command), allow_anonymous=allow_anonymous, **flags)
    return options.host, options.port, options.path


def test_a_flag_beats_a_variable_which_beats_the_default():
    env = {"MCP_HTTP_HOST": "[::1]", "MCP_HTTP_PORT": "9000", "MCP_HTTP_PATH": "rpc"}
    assert address(dict.fromkeys(env, "")) == ("127.0.0.1", 8765, "/mcp")
    assert address(env) == ("::1", 9000, "/rpc")
    assert address(env, host="localhost", port=0, path="/") == ("localhost", 0, "/")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MCP_HTTP_PORT", "http"),
        ("MCP_HTTP_PORT", "65536"),
        ("MCP_HTTP_PATH", "/mcp?x=1"),
        ("MCP_HTTP_PATH", "/healthz/"),
        ("WATCHWORD_RATE_LIMIT", "-1"),
        ("WATCHWORD_ALLOWED_HOSTS", "*"),
        ("MCP_BEARER_TOKENS_FILE", "absent.json"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ConfigError, match=name):
        address({name: value})


@pytest.mark.parametrize("command", ["watchword", "tie-mcp-server", "sentinelone-mcp", "forticnapp-mcp-http"])
@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_http_takes_tokens_or_the_flag(command, host, caplog):
    with pytest.raises(ConfigError, match=r"MCP_BEARER_TOKENS_FILE.*--allow-anonymous"):
        address({}, command, host=host, allow_anonymous=False)
    address({"MCP_BEARER_TOKENS": "one"}, command, host=host, allow_anonymous=False)
    assert caplog.text == ""
    address({}, command, host=host, allow_anonymous=True)
    assert "NO AUTHENTICATION" in caplog.text


@pytest.mark.parametrize(
    ("flags", "named"),
    [([], "--allow-anonymous"), (["--demo", "--spec", "a.yaml", "--base-url", "http://localhost"], "--spec")],
)
def test_a_real_key_is_never_served_to_anyone_unasked(env, flags, named):
    command = [COMMANDS / SERVE[0], *SERVE[1:], *flags]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert named in done.stderr


def test_the_demo_needs_no_token():
    with Server({"WATCHWORD_VENDORS": "forticnapp"}, [*SERVE, "--demo"]) as server:
        assert server.post(call("forticnapp_alerts_list"), None).json()["result"]["isError"] is False


def test_the_public_address_is_an_allowed_host():
    env = {"MCP_BEARER_TOKENS": "a", "WATCHWORD_PUBLIC_URL": "https://MCP.example:8443/"}
    assert resolve_options(config_of(env)).allowed_hosts == {"mcp.example"}


def test_a_port_in_use_is_one_line_and_exit_1(env, server):
    port = str(httpx.URL(server.url).port)
    command = [COMMANDS / "watchword", "serve", "--transport", "http", "--port", port]
    done = subprocess.run(
        command, env=os.environ | env | {"MCP_BEARER_TOKENS": "a"}, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"watchword: Cannot listen on 127.0.0.1 port {port}")
    assert "Traceback" not in done.stderr


def test_the_drop_ins_keep_their_predecessors_addresses_and_token_variable():
    assert address({}, "sentinelone-mcp") == ("127.0.0.1", 8765, "/mcp")
    assert address({}, "forticnapp-mcp-http")[:2] == ("0.0.0.0", 8000)
    with pytest.raises(ConfigError, match="FORTICNAPP_MCP_HTTP_TOKEN"):
        address({"FORTICNAPP_MCP_HTTP_TOKEN": " "}, "forticnapp-mcp-http", allow_anonymous=False)


def test_sentinelone_mcp_over_http():
    flags = {"MCP_TRANSPORT": "http", "MCP_HTTP_PORT": "0", "MCP_BEARER_TOKENS": "ann-token"}
    with (
        simulated_env(["sentinelone"]) as env,
        Server(env | flags, ["sentinelone-mcp", "--path", "/s1"]) as server,
    ):
        assert server.url.endswith("/s1")
        assert "s1_api_get" in [
            tool["name"] for tool in server.post(request("tools/list")).json()["result"]["tools"]
        ]
        result = server.post(call("uam_list_alerts", first=1)).json()["result"]
    assert len(json.loads(result["content"][0]["text"])["alerts"]) == 1


@pytest.mark.parametrize(
    "command", [["forticnapp-mcp-http"], [sys.executable, "-m", "forticnapp_mcp.http_server"]]
)
def test_forticnapp_mcp_http(command):
    flags = {
        f"FORTICNAPP_MCP_HTTP_{name}": value
        for name, value in [("HOST", "127.0.0.1"), ("PORT", "0"), ("TOKEN", "ann-token")]
    }
    with simulated_env(["forticnapp"]) as env, Server(env | flags, command) as server:
        assert httpx.URL(server.url).port != 8000
        assert server.post(call("forticnapp_alerts_list"), "wrong").status_code == 401
        assert server.post(call("forticnapp_alerts_list")).json()["result"]["structuredContent"]["success"]


def test_the_log_names_the_policy_and_the_way_to_the_admin_page(env, open_server, tmp_path):
    assert open_server.logged("No policy .* /admin is closed")
    policy, tokens = tmp_path / "policy.yaml", tmp_path / "tokens.json"
    tokens_file.add(tokens, "olga", admin=True, lifetime=None, replace=False)
    for role, ending in (("Admin", ", but nobody can sign in"), ("OrgAdmin", '"')):
        policy.write_text(f"members: {{olga: {{orgRole: {role}}}}}")
        with Server(env | {"WATCHWORD_POLICY": str(policy), "MCP_BEARER_TOKENS_FILE": str(tokens)}) as server:
            assert server.logged(f"policy in force is {re.escape(str(policy))}")
            assert server.logged(re.escape(f"{server.http.base_url.join('/admin')}{ending}"))
