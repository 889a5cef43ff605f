"""Attacks that take several rights at once, often on different objects."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...directory.tree import Domain, leaf_name
from ...security.access import AccessCheck, Right
from ...security.rights import WRITE_DACL, WRITE_OWNER
from ...security.sddl import Descriptor, parse
from ...security.sids import BUILTIN_USERS, IN_EVERY_TOKEN, OWNER_RIGHTS, PLACEHOLDERS
from ..draft import Clause, Conditional, Draft
from .permissions import Permissions


class Entry(NamedTuple):
    """A right that a trustee has on an object."""

    kind: str
    trustee: int
    row: int
    text: str
    inherited: bool
    for_everyone: bool


class Way(NamedTuple):
    """One way to meet a requirement: a token with all these trustees, and none of the denied ones."""

    entries: tuple[Entry, ...]
    denied: frozenset[int] = frozenset()

    @property
    def trustees(self) -> frozenset[int]:
        return frozenset(entry.trustee for entry in self.entries if not entry.for_everyone)


NO_REQUIREMENT = [Way(())]


def any_of(requirements: Iterable[list[Way]]) -> list[Way]:
    """The ways to meet one of the requirements, without those that ask for more than another does."""
    kept: dict[frozenset[int], list[Way]] = {}
    ways = (way for requirement in requirements for way in requirement)
    for way in sorted(ways, key=lambda way: (len(way.trustees), len(way.denied))):
        subsets = (
            frozenset(s) for size in range(len(way.trustees) + 1) for s in combinations(way.trustees, size)
        )
        if not any(other.denied <= way.denied for subset in subsets for other in kept.get(subset, ())):
            kept.setdefault(way.trustees, []).append(way)
    return [way for same in kept.values() for way in same]


def all_of(*requirements: list[Way]) -> list[Way]:
    ways = NO_REQUIREMENT
    for requirement in requirements:
        joined = (Way(a.entries + b.entries, a.denied | b.denied) for a in ways for b in requirement)
        ways = any_of([[way for way in joined if way.trustees.isdisjoint(way.denied)]])
    return ways


class Rights:
    """Finds who has a right on one object, with SIDs read as `domain` reads them."""

    def __init__(self, draft: Draft, permissions: Permissions, domain: Domain) -> None:
        self._draft, self._permissions, self._domain = draft, permissions, domain
        self._descriptors = draft.nodes.directory.descriptors()
        self._who_controls_container = cache(self.who_controls)
        self._check = cache(lambda right, class_guid: AccessCheck([right], class_guid))

    def who_may(self, row: int, kind: str, mask: int, guid: str | None = None) -> list[Way]:
        right = Right(mask, self._permissions.with_property_set(guid))
        return list(self._ways(row, kind, self._check(right, self._permissions.class_guid(row))))

    def who_controls(self, row: int) -> list[Way]:
        """Those who can rewrite its permissions, or those of a container from which it inherits."""
        ways = self.who_may(row, "WriteDacl", WRITE_DACL)
        descriptor = self._descriptor(row)
        if descriptor and self._permissions.owner_has_control(row, descriptor):
            ways += self.who_may(row, "WriteOwner", WRITE_OWNER)
            if descriptor.owner and descriptor.owner not in PLACEHOLDERS:
                ways += self._way("Owns", descriptor.owner, row, f"O:{descriptor.owner}", False, ())
        parent = int(self._draft.nodes.tree.parent[row])
        if parent >= 0 and not self._permissions.protected[row]:
            ways += self._who_controls_container(parent)
        return any_of([ways])

    def link(self, ways: list[Way], target: int, shown_as: int) -> None:
        """Adds an edge for each way. It leaves from the narrowest trustee, and lists the other entries."""
        draft = self._draft
        for way in ways:
            first, *others = sorted(
                dict.fromkeys(way.entries), key=lambda e: (e.for_everyone, e.trustee in draft.domain_users)
            )
            detail: dict[str, str | bool] = {"entry": first.text, "inherited": first.inherited}
            if first.row != shown_as:
                detail["on"] = self.name(first.row)
            if others:
                detail["alsoNeeds"] = ", ".join(
                    dict.fromkeys(f"{e.text} on {self.name(e.row)}" for e in others)
                )
            grant = draft.grants.number(first.kind, "dacl", fixed=False, **detail)
            companions = tuple(sorted(way.trustees - {first.trustee}))
            if way.denied or companions:
                clause = Clause(first.trustee, way.denied, companions)
                draft.conditionals.append(Conditional(clause, np.array([target], np.int32), grant))
            else:
                draft.edges.add(first.trustee, target, grant)

    def name(self, row: int) -> str:
        return leaf_name(str(self._draft.nodes.directory.get(row, "distinguishedname")))

    def _descriptor(self, row: int) -> Descriptor | None:
        code = self._descriptors.codes[row]
        return parse(self._descriptors[code]) if code >= 0 else None

    def _ways(self, row: int, kind: str, check: AccessCheck) -> Iterator[Way]:
        if descriptor := self._descriptor(row):
            owner = {OWNER_RIGHTS: descriptor.owner or OWNER_RIGHTS}
            for entry, _, denied in check.permits(descriptor):
                trustee, *refused = (owner.get(sid, sid) for sid in (entry.trustee, *denied))
                yield from self._way(kind, trustee, row, entry.text or "null DACL", entry.inherited, refused)

    def _way(
        self, kind: str, sid: str, row: int, text: str, inherited: bool, denied: Iterable[str]
    ) -> list[Way]:
        nodes, domain = self._draft.nodes, self._domain
        if (trustee := nodes.trustee(sid, domain)) < 0:
            return []
        entry = Entry(kind, trustee, row, text, inherited, sid in IN_EVERY_TOKEN or sid == BUILTIN_USERS)
        return [Way((entry,), frozenset(nodes.trustee(each, domain) for each in denied) - {-1})]
