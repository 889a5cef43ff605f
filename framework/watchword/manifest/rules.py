"""Matches a manifest's rules to requests. The compiler and the wire check share it, so they agree."""

import re
from functools import lru_cache
from typing import TypeVar, cast

from ..tiers import Tier, rank
from .types import ApiRouteRule, Manifest, Method, RouteRule, SafetyRule

Item = TypeVar("Item")

_WILDCARD = re.compile(r"(/\*\*(?=/|$)|\*\*|\*|\{[^{}/]*\})")
PATH_VALUE = re.compile(r"\{([^{}/]*)\}")
_PATTERNS = {"/**": "(?:/.*)?", "**": ".*", "*": "[^/]*"}


def listed(value: Item | list[Item] | None) -> list[Item]:
    """A manifest value that may be absent, single or a list, as a list."""
    return [] if value is None else value if isinstance(value, list) else [value]


@lru_cache(maxsize=8192)
def _compiled(glob: str) -> re.Pattern[str]:
    parts = _WILDCARD.split(glob.rstrip("/"))
    pattern = "".join(
        _PATTERNS.get(part, "([^/]+)") if index % 2 else re.escape(part) for index, part in enumerate(parts)
    )
    return re.compile(pattern + "/?", re.IGNORECASE | re.DOTALL)


def path_matches(glob: str, path: str) -> bool:
    """Whether a glob or route template covers a normalised path, or an operation's path template."""
    return _compiled(glob).fullmatch(path) is not None


def path_values(rule: RouteRule, path: str) -> dict[str, str]:
    """What each `{name}` of the rule's first matching glob stands for, still percent-encoded."""
    for glob in listed(rule.get("path")):
        if match := _compiled(glob).fullmatch(path):
            return dict(zip(PATH_VALUE.findall(glob), match.groups(), strict=True))
    return {}


def methods_of(rule: RouteRule) -> list[Method]:
    """Empty for a rule that covers every method."""
    methods = rule.get("method", [])
    return methods if isinstance(methods, list) else [methods]


def matches(rule: RouteRule, api: str, method: str, path: str) -> bool:
    methods, apis = methods_of(rule), listed(cast(ApiRouteRule, rule).get("api"))
    return (
        (not methods or method in methods)
        and (not apis or api in apis)
        and ("path" not in rule or any(path_matches(glob, path) for glob in listed(rule["path"])))
    )


def safety_rule(manifest: Manifest, api: str, method: str, path: str) -> SafetyRule:
    """The rule that decides a request. It has `tier` or `classify`."""
    for rule in manifest.get("safety", ()):
        if matches(rule, api, method, path):
            return rule
    return {"tier": max(_tier_by_method(method), manifest.get("default_tier", "read"), key=rank)}


def _tier_by_method(method: str) -> Tier:
    if method in ("GET", "HEAD", "OPTIONS"):
        return "read"
    return "destructive" if method == "DELETE" else "write"


def is_route(use: str) -> bool:
    """A tool's `uses` holds routes, as `GET /path`, and GraphQL fields, which have no space."""
    return " " in use


def route_matches(route: str, method: str, path: str) -> bool:
    route_method, _, glob = route.partition(" ")
    return route_method == method and path_matches(glob, path)


def variable_prefix(manifest: Manifest) -> str:
    return manifest.get("prefix") or manifest["name"].upper()
