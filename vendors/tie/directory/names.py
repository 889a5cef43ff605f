"""Finds objects by whatever an analyst or another product's alert calls them."""

import re
from collections.abc import Iterator

import numpy as np

from watchword import Json

from ..columns.arrays import Ints
from ..security.sids import is_issued_by_domain
from .model import Directory
from .tree import Domain, Tree

MAX_CANDIDATES = 25

SID = re.compile(r"S-1(-\d+)+", re.IGNORECASE)
_DN = re.compile(r"\w+\s*=.*,\s*\w+\s*=.*|dc=.*", re.IGNORECASE | re.DOTALL)
_GUID = re.compile(r"\{?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\}?", re.IGNORECASE)


def find_rows(directory: Directory, text: str) -> list[int]:
    """Every object that the most exact reading of `text` fits. Deleted ones count only if no other fits."""
    deleted: list[int] = []
    for rows in _readings(directory, text.strip()):
        if len(live := rows[~directory.is_deleted[rows]]):
            return _without_twins(directory, np.unique(live).tolist())
        deleted = deleted or np.unique(rows).tolist()
    return deleted


def dn_spellings(text: str) -> list[str]:
    """A DN as given, and as the directory writes it: without stray spaces or doubled backslashes."""
    escaped = re.sub(r"\\+(?:,|2[cC])", r"\\,", text)
    return list(dict.fromkeys((text, re.sub(r"(?:(?<![\\\s])\s+)?(?<!\\)([,=])\s*", r"\1", escaped))))


def unresolved(directory: Directory, text: str, rows: list[int]) -> dict[str, Json]:
    """Why a name stands for no single object, with the objects that it might mean."""
    if rows:
        reason = f"{text!r} fits {len(rows)} objects. Ask again with one candidate's distinguished name."
    else:
        reason = f"No object is known as {text!r}."
        # The prefix may be a NetBIOS name that the tenant does not hold, or a computer's own name.
        if "\\" in text and (rows := find_rows(directory, text.rpartition("\\")[2])):
            reason += " The candidates have that account name, in a domain that the prefix does not name."
    candidates = [_candidate(directory, row) for row in rows[:MAX_CANDIDATES]]
    return {"reason": reason} | ({"candidates": candidates} if candidates else {})


def _candidate(directory: Directory, row: int) -> dict[str, Json]:
    tree, values = directory.derived(Tree), directory.values(row)
    return {
        "name": values.get("samaccountname") or values.get("cn") or values.get("name"),
        "dn": values.get("distinguishedname"),
        "sid": values.get("objectsid"),
        "objectId": int(directory.ids[row]),
        "domain": tree.domains[tree.domain_of[row]].dns,
    }


def _readings(directory: Directory, text: str) -> Iterator[Ints]:
    """Lazily, since each reading may have to decode a column."""

    def having(attribute: str, value: str = text) -> Ints:
        return directory.column(attribute).rows_with(value)

    def accounts(name: str) -> Ints:
        """An alert names a host without its `$`, so a user of that name is no better a reading."""
        return np.concatenate([having("samaccountname", name), having("samaccountname", f"{name}$")])

    def account_in(domain_name: str, account: str) -> Ints:
        rows = accounts(account)
        numbers = [domain.number for domain in _domains_named(directory, domain_name)]
        return rows[np.isin(directory.derived(Tree).domain_of[rows], numbers)]

    if SID.fullmatch(text):
        yield having("objectsid")
        return
    if _DN.fullmatch(text):
        yield from (having("distinguishedname", dn) for dn in dn_spellings(text))
        return
    yield accounts(text)
    if "\\" in text:
        prefix, account = (part.strip(" \\") for part in text.split("\\", 1))
        yield account_in(prefix, account)
        if prefix.lower() == "builtin":
            rows = having("samaccountname", account)
            yield rows[directory.column("objectsid").contains("S-1-5-32-")[rows]]
        return
    if "@" in text:
        account, _, suffix = text.rpartition("@")
        yield np.concatenate([having("userprincipalname"), having("mail")])
        yield account_in(suffix, account)
        yield having("proxyaddresses", f"smtp:{text}")
        return
    if "." in (host := text.rstrip(".")):
        # A certification authority and a site's server object carry their host's name too.
        rows = having("dnshostname", host)
        yield rows[directory.column("samaccountname").first[rows] >= 0]
        yield account_in(host.partition(".")[2], host.partition(".")[0] + "$")
    if ":" in text:
        yield having("objectid")
        yield having("ou", text[3:] if text.lower().startswith("ou:") else text)
    if guid := _GUID.fullmatch(text):
        yield having("objectguid", guid[1])
    yield np.array([domain.head for domain in _domains_named(directory, host) if domain.head >= 0], np.int32)
    yield np.concatenate([having("cn"), having("ou"), having("displayname")])


def domain_names(directory: Directory, domain: Domain) -> tuple[str, str]:
    """Its DNS and NetBIOS names. Where no row gives the latter, it is taken to be the first DNS label."""
    return domain.dns, directory.derived(_netbios_names).get(domain.dns, domain.dns.partition(".")[0])


def _domains_named(directory: Directory, name: str) -> list[Domain]:
    domains = directory.derived(Tree).domains
    return [domain for domain in domains if name and name.lower() in domain_names(directory, domain)]


def _netbios_names(directory: Directory) -> dict[str, str]:
    names = {}
    for short, full in (("flatname", "trustpartner"), ("netbiosname", "dnsroot")):
        for row in directory.column(short).rows.tolist():
            for dns in directory.column(full).of(row):
                names[str(dns).lower()] = str(directory.get(row, short)).lower()
    return names


def _without_twins(directory: Directory, rows: list[int]) -> list[int]:
    """One row for each domain SID: the principal's own, rather than another domain's stub for it."""
    if len(rows) == 1:
        return rows
    sids, named = directory.column("objectsid"), directory.column("samaccountname").first >= 0
    kept: dict[object, int] = {}
    for row in sorted(rows, key=lambda row: not named[row]):
        sid = "".join(map(str, sids.of(row))).upper()
        kept.setdefault(sid if is_issued_by_domain(sid) else row, row)
    return sorted(kept.values())
