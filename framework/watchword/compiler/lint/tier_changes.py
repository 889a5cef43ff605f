"""The tiers that a new catalog changes. A typo in a rule shows here, even in one marked `raw_only`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...manifest.catalog import Catalog, ToolEntry
from ...manifest.rules import is_route, listed, methods_of
from ...manifest.types import Manifest, Method
from ..rule_index import Route
from ..safety import SafetyRules
from .comparison import tier_range

_USUAL_METHODS: list[Method] = ["GET", "POST", "PUT", "PATCH", "DELETE"]


@dataclass(frozen=True)
class TierChange:
    subject: str
    """A tool's name, or a route that only raw calls and custom tools reach."""
    old: str
    new: str


def tier_changes(before: Catalog | None, manifest: Manifest, tools: Sequence[ToolEntry]) -> list[TierChange]:
    if before is None:
        return []
    old_tiers = {_identity(tool): tier_range(tool) for tool in before["tools"]}
    changes = [
        TierChange(tool["name"], old_tiers.get(_identity(tool), tier_range(tool)), tier_range(tool))
        for tool in tools
    ]
    both = SafetyRules(before["manifest"]), SafetyRules(manifest)
    for route in dict.fromkeys(_other_routes(before, manifest)):
        old, new = (" to ".join(dict.fromkeys(rules.tiers([route]))) for rules in both)
        changes.append(TierChange(str(route), old, new))
    return [change for change in dict.fromkeys(changes) if change.old != change.new]


def _identity(tool: ToolEntry) -> str:
    """A generated tool that is renamed is still the same operation."""
    return (
        f"{tool['operation']['method']} {tool['operation']['path']}" if "operation" in tool else tool["name"]
    )


def _other_routes(before: Catalog, manifest: Manifest) -> Iterator[Route]:
    default_api = next(iter(manifest["apis"]))
    for rule in (*before["manifest"].get("safety", ()), *manifest.get("safety", ())):
        for path in listed(rule.get("path")) if rule.get("raw_only") else ():
            for api in listed(rule.get("api", default_api)):
                yield from (Route(api, method, path) for method in methods_of(rule) or _USUAL_METHODS)
    custom = [tool for tool in before["tools"] if "operation" not in tool and not tool.get("passthrough")]
    for route in (*before.get("unserved", ()), *(use for tool in custom for use in tool["uses"])):
        if is_route(route):
            yield Route(default_api, *route.split(" ", 1))
