"""Nodes and edges as results show them, and nodes by the names that callers give."""

from collections.abc import Iterable, Sequence

import numpy as np

from watchword import Json

from ...columns.arrays import Ints
from ...columns.column import Column
from ...directory.names import SID, find_rows, unresolved
from ...directory.tree import leaf_name
from ...security.sids import label
from ..model import Graph
from ..search import Search

Ref = dict[str, Json]


class Unresolved(Exception):
    """A name stands for no node, or for several."""

    def __init__(self, details: dict[str, Json]) -> None:
        super().__init__(details["reason"])
        self.details = details


class Labels:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._nodes, self._directory = graph, graph.nodes, graph.nodes.directory
        self._columns = [
            self._directory.column(name) for name in ("objectsid", "samaccountname", "distinguishedname")
        ]
        self._type_names = [*self._nodes.type_names, None]
        self._by_label: dict[str, list[int]] = {}
        """The nodes whose key or name no attribute holds."""
        special = sorted({*self._nodes.stand_ins, *self._nodes.scoped.values()})
        for node, ref in self.refs(special).items():
            is_named = node in self._nodes.stand_ins or self._nodes.is_stub[node]
            names = {ref["key"], ref["key"].partition("@")[0], ref["name"] if is_named else None}
            for name in filter(None, names):
                self._by_label.setdefault(name.lower(), []).append(node)

    def node(self, text: str) -> int:
        name = text.strip().lower().removeprefix("nt authority\\")
        special = self._by_label.get(name, [])
        rows = [] if special and SID.match(name) else find_rows(self._directory, text)
        nodes = sorted(set(self._nodes.of_row[rows].tolist()) - {-1}) or special
        if len(nodes) == 1:
            return nodes[0]
        if rows and not nodes:
            raise Unresolved({"reason": f"{text!r} is a deleted object or a file, and is not in the graph."})
        if any(node in self._nodes.stand_ins for node in nodes):
            reason = f"{text!r} fits {len(nodes)} objects. Ask again with one candidate's key."
            raise Unresolved({"reason": reason, "candidates": list(self.refs(nodes).values())})
        details = unresolved(self._directory, text, nodes)
        for candidate in details.get("candidates", ()):
            candidate |= self.ref(self._directory.row_of_id(candidate["objectId"]) or 0)
        raise Unresolved(details)

    def ref(self, node: int) -> Ref:
        return self.refs([node])[node]

    def refs(self, nodes: Iterable[int]) -> dict[int, Ref]:
        nodes, stand_ins = list(nodes), self._nodes.stand_ins
        rows = np.array([node for node in nodes if node not in stand_ins], np.int32)
        texts = (_texts(column, rows) for column in self._columns)
        types = map(self._type_names.__getitem__, self._nodes.type_codes[rows].tolist())
        made = map(self._row_ref, rows.tolist(), types, *texts)
        return {node: stand_ins[node]._asdict() if node in stand_ins else next(made) for node in nodes}

    def _row_ref(
        self, row: int, type_name: str | None, sid: str | None, name: str | None, dn: str | None
    ) -> Ref:
        if sid is None:
            key = self._directory.object_id(row)
        else:
            key = (
                sid.lower()
                if sid.startswith("S-1-5-21-")
                else self._nodes.key(sid.upper(), self._nodes.domain(row))
            )
        if type_name == "domain":
            name = self._nodes.domain(row).dns
        elif name is None:
            name = leaf_name(dn) if dn else str(self._directory.get(row, "cn") or key)
            name = (
                f"OU:{name}"
                if type_name == "ou"
                else label(name)
                if SID.fullmatch(name) and label(name)
                else name
            )
        classes = [type_name] if type_name else self._directory.column("objectclass").of(row) or ["unknown"]
        return {"key": key, "name": name, "type": classes[-1]}

    def count_by_type(self, nodes: Ints) -> dict[str, int]:
        """Objects of other classes, and identities that have no object, count as `other`."""
        codes = self._nodes.type_codes[nodes[nodes < len(self._directory)]]
        counts = np.bincount(codes[codes >= 0], minlength=len(self._nodes.type_names)).tolist()
        by_type = dict(zip(self._nodes.type_names, counts, strict=True)) | {"other": len(nodes) - sum(counts)}
        return {name: count for name, count in by_type.items() if count}

    def steps(self, edges: Sequence[int] | Ints) -> list[Json]:
        graph, chosen = self._graph, self._graph.edges[np.array(edges, np.int32)]
        sources, targets = graph.node_of[chosen.source].tolist(), graph.node_of[chosen.target].tolist()
        refs = self.refs({*sources, *targets})
        grants = map(graph.grants.all.__getitem__, chosen.grant.tolist())
        return [
            {
                "from": refs[source],
                "to": refs[target],
                "kind": grant.kind,
                "via": grant.via,
                "detail": grant.detail,
            }
            for source, target, grant in zip(sources, targets, grants, strict=True)
        ]

    def paths(self, search: Search, found: Ints) -> list[list[Json]]:
        """For each vertex in `found`, the steps that lead to it from the search's start."""
        wanted, level = [found], found
        while len(level):
            level = np.unique(search.parents_of(level))
            wanted.append(level := level[search.edges_to(level) >= 0])
        vertices = np.unique(np.concatenate(wanted))
        steps = self.steps(search.edges_to(vertices))
        before = dict(
            zip(vertices.tolist(), zip(search.parents_of(vertices).tolist(), steps, strict=True), strict=True)
        )
        paths = []
        for vertex in found.tolist():
            path = []
            while vertex in before:
                vertex, step = before[vertex]
                path.append(step)
            paths.append(path[::-1])
        return paths


def _texts(column: Column, rows: Ints) -> list[str | None]:
    codes = column.first[rows]
    texts = iter(column.texts.take(codes[codes >= 0]).to_pylist())
    return [next(texts) if present else None for present in (codes >= 0).tolist()]
