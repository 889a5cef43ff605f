"""A tool, whether generated, hand-written or the framework's own."""

from collections.abc import Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from ...declare import describe
from ...errors import ConfigError
from ...gate.policy.selectors import FRAMEWORK, ToolFacts
from ...manifest.catalog import ToolEntry
from ...manifest.listed_schema import listed_schema
from ...manifest.rules import matches
from ...values import Json
from ..arguments.check import ArgumentCheck
from .vendors import Vendor


class Tool:
    def __init__(self, entry: ToolEntry, vendor: Vendor | None, function: Any = None) -> None:
        """One of the framework's own has a `function` and no `vendor`."""
        self.entry, self.vendor, self._function = entry, vendor, function
        self.vendor_name = vendor.name if vendor else FRAMEWORK
        self.name, self.tier, self.max_tier = entry["name"], entry["tier"], entry["max_tier"]
        self.generated = "operation" in entry
        self.has_path_values = self.generated and "{" in entry["uses"][0]
        self.passthrough = entry.get("passthrough", False)
        self.takes_tenant = vendor is not None
        self.relies_on: Sequence[Tool] = ()
        """The generated tools whose operations this custom tool uses."""
        self._facts: dict[str | None, ToolFacts] = {}

    @property
    def added_arguments(self) -> list[str]:
        """Those that the framework gives it."""
        if not self.takes_tenant:
            return []
        if self.max_tier == "read":
            return ["page_url", "select"]
        # A tool may have a `justification` of its own, which then serves as both.
        return ["page_url", "select", "dry_run", *({"justification"} - self.entry["parameters"].keys())]

    @cached_property
    def listed_schema(self) -> Json:
        return listed_schema(self.arguments.times.listed(self.entry["input_schema"]))

    def facts(self, tenant: str | None) -> ToolFacts:
        """What a policy can know of this tool."""
        if tenant not in self._facts:
            relies_on = tuple(tool.facts(tenant) for tool in self.relies_on)
            tags, exempt = tuple(self.entry["tags"]), not self.takes_tenant
            route = self.entry["uses"][0] if self.generated else ""
            facts = ToolFacts(self.name, self.vendor_name, tenant, self.tier, tags, relies_on, exempt, route)
            self._facts[tenant] = facts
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
        if not (self.vendor and self.has_path_values):
            return None
        operation = self.entry["operation"]
        route = operation["api"], operation["method"], operation["wire_path"]
        if not any(rule.get("in_path") and matches(rule, *route) for rule in self.vendor.masks.rules):
            return None
        last = operation["wire_path"].rstrip("/").rpartition("/")[2]
        in_path = (each for each in operation["parameters"] if each["location"] == "path")
        return next((each["argument"] for each in in_path if f"{{{each['name']}}}" == last), None)

    @cached_property
    def arguments(self) -> ArgumentCheck:
        schema, times = (
            self.entry["input_schema"],
            self.vendor.manifest.get("times", ()) if self.vendor else (),
        )
        return ArgumentCheck(
            schema, drops_blanks=self.tier == "read", added=self.added_arguments, times=times
        )

    @cached_property
    def function(self) -> Any:
        """Imported on the first call."""
        if self.vendor is None:
            return self._function or resolve_name(self.entry["function"])
        function = self.vendor.function(self.entry)
        if not self.generated:
            declared = describe(function, self.entry["function"].partition(":")[0])
            if any(
                declared.get(key) != self.entry.get(key) for key in ("tier", "max_tier", "uses", "parameters")
            ):
                raise ConfigError(f"{self.name} changed after it was generated: run `watchword generate`")
        return function
