"""How long one caller waits while others make heavy calls, or flood the server."""

import asyncio
import subprocess
import sys
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from typing import Any

import click
import noisy_callers
import psutil
from reference import reference
from servers import CALLERS, watchword_over_http
from tables import Table, duration, goal
from traffic import Caller, connected, stand_in_vendor

OBJECTS = 500_000
SLOW_SECONDS, PAUSE_SECONDS = 5, 0.02
GOAL_SECONDS = 0.25
MEMORY_CAP, FLOOD_CAP_SECONDS = 2 * 2**30, 60
_KEY = "t4Nc8wQz2LxV6bRy"


@contextmanager
def directory_tenant() -> Iterator[str]:
    command = [sys.executable, reference("tools/tie_tenant.py"), "--key", _KEY, "--objects", str(OBJECTS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as tenant:
        try:
            yield tenant.stdout.readline().strip()
        finally:
            tenant.terminate()


async def waits_during(work: Awaitable[object], bystander: Caller) -> list[float]:
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        began = time.perf_counter()
        await bystander.call("forticnapp_alerts_list")
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(PAUSE_SECONDS)
    await task
    return waits


async def measure() -> dict[str, Any]:
    return await during_heavy_calls() | await during_floods()


async def during_floods() -> dict[str, Any]:
    """The server's memory is capped, and nobody reads its log."""
    figures = {}
    async with stand_in_vendor() as vendor:
        with watchword_over_http(vendor, stalled_log=True) as server:
            server.process.rlimit(psutil.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            async with connected(server.port, CALLERS) as bystander:
                await bystander.call("forticnapp_alerts_list")
                for name, work in noisy_callers.phases(server.port).items():
                    async with asyncio.timeout(FLOOD_CAP_SECONDS):
                        figures[name] = summary(await waits_during(work(), bystander))
    return figures


async def during_heavy_calls() -> dict[str, Any]:
    async def call(number: int, tool: str, **arguments: Any) -> Any:
        async with connected(server.port, number) as caller:
            return (await caller.call(tool, arguments))["data"]

    async def slow_calls() -> None:
        await asyncio.gather(*(call(number, "s1_list_threats") for number in range(CALLERS)))

    async def scan() -> None:
        if (total := (await call(0, "query_ad_objects", expression="type=LDAP", limit=1))["total"]) < OBJECTS:
            raise click.ClickException(f"The scan found only {total} objects")

    phases = {
        "Nothing": lambda: asyncio.sleep(3),
        f"{CALLERS} calls to a vendor that takes {SLOW_SECONDS} s": slow_calls,
        f"A scan of {OBJECTS:,} objects": scan,
        "Building their graph": lambda: call(0, "get_tier0"),
    }
    async with stand_in_vendor() as quick, stand_in_vendor(SLOW_SECONDS) as slow:
        with (
            directory_tenant() as tie,
            watchword_over_http(quick, S1_CONSOLE_URL=slow, TIE_BASE_URL=tie, TIE_API_KEY=_KEY) as server,
        ):
            async with connected(server.port, CALLERS) as bystander:
                await bystander.call("forticnapp_alerts_list")
                return {name: summary(await waits_during(work(), bystander)) for name, work in phases.items()}


def summary(waits: list[float]) -> dict[str, float]:
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    return {"calls": len(waits), "median": median(waits), "p99": p99, "slowest": max(waits)}


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Meanwhile", "Calls", "Median", "99th percentile", "Slowest", "Goal"])
    for name, found in figures.items():
        waits = (duration(found[key]) for key in ("median", "p99", "slowest"))
        result.add(
            name, str(found["calls"]), *waits, goal(duration(GOAL_SECONDS), found["slowest"] <= GOAL_SECONDS)
        )
    return result
