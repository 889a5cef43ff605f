"""Finds the operations that no rule speaks for, and keeps them destructive.

A change that matches no rule is destructive already. The others need a rule of their own, which goes at
the top of the catalog's copy of the manifest:

- a read that seems to act, or to hand out a credential;
- `/things/purge`, where the only rule that matches was written for the operation `/things/{id}`;
- an operation that is newer than the pattern which matches it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import cast

from ..manifest.catalog import Catalog
from ..manifest.rules import READING_METHODS, UNREVIEWED, path_matches
from ..manifest.types import Manifest, Method, SafetyRule
from ..tiers import rank
from .openapi.operations import SpecOperation
from .rule_index import Hit, PathIndex, Route, takes_precedence, template
from .safety import SafetyRules


@dataclass(frozen=True)
class Candidate:
    """One route of an operation. An enum in the path gives several."""

    operation: SpecOperation
    route: Route
    served: bool

    @property
    def key(self) -> str:
        return f"{self.operation.method} {self.operation.wire_path}"


@dataclass(frozen=True)
class Unreviewed:
    candidate: Candidate
    position: int | None
    """The first rule that would take its requests, before which its own must go."""


class ReviewState:
    def __init__(
        self,
        manifest: Manifest,
        candidates: Sequence[Candidate],
        is_risky_read: Callable[[Candidate], object],
        before: Catalog | None,
    ) -> None:
        """`before` is the last catalog, which tells what is newer than a pattern."""
        self._manifest, self._rules = manifest, SafetyRules(manifest)
        self._routes = PathIndex((each.route.path, each.route) for each in candidates)
        self._templates = {template(each.key) for each in candidates}
        self._old_rules = SafetyRules(before["manifest"]) if before else None
        self._reviewed_before = _reviewed_in(before) if before else set()
        self.unreviewed = [
            found
            for each in candidates
            if each.route.method not in READING_METHODS or is_risky_read(each)
            if (found := self._examine(each))
        ]

    def served_manifest(self) -> Manifest:
        rules = [
            self._own_rule(each.candidate.route)
            for each in self.unreviewed
            if each.position is not None or each.candidate.route.method in READING_METHODS
        ]
        return self._manifest | {"safety": [*rules, *self._rules.rules]} if rules else self._manifest

    def routes_near(self, route: Route) -> list[Route]:
        """At least the operations that share a request with this route."""
        return [other for other in self._routes.near(route.path) if other[:2] == route[:2]]

    def routes_within(self, route: Route) -> list[Route]:
        """The other operations that a rule for this route's path would take requests from."""
        return [other for other in self.routes_near(route) if takes_precedence(other.path, route.path)]

    def _own_rule(self, route: Route) -> SafetyRule:
        rule: SafetyRule = {"method": cast(Method, route.method), "api": route.api, "path": route.path}
        if others := [other.path for other in self.routes_within(route)]:
            rule["except"] = others
        return rule | UNREVIEWED

    def _examine(self, candidate: Candidate) -> Unreviewed | None:
        route, own = (
            candidate.route,
            {template(candidate.route.path), template(candidate.operation.wire_path)},
        )
        tier = self._rules.tiers([route])[0]
        for number, group in groupby(self._rules.near(route), key=lambda hit: hit.number):
            hits = list(group)
            covering = [hit for hit in hits if path_matches(hit.glob, route.path)]
            if any(template(hit.glob) in own for hit in covering):
                return None
            if patterns := [hit for hit in covering if not self._names_an_operation(route, hit)]:
                is_newer = candidate.served and all(self._predates(hit, candidate) for hit in patterns)
                return Unreviewed(candidate, number) if is_newer else None
            # `/{mount}/config` does not match `/sys/{name}`, but both take the request `/sys/config`.
            if covering or (
                rank(self._rules.rules[number].get("tier", "read")) < rank(tier)
                and any(
                    self._names_an_operation(route, h) and takes_precedence(route.path, h.glob) for h in hits
                )
            ):
                return Unreviewed(candidate, number)
        is_raised = route.method in READING_METHODS and self._manifest.get("default_tier") == "destructive"
        return None if is_raised else Unreviewed(candidate, None)

    def _names_an_operation(self, route: Route, hit: Hit) -> bool:
        return template(f"{route.method} {hit.glob}") in self._templates

    def _predates(self, hit: Hit, candidate: Candidate) -> bool:
        if self._old_rules is None or template(candidate.key) in self._reviewed_before:
            return False
        old, tier = self._old_rules, self._rules.rules[hit.number].get("tier")
        return any(
            (each.glob, old.rules[each.number].get("tier")) == (hit.glob, tier)
            for each in old.matching(candidate.route)
        )


def _reviewed_in(catalog: Catalog) -> set[str]:
    known = [tool["uses"][0] for tool in catalog["tools"] if "operation" in tool]
    return {*map(template, (*known, *catalog.get("unserved", ())))} - {
        *map(template, catalog.get("unreviewed", ()))
    }
