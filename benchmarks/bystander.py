"""How long one caller waits while others make heavy calls, or flood the server.

`ONLY=WORDS python benchmarks/bystander.py` prints just the rows that hold those words, and stores nothing.
"""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import click
import heavy_calls
import noisy_callers
import psutil
from reference import REPOSITORY, Unavailable, reference
from servers import CALLERS, SERVE, HttpServer, many_tenants, three_vendors, watchword_over_http
from tables import Table, duration, goal
from traffic import Answer, connected, read_message, stand_in_vendor

from watchword.gate.identity import tokens_file

sys.path.insert(0, str(REPOSITORY / "tests"))

from support.postgres import Postgres, find_programs
from support.relay import Relay

OBJECTS, MEMBERS, TENANTS = 500_000, 5000, 100
SLOW_SECONDS, PAUSE_SECONDS = 5, 0.02
GOAL_SECONDS = 0.25
MEMORY_CAP, CAP_SECONDS = 2 * 2**30, 90
_KEY = "t4Nc8wQz2LxV6bRy"
_QUICK = "forticnapp_alerts_list"

Work = Callable[[], Awaitable[object]]
Figures = dict[str, dict[str, float]]


async def measure() -> Figures:
    figures: Figures = {}
    for part in (
        heavy_calls_and_saves,
        many_tenants_at_once,
        silent_database,
        floods,
        long_lines,
        directories,
    ):
        figures |= await part()
    return figures


def is_wanted(name: str) -> bool:
    return os.environ.get("ONLY", "") in name


async def during(phases: dict[str, Work], quick_call: Work) -> Figures:
    figures = {}
    for name in filter(is_wanted, phases):
        await quick_call()
        task, waits = asyncio.ensure_future(phases[name]()), []
        while not task.done() or len(waits) < 2:
            began = time.perf_counter()
            await asyncio.wait_for(quick_call(), CAP_SECONDS)
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(PAUSE_SECONDS)
        await task
        p99 = quantiles(waits, n=100, method="inclusive")[-1]
        figures[name] = {"calls": len(waits), "median": median(waits), "p99": p99, "slowest": max(waits)}
    return figures


@asynccontextmanager
async def bystander(server: HttpServer, tool: str = _QUICK, **arguments: Any) -> AsyncIterator[Work]:
    """The last caller's quick call, at a server whose memory is capped."""
    server.process.rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    async with connected(server.port, CALLERS) as caller:
        yield partial(caller.call, tool, arguments)


async def heavy_calls_and_saves() -> Figures:
    async def change_members() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        for number in range(5):
            request = noisy_callers.post(admin_token, b'{"orgRole": "Auditor"}')
            writer.write(request.replace(b"POST /mcp", b"PUT /api/organizations/o/members/m%d" % number))
            if b" 200 " not in (reply := await read_message(reader))[0]:
                raise click.ClickException(f"A member was not changed: {reply}")
        writer.close()

    async def reload_bad_files() -> None:
        env_file.write_text(f"A=a{' ' * 60_000}b\n")
        for _ in range(2):
            server.process.send_signal(signal.SIGHUP)
            await asyncio.sleep(1)
            env_file.unlink()
            env_file.symlink_to("/dev/zero")

    special: dict[bytes, Answer] = {}
    members = {f"m{n}": "Viewer" for n in range(MEMBERS)} | {f"user-{n}": "OrgAdmin" for n in (1, CALLERS)}
    members[f"user-{heavy_calls.DENIED}"] = "NoAccess"
    async with stand_in_vendor(special=special) as vendor:
        with TemporaryDirectory() as folder:
            policy, tokens, env_file = (Path(folder, name) for name in ("policy.yaml", "tokens.json", "env"))
            lines = (f"  {name}: {{orgRole: {role}}}\n" for name, role in members.items())
            policy.write_text(f"org: o\nmembers:\n{''.join(lines)}")
            tokens.write_text(json.dumps({f"user-{n}": f"token-{n}" for n in range(CALLERS + 1)}))
            admin_token = tokens_file.add(tokens, "user-1", admin=True)
            env_file.touch()
            variables = {"WATCHWORD_POLICY": str(policy), "MCP_BEARER_TOKENS_FILE": str(tokens)}
            variables |= {
                "WATCHWORD_CALL_TIMEOUT": str(heavy_calls.CALL_TIMEOUT),
                "WATCHWORD_RATE_LIMIT": "0",
            }
            with watchword_over_http(vendor, flags=["--env-file", str(env_file)], **variables) as server:
                async with bystander(server) as read:
                    figures = await during({"Nothing": partial(asyncio.sleep, 3)}, read)
                    for name, make in heavy_calls.LOADS.items():
                        if is_wanted(name):
                            figures |= await during({name: partial(make().run, server.port, special)}, read)
                    slow = partial(heavy_calls.slow_reads, server.port, special)
                    phases: dict[str, Work] = {
                        "One caller's 250 slow reads": slow,
                        f"Changing one member of {MEMBERS:,}": change_members,
                        "SIGHUP, with an env file of 60 KB of spaces or with no end": reload_bad_files,
                    }
                    figures |= await during(phases, read)
                comment = {"alertId": "1", "body": {"comment": "Seen."}}
                async with bystander(server, "forticnapp_alerts_comment", **comment) as change:
                    return figures | await during(
                        {"One caller's 250 slow reads, and the call is a change": slow}, change
                    )


