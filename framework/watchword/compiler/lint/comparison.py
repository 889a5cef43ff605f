"""What changes between two lists of generated tools."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ...manifest.catalog import ToolEntry
from ...values import Json

Kind = Literal["tier", "secret", "renamed", "added", "removed", "changed"]
"""In the order of a report: first what decides who may call what, and what they see."""

_PROSE = ("description", "examples")


@dataclass(frozen=True)
class Change:
    kind: Kind
    tool: str
    route: str
    tier: str
    detail: str = ""


def compare(old: Sequence[ToolEntry], new: Sequence[ToolEntry]) -> list[Change]:
    before = {tool["name"]: tool for tool in old if "operation" in tool}
    changes = []
    # A tool that is renamed is still the same operation.
    gone = before.keys() - {tool["name"] for tool in new}
    renamed = {before[name]["uses"][0]: name for name in gone}
    for tool in new:
        name, route, tier = tool["name"], tool["uses"][0], tier_range(tool)
        was = before.pop(name if name in before else renamed.get(route, ""), None)
        if was is None:
            changes.append(Change("added", name, route, tier))
            continue
        if was["name"] != name:
            changes.append(Change("renamed", was["name"], route, tier, f"becomes {name}"))
        details = list(_differences(was, tool))
        if tier_range(was) != tier:
            changes.append(Change("tier", name, route, tier, "; ".join([f"was {tier_range(was)}", *details])))
        elif details:
            changes.append(Change("changed", name, route, tier, "; ".join(details)))
    changes += [Change("removed", name, tool["uses"][0], tier_range(tool)) for name, tool in before.items()]
    return changes


def in_order(changes: Sequence[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (get_args(Kind).index(change.kind), change.tool))


def tier_range(tool: ToolEntry) -> str:
    return " to ".join(dict.fromkeys((tool["tier"], tool["max_tier"])))


def _differences(old: ToolEntry, new: ToolEntry) -> Iterator[str]:
    if old["uses"] != new["uses"]:
        yield f"was {old['uses'][0]}"
    was, now = old["input_schema"], new["input_schema"]
    kept = was["properties"].keys() & now["properties"].keys()
    for what, names in (
        ("new arguments", now["properties"].keys() - kept),
        ("arguments gone", was["properties"].keys() - kept),
        ("now required", set(now.get("required", ())) - set(was.get("required", ()))),
        ("now optional", kept & set(was.get("required", ())) - set(now.get("required", ()))),
        ("other values for", {name for name in kept if _terms(old, name) != _terms(new, name)}),
    ):
        if names:
            yield f"{what}: {', '.join(sorted(names))}"


def _terms(tool: ToolEntry, argument: str) -> Json:
    """What an argument accepts and how it is sent, apart from the words about it."""
    schema = tool["input_schema"]["properties"][argument]
    shared = tool["input_schema"].get("$defs") if "#/$defs/" in repr(schema) else None
    sent = [each for each in tool["operation"]["parameters"] if each["argument"] == argument]
    return _without_prose([schema, shared]), sent


def _without_prose(node: Json) -> Json:
    if isinstance(node, dict):
        # A property may be named "description" too, but then it holds an object.
        return {k: _without_prose(v) for k, v in node.items() if k not in _PROSE or isinstance(v, dict)}
    return list(map(_without_prose, node)) if isinstance(node, list) else node
