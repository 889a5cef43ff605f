"""Edges by which one account gets another's tickets or password."""

import numpy as np
import pyarrow.compute as pc

from ...columns.arrays import Ints, as_mask, text_array
from ...columns.column import Column
from ..draft import Draft
from ..nodes import StandIn


def add_credentials(draft: Draft) -> None:
    nodes, directory = draft.nodes, draft.nodes.directory
    delegations, spns = directory.column("msds-allowedtodelegateto"), directory.column("serviceprincipalname")
    hosts = _hosts(draft, delegations, np.arange(len(delegations.rows)))
    # A service under an alias has no host of that name; the ticket is then for the account that runs it.
    if (hosts < 0).any():
        hosts = np.where(hosts >= 0, hosts, spns.locate(delegations.folded, nodes.is_live)[delegations.codes])
    sources, targets = nodes.of_row[delegations.rows], draft.nodes_at(hosts)
    draft.link(sources, targets, "AllowedToDelegate", "delegation", attribute="msds-allowedtodelegateto")

    databases = np.flatnonzero(as_mask(pc.starts_with(spns.folded, "mssqlsvc/"))[spns.codes])
    sources, targets = nodes.of_row[spns.rows[databases]], nodes.of_row[_hosts(draft, spns, databases)]
    draft.link(sources, targets, "SQLAdmin", "spn", attribute="serviceprincipalname")

    hosted = directory.column("msds-hostserviceaccount")
    sources, targets = nodes.of_row[hosted.rows], draft.nodes_at(nodes.tree.targets_of(hosted))
    draft.link(sources, targets, "DumpSMSAPassword", "smsa", attribute="msds-hostserviceaccount")

    managers = directory.column("managedby")
    if (of_controller := nodes.is_read_only_controller[managers.rows]).any():
        sources = draft.nodes_at(nodes.tree.targets_of(managers)[of_controller])
        targets = nodes.of_row[managers.rows[of_controller]]
        draft.link(sources, targets, "ManagesRODC", "controller", attribute="managedby")
    _add_shared_passwords(draft)


def _hosts(draft: Draft, spns: Column, elements: Ints) -> Ints:
    """The row of the computer in each `service/host:port/name`, or -1."""
    nodes, directory = draft.nodes, draft.nodes.directory
    if not len(elements):
        return np.empty(0, np.int32)
    texts = spns.folded.take(spns.codes[elements]).to_pylist()
    hosts = [spn.partition("/")[2].partition("/")[0].partition(":")[0] for spn in texts]
    rows = directory.column("dnshostname").locate(hosts, nodes.is_account)

    names = directory.column("samaccountname")
    short = [host.partition(".")[0] + "$" for host in hosts]
    namesakes = np.flatnonzero(names.mask(as_mask(pc.is_in(names.folded, text_array(short)))) & nodes.is_live)
    by_name = {(str(names.of(row)[0]).lower(), nodes.domain(row).dns): row for row in namesakes.tolist()}
    for number in np.flatnonzero(rows < 0).tolist():
        dns = hosts[number].partition(".")[2] or nodes.domain(spns.rows[elements[number]]).dns
        rows[number] = by_name.get((short[number], dns), -1)
    return rows


def _add_shared_passwords(draft: Draft) -> None:
    nodes, clusters = draft.nodes, draft.nodes.directory.reuse_clusters
    listed = [[guid for group in cluster.groups.values() for guid in group] for cluster in clusters]
    if not any(listed):
        return
    rows = nodes.directory.column("objectguid").locate([guid for guids in listed for guid in guids])
    found = np.split(draft.nodes_at(rows), np.cumsum([len(guids) for guids in listed]))
    for cluster, some in zip(clusters, found, strict=False):
        members = np.unique(some[some >= 0])
        if len(members) > 1:
            name = f"shared-password group ({len(members)} members)"
            hub = nodes.add_stand_in(StandIn(f"reuse:{cluster.object_id}", name, "passwordReuseCluster"))
            draft.link(members, hub, "ReusedPassword", "passwordReuse", attribute="reusedwithindomain")
            draft.link(hub, members, "ReusedPassword", "passwordReuse", attribute="reusedwithindomain")
