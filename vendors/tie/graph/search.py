"""Breadth-first search over arrays, a whole level at a time."""

from typing import NamedTuple

import numpy as np

from watchword import pause

from ..columns.arrays import Ints, Mask
from .edges import Adjacency

_UNSEEN, _BARRED, _START, _FIRST_EDGE = range(4)


class Search:
    def __init__(
        self, adjacency: Adjacency, starts: Ints, *, usable: Mask | None = None, barred: Ints | None = None
    ) -> None:
        self._adjacency, self._usable = adjacency, usable
        # How each vertex was reached. Zeros cost nothing until they are written, so a small search is cheap.
        self._marks = np.zeros(adjacency.vertex_count, np.int32)
        if barred is not None:
            self._marks[barred] = _BARRED
        starts = starts[self._marks[starts] == _UNSEEN]
        self._marks[starts] = _START
        self.levels: list[Ints] = [starts.astype(np.int32)]

    def advance(self) -> Ints:
        """Goes one step further, and returns the vertices that are new."""
        pause()
        edges = self._adjacency.edges_at(self.levels[-1])
        if self._usable is not None:
            edges = edges[self._usable[edges]]
        ends = self._adjacency.far[edges]
        unseen = self._marks[ends] == _UNSEEN
        marks, ends = edges[unseen] + _FIRST_EDGE, ends[unseen]
        self._marks[ends[::-1]] = marks[::-1]  # the last write stays, so the first edge wins
        self.levels.append(ends[self._marks[ends] == marks])
        return self.levels[-1]

    def finish(self) -> "Search":
        while len(self.levels[-1]):
            self.advance()
        return self

    def cost_of_advance(self) -> int:
        return int(self._adjacency.degrees(self.levels[-1]).sum())

    def vertices(self) -> Ints:
        return np.concatenate(self.levels)

    def has(self, vertices: Ints) -> Mask:
        return self._marks[vertices] >= _START

    def edges_to(self, vertices: Ints) -> Ints:
        """The edge that reached each; negative for a start."""
        return self._marks[vertices] - _FIRST_EDGE

    def parents_of(self, vertices: Ints) -> Ints:
        """The vertex from which each was reached. None of them may be a start."""
        return self._adjacency.near[self.edges_to(vertices)]

    def trail(self, vertex: int) -> list[int]:
        """The edges from a vertex back to a start."""
        edges = []
        while (edge := int(self._marks[vertex]) - _FIRST_EDGE) >= 0:
            edges.append(edge)
            vertex = int(self._adjacency.near[edge])
        return edges


def nearest_first(search: Search, node_of: Ints, counts: Mask, max_depth: int | None) -> tuple[Ints, bool]:
    """One vertex for each node that the search finds, and whether `max_depth` left a node out."""
    listed = np.zeros(len(node_of), bool)
    listed[node_of[search.levels[0]]] = True
    # A node may come as several of its states. The first is kept.
    first = np.zeros(len(node_of), np.int32)
    found: list[Ints] = [np.empty(0, np.int32)]
    while len(level := search.advance()):
        level = level[counts[level] & ~listed[node_of[level]]]
        if len(level) and max_depth is not None and len(search.levels) - 1 > max_depth:
            return np.concatenate(found), True
        nodes = node_of[level]
        first[nodes[::-1]] = level[::-1]
        listed[nodes] = True
        found.append(level[first[nodes] == level])
    return np.concatenate(found), False


def shortest_path(forward: Search, backward: Search) -> list[int] | None:
    """The edges of a shortest path between two searches' starts, growing whichever side is cheaper."""
    meetings = forward.levels[0][backward.has(forward.levels[0])]
    while not len(meetings):
        grown, other = sorted((forward, backward), key=Search.cost_of_advance)
        if not len(level := grown.advance()):
            return None
        meetings = level[other.has(level)]
    # The sides had not met before, so every meeting is on the other's last level and equally near.
    return forward.trail(int(meetings[0]))[::-1] + backward.trail(int(meetings[0]))


class Reach(NamedTuple):
    search: Search
    found: Ints
    """One vertex for each node that was found, nearest first."""
    cut_by_depth: bool
