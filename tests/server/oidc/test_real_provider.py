"""The whole way against npm's oidc-provider: the SDK's client, the bridge, and a person in Chromium."""

import json
import sys

import anyio
import httpx
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from support.oidc import oidc_provider
from support.team import COMMANDS, PATIENCE, SERVE, Server, free_port, program, request, run

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

POLICY = """
defaultRole: NoAccess
roles:
  Responder: {maxTier: destructive}
groups:
  soc-admins: {orgRole: OrgAdmin}
  soc-tier2: {orgRole: Responder}
"""
# A browser, as far as a sign-in with no questions needs one.
BROWSER = "import httpx, sys; open(sys.argv[2], 'a').write('.'); httpx.Client(trust_env=False, follow_redirects=True).get(sys.argv[1])"  # noqa: E501


@pytest.fixture(scope="module")
def company(env, tmp_path_factory):
    folder, port, callback_port = tmp_path_factory.mktemp("company"), free_port(), free_port()
    origin = f"http://127.0.0.1:{port}"
    page = {"client_id": "page", "client_secret": "s3cret+/", "redirect_uris": [f"{origin}/admin/callback"]}
    bridge = {
        "client_id": "bridge",
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "redirect_uris": [f"http://127.0.0.1:{callback_port}/callback"],
    }
    accounts = {"ann": {"groups": ["soc-tier2"]}, "olga": {"groups": ["soc-admins"]}}
    (folder / "policy.yaml").write_text(POLICY)
    # With so short a life, a client must renew its token for each request.
    settings = {"features": {"registration": {"enabled": True}}, "ttl": {"AccessToken": 1}}
    with oidc_provider([page, bridge], accounts, **settings) as provider:
        variables = {
            "WATCHWORD_OIDC_ISSUER": provider.issuer,
            "WATCHWORD_OIDC_CLIENT_ID": "page",
            "WATCHWORD_OIDC_CLIENT_SECRET": page["client_secret"],
            "WATCHWORD_PUBLIC_URL": origin,
            "WATCHWORD_POLICY": str(folder / "policy.yaml"),
            "WATCHWORD_DATABASE_URL": f"sqlite:///{folder / 'audit.db'}",
        }
        with Server(env | variables, [*SERVE, "--port", str(port)]) as server:
            server.callback_port, server.variables, server.provider = callback_port, variables, provider
            server.bridge_client = bridge
            yield server


async def test_the_sdks_client_meets_the_401_signs_in_and_responds(company, notebook):
    async def browse(url):
        async with httpx.AsyncClient(trust_env=False, follow_redirects=True) as browser:
            await browser.get(url)

    auth = BrowserAuth(
        "test", open_url=browse, http_client_factory=lambda: httpx2.AsyncClient(trust_env=False)
    )
    async with (
        httpx2.AsyncClient(auth=auth, trust_env=False, timeout=PATIENCE) as http,
        Client(streamable_http_client(company.url, http_client=http)) as client,
    ):
        assert (await client.call_tool("whoami")).structured_content["data"]["role"] == "Responder"
        await client.call_tool("add_note", {"body": {"text": "from ann"}})
    assert notebook.notes == ["from ann"]


@pytest.mark.parametrize("client_id", ["", "bridge"], ids=["registering itself", "registered before"])
async def test_the_bridge_signs_in_once_and_renews_its_token(company, client_id, tmp_path):
    (browser := tmp_path / "browser.py").write_text(BROWSER)
    opened = tmp_path / "opened"
    env = {
        "MCP_URL": company.url,
        "MCP_CLIENT_ID": client_id,
        "MCP_CALLBACK_PORT": str(company.callback_port),
        "BROWSER": f"{sys.executable} {browser} %s {opened}",
        "XDG_STATE_HOME": str(tmp_path),
    }
    bridge = StdioServerParameters(command=str(COMMANDS / "watchword"), args=["bridge"], env=env)
    with anyio.fail_after(PATIENCE):
        async with Client(bridge) as client:
            assert (await client.call_tool("whoami")).structured_content["data"]["name"] == "ann"
    stored = tmp_path / "watchword/sign-in/oauth.sqlite3"
    before = stored.read_bytes()
    ping = json.dumps(request("ping")) + "\n"
    assert (
        json.loads(run(COMMANDS / "watchword", "bridge", env=env, input=ping, timeout=PATIENCE))["result"]
        == {}
    )
    assert opened.read_text() == "."
    assert stored.read_bytes() != before and stored.stat().st_mode & 0o077 == 0


def hint_olga(route):
    away = route.fetch(max_redirects=0)
    route.fulfill(
        response=away, headers=away.headers | {"location": f"{away.headers['location']}&login_hint=olga"}
    )


def test_a_person_signs_in_to_the_page_in_chromium(company):
    from playwright.sync_api import expect, sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program("chromium")) as browser,
    ):
        page = browser.new_page()
        page.goto(company.url.replace("/mcp", "/admin/activity"))
        # The provider has no page of its own, and signs in whom `login_hint` names.
        page.route("**/admin/company-sign-in*", hint_olga)
        page.get_by_role("link", name="Sign in with your company account").click()
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        assert page.url.endswith("/admin/activity")
        expect(page.get_by_text("admin page, by the identity provider").first).to_be_attached()
