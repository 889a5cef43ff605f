"""What the parts of a build write to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..columns.arrays import Ints
from .edges import EdgeList, Grants
from .nodes import Nodes


class Clause(NamedTuple):
    """Holds for a token that has `trustee` and `companion`, and nothing in `denied`."""

    trustee: int
    denied: frozenset[int] = frozenset()
    companion: int | None = None


class Conditional(NamedTuple):
    """Edges from a trustee that are open to only some of those who hold it."""

    clause: Clause
    targets: Ints
    grant: int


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

    def doubt(self, cause: str, count: int) -> None:
        if count:
            self.doubts[cause] = self.doubts.get(cause, 0) + count

    def link(self, source: Ints | int, target: Ints | int, kind: str, via: str, **detail: str) -> None:
        self.edges.add(source, target, self.grants.number(kind, via, fixed=False, **detail))

    def link_fixed(self, source: Ints | int, target: Ints | int, kind: str, via: str, rule: str) -> None:
        """An edge that follows from how the directory works, and from no setting."""
        self.edges.add(source, target, self.grants.number(kind, via, fixed=True, rule=rule))

    def nodes_at(self, rows: Ints) -> Ints:
        """The nodes of rows that references were resolved to. Those that failed, -1, are counted."""
        self.dangling += int((rows < 0).sum())
        return self.nodes.of_row[rows]
