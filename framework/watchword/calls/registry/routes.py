"""One vendor's tools, indexed by the operations that they use."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ...errors import ConfigError
from ...gate.policy.selectors import FRAMEWORK
from ...manifest.catalog import SEARCH_MODE_TOOLS
from ...manifest.rules import is_route, route_matches
from .tools import Tool
from .vendors import Vendor

_OPEN_PART = re.compile(r"\{[^{}]*\}|\*")


class ToolRegistry:
    """It holds every tool of the vendor's, served or not."""

    def __init__(self, vendor: Vendor) -> None:
        self.vendor = vendor
        self.tools = {name: Tool(entry, vendor) for name, entry in vendor.entries.items()}
        self._uses = cache(self._index_uses)
        self.users_of_route = lru_cache(maxsize=512)(self._find_users_of_route)
        custom = [tool for tool in self.tools.values() if not (tool.generated or tool.passthrough)]
        by_shape: dict[str, list[Tool]] = {}
        for tool in self.tools.values() if custom else ():
            if tool.generated:
                by_shape.setdefault(_shape(tool.entry["uses"][0]), []).append(tool)
        for tool in custom:
            tool.relies_on = [used for use in tool.entry["uses"] for used in by_shape.get(_shape(use), ())]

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

    def _find_users_of_route(self, method: str, path: str) -> list[Tool]:
        """The tools that use the one operation that a request resolves to."""
        candidates = self._uses(method, min(path.rstrip("/").count("/"), 50))
        matching = [(use, tool) for use, tool in candidates if route_matches(use, method, path)]
        closest = min((_openness(use) for use, _ in matching if "**" not in use), default=None)
        return [tool for use, tool in matching if "**" in use or _openness(use) == closest]

    def meant_instead(self, tool: Tool, method: str, path: str) -> str | None:
        """What a request of `tool` really is, when a path value such as `disable` spells a neighbour."""
        users = self.users_of_route(method, path)
        others = [user for user in users if user.generated and user is not tool]
        if tool in users:
            others = [other for other in others if other.lists_values_of(path)]
        if others and not (tool in users and tool.lists_values_of(path)):
            return f"the operation of {others[0].name}. Call that tool."
        own = _openness(tool.entry["uses"][0])
        if any(route_matches(r, method, path) and _openness(r) < own for r in self.vendor.unserved):
            return "another operation, which this server does not offer."
        return None

    def is_unserved(self, method: str, path: str) -> bool:
        """Whether a request is for an operation that the manifest leaves out."""
        served = (use for tool in self.users_of_route(method, path) for use in tool.entry["uses"])
        closest = min((_openness(use) for use in served if route_matches(use, method, path)), default=None)
        unserved = (route for route in self.vendor.unserved if route_matches(route, method, path))
        return any(closest is None or _openness(route) < closest for route in unserved)

    def continues_list(self, first_path: str, path: str) -> bool:
        """Whether a next link only adds a token to its list's path, as `/alerts/TOKEN` does.

        Such a link fits the route `/alerts/{id}` too, but it is not that operation.
        """
        parent = path.rstrip("/").rpartition("/")[0]
        if parent not in (first_path.rstrip("/"), first_path.rstrip("/").removesuffix("/search")):
            return False
        uses = (use for tool in self.users_of_route("GET", path) for use in tool.entry["uses"])
        routes = (route for route in (*uses, *self.vendor.unserved) if route_matches(route, "GET", path))
        return all(_openness(route)[-1][0] for route in routes)


def _shape(route: str) -> str:
    """A route without its parameters' names, by which two spellings of it are the same."""
    return "/".join("*" if step.startswith("{") else step for step in route.lower().rstrip("/").split("/"))


@cache
def _openness(route: str) -> list[tuple[bool, int]]:
    """Orders routes as routers do, from the left: a fixed segment, then `{id}.csv`, then `{id}`."""
    steps = ((step, _OPEN_PART.sub("", step)) for step in route.rstrip("/").split("/"))
    return [(step != fixed, -len(fixed)) for step, fixed in steps]


def gather_tools(registries: Iterable[ToolRegistry]) -> dict[str, Tool]:
    tools: dict[str, Tool] = {}
    for registry in registries:
        for name, tool in registry.tools.items():
            if name in tools or name in SEARCH_MODE_TOOLS:
                other = tools[name].vendor_name if name in tools else FRAMEWORK
                raise ConfigError(
                    f"{tool.vendor_name} and {other} both have a tool named {name}: rename it in a manifest"
                )
            tools[name] = tool
    return tools
