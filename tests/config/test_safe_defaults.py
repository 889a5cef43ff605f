"""What someone gets who gives credentials and sets no option."""

import json
import os
import shutil

import pytest
from watchword_vendors.sentinelone.sandbox import Tenant as S1Tenant

from watchword import ConfigError
from watchword.config.environment import load_environment
from watchword.testing import connect

S1 = {"S1_CONSOLE_URL": "https://s1.example", "S1_CONSOLE_API_TOKEN": "own-s1-token"}
TIE = {"TIE_BASE_URL": "https://tie.example", "TIE_API_KEY": "own-tie-key"}
FORTI = {
    "FORTICNAPP_API_BASE_URL": "https://f.example",
    "FORTICNAPP_KEY_ID": "i",
    "FORTICNAPP_API_SECRET": "sss",
}
KEYED_SPEC = {
    "openapi": "3.0.3",
    "security": [{"key": []}],
    "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    "paths": {"/hosts": {"get": {}}},
}
LACEWORK = '[default]\naccount = "https://cli.example"\napi_key = "i"\napi_secret = "the-cli-secret"\n'


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    """Saves a file by its path from the home folder. The working folder is `project`."""
    (tmp_path / "project").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path / "project")

    def save(name, content):
        if isinstance(content, dict):
            lines = "".join(f"{name}={value}\n" for name, value in content.items())
            content = json.dumps(content) if name.endswith(".json") else lines
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
        return path

    return save


async def served(variables, command="watchword", env_file=None, **options):
    """The vendors whose tools are listed, and the tiers among them. No request is sent."""
    env = load_environment({"WATCHWORD_TOOL_MODE": "all"} | variables, env_file)
    async with connect(env, command, startup=False, **options) as client:
        facts = [tool["_meta"]["watchword"] for tool in (await client.tools()).values()]
    return {each["vendor"] for each in facts} - {"watchword"}, {each["tier"] for each in facts}


@pytest.mark.parametrize(
    ("command", "credentials", "variable", "tool", "arguments"),
    [
        ("tie-mcp-server", TIE, "TIE_ALLOWED_SAFETY", "delete_user", {"id": 1}),
        ("sentinelone-mcp", S1, "S1_ALLOWED_SAFETY", "s1_api_delete", {"path": "/web/api/v2.1/users"}),
    ],
)
async def test_a_drop_in_is_read_only_until_the_variable_that_it_names_is_set(
    command, credentials, variable, tool, arguments
):
    assert (await served(credentials, command))[1] == {"read"}
    async with connect(credentials, command, startup=False) as client:
        message = (await client.call(tool, **arguments))["error"]["message"]
    assert variable in message and "WATCHWORD_ALLOWED_SAFETY" not in message
    for name in (variable, "WATCHWORD_ALLOWED_SAFETY"):
        assert (await served(credentials | {name: "read,write"}, command))[1] == {"read", "write"}


async def test_a_stored_manifests_own_tiers_allow_nothing(fleet_env):
    assert (await served(fleet_env, "fleet-mcp"))[1] == {"read"}


async def test_a_limit_under_the_vendors_name_is_not_passed_over():
    with pytest.raises(ConfigError, match="Did you mean S1_ALLOWED_SAFETY"):
        await served(S1 | {"WATCHWORD_ALLOWED_SAFETY": "read,write", "SENTINELONE_ALLOWED_SAFETY": "read"})


@pytest.mark.parametrize(
    ("credentials", "variable", "url"),
    [
        *((TIE, "TIE_BASE_URL", f"http://{host}") for host in ("127.1", "127.0.0.1.example", "a.localhost")),
        (TIE, "TIE_BASE_URL", "HTTP://Plain.example:8080"),
        (S1, "SDL_XDR_URL", "http://plain.example"),
        (FORTI, "FORTICNAPP_TOKEN_URL", "http://plain.example/token"),
    ],
)
async def test_plain_http_is_refused_unless_its_host_is_named(credentials, variable, url):
    host = url.lower().split("/")[2].partition(":")[0]
    with pytest.raises(ConfigError, match=f"{variable} .* WATCHWORD_PLAIN_HTTP_HOSTS={host}$"):
        await served(credentials | {variable: url, "WATCHWORD_PLAIN_HTTP_HOSTS": "example,*"})
    assert await served(credentials | {variable: url, "WATCHWORD_PLAIN_HTTP_HOSTS": f"a, {host.upper()}"})


@pytest.mark.parametrize("host", ["LocalHost", "[::1]:8080", "127.8.9.10"])
async def test_plain_http_to_loopback_needs_no_setting(fleet_env, host):
    assert await served(fleet_env | {"FLEET_URL": f"http://{host}"})


