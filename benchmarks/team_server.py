"""Calls per second over HTTP, with 50 callers and a vendor that takes 100 ms, against the bare SDK."""

import asyncio
import time
from statistics import median
from typing import Any

from servers import CALLERS, HttpServer, floor_over_http, watchword_over_http
from tables import Table, duration, goal
from traffic import VERSIONS, connected, stand_in_vendor

VENDOR_SECONDS = 0.1
CALLS_EACH, ROUNDS = 12, 3
GOAL = 0.9
FLOOR, TUNED, OURS = "Floor", "Tuned floor", "Watchword"


async def one_round(server: HttpServer, tool: str, version: str, calls_each: int) -> tuple[float, float]:
    """Calls per second, and the server's CPU seconds for each."""

    async def call_repeatedly(number: int) -> None:
        async with connected(server.port, number, version) as caller:
            for _ in range(calls_each):
                await caller.call(tool)

    began, cpu = time.perf_counter(), server.cpu_seconds
    await asyncio.gather(*map(call_repeatedly, range(CALLERS)))
    calls = CALLERS * calls_each
    return calls / (time.perf_counter() - began), (server.cpu_seconds - cpu) / calls


async def compare(servers: dict[str, tuple[HttpServer, str]], version: str) -> dict[str, Any]:
    rounds: dict[str, list[tuple[float, float]]] = {name: [] for name in servers}
    for server, tool in servers.values():
        await one_round(server, tool, version, calls_each=2)
    for _ in range(ROUNDS):
        for name, (server, tool) in servers.items():
            rounds[name].append(await one_round(server, tool, version, CALLS_EACH))
    return {
        name: {"rate": median(rate for rate, _ in found), "cpu": median(cpu for _, cpu in found)}
        for name, found in rounds.items()
    }


async def measure() -> dict[str, Any]:
    async with stand_in_vendor(VENDOR_SECONDS) as url:
        with (
            floor_over_http(url) as floor,
            floor_over_http(url, "--client-per-call") as tuned,
            watchword_over_http(url) as ours,
        ):
            servers = {FLOOR: (floor, "rows"), TUNED: (tuned, "rows"), OURS: (ours, "forticnapp_alerts_list")}
            return {version: await compare(servers, version) for version in VERSIONS}


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Protocol", "Server", "Calls a second", "CPU a call", "Watchword's ratio to it", "Goal"])
    for version, servers in figures.items():
        for name, found in servers.items():
            ratio = servers[OURS]["rate"] / found["rate"]
            verdict = [] if name == OURS else [f"{ratio:.2f}", goal(str(GOAL), ratio >= GOAL)]
            result.add(version, name, f"{found['rate']:.0f}", duration(found["cpu"]), *verdict)
    return result
