"""Edges as three arrays, and an index that finds those at a vertex."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from watchword import Json

from ..columns.arrays import Ints, Mask, expand, offsets_of
from .kinds import BY_CHOICE, IN_TOKEN, KINDS


class Grant(NamedTuple):
    """Why an edge exists. Many edges share one."""

    kind: str
    via: str
    detail: dict[str, Json]
    removable: bool


class Grants:
    def __init__(self) -> None:
        self.all: list[Grant] = []
        self._numbers: dict[object, int] = {}

    def number(self, kind: str, via: str, *, fixed: bool = False, **detail: str | bool) -> int:
        """`fixed` marks an edge that nobody can remove, of a kind that usually can be."""
        key = (kind, via, *detail.items())
        if key not in self._numbers:
            self._numbers[key] = len(self.all)
            self.all.append(Grant(kind, via, detail, not fixed and KINDS[kind].change is not None))
        return self._numbers[key]

    def where(self, test: Callable[[Grant], bool]) -> Mask:
        return np.fromiter(map(test, self.all), bool, len(self.all))

    # These are for a finished table, and keep a search from going through it again.
    @cached_property
    def removable(self) -> Mask:
        return self.where(lambda grant: grant.removable)

    @cached_property
    def in_token(self) -> Mask:
        return self.where(lambda grant: grant.kind in IN_TOKEN)

    @cached_property
    def by_choice(self) -> Mask:
        return self.where(lambda grant: grant.kind in BY_CHOICE)


@dataclass(frozen=True)
class Edges:
    source: Ints
    target: Ints
    grant: Ints

    def __len__(self) -> int:
        return len(self.source)

    def __getitem__(self, which: Ints | Mask | slice) -> "Edges":
        return Edges(self.source[which], self.target[which], self.grant[which])


@dataclass
class EdgeList:
    """Gathers edges. Of two equally short routes, a search takes the edge that was added first."""

    _parts: list[Edges] = field(default_factory=list)

    def add(self, source: Ints | int, target: Ints | int, grant: Ints | int) -> None:
        """Single values are repeated. Edges with an end of -1 are left out."""
        columns = (np.atleast_1d(np.asarray(part, np.int32)) for part in (source, target, grant))
        edges = Edges(*np.broadcast_arrays(*columns))
        kept = (edges.source >= 0) & (edges.target >= 0)
        self.extend(edges if kept.all() else edges[kept])

    def extend(self, edges: Edges) -> None:
        self._parts.append(edges)

    def joined(self) -> Edges:
        if len(self._parts) != 1:
            columns = (
                [getattr(part, name) for part in self._parts] for name in ("source", "target", "grant")
            )
            self._parts = [Edges(*(np.concatenate([np.empty(0, np.int32), *column]) for column in columns))]
        return self._parts[0]


class Adjacency:
    """Edges by one of their ends, `near`."""

    def __init__(self, near: Ints, far: Ints, vertex_count: int) -> None:
        self.near, self.far, self.vertex_count = near, far, vertex_count
        self._offsets = offsets_of(np.bincount(near, minlength=vertex_count))
        # Sorting (vertex, edge) packed into one integer is several times faster than a stable argsort.
        packed = near.astype(np.int64)
        packed <<= 32
        packed |= np.arange(len(near), dtype=np.int32)
        packed.sort()
        self._edges = packed.astype(np.int32)

    def degrees(self, vertices: Ints) -> Ints:
        return self._offsets[vertices + 1] - self._offsets[vertices]

    def edges_at(self, vertices: Ints) -> Ints:
        return self._edges[expand(self._offsets[vertices], self.degrees(vertices))]
