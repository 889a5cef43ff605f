"""The graph while it is being built. Each rule adds its edges here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Ints
from .edges import EdgeList, Edges, Grants
from .nodes import Nodes


class Clause(NamedTuple):
    """Holds for a token that has `trustee` and all `companions`, and nothing in `denied`."""

    trustee: int
    denied: frozenset[int] = frozenset()
    companions: tuple[int, ...] = ()


class Conditional(NamedTuple):
    """Edges from a trustee that are open to only some of those who hold it."""

    clause: Clause
    targets: Ints
    grant: int


def ends_of(conditionals: Sequence[Conditional]) -> Edges:
    """Every target of every conditional. `source` is the conditional's position."""
    counts = [len(one.targets) for one in conditionals]
    targets = np.concatenate([np.empty(0, np.int32), *(one.targets for one in conditionals)])
    grants = np.array([one.grant for one in conditionals], np.int32)
    return Edges(
        np.repeat(np.arange(len(counts), dtype=np.int32), counts), targets, np.repeat(grants, counts)
    )


@dataclass
class Draft:
    nodes: Nodes
    grants: Grants = field(default_factory=Grants)
    edges: EdgeList = field(default_factory=EdgeList)
    conditionals: list[Conditional] = field(default_factory=list)
    dangling: int = 0
    """References to objects that the directory does not hold."""
    doubts: dict[str, int] = field(default_factory=dict)
    """How many objects were not fully understood, by cause."""

    @cached_property
    def domain_users(self) -> set[int]:
        """Each domain's Domain Users group."""
        return {self.nodes.find("DU", domain) for domain in self.nodes.tree.domains}

    def doubt(self, cause: str, count: int) -> None:
        if count:
            self.doubts[cause] = self.doubts.get(cause, 0) + count

    def link(self, source: Ints | int, target: Ints | int, kind: str, via: str, **detail: str) -> None:
        self.edges.add(source, target, self.grants.number(kind, via, fixed=False, **detail))

    def link_fixed(self, source: Ints | int, target: Ints | int, kind: str, via: str, rule: str) -> None:
        """An edge that follows from how the directory works, and from no setting."""
        self.edges.add(source, target, self.grants.number(kind, via, fixed=True, rule=rule))

    def state_of(self, row: int) -> int:
        """A new vertex that paths show as this object, and that gives only what its own edges do."""
        return int(self.nodes.vertices.add_states(self.nodes.of_row[[row]])[0])

    def nodes_at(self, rows: Ints) -> Ints:
        """The nodes of rows that references were resolved to. Those that failed, -1, are counted."""
        self.dangling += int((rows < 0).sum())
        return self.nodes.of_row[rows]
