"""A descriptor as `get_ad_object` shows it, with trustees, rights and GUIDs named."""

import numpy as np

from watchword import Json

from ..directory.model import Directory
from ..directory.tree import Tree
from .rights import DIRECTORY_RIGHT_NAMES, FILE_RIGHT_NAMES, GUID_NAMES, MASKS, is_full_control
from .sddl import Ace, pairs, parse
from .sids import BROAD, is_issued_by_domain, label, spelt_out


def decode_descriptor(sddl: str, directory: Directory, row: int) -> dict[str, Json]:
    descriptor = parse(sddl)
    entries = [*(descriptor.dacl or ()), *descriptor.sacl]
    written = {descriptor.owner, descriptor.group, *(entry.trustee for entry in entries)}
    trustees = {trustee: _trustee(trustee, directory, row) for trustee in written if trustee}
    names = FILE_RIGHT_NAMES if directory.describe(row, ())["type"] == "SYSVOL" else DIRECTORY_RIGHT_NAMES
    decoded = {
        "owner": trustees.get(descriptor.owner or ""),
        "group": trustees.get(descriptor.group or ""),
        "aceCount": len(entries),
        "malformed": descriptor.malformed,
        "protected": descriptor.protected,
        "aces": [_entry(entry, trustees[entry.trustee], names, directory) for entry in entries],
    }
    return decoded | ({"nullDacl": True} if descriptor.dacl is None else {})


def _entry(entry: Ace, trustee: Json, right_names: dict[int, str], directory: Directory) -> dict[str, Json]:
    decoded = {
        "effect": entry.effect,
        "trustee": trustee | {"broad": trustee["sid"] in BROAD},
        "rights": _rights(entry, right_names),
        "appliesTo": _guid_name(entry.object_type, directory),
        "inherited": entry.inherited,
    }
    limits = {
        "inheritOnly": entry.inherit_only,
        "inheritedBy": _guid_name(entry.inherited_type, directory),
        "condition": entry.condition,
    }
    return decoded | {name: limit for name, limit in limits.items() if limit}


def _rights(entry: Ace, names: dict[int, str]) -> list[str]:
    if is_full_control(entry.mask):
        return ["GenericAll"]
    if entry.rights[:1].isdigit():
        return _bit_names(entry.mask, names)
    each = (_bit_names(MASKS[pair], names) if pair in MASKS else [pair] for pair in pairs(entry.rights))
    return list(dict.fromkeys(name for some in each for name in some))


def _bit_names(mask: int, names: dict[int, str]) -> list[str]:
    unnamed = mask & ~sum(names)
    return [names[bit] for bit in sorted(names) if mask & bit] + ([hex(unnamed)] if unnamed else [])


def _guid_name(guid: str | None, directory: Directory) -> str | None:
    return guid and (directory.schema_names.get(guid) or GUID_NAMES.get(guid, guid))


def _trustee(trustee: str, directory: Directory, row: int) -> dict[str, Json]:
    tree = directory.derived(Tree)
    domain = tree.domains[tree.domain_of[row]]
    sid = spelt_out(trustee, domain.sid, domain.root_sid)
    holders = directory.column("objectsid").rows_with(sid)
    if not is_issued_by_domain(sid):
        holders = holders[np.flatnonzero(tree.domain_of[holders] == domain.number)]
    names = (directory.get(holder, name) for name in ("samaccountname", "cn") for holder in holders)
    # A foreign security principal's cn only repeats its SID.
    name = next((str(name) for name in names if name and str(name).upper() != sid), None)
    return {"sid": sid, "name": name or label(sid)}
