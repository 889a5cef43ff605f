"""An agent comes with the identity provider's access token."""

import base64
import subprocess
import sys
import time

import jwt
import pytest

from support.issuer import PUBLIC_URL
from support.team import bearer, call, request
from watchword.errors import ConfigError
from watchword.sandbox import Response
from watchword.server.oidc import provider

pytestmark = pytest.mark.anyio

METADATA = "/.well-known/oauth-protected-resource/mcp"
BUDGET = "budgets:\n  - {name: notes, tools: [add_note], targets: 5, per: 1h}\n"


async def post(team, token, message=None):
    return await team.http.post("/mcp", json=message or request("ping"), headers=bearer(token))


async def listed(team, token):
    return [
        tool["name"] for tool in (await post(team, token, request("tools/list"))).json()["result"]["tools"]
    ]


async def test_a_401_leads_to_the_provider(team, issuer):
    async with team.serving(WATCHWORD_OIDC_ISSUER=f"{issuer.url}/") as http:
        refused = await post(team, None)
        assert refused.headers["www-authenticate"] == f'Bearer resource_metadata="{PUBLIC_URL}{METADATA}"'
        metadata = (await http.get(METADATA)).json()
        assert (metadata["resource"], metadata["authorization_servers"]) == (
            f"{PUBLIC_URL}/mcp",
            [issuer.url],
        )


async def test_groups_give_access_and_nothing_else_does(team, issuer, notebook):
    team.agent["ann"] = issuer.token(groups=["Tier2", "other"])
    async with team.serving(BUDGET) as http:
        assert (await team.call("whoami", by="ann"))["data"] == {
            "name": "ann",
            "role": "Admin",
            "groups": ["tier2", "other"],
            "subject": "ann",
            "tiers": {"notebook": ["read", "write"]},
            "budgets": [
                {
                    "name": "notes",
                    "left": 5,
                    "targets": 5,
                    "per": "1h",
                    "each": "caller",
                    "more_in_seconds": None,
                }
            ],
        }
        assert (await team.call("list_notes", by="ann"))["success"]
        assert {"add_note", "whoami"} <= set(await listed(team, team.agent["ann"]))
        team.agent["stranger"] = stranger = issuer.token("stranger", groups=["other"])
        assert await listed(team, stranger) == []
        assert not (await team.call("list_notes", by="stranger"))["success"]
        assert (await http.get("/metrics", headers=bearer(stranger))).status_code == 403
        assert "list_notes" in await listed(team, team.agent["lou"])
    [sent] = notebook.requests()
    assert team.agent["ann"] not in str(sent.headers)
    [record] = [each for each in team.trail() if each["tool"] == "list_notes" and each["outcome"] == "ok"]
    assert (record["caller"], record["subject"]) == ("ann", "ann")


async def test_a_bad_token_is_told_which_check_failed_and_is_counted(team, issuer):
    now, good = int(time.time()), issuer.token()
    claims = jwt.decode(good, options={"verify_signature": False})
    bad = [
        (issuer.token(exp=now - 70), "expired"),
        (issuer.token(nbf=now + 70), "not valid yet"),
        (issuer.token(aud="https://marker.example"), "audience"),
        (issuer.token(iss=f"{issuer.url}/marker"), "issuer"),
        *((issuer.token(**{name: None}), f"no {name} claim") for name in ("exp", "aud", "iss", "sub")),
        (issuer.token(exp="marker"), "malformed"),
        (issuer.token(exp=float("inf")), "malformed"),
        (issuer.token("marker\n"), "not a name"),
        (issuer.token(key="new", headers={"kid": "old"}), "signature"),
        (issuer.token(headers={"kid": "marker"}), "unknown key"),
        (jwt.encode(claims, "marker" * 6, "HS256", {"kid": "old"}), "asymmetric"),
        (jwt.encode(claims, None, "none"), "asymmetric"),
        (
            base64.urlsafe_b64encode(b'{"alg":"ES256","kid":"old"}').decode() + good[good.index(".") :],
            "signature",
        ),
        (issuer.token(nonce="marker"), "ID token"),
        (issuer.token(_claim_names={"groups": "marker"}), "did not fit"),
        (issuer.token(hasgroups=True), "did not fit"),
        (issuer.token(groups=[{"id": "marker"}]), "not a list of groups"),
        ("marker.marker.marker", "malformed"),
        ("marker." * 5000, "longer than"),
        ("marker", "not a JWT"),
    ]
    async with team.serving():
        for token, reason in bad:
            reply = await post(team, token)
            assert reply.status_code == 401 and reason in reply.json()["error"]["message"], (
                reason,
                reply.text,
            )
            assert (
                reason in reply.headers["www-authenticate"] and METADATA in reply.headers["www-authenticate"]
            )
            assert "marker" not in reply.text + str(reply.headers)
        for skewed in (
            issuer.token(exp=now - 40),
            issuer.token(nbf=now + 40, iat=now + 40, aud=[claims["aud"], "b"]),
        ):
            assert (await post(team, skewed)).status_code == 200
    records = [(each["outcome"], each.get("count")) for each in team.trail() if each["entity"] == "SignIn"]
    assert records == [("denied", 1), ("ok", None), ("denied", len(bad) - 1)]


