"""Classifies a request by the manifest's rules, whichever tool made it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from ..errors import ToolError
from ..manifest.rules import matches, safety_rule
from ..manifest.types import ApiRouteRule, GuardRule, Manifest, SafetyRule, SecretRule
from ..tiers import Tier, rank
from ..values import MASK, compact
from .conditions import destructive_reason
from .masking import Masks
from .messages import Request, Verdict
from .paths import normalise, readings


@dataclass(frozen=True)
class Route:
    """The rules that cover one method and path, under any reading of it."""

    readings: tuple[str, ...]
    safety: tuple[tuple[str, SafetyRule], ...]
    guards: tuple[GuardRule, ...]
    masks: Masks
    request_masks: Masks
    """The same, but still there on a route that reveals its reply."""


@dataclass(frozen=True)
class Classified:
    request: Request
    verdict: Verdict
    route: Route

    @property
    def tier(self) -> Tier:
        return self.verdict.tier

    @property
    def summary(self) -> str:
        """What the request does. GraphQL's path does not say, so its fields are named too."""
        if not self.verdict.fields:
            return str(self.request)
        said = (", ".join(sorted(self.verdict.fields)), self.verdict.why)
        return f"{self.request} ({': '.join(filter(None, said))})"


class Classifier:
    def __init__(self, manifest: Manifest, load: Callable[[str], Any]) -> None:
        self._manifest, self._load = manifest, load
        self.route = lru_cache(maxsize=512)(self._find_route)
        self._masks: dict[tuple[tuple[int, ...], bool], Masks] = {}

    def masks(self, rules: Iterable[SecretRule], *, reveals: bool = False) -> Masks:
        """Made once for each set of the manifest's rules, and not for every path with a new id in it."""
        by_id = {id(rule): rule for rule in rules}
        if (key := (tuple(by_id), reveals)) not in self._masks:
            self._masks[key] = Masks(by_id.values(), reveals=reveals)
        return self._masks[key]

    def classify(self, request: Request) -> Classified:
        request = normalise(request)
        route = self.route(request.api, request.method, request.path)
        verdicts = [
            self._verdict(rule, request if path == request.path else replace(request, path=path))
            for path, rule in route.safety
        ]
        highest = max(verdicts, key=lambda verdict: rank(verdict.tier))
        fields = frozenset().union(*(verdict.fields for verdict in verdicts))
        return Classified(request, Verdict(highest.tier, fields, highest.why), route)

    def _find_route(self, api: str, method: str, path: str) -> Route:
        if api not in self._manifest["apis"]:
            raise ToolError(f"The manifest declares no API named {api!r}.", "internal_error")
        paths = readings(path)
        base = self._manifest["apis"][api].get("base_path", "").rstrip("/")
        if not all(f"{reading}/".startswith(f"{base}/") for reading in paths):
            raise ToolError(f"The path {path[:200]!r} is outside this API. It must stay under {base}/.")

        def covers(rule: ApiRouteRule) -> bool:
            return any(matches(rule, api, method, reading) for reading in paths)

        safety = tuple((reading, safety_rule(self._manifest, api, method, reading)) for reading in paths)
        reveals = all(rule.get("reveals") for _, rule in safety)
        guards = tuple(filter(covers, self._manifest.get("guards", ())))
        masks = self.masks(filter(covers, self._manifest.get("secrets", ())))
        return Route(paths, safety, guards, self.masks((), reveals=True) if reveals else masks, masks)

    def _verdict(self, rule: SafetyRule, request: Request) -> Verdict:
        floor = Verdict(rule.get("tier", "read"), why=rule.get("why", ""))
        if reason := destructive_reason(rule.get("destructive_if", ()), request):
            floor = Verdict("destructive", why=reason)
        if "classify" not in rule:
            return floor
        verdict: Verdict = self._load(rule["classify"])(request)
        return verdict if rank(verdict.tier) >= rank(floor.tier) else replace(floor, fields=verdict.fields)


def holds_mask(request: Request) -> bool:
    content = (request.content or b"").decode("latin-1")
    if "urlencoded" in str(request.headers):
        content = unquote(content)
    body = compact(request.json).decode() if request.has_body and request.content is None else content
    return MASK in body or any(MASK in value for _, value in request.query)
