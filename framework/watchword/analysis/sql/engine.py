"""Runs one query in a child process, which is killed when it takes too long or too much, or is cancelled."""

import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO

import anyio
import psutil
from anyio.abc import Process

from ...config.config import Config
from ...errors import ToolError
from ...values import Json, compact
from .table import Table

MAX_ANSWER_BYTES = 16_000_000
MAX_EXPORT_BYTES = 2_000_000_000

_WATCH_SECONDS = 0.05
_MAX_COLUMNS_TEXT = 6000
# What Python itself needs in order to start. Nothing else of the server's environment is passed on.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH")


class Engine:
    def __init__(self, process: Process, config: Config, tables: Mapping[str, Table]) -> None:
        self._process, self._tables = process, tables
        self._seconds, self._megabytes = config["WATCHWORD_SQL_TIMEOUT"], config["WATCHWORD_SQL_MEMORY_MB"]
        self._is_over_memory = False

    async def run(self, sql: str, export: str | None) -> Json:
        """The answer's `columns` and its number of `rows`. The rows themselves are in the output file."""
        tables = [
            {
                "name": name,
                "path": table.path,
                "columns": table.columns(),
                "columns_with_times_as_text": table.columns("VARCHAR"),
            }
            for name, table in self._tables.items()
        ]
        max_bytes = MAX_EXPORT_BYTES if export else MAX_ANSWER_BYTES
        job = {"sql": sql, "tables": tables, "format": export or "jsonl", "max_bytes": max_bytes}
        with anyio.move_on_after(self._seconds):
            async with anyio.create_task_group() as group:
                group.start_soon(self._watch_memory)
                outcome = await self._exchange(job)
                group.cancel_scope.cancel()
            if "failure" in outcome:
                raise self._error(outcome, export)
            return outcome
        message = f"The query was stopped after {self._seconds:g} s (WATCHWORD_SQL_TIMEOUT). Simplify it."
        raise ToolError(message, "timeout")

    async def _exchange(self, job: Json) -> Json:
        stdin, stderr = self._process.stdin, self._process.stderr
        assert stdin
        assert stderr
        with suppress(anyio.BrokenResourceError, ConnectionError):
            await stdin.send(compact(job) + b"\n")
        last_line = b"".join([chunk async for chunk in stderr]).strip().rpartition(b"\n")[2]
        try:
            return json.loads(last_line)
        except ValueError:
            # Native code that is refused memory often just aborts.
            is_memory = self._is_over_memory or b"alloc" in last_line or b"Memory" in last_line
            return {
                "failure": "memory" if is_memory else "crash",
                "message": last_line.decode(errors="replace"),
            }

    async def _watch_memory(self) -> None:
        """Only Linux enforces the limit that the child sets on itself."""
        with suppress(psutil.Error):
            child = psutil.Process(self._process.pid)
            # In a virtual environment on Windows, the interpreter is the child of a launcher.
            family = [child, *(child.children() if os.name == "nt" else ())]
            while sum(each.memory_info().rss for each in family) <= self._megabytes * 2**20:  # noqa: ASYNC110
                await anyio.sleep(_WATCH_SECONDS)
            self._is_over_memory = True
            self._process.kill()

    def _error(self, outcome: Json, export: str | None) -> ToolError:
        memory = f"the limit of {self._megabytes:,} MB of memory (WATCHWORD_SQL_MEMORY_MB)"
        match outcome["failure"]:
            case "sql":
                return ToolError(f"{outcome['message']}\n{self._described_tables()}")
            case "size" if export:
                message = f"The export is over the limit of {MAX_EXPORT_BYTES:,} bytes. Select less."
            case "size":
                message = (
                    f"The answer is over the limit of {MAX_ANSWER_BYTES:,} bytes. Aggregate, add a LIMIT, or"
                    " use `export`."
                )
            case "memory":
                message = f"The query needs more than {memory}. Select fewer columns, or filter earlier."
            case "disk":
                return disk_error(outcome["message"])
            case _:
                message = (
                    f"The SQL engine ended without an answer, perhaps at {memory}. {outcome['message'][:300]}"
                )
                return ToolError(message.strip(), "internal_error")
        return ToolError(message, "response_too_large")

    def _described_tables(self) -> str:
        lines = []
        for name, table in self._tables.items():
            columns, room = table.columns(), _MAX_COLUMNS_TEXT // len(self._tables)
            text = ", ".join(f"{column} {kind}" for column, kind in columns.items()).replace('"', "")
            text = text if len(text) <= room else ", ".join(columns)
            if len(text) > _MAX_COLUMNS_TEXT:
                text = f"{text[:_MAX_COLUMNS_TEXT]}... (DESCRIBE {name} gives all)"
            empty = f"The table {name} has no rows, so its columns are not known."
            lines.append(f"The columns of {name}: {text}." if table.rows else empty)
        return "\n".join(lines)


def disk_error(reason: str | None) -> ToolError:
    return ToolError(
        f"The server cannot write its temporary files, or start a process: {reason}.", "configuration_error"
    )


@asynccontextmanager
async def started(config: Config, tables: Mapping[str, Table], output: IO[bytes]) -> AsyncIterator[Engine]:
    """The engine loads while the tables are still being filled."""
    library = find_spec("duckdb")
    assert library
    assert library.origin
    arguments = (str(Path(library.origin).parents[1]), str(config["WATCHWORD_SQL_MEMORY_MB"] * 2**20))
    process = await anyio.open_process(
        [sys.executable, "-I", "-S", str(Path(__file__).with_name("child.py")), *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.PIPE,
        cwd=Path(sys.executable).anchor,
        env={name: os.environ[name] for name in _INHERITED if name in os.environ},
        pass_fds=[table.file.fileno() for table in tables.values()] if os.name == "posix" else (),
    )
    try:
        yield Engine(process, config, tables)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        with anyio.CancelScope(shield=True):
            await process.aclose()