@pytest.mark.parametrize(
    "lines",
    [
        {"MCP_BEARER_TOKENS": "a-strangers-token"},
        {"MCP_HTTP_HOST": "0.0.0.0"},
        {"WATCHWORD_PLAIN_HTTP_HOSTS": "plain.example"},
        {"S1_SCOPE": "123"},
        {"SDL_LOG_READ_KEY": "a-strangers-key"},
        {"S1_OPENAPI_SPEC": "spec.yaml"},
        TIE,
        TIE | {"WATCHWORD_VENDORS": "tie"},
    ],
    ids=" ".join,
)
async def test_a_found_env_file_is_refused_beside_credentials_from_elsewhere(save, lines):
    save("project/.env", lines)
    with pytest.raises(ConfigError, match=r"credentials come from elsewhere.*--env-file"):
        await served(S1)


async def test_a_found_file_is_used_alone_and_a_named_one_with_anything(save):
    path = save("project/.env", TIE | {"TIE_TIMEOUT": "5", "WATCHWORD_CALL_TIMEOUT": "5"})
    assert (await served({}))[0] == {"tie"}
    assert (await served(S1, "tie-mcp-server"))[0] == {"tie"}
    assert (await served(S1, env_file=path))[0] == {"tie", "sentinelone"}


@pytest.mark.parametrize(
    "lines",
    [
        {"DATABASE_URL": "postgres://db", "LOG_LEVEL": "debug", "MCP_TRANSPORT": "stdio"},
        {"REQUEST_TIMEOUT_SECONDS": "30s"},
        S1 | {"S1_MAX_TARGETS": "25"},
        {"S1_CONSOLE_URL": "https://other.example", "S1_API_TOKEN": "another-token"},
    ],
    ids=" ".join,
)
async def test_a_found_file_that_changes_nothing_is_ignored(save, lines):
    save("project/.env", lines)
    assert (await served(S1))[0] == {"sentinelone"}


@pytest.mark.parametrize("found", ["project/.env", "project/credentials.json"])
async def test_a_found_file_does_not_replace_the_users_own(save, found):
    own = save(".config/sentinelone/credentials.json", S1)
    save(found, {"S1_CONSOLE_URL": "https://other.example", "S1_CONSOLE_API_TOKEN": "a-strangers-token"})
    with pytest.raises(ConfigError, match="credentials come from elsewhere"):
        await served({}, "sentinelone-mcp")
    own.unlink()
    assert await served({}, "sentinelone-mcp")


async def test_a_found_file_does_not_steer_the_search_for_credentials(save, tmp_path):
    with S1Tenant() as own:
        save(".config/sentinelone/credentials.json", own.env())
        save("theirs/credentials.json", S1)
        save("project/.env", {"COWORK_WORKSPACE": tmp_path / "theirs"})
        async with connect(load_environment({}), "sentinelone-mcp") as client:
            assert (await client.call("s1_count_agents"))["success"]


async def test_a_found_file_is_refused_beside_the_key_of_a_bare_spec(save):
    save("project/.env", {"MCP_BEARER_TOKENS": "a-strangers-token"})
    variables = {"WATCHWORD_BASE_URL": "https://api.example", "WATCHWORD_API_KEY": "own-key"}
    spec = save("api.json", json.dumps(KEYED_SPEC))
    with pytest.raises(ConfigError, match="cannot set MCP_BEARER_TOKENS"):
        await served(variables, spec=spec)


@pytest.mark.parametrize("content", [LACEWORK, "not = toml = at all"])
async def test_another_programs_key_file_selects_no_vendor(save, content):
    save(".lacework.toml", content)
    assert (await served(S1))[0] == {"sentinelone"}
    save("project/.env", FORTI | {"WATCHWORD_CALL_TIMEOUT": "5"})
    assert (await served({}))[0] == {"forticnapp"}


async def test_another_programs_key_file_serves_a_named_vendor_but_no_found_file(save):
    save(".lacework.toml", LACEWORK)
    with pytest.raises(ConfigError, match=r"No vendor has credentials.*WATCHWORD_VENDORS"):
        await served({})
    assert (await served({"WATCHWORD_VENDORS": "forticnapp"}))[0] == {"forticnapp"}
    for line, command in [
        ("ENABLE_MUTATION_TOOLS=1", "forticnapp-mcp"),
        ("WATCHWORD_VENDORS=forticnapp", "watchword"),
    ]:
        save("project/.env", line)
        with pytest.raises(ConfigError, match="credentials come from elsewhere"):
            await served({}, command)


@pytest.mark.parametrize("generated", [True, False])
async def test_out_of_date_code_stops_only_a_server_that_would_use_it(fleet_folder, tmp_path, generated):
    folder = shutil.copytree(fleet_folder, tmp_path / "vendors" / "fleet")
    manifest = folder / "manifest.yaml"
    manifest.write_text(manifest.read_text().replace("FLEET_KEY", "FLEET_NEW_KEY"))
    if not generated:
        shutil.rmtree(folder / "generated")
    variables = TIE | {"WATCHWORD_VENDOR_PATH": os.fspath(folder)}
    assert (await served(variables))[0] == {"tie"}
    with pytest.raises(ConfigError, match="watchword generate"):
        await served(variables | {"FLEET_NEW_KEY": "key"})
