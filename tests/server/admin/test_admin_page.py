"""The page's sessions and forms, without a browser."""

import re

import pytest
from click.testing import CliRunner

from support.team import bearer, call
from watchword import folders
from watchword.cli.main import watchword
from watchword.gate.identity import tokens_file
from watchword.gate.identity.tokens import TokenStore
from watchword.server.admin.tabs import TABS, activity

ROLE = "/admin/roles?name=Admin"


@pytest.fixture
async def olga(team):
    assert "Sign out" in (await team.submit("/admin/sign-in", token=f" {team.admin['olga']}\n")).text
    return team


def words(page):
    return " ".join(re.sub(r"<[^>]+>", "", page.text).split())


async def test_signing_in_takes_an_administrators_admin_token_and_our_own_form(team):
    for tab in [*TABS, "activity.csv"]:
        page = await team.http.get(f"/admin/{tab}")
        assert (page.status_code, "Admin token" in page.text, "acme" in page.text) == (200, True, False)
    assert "default-src 'none'" in page.headers["content-security-policy"]
    for token, status in (("wrong", 401), (team.agent["olga"], 403), (team.admin["ann"], 403)):
        assert (await team.submit("/admin/sign-in", token=token)).status_code == status
    assert (await team.submit("/admin/sign-in", token=team.admin["olga"], csrf="é")).status_code == 403
    assert (await team.submit("/admin/global", do="off list_notes")).status_code == 401
    assert await team.may_call("ann")


@pytest.mark.parametrize("ending", ["sign out", "revoke", "demote", "alter the cookie"])
async def test_a_session_ends(olga, ending):
    if ending == "sign out":
        await olga.submit("/admin/sign-out")
    elif ending == "revoke":
        tokens_file.revoke(olga.token_file, "olga", "admin")
    elif ending == "demote":
        await olga.put({"orgRole": "Admin"}, "/api/organizations/acme/members/olga", by="sue")
    else:
        [cookie] = olga.http.cookies.jar
        cookie.value = cookie.value.rpartition(".")[0] + ".forged"
    assert "Admin token" in (await olga.http.get("/admin/users")).text


async def test_a_cookie_alone_changes_nothing(olga):
    assert (await olga.submit("/admin/global", do="off list_notes", csrf="")).status_code == 403
    assert (await olga.http.put("/api/mcp/policy", json={})).status_code == 401
    assert await olga.may_call("ann")


async def test_a_stale_page_cannot_overwrite_another_administrators_save(olga):
    stale = await olga.http.get("/admin")
    await olga.put({"globallyDisabled": ["add_note"]}, by="sue")
    refused = await olga.submit("/admin/global", stale, do="off list_notes")
    assert (refused.status_code, "Someone else changed" in refused.text) == (412, True)
    assert (await olga.policy())["globallyDisabled"] == ["add_note"]


async def test_a_change_of_mode_says_what_it_does_and_keeps_both_lists(olga):
    await olga.put({"globallyDisabled": ["list_notes"], "globallyEnabled": ["list_notes"]})
    count = len((await olga.pills("/admin")).keys() - {"list_notes", "run_sql"})
    question = await olga.submit("/admin/global", do="allowlist", confirm=False)
    assert f"turns 1 tool on and {count} tools off" in words(question)
    assert not await olga.may_call("ann")
    await olga.submit("/admin/global", question, do="allowlist")
    assert await olga.may_call("ann")
    await olga.submit("/admin/global", do="off list_notes")
    await olga.submit("/admin/global", do="on add_note")
    policy = await olga.policy()
    assert (policy["globallyDisabled"], policy["globallyEnabled"]) == (["list_notes"], ["add_note"])


