"""From TIE's rows to one row per directory object.

TIE adds rows of its own (password scans, reuse clusters), keeps empty shells of computers, and
can list one object several times.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..columns.arrays import Ints, Mask, dictionary_code, text_array
from ..columns.column import Column
from ..columns.decoding import attribute_column
from ..columns.table import Field, Table
from ..columns.values import Scalar, as_text, from_json, to_json
from .model import Directory, ReuseCluster


def consolidate(table: Table) -> Directory:
    classes = attribute_column(table, "objectclass")
    scans, reuses = classes.equals("passwordHashScan"), classes.equals("passwordHashReuse")
    phantoms = classes.equals("computer") & ~_has(table, "objectsid")
    phantoms &= ~_has(table, "samaccountname")
    objects = table.take(_fullest_twins(table, ~(scans | reuses | phantoms)))
    objects = _fold_password_facts(objects, table.take(np.flatnonzero(scans)))
    return Directory(objects, len(table), _reuse_clusters(table.take(np.flatnonzero(reuses))))


def _has(table: Table, name: str) -> Mask:
    mask = np.zeros(len(table), bool)
    for _, rows, _ in table.cells_named(name):
        mask[rows] = True
    return mask


def _fullest_twins(table: Table, eligible: Mask) -> Ints:
    """Of the eligible rows that share a GUID, the fullest, or else the earliest."""
    guids = attribute_column(table, "objectguid")
    _, caseless = dictionary_code([guids.folded])
    named = eligible & (guids.first >= 0) & ~guids.equals("")
    rows = np.flatnonzero(named)
    rows = rows[np.argsort(-np.diff(table.offsets)[rows], kind="stable")]
    _, winners = np.unique(caseless[guids.first[rows]], return_index=True)
    keep = eligible & ~named
    keep[rows[winners]] = True
    return np.flatnonzero(keep)


def _fold_password_facts(objects: Table, scans: Table) -> Table:
    # A scan that did not reach the hash reports "not weak" about a password that it never saw.
    states = attribute_column(scans, "retrievalstate")
    scans = scans.take(np.flatnonzero(states.equals("Retrieved") | (states.first < 0)))
    scan_of = _matching_scans(objects, scans)
    for source, field, convert in _FACTS:
        column = attribute_column(scans, source)
        facts = [convert(value) for value in column.distinct()]
        known = np.array([fact is not None for fact in facts] + [False])
        codes = np.append(column.first, -1)[scan_of]
        rows = np.flatnonzero(known[codes] & ~_has(objects, field.name.lower()))
        if len(rows):
            texts = text_array([to_json(fact) for fact in facts])
            objects = objects.with_field(field, texts, rows, codes[rows])
    return objects


def _matching_scans(objects: Table, scans: Table) -> Ints:
    """For each object, the scan row with its DN in its directory; -1 if there is none."""
    object_dns = attribute_column(objects, "distinguishedname")
    scan_dns = attribute_column(scans, "distinguishedname")
    _, caseless = dictionary_code([object_dns.folded, scan_dns.folded])

    def keys(table: Table, dns: Column, codes: Ints) -> Ints:
        dn = np.append(codes, -1)[dns.first]
        return np.where(dn < 0, -1, table.directory_ids * len(caseless) + dn)

    object_keys = keys(objects, object_dns, caseless[: len(object_dns.texts)])
    scan_keys = keys(scans, scan_dns, caseless[len(object_dns.texts) :])
    # Of several scans the latest counts, and `index_in` finds the first.
    from_end = pc.index_in(object_keys, pa.array(scan_keys[::-1])).fill_null(len(scans)).to_numpy()
    return np.where(object_keys < 0, -1, len(scans) - 1 - from_end)


def _boolean(value: Scalar) -> bool | None:
    return {"true": True, "false": False}.get(as_text(value).lower())


def _mapping(value: object) -> dict[str, Any] | None:
    parsed = from_json(value) if isinstance(value, str) else None
    return parsed if isinstance(parsed, dict) else None


def _weak_in_any_profile(value: Scalar) -> bool | None:
    by_profile = _mapping(value)
    return _boolean(value) if by_profile is None else any(map(_boolean, by_profile.values()))


def _weak_by_profile(value: Scalar) -> Scalar | None:
    return None if _mapping(value) is None else value


_FACTS = (
    ("isbreached", Field("isbreached", "boolean", folded=True), _boolean),
    ("isntblank", Field("isntblank", "boolean", folded=True), _boolean),
    ("islmblank", Field("islmblank", "boolean", folded=True), _boolean),
    ("isweak", Field("isweak", "boolean", folded=True), _weak_in_any_profile),
    ("isweak", Field("isweakbyprofile", "string", folded=True), _weak_by_profile),
)
MAX_FOLDED_FIELDS = len(_FACTS)


def _reuse_clusters(table: Table) -> list[ReuseCluster]:
    rows = Directory(table, len(table), [])
    clusters = []
    for row in range(len(rows)):
        groups = {
            key: [str(guid).lower() for guid in guids]
            for key, guids in (_mapping(rows.get(row, "reusedwithindomain")) or {}).items()
            if isinstance(guids, list)
        }
        if groups:
            prefix = str(rows.get(row, "prefix") or "")
            directory_id = int(rows.directory_ids[row])
            clusters.append(ReuseCluster(rows.object_id(row), directory_id, prefix, groups))
    return clusters
