"""Turns the edges that depend on the whole token into plain ones, so that every search stays simple.

"Helpdesk may, unless you are also a Contractor" is no edge from Helpdesk, since some members cannot follow
it. So the groups that lead to Helpdesk are copied, as states, and the edge leaves from the copy. Only
accounts whose token passes get an edge into the copies.

- Clauses of one trustee share copies: a state stands for a range of clauses (see `ranges`). A copy for each
  clause would take members times clauses edges.
- Where a right needs several trustees, only those who can hold the others may enter the copy.
- Where joining a copied group is itself limited by a Deny, those who may join are copied in turn, under
  both Denies.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Ints, distinct, expand, offsets_of
from .draft import Clause, Conditional, ends_of
from .edges import Adjacency, EdgeList, Edges
from .nodes import Vertices
from .ranges import WHOLE, DeniedRanges
from .tokens import MAX_LIMITED_JOINS, Tokens


class _Goal(NamedTuple):
    clause: Clause
    joint: Clause | None
    """The clause with companions that this one serves. Its holders need those companions too."""

    @property
    def how(self) -> str:
        """Several trustees may be joined in any way, since one account must end up with all."""
        return "chooses" if self.joint is None else "joins"


class _Join(NamedTuple):
    joiners: _Goal
    edges: Conditional
    """To the groups that they may join."""
    serves: _Goal


def unfold(tokens: Tokens, vertices: Vertices) -> Edges:
    """The edges that stand for the conditionals. New states are added to `vertices`."""
    leads_to: dict[_Goal, list[Conditional]] = defaultdict(list)
    for one in tokens.conditionals:
        leads_to[_Goal(one.clause, one.clause if one.clause.companions else None)].append(one)
    joins = _limited_joins(tokens, list(leads_to))
    goals: dict[tuple[int, Clause | None], list[_Goal]] = defaultdict(list)
    for goal in dict.fromkeys([*leads_to, *(join.joiners for join in joins)]):
        goals[goal.clause.trustee, goal.joint].append(goal)
    copies = {key: _Copies(tokens, each) for key, each in goals.items()}

    served = [copies[join.serves.clause.trustee, join.serves.joint] for join in joins]
    entrances = [copy.add_entrance(j.edges.targets, j.serves) for copy, j in zip(served, joins, strict=True)]
    inner, final = EdgeList(), EdgeList()
    for copy in copies.values():
        copy.build(vertices, inner)
    for copy, join, keys in zip(served, joins, entrances, strict=True):
        leads_to[join.joiners].append(join.edges._replace(targets=copy.states_of(keys)))
    for copy in copies.values():
        copy.add_final_edges(leads_to, final)

    # Who controls a group can put any account in it, such as a new one that no Deny names.
    finals = final.joined()
    to_groups = finals[finals.target < len(tokens.admits)]
    to_groups = to_groups[tokens.admits[to_groups.target] & ~tokens.grants.by_choice[to_groups.grant]]
    control = EdgeList([tokens.edges[~tokens.usable["chooses"]], to_groups]).joined()
    inward = Adjacency(control.target, control.source, vertices.count)
    for copy in copies.values():
        groups, states = copy.open_groups()
        copied = control[inward.edges_at(groups)]
        inner.add(copied.source, np.repeat(states, inward.degrees(groups)), copied.grant)
    inner.extend(finals)
    return inner.joined()


def _limited_joins(tokens: Tokens, goals: list[_Goal]) -> list[_Join]:
    joins, seen = [], set(goals)
    for _ in range(MAX_LIMITED_JOINS):
        waiting, goals = goals, []
        for goal in waiting:
            for edges in tokens.limited_joins(goal.clause, goal.how):
                joins.append(_Join(joiners := _Goal(edges.clause, goal.joint), edges, goal))
                if joiners not in seen:
                    seen.add(joiners)
                    goals.append(joiners)
    return joins


class _Copies:
    """The holders of one trustee, for a second time. A key is a holder with a range of the goals."""

    def __init__(self, tokens: Tokens, goals: list[_Goal]) -> None:
        self._tokens, self._trustee = tokens, goals[0].clause.trustee
        # Goals that deny the same large group come together, so that its members are barred from one range.
        sizes = tokens.denied_counts
        self._goals = sorted(goals, key=lambda goal: sorted((-sizes[sid], sid) for sid in goal.clause.denied))
        self._numbers = {goal: number for number, goal in enumerate(self._goals)}
        self._holders = tokens.holders(self._trustee, goals[0].how)
        self._ranges = DeniedRanges(tokens, [goal.clause.denied for goal in self._goals], self._holders)
        self._entrances: list[Ints] = []

    def add_entrance(self, groups: Ints, goal: _Goal) -> Ints:
        """The keys of these groups for one goal, which `build` will give states."""
        at, ranges = self._ranges.passed(
            groups, np.full(len(groups), self._ranges.single(self._numbers[goal]))
        )
        self._entrances.append(_keys(groups[at], ranges))
        return self._entrances[-1]

    def build(self, vertices: Vertices, out: EdgeList) -> None:
        tokens, holders, goal = self._tokens, self._holders, self._goals[0]
        numbers = tokens.inward.edges_at(holders)
        edges = tokens.edges[numbers[tokens.usable[goal.how][numbers]]]
        edges = edges[np.argsort(edges.source, kind="stable")]
        if goal.joint is not None:
            holders = holders[tokens.can_hold_companions(goal.joint, holders)]
        at, ranges = self._ranges.passed(holders, np.full(len(holders), WHOLE))
        passing, is_group = _keys(holders[at], ranges), tokens.admits[holders[at]]
        self._open, accounts = passing[is_group], passing[~is_group]
        self._trustee_itself = accounts[accounts >> 32 == self._trustee]

        # An account needs no copy of its own, unless another carries its SID.
        steps = [self._step(edges, accounts)]
        self._keys = fresh = distinct(np.concatenate([self._open, steps[0].target, *self._entrances]))
        while len(fresh):
            steps.append(self._step(edges, fresh))
            fresh = np.setdiff1d(distinct(steps[-1].target), self._keys, assume_unique=True)
            self._keys = np.sort(np.concatenate([self._keys, fresh]))
        self._states = vertices.add_states(self._keys >> 32, starts=np.isin(self._keys, self._open))
        for step in steps:
            sources = step.source >> 32 if step is steps[0] else self.states_of(step.source)
            out.add(sources, self.states_of(step.target), step.grant)

    def states_of(self, keys: Ints) -> Ints:
        return self._states[np.searchsorted(self._keys, keys)]

    def open_groups(self) -> tuple[Ints, Ints]:
        """The groups and containers that pass, and their states."""
        return self._open >> 32, self.states_of(self._open)

    def add_final_edges(self, leads_to: dict[_Goal, list[Conditional]], out: EdgeList) -> None:
        """From each copy of the trustee to the targets of every goal in its range."""
        each = [leads_to[goal] for goal in self._goals]
        ends = ends_of([one for some in each for one in some])
        offsets = np.searchsorted(ends.source, offsets_of(np.array([len(some) for some in each])))
        copied = self._keys[self._keys >> 32 == self._trustee]
        sources = np.concatenate([self.states_of(copied), self._trustee_itself >> 32])
        low, high = self._ranges.bounds(np.concatenate([copied, self._trustee_itself]) & 0xFFFFFFFF)
        counts = offsets[high] - offsets[low]
        chosen = expand(offsets[low], counts)
        out.add(np.repeat(sources, counts), ends.target[chosen], ends.grant[chosen])

    def _step(self, edges: Edges, keys: Ints) -> Edges:
        """The edges one step on from some keys, as edges between keys. `edges` are sorted by source."""
        first = np.searchsorted(edges.source, keys >> 32)
        counts = np.searchsorted(edges.source, keys >> 32, side="right") - first
        taken, keys = expand(first, counts), np.repeat(keys, counts)
        targets = edges.target[taken]
        at, ranges = self._ranges.passed(targets, keys & 0xFFFFFFFF)
        return Edges(keys[at], _keys(targets[at], ranges), edges.grant[taken[at]])


def _keys(vertices: Ints, ranges: Ints) -> Ints:
    return vertices.astype(np.int64) << 32 | ranges
