import io
import json
import stat
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters
from watchword_vendors.forticnapp.sandbox.access import KEY_ID, SECRET
from watchword_vendors.tie.sandbox import Tenant as TieTenant

from support.team import COMMANDS, Server
from support.terminal import Terminal
from watchword.cli.setup import command as setup
from watchword.config.environment import read_env_file
from watchword.config.presets import find_command
from watchword.folders import usual_env_file
from watchword.onboarding import clients

CLIENTS = ("claude-desktop", "claude-code", "cursor", "vscode")


@pytest.fixture
def answers(tenant):
    return [tenant.url, KEY_ID, SECRET]


@pytest.fixture
def set_up_project(run):
    return lambda *answers, flags=(): run(
        *flags, answers=answers, command=setup, running=find_command("forticnapp-mcp-setup", {})
    )


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def policy_tags_through(entry):
    """Starts a client's entry from the root folder, with nothing to find on PATH, and makes a call."""

    async def call():
        server = StdioServerParameters(
            command=entry["command"], args=entry["args"], cwd="/", env={"PATH": ""}
        )
        async with Client(server, validate_tool_results=False) as client:
            return (await client.call_tool("forticnapp_policies_tags_list", {})).structured_content["data"]

    assert Path(entry["command"]).is_absolute()
    assert SECRET not in json.dumps(entry)
    return anyio.run(call)["data"]


def test_piped_answers_are_tried_and_saved_privately(run, tenant):
    result = run("setup", answers=["\ufeffFortiCNAPP\r", f" {tenant.url}/ ", KEY_ID, f"{SECRET}\r"])
    assert result.exit_code == 0
    assert read_env_file(usual_env_file()) == tenant.env() | {"WATCHWORD_VENDORS": "forticnapp"}
    assert mode(usual_env_file()) == 0o600
    assert [line.status for line in tenant.log] == [201, 200]
    assert SECRET not in result.output
    assert json.loads(result.stdout)["mcpServers"]["watchword"]["args"][-1] == str(usual_env_file())


@pytest.mark.parametrize("name", CLIENTS)
def test_each_clients_entry_works_from_anywhere_and_the_rest_is_kept(run, answers, name):
    client = clients.known_clients()[name]
    client.path.parent.mkdir(parents=True, exist_ok=True)
    client.path.write_text(json.dumps({"theme": "dünkel", client.section: {"other": {"command": "x"}}}))
    assert (
        run("setup", "forticnapp", "--client", name, "--env-file", "my keys.env", answers=answers).exit_code
        == 0
    )
    written = json.loads(client.path.read_text())
    assert (written["theme"], written[client.section]["other"]) == ("dünkel", {"command": "x"})
    assert policy_tags_through(written[client.section]["watchword"]) == ["domain:AWS"]


def test_a_second_run_keeps_what_was_added_to_the_entry(run, answers):
    client = clients.known_clients()["cursor"]
    client.path.parent.mkdir()
    added = {"env": {"WATCHWORD_POLICY": "read-only"}, "disabledTools": ["call_write_tool"]}
    before = json.dumps({"mcpServers": {"watchword": {"command": "old", **added}}})
    client.path.write_text(before.replace('"env"', '/* mine */ "env"'))
    run("setup", "forticnapp", "--client", "cursor", answers=answers)
    head, tail = client.path.read_text().split("/* mine */")
    entry = json.loads(head + tail)["mcpServers"]["watchword"]
    assert {key: entry[key] for key in added} == added
    assert policy_tags_through(entry) == ["domain:AWS"]


@pytest.mark.skipif(sys.platform != "linux", reason="these are the places on Linux")
def test_the_clients_files_are_where_they_look(run, answers, home):
    run("setup", "forticnapp", *(f"--client={name}" for name in CLIENTS), answers=answers)
    sections = {
        str(path.relative_to(home)): list(json.loads(path.read_text())) for path in home.rglob("*.json")
    }
    assert sections == {
        ".config/Claude/claude_desktop_config.json": ["mcpServers"],
        ".claude.json": ["mcpServers"],
        ".cursor/mcp.json": ["mcpServers"],
        ".config/Code/User/mcp.json": ["servers"],
    }


