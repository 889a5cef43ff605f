"""Reads what can be read without knowing the tenant: lists that need no argument, then one item of each."""

import asyncio
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ...calls.enforcement.sending import background_api
from ...calls.registry.tenants import Tenant
from ...errors import ToolError
from ...manifest.catalog import ToolEntry
from ...manifest.rules import listed, matches
from ...manifest.types import PagingRule
from ...upstream.masking.names import plain
from ...upstream.messages import Reply
from ...upstream.replies.one_page import PAGE_SIZE, longest_list
from ...values import Json, dig, planted

MAX_OPERATIONS = 500
SMALL_PAGE = 2
"""A new tenant has few rows, so only a small page has a second."""
_AT_ONCE = 4
_SECONDS = 30
_ITEM_PATH = re.compile(r"(.*)/\{[^{}/]+\}/?")
_ID_FIELDS = ("id", "uuid", "uid", "guid")


@dataclass(frozen=True)
class Read:
    """An operation, and how to ask it for a page of some size."""

    entry: ToolEntry
    rule: PagingRule | None
    arguments: Json

    def __str__(self) -> str:
        return f"{self.entry['operation']['method']} {self.entry['operation']['wire_path']}"

    @property
    def size_argument(self) -> str | None:
        """As a dotted path."""
        place = self.rule.get("size") if self.rule else None
        if place and place.get("in") == "body":
            if "body" in self.arguments:
                return f"body.{place['name']}"
            return place["name"] if place["name"].partition(".")[0] in self.entry["parameters"] else None
        query = [each for each in self.entry["operation"]["parameters"] if each["location"] == "query"]
        named = (p for p in query if (p["name"] == place["name"] if place else _is_size(p["name"])))
        return next((parameter["argument"] for parameter in named), None)

    def with_size(self, size: int) -> Json:
        if not (name := self.size_argument):
            return self.arguments
        if schema := self.entry["input_schema"].get("properties", {}).get(name):
            size = min(max(size, int(schema.get("minimum", 0))), int(schema.get("maximum", 10**9)))
            return self.arguments if "enum" in schema else self.arguments | {name: size}
        return planted(self.arguments, name, size)


class Reader:
    def __init__(self, tenant: Tenant, apis: Collection[str]) -> None:
        self.api = background_api(tenant, "the live check", None)
        self._manifest, self._room = tenant.vendor.manifest, asyncio.Semaphore(_AT_ONCE)
        self.entries = [e for e in tenant.vendor.entries.values() if _is_read(e, apis)]
        self.replies: list[tuple[Read, Reply]] = []
        self.failures: list[tuple[Read, ToolError]] = []
        self.stopped_by: ToolError | None = None

    async def read_all(self) -> None:
        await self._read_each(read for entry in self.entries if (read := self._as_list(entry)))
        rows = {str(read).rstrip("/"): rows_of(reply) for read, reply in self.replies}
        await self._read_each(read for entry in self.entries if (read := _as_item(entry, rows)))

    async def page(self, read: Read, size: int) -> Reply:
        if self.stopped_by:
            raise self.stopped_by
        try:
            async with asyncio.timeout(_SECONDS):
                return await self.api.call(read.entry["name"], read.with_size(size))
        except TimeoutError:
            raise ToolError(f"There was no answer in {_SECONDS} s.", "timeout", retryable=True) from None
        except ToolError as error:
            if error.category in ("rate_limited", "auth_error"):
                self.stopped_by = error
            raise

    async def _read_each(self, reads: Iterable[Read]) -> None:
        async def attempt(read: Read) -> Reply | ToolError:
            try:
                async with self._room:
                    return await self.page(read, SMALL_PAGE)
            except ToolError as error:
                return error

        chosen = list(reads)[: MAX_OPERATIONS - len(self.replies) - len(self.failures)]
        for read, outcome in zip(chosen, await asyncio.gather(*map(attempt, chosen)), strict=True):
            if isinstance(outcome, Reply):
                self.replies.append((read, outcome))
            else:
                self.failures.append((read, outcome))

    def _as_list(self, entry: ToolEntry) -> Read | None:
        operation = entry["operation"]
        rules = listed(self._manifest["apis"][operation["api"]].get("paging"))
        route = (operation["api"], operation["method"], operation["wire_path"])
        rule = next((rule for rule in rules if "given" not in rule and matches(rule, *route)), None)
        has_body = operation.get("body", {}).get("kind") == "json" and "flattened" not in operation["body"]
        read = Read(entry, rule, {"body": {}} if has_body else {})
        schema = entry["input_schema"]
        needed = set(schema.get("required", ())) - {*read.arguments, read.size_argument}
        needs_fields = has_body and dig(schema, "properties.body.required")
        return None if needed or needs_fields or (operation["method"] != "GET" and not rule) else read


def rows_of(reply: Reply) -> list[Json]:
    return reply.rows or longest_list(reply.data)[1] or []


def row_id(row: Json, *more_fields: str) -> Json:
    fields = {plain(name): value for name, value in row.items()} if isinstance(row, dict) else {}
    values = (fields.get(plain(name)) for name in (*more_fields, *_ID_FIELDS))
    return next((value for value in values if isinstance(value, str | int)), None)


def _is_size(name: str) -> bool:
    return bool(PAGE_SIZE.fullmatch(plain(name)))


def _is_read(entry: ToolEntry, apis: Collection[str]) -> bool:
    """Downloads are left out, since they can be large and have no fields."""
    operation = entry.get("operation")
    if not (operation and entry["tier"] == "read" and operation["api"] in apis):
        return False
    return "json" in " ".join(operation.get("produces", ["json"])) or bool(operation.get("produces_json"))


def _as_item(entry: ToolEntry, rows: dict[str, list[Json]]) -> Read | None:
    """`GET /things/{id}`, for the first row of `GET /things`."""
    operation, required = entry["operation"], entry["input_schema"].get("required", ())
    path = _ITEM_PATH.fullmatch(operation["wire_path"])
    if not (path and operation["method"] == "GET" and len(required) == 1):
        return None
    ids = (row_id(row, required[0]) for row in rows.get(f"GET {path[1]}", ()))
    return next((Read(entry, None, {required[0]: each}) for each in ids if each is not None), None)