async def test_a_pill_shows_the_effective_state_and_what_decides_it(olga):
    await olga.put({"globallyDisabled": ["list_*"]})
    assert (await olga.pills("/admin"))["list_notes"] == ("OFF", "Off by the selector list_*")
    assert (await olga.pills(ROLE))["list_notes"] == ("OFF", "Tool is globally disabled by org policy")
    assert "highest tier of role Viewer" in (await olga.pills("/admin/roles"))["add_note"][1]
    assert (await olga.submit("/admin/global", do="on list_notes")).status_code == 400
    assert "matches no tool" in (await olga.submit("/admin/global", do="add-disabled", selector="lst_*")).text
    await olga.submit("/admin/global", do="remove-disabled list_*")
    assert (await olga.pills(ROLE))["list_notes"] == ("ON", "")


@pytest.mark.parametrize(("section", "name"), [("roles", "Admin"), ("groups", "help-desk")])
async def test_one_tool_is_switched_under_an_allowlist_and_its_selector_is_kept(olga, section, name):
    async def do(change, **fields):
        await olga.submit(f"/admin/{section}", section=section, name=name, do=change, **fields)
        state, _ = (await olga.pills(f"/admin/{section}?name={name}"))["list_notes"]
        assert await olga.may_call("ann") == (state == "ON")
        return (await olga.policy())[section][name]

    assert await do("off list_notes") == {"disabledTools": ["list_notes"]}
    assert await do("on list_notes") == {}
    assert await do("allowlist") == {"allowedTools": []}
    assert await do("on list_notes") == {"allowedTools": ["list_notes"]}
    await do("add-allowed", selector="tier:read")
    assert await do("off list_notes") == {"allowedTools": ["tier:read"], "disabledTools": ["list_notes"]}
    assert await do("on list_notes") == {"allowedTools": ["tier:read"]}
    assert await do("denylist") == {}


async def test_members_are_edited_but_nobody_promotes_or_locks_out_themselves(olga):
    await olga.submit(
        "/admin/users", do="save", add=1, member=" bob ", role="Auditor", groups="Red Team, ir,"
    )
    assert (await olga.policy())["members"]["bob"] == {"orgRole": "Auditor", "groups": ["red-team", "ir"]}
    before = await olga.policy()
    for status, said, fields in [
        (400, "There is a member BOB already", {"do": "save", "add": 1, "member": "BOB"}),
        (400, "is no date or time", {"do": "save", "name": "bob", "until": "soon"}),
        (403, "Only a SuperAdmin", {"do": "save", "name": "olga", "role": "SuperAdmin"}),
        (403, "Only a SuperAdmin", {"do": "save", "name": "sue", "role": "SuperAdmin", "subject": "olga"}),
        (403, "Only a SuperAdmin", {"do": "offboard", "name": "sue"}),
        (400, "lock you out", {"do": "remove", "name": "olga"}),
        (400, "lock you out", {"do": "offboard", "name": "olga"}),
    ]:
        page = await olga.submit("/admin/users", **fields)
        assert (page.status_code, said in page.text) == (status, True), fields
    for change in ({"do": "issue", "kind": "admin"}, {"do": "revoke agent"}):
        assert (await olga.submit("/admin/tokens", name="SUE", **change)).status_code == 403
    assert (await olga.policy(), olga.records("Token")) == (before, [])
    assert await olga.may_call("sue")


async def test_preview_gives_the_row_and_the_reason(olga):
    await olga.put({"groups": {"help-desk": {"disabledTools": ["add_note"]}}})
    page = await olga.http.get("/admin/preview?role=Admin&groups=Help Desk&tool=add_note")
    assert "Deny Tool is disabled for group help-desk. Decided by group-disabled" in words(page)
    assert "Did you mean" in (await olga.http.get("/admin/preview?tool=add_nots")).text


async def test_names_stay_text_on_every_tab_and_in_the_export(olga):
    name = '=1+"><img/src=x>'
    await olga.put({"orgRole": "OrgAdmin", "groups": [name]}, f"/api/organizations/acme/members/{name}")
    olga.agent[name] = tokens_file.add(olga.token_file, name, admin=False, lifetime=None, replace=False)
    assert await olga.may_call(name)
    pages = [
        await olga.http.get(f"/admin/{tab}", params={"tool": name} if tab == "preview" else {})
        for tab in TABS
    ]
    assert ["<img/" in page.text for page in pages] == [False] * len(TABS)
    shown_on = {tab for tab, page in zip(TABS, pages, strict=True) if "&lt;img/" in page.text}
    assert shown_on == {"activity", "rules", "preview", "groups", "reserved", "users"}
    assert "\"'=1+" in (await olga.http.get("/admin/activity.csv?entity=McpTool")).text


