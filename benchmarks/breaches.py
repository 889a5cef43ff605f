"""The figures of a run that is judged by its breaches, as the fault run and the hostile run are."""

from typing import Any

import click
from tables import Table, goal

EXAMPLES_SHOWN = 20


def counted(seed: int, figures: dict[str, int], breaches: dict[str, list[str]]) -> dict[str, Any]:
    for check, found in breaches.items():
        for example in found[:EXAMPLES_SHOWN]:
            click.echo(f"Seed {seed}, {check}: {example!r}", err=True)
    return {"run": figures, "breaches": {check: len(found) for check, found in breaches.items()}}


def table(figures: dict[str, Any]) -> Table:
    runs = list(figures.values())
    result = Table(["Count", *figures, "Goal"])
    for name in runs[0]["run"]:
        result.add(name.capitalize(), *(f"{run['run'].get(name, 0):,}" for run in runs))
    for check in runs[0]["breaches"]:
        counts = [run["breaches"][check] for run in runs]
        result.add(f"**{check.capitalize()}**", *map(str, counts), goal("0", not any(counts)))
    return result
