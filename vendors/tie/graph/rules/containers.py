"""Edges down the tree: inherited permissions, and group policy."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from ...columns.arrays import Ints, Mask, text_array
from ...columns.values import from_json
from ...directory.flags import bits_of, flagged
from ..draft import Draft

_LINK = re.compile(r"\[\s*LDAP://((?:(?!LDAP://).)+?);\s*([0-9]{1,9})\s*\]", re.IGNORECASE)
_LINK_DISABLED, _LINK_ENFORCED = 1, 2
_USER_HALF_OFF, _COMPUTER_HALF_OFF = 1, 2


class Scope(NamedTuple):
    """Whom a policy reaches below the container that links it."""

    enforced: bool
    types: tuple[str, ...]


def add_containers(draft: Draft, protected: Mask, link_states: dict[int, int]) -> None:
    nodes, parent = draft.nodes, draft.nodes.tree.parent
    # Objects under an account or a policy are parts of it, and lead nowhere.
    is_child = (parent >= 0) & nodes.is_live & ~nodes.is_stub & ~nodes.of_type("group")[parent]
    heirs = np.flatnonzero(is_child & ~protected & ~nodes.of_type("user", "computer", "gpo")[parent])
    rule = "it inherits its container's permissions"
    draft.link_fixed(nodes.of_row[parent[heirs]], nodes.of_row[heirs], "Contains", "containment", rule)

    policies = _Policies(draft, is_child)
    policies.add_links()
    policies.add_new_links(protected, link_states)


class _Policies:
    """A container has a state for each `Scope`: "a policy like this applies here"."""

    def __init__(self, draft: Draft, is_child: Mask) -> None:
        self._draft, self._nodes, self._parent = draft, draft.nodes, draft.nodes.tree.parent
        self._is_child, self._linkable = is_child, draft.nodes.of_type("ou", "domain")
        # No policy is ever applied to a managed service account.
        self._takes_policy = is_child & ~draft.nodes.is_managed_service_account
        self._is_container = self._linkable.copy()
        self._is_container[self._parent[is_child]] = True
        self._is_container &= ~self._nodes.is_account

    def add_links(self) -> None:
        directory, nodes = self._nodes.directory, self._nodes
        column = directory.column("gplink")
        texts = zip(column.rows.tolist(), column.texts.take(column.codes).to_pylist(), strict=True)
        links = [
            (row, dn, options)
            for row, text in texts
            for dn, options in _links_in(text)
            if self._linkable[row] and not options & _LINK_DISABLED
        ]
        containers = np.array([row for row, _, _ in links], np.int32)
        dns = pc.utf8_lower(text_array([dn for _, dn, _ in links]))
        policies = self._draft.nodes_at(nodes.tree.rows_named(dns, containers))
        halves = {"user": _USER_HALF_OFF, "computer": _COMPUTER_HALF_OFF}
        off = {name: flagged(directory, "flags", bit) for name, bit in halves.items()}
        by_scope = defaultdict(list)
        for number, policy in enumerate(policies.tolist()):
            if policy >= 0 and (types := tuple(name for name in halves if not off[name][policy])):
                by_scope[Scope(bool(links[number][2] & _LINK_ENFORCED), types)].append(number)
        for scope, numbers in by_scope.items():
            states = self._add_scope(scope, containers[numbers])
            grant = self._draft.grants.number(
                "GpoAppliesTo", "gpoScope", attribute="gplink", enforced=scope.enforced
            )
            self._draft.edges.add(policies[numbers], states[containers[numbers]], grant)

    def add_new_links(self, protected: Mask, link_states: dict[int, int]) -> None:
        """Where a policy can be linked, it can be enforced too."""
        linked = np.array(list(link_states), np.int32)
        entrances = np.full(len(protected), -1, np.int32)
        entrances[linked] = list(link_states.values())
        self._add_scope(Scope(True, ("user", "computer")), linked, entrances)

        # Control of a container already passes to the children that inherit. This is the way to the rest.
        skipped = self._takes_policy & self._linkable[self._parent] & (protected | ~self._linkable)
        below = np.flatnonzero(skipped & self._is_container)
        states = self._add_scope(Scope(True, ("computer",)), below)
        computers = np.flatnonzero(skipped & protected & self._nodes.of_type("computer"))
        for rows, targets in ((below, states[below]), (computers, self._nodes.of_row[computers])):
            sources = self._nodes.of_row[self._parent[rows]]
            self._draft.link_fixed(
                sources, targets, "GpoAppliesTo", "gplink", "a policy can be linked above it"
            )

    def _add_scope(self, scope: Scope, roots: Ints, entrances: Ints | None = None) -> Ints:
        """Each container's state, or -1. A vertex in `entrances` gets the edges of its container's state."""
        nodes, parent = self._nodes, self._parent
        passable = self._is_child & self._is_container
        if not scope.enforced:
            passable &= ~flagged(nodes.directory, "gpoptions", 1)
        inside = np.zeros(len(parent), bool)
        inside[roots] = True
        waiting = np.flatnonzero(passable & ~inside)
        while (entered := inside[parent[waiting]]).any():
            inside[waiting[entered]] = True
            waiting = waiting[~entered]
        states = np.full(len(parent), -1, np.int32)
        states[inside] = nodes.vertices.add_states(nodes.of_row[np.flatnonzero(inside)])
        reached = np.flatnonzero(
            inside[parent] & (passable | (self._takes_policy & nodes.of_type(*scope.types)))
        )
        targets = np.where(passable[reached], states[reached], nodes.of_row[reached])
        for sources in (states,) if entrances is None else (states, entrances):
            rule = "policy on the container applies to it"
            self._draft.link_fixed(sources[parent[reached]], targets, "Contains", "gpoScope", rule)
        return states


def computer_policies(draft: Draft, row: int) -> Ints:
    """The nodes of the policies that an object links, and whose computer half is on."""
    directory = draft.nodes.directory
    links = (link for text in directory.column("gplink").of(row) for link in _links_in(str(text)))
    dns = pc.utf8_lower(text_array([dn for dn, options in links if not options & _LINK_DISABLED]))
    policies = draft.nodes_at(draft.nodes.tree.rows_named(dns, np.full(len(dns), row)))
    return policies[~flagged(directory, "flags", _COMPUTER_HALF_OFF)[policies]] if len(dns) else policies


def _links_in(text: str) -> Iterator[tuple[str, int]]:
    """Each link's policy DN and options."""
    if (value := from_json(text)) is None:
        yield from ((dn, int(options)) for dn, options in _LINK.findall(text))
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            yield _link_from_object({name.lower(): field for name, field in item.items()})


def _link_from_object(link: dict[str, str | int | bool]) -> tuple[str, int]:
    options = bits_of(
        "gplink", [link.get(name, 0) for name in ("options", "gplinkoptions", "flags", "status")]
    )
    if any(link.get(name) is False for name in ("enabled", "isenabled")) or link.get("disabled") is True:
        options |= _LINK_DISABLED
    if any(link.get(name) is True for name in ("enforced", "isenforced")):
        options |= _LINK_ENFORCED
    return re.sub("(?i)^ldap://", "", str(link.get("distinguishedname"))), options