async def test_activity_pages_counts_and_verifies(olga, monkeypatch):
    monkeypatch.setattr(activity, "PAGE", 2)
    await olga.put({"roles": {"Admin": {"allowedTools": []}}})
    for name in ("ann", "olga", "olga", "olga"):
        await olga.may_call(name)
    page = await olga.http.get("/admin/activity")
    assert "4 calls in the last 24 hours 3 not denied 1 denied" in words(page)
    assert "All 6 records, signed" in words(page)
    assert re.findall(r'<td class="number quiet">(\d+)', page.text) == ["6", "5"]
    changes = words(await olga.http.get("/admin/activity?entity=McpToolPolicy"))
    assert ("0 matching calls" in changes, "Changed the policy" in changes) == (True, True)
    older = await olga.http.get(re.search(r'href="([^"]+)">Older', page.text)[1])
    assert ("role-allowlist" in page.text, "role-allowlist" in older.text) == (False, True)
    assert (await olga.http.get("/admin/activity?since=whenever")).status_code == 400


async def test_counts_say_what_the_server_rules_out_and_previews_answer_for_each_tenant(unstarted):
    team = unstarted
    team.file.write_text("globallyDisabled: ['tenant:prod']\nmembers: {olga: {orgRole: OrgAdmin}}")
    team.env |= {"WATCHWORD_VENDORS": "notebook:lab,notebook:prod", "WATCHWORD_ALLOWED_SAFETY": "read"}
    for name in ("LAB", "PROD"):
        team.env |= {f"NOTEBOOK_{name}_{key}": team.env[f"NOTEBOOK_{key}"] for key in ("URL", "KEY")}
    async with team.serving() as team.http:
        assert "under `members`" in (await team.submit("/admin/sign-in", token=team.admin["ann"])).text
        await team.submit("/admin/sign-in", token=team.admin["olga"])
        roles = words(await team.http.get("/admin/roles"))
        preview = words(await team.http.get("/admin/preview?tool=list_notes&tenant="))
    assert "Viewer 2 people + anyone unlisted" in roles
    assert re.search(r"keeps \d tools? off, whatever the policy says: .* their tier \(write\)", roles)
    assert ("Allow on tenant lab" in preview, "Deny on tenant prod" in preview) == (True, True)


async def test_somebody_who_is_listed_nowhere_can_be_offboarded(olga):
    await olga.submit("/admin/users", do="offboard", unlisted=" 00u-42 ")
    assert (await olga.policy())["members"]["00u-42"] == {"blocked": True}


async def test_a_tool_that_spans_vendors_has_a_switch_and_a_preview(olga):
    await olga.submit("/admin/global", do="off run_sql")
    assert (await olga.pills("/admin/global"))["run_sql"] == ("OFF", "")
    assert "global-disabled" in olga.command("preview", "--tool", "run_sql")
    await olga.put({"roles": {"Admin": {"allowedTools": []}}})
    assert "needs no place on an allowlist" in (await olga.pills(ROLE))["run_sql"][1]
    await olga.submit("/admin/roles", section="roles", name="Admin", do="off run_sql")
    assert (await olga.policy())["roles"]["Admin"] == {"allowedTools": [], "disabledTools": ["run_sql"]}


@pytest.mark.parametrize("address", ["https://elsewhere.example/admin", "//elsewhere.example", "/admin\\@x"])
async def test_signing_in_leads_only_to_the_page_itself(team, address):
    page = await team.submit("/admin/sign-in", token=team.admin["olga"], next=address)
    assert str(page.url) == "http://team/admin"


