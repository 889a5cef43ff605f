"""Asks every product at once through the functions that its manifest names, and notes who did not answer."""

import logging
from collections.abc import Awaitable, Iterable, Mapping
from typing import Any, Literal, TypeVar

import anyio

from ..calls.call import Call, Interrupted
from ..calls.failures import first_cause
from ..calls.registry.tenants import Tenant
from ..calls.registry.tools import Tool
from ..errors import ToolError
from ..values import Json
from .reading import StoppedShort, inner_call, pages

T = TypeVar("T")
Question = Literal["identify", "describe", "alerts", "events"]

log = logging.getLogger(__name__)

SECONDS_EACH = 60
MAX_ROWS_EACH = 50_000
PRODUCTS_AT_ONCE = 12

_MAX_REASON_LENGTH = 400


class Product:
    """One tenant of one vendor. It is the `Reader` that the vendor's functions get."""

    def __init__(self, call: Call, tenant: Tenant, is_one_of_several: bool) -> None:
        self._call, self.tenant = call, tenant
        self.key = f"{tenant.vendor.name}:{tenant.label}" if is_one_of_several else tenant.vendor.name
        self.stamp = {"vendor": tenant.vendor.name} | ({"tenant": tenant.label} if is_one_of_several else {})
        """The fields that each of its rows starts with."""
        self.problems: dict[str, None] = {}
        self.is_down = False
        self._functions: Json = tenant.vendor.manifest.get("analysis", {})

    async def data(self, tool: str, /, **arguments: Json) -> Json:
        return (await inner_call(self._call, self.tenant, self._tool(tool), _given(arguments))).data

    async def rows(self, tool: str, /, **arguments: Json) -> list[Json]:
        rows: list[Json] = []
        try:
            async for page in pages(self._call, self.tenant, self._tool(tool), _given(arguments)):
                if len(rows) >= MAX_ROWS_EACH:
                    raise StoppedShort(f"{tool} has over {MAX_ROWS_EACH:,} rows. Ask for a shorter period.")
                rows += page.rows
        except StoppedShort as short:
            self.incomplete(short.message)
        return rows

    async def optional(self, work: Awaitable[T]) -> T | None:
        try:
            return await work
        except ToolError as error:
            self.incomplete(error.message)
            return None

    def incomplete(self, reason: str) -> None:
        self.problems[reason] = None

    def _tool(self, name: str) -> Tool:
        if (tool := self._call.server.tools.get(name)) is None:
            raise ToolError(f"{name} is not among the tools that this server has enabled.")
        return tool

    def call_of(self, tool: str, arguments: Mapping[str, Json]) -> Json:
        """A call for the caller to make."""
        tenant = {"tenant": self.tenant.name} if self.tenant.name else {}
        return {"tool": tool, "arguments": {**arguments, **tenant}}

    def answers(self, question: Question) -> bool:
        return question in self._functions

    async def ask(self, question: Question, *arguments: object) -> Any:
        """None if it has no such function, or fails. A slow product leaves time for the others."""
        if self.is_down or not self.answers(question):
            return None
        seconds = min(SECONDS_EACH, self._call.seconds_left / 2)
        try:
            with anyio.move_on_after(seconds):
                return await self.tenant.vendor.load(self._functions[question])(self, *arguments)
            raise ToolError(f"It did not answer within {seconds:.0f} s.", "timeout")
        except Exception as failure:
            if isinstance(error := first_cause(failure), Interrupted):
                raise
            if not isinstance(error, ToolError):
                log.error("%s failed unexpectedly", self._functions[question], exc_info=error)
                error = ToolError("Its answer could not be read. The server's log has the details.")
            self.is_down = error.category in ("timeout", "network_error", "auth_error")
            self.incomplete(error.message)
            return None


class Products:
    """Those of the call's tenants."""

    def __init__(self, call: Call, *needed: Question) -> None:
        """A product with none of the `needed` functions is reported as not asked."""
        self._call, self._turns = call, anyio.Semaphore(PRODUCTS_AT_ONCE)
        labels = {tenant.label for tenant in call.choice.tenants}
        self.are_of_several = call.choice.is_several or len(labels) > 1
        self.all = [
            Product(call, t, self.are_of_several) for t in call.server.all_tenants if t.label in labels
        ]
        for product in self.all:
            if product.tenant not in call.choice.tenants:
                product.incomplete("Not asked: you may not read this product.")
            elif not any(map(product.answers, needed)):
                product.incomplete("Not asked: it does not take part in this tool. Use its own tools.")
            product.is_down = bool(product.problems)

    def by_tenant(self) -> list[list[Product]]:
        """One product's answers are put to another only within such a group."""
        groups: dict[str, list[Product]] = {}
        for product in self.all:
            groups.setdefault(product.tenant.label, []).append(product)
        return list(groups.values())

    async def ask(self, product: Product, question: Question, *arguments: object) -> Any:
        async with self._turns:
            return await product.ask(question, *arguments)

    def unavailable(self) -> dict[str, str]:
        reasons = {
            each.key: " ".join(each.problems)[:_MAX_REASON_LENGTH] for each in self.all if each.problems
        }
        if reasons:
            self._call.note("The answer lacks some or all of what the products in data.unavailable know.")
        return reasons


async def side_by_side(works: Iterable[Awaitable[T]]) -> list[T]:
    results: dict[int, T] = {}

    async def run(place: int, work: Awaitable[T]) -> None:
        results[place] = await work

    async with anyio.create_task_group() as group:
        for place, work in enumerate(works):
            group.start_soon(run, place, work)
    return [results[place] for place in sorted(results)]


def _given(arguments: dict[str, Json]) -> dict[str, Json]:
    return {name: value for name, value in arguments.items() if value is not None}
