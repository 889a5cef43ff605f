"""Inner calls, and the rows of all their pages. Each call takes the whole pipeline as the caller."""

import re
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass

from ..calls.call import Call
from ..calls.pipeline import run_tool
from ..calls.registry.tenants import Tenant
from ..calls.registry.tools import Tool
from ..calls.results.envelope import Envelope
from ..errors import ToolError
from ..manifest.rules import listed
from ..manifest.types import TableSpec
from ..upstream.masking.names import plain
from ..values import Json, dig
from .receipts import keep_receipt

MAX_PAGE_SIZE = 10_000
"""Some documents give the largest integer as a page's maximum."""

_PAGE_SIZE = re.compile("limit|first|max(results|items|rows)|(per|page)(page|size|limit)|batchsize")
_START = re.compile("after|offset|skip|cursor|page|start|lastidentifierseen")
_OWN_TABLES: list[TableSpec] = [
    {"tools": "list_all_alerts", "rows": "alerts", "largest": {"limit": 1_000_000}},
    {"tools": "get_timeline", "rows": "events", "largest": {"limit": 1_000_000}},
]


class StoppedShort(ToolError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "api_error")


@dataclass(frozen=True)
class Page:
    rows: list[Json]
    envelope: Envelope

    @property
    def total(self) -> int | None:
        total: int | None = dig(self.envelope.pagination, "total_rows")
        return total


async def inner_call(call: Call, tenant: Tenant | None, tool: Tool, arguments: Json) -> Envelope:
    """`tenant` is None for one of the framework's own tools. Raises the call's error."""
    inner = call.inner(tenant)
    inner.max_result_bytes, inner.confirm = 0, call.confirm
    envelope = await run_tool(inner, tool, arguments)
    if envelope.error:
        raise envelope.error
    keep_receipt(inner)
    return envelope


async def pages(
    call: Call, tenant: Tenant | None, tool: Tool, arguments: Mapping[str, Json], rows_path: str | None = None
) -> AsyncIterator[Page]:
    """Raises `StoppedShort` after the last page if rows are missing."""
    spec, seen = table_spec(tool), 0
    starts_later = any(_START.fullmatch(plain(name)) and value for name, value in arguments.items())
    given = dict(arguments) if starts_later else {**arguments, **_largest_page(tool, spec)}
    rows_path = rows_path or (None if arguments.get("select") else spec.get("rows"))
    previous = None
    while True:
        envelope = await inner_call(call, tenant, tool, given)
        rows, position = _rows(envelope, rows_path), envelope.pagination or {}
        # A list beside the one that is paged comes again with every page.
        is_repeat = rows_path and len(rows) != position.get("rows") and rows == previous
        page, previous = Page([] if is_repeat else rows, envelope), rows if rows_path else None
        yield page
        seen += position.get("rows") or len(page.rows)
        if not position.get("next_page_url"):
            break
        given = {"page_url": position["next_page_url"]}
    is_short = seen < (page.total or 0)
    if position.get("has_more") or (is_short and not starts_later):
        read = f"{seen:,} of {page.total:,} rows" if is_short else f"{seen:,} rows, and more may exist"
        raise StoppedShort(" ".join([f"{tool.name} stopped after {read}.", *envelope.notes]))


def table_spec(tool: Tool) -> TableSpec:
    specs = tool.vendor.manifest.get("analysis", {}).get("tables", ()) if tool.vendor else _OWN_TABLES
    return next((spec for spec in specs if tool.name in listed(spec["tools"])), TableSpec(tools=tool.name))


def _largest_page(tool: Tool, spec: TableSpec) -> Mapping[str, Json]:
    if "largest" in spec:
        return spec["largest"]
    declared = set()
    if tool.vendor and (operation := tool.entry.get("operation")):
        rules = listed(tool.vendor.manifest["apis"][operation["api"]].get("paging"))
        declared = {plain(rule["size"]["name"]) for rule in rules if "size" in rule}
    return {
        name: min(int(schema["maximum"]), MAX_PAGE_SIZE)
        for name, schema in tool.entry["input_schema"].get("properties", {}).items()
        if (plain(name) in declared or _PAGE_SIZE.fullmatch(plain(name))) and dig(schema, "maximum")
    }


def _rows(envelope: Envelope, path: str | None) -> list[Json]:
    data, count = envelope.data, dig(envelope.pagination, "rows")
    if isinstance(found := dig(data, path or envelope.rows_path or "."), list):
        return found
    members = data.items() if isinstance(data, dict) else ()
    lists = {key: rows for key, rows in members if isinstance(rows, list)}
    # A custom tool says how many rows it has, but not where. Of two lists, each may be half the answer.
    choices = [rows for rows in lists.values() if rows and isinstance(rows[0], dict)] or list(lists.values())
    fitting = [rows for rows in choices if count in (None, len(rows))]
    if envelope.status_code == 204 or (count == 0 and (envelope.rows_path or not (path or any(choices)))):
        return []
    if not path and fitting and (len(choices) == 1 or not any(fitting)):
        return fitting[0]
    advice = f"Set the source's `rows` to one of: {', '.join(lists)}." if lists else "Use a tool that lists."
    place = f" at {path[:80]!r}" if path else ""
    raise ToolError(f"The result of {envelope.tool} is not one list of rows{place}. {advice}")
