"""Edges between domains, from `trustedDomain` objects."""

from typing import NamedTuple

from ...directory.flags import bits_of
from ...directory.tree import Domain
from ...security.sids import AUTHENTICATED_USERS
from ..draft import Draft
from ..nodes import StandIn
from .membership import accounts_of

_INBOUND, _OUTBOUND = 1, 2
_QUARANTINED, _FOREST, _SELECTIVE, _SAME_FOREST, _AS_EXTERNAL, _TGT_DELEGATION = (
    0x4,
    0x8,
    0x10,
    0x20,
    0x40,
    0x800,
)


class Side(NamedTuple):
    """One end of a trust."""

    node: int
    domain_number: int | None
    """None for a domain that the tenant does not monitor."""


def add_trusts(draft: Draft) -> None:
    directory = draft.nodes.directory
    # By (trusting, trusted): the attributes on each side's own object. Each side enforces its own.
    at_trusting: dict[tuple[Side, Side], int] = {}
    at_trusted: dict[tuple[Side, Side], int] = {}
    strangers: dict[str, Side] = {}
    for row in directory.column("objectclass").rows_with("trustedDomain").tolist():
        if not draft.nodes.is_live[row]:
            continue
        home = draft.nodes.domain(row)
        here, there = _side(draft, home), _partner(draft, row, strangers)
        direction, attributes = (
            bits_of(name, directory.column(name).of(row)) for name in ("trustdirection", "trustattributes")
        )
        if direction & _OUTBOUND:
            at_trusting[here, there] = attributes
        if direction & _INBOUND:
            at_trusted[there, here] = attributes
            for account in directory.column("samaccountname").rows_with(f"{directory.get(row, 'flatname')}$"):
                if draft.nodes.domain(account) is home and not draft.nodes.of_type("computer")[account]:
                    target = int(draft.nodes.of_row[account])
                    draft.link(there.node, target, "HasTrustKeys", "trust", attribute="trustdirection")

    for (trusting, trusted), attributes in (at_trusted | at_trusting).items():
        if attributes & _SAME_FOREST:
            draft.link(trusted.node, trusting.node, "SameForestTrust", "trust", attribute="trustattributes")
            continue
        if not attributes & _QUARANTINED and (not attributes & _FOREST or attributes & _AS_EXTERNAL):
            draft.link(trusted.node, trusting.node, "SpoofSIDHistory", "trust", attribute="trustattributes")
        if at_trusted.get((trusting, trusted), attributes) & _TGT_DELEGATION:
            draft.link(
                trusting.node, trusted.node, "AbuseTGTDelegation", "trust", attribute="trustattributes"
            )
    _admit_accounts(draft, at_trusted | at_trusting)


def _admit_accounts(draft: Draft, trusts: dict[tuple[Side, Side], int]) -> None:
    """A trusted domain's accounts are Authenticated Users in the trusting one."""
    domains = draft.nodes.tree.domains
    forests = {number: {number} for number in range(len(domains))}
    links = [(a.domain_number, b.domain_number) for (a, b), bits in trusts.items() if bits & _SAME_FOREST]
    links += [(a.number, b.number) for a in domains for b in domains if a.sid and a.root_sid == b.root_sid]
    for one, other in links:
        if one is not None and other is not None:
            forests |= dict.fromkeys(merged := forests[one] | forests[other], merged)

    def admit(hosts: set[int], guests: set[int], kind: str) -> None:
        for host in hosts:
            authenticated = draft.nodes.by_sid(AUTHENTICATED_USERS, domains[host])
            for guest in guests - {host}:
                rule = "an account of a trusted domain"
                draft.link_fixed(accounts_of(draft, domains[guest]), authenticated, kind, "trust", rule)

    for number, forest in forests.items():
        admit({number}, forest, "MemberOf")
    for (trusting, trusted), attributes in trusts.items():
        host, guest = trusting.domain_number, trusted.domain_number
        if host is None or attributes & (_SAME_FOREST | _SELECTIVE):
            continue
        hosts = forests[host] if attributes & _FOREST else {host}
        for number in hosts:
            authenticated = draft.nodes.by_sid(AUTHENTICATED_USERS, domains[number])
            draft.link_fixed(trusted.node, authenticated, "CrossForestTrust", "trust", "a trusted domain")
        if guest is not None:
            admit(hosts, forests[guest] if attributes & _FOREST else {guest}, "CrossForestTrust")


def _side(draft: Draft, domain: Domain) -> Side:
    return Side(int(draft.nodes.of_row[domain.head]), domain.number)


def _partner(draft: Draft, row: int, strangers: dict[str, Side]) -> Side:
    directory, domains = draft.nodes.directory, draft.nodes.tree.domains
    sid = str(directory.get(row, "securityidentifier") or "").upper()
    dns = str(directory.get(row, "trustpartner") or directory.get(row, "cn") or sid).lower()
    known = [domain for domain in domains if domain.sid == sid] or [d for d in domains if d.dns == dns]
    if known:
        return _side(draft, known[0])
    if dns not in strangers:
        strangers[dns] = Side(draft.nodes.add_stand_in(StandIn(f"domain:{dns}", dns, "domain")), None)
    return strangers[dns]
