"""Makes plain edges of those that depend on the whole token.

"Helpdesk may, unless you are also a Contractor" is no edge from Helpdesk, since some members cannot follow
it. So the groups that lead to Helpdesk are copied, as states, and the edge leaves from the copy. Only
accounts whose token passes get an edge into the copies. Every search then stays a plain one, and agrees with
the others. Rights that are split over two trustees work alike: only who can hold the first may enter the
copy of the second. Where joining one of the copied groups is itself limited by a Deny, those who may join
are copied in turn, under both Denies.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Ints, Mask
from .draft import Clause, Conditional
from .edges import Adjacency, EdgeList, Edges, Grants
from .nodes import Nodes, Vertices
from .search import Search

_SID_TYPES = ("wellKnown", "unknown")
MAX_LIMITED_JOINS = 2  # in a row; the sets of Denies along longer chains could multiply without bound


class Support(NamedTuple):
    """One way to a clause's companion."""

    search: Search
    """Leads back to all who can take it."""
    relied_on: Edges
    """The rest of the way: the joins that a Deny limits, and the edges between them."""


class _Copy(NamedTuple):
    """The holders of a clause, for a second time."""

    vertices: Ints
    """Those that were copied, sorted."""
    states: Ints
    is_open: Mask
    """Among them, the groups and containers that pass the clause."""
    ends: list[int]
    """What the clause's edges leave from."""


