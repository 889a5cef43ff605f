"""Finds the rules for a route without trying each one, since a manifest may list thousands of paths."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from ..manifest.rules import listed, matches_but_for_path, path_matches, with_braces
from ..manifest.types import RouteRule
from .openapi.parameters import PATH_PARAMETER

Item = TypeVar("Item")
Rule = TypeVar("Rule", bound=RouteRule)

_ANY = "*"


class Route(NamedTuple):
    api: str
    method: str
    path: str

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


class Hit(NamedTuple):
    number: int
    """The rule's place in its list."""
    glob: str


@dataclass
class _Segment(Generic[Item]):
    children: dict[str, "_Segment[Item]"] = field(default_factory=dict)
    ending_here: list[Item] = field(default_factory=list)
    spanning: list[Item] = field(default_factory=list)
    """Those whose glob goes on with `**`."""


class PathIndex(Generic[Item]):
    def __init__(self, entries: Iterable[tuple[str, Item]]) -> None:
        self._root: _Segment[Item] = _Segment()
        for glob, item in entries:
            node = self._root
            for name in _segments(glob):
                if "**" in name:
                    node.spanning.append(item)
                    break
                node = node.children.setdefault(_ANY if "*" in name or "{" in name else name, _Segment())
            else:
                node.ending_here.append(item)

    def near(self, path: str) -> list[Item]:
        """At least those whose glob matches the path, whatever values its placeholders take."""
        found: list[Item] = []
        level = [self._root]
        for name in _segments(path):
            found += (item for node in level for item in node.spanning)
            level = [
                node.children[key]
                for node in level
                for key in (node.children if "{" in name else {name, _ANY})
                if key in node.children
            ]
        return found + [item for node in level for item in (*node.spanning, *node.ending_here)]


class RuleIndex(Generic[Rule]):
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._paths = PathIndex(
            (glob, Hit(number, glob)) for number, rule in enumerate(rules) for glob in globs_of(rule)
        )

    def near(self, route: Route) -> list[Hit]:
        """In the rules' order: those that match the route, and some that only share a request with it."""
        hits = self._paths.near(route.path)
        return sorted(hit for hit in hits if matches_but_for_path(self.rules[hit.number], *route))

    def matching(self, route: Route) -> list[Hit]:
        return [hit for hit in self.near(route) if path_matches(hit.glob, route.path)]

    def first(self, route: Route) -> Rule | None:
        return next((self.rules[hit.number] for hit in self.matching(route)), None)


def globs_of(rule: RouteRule) -> list[str]:
    return listed(rule.get("path", "**"))


def template(path: str) -> str:
    """The same for two paths that rules cannot tell apart."""
    return PATH_PARAMETER.sub("{}", with_braces(path)).lower().rstrip("/")


def takes_precedence(path: str, other: str) -> bool:
    """Whether some request fits both templates, and a router gives it to `path`.

    Routers prefer a fixed segment to a placeholder, from left to right.
    """
    pairs = zip(_segments(path), _segments(other), strict=False)
    shared = all(
        one == two or ("{" in one and "{" in two) or path_matches(one, two) or path_matches(two, one)
        for one, two in pairs
    )
    return shared and len(_segments(path)) == len(_segments(other)) and precedence(path) > precedence(other)


def precedence(path: str) -> list[int]:
    return [2 if "{" not in name else int(name != "{}") for name in _segments(template(path))]


def _segments(path: str) -> list[str]:
    return with_braces(path).lower().rstrip("/").split("/")