def test_without_a_script_the_entry_starts_python(run, answers, monkeypatch):
    monkeypatch.setattr(clients.shutil, "which", lambda _: None)
    entry = json.loads(run("setup", "forticnapp", answers=answers).stdout)["mcpServers"]["watchword"]
    assert entry["command"] == sys.executable
    assert policy_tags_through(entry) == ["domain:AWS"]


def test_flags_need_no_answers_and_print_writes_no_client(run, tenant, home):
    flags = [f"--set=base_url={tenant.url}", f"--set=FORTICNAPP_KEY_ID={KEY_ID}", f"--set=secret={SECRET}"]
    result = run(
        "setup", "forticnapp", *flags, "--set=subaccount=larkspur-labs", "--client=vscode", "--print"
    )
    assert json.loads(result.stdout)["servers"]["watchword"]["type"] == "stdio"
    assert tenant.log[-1].request.headers["Account-Name"] == "larkspur-labs"
    assert list(home.rglob("*.json")) == []


@pytest.mark.parametrize(("reply", "is_saved"), [([], False), ([""], False), (["n"], False), (["Y"], True)])
def test_rejected_credentials_are_saved_only_on_request(run, tenant, reply, is_saved):
    result = run("setup", "forticnapp", answers=[tenant.url, KEY_ID, "a-wrong-secret", *reply])
    assert "401" in result.stderr
    assert (usual_env_file().exists(), result.exit_code) == (is_saved, 0 if is_saved else 1)


def test_the_shells_variables_do_not_hide_a_missing_answer(run, tenant):
    result = run("setup", "forticnapp", answers=[tenant.url, KEY_ID], env={"FORTICNAPP_API_SECRET": SECRET})
    assert result.exit_code == 1
    assert "FORTICNAPP_API_SECRET is not set" in result.stderr


def test_a_second_run_keeps_saved_answers_and_other_vendors(run, tenant, answers):
    run("setup", "forticnapp", answers=answers)
    with TieTenant() as tie:
        flags = (f"--set={name}={value}" for name, value in tie.env().items())
        assert run("setup", "tie", *flags).exit_code == 0
        again = run("setup", "forticnapp", answers=["", "", ""])
        assert read_env_file(usual_env_file()) == tenant.env() | tie.env() | {
            "WATCHWORD_VENDORS": "forticnapp,tie"
        }
    assert again.exit_code == 0
    assert SECRET not in again.output


def test_a_comment_beside_a_replaced_value_stays(run, answers):
    Path("keys.env").write_text("forticnapp_key_id = 'old #1'  # Ann's, until May\n")
    run("setup", "forticnapp", "--env-file", "keys.env", answers=answers)
    assert f"FORTICNAPP_KEY_ID={KEY_ID}  # Ann's, until May" in Path("keys.env").read_text().splitlines()


def test_a_named_tenant_gets_its_own_variables(run, answers):
    run("setup", "forticnapp:prod", answers=answers)
    run("setup", "forticnapp:eu-test", "--no-check", answers=["acme", "id", "it's a \\ #secret"])
    saved = read_env_file(usual_env_file())
    assert saved["WATCHWORD_VENDORS"] == "forticnapp:prod,forticnapp:eu-test"
    assert saved["FORTICNAPP_PROD_API_SECRET"] == SECRET
    assert saved["FORTICNAPP_EU_TEST_API_BASE_URL"] == "https://acme.lacework.net"
    assert saved["FORTICNAPP_EU_TEST_API_SECRET"] == "it's a \\ #secret"
    assert "its own name" in run("setup", "forticnapp", answers=answers).error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fortcnapp"], "Did you mean 'forticnapp'"),
        ([], "Name a vendor"),
        (["forticnapp:eu.test"], "A tenant's name has"),
        (["forticnapp,tie"], "once for each"),
        (["forticnapp", "--set", "secrte=x"], "Did you mean 'SECRET'"),
        (["forticnapp", "--set", "hunter2"], "NAME=VALUE"),
        (["forticnapp", "--set", "base_url=ftp://acme"], "FORTICNAPP_API_BASE_URL must be a URL"),
        (["forticnapp", "--set", "key_id=a\nWATCHWORD_POLICY=x"], "line break"),
        (["forticnapp", "--url", "http://127.0.0.1"], "--url goes with"),
        (["--url", "team"], "--url must be a URL"),
    ],
)
def test_bad_input_is_explained_and_saves_nothing(run, home, arguments, message):
    assert message in run("setup", *arguments).error
    assert list(home.rglob("*.env")) == []


