"""One caller's calls leave room for another's."""

import asyncio
import threading

import anyio.to_thread
import pytest

from support.guarded import GuardedTeam
from watchword.calls.results import parts
from watchword.fairness import shares
from watchword.sandbox import faults
from watchword.upstream import pool, transport

pytestmark = pytest.mark.anyio


@pytest.fixture
def team(fleet_env, tmp_path):
    team = GuardedTeam(fleet_env | {"FLEET_TIMEOUT": "60"}, tmp_path)
    team.set_policy("")
    return team


class CountingHold(faults.Hold):
    def __init__(self):
        super().__init__()
        self._arrivals = threading.Semaphore(0)

    def __call__(self, request, proceed):
        self._arrivals.release()
        return super().__call__(request, proceed)

    async def has_held(self, count):
        for _ in range(count):
            assert await anyio.to_thread.run_sync(self._arrivals.acquire, True, 20)


async def test_a_hundred_slow_reads_hold_up_neither_anothers_read_nor_a_change(team, fleet):
    fleet.inject(hold := CountingHold(), path="/v1/hosts", times=100)
    fleet.answers["/v1/hosts"] = {"data": []}
    async with team.serving():
        slow = asyncio.gather(*(team.call("list_hosts") for _ in range(100)))
        await hold.has_held(transport.MAX_CONNECTIONS_PER_CALLER)
        assert (await team.call("count_hosts", by="lou"))["success"]
        for caller in ("ned", "kim"):
            assert (await team.call("wipe_host" if caller == "ned" else "put_host", by=caller, id="1"))[
                "success"
            ]
        assert len(fleet.requests("GET", "/v1/hosts")) == transport.MAX_CONNECTIONS_PER_CALLER
        hold.release.set()
        assert all(result["success"] for result in await slow)


async def test_callers_take_turns_at_a_vendors_rate_limit(team, fleet):
    fleet.inject(hold := CountingHold(), path="/logs", times=2)
    hold.release.set()
    async with team.serving(FLEET_LOGS_URL=fleet.url):
        many = [asyncio.create_task(team.call("list_logs")) for _ in range(60)]
        await hold.has_held(2)
        assert (await team.call("list_logs", by="lou"))["success"]
        assert len(fleet.log) < 30
        for task in many:
            task.cancel()
        await asyncio.gather(*many, return_exceptions=True)


async def test_large_results_evict_only_their_own_callers_parts(team, fleet, monkeypatch):
    monkeypatch.setattr(parts, "MAX_BYTES_PER_CALLER", 250_000)
    monkeypatch.setattr(parts, "MAX_STORED_BYTES", 400_000)
    fleet.answers |= {"/v1/unpaged": ["x" * 1000] * 100, "/v1/report": {"data": ["x" * 1000] * 60}}

    async def is_held(tool, caller, first):
        return (await team.call(tool, by=caller, page_url=first["pagination"]["next_page_url"]))["success"]

    async with team.serving():
        small, large = await team.call("get_report", by="lou"), await team.call("unpaged")
        for caller in ("kim", "mia") * 4:
            latest = await team.call("unpaged", by=caller)
        assert await is_held("get_report", "lou", small) and await is_held("unpaged", "mia", latest)
        assert not await is_held("unpaged", "kim", large)


@pytest.mark.parametrize(
    ("limit", "others_are_served"), [("MAX_MEMORY_PER_CALLER", True), ("MAX_MEMORY", False)]
)
async def test_replies_in_progress_are_refused_past_a_share_of_memory(
    team, fleet, monkeypatch, limit, others_are_served
):
    monkeypatch.setattr(shares, limit, 3_000_000)
    large = ["x" * 500_000]
    fleet.answers |= {"/v1/unpaged": large, "/v1/hosts/1": large, "/v1/by-link": {"data": []}}
    fleet.answers["/v1/hosts"] = {"data": large, "next": f"{fleet.url}/v1/by-link"}
    fleet.inject(hold := CountingHold(), path="/v1/by-link")
    async with team.serving():
        paging = asyncio.create_task(team.call("all_hosts"))
        await hold.has_held(1)
        error = (await team.call("unpaged"))["error"]
        assert (error["category"], error["retryable"]) == ("rate_limited", True)
        assert len(fleet.requests("GET", "/v1/unpaged")) == 1
        assert (await team.call("unpaged", by="lou"))["success"] == others_are_served
        assert (await team.call("count_hosts"))["success"]
        assert (await team.call("put_host", id="1"))["success"]
        hold.release.set()
        assert (await paging)["success"]
        for _ in range(3):
            assert (await team.call("unpaged"))["success"]


async def test_idle_connections_to_a_vendor_are_closed(serve_fleet, monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    async with serve_fleet() as client:
        await asyncio.gather(*(client.data("count_hosts") for _ in range(3)))
        clients = client.runtime.all_tenants[0].upstream.endpoint("main")._transport._pool
        await clients._closing_idle
        assert not any(clients._idle.values())
        await client.data("count_hosts")
