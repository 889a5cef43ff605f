"""Who holds a SID in their token, or can come to hold it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Ints, Mask, distinct, expand
from .draft import Clause, Conditional, ends_of
from .edges import Adjacency, EdgeList, Edges, Grants
from .nodes import Nodes
from .search import Search

_SID_TYPES = ("wellKnown", "unknown")
MAX_LIMITED_JOINS = 2  # in a row; the sets of Denies along longer chains could multiply without bound


class Support(NamedTuple):
    """One way to hold a companion."""

    search: Search
    """Leads back to all who can take it."""
    relied_on: Edges
    """The rest of the way: the joins that a Deny limits, and the edges between them."""


class Tokens:
    def __init__(
        self, nodes: Nodes, grants: Grants, edges: Edges, conditionals: Sequence[Conditional] = ()
    ) -> None:
        self._nodes, self.grants, self._all_edges, self.conditionals = nodes, grants, edges, conditionals
        self._supports: dict[Clause, list[Support]] = {}
        self._joins_to: dict[tuple[int, str], list[Conditional]] = {}
        self._holders: dict[tuple[int, str], Ints] = {}

    @cached_property
    def _is_group(self) -> Mask:
        nodes = self._nodes
        is_group = nodes.among_vertices(nodes.of_type("group") | nodes.is_stub)
        is_group[[node for node, stand_in in nodes.stand_ins.items() if stand_in.type in _SID_TYPES]] = True
        return is_group

    @cached_property
    def admits(self) -> Mask:
        """Control of these can put an account into a group: the groups, and the containers above them."""
        nodes, parent = self._nodes, self._nodes.tree.parent
        above, rows = np.zeros(len(parent), bool), np.flatnonzero(nodes.of_type("group"))
        while len(rows := np.unique(parent[rows][parent[rows] >= 0])):
            above[rows] = True
        return self._is_group | nodes.among_vertices(above & ~nodes.of_type("domain") & ~nodes.is_account)

    @cached_property
    def edges(self) -> Edges:
        """Those that end at something a token can hold, or at a container of groups."""
        edges = self._all_edges
        return edges[self.admits[edges.target] | self.grants.in_token[edges.grant]]

    @cached_property
    def inward(self) -> Adjacency:
        return Adjacency(self.edges.target, self.edges.source, self._nodes.vertices.count)

    @cached_property
    def usable(self) -> dict[str, Mask]:
        """The edges by which a token has a SID; can add it to itself; can be given it by its holder."""
        is_principal = self._is_group | self._nodes.among_vertices(self._nodes.is_account)
        has = self.grants.in_token[self.edges.grant] & is_principal[self.edges.source]
        chooses = self.grants.by_choice[self.edges.grant]
        joins = (is_principal | self.admits)[self.edges.source]
        return {"has": has, "chooses": has | chooses, "joins": joins}

    def search(self, trustee: int, how: str, barred: Ints | None = None) -> Search:
        """From a trustee back to its holders, never through `barred`."""
        return Search(self.inward, np.array([trustee]), usable=self.usable[how], barred=barred).finish()

    def holders(self, trustee: int, how: str) -> Ints:
        if (trustee, how) not in self._holders:
            self._holders[trustee, how] = self.search(trustee, how).vertices()
        return self._holders[trustee, how]

    def holders_of_each(self, sids: Ints) -> tuple[Ints, Ints]:
        """For SIDs that clauses deny: a position in `sids`, and a vertex whose token has that SID."""
        pairs, sids = self._denied_holders, sids.astype(np.int64)
        first = np.searchsorted(pairs, sids << 32)
        counts = np.searchsorted(pairs, sids + 1 << 32) - first
        return np.repeat(np.arange(len(sids)), counts), pairs[expand(first, counts)] & 0xFFFFFFFF

    def denied(self, sids: Iterable[int]) -> Ints:
        """The vertices whose token has any of these SIDs, which clauses deny."""
        return self.holders_of_each(np.fromiter(sids, np.int64))[1]

    @cached_property
    def denied_sids(self) -> set[int]:
        return {sid for one in self.conditionals for sid in one.clause.denied}

    @cached_property
    def denied_counts(self) -> dict[int, int]:
        """How many hold each denied SID."""
        sids, counts = np.unique(self._denied_holders >> 32, return_counts=True)
        return dict(zip(sids.tolist(), counts.tolist(), strict=True))

    @cached_property
    def _denied_holders(self) -> Ints:
        """Sorted pairs of a denied SID and a holder, packed. One search finds them for all the SIDs."""
        sids = np.array(sorted(self.denied_sids), np.int64)
        pairs = fresh = sids << 32 | sids
        while len(fresh):
            vertices = fresh & 0xFFFFFFFF
            numbers = self.inward.edges_at(vertices)
            found = np.repeat(fresh >> 32, self.inward.degrees(vertices)) << 32 | self.edges.source[numbers]
            fresh = np.setdiff1d(distinct(found[self.usable["has"][numbers]]), pairs, assume_unique=True)
            pairs = np.sort(np.concatenate([pairs, fresh]))
        return pairs

    def can_hold_companions(self, clause: Clause, vertices: Ints) -> Mask:
        can = np.ones(len(vertices), bool)
        for companion in clause.companions:
            can &= np.any(
                [way.search.has(vertices) for way in self.supports(companion, clause.denied)], axis=0
            )
        return can

    def supports(self, companion: int, denied: frozenset[int]) -> list[Support]:
        """The ways to hold a companion."""
        first = Clause(companion, denied)
        if first not in self._supports:
            found, seen, level = [], {first}, [(first, EdgeList().joined())]
            for _ in range(MAX_LIMITED_JOINS + 1):
                waiting, level = level, []
                for current, relied_on in waiting:
                    search = self.search(current.trustee, "joins", self.denied(current.denied))
                    found.append(Support(search, relied_on))
                    for joiners, groups, grant in self.limited_joins(current, "joins"):
                        if joiners not in seen and len(usable := groups[search.has(groups)]):
                            seen.add(joiners)
                            trail = np.array(search.trail(usable[0]), np.int32)
                            way = EdgeList([relied_on, self.edges[trail]])
                            way.add(joiners.trustee, usable[0], grant)
                            level.append((joiners, way.joined()))
            self._supports[first] = found
        return self._supports[first]

    def limited_joins(self, clause: Clause, how: str) -> Iterator[Conditional]:
        """The conditional edges to a clause's holders. Whoever follows one must pass both clauses."""
        if (clause.trustee, how) not in self._joins_to:
            joins = self._joins[np.isin(self._joins.target, self.holders(clause.trustee, how))]
            if how == "chooses":
                joins = joins[self.grants.by_choice[joins.grant]]
            numbers, starts = np.unique(joins.source, return_index=True)
            each = zip(numbers.tolist(), np.split(joins.target, starts[1:]), strict=False)
            self._joins_to[clause.trustee, how] = [self.conditionals[n]._replace(targets=t) for n, t in each]
        for own, groups, grant in self._joins_to[clause.trustee, how]:
            yield Conditional(Clause(own.trustee, own.denied | clause.denied), groups, grant)

    @cached_property
    def _joins(self) -> Edges:
        ends = ends_of(self.conditionals)
        return ends[self.admits[ends.target]]