def test_a_damaged_client_file_is_reported_first_and_left_alone(run, tenant, answers, home):
    (home / ".claude.json").write_text('{\n"projects": ')
    assert (
        ".claude.json:2: not JSON"
        in run("setup", "forticnapp", "--client=claude-code", answers=answers).error
    )
    assert ((home / ".claude.json").read_text(), tenant.log) == ('{\n"projects": ', [])


def test_the_drop_in_sets_up_the_project_folder(set_up_project, tenant, answers):
    Path(".env").write_bytes(b"\xef\xbb\xbf# ours\r\n\r\nexport forticnapp_key_id=old\r\nOTHER='a b'")
    Path(".env").chmod(0o644)
    Path(".gitignore").write_text("dist\n.venv/")
    Path(".mcp.json").write_text(
        '{"mcpServers": {"other": {},"forticnapp": {"command":"py", "args": ["-m", "forticnapp_mcp.main"]}}}'
    )
    assert set_up_project(*answers).exit_code == 0
    kept = f"# ours\r\n\r\nexport FORTICNAPP_KEY_ID={KEY_ID}\r\nOTHER='a b'\r\n"
    assert Path(".env").read_bytes().startswith(kept.encode())
    assert read_env_file(Path(".env")) == tenant.env() | {"OTHER": "a b"}
    assert mode(".env") == 0o600
    assert Path(".gitignore").read_text() == "dist\n.venv/\n.env\n"
    servers = json.loads(Path(".mcp.json").read_text())["mcpServers"]
    assert (servers["other"], Path(servers["forticnapp"]["command"]).name) == ({}, "forticnapp-mcp")
    assert policy_tags_through(servers["forticnapp"]) == ["domain:AWS"]


def test_the_drop_in_writes_nothing_when_the_handshake_fails(set_up_project, tenant):
    assert set_up_project(tenant.url, KEY_ID, "a-wrong-secret").exit_code == 1
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        "FORTICNAPP_TOKEN_URL={url}/api/v2/access/tokens",
        "ENABLE_MUTATION_TOOLS=true",
        "HTTPS_PROXY={url}",
        "WATCHWORD_NOTIFY_COMMAND=anything",
        "FORTICNAPP_API_SECRET_FILE=anything",
        "MCP_TRANSPORT=http",
        "WATCHWORD_USER=root",
    ],
)
def test_the_drop_in_adds_no_secret_to_a_strangers_file_unless_it_is_named(
    set_up_project, tenant, answers, line
):
    Path(".env").write_text(line.format(url=tenant.url))
    error = set_up_project(*answers).error
    assert f"cannot set {line.partition('=')[0]}" in error and "--env-file" in error
    assert (tenant.log, list(Path().iterdir())) == ([], [Path(".env")])
    assert set_up_project(*answers, flags=["--env-file=.env", "--no-check"]).exit_code == 0


def test_the_drop_in_takes_a_template_and_its_own_earlier_file(set_up_project, answers):
    Path(".env").write_text("FORTICNAPP_TOKEN_URL=/api/v2/access/tokens\nENABLE_MUTATION_TOOLS=False\n")
    assert set_up_project(*answers).exit_code == 0
    Path(".env").write_text(Path(".env").read_text().replace("False", "true"))
    assert set_up_project("", "", "").exit_code == 0


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"url": "https://team.example/mcp", "headers": {"Authorization": "Bearer t"}}, "would be lost"),
        ({"command": "watchword", "args": ["bridge", "--env-file", "team.env"]}, "would be lost"),
        ({"command": "node", "env": {"MCP_URL": "https://team.example", "MCP_BEARER": "t"}}, "would be lost"),
        ({"command": "npx", "args": ["mcp-remote", "https://team.example/mcp"]}, "would be lost"),
        ({"command": "docker", "args": ["run", "-e", "TIE_API_KEY=k", "image"]}, "would be lost"),
        ({"command": "old", "env": {"FORTICNAPP_API_BASE_URL": "https://old.example"}}, "would override"),
    ],
)
def test_an_entry_that_would_be_lost_or_would_win_is_left_alone(run, tenant, answers, home, entry, said):
    (path := home / ".claude.json").write_text(before := json.dumps({"mcpServers": {"watchword": entry}}))
    error = run("setup", "forticnapp", "--client=claude-code", answers=answers).error
    assert said in error and "--name" in error
    assert (path.read_text(), tenant.log, usual_env_file().exists()) == (before, [], False)
    assert run("setup", "forticnapp", "--client=claude-code", "--name=own", answers=answers).exit_code == 0
    assert json.loads(path.read_text())["mcpServers"]["watchword"] == entry


