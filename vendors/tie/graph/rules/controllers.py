"""Ways to a domain through its controllers: making one, a read-only one's settings, and a site's policies."""

from functools import cache

import numpy as np

from ...directory.tree import Domain
from ...security import rights
from ...security.rights import CLASS_GUIDS, CONTROL_ACCESS, CREATE_CHILD, WRITE_PROPERTY
from ..draft import Draft
from .containers import computer_policies
from .permissions import Permissions
from .requirements import Rights, all_of, any_of


def add_controllers(draft: Draft, permissions: Permissions) -> None:
    nodes = draft.nodes
    rights_in = cache(lambda number: Rights(draft, permissions, nodes.tree.domains[number]))
    for domain in nodes.tree.domains:
        if domain.head >= 0:
            _add_replica_installers(draft, rights_in(domain.number), domain)
    for row in np.flatnonzero(nodes.is_read_only_controller).tolist():
        _add_read_only_controller(draft, rights_in(nodes.domain(row).number), row)
    for site, controllers in _controllers_by_site(draft).items():
        _add_site(draft, rights_in(nodes.domain(site).number), site, controllers)


def _add_replica_installers(draft: Draft, rights_on: Rights, domain: Domain) -> None:
    """The holder of DS-Install-Replica can make a controller of any computer whose flags they may write."""
    nodes, kind = draft.nodes, "InstallReplica"
    installers = rights_on.who_may(domain.head, kind, CONTROL_ACCESS, rights.INSTALL_REPLICA)
    # An entry for every extended right gives the domain already.
    installers = [way for way in installers if rights.INSTALL_REPLICA in way.entries[0].text.lower()]
    if not installers:
        return
    own = nodes.tree.domain_of == domain.number
    computers = np.flatnonzero(own & nodes.of_type("computer") & ~nodes.is_managed_service_account)
    places = nodes.directory.descriptors().codes[computers].astype(np.int64) << 32
    _, unlike = np.unique(places + nodes.tree.parent[computers], return_index=True)
    writers = []
    for row in computers[unlike].tolist():
        writers.append(rights_on.who_may(row, kind, WRITE_PROPERTY, rights.USER_ACCOUNT_CONTROL))
        writers.append(rights_on.who_controls(row))
    containers = nodes.of_type("ou") | nodes.directory.column("cn").equals("Computers")
    for row in np.flatnonzero(own & containers).tolist():
        writers.append(rights_on.who_may(row, kind, CREATE_CHILD, CLASS_GUIDS["computer"]))
    rights_on.link(all_of(installers, any_of(writers)), int(nodes.of_row[domain.head]), domain.head)


def _add_read_only_controller(draft: Draft, rights_on: Rights, row: int) -> None:
    """Its manager is its local administrator, and can read the passwords that it is allowed to cache."""
    nodes = draft.nodes
    node, head = int(nodes.of_row[row]), int(nodes.of_row[nodes.domain(row).head])
    rights_on.link(rights_on.who_may(row, "WriteRODCManager", WRITE_PROPERTY, rights.MANAGED_BY), node, row)
    settings = (rights.REVEAL_ON_DEMAND, rights.NEVER_REVEAL, rights.MANAGED_BY)
    writers = all_of(*(rights_on.who_may(row, "WriteRODCCache", WRITE_PROPERTY, guid) for guid in settings))
    state = draft.state_of(row)
    rights_on.link(any_of([writers, rights_on.who_controls(row)]), state, row)
    rule = "it can be made to cache any password"
    draft.link_fixed(state, head, "RevealsSecrets", "controller", rule)


def _controllers_by_site(draft: Draft) -> dict[int, list[int]]:
    """The directory names the site of a controller. Any other host's follows from its address."""
    nodes, found = draft.nodes, dict[int, list[int]]()
    servers = nodes.directory.column("serverreference")
    is_site = nodes.directory.column("objectclass").equals("site") & nodes.is_live
    for server, host in zip(servers.rows.tolist(), nodes.tree.targets_of(servers).tolist(), strict=True):
        if host >= 0 and nodes.is_live[server] and nodes.is_account[host]:
            for site in filter(is_site.__getitem__, nodes.tree.ancestors(server)):
                found.setdefault(site, []).append(int(nodes.of_row[host]))
    return found


def _add_site(draft: Draft, rights_on: Rights, site: int, controllers: list[int]) -> None:
    state = draft.state_of(site)
    linkers = rights_on.who_may(site, "WriteGPLink", WRITE_PROPERTY, rights.GP_LINK)
    rights_on.link(any_of([linkers, rights_on.who_controls(site)]), state, site)
    draft.link(computer_policies(draft, site), state, "GpoAppliesTo", "gpoScope", attribute="gplink")
    rule = "policy on the site applies to it"
    draft.link_fixed(state, np.array(controllers), "Contains", "gpoScope", rule)
