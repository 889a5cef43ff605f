"""Matches a manifest's rules to requests. The compiler and the wire check share it, so they agree."""

import re
from functools import lru_cache
from typing import TypeVar, cast

from .types import AuthSpec, Manifest, Method, RouteRule, SafetyRule

READING_METHODS = ("GET", "HEAD", "OPTIONS")
UNREVIEWED: SafetyRule = {"tier": "destructive", "why": "nobody has reviewed this operation"}

Item = TypeVar("Item")

_WILDCARD = re.compile(r"(/\*\*(?=/|$)|\*\*|\*|\{[^{}/]*\})")
PATH_VALUE = re.compile(r"\{([^{}/]*)\}")
_COLON_PARAMETER = re.compile(r"(?<=/):([A-Za-z_]\w*)(?=/|$)")
_PATTERNS = {"/**": "(?:/.*)?", "**": ".*", "*": "[^/]*"}
_CREDENTIAL_KEYS = (
    *("username", "password", "client_id", "client_secret", "refresh_token"),
    *("private_key", "key_id", "certificate"),
)


def listed(value: Item | list[Item] | None) -> list[Item]:
    """A manifest value that may be absent, single or a list, as a list."""
    return [] if value is None else value if isinstance(value, list) else [value]


def with_braces(path: str) -> str:
    """Some documents write `/things/:id` for `/things/{id}`."""
    return _COLON_PARAMETER.sub(r"{\1}", path) if ":" in path else path


@lru_cache(maxsize=8192)
def _compiled(glob: str) -> re.Pattern[str]:
    parts = _WILDCARD.split(with_braces(glob).rstrip("/"))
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
    return matches_but_for_path(rule, api, method, path) and (
        "path" not in rule or any(path_matches(glob, path) for glob in listed(rule["path"]))
    )


def matches_but_for_path(rule: RouteRule, api: str, method: str, path: str) -> bool:
    """Tests every key of the rule except `path`."""
    widest = cast(SafetyRule, rule)
    methods, apis = methods_of(rule), listed(widest.get("api"))
    return (
        (not methods or method in methods)
        and (not apis or api in apis)
        and not ("except" in widest and any(path_matches(glob, path) for glob in listed(widest["except"])))
    )


def safety_rule(manifest: Manifest, api: str, method: str, path: str) -> SafetyRule:
    """The rule that decides a request. It has `tier` or `classify`."""
    for rule in manifest.get("safety", ()):
        if matches(rule, api, method, path):
            return rule
    return default_rule(manifest, method)


def default_rule(manifest: Manifest, method: str) -> SafetyRule:
    """For a request that matches no rule."""
    return {"tier": manifest.get("default_tier", "read")} if method in READING_METHODS else UNREVIEWED


def is_route(use: str) -> bool:
    """A tool's `uses` holds routes, as `GET /path`, and GraphQL fields, which have no space."""
    return " " in use


def route_matches(route: str, method: str, path: str) -> bool:
    route_method, _, glob = route.partition(" ")
    return route_method == method and path_matches(glob, path)


def variable_prefix(manifest: Manifest) -> str:
    return manifest.get("prefix") or manifest["name"].upper()


def credential_settings(auth: AuthSpec) -> list[str]:
    """The settings by which a scheme says who is calling, and proves it."""
    fields = (auth.get("headers", {}), auth.get("body", {}), auth.get("form", {}))
    values = [*map(auth.get, _CREDENTIAL_KEYS), *(value for each in fields for value in each.values())]
    named = [value["setting"] for value in values if isinstance(value, dict)]
    return list(dict.fromkeys([*listed(auth.get("secret")), *named]))
