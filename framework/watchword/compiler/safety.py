"""A manifest's rules held against the operations: each tool's tiers, and the rules that do nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import cast
from urllib.parse import quote

from ..errors import did_you_mean
from ..files.documents import Where
from ..manifest.rules import listed, matches, methods_of, safety_rule
from ..manifest.types import (
    ApiRouteRule,
    Manifest,
    RouteRule,
)
from ..tiers import Tier, rank
from .openapi.document import UnservableError
from .openapi.operations import SpecOperation
from .openapi.parameters import PATH_PARAMETER
from .operation_choice import Fault
from .schemas.shapes import Shapes

_MAX_SPELLINGS = 500


@dataclass(frozen=True)
class Route:
    api: str
    method: str
    path: str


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


def tiers_of(manifest: Manifest, routes: Sequence[Route]) -> tuple[Tier, Tier]:
    """The lowest and the highest tier that a call can have."""
    tiers: list[Tier] = []
    for route in routes:
        rule = safety_rule(manifest, route.api, route.method, route.path)
        tiers.append(rule.get("tier", "read" if route.method == "GET" else "write"))
        if "classify" in rule or "destructive_if" in rule:
            tiers.append("destructive")
    return min(tiers, key=rank), max(tiers, key=rank)


def idle_rules(manifest: Manifest, routes: Sequence[Route]) -> Iterator[Fault]:
    """Rules, and single paths of rules, that match no operation. That is usually a typo."""
    for where, rule in _rules(manifest):
        if rule.get("raw_only") or not rule.keys() & {"method", "path", "api"}:
            continue
        for index, glob in enumerate(listed(rule.get("path", "**"))):
            narrowed = rule | {"path": glob}
            if not any(matches(narrowed, route.api, route.method, route.path) for route in routes):
                wanted = f"{'|'.join(methods_of(rule))} {glob}".strip()
                advice = did_you_mean(wanted, {f"{route.method} {route.path}" for route in routes})
                yield (
                    (*where, "path", index),
                    f"the rule for {wanted} matches no operation.{advice}"
                    " If it serves only raw calls or custom tools, mark it `raw_only: true`.",
                )


def shadowed_rules(manifest: Manifest, routes: Sequence[Route]) -> Iterator[Fault]:
    """Safety rules that never decide, because a laxer one comes first wherever they match."""
    for index, rule in enumerate(manifest.get("safety", ())):
        covered = [route for route in routes if matches(rule, route.api, route.method, route.path)]
        deciding = [safety_rule(manifest, route.api, route.method, route.path) for route in covered]
        if rule.get("raw_only") or "tier" not in rule or any(each is rule for each in deciding):
            continue
        for route, earlier in zip(covered, deciding, strict=True):
            if rank(earlier.get("tier", "destructive")) < rank(rule["tier"]):
                yield (
                    ("safety", index),
                    f"this {rule['tier']} rule never applies: an earlier one makes {route.method}"
                    f" {route.path} {earlier['tier']}, and the first match wins. Move this one up.",
                )
                break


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