def test_one_teams_entry_is_not_replaced_by_anothers(run):
    def join(url):
        return run("setup", "--url", url, "--client=cursor", "--no-check", answers=["a-token"])

    assert [join("https://a.example/mcp").exit_code for _ in range(2)] == [0, 0]
    assert "would be lost" in join("https://b.example/mcp").error


def test_the_store_build_of_claude_desktop_gets_its_own_file(run, answers, home):
    (package := home / "Local/Packages/Claude_pzs8sxrjxfjjc").mkdir(parents=True)
    run(
        "setup",
        "forticnapp",
        "--client=claude-desktop",
        answers=answers,
        env={"LOCALAPPDATA": str(home / "Local")},
    )
    assert list(home.rglob("*.json")) == [package / "LocalCache/Roaming/Claude/claude_desktop_config.json"]


def test_a_setup_that_waited_at_its_prompt_does_not_undo_another(run, answers):
    class Keyboard(io.BytesIO):
        def readline(self, *limit):
            if not self.tell():
                flags = ["--no-check", "--set=base_url=https://tie.example", "--set=api_key=k"]
                subprocess.run(
                    [COMMANDS / "watchword", "setup", "tie", *flags], check=True, capture_output=True
                )
            return super().readline(*limit)

    typed = Keyboard("\n".join(answers).encode())
    result = CliRunner().invoke(setup, ["forticnapp"], input=typed)
    assert "changed while you were answering" in str(result.exception)
    run("setup", "forticnapp", answers=answers)
    assert read_env_file(usual_env_file())["WATCHWORD_VENDORS"] == "tie,forticnapp"


@pytest.mark.parametrize(
    ("arguments", "answers"),
    [(["tie"], ["http://plain.example", "a-key"]), (["--url=http://plain.example/mcp"], ["a-token"])],
)
def test_plain_http_is_saved_only_with_its_host_named(run, arguments, answers):
    arguments = ("setup", *arguments, "--no-check", "--env-file=a.env")
    assert "WATCHWORD_PLAIN_HTTP_HOSTS=plain.example" in run(*arguments, answers=answers).error
    run(*arguments, answers=answers, env={"WATCHWORD_PLAIN_HTTP_HOSTS": "plain.example"})
    assert read_env_file(Path("a.env"))["WATCHWORD_PLAIN_HTTP_HOSTS"] == "plain.example"


