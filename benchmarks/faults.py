"""10,000 mixed calls at tenants that inject faults, judged from the tenants' own logs."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from breaches import counted, table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.faultrun.run import Options, fault_run

__all__ = ["measure", "table"]

CALLS, CASSETTES = 10_000, 100
SEEDS = os.environ.get("FAULT_SEEDS", "1,2").split(",")


def one_run(seed: int) -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        report = fault_run(Options(seed, CALLS, CASSETTES), Path(scratch).resolve())
    return counted(seed, report.figures | {"cancelled calls": report.endings["cancelled"]}, report.breaches)


def measure() -> dict[str, Any]:
    return {f"Seed {int(seed)}": one_run(int(seed)) for seed in SEEDS}
