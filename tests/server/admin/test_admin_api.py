"""Saving the policy and its members over HTTP."""

import asyncio

import pytest

from support.team import bearer
from watchword.errors import ConfigError
from watchword.gate.policy.storage import store

POLICY = "/api/mcp/policy"
MEMBERS = "/api/organizations/acme/members/"
every_store = pytest.mark.parametrize("unstarted", ["file", "sqlite", "postgresql"], indirect=True)


async def test_only_an_administrators_admin_token_gets_in(team):
    tokens = [None, "unknown", team.agent["olga"], team.agent["sue"], team.admin["ann"], team.admin["olga"]]
    for method, path in (("GET", POLICY), ("PUT", POLICY), ("PUT", MEMBERS + "bob")):
        replies = [await team.http.request(method, path, json={}, headers=bearer(token)) for token in tokens]
        assert [reply.status_code for reply in replies] == [401, 401, 403, 403, 403, 200]
    assert [record.caller for record in team.records("AdminRoute")] == ["olga", "sue", "ann"] * 2


@every_store
async def test_a_save_holds_on_another_servers_next_call_keeps_comments_and_is_audited(team):
    async with team.serving() as replica:
        assert await team.may_call("ann", http=replica)
        policy, before = await team.policy(), team.yaml()
        policy["globallyDisabled"].append("list_notes")
        assert (await team.put(policy)).json() == policy
        assert not await team.may_call("ann", http=replica)
    expected = before.replace("these\n", "these\n  - list_notes\n").replace("Help Desk", "help-desk")
    assert team.yaml() == expected
    [record] = team.records("McpToolPolicy")
    assert (record.action, record.caller, record.detail) == ("update", "olga", "globallyDisabled +list_notes")
    assert {"globallyDisabled": 2, "members": 3}.items() <= record.as_json()["arguments"].items()


@every_store
async def test_of_two_saves_from_one_revision_only_one_is_made(team):
    etag = (await team.http.get(POLICY, headers=bearer(team.admin["olga"]))).headers["etag"]
    saves = (team.put({"globallyDisabled": [name]}, headers={"If-Match": etag}) for name in "ab")
    replies = await asyncio.gather(*saves)
    assert sorted(reply.status_code for reply in replies) == [200, 412]
    assert await team.policy() in [reply.json() for reply in replies]
    await asyncio.gather(*(team.put({"orgRole": "Admin"}, MEMBERS + name) for name in "uvwxyz"))
    assert set((await team.policy())["members"]) == {"olga", "sue", "ann", *"uvwxyz"}


async def test_a_name_that_yaml_reads_as_a_merge_is_no_outage(team):
    before = team.yaml()
    assert (await team.put({"orgRole": "Admin"}, MEMBERS + "<<")).status_code == 409
    assert team.yaml() == before


async def test_a_bad_save_changes_nothing(team):
    before = team.yaml()
    bodies = [
        b"{",
        b"[]",
        b"[" * 100_000,
        b'{"globalyDisabled": []}',
        b'{"globallyDisabled": "list_notes"}',
        b'{"globallyDisabled": ["a"], "globallyDisabled": []}',
        b'{"roles": {"Boss": {}}}',
        b'{"groups": {"\\ud800": {}}}',
        b'{"org": "a\\nb"}',
        b'{"org": ' + b"[" * 900 + b"]" * 900 + b"}",
    ]
    for body in bodies:
        reply = await team.http.put(POLICY, content=body, headers=bearer(team.admin["olga"]))
        assert reply.status_code == 400, body
    assert (await team.put({"role": "Admin"}, MEMBERS + "ann")).status_code == 400
    assert (await team.put({}, MEMBERS + "%20")).status_code == 400
    assert (await team.put({}, "/api/organizations/other/members/ann")).status_code == 404
    assert (team.yaml(), team.records("McpToolPolicy")) == (before, [])


