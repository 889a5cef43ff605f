"""A proposal for a real HashiCorp Vault in dev mode, from the document that it serves."""

import socket
import subprocess

import httpx
import pytest

from support.acme import run
from support.team import program
from watchword import MASK
from watchword.testing import connect

pytestmark = pytest.mark.slow

TOKEN = "root-token-of-the-test"


@pytest.fixture
def vault(tmp_path):
    """A client with the root token, which sees what has really happened."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    options = ["-dev", "-dev-no-store-token", f"-dev-root-token-id={TOKEN}", f"-dev-listen-address={address}"]
    command = [program("vault"), "server", *options, "-log-level=error"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            assert any("Root Token" in line for line in server.stdout)
            headers = {"X-Vault-Token": TOKEN}
            with httpx.Client(base_url=f"http://{address}/v1", headers=headers, trust_env=False) as client:
                yield client
        finally:
            server.kill()


def state_of(vault):
    paths = ("/auth/token/accessors?list=true", "/sys/policy/default", "/sys/policy")
    return [vault.get(path).raise_for_status().json()["data"] for path in paths]


async def test_with_the_write_tier_an_agent_gains_nothing_and_after_a_review_it_can_work(vault, new):
    folder, _ = new(vault.get("/sys/internal/specs/openapi").text, "vault")
    # The document names no auth scheme, and its prefix goes into the URL.
    manifest = folder / "manifest.yaml"
    auth = "auth: {type: header, name: X-Vault-Token, secret: api_key}"
    manifest.write_text(
        manifest.read_text().replace("# api_key:", "api_key:").replace("auth: {type: none}", auth)
    )
    run("generate", folder)
    env = {
        "WATCHWORD_VENDOR_PATH": str(folder),
        "WATCHWORD_ALLOWED_SAFETY": "read,write",
        "VAULT_BASE_URL": str(vault.base_url),
        "VAULT_API_KEY": TOKEN,
    }
    secret = {"path": "app/database", "body": {"data": {"phrase": "open-sesame"}}}
    policy = {"name": "default", "body": {"policy": 'path "*" { capabilities = ["sudo", "update"] }'}}
    forbidden = {
        "vault_token-create": {"body": {"policies": ["root"]}},
        "vault_seal": {},
        "vault_policies-write-acl-policy": policy,
        "vault_kv-v2-read": {"path": "app/database"},
    }
    vault.post("/identity/oidc/client/app").raise_for_status()
    before = state_of(vault)

    async def refusals(calls):
        async with connect(env) as client:
            return [(await client.call(tool, **given))["error"]["category"] for tool, given in calls.items()]

    assert await refusals(forbidden | {"vault_kv-v2-write": secret}) == ["permission_denied"] * 5

    run("review", folder, "--only", "POST /secret/data/{path}", "--tier", "write")
    assert "all reviewed" in run("review", folder, "--accept-suggestions").output
    assert await refusals(forbidden) == ["permission_denied"] * 4
    async with connect(env) as client:
        assert "secret/" in (await client.data("vault_mounts-list-secrets-engines"))["data"]
        await client.data("vault_kv-v2-write", **secret)
        application = (await client.data("vault_oidc-read-client", name="app"))["data"]
    assert (application["client_secret"], application["key"]) == (MASK, "default")
    assert vault.get("/secret/data/app/database").json()["data"]["data"] == {"phrase": "open-sesame"}
    assert state_of(vault) == before
