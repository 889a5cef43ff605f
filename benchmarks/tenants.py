"""What a hundred customers cost, each with all three vendors, against one."""

import asyncio
import time
from statistics import median
from typing import Any

import click
from noisy_callers import message, post
from servers import many_tenants, watchword_over_http
from tables import Table, duration, goal
from traffic import connected, read_message, stand_in_vendor

MANY, VENDORS, ROUNDS, IDLE_SECONDS = 100, 3, 5, 2


async def one_server(count: int) -> dict[str, float]:
    seen: list[bytes] = []
    async with stand_in_vendor(seen=seen) as vendor:
        with watchword_over_http(vendor, **many_tenants(vendor, count)) as server:
            await asyncio.sleep(IDLE_SECONDS)
            figures = {"start_cpu": server.cpu_seconds, "memory_mib": server.memory_mib}
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            began = time.perf_counter()
            writer.write(post("token-0", message("tools/list")))
            reply = (await read_message(reader))[1]
            figures |= {"list": time.perf_counter() - began, "idle_requests": len(seen)}
            writer.close()
            if b"s1_list_agents" not in reply or (count > 1 and b"c%03d" % (count - 1) not in reply):
                raise click.ClickException(f"The tool list is not whole: {reply[:600]!r}")
            async with connected(server.port, 0) as caller:
                for _ in range(2):
                    began = time.perf_counter()
                    result = await caller.call(
                        "forticnapp_alerts_list", {"tenant": "*", "select": "data[0].id"}
                    )
            if sum(each["success"] for each in result["data"]["tenants"].values()) != count:
                raise click.ClickException(f"Not every tenant answered: {str(result)[:600]}")
            return figures | {"ask_all": time.perf_counter() - began}


async def measure() -> dict[str, Any]:
    rounds = [{"one": await one_server(1), "many": await one_server(MANY)} for _ in range(ROUNDS)]
    return {
        size: {key: median(r[size][key] for r in rounds) for key in rounds[0][size]} for size in rounds[0]
    }


def table(figures: dict[str, Any]) -> Table:
    one, many = figures["one"], figures["many"]
    each_mb = (many["memory_mib"] - one["memory_mib"]) * 2**20 / 1e6 / (MANY - 1)
    result = Table(["Measure", "1 customer", f"{MANY} customers", "Result", "Goal"])
    memory = (f"{size['memory_mib']:.0f} MiB" for size in (one, many))
    result.add("Memory when idle", *memory, f"{each_mb:.2f} MB each", goal("1 MB", each_mb < 1))
    requests = (f"{size['idle_requests']:.0f}" for size in (one, many))
    result.add("Requests when idle", *requests, "", goal("0", not many["idle_requests"]))
    for name, key, limit in [
        ("The first tool list", "list", 1.5),
        ("CPU to start", "start_cpu", None),
        ("One read of every customer", "ask_all", None),
    ]:
        ratio = many[key] / one[key]
        verdict = goal(f"{limit}x", ratio <= limit) if limit else ""
        result.add(name, duration(one[key]), duration(many[key]), f"{ratio:.2f}x", verdict)
    return result


if __name__ == "__main__":
    click.echo(table(asyncio.run(measure())))