class Tokens:
    """Who holds a SID, or can come to."""

    def __init__(
        self, nodes: Nodes, grants: Grants, edges: Edges, conditionals: Sequence[Conditional] = ()
    ) -> None:
        self._nodes, self._grants, self._all_edges, self._conditionals = nodes, grants, edges, conditionals
        self._supports: dict[Clause, list[Support]] = {}
        self._holders: dict[tuple[int, str], Ints] = {}

    @cached_property
    def _is_group(self) -> Mask:
        nodes = self._nodes
        is_group = nodes.among_vertices(nodes.of_type("group") | nodes.is_stub)
        is_group[[node for node, stand_in in nodes.stand_ins.items() if stand_in.type in _SID_TYPES]] = True
        return is_group

    @cached_property
    def _admits(self) -> Mask:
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
        return edges[self._admits[edges.target] | self._grants.in_token[edges.grant]]

    @cached_property
    def inward(self) -> Adjacency:
        return Adjacency(self.edges.target, self.edges.source, self._nodes.vertices.count)

    @cached_property
    def usable(self) -> dict[str, Mask]:
        """The edges by which a token has a SID; can add it to itself; can be given it by its holder."""
        is_principal = self._is_group | self._nodes.among_vertices(self._nodes.is_account)
        has = self._grants.in_token[self.edges.grant] & is_principal[self.edges.source]
        chooses = self._grants.by_choice[self.edges.grant]
        joins = (is_principal | self._admits)[self.edges.source]
        return {"has": has, "chooses": has | chooses, "joins": joins}

    def search(self, trustee: int, how: str, barred: Ints | None = None) -> Search:
        """From a trustee back to its holders, never through `barred`."""
        return Search(self.inward, np.array([trustee]), usable=self.usable[how], barred=barred).finish()

    def holders(self, trustee: int, how: str) -> Ints:
        if (trustee, how) not in self._holders:
            self._holders[trustee, how] = self.search(trustee, how).vertices()
        return self._holders[trustee, how]

    def denied(self, clause: Clause) -> Ints:
        return np.concatenate([np.empty(0, np.int32), *(self.holders(sid, "has") for sid in clause.denied)])

    def always_holds(self, clause: Clause) -> bool:
        """Whether nobody who holds the trustee is denied. Taking edges away cannot change that."""
        if clause.companion is not None:
            return False
        return not np.isin(self.holders(clause.trustee, "chooses"), self.denied(clause)).any()

    def supports(self, clause: Clause) -> list[Support]:
        """The ways to hold a clause's companion."""
        assert clause.companion is not None
        first = Clause(clause.companion, clause.denied)
        if first not in self._supports:
            found, seen, level = [], {first}, [(first, EdgeList().joined())]
            for _ in range(MAX_LIMITED_JOINS + 1):
                waiting, level = level, []
                for current, relied_on in waiting:
                    search = self.search(current.trustee, "joins", self.denied(current))
                    found.append(Support(search, relied_on))
                    for joiners, groups, grant in self._limited_joins(current, search.vertices(), "joins"):
                        if joiners not in seen:
                            seen.add(joiners)
                            trail = np.array(search.trail(groups[0]), np.int32)
                            way = EdgeList([relied_on, self.edges[trail]])
                            way.add(joiners.trustee, groups[0], grant)
                            level.append((joiners, way.joined()))
            self._supports[first] = found
        return self._supports[first]

    @cached_property
    def _joins(self) -> Edges:
        """The conditional edges to what admits; `source` is the number of the conditional."""
        joins = EdgeList()
        for number, (_, targets, grant) in enumerate(self._conditionals):
            joins.add(number, targets[self._admits[targets]], grant)
        return joins.joined()

    def _limited_joins(self, clause: Clause, holders: Ints, how: str) -> Iterator[Conditional]:
        """The conditional edges to a clause's holders. Whoever follows one must pass both clauses."""
        joins = self._joins[np.isin(self._joins.target, holders)]
        if how == "chooses":
            joins = joins[self._grants.by_choice[joins.grant]]
        for number in np.unique(joins.source).tolist():
            own, _, grant = self._conditionals[number]
            both = Clause(own.trustee, own.denied | clause.denied)
            yield Conditional(both, joins.target[joins.source == number], grant)

    def unfold(self, vertices: Vertices) -> Edges:
        """The edges that stand for the conditionals."""
        inner, final = EdgeList(), EdgeList()
        copies: dict[tuple[Clause, Clause | None], _Copy] = {}
        # Each comes with the split clause that it serves, if any, whose companion its holders need too.
        level = [(one, None if one.clause.companion is None else one.clause) for one in self._conditionals]
        for _ in range(MAX_LIMITED_JOINS + 1):
            waiting, level = level, []
            for (clause, targets, grant), split in waiting:
                if (copy := copies.get((clause, split))) is None:
                    copy = copies[clause, split] = self._copy_holders(clause, split, vertices, inner)
                    for join in self._limited_joins(clause, copy.vertices, _how(split)):
                        states = copy.states[np.searchsorted(copy.vertices, join.targets)]
                        level.append((join._replace(targets=states), split))
                for end in copy.ends:
                    final.add(end, targets, grant)

        # Who controls a group can put any account in it, such as a new one that no Deny names.
        fresh = EdgeList()
        fresh.extend(self.edges[~self.usable["chooses"]])
        finals = final.joined()
        fresh.extend(finals[~self._grants.by_choice[finals.grant]])
        control = fresh.joined()
        inward = Adjacency(control.target, control.source, vertices.count)
        for copy in copies.values():
            groups, states = copy.vertices[copy.is_open], copy.states[copy.is_open]
            copied = control[inward.edges_at(groups)]
            inner.add(copied.source, np.repeat(states, inward.degrees(groups)), copied.grant)
        inner.extend(finals)
        return inner.joined()

    def _copy_holders(self, clause: Clause, split: Clause | None, vertices: Vertices, out: EdgeList) -> _Copy:
        how = _how(split)
        holders = np.sort(self.search(clause.trustee, how, self.denied(clause)).vertices())
        passes = np.ones(len(holders), bool)
        if split is not None:
            passes = np.any([support.search.has(holders) for support in self.supports(split)], axis=0)
        if not passes.any() and not np.isin(self._joins.target, holders).any():
            return _Copy(holders[:0], holders[:0], passes[:0], [])
        numbers = self.inward.edges_at(holders)
        edges = self.edges[numbers[self.usable[how][numbers]]]
        edges = edges[np.isin(edges.source, holders)]
        source, target = np.searchsorted(holders, edges.source), np.searchsorted(holders, edges.target)

        # An account needs no copy of its own, unless another carries its SID.
        admits = self._admits[holders]
        copied, is_open = admits.copy(), passes & admits
        copied[target] = True
        copies = np.full(len(holders), -1, np.int32)
        copies[copied] = vertices.add_states(holders[copied], starts=is_open[copied])
        accounts = np.where(passes & ~admits, holders, -1)
        for starts in (copies, accounts):
            out.add(starts[source], copies[target], edges.grant)
        at = np.searchsorted(holders, clause.trustee)
        return _Copy(holders[copied], copies[copied], is_open[copied], [int(copies[at]), int(accounts[at])])


def _how(split: Clause | None) -> str:
    """Two trustees may be joined in any way, since one account must end up with both."""
    return "chooses" if split is None else "joins"