async def many_tenants_at_once() -> Figures:
    if not is_wanted(name := f"Reads of all {TENANTS} tenants, on 20 connections"):
        return {}
    load = heavy_calls.Load(heavy_calls.call(_QUICK, tenant="*"), 20)
    async with stand_in_vendor() as vendor:
        with watchword_over_http(vendor, **many_tenants(vendor, TENANTS)) as server:
            async with bystander(server, tenant="c000") as read:
                return await during({name: partial(load.run, server.port, {})}, read)


async def silent_database() -> Figures:
    names = ["PostgreSQL goes silent", "PostgreSQL is silent, and calls have arguments of 100 KB"]
    if not any(map(is_wanted, names)):
        return {}
    if not (programs := find_programs()):
        raise Unavailable("it needs a PostgreSQL server's programs")
    large = heavy_calls.Load(heavy_calls.call("forticnapp_alerts_search", returns=["x" * 1000] * 100), 4)
    postgres = Postgres(programs)
    try:
        postgres.start()
        async with stand_in_vendor() as vendor:
            with (
                Relay(postgres.new_database()) as relay,
                watchword_over_http(vendor, WATCHWORD_DATABASE_URL=relay.url) as server,
            ):
                async with bystander(server) as read:
                    await read()
                    relay.answering.clear()
                    phases = (partial(asyncio.sleep, 8), partial(large.run, server.port, {}))
                    figures = await during(dict(zip(names, phases, strict=True)), read)
                    relay.answering.set()
                    return figures
    finally:
        postgres.remove()


async def floods() -> Figures:
    """Nobody reads the server's log."""
    async with stand_in_vendor() as vendor:
        with watchword_over_http(vendor, stalled_log=True) as server:
            async with bystander(server) as read:
                return await during(noisy_callers.phases(server.port), read)


async def long_lines() -> Figures:
    """Stdio has one caller, so this is the time from the line's end until their next call is answered."""
    if not is_wanted(name := "A line of 30 MB on stdio, of tiny values"):
        return {}
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "b", "version": "1"}}
    line, pipe = noisy_callers.empty_lists(10_000_000), subprocess.PIPE

    async def answer(request: bytes, lines: int = 1) -> bytes:
        server.stdin.write(request + b"\n")
        return b"".join([await server.stdout.readline() for _ in range(lines)])

    async with stand_in_vendor() as vendor:
        with TemporaryDirectory() as home:
            env = three_vendors(vendor, home)
            server: Any = await asyncio.create_subprocess_exec(
                *SERVE, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env, cwd=home
            )
            psutil.Process(server.pid).rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            await answer(noisy_callers.message("initialize", json.dumps(hello).encode()))
            await answer(heavy_calls.call(_QUICK))
            waits = []
            for _ in range(5):
                server.stdin.write(line + b"\n")
                await server.stdin.drain()
                began = time.perf_counter()
                if b'"isError":false' not in (replies := await answer(heavy_calls.call(_QUICK), 2)):
                    raise click.ClickException(f"The call after a long line failed: {replies[:600]!r}")
                waits.append(time.perf_counter() - began)
            server.stdin.close()
            await server.wait()
    return {name: {"calls": len(waits), "median": median(waits), "p99": max(waits), "slowest": max(waits)}}


@contextmanager
def directory_tenant() -> Iterator[str]:
    command = [sys.executable, reference("tools/tie_tenant.py"), "--key", _KEY, "--objects", str(OBJECTS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as tenant:
        try:
            yield tenant.stdout.readline().strip()
        finally:
            tenant.terminate()


async def directories() -> Figures:
    async def call(number: int, tool: str, **arguments: Any) -> Any:
        async with connected(server.port, number) as caller:
            return (await caller.call(tool, arguments))["data"]

    async def slow_calls() -> None:
        await asyncio.gather(*(call(number, "s1_list_threats") for number in range(CALLERS)))

    async def scan() -> None:
        if (total := (await call(0, "query_ad_objects", expression="type=LDAP", limit=1))["total"]) < OBJECTS:
            raise click.ClickException(f"The scan found only {total} objects")

    async def long_queries() -> None:
        """Their caller gives up after a while, and the work must end then."""
        request = heavy_calls.call(
            "query_ad_objects", expression=" OR ".join(f"cn:x{n}y" for n in range(1000))
        )
        await noisy_callers.repeat(server.port, 8, noisy_callers.post("token-0", request))
        await asyncio.sleep(1)

    phases: dict[str, Work] = {
        f"{CALLERS} calls to a vendor that takes {SLOW_SECONDS} s": slow_calls,
        f"A directory scan of {OBJECTS:,} objects": scan,
        "Building that directory's graph": lambda: call(0, "get_tier0"),
        "Eight directory queries of 1,000 conditions": long_queries,
    }
    if not any(map(is_wanted, phases)):
        return {}
    async with stand_in_vendor() as quick, stand_in_vendor(SLOW_SECONDS) as slow:
        with (
            directory_tenant() as tie,
            watchword_over_http(quick, S1_CONSOLE_URL=slow, TIE_BASE_URL=tie, TIE_API_KEY=_KEY) as server,
        ):
            async with connected(server.port, CALLERS) as caller:
                return await during(phases, partial(caller.call, _QUICK))


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Meanwhile", "Calls", "Median", "99th percentile", "Slowest", "Goal"])
    for name, found in figures.items():
        waits = (duration(found[key]) for key in ("median", "p99", "slowest"))
        result.add(
            name, str(found["calls"]), *waits, goal(duration(GOAL_SECONDS), found["slowest"] <= GOAL_SECONDS)
        )
    return result


if __name__ == "__main__":
    click.echo(table(asyncio.run(measure())))
