"""Budgets: distinct targets in a sliding window, across restarts and simultaneous calls."""

import asyncio
import sqlite3
from contextlib import closing


def budget(more="", targets=3):
    return f"budgets: [{{name: hosts, tools: ['tier:destructive'], targets: {targets}, per: 1h{more}}}]"


def isolate(team, ids, **more):
    return team.call("send", body={"filter": {"ids": list(ids)}}, **more)


def isolated(yard):
    return "".join(host["id"] for host in yard.hosts if host["network"] == "isolated")


async def test_a_budget_counts_distinct_targets_and_refuses_a_request_whole(yard_team, yard):
    async with yard_team.serving(budget()):
        for ids in ("12", "21", "1"):
            assert (await isolate(yard_team, ids))["success"]
        refused = (await isolate(yard_team, "34"))["error"]
        assert refused["category"] == "permission_denied"
        assert "budget hosts (1 of its 3 targets in 1h are left, and more is free in 3" in refused["message"]
        assert not (await isolate(yard_team, "34", dry_run=True))["success"]
        assert (await isolate(yard_team, "4", dry_run=True))["success"]
        assert (await isolate(yard_team, "3"))["success"]
        assert not (await yard_team.call("send", path="/unbounded", by="ned"))["success"]
        assert (await isolate(yard_team, "4", by="ned"))["success"]
    assert isolated(yard) == "1234"


async def test_spending_outlives_a_restart_and_ends_with_the_window(yard_team, tmp_path):
    async with yard_team.serving(budget(", each: all")):
        await isolate(yard_team, "123")
    async with yard_team.serving():
        assert not (await isolate(yard_team, "4", by="ned"))["success"]
        with closing(sqlite3.connect(tmp_path / "audit.db")) as database, database:
            database.execute("UPDATE budget_spending SET at = at - 3601 WHERE target LIKE '%\"1\"%'")
        assert (await isolate(yard_team, "4"))["success"]
        assert not (await isolate(yard_team, "5"))["success"]


async def test_simultaneous_calls_on_two_servers_share_one_budget(yard_team, yard):
    async with yard_team.serving(budget()) as one, yard_team.serving() as other:
        calls = (
            isolate(yard_team, id_, via=via) for id_, via in zip("123456", [one, other] * 3, strict=True)
        )
        assert sum(result["success"] for result in await asyncio.gather(*calls)) == 3
    assert len(isolated(yard)) == 3


async def test_a_refusal_by_the_vendor_is_given_back_and_a_change_in_doubt_is_not(yard_team, yard):
    async with yard_team.serving(budget(targets=1)):
        yard.refuse_with = 403
        assert (await isolate(yard_team, "1"))["status_code"] == 403
        yard.refuse_with = 502
        assert (await isolate(yard_team, "2"))["status_code"] == 502
        yard.refuse_with = None
        assert "budget hosts" in (await isolate(yard_team, "3"))["error"]["message"]


async def test_past_a_budget_with_approvers_the_request_waits_for_them(yard_team, yard):
    async with yard_team.serving(budget(", by: [leads]", targets=1)):
        assert (await isolate(yard_team, "1"))["success"]
        assert (await isolate(yard_team, "2", dry_run=True))["data"]["needs"] == "approve"
        await yard_team.decide(await yard_team.ask("send", body={"filter": {"ids": ["2"]}}))
        assert (await isolate(yard_team, "2"))["success"]
        await yard_team.ask("send", body={"filter": {"ids": ["3"]}})
    assert isolated(yard) == "12"


async def test_an_approval_past_a_budget_frees_its_targets_for_no_other_request(yard_team):
    async with yard_team.serving(budget(", by: [leads]", targets=2)):
        assert (await isolate(yard_team, "1"))["success"]
        await yard_team.decide(await yard_team.ask("send", body={"filter": {"ids": list("123")}}))
        assert (await isolate(yard_team, "123"))["success"]
        for ids in ("123", "2", "13"):
            await yard_team.ask("send", body={"filter": {"ids": list(ids)}})
        assert (await isolate(yard_team, "1"))["success"]
        yard_team.set_policy(budget(targets=4))
        assert (await yard_team.call("whoami"))["data"]["budgets"][0]["left"] == 1
        assert (await isolate(yard_team, "234"))["success"]


async def test_one_person_has_one_budget_under_every_name(yard_team):
    members = "\nmembers: {kim: {orgRole: OrgAdmin, subject: '7'}, lou: {orgRole: OrgAdmin, subject: '7'}}"
    yard_team.set_policy(budget(), members)
    async with yard_team.serving():
        assert (await isolate(yard_team, "12"))["success"]
        assert (await yard_team.call("whoami", by="lou"))["data"]["budgets"][0]["left"] == 1
        assert not (await isolate(yard_team, "34", by="lou"))["success"]


async def test_a_budget_for_each_tenant_is_shared_by_its_callers_and_no_other_tenant(yard_team, yard):
    tenants = {
        "WATCHWORD_VENDORS": "yard:alder,yard:birch",
        "YARD_ALDER_URL": yard.url,
        "YARD_BIRCH_URL": yard.url,
    }
    async with yard_team.serving(budget(", each: tenant", targets=1), **tenants):
        assert (await isolate(yard_team, "1", tenant="alder"))["success"]
        assert not (await isolate(yard_team, "2", tenant="alder", by="ned"))["success"]
        assert (await isolate(yard_team, "2", tenant="birch", by="ned"))["success"]
        assert not (await isolate(yard_team, "1", tenant="birch"))["success"]
