"""The results of the attack-path tools. They are worked out in a worker thread."""

from collections import Counter

import numpy as np

from watchword import Json

from ...columns.arrays import Ints
from ..build import ControlGraph
from ..kinds import KINDS
from .labels import Unresolved
from .mermaid import flowchart

Answer = dict[str, Json]

EXAMPLES = 10

_NO_PATH = (
    "No path of directory control leads there. Logon sessions, local administrators and certificate "
    "services are not in the graph, nor are the kinds in coverage.kindsWithoutSource."
)


class Answers:
    def __init__(self, built: ControlGraph) -> None:
        self._built, self._graph, self._labels = built, built.graph, built.labels

    def blast_radius(self, principal: str, max_depth: int, max_nodes: int, diagram: bool) -> Answer:
        try:
            node = self._labels.node(principal)
        except Unresolved as failure:
            return {"found": False, "principal": principal, **failure.details}
        spread = self._graph.reached_from(node, max_depth, max_nodes)
        paths = self._labels.paths(spread)
        return {
            "principal": self._labels.ref(node),
            "reachableCount": len(paths),
            "truncated": spread.truncated,
            **self._about(paths if diagram else None),
            "reachable": [{"node": path[-1]["to"], "depth": len(path), "path": path} for path in paths],
        }

    def control_path(self, start: str, end: str, max_depth: int, diagram: bool) -> Answer:
        ends = {}
        for argument, text in (("from", start), ("to", end)):
            try:
                ends[argument] = self._labels.node(text)
            except Unresolved as failure:
                return {"found": False, argument: text, **failure.details}
        answer = {argument: self._labels.ref(node) for argument, node in ends.items()}
        edges = self._graph.path(ends["from"], [ends["to"]])
        if edges is not None and len(edges) <= max_depth:
            path = self._labels.steps(edges)
            found = {"reachable": True, "hops": len(path), "path": path}
            return answer | found | self._about([path] if diagram else None)
        if edges is None:
            missing = {"truncated": None, "note": _NO_PATH + self._policy_caveat(ends["from"], ends["to"])}
        else:
            note = f"A path exists, but is longer than maxDepth. Ask with maxDepth {len(edges)}."
            missing = {"truncated": "depth", "note": note}
        return answer | {"reachable": False} | missing | self._about()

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

    def exposure(
        self, names: list[str], tier0: bool, max_depth: int, max_nodes: int, diagram: bool
    ) -> Answer:
        targets, answer = self._targets(names, tier0)
        if answer.get("found") is False:
            return answer
        spread = self._graph.reaching(targets, max_depth, max_nodes)
        paths = self._labels.paths(spread)
        return answer | {
            "exposedCount": len(paths),
            "truncated": spread.truncated,
            **self._about(paths if diagram else None),
            "exposedPrincipals": [
                {"node": path[-1]["from"], "depth": len(path), "path": path} for path in paths
            ],
        }

    def tier0(self, max_depth: int, max_nodes: int, diagram: bool) -> Answer:
        spread = self._graph.reaching(self._built.tier0, max_depth, max_nodes)
        paths = [path[::-1] for path in self._labels.paths(spread)]
        return {
            "truncated": spread.truncated,
            "builtinCount": len(self._built.tier0),
            "derivedCount": len(paths),
            "tier0Total": len(self._built.tier0) + len(paths),
            **self._about(paths if diagram else None),
            "builtin": [{"node": ref} for ref in self._labels.refs(self._built.tier0.tolist()).values()],
            "derived": [
                {"node": path[0]["from"], "hops": len(path), "escalationPath": path} for path in paths
            ],
        }

    def choke_points(self, names: list[str], tier0: bool, limit: int, seconds: float = 60) -> Answer:
        from .chokes import find_chokes

        targets, answer = self._targets(names, tier0)
        if answer.get("found") is False:
            return answer
        chokes = find_chokes(self._graph, targets, limit, seconds)
        return answer | {
            "exposedPrincipalCount": len(chokes.exposed),
            "cutOffTogether": len(chokes.cut_off_together),
            "truncated": None if chokes.complete else "candidates",
            **self._about(),
            "chokePoints": [self._choke_point(*choke) for choke in chokes.best],
        }

    def _choke_point(self, source: int, target: int, numbers: list[int], cut_off: Ints) -> Answer:
        nodes, ends = self._graph.nodes, self._labels.refs([source, target])
        names = {
            role: ends[node]["name"] or ends[node]["key"]
            for role, node in (("source", source), ("target", target))
        }
        grants = [self._graph.grants.all[number] for number in numbers]
        changes = [(KINDS[grant.kind].change or "").format(**names) for grant in grants]
        if any(grant.detail.get("inherited") for grant in grants):
            changes.append("An inherited entry is changed on the container that sets it.")
        if any(grant.via == "primaryGroup" for grant in grants):
            changes.append("It is the account's primary group, so give it another first.")
        return {
            "from": ends[source],
            "to": ends[target],
            "kind": grants[0].kind,
            "cutOff": len(cut_off),
            "cutOffByType": dict(
                Counter(nodes.type_names[code] for code in nodes.type_codes[cut_off].tolist())
            ),
            "examples": [ref["name"] for ref in self._labels.refs(cut_off[:EXAMPLES].tolist()).values()],
            "change": " ".join(dict.fromkeys(changes)),
            "grants": [{"kind": grant.kind, "via": grant.via, "detail": grant.detail} for grant in grants],
        }

    def _targets(self, names: list[str], tier0: bool) -> tuple[Ints, Answer]:
        nodes, unresolved = [], []
        for name in names:
            try:
                nodes.append(self._labels.node(name))
            except Unresolved as failure:
                unresolved.append({"input": name, **failure.details})
        nodes = list(dict.fromkeys(nodes + (self._built.tier0.tolist() if tier0 or not names else [])))
        answer: Answer = {"targets": [ref["name"] or ref["key"] for ref in self._labels.refs(nodes).values()]}
        if unresolved:
            answer["unresolvedTargets"] = unresolved
        if unresolved and not nodes:
            answer |= {"found": False, "reason": " ".join(target["reason"] for target in unresolved)}
        return np.array(nodes, np.int32), answer

    def _about(self, drawn: list[list[Json]] | None = None) -> Answer:
        diagram = {} if drawn is None else {"mermaid": flowchart(drawn)}
        return {"graph": self._built.size, "coverage": self._built.coverage, **diagram}
