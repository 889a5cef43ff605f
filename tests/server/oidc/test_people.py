"""People sign in to the admin page through the provider, and one person never counts as two."""

import re
import time

import httpx
import pytest

from support.team import bearer, request
from watchword.sandbox import Response

pytestmark = pytest.mark.anyio

RULE = "rules:\n  - {name: notes, tools: [add_note], then: approve, by: [leads]}\n"
NOTE = {"body": {"text": "hello"}}


async def callback(team, issuer, sub, next_page="/admin", **claims):
    team.http.cookies.clear()
    away = await team.http.get("/admin/company-sign-in", params={"next": next_page})
    return issuer.sign_in(away.headers["location"], sub, **claims).raw_path.decode()


async def sign_in(team, issuer, sub, **claims):
    return await team.http.get(await callback(team, issuer, sub, **claims))


async def approve(team, issuer, id_, sub, **claims):
    assert (await sign_in(team, issuer, sub, **claims)).status_code == 303
    csrf = re.search(r'name="csrf" value="(.*?)"', (await team.http.get("/admin/approvals")).text)[1]
    return await team.http.post(f"/admin/approvals/{id_}", data={"do": "approve", "csrf": csrf})


async def test_a_session_lasts_while_the_policy_admits_the_person(team, issuer):
    many = [f"{number:036x}" for number in range(7**30, 7**30 * 200, 7**30)]
    async with team.serving() as http:
        assert "https://team.example/admin/company-sign-in" in (await http.get("/admin")).text
        back = await sign_in(team, issuer, "ann", next_page="/admin/users", groups=[*many, "admins"])
        assert back.headers["location"] == "/admin/users" and len(back.headers["set-cookie"]) < 1000
        assert "Sign out" in (await http.get("/admin/users")).text
        assert (await http.get("/admin/callback?state=any&code=0")).status_code == 401
        assert "Sign out" in (await http.get("/admin/users")).text
        team.block("ann")
        assert (await http.get("/admin/users")).status_code == 403
    [record] = [each for each in team.trail() if each["entity"] == "SignIn" and each["outcome"] == "ok"]
    assert (record["caller"], record["groups"]) == ("ann", ["admins"])


async def test_a_session_ends_with_its_issuer(team, issuer):
    async with team.serving(WATCHWORD_SECRET_KEY="shared") as http:
        await sign_in(team, issuer, "ann", groups=["admins"])
        cookies = http.cookies
    for variables, status in [({}, 200), ({"WATCHWORD_OIDC_ISSUER": f"{issuer.url}/other"}, 401)]:
        async with team.serving(WATCHWORD_SECRET_KEY="shared", **variables) as http:
            http.cookies = cookies
            assert (await http.get("/admin/users")).status_code == status


async def test_what_signs_nobody_in(team, issuer):
    async with team.serving() as http:
        for claims, reason in [
            ({"nonce": "other"}, "nonce"),
            ({"nonce": None}, "nonce"),
            ({"aud": "https://team.example/mcp"}, "audience"),
            ({"aud": ["page", "other"], "azp": "other"}, "another client"),
            ({"groups": ["tier2"]}, "takes OrgAdmin"),
        ]:
            assert reason in (await sign_in(team, issuer, "ann", **{"groups": ["admins"]} | claims)).text
            assert "Sign out" not in (await http.get("/admin")).text
        back = httpx.URL(await callback(team, issuer, "ann", "//elsewhere.example", groups=["admins"]))
        assert "state" in (await http.get(back.copy_set_param("state", "other"))).text
        assert "issuer" in (await http.get(back.copy_set_param("iss", "https://other.example"))).text
        denied = back.copy_remove_param("code").copy_set_param("error", "access_denied")
        assert "access_denied" in (await http.get(denied)).text
        assert (await http.get(back)).headers["location"] == "/admin"


