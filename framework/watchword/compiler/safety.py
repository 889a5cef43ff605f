"""Checks a manifest's rules against the operations: each tool's tiers, and the rules that do nothing."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import cast
from urllib.parse import quote

from ..errors import did_you_mean
from ..files.documents import Where
from ..manifest.rules import default_rule, listed, methods_of
from ..manifest.types import ApiRouteRule, Manifest, RouteRule, SafetyRule
from ..tiers import Tier, rank
from .openapi.document import UnservableError
from .openapi.operations import SpecOperation
from .openapi.parameters import PATH_PARAMETER
from .operation_choice import Fault
from .rule_index import Hit, Route, RuleIndex
from .schemas.shapes import Shapes

_MAX_SPELLINGS = 500
_MAX_SUGGESTIONS = 20


class SafetyRules(RuleIndex[SafetyRule]):
    def __init__(self, manifest: Manifest) -> None:
        super().__init__(manifest.get("safety", []))
        self._manifest = manifest

    def deciding(self, route: Route) -> SafetyRule:
        return self.first(route) or default_rule(self._manifest, route.method)

    def tiers(self, routes: Sequence[Route]) -> tuple[Tier, Tier]:
        """The lowest and the highest tier that a call to these routes can have."""
        tiers: list[Tier] = []
        for route in routes:
            rule = self.deciding(route)
            tiers.append(rule.get("tier", "read" if route.method == "GET" else "write"))
            if "classify" in rule or "destructive_if" in rule:
                tiers.append("destructive")
        return min(tiers, key=rank), max(tiers, key=rank)


def routes_of(operation: SpecOperation, api: str, shapes: Shapes) -> list[Route]:
    """The operation's path, once for each value of an enum in it: `/actions/{action}` may span tiers."""
    values: dict[str, list[str]] = {}
    for parameter in operation.parameters:
        if parameter.location == "path" and parameter.style == "simple":
            try:
                allowed = shapes.of(parameter.schema).keywords.get("enum", ())
            except UnservableError:
                continue
            values[parameter.name] = [quote(str(value), safe="") for value in allowed]
    pieces = [
        (values.get(piece) or [f"{{{piece}}}"]) if index % 2 else [piece]
        for index, piece in enumerate(PATH_PARAMETER.split(operation.wire_path))
    ]
    paths = list(map("".join, islice(product(*pieces), _MAX_SPELLINGS + 1)))
    return [
        Route(api, operation.method, path)
        for path in (paths if len(paths) <= _MAX_SPELLINGS else [operation.wire_path])
    ]


def unmatched_rules(manifest: Manifest, routes: Sequence[Route]) -> Iterator[Fault]:
    """Rules, and single paths of rules, that match no operation. That is usually a typo."""
    placed = [
        (where, rule)
        for where, rule in _rules(manifest)
        if not rule.get("raw_only") and rule.keys() & {"method", "path", "api"}
    ]
    index = RuleIndex([rule for _, rule in placed])
    used = {hit for route in routes for hit in index.matching(route)}
    unused = (
        ((*where, "path", position), f"{'|'.join(methods_of(rule))} {glob}".strip())
        for number, (where, rule) in enumerate(placed)
        for position, glob in enumerate(listed(rule.get("path", "**")))
        if Hit(number, glob) not in used
    )
    for count, (where, wanted) in enumerate(unused):
        # Finding the nearest route is slow, and a new base path can leave every rule unmatched.
        advice = did_you_mean(wanted, set(map(str, routes))) if count < _MAX_SUGGESTIONS else ""
        yield (
            where,
            f"the rule for {wanted} matches no operation.{advice}"
            " If it serves only raw calls or custom tools, mark it `raw_only: true`.",
        )


def shadowed_rules(manifest: Manifest, routes: Sequence[Route]) -> Iterator[Fault]:
    """Safety rules that never decide, because one with a lower tier comes first wherever they match."""
    index = SafetyRules(manifest)
    deciding: set[int] = set()
    lowered: dict[int, tuple[Route, Tier]] = {}
    for route in routes:
        first, *later = [hit.number for hit in index.matching(route)] or [-1]
        deciding.add(first)
        for number in later:
            tier = index.rules[first].get("tier", "destructive")
            if rank(tier) < rank(index.rules[number].get("tier", "read")):
                lowered.setdefault(number, (route, tier))
    for number, (route, tier) in sorted(lowered.items()):
        if number not in deciding and not index.rules[number].get("raw_only"):
            yield (
                ("safety", number),
                f"this {index.rules[number]['tier']} rule never applies: an earlier one makes {route}"
                f" {tier}, and the first match wins. Move this one up.",
            )


def _rules(manifest: Manifest) -> Iterator[tuple[Where, ApiRouteRule]]:
    sections: dict[str, Sequence[ApiRouteRule]] = {
        "safety": manifest.get("safety", []),
        "guards": manifest.get("guards", []),
        "targets": manifest.get("targets", []),
        "secrets": manifest.get("secrets", []),
        "affected": manifest.get("affected", []),
        "replies": manifest.get("replies", []),
        "hints": manifest.get("hints", []),
        "caches": manifest.get("caches", []),
    }
    for section, rules in sections.items():
        yield from (((section, index), rule) for index, rule in enumerate(rules))
    for name, api in manifest["apis"].items():
        paging: Sequence[RouteRule] = listed(api.get("paging"))
        for section, own in (("paging", paging), ("failures", api.get("failures", []))):
            for index, rule in enumerate(own):
                if rule.keys() & {"method", "path"}:
                    yield ("apis", name, section, index), cast(ApiRouteRule, {**rule, "api": name})
