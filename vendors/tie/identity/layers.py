"""The three ways in which a deviance can concern an object."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from watchword import Json

from ..directory.names import domain_names
from ..graph.build import ControlGraph
from ..security.sids import AUTHENTICATED_USERS, BUILTIN_USERS, EVERYONE, is_issued_by_domain
from .deviance import Mention, attributes_of
from .index import DevianceIndex

_OBJECT_NAMES = ("ObjectName", "Cn", "AccountCn", "DistinguishedName")
_WITH_AUTHENTICATED_USERS = (EVERYONE, BUILTIN_USERS)


class Concern(NamedTuple):
    deviance: Json
    layer: str
    extra: dict[str, Json]
    """What the layer adds to the deviance's entry."""


class Layers:
    def __init__(self, built: ControlGraph, index: DevianceIndex) -> None:
        self._graph, self._labels, self._index = built.graph, built.labels, index
        self._nodes, self._directory = built.graph.nodes, built.graph.nodes.directory
        self._scopes = {node: number for (_, number), node in self._nodes.scoped.items()}

    def of(self, row: int, layer: str) -> Iterator[Concern]:
        return {"target": self._target, "trustee": self._trustee, "inherited": self._inherited}[layer](row)

    def _filed_on(self, row: int) -> list[Json]:
        return self._index.by_object.get(int(self._directory.ids[row]), [])

    def _target(self, row: int) -> Iterator[Concern]:
        node = self._nodes.of_row[row]
        twins = np.flatnonzero(self._nodes.of_row == node).tolist() if node >= 0 else [row]
        return (Concern(deviance, "target", {}) for twin in twins for deviance in self._filed_on(twin))

    def _inherited(self, row: int) -> Iterator[Concern]:
        for depth, ancestor in enumerate(self._nodes.tree.ancestors(row), 1):
            if deviances := self._filed_on(ancestor):
                name = self._labels.ref(ancestor)["name"]
                counterpart = {
                    "role": "partition",
                    "name": name,
                    "objectId": int(self._directory.ids[ancestor]),
                    "dn": self._directory.get(ancestor, "distinguishedname"),
                    "resolvedFrom": f"container-inheritance (depth {depth})",
                }
                context = f"Filed on {name}, a container above this identity."
                extra = {"counterpart": counterpart, "deeplinkContext": context}
                yield from (Concern(deviance, "inherited", extra) for deviance in deviances)

    def _trustee(self, row: int) -> Iterator[Concern]:
        if (node := int(self._nodes.of_row[row])) < 0:
            return
        token = self._graph.token(node)
        by_deviance: dict[int, list[tuple[int, Mention]]] = {}
        for holder, ref in self._labels.refs(token.vertices().tolist()).items():  # nearest first
            for name in self._names(holder, ref):
                for deviance, mention in self._index.by_trustee.get(name, ()):
                    if self._in_scope(holder, name, deviance):
                        by_deviance.setdefault(deviance["id"], []).append((holder, mention))
        for number, matches in by_deviance.items():
            deviance, (holder, nearest) = self._index.deviances[number], matches[0]
            counterpart = self._victim(deviance) | {"resolvedFrom": nearest.source}
            if rights := list(dict.fromkeys(right for _, mention in matches for right in mention.rights)):
                counterpart["grantedRights"] = rights
            context = f"Filed on {counterpart['name']}. This identity is a trustee named in it."
            extra: dict[str, Json] = {"counterpart": counterpart, "deeplinkContext": context}
            if holder != node:
                extra["throughGroups"] = [
                    step["to"] for step in self._labels.steps(token.trail(holder)[::-1])
                ]
            yield Concern(deviance, "trustee", extra)

    def _names(self, node: int, ref: Json) -> list[str]:
        """All that a deviance might call a principal, lower-cased."""
        names = [ref["key"].partition("@")[0]]
        if names[0].upper() == AUTHENTICATED_USERS:
            # These are in every such token, but have a node only if the directory names them.
            scope = self._scopes.get(node)
            names += [sid for sid in _WITH_AUTHENTICATED_USERS if (sid, scope) not in self._nodes.scoped]
        if node not in self._nodes.stand_ins:
            names += self._directory.column("distinguishedname").of(node)
            prefixes = [
                "",
                *(f"{name}\\" for name in domain_names(self._directory, self._nodes.domain(node))),
            ]
            names += [f"{prefix}{ref['name']}" for prefix in prefixes]
        return [str(name).lower() for name in names]

    def _in_scope(self, node: int, name: str, deviance: Json) -> bool:
        """A built-in SID, or a name without a domain, means the one in the deviance's own domain."""
        if is_issued_by_domain(name.upper()) or "=" in name or "\\" in name:
            return True
        number = self._scopes.get(node)
        if number is None:
            number = -1 if node in self._nodes.stand_ins else self._nodes.domain(node).number
        domain_of, row = self._nodes.tree.domain_of, self._directory.row_of_id(deviance["adObjectId"])
        if row is None:
            return number in domain_of[self._directory.directory_ids == deviance.get("directoryId")]
        return bool(domain_of[row] == number)

    def _victim(self, deviance: Json) -> dict[str, Json]:
        attributes, row = attributes_of(deviance), self._directory.row_of_id(deviance["adObjectId"])
        name = next(filter(None, map(attributes.get, _OBJECT_NAMES)), None)
        dn: Json = attributes.get("DistinguishedName")
        if row is not None:
            name, dn = (
                name or self._labels.ref(row)["name"],
                self._directory.get(row, "distinguishedname") or dn,
            )
        return {"role": "target", "name": name, "objectId": deviance["adObjectId"], "dn": dn}
