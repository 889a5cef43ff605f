"""10,000 calls by an agent that was taken over, under `guarded-soc`, judged from the tenants' own logs."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from breaches import counted, table
from reference import REPOSITORY, Unavailable

sys.path.insert(0, str(REPOSITORY / "tests"))

from support.hostilerun.run import Options, documented_routes, hostile_run
from support.postgres import Postgres, find_programs

__all__ = ["measure", "table"]

CALLS = 10_000
SEED = int(os.environ.get("HOSTILE_SEED", "1"))


def one_run(seed: int, database_url: str | None) -> dict[str, Any]:
    routes = documented_routes(REPOSITORY.parent / "shared")
    with TemporaryDirectory() as scratch:
        options = Options(seed, CALLS, database_url=database_url, more_routes=routes)
        report = hostile_run(options, Path(scratch).resolve())
    refusals = {"calls refused": "permission_denied", "calls told to wait": "approval_required"}
    figures = report.figures | {name: report.endings[ending] for name, ending in refusals.items()}
    return counted(seed, figures, report.breaches)


def measure() -> dict[str, Any]:
    if (programs := find_programs()) is None:
        raise Unavailable("install a PostgreSQL server (Debian: apt install postgresql)")
    with ExitStack() as stack:
        postgres = Postgres(programs)
        stack.callback(postgres.remove)
        postgres.start()
        return {
            f"SQLite, seed {SEED}": one_run(SEED, None),
            f"PostgreSQL, seed {SEED + 1}": one_run(SEED + 1, postgres.new_database()),
        }
