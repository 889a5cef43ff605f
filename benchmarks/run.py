"""Measures Watchword, and writes the figures into the manual and its plot.

With no PART, every part is run. A part that is not run keeps its figures from benchmarks/figures.json.
It exits 1 if a part misses a goal or cannot be run. It needs Linux.

\b
    python benchmarks/run.py one_caller team_server
"""

import asyncio
import importlib
import inspect
import json
import os
import platform
import re
import sys
import time
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
import psutil
from reference import REPOSITORY, Unavailable
from tables import MISSED

# Each is a module with `measure()`, which gives figures as JSON, and `table(figures)`.
PARTS = (
    *(
        "one_caller",
        "team_server",
        "endurance",
        "bystander",
        "tenants",
        "directory",
        "cold_start",
        "tool_search",
    ),
    *("proposals", "rules", "sql", "sign_in", "growth", "faults", "hostile"),
)
FIGURES = Path(__file__).with_name("figures.json")
PAGES = [
    REPOSITORY / "docs" / name
    for name in ("performance.md", "limits.md", "security.md", "vendors.md", "analysis.md")
]
PLOT = REPOSITORY / "docs" / "images" / "performance.png"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; Linux, Python {platform.python_version()}, "
        f"MCP SDK {version('mcp')}"
    )


def run_part(name: str) -> dict[str, Any]:
    figures = importlib.import_module(name).measure()
    figures = asyncio.run(figures) if inspect.iscoroutine(figures) else figures
    rounded = json.loads(json.dumps(figures), parse_float=lambda number: float(f"{float(number):.4g}"))
    return {"date": date.today().isoformat(), "machine": machine(), "figures": rounded}


def table_of(name: str, part: dict[str, Any]) -> str:
    return str(importlib.import_module(name).table(part["figures"]))


def write_pages(parts: dict[str, Any]) -> None:
    runs: dict[str, list[str]] = {}
    for name, part in parts.items():
        runs.setdefault(f"Measured on {part['date']}: {part['machine']}", []).append(name)
    blocks = {name: table_of(name, part) for name, part in parts.items()}
    blocks["machine"] = "\n".join(
        f"{run} ({', '.join(names)})." if len(runs) > 1 else f"{run}." for run, names in runs.items()
    )
    for name, block in blocks.items():
        start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
        page = next(page for page in PAGES if start in page.read_text(encoding="utf-8"))
        text = page.read_text(encoding="utf-8")
        filled = f"{text.partition(start)[0]}{start}\n{block}\n{end}{text.partition(end)[2]}"
        page.write_text(filled, encoding="utf-8")


def publish(measured: dict[str, Any]) -> None:
    from plot import draw

    kept = json.loads(FIGURES.read_text(encoding="utf-8"))["parts"] | measured
    parts = {name: kept[name] for name in PARTS if name in kept}
    FIGURES.write_text(json.dumps({"version": 1, "parts": parts}, indent=1) + "\n", encoding="utf-8")
    write_pages(parts)
    draw({name: part["figures"] for name, part in parts.items()}, PLOT)


@click.command(help=__doc__, epilog=f"Parts: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS), metavar="[PART]...")
@click.option("--print-only", is_flag=True, help="Change no file.")
def main(parts: tuple[str, ...], print_only: bool) -> None:
    if sys.platform != "linux":
        raise click.ClickException("The benchmarks need Linux.")
    problems = []
    for name in parts or PARTS:
        click.echo(f"\n{name}: {importlib.import_module(name).__doc__.splitlines()[0]}")
        began = time.monotonic()
        try:
            part = run_part(name)
        except click.ClickException as error:
            ending = "was not run" if isinstance(error, Unavailable) else "failed"
            problems.append(f"{name} {ending}, and keeps its earlier figures: {error.message}")
            continue
        click.echo(f"\n{(table := table_of(name, part))}\n\n({time.monotonic() - began:.0f} s)")
        if MISSED in table:
            problems.append(f"{name} missed a goal")
        if not print_only:
            publish({name: part})
    for problem in problems:
        click.echo(problem, err=True)
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