async def test_nobody_approves_their_own_request_under_another_name(team, issuer, notebook):
    team.agent["ann"] = issuer.token("sub-ann", groups=["tier2"], email="ann@example.com", oid="1")
    async with team.serving(RULE, WATCHWORD_OIDC_NAME_CLAIM="email"):
        by_token, by_sign_in = [await team.ask("add_note", by=name, **NOTE) for name in ("kim", "ann")]
        for id_, sub, claims in [
            (by_token, "sub-kim", {"email": "renamed@example.com"}),
            (by_sign_in, "sub-ann", {"email": "renamed@example.com"}),
            (by_sign_in, "for-the-page", {"email": "renamed@example.com", "oid": "1"}),
            (by_sign_in, "other", {"email": "ANN@example.com"}),
        ]:
            assert (await approve(team, issuer, id_, sub, groups=["leads"], **claims)).status_code == 403
        assert (
            await approve(team, issuer, by_sign_in, "bob", groups=["leads"], email="bob")
        ).status_code == 303
        team.agent["namesake"] = issuer.token("other", groups=["tier2"], email="ann@example.com")
        assert await team.ask("add_note", by="namesake", **NOTE) != by_sign_in
        assert not (await team.call("get_approval", by="namesake", id=by_sign_in))["success"]
        assert (await team.call("add_note", by="ann", **NOTE))["success"]
    assert notebook.notes == ["hello"]


async def test_a_token_holder_needs_a_subject_or_to_be_a_service_to_ask(team):
    async with team.serving(RULE):
        assert "`subject`" in (await team.call("add_note", by="mia", **NOTE))["error"]["message"]
        assert await team.ask("add_note", by="ned", **NOTE)


async def test_a_providers_group_approves_only_after_a_recent_sign_in(team, issuer):
    old = {"auth_time": time.time() - 16 * 60, "groups": ["leads"]}
    async with team.serving(RULE):
        id_ = await team.ask("add_note", **NOTE)
        refused = await approve(team, issuer, id_, "bob", **old)
        assert refused.status_code == 403 and "/admin/company-sign-in" in refused.text
        assert (await approve(team, issuer, id_, "lou", **old)).status_code == 303


async def test_a_block_ends_what_the_person_asked_for_or_approved(team, issuer, notebook):
    team.agent["ann"] = issuer.token(groups=["tier2"])
    async with team.serving(RULE):
        kims, anns = [await team.ask("add_note", by=name, **NOTE) for name in ("kim", "ann")]
        assert (await approve(team, issuer, kims, "bob", groups=["leads"])).status_code == 303
        team.block("bob")
        team.block("ann")
        assert await team.ask("add_note", **NOTE) == kims
        assert await team.decide(anns) == 409
    assert notebook.notes == []


async def test_a_block_holds_on_every_replica_at_once(team, issuer, database_url):
    team.env |= {
        "WATCHWORD_DATABASE_URL": database_url,
        "WATCHWORD_POLICY": "database",
        "WATCHWORD_TOKENS": "database",
    }
    team.command("policy", "import", str(team.file))
    team.command("token", "import")
    tokens = [issuer.token("sub-kim"), team.agent["kim"]]

    async def statuses():
        pings = (
            http.post("/mcp", json=request("ping"), headers=bearer(each))
            for http in (one, other)
            for each in tokens
        )
        return [(await ping).status_code for ping in pings]

    async with team.serving() as one, team.serving() as other:
        assert await statuses() == [200] * 4
        team.command("token", "revoke", "kim")
        assert await statuses() == [200, 401] * 2
        team.block("sub-kim")
        team.command("policy", "import", str(team.file))
        assert await statuses() == [403, 401] * 2


async def test_an_until_that_passes_while_a_change_waits_stops_it(team, notebook, monkeypatch):
    def expire_and_ask_for_a_retry(*_):
        monkeypatch.setattr("watchword.gate.policy.membership.time.time", lambda: 4e9)
        return Response(429, headers={"Retry-After": "0"})

    team.set_policy("", members="members: {kim: {orgRole: Admin, until: 2090-01-01}}")
    notebook.inject(expire_and_ask_for_a_retry)
    async with team.serving():
        assert "ended at 2090-01-02" in (await team.call("add_note", **NOTE))["error"]["message"]
    assert notebook.notes == []