async def test_a_remembered_token_still_expires(team, issuer, monkeypatch):
    token, later = issuer.token(), time.time() + 700
    async with team.serving():
        assert (await post(team, token)).status_code == 200
        monkeypatch.setattr("time.time", lambda: later)
        monkeypatch.setattr("watchword.server.oidc.verifier.SKEW_SECONDS", -700)  # PyJWT has its own clock.
        assert (await post(team, token)).status_code == 401


async def test_other_claims_and_audiences(team, issuer):
    variables = {"NAME_CLAIM": "email", "GROUPS_CLAIM": "realm_access.roles", "AUDIENCE": "api://1234"}
    claims = {"aud": "api://1234", "email": "ann@example.com", "realm_access": {"roles": "tier2"}}
    team.agent["ann"] = issuer.token(**claims)
    async with team.serving(**{f"WATCHWORD_OIDC_{name}": value for name, value in variables.items()}):
        shown = (await team.call("whoami", by="ann"))["data"]
        assert (shown["name"], shown["role"]) == ("ann@example.com", "Admin")
        assert "unverified" in (await post(team, issuer.token(**claims, email_verified=False))).text
        assert "no email claim" in (await post(team, issuer.token(aud="api://1234"))).text


async def test_keys_rotate_and_outlive_the_provider(team, issuer, monkeypatch):
    async with team.serving():
        assert (await post(team, old := issuer.token())).status_code == 200
        issuer.published = ["new"]
        assert (await post(team, issuer.token(key="new"))).status_code == 200
        assert [(await post(team, old)).status_code for _ in range(5)] == [401] * 5
        assert len(issuer.requests(path="/keys")) == 2
        monkeypatch.setattr(provider, "MIN_REFETCH_SECONDS", 0)
        issuer.inject(lambda *_: Response(503), times=100)
        assert (await post(team, old)).status_code == 401
        assert (await post(team, issuer.token("bob", key="new"))).status_code == 200


async def test_the_server_starts_without_its_provider(team, issuer, monkeypatch):
    monkeypatch.setattr(provider, "MIN_REFETCH_SECONDS", 0)
    issuer.inject(lambda *_: Response(503), times=100)
    async with team.serving():
        assert (await post(team, team.agent["kim"])).status_code == 200
        assert (await post(team, issuer.token())).status_code == 503
        issuer.forget()
        assert (await post(team, issuer.token())).status_code == 200


async def test_a_block_holds_on_the_next_request_for_every_credential(team, issuer):
    tokens = [
        issuer.token("sub-kim"),
        team.agent["kim"],
        issuer.token("login", uid="sub-kim", groups=["tier2"]),
    ]
    async with team.serving() as http:
        assert [(await post(team, token)).status_code for token in tokens] == [200] * 3
        team.file.write_text(team.file.read_text().replace("kim: {", "kim: {blocked: true, "))
        for token in tokens:
            reply = await post(team, token, call("list_notes"))
            assert reply.status_code == 403 and "blocked" in reply.text
            assert (await http.get("/metrics", headers=bearer(token))).status_code == 403


async def test_an_access_token_opens_nothing_of_the_admin_page(team, issuer):
    headers = bearer(issuer.token(groups=["admins", "leads"]))
    async with team.serving() as http:
        for path in ("/api/mcp/policy", "/api/approvals"):
            assert (await http.get(path, headers=headers)).status_code == 401
        assert (await http.post("/api/approvals/1/approve", headers=headers)).status_code == 401
        assert "Sign in" in (await http.get("/admin", headers=headers, follow_redirects=True)).text


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"WATCHWORD_POLICY": ""}, "needs a policy"),
        ({"WATCHWORD_PUBLIC_URL": ""}, "needs WATCHWORD_PUBLIC_URL"),
        ({"WATCHWORD_PUBLIC_URL": "https://team.example/mcp"}, "no path"),
        ({"WATCHWORD_OIDC_ISSUER": "http://login.example"}, "only on loopback"),
        ({"WATCHWORD_OIDC_ISSUER": "login.example"}, "issuer URL"),
    ],
)
async def test_what_stops_the_start(team, variables, message):
    with pytest.raises(ConfigError, match=message):
        async with team.serving(**variables):
            pass


def test_a_server_with_no_issuer_imports_none_of_it():
    code = "import sys, watchword.server.http, watchword.server.admin; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "watchword.server.http.app" in loaded and "watchword.server.oidc" not in loaded
