"""Edges from security descriptors. Each distinct one is parsed once, however many objects share it."""

from array import array
from functools import cache, lru_cache

import numpy as np

from ...columns.arrays import Ints, Mask, expand, offsets_of
from ...directory.model import Directory
from ...directory.tree import Domain
from ...security.access import AccessCheck, Right
from ...security.rights import CLASS_GUIDS, CONTROL_ACCESS, PROPERTY_SETS, READ_PROPERTY
from ...security.sddl import Descriptor, parse
from ..draft import Clause, Conditional, Draft
from ..kinds import LAPS_EXPIRY
from .abuses import Arc, Evaluator, Gain, Profile

_LAPS_PASSWORDS = ("ms-mcs-admpwd", "mslaps-password", "mslaps-encryptedpassword")
_BLOCK_OWNER_IMPLICIT_RIGHTS = 28  # the position in dSHeuristics
_TRUSTEE_LISTS = {
    "msds-allowedtoactonbehalfofotheridentity": ("AllowedToAct", "rbcd", CONTROL_ACCESS),
    "msds-groupmsamembership": ("ReadGMSAPassword", "gmsa", READ_PROPERTY),
}


class Permissions:
    """Adds the edges, and leaves behind what later parts of the build need."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._nodes, self._directory = draft, draft.nodes, draft.nodes.directory
        self.protected: Mask = np.zeros(len(self._directory), bool)
        """The rows on which no inherited entry can give anything."""
        self.has_laps = self._nodes.of_type("computer") & np.any(
            [self._directory.column(name).first >= 0 for name in LAPS_EXPIRY], axis=0
        )
        self.knows_laps_attributes = bool(self._directory.derived(_schema)[1])
        self.states: dict[Gain, dict[int, int]] = {Gain.POLICY_LINK: {}, Gain.LAPS_PASSWORDS: {}}
        """The states that edges short of control lead to, by node."""
        self._denied_nodes = lru_cache(maxsize=64)(self._find_denied_nodes)  # so that arcs share one set
        self._add_dacls()
        for attribute, (kind, via, mask) in _TRUSTEE_LISTS.items():
            self._add_trustee_lists(attribute, kind, via, mask)

    def _add_dacls(self) -> None:
        draft, nodes, descriptors = self._draft, self._nodes, self._directory.descriptors()
        # Control of a stub is not control of the principal that it stands for.
        rows = np.flatnonzero(nodes.is_live & ~nodes.is_stub & (descriptors.codes >= 0))
        unread = nodes.of_type(*nodes.type_names) & (descriptors.codes < 0)
        draft.doubt("objectsWithoutDescriptor", int(unread.sum()))
        profiles = self._profiles()
        rows = rows[np.lexsort((profiles[rows], descriptors.codes[rows]))]
        changes = np.diff(descriptors.codes[rows], prepend=-1) | np.diff(profiles[rows], prepend=-1)
        bounds = np.append(np.flatnonzero(changes), len(rows))
        firsts, targets = rows[bounds[:-1]], nodes.of_row[rows]

        read = lru_cache(maxsize=1)(lambda code: parse(descriptors[code]))
        evaluators: dict[int, tuple[Evaluator, Domain, dict[str, int]]] = {}
        evaluator_for = cache(
            lambda profile: Evaluator(profile, draft.grants, *self._directory.derived(_schema))
        )
        trustees, grants, counts = array("i"), array("i"), array("i")
        batches = zip(firsts.tolist(), bounds.tolist(), bounds[1:].tolist(), strict=False)
        for (first, start, end), code, profile in zip(
            batches, descriptors.codes[firsts].tolist(), profiles[firsts].tolist(), strict=True
        ):
            if profile not in evaluators:
                evaluators[profile] = evaluator_for(self._profile(first)), nodes.domain(first), {}
            (evaluator, domain, known), descriptor = evaluators[profile], read(code)
            before, objects = len(trustees), targets[start:end]
            for arc in evaluator.arcs(descriptor):
                if (trustee := known.get(arc.trustee)) is None:
                    trustee = known[arc.trustee] = self._nodes.trustee(arc.trustee, domain)
                if arc.gain or arc.denied or arc.companion:
                    self._add_arc(arc, trustee, objects, domain)
                else:
                    trustees.append(trustee)
                    grants.append(arc.grant)
            counts.append(len(trustees) - before)
            if evaluator.ignores_inheritance(descriptor):
                self.protected[rows[start:end]] = True
            if descriptor.malformed:
                draft.doubt("malformedDescriptors", end - start)
            if [entry for entry in descriptor.dacl or () if entry.condition is not None]:
                draft.doubt("descriptorsWithConditions", end - start)

        sizes = np.diff(bounds)
        per_row = np.repeat(np.array(counts), sizes)
        arcs = expand(np.repeat(offsets_of(np.array(counts))[:-1], sizes), per_row)
        draft.edges.add(np.array(trustees)[arcs], np.repeat(targets, per_row), np.array(grants)[arcs])

    def with_property_set(self, guid: str | None) -> frozenset[str]:
        """The GUIDs that an entry may be limited to and still cover this one."""
        return frozenset(filter(None, (guid, self._directory.derived(_schema)[0].get(guid or ""))))

    def owner_has_control(self, row: int, descriptor: Descriptor) -> bool:
        profile = self._profile(row)
        return AccessCheck([], profile.class_guid).owner_may_rewrite(descriptor) and not profile.owner_blocked

    def _add_arc(self, arc: Arc, trustee: int, targets: Ints, domain: Domain) -> None:
        companions = (self._nodes.trustee(arc.companion, domain),) if arc.companion else ()
        if trustee == -1 or -1 in companions:
            return
        if arc.gain:
            targets = np.array([self._state(arc.gain, node) for node in targets.tolist()], np.int32)
        denied = self._denied_nodes(arc.denied, domain.number)
        if denied or companions:
            self._draft.conditionals.append(
                Conditional(Clause(trustee, denied, companions), targets, arc.grant)
            )
        else:
            self._draft.edges.add(trustee, targets, arc.grant)

    def _find_denied_nodes(self, sids: frozenset[str], domain: int) -> frozenset[int]:
        return frozenset(self._nodes.trustee(sid, self._nodes.tree.domains[domain]) for sid in sids) - {-1}

    def _state(self, gain: Gain, node: int) -> int:
        if node not in self.states[gain]:
            added = self._nodes.vertices.add_states(np.array([node]), arrives=gain == Gain.POLICY_LINK)
            self.states[gain][node] = int(added[0])
        return self.states[gain][node]

    def _add_trustee_lists(self, attribute: str, kind: str, via: str, mask: int) -> None:
        """These attributes hold a descriptor of their own, of which a controller checks one right."""
        descriptors, check = self._directory.descriptors(attribute), AccessCheck([Right(mask)])
        for row in np.flatnonzero((descriptors.codes >= 0) & self._nodes.is_live).tolist():
            descriptor, domain = parse(descriptors[descriptors.codes[row]]), self._nodes.domain(row)
            self._draft.doubt("malformedDescriptors", descriptor.malformed)
            for entry, _, denied in check.permits(descriptor) if descriptor.dacl else ():
                grant = self._draft.grants.number(kind, via, attribute=attribute, entry=entry.text)
                arc = Arc(entry.trustee, grant, Gain.CONTROL, denied)
                self._add_arc(
                    arc, self._nodes.trustee(entry.trustee, domain), self._nodes.of_row[[row]], domain
                )

    def _profiles(self) -> Ints:
        """A number for each row, equal where the domain and the `Profile` are."""
        classes, nodes = self._directory.column("objectclass"), self._nodes
        last_class = np.append(classes.codes, -1)[classes.offsets[1:] - 1] + 1
        numbers: Ints = nodes.tree.domain_of.astype(np.int64) * (len(classes.texts) + 1) + last_class
        numbers = numbers * (len(CLASS_GUIDS) + 1) + self._directory.derived(_known_classes) + 1
        return np.asarray((numbers * 8 + nodes.type_codes + 1) * 2 + self.has_laps)

    def _profile(self, row: int) -> Profile:
        nodes, code = self._nodes, self._nodes.type_codes[row]
        type_name = nodes.type_names[code] if code >= 0 else None
        blocked = type_name == "computer" and nodes.domain(row).root_sid in self._forests_blocking_owners()
        return Profile(type_name, self.class_guid(row), bool(self.has_laps[row]), blocked)

    def class_guid(self, row: int) -> str | None:
        if (known := self._directory.derived(_known_classes)[row]) >= 0:
            return list(CLASS_GUIDS.values())[int(known)]
        classes = self._directory.column("objectclass").of(row)
        return self._directory.derived(_schema_guids).get(str(classes[-1]).lower()) if classes else None

    def _forests_blocking_owners(self) -> set[str | None]:
        column = self._directory.column("dsheuristics")
        return {
            self._nodes.domain(row).root_sid
            for row in column.rows.tolist()
            if str(column.of(row)[0])[_BLOCK_OWNER_IMPLICIT_RIGHTS:].startswith("1")
        }


def _known_classes(directory: Directory) -> Ints:
    """Each row's most specific class among `CLASS_GUIDS`, or -1. Auxiliary classes may stand anywhere."""
    classes, numbers = (
        directory.column("objectclass"),
        {name.lower(): n for n, name in enumerate(CLASS_GUIDS)},
    )
    by_code = np.array([numbers.get(name, -1) for name in classes.folded.to_pylist()], np.int8)
    known = np.full(len(directory), -1, np.int8)
    np.maximum.at(known, classes.rows, by_code[classes.codes])
    return known


def _schema_guids(directory: Directory) -> dict[str, str]:
    return {name.lower(): guid for guid, name in directory.schema_names.items()}


def _schema(directory: Directory) -> tuple[dict[str, str], list[str]]:
    """Each attribute's property set, and the LAPS password attributes, whose GUIDs differ by forest."""
    sets, attributes = directory.column("attributesecurityguid"), directory.column("schemaidguid")
    property_sets = PROPERTY_SETS | {
        str(guid).lower().strip("{}"): str(sets.of(row)[0]).lower().strip("{}")
        for row in sets.rows.tolist()
        for guid in attributes.of(row)
    }
    laps = [guid for guid, name in directory.schema_names.items() if name.lower() in _LAPS_PASSWORDS]
    return property_sets, laps
