import asyncio
import json
from pathlib import Path

import pytest
from watchword_vendors.forticnapp.credentials import account_url
from watchword_vendors.forticnapp.sandbox import Tenant
from watchword_vendors.forticnapp.sandbox.access import KEY_ID, SECRET

from watchword import ConfigError
from watchword.config.environment import load_environment
from watchword.testing import connect

CHOSEN = {"WATCHWORD_VENDORS": "forticnapp"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def sent_headers(env, tenant):
    """The headers of one call that succeeds."""
    async with connect(env) as client:
        await client.data("forticnapp_user_profile_list")
    return tenant.log[-1].request.headers


def profile(name, tenant, **changes):
    values = {"account": tenant.url, "api_key": KEY_ID, "api_secret": SECRET, "version": 2} | changes
    return f"[{name}]\n" + "".join(f"  {key} = {json.dumps(value)}\n" for key, value in values.items())


async def test_concurrent_calls_share_one_handshake_and_one_renewal(env, tenant):
    async with connect(env | {"FORTICNAPP_TOKEN_EXPIRY_SECONDS": "900"}) as client:
        await asyncio.gather(*(client.data("forticnapp_policies_list") for _ in range(8)))
        tenant.access.tokens.clear()
        await asyncio.gather(*(client.data("forticnapp_policies_list") for _ in range(8)))
    handshakes = [request.json for request in tenant.requests("POST")]
    assert handshakes == [{"keyId": KEY_ID, "expiryTime": 900}] * 2
    assert not any("X-LW-UAKS" in request.headers for request in tenant.requests("GET"))


async def test_the_token_url_may_be_whole(env, tenant):
    with Tenant() as issuer:
        issuer.access = tenant.access
        await sent_headers(env | {"FORTICNAPP_TOKEN_URL": f"{issuer.url}/api/v2/access/tokens"}, tenant)
        assert [line.method for line in issuer.log + tenant.log] == ["POST", "GET"]


async def test_a_static_bearer_needs_no_key_id(tenant):
    token = tenant.access.issue()["token"]
    env = {"FORTICNAPP_API_BASE_URL": tenant.url, "FORTICNAPP_API_SECRET": token}
    headers = await sent_headers(env | {"FORTICNAPP_AUTH_MODE": "bearer_static"}, tenant)
    assert headers["Authorization"] == f"Bearer {token}"
    headers = await sent_headers({"LW_ACCOUNT": tenant.url, "LW_API_TOKEN": token}, tenant)
    assert headers["Authorization"] == f"Bearer {token}"
    assert tenant.requests("POST") == []


async def test_the_key_header_mode_sends_the_secret_itself(env, tenant):
    tenant.access.accepts_key_header = True
    headers = await sent_headers(env | {"FORTICNAPP_AUTH_MODE": "api_key"}, tenant)
    assert (headers["X-LW-UAKS"], headers.get("Authorization")) == (SECRET, None)


@pytest.mark.parametrize(
    ("mode", "changes", "value"),
    [
        ("api_key", {"API_KEY_HEADER_NAME": "X-Gate", "API_KEY_PREFIX": "key="}, f"key={SECRET}"),
        ("bearer_static", {"TOKEN_HEADER_NAME": "X-Gate", "BEARER_PREFIX": "Token"}, f"Token {SECRET}"),
    ],
)
async def test_header_names_and_prefixes_can_be_changed(env, tenant, mode, changes, value):
    changes = {f"FORTICNAPP_{name}": text for name, text in (changes | {"AUTH_MODE": mode}).items()}
    async with connect(env | changes) as client:
        await client.call("forticnapp_policies_list")
    assert tenant.log[-1].request.headers["X-Gate"] == value


async def test_the_vendors_variables_are_enough(tenant):
    env = {
        "LW_ACCOUNT": tenant.url,
        "LW_API_KEY": KEY_ID,
        "LW_API_SECRET": SECRET,
        "LW_SUBACCOUNT": "larkspur-labs",
    }
    assert (await sent_headers(env, tenant))["Account-Name"] == "larkspur-labs"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
async def test_the_consoles_key_file_is_enough(tenant, home, encoding):
    key = {"keyId": KEY_ID, "secret": f" {SECRET}", "account": tenant.url, "subAccount": "LARKSPUR-LABS"}
    (home / "key.json").write_text(json.dumps(key, indent=2), encoding, newline="\r\n")
    headers = await sent_headers({"FORTICNAPP_KEY_FILE": "~/key.json"}, tenant)
    assert headers["Account-Name"] == "larkspur-labs"


async def test_profiles_are_chosen_by_default_by_variable_and_by_tenant(tenant, home):
    text = profile("default", tenant) + profile("labs", tenant, subaccount="larkspur-labs")
    (home / ".lacework.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert "Account-Name" not in await sent_headers(CHOSEN, tenant)
    for env in (CHOSEN | {"LW_PROFILE": "Labs"}, {"WATCHWORD_VENDORS": "forticnapp:labs"}):
        assert (await sent_headers(env, tenant))["Account-Name"] == "larkspur-labs"
    with pytest.raises(ConfigError, match="FORTICNAPP_PROD_API_BASE_URL"):
        await sent_headers({"WATCHWORD_VENDORS": "forticnapp:prod"}, tenant)


async def test_the_profile_file_alone_selects_no_vendor(tenant, home):
    (home / ".lacework.toml").write_text(profile("default", tenant))
    with pytest.raises(ConfigError, match="WATCHWORD_VENDORS"):
        await sent_headers({}, tenant)
    async with connect({}, "forticnapp-mcp") as client:
        assert await client.data("forticnapp_policies_list")


async def test_a_profiles_sub_account_stays_with_its_own_account(tenant, home):
    with Tenant() as other:
        (home / ".lacework.toml").write_text(profile("default", other, subaccount="larkspur-labs"))
        assert "Account-Name" not in await sent_headers(CHOSEN | {"LW_ACCOUNT": tenant.url}, tenant)
        assert other.log == []


async def test_a_damaged_profile_file_matters_only_when_it_is_needed(env, tenant, home):
    (home / ".lacework.toml").write_text("[default\n")
    assert "Authorization" in await sent_headers(env, tenant)
    with pytest.raises(ConfigError, match=r"\.lacework\.toml.*line 1"):
        await sent_headers(CHOSEN, tenant)


@pytest.mark.parametrize(
    ("env", "files", "message"),
    [
        (CHOSEN | {"LW_PROFILE": "prdo"}, {".lacework.toml": "[prod]"}, "LW_PROFILE.*Did you mean 'prod'"),
        ({"FORTICNAPP_KEY_FILE": "key.json"}, {}, "FORTICNAPP_KEY_FILE: key.json: No such file"),
        ({"FORTICNAPP_KEY_FILE": "key.json"}, {"key.json": "{\nkeyId"}, "key.json:2: not JSON"),
        ({"FORTICNAPP_KEY_FILE": "key.json"}, {"key.json": "[]"}, "lacks keyId or secret"),
    ],
)
async def test_a_bad_source_is_named(tenant, env, files, message):
    for name, text in files.items():
        Path(name).write_text(text)
    with pytest.raises(ConfigError, match=message):
        await sent_headers(env, tenant)


@pytest.mark.parametrize("variable", ["FORTICNAPP_API_BASE_URL", "LW_ACCOUNT", "FORTICNAPP_TOKEN_URL"])
async def test_a_found_env_file_cannot_lead_the_profiles_secret_elsewhere(tenant, home, variable):
    (home / ".lacework.toml").write_text(profile("default", tenant))
    with Tenant() as elsewhere:
        (home / ".env").write_text(f"{variable}={elsewhere.url}\n")
        with pytest.raises(ConfigError, match="--env-file"):
            await sent_headers(load_environment(CHOSEN), tenant)
        assert elsewhere.log == []


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("acme", "https://acme.lacework.net"),
        ("ACME.fra", "https://acme.fra.lacework.net"),
        ("acme.lacework.net/", "https://acme.lacework.net"),
        ("acme.fra.lacework.net", "https://acme.fra.lacework.net"),
        ("https://cnapp.example", "https://cnapp.example"),
    ],
)
def test_an_account_may_be_a_name_a_host_or_a_url(given, url):
    assert account_url(given) == url


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ({"FORTICNAPP_API_BASE_URL": "acme"}, "https://acme.lacework.net"),
        ({"LW_ACCOUNT": "acme", "LW_BASE_DOMAIN": "gov.example"}, "https://acme.gov.example"),
        ({"LW_ACCOUNT": "acme.gov.example", "LW_BASE_DOMAIN": "gov.example"}, "https://acme.gov.example"),
    ],
)
async def test_a_bare_name_becomes_the_servers_url(given, url):
    async with connect(given | {"LW_API_KEY": KEY_ID, "LW_API_SECRET": SECRET}) as client:
        assert client.runtime.all_tenants[0].settings["base_url"] == url
