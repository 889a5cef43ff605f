"""The graph's vertices: one for each object, stand-ins for SIDs that have none, and states.

A node can be held in more than one way: whoever may link a policy to an OU does not control the OU. Each
further way is a vertex of its own, a state, which results show as the node that it belongs to.
"""

import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from ..columns.arrays import Ints, Mask, as_mask
from ..directory.flags import controller_rows, flagged
from ..directory.model import Directory
from ..directory.tree import Domain, Tree
from ..security.sids import is_issued_by_domain, label, spelt_out

# An object has the first of these types that its classes allow.
_TYPES = {
    "computer": "computer",
    "group": "group",
    "user": "user",
    "organizationalUnit": "ou",
    "groupPolicyContainer": "gpo",
    "domainDNS": "domain",
}


class StandIn(NamedTuple):
    key: str
    name: str | None
    type: str


class Vertices:
    """Vertex numbers start with the directory's rows."""

    def __init__(self, row_count: int) -> None:
        self.row_count = self.count = row_count
        self._parts = [(np.arange(row_count, dtype=np.int32), *[np.ones(row_count, bool)] * 2)]

    def add_node(self) -> int:
        return int(self.add_states(np.array([self.count]), arrives=True, starts=True)[0])

    def add_states(self, nodes: Ints, *, arrives: bool = False, starts: bool | Mask = False) -> Ints:
        """`arrives`: to reach the state is to reach its node. `starts`: who has the node has the state."""
        size = len(nodes)
        self._parts.append((nodes.astype(np.int32), np.full(size, arrives), np.full(size, starts)))
        self.count += size
        return np.arange(self.count - size, self.count, dtype=np.int32)

    def columns(self) -> tuple[Ints, Mask, Mask]:
        """Each vertex's node, `arrives` and `starts`."""
        if len(self._parts) > 1:
            self._parts = [tuple(map(np.concatenate, zip(*self._parts, strict=True)))]
        node, arrives, starts = self._parts[0]
        return node, arrives, starts

    def copy(self) -> "Vertices":
        twin = copy.copy(self)
        twin._parts = list(self._parts)
        return twin


class Nodes:
    def __init__(self, directory: Directory) -> None:
        self.directory, self.tree = directory, directory.derived(Tree)
        self.vertices = Vertices(len(directory))
        self.stand_ins: dict[int, StandIn] = {}
        self.scoped: dict[tuple[str, int], int] = {}
        """The nodes of SIDs that mean something else in each domain, by SID and domain number."""
        self._issued: dict[str, int] = {}
        classes = directory.column("objectclass")
        self.type_names = list(_TYPES.values())
        self.type_codes = np.full(len(directory), -1, np.int8)
        for code, name in reversed(list(enumerate(_TYPES))):
            self.type_codes[classes.equals(name)] = code
        self.is_stub = classes.equals("foreignSecurityPrincipal")
        self.type_codes[self.is_stub] = -1
        self.is_live = ~directory.is_deleted & ~directory.column("type").equals("SYSVOL")
        self.of_row = self._merge_twins()
        """Each row's node, then -1, so that a row of -1 stays -1."""

    def of_type(self, *types: str) -> Mask:
        """Among rows."""
        return np.isin(self.type_codes, [self.type_names.index(name) for name in types]) & self.is_live

    @cached_property
    def is_account(self) -> Mask:
        return self.of_type("user", "computer")

    @cached_property
    def is_principal(self) -> Mask:
        return self.of_type("user", "computer", "group")

    @cached_property
    def is_distribution_group(self) -> Mask:
        typed = self.directory.column("grouptype").first >= 0
        return self.of_type("group") & typed & ~flagged(self.directory, "grouptype", "SECURITY_ENABLED")

    @cached_property
    def _is_domain_local_group(self) -> Mask:
        return flagged(self.directory, "grouptype", "RESOURCE_GROUP")

    @cached_property
    def is_managed_service_account(self) -> Mask:
        """These have the class `computer`, but are no machine."""
        classes = self.directory.column("objectclass")
        return classes.contains("ManagedServiceAccount") & self.of_type("computer")

    @cached_property
    def is_controller(self) -> Mask:
        """The writable ones."""
        return self.of_type("computer") & controller_rows(self.directory)[0]

    @cached_property
    def is_read_only_controller(self) -> Mask:
        return self.of_type("computer") & controller_rows(self.directory)[1]

    def among_vertices(self, rows: Mask, *, others: bool = False) -> Mask:
        return np.concatenate([rows, np.full(self.vertices.count - len(rows), others)])

    def domain(self, row: int) -> Domain:
        return self.tree.domains[int(self.tree.domain_of[row])]

    def find(self, sid: str, domain: Domain) -> int:
        """The node of a SID as that domain reads it, or -1."""
        sid = spelt_out(sid, domain.sid, domain.root_sid)
        return (
            self._issued.get(sid, -1)
            if is_issued_by_domain(sid)
            else self.scoped.get((sid, domain.number), -1)
        )

    def by_sid(self, sid: str, domain: Domain) -> int:
        """Like `find`, but a SID without an object gets a stand-in."""
        if (node := self.find(sid, domain)) >= 0:
            return node
        sid = spelt_out(sid, domain.sid, domain.root_sid)
        type_name = "wellKnown" if label(sid) else "unknown"
        node = self.add_stand_in(StandIn(self.key(sid, domain), label(sid), type_name))
        if is_issued_by_domain(sid):
            self._issued[sid] = node
        else:
            self.scoped[sid, domain.number] = node
        return node

    def trustee(self, sid: str, domain: Domain) -> int:
        """Like `by_sid`, but -1 for a domain-local group of another domain, which no token here holds."""
        node = self.by_sid(sid, domain)
        is_foreign = node < len(self.directory) and self.domain(node) is not domain
        return -1 if is_foreign and self._is_domain_local_group[node] else node

    def add_stand_in(self, stand_in: StandIn) -> int:
        self.stand_ins[node := self.vertices.add_node()] = stand_in
        return node

    def key(self, sid: str, domain: Domain) -> str:
        if is_issued_by_domain(sid) or len(self.tree.domains) == 1:
            return sid.lower()
        namesakes = sum(other.dns == domain.dns for other in self.tree.domains)
        return f"{sid}@{domain.dns if namesakes == 1 else domain.sid or domain.number}".lower()

    def release_index(self) -> None:
        """The index of every SID is large, and only the build needs it."""
        self._issued = {}

    def _merge_twins(self) -> Ints:
        """Rows that share a SID are one node. Its own row is preferred to another domain's stub for it."""
        sids = self.directory.column("objectsid")
        of_row = np.arange(len(self.directory) + 1, dtype=np.int32)
        of_row[np.append(~self.is_live, True)] = -1
        rows = np.flatnonzero((sids.first >= 0) & self.is_live)
        rows = rows[np.argsort(self.is_stub[rows], kind="stable")]
        texts = pc.utf8_upper(sids.texts).take(sids.first[rows])
        issued = as_mask(pc.starts_with(texts, "S-1-5-21-"))
        pairs = zip(texts.filter(issued).to_pylist(), rows[issued].tolist(), strict=True)
        of_row[rows[issued]] = [self._issued.setdefault(sid, row) for sid, row in pairs]
        for sid, row in zip(texts.filter(~issued).to_pylist(), rows[~issued].tolist(), strict=True):
            of_row[row] = self.scoped.setdefault((sid, int(self.tree.domain_of[row])), row)
        return of_row
