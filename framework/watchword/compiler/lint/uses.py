"""What a custom tool says that it `uses`, held against the manifest and the document."""

from collections.abc import Iterator, Sequence

from ...errors import did_you_mean
from ...manifest.catalog import ToolEntry
from ...manifest.rules import is_route, listed, path_matches, safety_rule
from ...manifest.types import (
    Manifest,
    RouteRule,
)
from ...tiers import rank
from ..openapi.operations import METHODS
from ..rule_index import Route


def bad_uses(manifest: Manifest, tool: ToolEntry, routes: Sequence[Route], base_path: str) -> Iterator[str]:
    """Each would have the wire check refuse the tool a request, the first time that it is called."""
    if "operation" in tool:
        return
    classifies = any("classify" in rule for rule in manifest.get("safety", ()))
    for use in tool["uses"]:
        if not is_route(use) and "/" not in use and classifies:
            continue  # A field that a classifier reports.
        method, _, path = use.partition(" ")
        if method not in map(str.upper, METHODS) or not path.startswith("/") or "?" in path:
            yield f"{tool['name']} uses {use!r}, but a route is a method and a path, as in 'GET /things/*'"
        elif tool.get("passthrough"):
            continue
        elif routes and not _is_known(manifest, method, path, routes, base_path):
            hint = did_you_mean(use, {f"{route.method} {route.path}" for route in routes})
            yield (
                f"{tool['name']} uses {use}, which is no operation of the spec.{hint}"
                " If the spec leaves it out, give it a safety rule with `raw_only: true`."
            )
        elif "*" not in path:
            tiers = [safety_rule(manifest, api, method, path).get("tier", "read") for api in manifest["apis"]]
            if rank(lowest := min(tiers, key=rank)) > rank(tool["max_tier"]):
                yield f"{tool['name']} is at most {tool['max_tier']}, but uses {use}, which is {lowest}"


def _is_known(manifest: Manifest, method: str, path: str, routes: Sequence[Route], base_path: str) -> bool:
    def overlaps(other: str) -> bool:
        return path_matches(path, other) or path_matches(other, path)

    if any(route.method == method and overlaps(route.path) for route in routes):
        return True
    rules: list[RouteRule] = [
        *manifest.get("safety", ()),
        *manifest.get("guards", ()),
        *manifest.get("secrets", ()),
    ]
    rules += [rule for api in manifest["apis"].values() for rule in listed(api.get("paging"))]
    if any(overlaps(glob) for rule in rules if rule.get("raw_only") for glob in listed(rule.get("path"))):
        return True
    # It may belong to an API that the spec says nothing of.
    described = {route.api for route in routes}
    under_the_spec = bool(base_path) and path.startswith(f"{base_path}/")
    return any(
        path.startswith(api["base_path"]) if "base_path" in api else not under_the_spec
        for name, api in manifest["apis"].items()
        if name not in described
    )
