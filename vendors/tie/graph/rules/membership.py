"""Edges that put a SID into a token: groups, SID history, and the identities that logging on gives."""

import numpy as np
import pyarrow.compute as pc

from ...columns.arrays import Ints, dictionary_code
from ...directory.tree import Domain
from ...security import sids
from ..draft import Draft

# What an account can get by choosing how it logs on.
_CLAIMABLE = (
    "S-1-5-64-10",
    "S-1-5-64-14",
    "S-1-18-1",
    "S-1-18-2",
    "S-1-18-3",
    "S-1-18-4",
    "S-1-18-5",
)


def add_groups(draft: Draft) -> None:
    nodes, directory = draft.nodes, draft.nodes.directory
    member, member_of = directory.column("member"), directory.column("memberof")
    members = [draft.nodes_at(nodes.tree.targets_of(member)), nodes.of_row[member_of.rows]]
    groups = [nodes.of_row[member.rows], draft.nodes_at(nodes.tree.targets_of(member_of))]
    sources, targets = np.concatenate(members), np.concatenate(groups)
    # Both ends usually list a membership. A distribution group is in no token.
    kept = (sources >= 0) & (targets >= 0) & ~nodes.is_distribution_group[targets]
    pairs = np.sort(sources[kept].astype(np.int64) << 32 | targets[kept])
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    draft.link(pairs >> 32, pairs & 0xFFFFFFFF, "MemberOf", "member", attribute="member")

    _add_primary_groups(draft)
    history = directory.column("sidhistory")
    texts = pc.utf8_upper(history.texts).take(history.codes).to_pylist()
    carried = [
        nodes.by_sid(sid, nodes.domain(row)) for sid, row in zip(texts, history.rows.tolist(), strict=True)
    ]
    draft.link(
        nodes.of_row[history.rows],
        np.array(carried, np.int32),
        "SIDHistory",
        "sidHistory",
        attribute="sidhistory",
    )


def _add_primary_groups(draft: Draft) -> None:
    nodes, directory = draft.nodes, draft.nodes.directory
    own_sids, rids = directory.column("objectsid"), directory.column("primarygroupid").integers()
    rows = np.flatnonzero((rids > 0) & (rids < 2**32) & (own_sids.first >= 0) & nodes.is_live)
    issuers, codes = dictionary_code([pc.utf8_rtrim(own_sids.folded, "0123456789")])
    wanted, firsts, places = np.unique(
        codes[own_sids.first[rows]].astype(np.int64) << 32 | rids[rows],
        return_index=True,
        return_inverse=True,
    )
    groups = [
        nodes.by_sid(f"{issuers[pair >> 32].as_py().upper()}{pair & 0xFFFFFFFF}", nodes.domain(row))
        for pair, row in zip(wanted.tolist(), rows[firsts].tolist(), strict=True)
    ]
    targets = np.array(groups, np.int32)[places]
    draft.link(nodes.of_row[rows], targets, "MemberOf", "primaryGroup", attribute="primarygroupid")


def accounts_of(draft: Draft, domain: Domain) -> Ints:
    nodes = draft.nodes
    return nodes.of_row[np.flatnonzero(nodes.is_account & (nodes.tree.domain_of == domain.number))]


def add_logon_identities(draft: Draft) -> None:
    """Runs after everything that names SIDs, since only identities that something names get edges."""
    nodes = draft.nodes
    for domain in nodes.tree.domains:
        authenticated = nodes.by_sid(sids.AUTHENTICATED_USERS, domain)
        draft.link_fixed(
            accounts_of(draft, domain), authenticated, "MemberOf", "logon", "every account that logs on"
        )
        draft.link_fixed(
            authenticated, nodes.find(sids.EVERYONE, domain), "MemberOf", "logon", "every token has it"
        )
        for sid in (sids.NETWORK, sids.THIS_ORGANIZATION, *_CLAIMABLE):
            rule = "an account gets it by the way it logs on"
            draft.link_fixed(authenticated, nodes.find(sid, domain), "ClaimSpecialIdentity", "logon", rule)
        for alias in ("DU", "DC"):  # so that "what can Domain Users reach?" has its whole answer
            draft.link_fixed(
                nodes.find(alias, domain), authenticated, "MemberOf", "logon", "all its members log on"
            )
        if (users := nodes.find(sids.BUILTIN_USERS, domain)) in nodes.stand_ins:
            draft.link_fixed(authenticated, users, "MemberOf", "logon", "a member by default")
        forest = [other.number for other in nodes.tree.domains if other.root_sid == domain.root_sid]
        own = nodes.of_row[np.flatnonzero(nodes.is_controller & np.isin(nodes.tree.domain_of, forest))]
        enterprise = nodes.find(sids.ENTERPRISE_CONTROLLERS, domain)
        draft.link_fixed(own, enterprise, "MemberOf", "logon", "every controller of the forest")