async def test_editing_a_rule_of_the_bundled_policy_keeps_its_comments_and_other_rules(olga):
    bundled = (folders.POLICIES / "guarded-soc.yaml").read_text()
    olga.file.write_text(text := bundled.replace("members: {}", "members:\n  olga: {orgRole: OrgAdmin}"))
    before = await olga.policy("olga")
    form = {"section": "rules", "edit": "beyond-workstations", "name": "beyond-workstations", "do": "save"}
    typed = {"tools": "tier:write\r\ntier:destructive", "when": "unbounded ||\r\n size(targets) > 5 // a # b"}
    assert (
        "Saved." in (await olga.submit("/admin/rules", **form, **typed, then="approve", by="SOC leads")).text
    )
    before["rules"][2]["when"] = "unbounded ||\n size(targets) > 5 // a # b"
    assert await olga.policy("olga") == before
    assert set(re.findall("# .*", text)) <= set(re.findall("# .*", olga.file.read_text()))


@pytest.mark.parametrize("unstarted", ["postgresql"], indirect=True)
async def test_on_postgres_activity_matches_parts_and_offboarding_revokes_its_tokens(unstarted):
    team = unstarted
    team.env["WATCHWORD_TOKENS"] = "database"
    arguments = ["token", "import", team.env.pop("MCP_BEARER_TOKENS_FILE")]
    assert CliRunner().invoke(watchword, arguments, env=team.env).exit_code == 0
    async with team.serving() as team.http:
        await team.submit("/admin/sign-in", token=team.admin["olga"])
        assert await team.may_call("ann")
        found = [
            (await team.http.get("/admin/activity", params={"q": text})).text.count("<code>list_notes")
            for text in ("AN LIST_no", "list%notes")
        ]
        assert "No token" not in (await team.http.get("/admin/users?q=ann")).text
        await team.submit("/admin/users", do="offboard", name="ann")
        assert "No token" in (await team.http.get("/admin/users?q=ann")).text
    assert found == [1, 0]


async def test_a_member_whose_token_cannot_be_revoked_is_offboarded_but_not_removed(team, monkeypatch):
    monkeypatch.setattr(TokenStore, "read_only", "They come from a variable")
    await team.submit("/admin/sign-in", token=team.admin["olga"])
    assert "offboard them instead" in (await team.submit("/admin/users", do="remove", name="ann")).text
    question = await team.submit("/admin/users", do="offboard", name="ann", confirm=False)
    assert "Their tokens cannot be revoked here" in question.text
    await team.submit("/admin/users", do="offboard", name="ann")
    reply = await team.http.post("/mcp", json=call("list_notes"), headers=bearer(team.agent["ann"]))
    assert "is blocked" in reply.text


async def test_odd_values_in_any_field_get_an_answer_and_never_a_crash(olga):
    rule = {"section": "rules", "name": "r", "tools": "add_note", "then": "deny", "tool": "add_note"}
    forms = [
        ("rules", rule | {"do": "try", "when": "true", "say": "x", "count": "1", "facts": "", "sample": ""}),
        ("rules", rule | {"do": "save", "section": "budgets", "targets": "1", "per": "1h", "each": "all"}),
        ("users", {"do": "save", "name": "ann", "role": "Admin", "until": "", "tenants": "", "subject": ""}),
        ("roles", {"do": "settings", "section": "roles", "name": "Admin", "tier": "write"}),
        ("reserved", {"do": "save", "key": "", "tools": "add_note", "groups": "help-desk"}),
    ]
    queries = {"activity": ("q", "tool", "host", "since", "before", "tenant"), "approvals": ("id",)}
    page = await olga.http.get("/admin/global")
    for odd in ("\0²[", "9" * 2000):
        for tab, form in forms:
            for name in form:
                reply = await olga.submit(f"/admin/{tab}", page, confirm=False, **form | {name: odd})
                assert reply.status_code in (200, 400), (tab, name)
                page = await olga.http.get("/admin/global") if reply.history else page
        for tab, names in queries.items():
            for name in names:
                assert (await olga.http.get(f"/admin/{tab}", params={name: odd})).status_code < 500, name
