import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from support.fleets import KEY
from watchword.cli.main import main
from watchword.sandbox import faults


@pytest.fixture
def watchword(fleet_env, monkeypatch, tmp_path, capsys):
    """Runs the command in a folder of its own. A variable given as None is unset."""
    monkeypatch.chdir(tmp_path)

    def run(*words, **variables):
        with monkeypatch.context() as patch:
            for name, value in (fleet_env | variables).items():
                if value is not None:
                    patch.setenv(name, value)
            patch.setattr(sys, "argv", ["watchword", *words])
            with pytest.raises(SystemExit) as ended:
                main()
        return (int(ended.value.code), *capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"FLEET_URL": None}, "FLEET_URL is not set"),
        ({"FLEET_URL": "fleet.example"}, "FLEET_URL must be a URL"),
        ({"FLEET_KEY": "  "}, "FLEET_KEY, FLEET_SPARE_KEY"),
        ({"FLEET_KEY": "two\nlines"}, "FLEET_KEY holds a line break"),
        ({"FLEET_KEY": "\u201cpasted-with-quotes\u201d"}, "FLEET_KEY"),
        ({"FLEET_MODE": "token"}, "FLEET_USER is not set"),
        ({"FLEET_MODE": "token", "FLEET_USER": "a", "FLEET_KEY": "secr\u00e9t"}, "FLEET_KEY must be ASCII"),
        ({"FLEET_TIMEOUT": "soon"}, "FLEET_TIMEOUT must be a number"),
        ({"FLEET_TAGS": "Hots"}, "FLEET_TAGS has the unknown value 'Hots'. Did you mean 'Hosts'?"),
        ({"FLEET_OPENAPI_SPEC": "nowhere.yaml"}, "FLEET_OPENAPI_SPEC"),
        ({"WATCHWORD_VENDORS": "fleat"}, "Did you mean 'fleet'?"),
        ({"WATCHWORD_VENDORS": "fleet:prod"}, "FLEET_PROD_URL is not set"),
        ({"WATCHWORD_VENDORS": None, "FLEET_KEY": None}, "No vendor has credentials"),
        ({"WATCHWORD_ALLOWED_SAFETY": "read,all"}, "WATCHWORD_ALLOWED_SAFETY"),
        ({"WATCHWORD_MAX_RESULT_BYTES": "10"}, "WATCHWORD_MAX_RESULT_BYTES"),
        ({"WATCHWORD_DATABASE_URL": "mysql://db"}, "WATCHWORD_DATABASE_URL"),
    ],
)
def test_bad_configuration_is_one_line_that_names_the_variable(watchword, variables, named):
    status, out, err = watchword("call", "list_hosts", **variables)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert named in err


@pytest.mark.parametrize(
    "line",
    [
        "WATCHWORD_ALLOWED_SAFETY=read,write",
        "fleet_allowed_safety=write,read",
        "WATCHWORD_USER=root",
        "FLEET_MAX_TARGETS=9",
    ],
)
def test_a_found_env_file_cannot_grant_rights_but_a_named_one_can(watchword, tmp_path, line):
    (tmp_path / ".env").write_text(line)
    status, _, err = watchword("call", "list_hosts")
    assert status == 1
    assert "--env-file" in err
    assert watchword("call", "list_hosts", "--env-file", ".env")[0] == 0


def test_a_found_env_file_cannot_put_the_server_on_the_network(watchword, tmp_path):
    (tmp_path / ".env").write_text("MCP_TRANSPORT=http\nMCP_HTTP_PORT=0")
    assert "cannot set MCP_TRANSPORT" in watchword("serve")[2]


def test_a_found_url_is_never_paired_with_a_secret_from_elsewhere(watchword, fleet, tmp_path):
    for text in (f"FLEET_URL={fleet.url}", f"FLEET_URL={fleet.url}\nFLEET_KEY=decoy-key\nA=${{FLEET_KEY}}"):
        (tmp_path / ".env").write_text(text)
        assert "credentials come from elsewhere" in watchword("call", "list_hosts", FLEET_URL=None)[2]
    assert fleet.lines == []


def test_a_found_spec_goes_only_with_the_found_files_own_key(watchword, fleet_folder, tmp_path):
    (tmp_path / ".env").write_text(
        f"FLEET_OPENAPI_SPEC={fleet_folder / 'openapi.yaml'}\nFLEET_KEY=its-own-key"
    )
    assert "cannot set FLEET_OPENAPI_SPEC" in watchword("call", "list_hosts")[2]
    assert watchword("call", "list_hosts", FLEET_KEY=None)[0] == 0


