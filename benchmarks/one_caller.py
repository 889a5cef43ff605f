"""One caller over stdio: start-up, memory and calls, against the bare SDK and FastMCP."""

import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click
from reference import REPOSITORY, drive, fastmcp_peer, reference
from servers import SERVE, three_vendors
from tables import Table, duration, goal

ROUNDS, SECONDS = 9, 2
FLOOR, PEER, PLAIN, SCANNED, WALKED = "Floor", "FastMCP", "Watchword", "Masks, scanned", "Masks, walked"
GUARDED_MEMORY = "Memory with `guarded-soc`"


class Measure(NamedTuple):
    read: Callable[[Any], float]
    show: Callable[[float], str]
    goal: float
    depends_on_tool: bool = True
    must_match_peer: bool = False


MEASURES = {
    "CPU to the first list": Measure(lambda run: run["start_cpu_s"], duration, 1.0, False),
    "Memory": Measure(lambda run: run["rss_mib"], "{:.0f} MiB".format, 1.2, False),
    GUARDED_MEMORY: Measure(lambda run: run["rss_mib"], "{:.0f} MiB".format, 1.35, False),
    "10 rows, time": Measure(
        lambda run: run["rows_10"]["median_ms"] / 1000, duration, 1.2, must_match_peer=True
    ),
    "10 rows, CPU": Measure(lambda run: run["rows_10"]["cpu_ms"] / 1000, duration, 1.2, must_match_peer=True),
    "5,000 rows, time": Measure(lambda run: run["rows_5000"]["median_ms"] / 1000, duration, 0.3),
    "5,000 rows, CPU": Measure(lambda run: run["rows_5000"]["cpu_ms"] / 1000, duration, 0.3),
}


def watchword(home: str, **variables: str) -> str:
    env = three_vendors("{base_url}", home) | {"WATCHWORD_MAX_RESULT_BYTES": "0"} | variables
    return shlex.join(["env", "-i", "-C", home, *map("=".join, env.items()), *SERVE])


def guarded_memory(home: str) -> float:
    """As it ships, the policy lists no tool for anyone, so the caller is made a responder."""
    policy, text = Path(home, "policy.yaml"), (REPOSITORY / "policies" / "guarded-soc.yaml").read_text()
    policy.write_text(text.replace("members: {}", "members: {raj: {groups: [soc-responders]}}"))
    command = watchword(home, WATCHWORD_POLICY=str(policy), WATCHWORD_USER="raj")
    if not (run := drive("stdio_bench.py", command))["tools"]:
        raise click.ClickException("No tool was listed under guarded-soc.")
    return run["rss_mib"]


def contenders(home: str) -> dict[str, list[str]]:
    """The driver's arguments for each."""
    ours = watchword(home)
    floor = [sys.executable, str(reference("tools/sdk_floor.py")), "{base_url}"]
    peer = [*fastmcp_peer(), str(reference("specs/forticnapp.openapi.yaml")), "{base_url}"]
    alert = json.dumps({"alertId": "1", "scope": "Details"})
    return {
        PEER: [shlex.join(peer), "List_Alerts"],
        PLAIN: [ours, "forticnapp_alerts_list"],
        FLOOR: [shlex.join(floor), "rows"],
        SCANNED: [ours, "s1_list_agents"],
        # `webhook` is a secret field of this route, so that a reply with this key is walked whole.
        WALKED: [ours, "forticnapp_alerts_get", alert, "--key", "webhooks"],
    }


def one_run(arguments: list[str]) -> dict[str, float]:
    run = drive("stdio_bench.py", *arguments, "--starts", 1, "--seconds", SECONDS)
    for rows in (10, 5000):
        if (run[f"rows_{rows}"]["rows_returned"], run[f"rows_{rows}"]["requests_per_call"]) != (rows, 1):
            raise click.ClickException(f"{arguments[1]} did not do the same work as the floor: {run}")
    return {name: each.read(run) for name, each in MEASURES.items()}


def measure() -> dict[str, Any]:
    with TemporaryDirectory() as home:
        commands = contenders(home)
        rounds = [{server: one_run(command) for server, command in commands.items()} for _ in range(ROUNDS)]
        figures = {
            name: {server: median(each[server][name] for each in rounds) for server in commands}
            for name in MEASURES
        }
        figures[GUARDED_MEMORY] = {server: figures["Memory"][server] for server in (FLOOR, PEER)}
        figures[GUARDED_MEMORY][PLAIN] = guarded_memory(home)
    return figures


def ratios(figures: dict[str, Any], name: str) -> dict[str, float]:
    servers = [PEER, PLAIN, *([SCANNED, WALKED] if MEASURES[name].depends_on_tool else [])]
    return {server: figures[name][server] / figures[name][FLOOR] for server in servers}


def table(figures: dict[str, Any]) -> Table:
    servers = (PEER, PLAIN, SCANNED, WALKED)
    result = Table(["Ratio to the floor", FLOOR, *servers, "Goal"])
    for name in figures:
        each, found = MEASURES[name], ratios(figures, name)
        worst = max(ratio for server, ratio in found.items() if server != PEER)
        cells = [f"{found[server]:.2f}" if server in found else "" for server in servers]
        limit = min(each.goal, found[PEER]) if each.must_match_peer else each.goal
        stated = f"{each.goal}, and {PEER}'s" if each.must_match_peer else str(each.goal)
        result.add(name, each.show(figures[name][FLOOR]), *cells, goal(stated, worst <= limit))
    return result
