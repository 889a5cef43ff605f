"""The wire check: what a request really is, by the manifest's rules and whichever tool made it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from ..errors import ToolError
from ..manifest.rules import matches, safety_rule
from ..tiers import Tier, rank
from ..values import MASK, Json, compact
from .conditions import destructive_reason
from .masking import Masks
from .messages import Request, Verdict
from .paths import normalise, readings


@dataclass(frozen=True)
class Route:
    """The rules that cover one method and path, under any reading of it."""

    readings: tuple[str, ...]
    safety: tuple[tuple[str, Json], ...]
    guards: tuple[Json, ...]
    masks: Masks


@dataclass(frozen=True)
class Checked:
    request: Request
    verdict: Verdict
    route: Route

    @property
    def tier(self) -> Tier:
        return self.verdict.tier


class WireCheck:
    def __init__(self, manifest: Json, load: Callable[[str], Any]) -> None:
        self._manifest, self._load = manifest, load
        self.route = lru_cache(maxsize=512)(self._find_route)

    def check(self, request: Request) -> Checked:
        request = normalise(request)
        route = self.route(request.api, request.method, request.path)
        verdicts = [self._verdict(rule, replace(request, path=path)) for path, rule in route.safety]
        highest = max(verdicts, key=lambda verdict: rank(verdict.tier))
        verdict = replace(highest, fields=frozenset().union(*(verdict.fields for verdict in verdicts)))
        if verdict.tier != "read":
            _refuse_returned_mask(request)
        route.masks.refuse_filters(request, in_body=verdict.tier == "read")
        return Checked(request, verdict, route)

    def _find_route(self, api: str, method: str, path: str) -> Route:
        if api not in self._manifest["apis"]:
            raise ToolError(f"The manifest declares no API named {api!r}.", "internal_error")
        paths = readings(path)
        base = self._manifest["apis"][api].get("base_path", "").rstrip("/")
        if not all(f"{reading}/".startswith(f"{base}/") for reading in paths):
            raise ToolError(f"The path {path[:200]!r} is outside this API. It must stay under {base}/.")

        def covering(section: str) -> tuple[Json, ...]:
            rules = self._manifest.get(section, ())
            return tuple(rule for rule in rules if any(matches(rule, api, method, p) for p in paths))

        safety = tuple((reading, safety_rule(self._manifest, api, method, reading)) for reading in paths)
        reveals = all(rule.get("reveals") for _, rule in safety)
        return Route(paths, safety, covering("guards"), Masks(() if reveals else covering("secrets")))

    def _verdict(self, rule: Json, request: Request) -> Verdict:
        floor = Verdict(rule.get("tier", "read"), why=rule.get("why", ""))
        if reason := destructive_reason(rule.get("destructive_if", ()), request):
            floor = Verdict("destructive", why=reason)
        if "classify" not in rule:
            return floor
        verdict: Verdict = self._load(rule["classify"])(request)
        return verdict if rank(verdict.tier) >= rank(floor.tier) else replace(floor, fields=verdict.fields)


def _refuse_returned_mask(request: Request) -> None:
    content = (request.content or b"").decode("latin-1")
    if "urlencoded" in str(request.headers):
        content = unquote(content)
    body = compact(request.json).decode() if request.has_body and request.content is None else content
    if MASK in body or any(MASK in value for _, value in request.query):
        raise ToolError(
            f"The request holds {MASK}, which stands for a secret in an earlier result. Sending it would"
            " overwrite the real value. Leave that field out, or give its new value."
        )