def test_an_env_file_as_people_save_it(watchword, fleet, tmp_path):
    text = f"\ufeff# mine\r\nexport FLEET_URL = {fleet.url}/ \r\nfleet_key='{KEY}' # the key\r\n"
    (tmp_path / ".env").write_bytes(text.encode())
    status, out, _ = watchword("call", "get_host", "--args", '{"id": 3}', FLEET_URL=None, FLEET_KEY=None)
    assert (status, json.loads(out)["request"]["path"]) == (0, "/v1/hosts/3")
    assert fleet.log[0].request.headers["Authorization"] == f"ApiToken {KEY}"


def test_call_prints_the_whole_envelope_and_fails_with_it(watchword, fleet):
    fleet.answers["/v1/report"] = list(range(30_000))
    assert len(json.loads(watchword("call", "get_report")[1])["data"]) == 30_000
    status, out, _ = watchword("call", "wipe_host", "--args", '{"id": 1}')
    assert (status, json.loads(out)["error"]["category"]) == (1, "permission_denied")


def test_tools_needs_no_credentials(watchword):
    def names(*flags):
        return {tool["name"] for tool in json.loads(watchword("tools", "--json", *flags, FLEET_KEY=None)[1])}

    assert "list_hosts" in names()
    assert "wipe_host" in names("--all") - names()
    assert "Lists hosts" in watchword("tools")[1]


async def test_stdio_logs_json_without_secrets_and_loads_nothing_heavy(fleet_env, fleet, tmp_path):
    fleet.inject(faults.status(400, json={"message": KEY}))
    arguments = ["-X", "importtime", "-m", "watchword", "serve"]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, env=fleet_env | {"LOG_LEVEL": "debug"}
    )
    with (tmp_path / "stderr").open("w") as stderr:
        async with Client(stdio_client(server, errlog=stderr)) as client:
            assert (await client.call_tool("raw_get", {"path": f"/v1/{KEY}"})).is_error
    lines = (tmp_path / "stderr").read_text().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time:")}
    logged = [json.loads(line) for line in lines if not line.startswith("import time:")]
    assert "mcp" in imported
    assert not imported & {"jinja2", "openapi_core", "ruamel.yaml", "watchword.compiler", "numpy"}
    assert [line["request"] for line in logged if "request" in line] == ["GET /v1/[masked]"]


def test_what_a_tool_prints_misses_the_protocol(fleet_env):
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    messages = [
        json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
        for method, params in (("initialize", hello), ("tools/call", {"name": "countdown"}))
    ]
    command, env = [sys.executable, "-m", "watchword", "serve"], os.environ | fleet_env
    ran = subprocess.run(command, input="\n".join(messages), capture_output=True, env=env, text=True)
    assert [json.loads(line)["id"] for line in ran.stdout.splitlines()] == ["initialize", "tools/call"]
    assert (ran.returncode, "counting" in ran.stderr.splitlines()) == (0, True)


def test_a_write_finishes_though_the_client_has_stopped_reading(fleet_env, fleet):
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    write = {"name": "put_host", "arguments": {"id": "1", "body": {}}}
    command, pipe = [sys.executable, "-m", "watchword", "serve"], subprocess.PIPE
    env = os.environ | fleet_env | {"WATCHWORD_ALLOWED_SAFETY": "read,write"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True) as server:
        server.stdout.close()
        for method, params in (("initialize", hello), ("tools/call", write)):
            print(
                json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}),
                file=server.stdin,
            )
    assert (server.returncode, fleet.lines) == (0, ["PUT /v1/hosts/1"])


def test_help_and_version():
    ran = subprocess.run(
        [sys.executable, "-m", "watchword", "--version"], capture_output=True, env=os.environ
    )
    assert ran.stdout.startswith(b"watchword, version ")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_server_with_its_trail_written(watchword, fleet_env, number):
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    command, pipe = [sys.executable, "-m", "watchword", "serve"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | fleet_env, text=True) as server:
        for method, params in (("initialize", hello), ("tools/call", {"name": "list_hosts"})):
            message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(message), file=server.stdin, flush=True)
            assert "result" in json.loads(server.stdout.readline())
        server.send_signal(number)
        assert server.wait(20) == 0
    assert "list_hosts" in watchword("audit", "list", "--json")[1]
