"""Where each object sits: its parent, and its domain."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ..columns.arrays import Ints, Texts, dictionary_code
from ..columns.column import Column
from ..security.sids import is_issued_by_domain
from .model import Directory

_FIRST_RDN = r"^(?:[^,\\]|\\.)*,?"
_RDN = re.compile(r"(?:[^,\\]|\\.)+")
_ESCAPE = re.compile(r"((?:\\[0-9a-fA-F]{2})+)|\\(.)")


@dataclass
class Domain:
    number: int
    dns: str
    head: int = -1
    """The row of its `domainDNS` object, if the directory has it."""
    sid: str | None = None
    root_sid: str | None = None
    """The SID of its forest's root domain."""


class Tree:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._dns = directory.column("distinguishedname")
        self.domains: list[Domain] = []
        parents, codes = dictionary_code([pc.replace_substring_regex(self._dns.folded, _FIRST_RDN, "")])
        parent_codes = np.append(codes, -1)[self._dns.first]
        self.parent = self._rows_at(parents, parent_codes, np.arange(len(directory)))
        self.parent[self.parent == np.arange(len(directory))] = -1  # an empty DN is its own parent
        self.domain_of = self._place_in_domains([*parents.to_pylist(), ""], parent_codes)
        self._learn_sids()
        # A naming context inherits neither permissions nor policy from the one above it.
        classes = directory.column("objectclass")
        self.parent[
            classes.equals("domainDNS") | classes.equals("configuration") | classes.equals("dMD")
        ] = -1

    def targets_of(self, links: Column) -> Ints:
        """For each element of a column of DNs, the row that it names, or -1."""
        return self._rows_at(links.folded, links.codes, links.rows)

    def rows_named(self, folded_dns: Texts, asking_rows: Ints) -> Ints:
        return self._rows_at(folded_dns, np.arange(len(asking_rows)), asking_rows)

    def ancestors(self, row: int) -> list[int]:
        """Nearest first, up to the domain head."""
        above: list[int] = []
        while (row := int(self.parent[row])) >= 0:
            above.append(row)
        return above

    def _rows_at(self, folded_dns: Texts, codes: Ints, asking_rows: Ints) -> Ints:
        rows: Ints = np.append(self._dns.locate(folded_dns), np.int32(-1))[codes]
        # Two monitored forests may have the same name. Then a DN means the asker's own object.
        owners = self._directory.directory_ids
        abroad = np.flatnonzero((rows >= 0) & (owners[rows] != owners[asking_rows]))
        for owner in np.unique(owners[asking_rows[abroad]]):
            links = abroad[owners[asking_rows[abroad]] == owner]
            own_rows = np.flatnonzero((owners == owner) & (self._dns.first >= 0))
            own_dns = self._dns.folded.take(self._dns.first[own_rows])
            found = pc.index_in(folded_dns.take(codes[links]), own_dns).fill_null(-1).to_numpy()
            rows[links[found >= 0]] = own_rows[found[found >= 0]]
        return rows

    def _place_in_domains(self, parent_dns: list[str], parent_codes: Ints) -> Ints:
        directory, owners = self._directory, self._directory.directory_ids
        numbers: dict[tuple[int | None, str], int] = {}

        def add(owner: int, dns: str, head: int = -1, sid: str | None = None) -> int:
            self.domains.append(Domain(number := len(self.domains), dns, head, sid))
            numbers.setdefault((owner, dns), number)
            numbers.setdefault((None, dns), number)
            return number

        for row in directory.column("objectclass").rows_with("domainDNS").tolist():
            dns = dns_name(str(directory.get(row, "distinguishedname") or ""))
            sid = str(directory.get(row, "objectsid") or "").upper()
            is_twin = sid and any(domain.sid == sid for domain in self.domains)
            if not is_twin and not dns.startswith(("domaindnszones.", "forestdnszones.")):
                add(int(owners[row]), dns, row, sid or None)

        def number_for(owner: int, parent_dn: str) -> int:
            dns = re.sub(r"^(?:domain|forest)dnszones\.", "", dns_name(parent_dn))
            if not dns:  # SYSVOL files have no DN
                known = [number for (holder, _), number in numbers.items() if holder == owner]
                return known[0] if known else add(owner, "")
            number = numbers.get((owner, dns), numbers.get((None, dns)))
            return add(owner, dns) if number is None else number

        domain_of = np.full(len(directory), -1, np.int32)
        for domain in self.domains:
            domain_of[domain.head] = domain.number
        for owner in np.unique(owners).tolist():
            rows = np.flatnonzero((owners == owner) & (domain_of < 0))
            codes, places = np.unique(parent_codes[rows], return_inverse=True)
            # Backwards, so that objects without a DN (code -1) find their directory's domain made.
            found = [number_for(owner, parent_dns[code]) for code in codes[::-1].tolist()]
            domain_of[rows] = np.array(found[::-1], np.int32)[places]
        return domain_of

    def _learn_sids(self) -> None:
        sids = self._directory.column("objectsid")
        for domain in self.domains:
            if domain.sid is None:
                named = self._directory.column("samaccountname").first >= 0
                rows = np.flatnonzero((self.domain_of == domain.number) & (sids.first >= 0) & named)
                texts = (str(sids.of(int(row))[0]).upper() for row in rows)
                issued = (sid for sid in texts if is_issued_by_domain(sid))
                domain.sid = next(issued, "").rpartition("-")[0] or None
        # Only a forest's root has Enterprise Admins.
        found = sids.locate([f"{domain.sid}-519".lower() for domain in self.domains])
        roots = [domain for domain, row in zip(self.domains, found, strict=True) if row >= 0]
        for domain in self.domains:
            above = [root for root in roots if domain.dns.endswith(f".{root.dns}")]
            root = domain if domain in roots else max(above, key=lambda r: len(r.dns), default=domain)
            domain.root_sid = root.sid


def dns_name(dn: str) -> str:
    """`corp.example` for any DN that ends in `DC=corp,DC=example`."""
    labels = []
    for rdn in reversed(_RDN.findall(dn.lower())):
        if not rdn.strip().startswith("dc="):
            break
        labels.append(rdn.strip()[3:])
    return ".".join(reversed(labels))


def leaf_name(dn: str) -> str:
    """The value of the first RDN, without escapes."""
    rdn = match[0] if (match := _RDN.match(dn)) else ""
    return _ESCAPE.sub(
        lambda escape: escape[2] or bytes.fromhex(escape[1].replace("\\", "")).decode(errors="replace"),
        rdn.partition("=")[2],
    )
