"""The finished graph."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..columns.arrays import Ints, Mask
from .draft import Conditional
from .edges import Adjacency, EdgeList, Edges, Grants
from .nodes import Nodes
from .search import Reach, Search, nearest_first, shortest_path
from .tokens import Tokens
from .unfold import unfold


class Graph:
    def __init__(
        self, nodes: Nodes, grants: Grants, firm: Edges, conditionals: Sequence[Conditional]
    ) -> None:
        self.nodes, self.grants, self.conditionals = nodes, grants, conditionals
        self.edges, vertices = firm, nodes.vertices.copy()
        if conditionals:
            unfolded = unfold(Tokens(nodes, grants, firm, conditionals), vertices)
            self.edges = EdgeList([firm, unfolded]).joined()
        self.firm = self.edges[: len(firm)]
        """The edges that hold whatever else is in a token."""
        self.node_of, self.arrives, self.starts = vertices.columns()

    @cached_property
    def outward(self) -> Adjacency:
        return Adjacency(self.edges.source, self.edges.target, len(self.node_of))

    @cached_property
    def inward(self) -> Adjacency:
        return Adjacency(self.edges.target, self.edges.source, len(self.node_of))

    def search_from(self, nodes: Ints) -> Search:
        return Search(self.outward, self.states_of(nodes, self.starts))

    def search_to(self, nodes: Ints) -> Search:
        return Search(self.inward, self.states_of(nodes, self.arrives))

    def reached_from(self, node: int, max_depth: int | None) -> Reach:
        search = self.search_from(np.array([node]))
        return Reach(search, *nearest_first(search, self.node_of, self.arrives, max_depth))

    def reaching(self, nodes: Ints, max_depth: int | None) -> Reach:
        search = self.search_to(nodes)
        return Reach(search, *nearest_first(search, self.node_of, self.starts, max_depth))

    def path(self, source: int, targets: Sequence[int]) -> list[int] | None:
        return shortest_path(
            self.search_from(np.array([source])), self.search_to(np.array(targets, np.int32))
        )

    def token(self, node: int) -> Search:
        """Finds every SID that a principal's token holds."""
        return Search(self.outward, np.array([node]), usable=self._in_token).finish()

    def states_of(self, nodes: Ints, wanted: Mask) -> Ints:
        first = self.nodes.vertices.row_count
        states = first + np.flatnonzero(wanted[first:] & np.isin(self.node_of[first:], nodes))
        return np.unique(np.concatenate([nodes, states]))

    @cached_property
    def _in_token(self) -> Mask:
        usable = self.grants.in_token[self.edges.grant]
        usable[len(self.firm) :] = False
        return usable
