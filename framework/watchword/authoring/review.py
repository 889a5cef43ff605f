"""Lists a vendor's unreviewed operations with a suggestion for each, and turns the answers into rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from ..compiler.openapi.operations import SpecOperation
from ..compiler.operation_choice import selects
from ..compiler.proposals.tiers import Suggestion, suggest_tier
from ..compiler.rule_index import Route, precedence, template
from ..compiler.safety import SafetyRules
from ..compiler.tools import Compilation
from ..compiler.unreviewed import Unreviewed
from ..compiler.vendor import VendorSource
from ..errors import ConfigError, did_you_mean
from ..manifest.rules import READING_METHODS, UNREVIEWED, is_route, path_matches
from ..manifest.types import Method, SafetyRule
from ..tiers import TIERS, Tier, rank

_DEEPEST = 12


@dataclass(frozen=True, eq=False)
class Item:
    """One operation to give a tier."""

    route: Route
    tool: str
    summary: str
    suggestion: Suggestion
    position: int
    """Where among the manifest's safety rules its own must go."""
    operation: SpecOperation | None = None
    """None for a route that a custom tool uses and the spec lacks."""

    @property
    def area(self) -> str:
        return next(iter(self.operation.tags), "") if self.operation else ""


def unreviewed_items(source: VendorSource) -> list[Item]:
    """In the order of a review: by suggested tier, from the lowest, then by reason and area."""
    items = [*(_spec_items(source.own) if source.own else ()), *_custom_items(source)]
    return sorted(items, key=lambda item: (*group_of(item), item.route))


def chosen(items: list[Item], selectors: Sequence[str]) -> list[Item]:
    """Those that a selector names, or all if there is no selector."""
    for selector in selectors:
        if not any(_is_named(item, selector) for item in items):
            advice = did_you_mean(selector, {name for item in items for name in (item.tool, str(item.route))})
            raise ConfigError(
                f"--only {selector!r} matches no unreviewed operation.{advice}"
                " To change an earlier answer, edit its rule in the manifest."
            )
    return [item for item in items if not selectors or any(_is_named(item, each) for each in selectors)]


def _is_named(item: Item, selector: str) -> bool:
    operation, selector = item.operation, selector.strip()
    if "/" not in selector or selector.lower().startswith("tag:"):
        return selector == item.tool or (operation is not None and selects(selector, operation))
    method, _, glob = selector.rpartition(" ")
    paths = [item.route.path, *([operation.path, operation.wire_path] if operation else [])]
    # `/things/{id}` names that operation, and not `/things/purge` too.
    return (operation is not None and selector == operation.operation_id) or (
        method.strip().upper() in ("", item.route.method)
        and any(path_matches(_literal(glob), _literal(path)) for path in paths)
    )


def _literal(path: str) -> str:
    return template(path).replace("{}", "\0")


def group_of(item: Item) -> tuple[int, str, str]:
    """What is lowered deserves a closer look, so it comes in smaller groups."""
    tier = item.suggestion.tier
    return rank(tier), item.suggestion.why, item.area if tier == "write" else ""


def _spec_items(own: Compilation) -> Iterator[Item]:
    end = len(own.manifest.get("safety", ()))
    by_operation: dict[int, list[Unreviewed]] = {}
    for each in own.review.unreviewed:
        by_operation.setdefault(id(each.candidate.operation), []).append(each)
    for draft in (draft for draft in own.drafts if draft.arguments):
        operation, described = draft.operation, own.described(draft.operation)
        summary = (operation.summary or operation.description).partition("\n")[0][:100]
        # Each value of an enum in the path is listed by itself, so that a new value is unreviewed too.
        yield from (
            Item(
                each.candidate.route,
                draft.name,
                summary,
                suggest_tier(described, each.candidate.route.path),
                end if each.position is None else each.position,
                operation,
            )
            for each in by_operation.get(id(operation), ())
        )


