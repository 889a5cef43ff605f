"""Edges to and from a domain as a whole, and the seeds of Tier 0."""

import numpy as np

from ...columns.arrays import Ints, Mask
from ...directory.flags import flagged
from ...directory.tree import Domain
from ..draft import Draft

_OPERATORS = ("S-1-5-32-544", "S-1-5-32-548", "S-1-5-32-549", "S-1-5-32-550", "S-1-5-32-551")
_TIER0_RIDS = (502, 512, 516, 518, 519, 520)
_PROTECTED_RIDS = (500, 502, 512, 516, 518, 519, 521, 526, 527)


def add_domains(draft: Draft, has_laps: Mask, laps_states: dict[int, int]) -> Ints:
    """Returns the seeds of Tier 0."""
    nodes, directory = draft.nodes, draft.nodes.directory
    is_controller = nodes.is_controller
    disabled = flagged(directory, "useraccountcontrol", "ACCOUNTDISABLE") | directory.column(
        "enabled"
    ).equals("false")
    unconstrained = (
        flagged(directory, "useraccountcontrol", "TRUSTED_FOR_DELEGATION") & nodes.is_account & ~disabled
    )
    holders = directory.column("distinguishedname").contains("cn=adminsdholder,cn=system,dc=")
    holders &= ~holders[nodes.tree.parent] | (nodes.tree.parent < 0)
    seeds = []
    for domain in nodes.tree.domains:
        head, own = int(nodes.of_row[domain.head]), nodes.tree.domain_of == domain.number
        own_controllers, own_holders = _nodes(draft, own & is_controller), _nodes(draft, own & holders)
        draft.link_fixed(own_controllers, head, "DCFor", "controller", "it holds the domain's secrets")
        delegates = _nodes(draft, own & unconstrained & ~is_controller)
        draft.link(delegates, head, "CoerceToTGT", "delegation", attribute="useraccountcontrol")
        rule = "a principal of the domain"
        draft.link_fixed(head, _nodes(draft, own & nodes.is_principal), "Controls", "domainControls", rule)
        if head in laps_states:
            rule = "its LAPS password is replicated"
            draft.link_fixed(
                laps_states[head], _nodes(draft, own & has_laps), "SyncLAPSPassword", "laps", rule
            )
        for holder in own_holders.tolist():
            protected = _principals(draft, domain, _PROTECTED_RIDS)
            rule = "its permissions are copied from AdminSDHolder"
            draft.link_fixed(holder, protected, "ProtectAdminGroups", "adminSdHolder", rule)
        seeds += [*_principals(draft, domain, _TIER0_RIDS), head, *own_controllers, *own_holders]
        seeds += _nodes(draft, own & nodes.is_read_only_controller).tolist()
    return np.array([seed for seed in dict.fromkeys(seeds) if seed >= 0], np.int32)


def _nodes(draft: Draft, rows: Mask) -> Ints:
    return draft.nodes.of_row[np.flatnonzero(rows)]


def _principals(draft: Draft, domain: Domain, rids: tuple[int, ...]) -> Ints:
    """Those with these RIDs, and the built-in administrative groups, as far as the directory has them."""
    found = [draft.nodes.find(sid, domain) for sid in (*(f"{domain.sid}-{rid}" for rid in rids), *_OPERATORS)]
    return np.array([node for node in found if node >= 0 and node not in draft.nodes.stand_ins], np.int32)
