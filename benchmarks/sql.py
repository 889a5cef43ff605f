"""`run_sql` over a long list, against a program that only downloads and parses the same pages.

`python benchmarks/sql.py [ROWS]` prints the table, and stores nothing.
"""

import asyncio
import json
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import Any
from urllib.parse import parse_qs, urlsplit

import click
import httpx
from servers import CALLERS, HttpServer, watchword_over_http
from tables import Table, duration, goal
from traffic import connected

ROWS, PAGE, RUNS = 100_000, 1000, 3
DELAYS = {"At once": 0, "After 50 ms": 0.05}
GOAL_RATIO, GOAL_MB = 1.5, 150
_AGENTS = "/web/api/v2.1/agents"
_QUERY = {
    "sources": {"agents": {"tool": "s1_list_agents"}},
    "sql": "SELECT siteName, count(*) AS n FROM agents WHERE lastActiveDate < now() GROUP BY 1",
    "refresh": True,
}


def agent(number: int) -> dict[str, Any]:
    """About 1 KB, in 40 fields."""
    address, moment = (
        f"10.{number >> 16}.{number >> 8 & 255}.{number & 255}",
        f"2025-01-{number % 28 + 1:02}T08:00:00Z",
    )
    return {
        "id": str(2200000000000000000 + number),
        "computerName": f"HOST-{number}",
        "siteName": f"Site {number % 12}",
        **dict.fromkeys(("createdAt", "updatedAt", "lastActiveDate"), moment),
        "networkInterfaces": [{"name": "Ethernet", "inet": [address], "physical": f"{number:012x}"}],
        "activeDirectory": {"computerDistinguishedName": f"CN=HOST-{number},DC=corp", "computerMemberOf": []},
        **{f"text{n}": f"value {number * n % 9973} of field {n}" for n in range(16)},
        **{f"flag{n}": number % (n + 2) == 0 for n in range(10)},
        **{f"count{n}": number % (n + 50) for n in range(6)},
    }


def serve_pages(rows: int, delay: float, ports: "multiprocessing.Queue[int]") -> None:
    def page(start: int) -> bytes:
        position = {"totalItems": rows, "nextCursor": str(start + PAGE) if start + PAGE < rows else None}
        agents = list(map(agent, range(start, min(start + PAGE, rows))))
        return json.dumps({"data": agents, "pagination": position}, separators=(",", ":")).encode()

    pages = {str(start): page(start) for start in range(0, rows, PAGE)}

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self) -> None:
            url, body = urlsplit(self.path), b'{"data": {"total": 1}}'
            if url.path == _AGENTS:
                body = pages[parse_qs(url.query).get("cursor", ["0"])[0]]
                time.sleep(delay)
            self.send_response_only(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    ports.put(server.server_port)
    server.serve_forever()


@contextmanager
def vendor(rows: int, delay: float) -> Iterator[str]:
    """Its pages are made in advance, so that its own work does not hide ours."""
    ports: multiprocessing.Queue[int] = multiprocessing.Queue()
    process = multiprocessing.Process(target=serve_pages, args=(rows, delay, ports))
    process.start()
    try:
        yield f"http://127.0.0.1:{ports.get()}"
    finally:
        process.terminate()
        process.join()


def download(url: str) -> Counter[str]:
    sites, cursor = Counter[str](), "0"
    with httpx.Client(trust_env=False) as http:
        while cursor:
            page = http.get(url + _AGENTS, params={"limit": PAGE, "cursor": cursor}).json()
            sites.update(row["siteName"] for row in page["data"])
            cursor = page["pagination"]["nextCursor"]
    return sites


async def compare(url: str, server: HttpServer) -> dict[str, float]:
    ours, theirs, waits = [], [], []
    async with connected(server.port, 0) as analyst, connected(server.port, CALLERS) as bystander:
        await bystander.call("s1_count_agents")
        before = peak = server.memory_mib
        query = asyncio.ensure_future(analyst.call("run_sql", _QUERY))
        while not query.done():
            began = time.perf_counter()
            await bystander.call("s1_count_agents")
            waits.append(time.perf_counter() - began)
            peak = max(peak, server.memory_mib)
            await asyncio.sleep(0.02)
        await query
        for _ in range(RUNS):
            began = time.perf_counter()
            expected = download(url)
            middle = time.perf_counter()
            rows = (await analyst.call("run_sql", _QUERY))["data"]["rows"]
            theirs.append(middle - began)
            ours.append(time.perf_counter() - middle)
            if {row["siteName"]: row["n"] for row in rows} != expected:
                raise click.ClickException(f"run_sql counted wrongly: {rows}")
    growth = (max(peak, server.memory_mib) - before) * 2**20 / 10**6
    return {"download": median(theirs), "run_sql": median(ours), "growth_mb": growth, "wait": max(waits)}


async def measure(rows: int = ROWS) -> dict[str, Any]:
    figures = {}
    for name, delay in DELAYS.items():
        with vendor(rows, delay) as url, watchword_over_http(url) as server:
            figures[name] = await compare(url, server)
    return figures


def table(figures: dict[str, Any]) -> Table:
    headers = ["Each page comes", "Download and parse", "`run_sql`", "Ratio", "The server grows by"]
    result = Table([*headers, "Another caller's longest wait"])
    for name, found in figures.items():
        ratio, growth = found["run_sql"] / found["download"], found["growth_mb"]
        result.add(
            name,
            duration(found["download"]),
            duration(found["run_sql"]),
            f"{ratio:.2f} ({goal(str(GOAL_RATIO), ratio <= GOAL_RATIO)})",
            f"{growth:.0f} MB ({goal(str(GOAL_MB), growth < GOAL_MB)})",
            duration(found["wait"]),
        )
    return result


if __name__ == "__main__":
    click.echo(table(asyncio.run(measure(*map(int, sys.argv[1:])))))