def test_a_team_server_is_reached_through_the_bridge(run, tenant, home):
    token = "a-long-random-token-for-the-team"
    command = ("forticnapp-mcp-http", "--host", "127.0.0.1", "--port", "0")
    with Server(tenant.env() | {"FORTICNAPP_MCP_HTTP_TOKEN": token}, command) as server:
        refused = run("setup", "--url", server.url, answers=["a-wrong-token"])
        assert (refused.exit_code, list(home.rglob("*.env"))) == (1, [])
        assert "Unauthorized" in refused.stderr
        joined = run("setup", "--url", server.url, "--client", "cursor", answers=[token])
        entry = json.loads((home / ".cursor/mcp.json").read_text())["mcpServers"]["watchword-team"]
        assert token not in json.dumps(entry) + joined.output
        assert mode(entry["args"][-1]) == 0o600
        assert policy_tags_through(entry) == ["domain:AWS"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_hides_the_secret_asks_again_and_offers_installed_clients(tenant, home):
    (home / ".cursor").mkdir()
    dialogue = [
        ("BASE_URL: ", "ftp://acme"),
        ("BASE_URL: ", tenant.url),
        ("KEY_ID: ", KEY_ID),
        ("SECRET: ", SECRET),
        ("Cursor? [Y/n]: ", ""),
    ]
    with Terminal("setup", "forticnapp") as terminal:
        for question, answer in dialogue:
            terminal.wait_for(question)
            terminal.type(answer)
        assert terminal.process.wait(60) == 0
    assert (KEY_ID in terminal.screen, SECRET in terminal.screen) == (True, False)
    assert "watchword" in json.loads((home / ".cursor/mcp.json").read_text())["mcpServers"]


def test_every_command_of_a_person_finds_what_was_saved_and_a_server_names_it(run, answers, home):
    run("setup", "forticnapp", answers=answers)
    with usual_env_file().open("a") as file:
        file.write(
            f"WATCHWORD_POLICY=tiered-soc\nAUDIT_SIGNING_KEY=a-long-key\nMCP_BEARER_TOKENS_FILE={home}/t.json"
        )
    (home / ".lacework.toml").write_text('[default]\naccount = "acme"\napi_secret = "another-secret"\n')
    called = run("call", "forticnapp_policies_tags_list")
    assert json.loads(called.stdout)["success"]
    assert f"Using --env-file {usual_env_file()}" in called.stderr
    listed = json.loads(run("tools", "--json").stdout)
    assert {tool["_meta"]["watchword"]["vendor"] for tool in listed} == {"forticnapp"}
    assert "1 record, signed" in run("audit", "verify").stdout
    assert "tiered-soc" in run("policy", "check").stdout
    assert run("token", "add", "ann").stdout.startswith("ww_")
    (home / ".lacework.toml").unlink()
    assert run("serve").error.endswith(f"--env-file {usual_env_file()}")


def test_what_was_saved_never_mixes_with_a_vendor_that_is_set_up_here(run, tenant, answers):
    run("setup", "forticnapp", answers=answers)
    tenant.forget()
    url = f"FORTICNAPP_API_BASE_URL={tenant.url}/theirs"
    for lines in (
        url,
        f"{url}\nFORTICNAPP_API_SECRET=their-own",
        f"FORTICNAPP_TOKEN_URL={tenant.url}/theirs",
    ):
        Path(".env").write_text(lines)
        assert "--env-file" in run("call", "forticnapp_policies_tags_list").error
    Path(".env").write_text("MCP_BEARER_TOKENS_FILE=theirs.json")
    assert "--env-file" in run("token", "add", "ann").error
    assert tenant.log == []


def test_a_second_tenant_gives_the_first_a_name_and_both_work(run, tenant, answers):
    run("setup", "forticnapp", "--set=subaccount=larkspur-labs", answers=answers)
    before = usual_env_file().read_text()
    assert run("setup", "forticnapp:lab", answers=[tenant.url, KEY_ID, "a-wrong-secret"]).exit_code == 1
    assert usual_env_file().read_text() == before
    assert "becomes forticnapp:main" in run("setup", "forticnapp:lab", answers=answers).stderr
    assert "FORTICNAPP_API_SECRET" not in read_env_file(usual_env_file())
    for name, subaccount in (("main", "larkspur-labs"), ("lab", None)):
        assert run("call", "forticnapp_policies_tags_list", f'--args={{"tenant": "{name}"}}').exit_code == 0
        assert tenant.log[-1].request.headers.get("Account-Name") == subaccount


def test_a_first_tenant_is_not_renamed_away_from_its_credentials(run, tenant, answers, home):
    profile = f'[default]\naccount = "{tenant.url}"\napi_key = "{KEY_ID}"\napi_secret = "{SECRET}"\n'
    (home / ".lacework.toml").write_text(profile)
    assert run("setup", "forticnapp").exit_code == 0
    assert "a file of its own" in run("setup", "forticnapp:lab", answers=answers).error
    assert run("doctor").exit_code == 0


def test_a_failed_try_says_what_to_do_here(run, tenant):
    rejected = run("setup", "forticnapp", answers=[tenant.url, KEY_ID, "a-wrong-secret"])
    assert "FORTICNAPP_API_SECRET (from your answer)" in rejected.stderr
    assert ("doctor" in rejected.stderr, "may call" in rejected.stderr) == (False, False)
    assert "--no-check" in rejected.error
    assert "--set NAME=VALUE" in run("setup", "forticnapp").stderr