def _custom_items(source: VendorSource) -> Iterator[Item]:
    rules, apis = SafetyRules(source.manifest), source.manifest["apis"]
    seen = {template(str(route)) for route in source.own.routes} if source.own else set()
    tools = source.last_catalog["tools"] if source.last_catalog else []
    custom = (tool for tool in tools if "operation" not in tool and not tool.get("passthrough"))
    for tool in sorted(custom, key=lambda tool: -rank(tool["max_tier"])):
        for use in filter(is_route, tool["uses"]):
            method, _, path = use.partition(" ")
            routes = [Route(api, method, path) for api in apis]
            if template(use) not in seen and all(rules.deciding(route) is UNREVIEWED for route in routes):
                seen.add(template(use))
                is_known = method != "DELETE" and "*" not in path and tool["max_tier"] != "destructive"
                suggestion = Suggestion("write" if is_known else "destructive", "a custom tool sends it")
                yield Item(routes[0], tool["name"], "", suggestion, len(rules.rules))


def rules_for(source: VendorSource, answers: Mapping[Item, Tier]) -> dict[int, list[SafetyRule]]:
    """The rules to insert, by position. They name each path, so that they cover nothing that comes later."""
    settled: dict[Route, tuple[Item, Tier]] = {}
    for item, tier in answers.items():
        # Where two operations share a route, the higher answer holds.
        if item.route not in settled or rank(tier) > rank(settled[item.route][1]):
            settled[item.route] = item, tier
    _keep_plain_reads(source, settled)
    # `/things/search` must come before `/things/{id}`, unless one rule has both.
    heights = dict.fromkeys(settled, 0)
    for route in sorted(settled, key=lambda route: precedence(route.path)):
        for inner in source.own.review.routes_within(route) if source.own else ():
            if inner in settled:
                apart = _rule(source, *settled[inner]) != _rule(source, *settled[route])
                heights[inner] = max(heights[inner], heights[route] + apart)
    groups: dict[tuple[int, int, int, str], tuple[SafetyRule, list[str]]] = {}
    for route, (item, tier) in settled.items():
        rule = _rule(source, item, tier)
        key = (item.position, -heights[route], -TIERS.index(tier), repr(rule))
        paths = groups.setdefault(key, (rule, []))[1]
        paths.append(route.path)
        if tier != "destructive" and source.own and _spans_segments(route, source.own):
            paths.append(f"{route.path}/**")
    rules: dict[int, list[SafetyRule]] = {}
    for key, (rule, paths) in sorted(groups.items(), key=lambda group: group[0]):
        rules.setdefault(key[0], []).append(rule | {"path": paths[0] if len(paths) == 1 else sorted(paths)})
    return rules


def _spans_segments(route: Route, own: Compilation) -> bool:
    """Whether the route ends in a value that may have slashes, and no slash leads to another operation."""
    if not route.path.lower().endswith("path}"):
        return False
    longer = (Route(route.api, route.method, route.path + "/{}" * count) for count in range(1, _DEEPEST))
    return not any(map(own.review.routes_near, longer))


def _keep_plain_reads(source: VendorSource, settled: dict[Route, tuple[Item, Tier]]) -> None:
    """A rule for `GET /tokens/{id}` would also take `GET /tokens/count`, which needs no review."""
    if source.own is None:
        return
    served = SafetyRules(source.own.served_manifest)
    for route, (item, tier) in list(settled.items()):
        for inner in source.own.review.routes_within(route) if route.method in READING_METHODS else ():
            if tier != "read" and served.deciding(inner) == {"tier": "read"}:
                kept = Item(inner, "", "", Suggestion("read", ""), item.position, item.operation)
                settled.setdefault(inner, (kept, "read"))


def _rule(source: VendorSource, item: Item, tier: Tier) -> SafetyRule:
    rule: SafetyRule = {"method": cast(Method, item.route.method), "tier": tier}
    if tier == item.suggestion.tier == "destructive":
        rule["why"] = item.suggestion.why
    if tier == "write" and item.suggestion.destructive_if:
        rule["destructive_if"] = list(item.suggestion.destructive_if)
    if item.operation is None:
        rule["raw_only"] = True
    elif len(source.manifest["apis"]) > 1:
        rule["api"] = item.route.api
    return rule
