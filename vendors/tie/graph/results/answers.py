"""The results of the attack-path tools. They are worked out in a worker thread."""

from typing import NamedTuple

import numpy as np

from watchword import Json

from ...columns.arrays import Ints
from ..build import ControlGraph
from ..kinds import KINDS
from ..search import Reach
from .labels import Unresolved
from .mermaid import flowchart
from .paging import Answer, Page, Window

EXAMPLES = 10
PAGE_SIZE = 2000
MAX_LISTED = 100_000  # with their paths, about 100 MB of JSON
MAX_TIER0_NAMED = 25

_NO_PATH = (
    "No path of directory control leads there. Logon sessions and local administrators are not in the "
    "graph, and `coverage` says what else is not."
)
_ON_A_HOST = (
    "This is what the computer's own account reaches. An attacker there also gets whoever is logged in. If "
    "an endpoint product is served, lookup_entity names the last such user, and whether they reach Tier 0."
)


class _Listing(NamedTuple):
    total: int
    paths: list[list[Json]]
    """From the search's start outward."""
    truncated: str | None
    page: Page


class Answers:
    def __init__(self, built: ControlGraph) -> None:
        self._built, self._graph, self._labels = built, built.graph, built.labels

    def blast_radius(self, principal: str, window: Window) -> Answer:
        try:
            node = self._labels.node(principal)
        except Unresolved as failure:
            return Answer({"found": False, "principal": principal, **failure.details})
        reach = self._graph.reached_from(node, window.max_depth)
        listing = self._list(reach, window)
        payload = {
            "principal": (ref := self._labels.ref(node)),
            "reachableCount": listing.total,
            "summary": self._summary(reach) | {"tier0": self._tier0_reached(reach)},
            **({"note": _ON_A_HOST} if ref["type"] == "computer" else {}),
            "truncated": listing.truncated,
            **self._about(listing.paths if window.diagram else None),
            "reachable": [
                {"node": path[-1]["to"], "depth": len(path), "path": path} for path in listing.paths
            ],
        }
        return Answer(payload, listing.page)

    def _list(self, reach: Reach, window: Window) -> _Listing:
        """`maxNodes` ends the list. Without it the list is whole, and comes in pages."""
        wanted = reach.found[: window.max_nodes]
        end = window.offset + min(window.max_nodes or PAGE_SIZE, MAX_LISTED)
        paths = self._labels.paths(reach.search, wanted[window.offset : end])
        truncated = (
            "nodes" if min(end, len(wanted)) < len(reach.found) else "depth" if reach.cut_by_depth else None
        )
        page = Page(len(paths), len(wanted), end if end < len(wanted) else None)
        return _Listing(len(wanted), paths, truncated, page)

    def _summary(self, reach: Reach) -> dict[str, Json]:
        nodes = self._graph.node_of[reach.found]
        return {"total": len(nodes), "byType": self._labels.count_by_type(nodes)}

    def _tier0_reached(self, reach: Reach) -> dict[str, Json]:
        reached = reach.found[np.isin(self._graph.node_of[reach.found], self._built.tier0)]
        paths = self._labels.paths(reach.search, reached[:MAX_TIER0_NAMED])
        return {"count": len(reached), "nearest": [path[-1]["to"] | {"depth": len(path)} for path in paths]}

    def control_path(
        self, start: str, end: str, max_depth: int | None = None, diagram: bool = False
    ) -> Answer:
        ends = {}
        for argument, text in (("from", start), ("to", end)):
            try:
                ends[argument] = self._labels.node(text)
            except Unresolved as failure:
                return Answer({"found": False, argument: text, **failure.details})
        answer = {argument: self._labels.ref(node) for argument, node in ends.items()}
        edges = self._graph.path(ends["from"], [ends["to"]])
        if edges is not None and (max_depth is None or len(edges) <= max_depth):
            path = self._labels.steps(edges)
            found = {"reachable": True, "hops": len(path), "path": path}
            return Answer(answer | found | self._about([path] if diagram else None))
        if edges is None:
            missing = {"truncated": None, "note": _NO_PATH + self._policy_caveat(ends["from"], ends["to"])}
        else:
            note = f"A path exists, but is longer than maxDepth. Ask with maxDepth {len(edges)}."
            missing = {"truncated": "depth", "note": note}
        return Answer(answer | {"reachable": False} | missing | self._about())

    def _policy_caveat(self, source: int, target: int) -> str:
        nodes = self._graph.nodes
        if target in nodes.stand_ins or not nodes.of_type("user")[target]:
            return ""
        linkable = nodes.of_type("ou")
        edges = self._graph.path(source, [row for row in nodes.tree.ancestors(target) if linkable[row]])
        if not edges:
            return ""
        return (
            f" The source does control {self._labels.steps(edges)[-1]['to']['name']}, from which this user "
            "inherits no permissions. With a policy of its own to link there, it could still act when "
            "the user logs on."
        )

    def exposure(self, names: list[str], tier0: bool, window: Window) -> Answer:
        targets, payload = self._targets(names, tier0)
        if payload.get("found") is False:
            return Answer(payload)
        reach = self._graph.reaching(targets, window.max_depth)
        listing = self._list(reach, window)
        payload |= {
            "exposedCount": listing.total,
            "summary": self._summary(reach),
            "truncated": listing.truncated,
            **self._about(listing.paths if window.diagram else None),
            "exposedPrincipals": [
                {"node": path[-1]["from"], "depth": len(path), "path": path} for path in listing.paths
            ],
        }
        return Answer(payload, listing.page)

    def tier0(self, window: Window) -> Answer:
        reach = self._graph.reaching(self._built.tier0, window.max_depth)
        listing = self._list(reach, window)
        paths = [path[::-1] for path in listing.paths]
        payload = {
            "truncated": listing.truncated,
            "builtinCount": len(self._built.tier0),
            "derivedCount": listing.total,
            "tier0Total": len(self._built.tier0) + listing.total,
            "summary": self._summary(reach),
            **self._about(paths if window.diagram else None),
            "builtin": [{"node": ref} for ref in self._labels.refs(self._built.tier0.tolist()).values()],
            "derived": [
                {"node": path[0]["from"], "hops": len(path), "escalationPath": path} for path in paths
            ],
        }
        return Answer(payload, listing.page)

    def choke_points(self, names: list[str], tier0: bool, limit: int, seconds: float = 60) -> Answer:
        from .chokes import find_chokes  # its graph library is needed for nothing else

        targets, payload = self._targets(names, tier0)
        if payload.get("found") is False:
            return Answer(payload)
        chokes = find_chokes(self._graph, targets, limit, seconds)
        payload |= {
            "exposedPrincipalCount": len(chokes.exposed),
            "cutOffTogether": len(chokes.cut_off_together),
            "truncated": None if chokes.complete else "candidates",
            **self._about(),
            "chokePoints": [self._choke_point(*choke) for choke in chokes.best],
        }
        return Answer(payload)

    def _choke_point(self, source: int, target: int, numbers: list[int], cut_off: Ints) -> dict[str, Json]:
        ends = self._labels.refs([source, target])
        names = {
            role: ends[node]["name"] or ends[node]["key"]
            for role, node in (("source", source), ("target", target))
        }
        grants = [self._graph.grants.all[number] for number in numbers]
        changes = [
            (KINDS[grant.kind].change or "").format(
                source=names["source"], target=grant.detail.get("on", names["target"])
            )
            for grant in grants
        ]
        if any(grant.detail.get("inherited") for grant in grants):
            changes.append("An inherited entry is changed on the container that sets it.")
        if any(grant.via == "primaryGroup" for grant in grants):
            changes.append("It is the account's primary group, so give it another first.")
        return {
            "from": ends[source],
            "to": ends[target],
            "kind": grants[0].kind,
            "cutOff": len(cut_off),
            "cutOffByType": self._labels.count_by_type(cut_off),
            "examples": [ref["name"] for ref in self._labels.refs(cut_off[:EXAMPLES].tolist()).values()],
            "change": " ".join(dict.fromkeys(changes)),
            "grants": [{"kind": grant.kind, "via": grant.via, "detail": grant.detail} for grant in grants],
        }

    def _targets(self, names: list[str], tier0: bool) -> tuple[Ints, dict[str, Json]]:
        nodes, unresolved = [], []
        for name in names:
            try:
                nodes.append(self._labels.node(name))
            except Unresolved as failure:
                unresolved.append({"input": name, **failure.details})
        nodes = list(dict.fromkeys(nodes + (self._built.tier0.tolist() if tier0 or not names else [])))
        answer: dict[str, Json] = {
            "targets": [ref["name"] or ref["key"] for ref in self._labels.refs(nodes).values()]
        }
        if unresolved:
            answer["unresolvedTargets"] = unresolved
        if unresolved and not nodes:
            answer |= {"found": False, "reason": " ".join(target["reason"] for target in unresolved)}
        return np.array(nodes, np.int32), answer

    def _about(self, drawn: list[list[Json]] | None = None) -> dict[str, Json]:
        diagram = {} if drawn is None else {"mermaid": flowchart(drawn)}
        return {"graph": self._built.size, "coverage": self._built.coverage, **diagram}
