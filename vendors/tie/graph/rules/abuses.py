"""Which rights take over which objects, and so what one descriptor gives to whom."""

import enum
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ...security import rights
from ...security.access import NULL_DACL, AccessCheck, Permit, Right
from ...security.rights import CONTROL_ACCESS, SELF_WRITE, WRITE_DACL, WRITE_OWNER, WRITE_PROPERTY
from ...security.sddl import Ace, Descriptor
from ...security.sids import IN_EVERY_TOKEN, OWNER_RIGHTS, PLACEHOLDERS
from ..edges import Grants


class Gain(enum.IntEnum):
    CONTROL = 0
    POLICY_LINK = 1
    LAPS_PASSWORDS = 2


class Abuse(NamedTuple):
    kind: str
    mask: int
    guid: str | None = None
    gain: Gain = Gain.CONTROL


class Profile(NamedTuple):
    """All about an object, besides its descriptor, that decides its edges."""

    type: str | None
    class_guid: str | None
    has_laps: bool
    owner_blocked: bool
    """dSHeuristics withholds an owner's implicit rights."""


class Arc(NamedTuple):
    """An edge to every object that has the descriptor."""

    trustee: str
    grant: int
    gain: Gain
    denied: frozenset[str] = frozenset()
    companion: str | None = None


_ANY_OBJECT = [Abuse("WriteDacl", WRITE_DACL), Abuse("WriteOwner", WRITE_OWNER)]
_WRITE_OWNER_BIT = 0b10
_KEY_LINK = Abuse("AddKeyCredentialLink", WRITE_PROPERTY, rights.KEY_CREDENTIAL_LINK)
_CERTIFICATE_MAP = Abuse("WriteAltSecurityIdentities", WRITE_PROPERTY, rights.ALT_SECURITY_IDENTITIES)
_RESET = Abuse("ForceChangePassword", CONTROL_ACCESS, rights.RESET_PASSWORD)
_POLICY_LINK = Abuse("WriteGPLink", WRITE_PROPERTY, rights.GP_LINK, Gain.POLICY_LINK)
_BY_TYPE = {
    "user": [
        _KEY_LINK,
        _CERTIFICATE_MAP,
        Abuse("WriteSPN", WRITE_PROPERTY, rights.SERVICE_PRINCIPAL_NAME),
        _RESET,
        Abuse("WriteAccountControl", WRITE_PROPERTY, rights.USER_ACCOUNT_CONTROL),
        Abuse("WriteLogonScript", WRITE_PROPERTY, rights.SCRIPT_PATH),
        Abuse("WriteLogonScript", WRITE_PROPERTY, rights.INITIAL_PROGRAM),
    ],
    "computer": [
        _KEY_LINK,
        _CERTIFICATE_MAP,
        Abuse("AddAllowedToAct", WRITE_PROPERTY, rights.ALLOWED_TO_ACT),
        _RESET,
    ],
    "group": [Abuse("AddMember", WRITE_PROPERTY, rights.MEMBER), Abuse("AddSelf", SELF_WRITE, rights.MEMBER)],
    "gpo": [Abuse("WriteGpoPath", WRITE_PROPERTY, rights.GPO_FILE_PATH)],
    "ou": [_POLICY_LINK],
    "domain": [_POLICY_LINK],
}
_BY_CLASS = {
    rights.CLASS_GUIDS["msDS-GroupManagedServiceAccount"]: [
        Abuse("WriteGMSAMembership", WRITE_PROPERTY, rights.GMSA_MEMBERSHIP)
    ],
    rights.CLASS_GUIDS["certificationAuthority"]: [
        Abuse("WriteCACertificate", WRITE_PROPERTY, rights.CA_CERTIFICATE)
    ],
}
_SET_KINDS = {
    rights.ACCOUNT_RESTRICTIONS_SET: "WriteAccountRestrictions",
    rights.PUBLIC_INFORMATION_SET: "WritePublicInformation",
}
# Each needs DS-Replication-Get-Changes as well, from any entry.
_REPLICATIONS = [
    Abuse("DCSync", CONTROL_ACCESS, rights.GET_CHANGES_ALL),
    Abuse("SyncLAPSPassword", CONTROL_ACCESS, rights.GET_CHANGES_FILTERED, Gain.LAPS_PASSWORDS),
]


