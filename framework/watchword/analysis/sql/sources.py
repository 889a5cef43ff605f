"""Reads each source into its table, side by side."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import anyio

from ...calls.call import Call
from ...calls.registry.tenants import Tenant
from ...calls.registry.tools import Tool
from ...calls.search.tools import unknown_tool
from ...calls.tenant_choice import given_names
from ...errors import ToolError
from ...fairness.workers import pausing, run_work
from ...values import Json, compact, dig
from ..reading import Page, StoppedShort, pages, table_spec
from ..receipts import receipts
from .table import Table

MAX_ROWS = 1_000_000
MAX_BYTES = 2_000_000_000
LISTS_AT_ONCE = 8

_NAME = re.compile("[A-Za-z_][A-Za-z0-9_]{0,63}")


@dataclass(frozen=True)
class Source:
    name: str
    tool: Tool
    arguments: Mapping[str, Json]
    rows_path: str | None
    tenants: Sequence[Tenant]
    has_tenant: bool

    @property
    def key(self) -> bytes:
        """Equal for sources that give the same table."""
        tenants = [(str(tenant), tenant.fingerprint) for tenant in self.tenants]
        arguments = sorted(self.arguments.items())
        return compact([self.tool.name, arguments, self.rows_path, tenants, self.has_tenant])


def parse_sources(call: Call, given: Mapping[str, Json]) -> list[Source]:
    if len({name.lower() for name in given}) < len(given):
        raise ToolError("Two sources have names that differ only by letter case, which SQL ignores.")
    return [_source(call, name, spec) for name, spec in given.items()]


def _source(call: Call, name: str, spec: Json) -> Source:
    if not _NAME.fullmatch(name):
        raise ToolError(f"{name[:80]!r} cannot be a table's name. Use letters, digits and underscores.")
    tool = call.server.find_tool(spec["tool"].strip())
    if tool is None:
        raise unknown_tool(call, spec["tool"])
    if tool.tier != "read" or tool is call.tool:
        message = f"The source {name} must be another tool that only reads, which {tool.name} is not."
        raise ToolError(message, "validation_error" if tool is call.tool else "permission_denied")
    arguments = dict(spec.get("arguments") or {})
    if arguments.get("page_url"):
        raise ToolError(f"Leave page_url out of the source {name}. Every page is read.")
    tenants = [tenant for tenant in call.choice.tenants if tool.vendor in (None, tenant.vendor)]
    if (names := set(given_names(arguments.pop("tenant", None)))) and names != {"*"}:
        if not names <= {tenant.label for tenant in tenants}:
            raise ToolError(f"The tenant of the source {name} must be among those of run_sql's own `tenant`.")
        tenants = [tenant for tenant in tenants if tenant.label in names]
    if not tenants:
        raise ToolError(f"{tool.name} is not available to you for the chosen tenant.", "permission_denied")
    return Source(name, tool, arguments, spec.get("rows"), tenants, call.choice.is_several)


class Loader:
    def __init__(self, call: Call, tables: Mapping[str, Table], *, allow_partial: bool) -> None:
        self._call, self._tables, self._allow_partial = call, tables, allow_partial
        self._turns = anyio.Semaphore(LISTS_AT_ONCE)
        self._writing = anyio.Lock()
        self._totals: dict[tuple[str, Tenant | None], int | None] = {}

    async def load(self, sources: Sequence[Source]) -> None:
        async with anyio.create_task_group() as group:
            for source in sources:
                for tenant in source.tenants if source.tool.vendor else [None]:
                    self._totals[source.name, tenant] = None
                    self._tables[source.name].lists_to_read += 1
                    group.start_soon(self._read, source, tenant)

    async def _read(self, source: Source, tenant: Tenant | None) -> None:
        table = self._tables[source.name]
        receipts.set(table.receipts)
        async with self._turns:
            failure = await self._copy(source, tenant, table)
        if failure is None:
            table.lists_to_read -= 1
            return
        place = f"The source {source.name}" + (f" ({tenant.label})" if tenant and source.has_tenant else "")
        if self._allow_partial and failure.category not in ("validation_error", "approval_required"):
            table.shortfalls.append(f"{place} is not whole. {failure.message}")
            return
        advice = (
            " With allow_partial, the query runs on the rest." if isinstance(failure, StoppedShort) else ""
        )
        raise ToolError(
            f"{place} failed. {failure.message}{advice}",
            failure.category,
            retryable=failure.retryable,
            status_code=failure.status_code,
            data=failure.data,
        )

    async def _copy(self, source: Source, tenant: Tenant | None, table: Table) -> ToolError | None:
        """Stores each page while the next is on its way. Returns why the list is not whole, if it is not."""
        arguments, read = dict(source.arguments), 0
        labels = sorted({each.label for each in source.tenants})
        if tenant is None and (source.has_tenant or self._call.server.requires_tenant(source.tool)):
            # The same name twice is still a list, whose rows have a `tenant`.
            arguments["tenant"] = ",".join(labels * (2 if source.has_tenant else 1))
        to_store, arriving = anyio.create_memory_object_stream[Page]()

        async def store() -> None:
            async with arriving:
                async for page in arriving:
                    async with self._writing:
                        await run_work(partial(_add, table, source, tenant, page))
                    await self._report()

        async with anyio.create_task_group() as group, to_store:
            group.start_soon(store)
            try:
                async for page in pages(self._call, tenant, source.tool, arguments, source.rows_path):
                    self._totals[source.name, tenant] = page.total
                    self._require_room(len(page.rows), 0 if self._allow_partial else page.total or 0)
                    await to_store.send(page)
                    read += len(page.rows)
                    if tenant is None and (missing := dig(page.envelope.data, "unavailable")):
                        raise StoppedShort(" ".join(f"{name}: {why}" for name, why in missing.items()))
            except ToolError as error:
                if read and not isinstance(error, StoppedShort):
                    total = self._totals[source.name, tenant]
                    error.opening = f"It stopped after {read:,}{f' of {total:,}' if total else ''} rows. "
                return error
        return None

    def _require_room(self, more: int, announced: int) -> None:
        tables = self._tables.values()
        rows, size = sum(table.rows for table in tables), sum(table.size for table in tables)
        if max(rows + more, announced) > MAX_ROWS or size > MAX_BYTES:
            raise ToolError(
                f"The sources are over the limit of {MAX_ROWS:,} rows or {MAX_BYTES:,} bytes. Narrow them"
                " with the tools' own arguments.",
                "response_too_large",
            )

    async def _report(self) -> None:
        rows = sum(self._tables[name].rows for name in {name for name, _ in self._totals})
        totals = list(self._totals.values())
        total = None if None in totals else sum(filter(None, totals))
        await self._call.progress(rows, total, f"Read {rows:,} rows")


def _add(table: Table, source: Source, tenant: Tenant | None, page: Page) -> None:
    rows, envelope, vendor = page.rows, page.envelope, source.tool.vendor
    widen = table_spec(source.tool).get("row")
    if vendor and widen and not (source.rows_path or source.arguments.get("select")):
        rows = list(map(vendor.load(widen), pausing(rows)))
    table.add(rows, tenant.label if tenant and source.has_tenant else None)
    table.notes.update(dict.fromkeys(envelope.notes))
    table.period = table.period or envelope.extra.get("period")
