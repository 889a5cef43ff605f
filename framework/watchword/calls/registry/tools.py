"""Every tool of the loaded vendors, and which of them use the same operations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from ...declare import describe
from ...errors import ConfigError
from ...gate.policy.decision import ToolFacts
from ...manifest.catalog import SEARCH_MODE_TOOLS, ToolEntry
from ...manifest.rules import is_route, matches, route_matches
from ...upstream.masking import Masks
from ..arguments.check import ArgumentCheck
from .vendors import Vendor

_OPEN_PART = re.compile(r"\{[^{}]*\}|\*")


class Tool:
    """Generated and hand-written tools are both this."""

    def __init__(self, entry: ToolEntry, registry: "ToolRegistry") -> None:
        self.entry, self.registry, self.vendor = entry, registry, registry.vendor
        self.name, self.tier, self.max_tier = entry["name"], entry["tier"], entry["max_tier"]
        self.generated = "operation" in entry
        self.has_path_values = self.generated and "{" in entry["uses"][0]
        self.passthrough = entry.get("passthrough", False)
        self._facts: dict[str | None, ToolFacts] = {}

    def facts(self, tenant: str | None) -> ToolFacts:
        """What the gate knows of this tool."""
        if tenant not in self._facts:
            relies_on = tuple(tool.facts(tenant) for tool in self._relies_on())
            tags = tuple(self.entry["tags"])
            self._facts[tenant] = ToolFacts(self.name, self.vendor.name, tenant, self.tier, tags, relies_on)
        return self._facts[tenant]

    def has_any(self, tags: set[str]) -> bool:
        """An empty choice of tags takes every tool."""
        return not tags or not tags.isdisjoint(self.entry["tags"])

    def lists_values_of(self, path: str) -> bool:
        """Whether a path of this generated tool's shape holds a value that one of its enums names."""
        operation, schemas = self.entry["operation"], self.entry["input_schema"]["properties"]
        values = dict(zip(operation["wire_path"].split("/"), path.lower().split("/"), strict=False))
        return any(
            values.get(f"{{{each['name']}}}") == str(choice).lower()
            for each in operation["parameters"]
            if each["location"] == "path"
            for choice in schemas.get(each["argument"], {}).get("enum", ())
        )

    @cached_property
    def secret_argument(self) -> str | None:
        """The argument that fills a segment of the path which the manifest calls secret."""
        if not self.has_path_values:
            return None
        operation = self.entry["operation"]
        route = operation["api"], operation["method"], operation["wire_path"]
        if not any(rule.get("in_path") and matches(rule, *route) for rule in self.registry.masks.rules):
            return None
        last = operation["wire_path"].rstrip("/").rpartition("/")[2]
        in_path = (each for each in operation["parameters"] if each["location"] == "path")
        return next((each["argument"] for each in in_path if f"{{{each['name']}}}" == last), None)

    def _relies_on(self) -> Iterator["Tool"]:
        if not (self.generated or self.passthrough):
            for use in self.entry["uses"]:
                yield from self.registry.generated_by_shape.get(route_shape(use), ())

    @cached_property
    def arguments(self) -> ArgumentCheck:
        return ArgumentCheck(self.entry["input_schema"])

    @cached_property
    def function(self) -> Any:
        """Imported on the first call."""
        function = self.vendor.function(self.entry)
        if not self.generated:
            declared = describe(function, self.entry["function"].partition(":")[0])
            if any(
                declared.get(key) != self.entry.get(key) for key in ("tier", "max_tier", "uses", "parameters")
            ):
                raise ConfigError(f"{self.name} changed after it was generated: run `watchword generate`")
        return function


def route_shape(route: str) -> str:
    """A route without its parameters' names, by which two spellings of it are the same."""
    return "/".join("*" if step.startswith("{") else step for step in route.lower().rstrip("/").split("/"))


def _openness(route: str) -> list[tuple[bool, int]]:
    """Orders routes as routers do, from the left: a fixed segment, then `{id}.csv`, then `{id}`."""
    steps = ((step, _OPEN_PART.sub("", step)) for step in route.rstrip("/").split("/"))
    return [(step != fixed, -len(fixed)) for step, fixed in steps]


class ToolRegistry:
    """One vendor's tools, served or not."""

    def __init__(self, vendor: Vendor) -> None:
        self.vendor = vendor
        self.tools = {name: Tool(entry, self) for name, entry in vendor.entries.items()}
        self._uses = cache(self._index_uses)

    @cached_property
    def generated_by_shape(self) -> dict[str, list[Tool]]:
        index: dict[str, list[Tool]] = {}
        for tool in self.tools.values():
            if tool.generated:
                index.setdefault(route_shape(tool.entry["uses"][0]), []).append(tool)
        return index

    @cached_property
    def masks(self) -> Masks:
        """Every secret field of the vendor's, for arguments, which belong to no one route."""
        return Masks(self.vendor.manifest.get("secrets", ()))

    def _index_uses(self, method: str | None, depth: int) -> list[tuple[str, Tool]]:
        uses = (
            (use, tool) for tool in self.tools.values() if not tool.passthrough for use in tool.entry["uses"]
        )
        if method is None:
            return [(use, tool) for use, tool in uses if not is_route(use)]
        return [
            (use, tool)
            for use, tool in uses
            if use.startswith(f"{method} ") and ("**" in use or use.rstrip("/").count("/") == depth)
        ]

    def users_of_field(self, field: str) -> list[Tool]:
        return [tool for use, tool in self._uses(None, 0) if use == field]

    def users_of_route(self, method: str, path: str) -> list[Tool]:
        """The tools that use the one operation that a request resolves to."""
        candidates = self._uses(method, min(path.rstrip("/").count("/"), 50))
        matching = [(use, tool) for use, tool in candidates if route_matches(use, method, path)]
        closest = min((_openness(use) for use, _ in matching if "**" not in use), default=None)
        return [tool for use, tool in matching if "**" in use or _openness(use) == closest]

    def meant_instead(self, tool: Tool, users: Sequence[Tool], method: str, path: str) -> str | None:
        """What a request of `tool` really is, when a path value such as `disable` spells a neighbour."""
        others = [user for user in users if user.generated and user is not tool]
        if tool in users:
            others = [other for other in others if other.lists_values_of(path)]
        if others and not (tool in users and tool.lists_values_of(path)):
            return f"the operation of {others[0].name}. Call that tool."
        own = _openness(tool.entry["uses"][0])
        if any(route_matches(r, method, path) and _openness(r) < own for r in self.vendor.unserved):
            return "another operation, which this server does not offer."
        return None


def gather_tools(vendors: Iterable[Vendor]) -> dict[str, Tool]:
    tools: dict[str, Tool] = {}
    for vendor in vendors:
        for name, tool in ToolRegistry(vendor).tools.items():
            if name in tools or name in SEARCH_MODE_TOOLS:
                other = tools[name].vendor.name if name in tools else "Watchword itself"
                raise ConfigError(
                    f"{vendor.name} and {other} both have a tool named {name}: rename it in a manifest"
                )
            tools[name] = tool
    return tools
