"""The tool `run_sql`."""

import time
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import anyio

from ...calls.call import Call
from ...calls.state import ServerState
from ...errors import ToolError
from ...fairness.workers import pausing, run_work
from ...values import Json, from_json
from ..receipts import authorize_again
from .cache import SourceCache
from .engine import disk_error, started
from .exports import Exports, Output
from .sources import Loader, Source, parse_sources
from .table import Table

CALLS_AT_ONCE_EACH = 2
QUERIES_AT_ONCE = 4
"""Calls and queries beyond these wait for their turn."""

_MAX_NOTES_EACH = 5


class _Turns:
    def __init__(self, _server: ServerState) -> None:
        self.calls: defaultdict[str, anyio.Semaphore] = defaultdict(
            lambda: anyio.Semaphore(CALLS_AT_ONCE_EACH)
        )
        self.queries = anyio.Semaphore(QUERIES_AT_ONCE)


async def run_sql(
    call: Call,
    *,
    sql: str,
    sources: Mapping[str, Json] | None = None,
    allow_partial: bool = False,
    export: str | None = None,
    refresh: bool = False,
) -> Json:
    chosen, turns = parse_sources(call, sources or {}), call.server.shared(_Turns)
    async with turns.calls[call.principal.key]:
        kept = {} if refresh else await _kept_tables(call, chosen)
        try:
            tables, output = {each.name: kept.get(each.name) or Table() for each in chosen}, Output()
            async with started(call.server.config, tables, output.file) as engine:
                await _load(call, [each for each in chosen if each.name not in kept], tables, allow_partial)
                read = {
                    each.name: _account_of(call, each, tables[each.name], each.name in kept)
                    for each in chosen
                }
                async with turns.queries:
                    outcome = await engine.run(sql, export)
        except* OSError as errors:
            raise disk_error(str(errors.exceptions[0])) from None
    receipts = [receipt for table in tables.values() for receipt in table.receipts]
    call.sources = sorted(
        {
            (name, each.tenant[0].partition(":")[2])
            for each in receipts
            for name in (each.tool, *each.judged_as)
        }
    )
    if export:
        place = await call.server.shared(Exports).publish(call, output, export, receipts)
        return place | {"row_count": outcome["rows"], "columns": outcome["columns"], "sources": read}
    return {"sources": read, "rows": await run_work(partial(_rows_in, output), output.size)}


def _rows_in(output: Output) -> list[Json]:
    return list(map(from_json, pausing(b"".join(output.chunks()).splitlines())))


async def _kept_tables(call: Call, sources: list[Source]) -> dict[str, Table]:
    kept = {}
    for source in sources:
        if table := call.server.shared(SourceCache).get(call, source):
            try:
                await authorize_again(call, table.receipts)
            except ToolError:
                continue  # Reading it afresh gives the refusal in the usual way.
            kept[source.name] = table
    return kept


async def _load(call: Call, sources: list[Source], tables: Mapping[str, Table], allow_partial: bool) -> None:
    cache = call.server.shared(SourceCache)
    try:
        await Loader(call, tables, allow_partial=allow_partial).load(sources)
    finally:
        # If one source fails, the corrected call need not read the others again.
        for source in sources:
            if tables[source.name].is_whole:
                cache.put(call, source, tables[source.name])


def _account_of(call: Call, source: Source, table: Table, was_kept: bool) -> Json:
    """What the answer says of a source. What the caller must not overlook goes into the notes."""
    for note in table.shortfalls:
        call.note(note)
    for note in list(table.notes)[:_MAX_NOTES_EACH]:
        call.note(f"{source.name}: {note}")
    asked = {tenant.label for tenant in source.tenants}
    if not_asked := sorted(
        {tenant.label for tenant in call.choice.tenants} - asked if source.has_tenant else ()
    ):
        call.note(f"The source {source.name} was not read for: {', '.join(not_asked)}.")
    account = {"rows": table.rows, "age_seconds": round(time.monotonic() - table.read_at) if was_kept else 0}
    more = {"period": table.period, "partial": bool(table.shortfalls), "cached": was_kept}
    return account | {name: value for name, value in more.items() if value}
