"""The plot of docs/performance.md: one caller's ratios to the floor, and memory over many calls."""

from pathlib import Path
from typing import Any

import one_caller
from matplotlib.axes import Axes
from matplotlib.figure import Figure

OURS, PEER = "#1f5fa8", "#b9bec6"


def draw(figures: dict[str, Any], path: Path) -> None:
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    if "one_caller" in figures:
        _ratios(left, figures["one_caller"])
    if "endurance" in figures:
        _memory(right, figures["endurance"])
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100, metadata={"Software": None})


def _ratios(axes: Axes, figures: dict[str, Any]) -> None:
    names = list(figures)
    rows = range(len(names))
    for shift, server, colour in ((-0.2, one_caller.PLAIN, OURS), (0.2, one_caller.PEER, PEER)):
        ratios = [one_caller.ratios(figures, name)[server] for name in names]
        axes.barh([row + shift for row in rows], ratios, 0.4, color=colour, label=server)
        # At the bars' start, where no goal's line can cross them.
        ink = "white" if colour == OURS else "black"
        for row, ratio in enumerate(ratios):
            axes.text(0.02, row + shift, f"{ratio:.2f}", color=ink, va="center_baseline")
    goals = [one_caller.MEASURES[name].goal for name in names]
    axes.vlines(goals, [row - 0.45 for row in rows], [row + 0.45 for row in rows], "black", label="Goal")
    axes.set(
        yticks=rows,
        yticklabels=[name.replace("`", "") for name in names],
        title="One caller",
        xlabel="Ratio to the bare SDK; less is better",
    )
    axes.invert_yaxis()
    axes.legend(frameon=False, loc="lower right")


def _memory(axes: Axes, samples: list[Any]) -> None:
    calls, memory = zip(*samples, strict=True)
    axes.plot(calls, memory, color=OURS)
    axes.set(ylim=(0, max(memory) * 1.3), title="Memory of a team's server", xlabel="Calls", ylabel="MiB")