async def test_only_a_superadmin_makes_or_unmakes_one(team):
    policy = await team.policy()
    without_sue = {name: member for name, member in policy["members"].items() if name != "sue"}
    attempts = [
        ({"orgRole": "SuperAdmin"}, MEMBERS + "olga"),
        ({"orgRole": "super admin"}, MEMBERS + "newcomer"),
        ({"orgRole": "Viewer"}, MEMBERS + "sue"),
        (policy | {"members": without_sue}, POLICY),
        (policy | {"members": None}, POLICY),
        (policy | {"defaultRole": "SuperAdmin"}, POLICY),
    ]
    for attempt in attempts:
        assert (await team.put(*attempt)).status_code == 403, attempt
    assert await team.policy() == policy
    assert (await team.put(policy | {"defaultRole": "SuperAdmin"}, by="sue")).status_code == 200
    assert (await team.put(policy)).status_code == 403
    assert (await team.put({"orgRole": "Viewer"}, MEMBERS + "stranger")).status_code == 403
    del without_sue["ann"]
    assert (await team.put({"defaultRole": "SuperAdmin", "members": without_sue})).status_code == 403


async def test_a_members_new_groups_hold_on_the_next_call(team):
    await team.put({"groups": {"Night Shift": {"allowedTools": []}}})
    reply = await team.put({"groups": ["Night  Shift"]}, MEMBERS + "ann")
    assert reply.json() == {"name": "ann", "orgRole": "Admin", "groups": ["night-shift"]}
    assert not await team.may_call("ann")


async def test_a_broken_hand_edit_is_not_overwritten(team):
    team.file.write_text("globallyDisabled: [half")
    assert (await team.put({})).status_code == 409
    assert team.file.read_text() == "globallyDisabled: [half"


async def test_a_save_is_on_record_before_it_is_in_force(team, monkeypatch):
    """So a server that is killed between the two leaves no change unrecorded."""
    recorded = []

    def full_disk(*_):
        recorded.extend(record.detail for record in team.records("McpToolPolicy"))
        raise OSError("No space left on device")

    monkeypatch.setattr(store, "replace_file", full_disk)
    assert (await team.put({"globallyDisabled": ["tag:retired", "list_notes"]})).status_code == 503
    assert recorded == ["globallyDisabled +list_notes"]
    assert await team.may_call("ann")
    assert (await team.http.get("/readyz")).status_code == 200
    assert [record.outcome for record in team.records("McpToolPolicy")] == ["ok", "error"]


async def test_a_server_is_not_ready_once_a_newer_release_has_migrated(team):
    assert (await team.http.get("/readyz")).status_code == 200
    team.tamper("INSERT INTO watchword_schema VALUES (99)")
    assert (await team.http.get("/readyz")).status_code == 503
    assert (await team.put({})).status_code == 503


async def test_a_save_that_cannot_be_audited_is_not_made(unstarted):
    unstarted.env["WATCHWORD_DATABASE_URL"] = f"sqlite:///{unstarted.file}/audit.db"
    before = unstarted.yaml()
    async with unstarted.serving() as unstarted.http:
        assert (await unstarted.put({})).status_code == 503
    assert unstarted.yaml() == before


@pytest.mark.parametrize("unstarted", ["postgresql"], indirect=True)
async def test_without_the_database_the_last_policy_holds_and_saves_wait_for_its_return(team, postgres):
    await team.put({"roles": {"Admin": {"allowedTools": []}}})
    assert not await team.may_call("ann")
    postgres.stop()
    try:
        assert [await team.may_call(name) for name in ("ann", "olga")] == [False, True]
        assert (await team.put({})).status_code == 503
    finally:
        postgres.start()
    assert (await team.put({})).status_code == 200
    assert await team.may_call("ann")


async def test_a_server_does_not_start_on_a_database_with_no_policy(unstarted):
    unstarted.env["WATCHWORD_POLICY"] = "database"
    with pytest.raises(ConfigError, match="watchword policy import"):
        async with unstarted.serving():
            pass