class Evaluator:
    """Turns descriptors into arcs, for the objects of one profile."""

    def __init__(
        self, profile: Profile, grants: Grants, property_sets: Mapping[str, str], laps_guids: list[str]
    ) -> None:
        self._profile, self._grants = profile, grants
        self._abuses = _ANY_OBJECT + _BY_TYPE.get(profile.type or "", [])
        self._abuses += _BY_CLASS.get(profile.class_guid or "", [])
        if profile.has_laps:
            self._abuses += [Abuse("ReadLAPSPassword", CONTROL_ACCESS, guid) for guid in laps_guids]
        self._takeover_bits = (1 << len(self._abuses)) - 1
        wanted = list(self._abuses)
        if profile.type == "domain":
            wanted += [Abuse("", CONTROL_ACCESS, rights.GET_CHANGES), *_REPLICATIONS]
        needs = [
            Right(abuse.mask, frozenset(filter(None, (abuse.guid, property_sets.get(abuse.guid or "")))))
            for abuse in wanted
        ]
        self._check = AccessCheck(needs, profile.class_guid)
        self._known: dict[tuple[str, int], Arc] = {}
        self._owns = grants.number("Owns", "owner", attribute="ntsecuritydescriptor")

    def arcs(self, descriptor: Descriptor) -> list[Arc]:
        permits = list(self._check.permits(descriptor))
        owner = None if descriptor.owner in PLACEHOLDERS else descriptor.owner
        if self._check.owner_may_rewrite(descriptor) and not self._profile.owner_blocked:
            arcs = [self._arc(permit) for permit in permits if permit.rights & self._takeover_bits]
            arcs += [Arc(owner, self._owns, Gain.CONTROL)] if owner else []
        else:
            arcs = list(self._with_limited_owner(permits))
        if self._profile.type == "domain":
            arcs += self._replications(permits, arcs)
        if any(arc.denied or OWNER_RIGHTS in (arc.trustee, arc.companion) for arc in arcs):
            return _for_owner(arcs, owner)
        return arcs

    def ignores_inheritance(self, descriptor: Descriptor) -> bool:
        """An entry that is added above cannot beat the object's own Deny of everyone."""
        if descriptor.protected or self._profile.type not in ("user", "computer", "group"):
            return descriptor.protected
        denied = 0
        for entry in descriptor.dacl or ():
            if entry.effect == "Deny" and not entry.inherited and entry.trustee in IN_EVERY_TOKEN:
                denied |= self._check.coverage(entry)
        return denied == self._takeover_bits

    def _arc(self, permit: Permit) -> Arc:
        key = (permit.entry.text, permit.rights)
        if key not in self._known:
            abuse = self._first_abuse(permit.rights)
            grant = self._grant(self._kind(permit, abuse), permit.entry)
            self._known[key] = Arc(permit.entry.trustee, grant, abuse.gain)
        return self._known[key]._replace(denied=permit.denied) if permit.denied else self._known[key]

    def _first_abuse(self, bits: int) -> Abuse:
        return self._abuses[(bits & -bits).bit_length() - 1]

    def _kind(self, permit: Permit, abuse: Abuse) -> str:
        """The broad name of what an entry gives, unless a Deny has taken part of that away."""
        entry = permit.entry
        if entry.trustee == OWNER_RIGHTS:
            return "OwnsLimitedRights"
        if permit.rights | _WRITE_OWNER_BIT != self._check.coverage(entry) | _WRITE_OWNER_BIT:
            return abuse.kind
        if not self._check.is_whole_object(entry):
            return _SET_KINDS.get(entry.object_type or "", abuse.kind)
        if rights.is_full_control(entry.mask):
            return "GenericAll"
        if abuse.mask == CONTROL_ACCESS and (self._profile.type == "user" or self._profile.has_laps):
            return "AllExtendedRights"
        return "GenericWrite" if abuse.mask == WRITE_PROPERTY else abuse.kind

    def _grant(self, kind: str, entry: Ace, **more: str) -> int:
        if entry is NULL_DACL[0]:
            return self._grants.number(kind, "dacl", rule="a null DACL allows everyone everything")
        return self._grants.number(
            kind, "dacl", fixed=False, entry=entry.text, inherited=entry.inherited, **more
        )

    def _with_limited_owner(self, permits: list[Permit]) -> Iterator[Arc]:
        """Here, to own the object or take it is worth only what OWNER RIGHTS is given."""
        useful = self._takeover_bits & ~_WRITE_OWNER_BIT
        owners = [
            permit for permit in permits if permit.entry.trustee == OWNER_RIGHTS and permit.rights & useful
        ]
        for permit in permits:
            if permit.rights & useful:
                yield self._arc(permit._replace(rights=permit.rights & ~_WRITE_OWNER_BIT))
            if permit.rights & _WRITE_OWNER_BIT and not permit.rights & 1:
                for given in owners:
                    grant = self._grant("WriteOwnerLimitedRights", permit.entry, withEntry=given.entry.text)
                    gain = self._first_abuse(given.rights & useful).gain
                    yield Arc(permit.entry.trustee, grant, gain, permit.denied | given.denied)

    def _replications(self, permits: list[Permit], arcs: list[Arc]) -> list[Arc]:
        """Replication takes two rights, which may come from two entries and two trustees."""
        in_control = {arc.trustee for arc in arcs if arc.gain == Gain.CONTROL and not arc.denied}
        changes_bit, found = self._takeover_bits + 1, []
        for number, abuse in enumerate(_REPLICATIONS, 1):
            firsts = [permit for permit in permits if permit.rights & changes_bit]
            seconds = [permit for permit in permits if permit.rights & changes_bit << number]
            # A trustee that needs nobody's help is not paired with others.
            pairs = sorted(
                product(firsts, seconds), key=lambda two: two[0].entry.trustee != two[1].entry.trustee
            )
            done = set(in_control)
            for first, second in pairs:
                helper, trustee = first.entry.trustee, second.entry.trustee
                alone = helper == trustee
                if in_control & {helper, trustee} or (not alone and done & {helper, trustee}):
                    continue
                if first.entry is second.entry:
                    grant = self._grant(
                        "AllExtendedRights" if abuse.gain == Gain.CONTROL else abuse.kind, first.entry
                    )
                else:
                    grant = self._grant(abuse.kind, second.entry, withEntry=first.entry.text)
                denied = first.denied | second.denied
                found.append(Arc(trustee, grant, abuse.gain, denied, None if alone else helper))
                done |= {trustee} if alone and not denied else set()
            in_control = done if abuse.gain == Gain.CONTROL else in_control
        return found


def _for_owner(arcs: list[Arc], owner: str | None) -> list[Arc]:
    """With OWNER RIGHTS read as the owner."""

    def meant(trustee: str) -> str:
        return (owner or trustee) if trustee == OWNER_RIGHTS else trustee

    arcs = [
        Arc(meant(trustee), grant, gain, frozenset(map(meant, denied)), companion and meant(companion))
        for trustee, grant, gain, denied, companion in arcs
        if owner or OWNER_RIGHTS not in (trustee, companion)
    ]
    return [arc for arc in arcs if arc.trustee not in arc.denied]
