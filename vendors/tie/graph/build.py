"""Builds the control graph of a directory."""

import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from watchword import Json

from ..columns.arrays import Ints, Mask, release_memory
from ..directory.flags import FLAGS, unknown_words
from ..directory.model import Directory
from .draft import Conditional, Draft, ends_of
from .edges import EdgeList, Edges
from .kinds import KINDS
from .model import Graph
from .nodes import Nodes
from .results.labels import Labels
from .rules.abuses import Gain
from .rules.certificates import add_certificate_services
from .rules.containers import add_containers
from .rules.controllers import add_controllers
from .rules.credentials import add_credentials
from .rules.domains import add_domains
from .rules.membership import add_groups, add_logon_identities
from .rules.permissions import Permissions
from .rules.trusts import add_trusts
from .tokens import Tokens

_ONLY_MEMBERSHIP = ("AddMember", "AddSelf", "SIDHistory", "ADCSESC13")


@dataclass(frozen=True)
class ControlGraph:
    graph: Graph
    labels: Labels
    tier0: Ints
    size: dict[str, int]
    coverage: dict[str, Json]
    """What the graph could not see in this tenant."""

    @cached_property
    def is_tier0(self) -> Mask:
        """By row: the built-in privileged objects, and all that have a path to one."""
        graph = self.graph
        vertices = graph.search_to(self.tier0).finish().vertices()
        by_node = np.zeros(len(graph.node_of) + 1, bool)
        by_node[graph.node_of[vertices[graph.starts[vertices]]]] = True
        return by_node[graph.nodes.of_row[:-1]]


def build_graph(directory: Directory) -> ControlGraph:
    started = time.perf_counter()
    draft = Draft(Nodes(directory))
    add_groups(draft)
    release_memory()
    permissions = Permissions(draft)
    add_credentials(draft)
    tier0 = add_domains(draft, permissions.has_laps, permissions.states[Gain.LAPS_PASSWORDS])
    add_containers(draft, permissions.protected, permissions.states[Gain.POLICY_LINK])
    add_controllers(draft, permissions)
    certificate_services = add_certificate_services(draft, permissions)
    add_trusts(draft)
    add_logon_identities(draft)
    draft.nodes.release_index()
    release_memory()
    _hold_back_distribution_groups(draft)
    conditionals = _settle(draft)
    graph = Graph(draft.nodes, draft.grants, draft.edges.joined(), conditionals)
    draft.edges = EdgeList()
    graph.outward, graph.inward  # noqa: B018  (so that no search has to wait for an index)
    labels = Labels(graph)
    release_memory()
    size = {
        "nodes": int((draft.nodes.of_row[:-1] == np.arange(len(directory))).sum())
        + len(draft.nodes.stand_ins),
        "edges": len(graph.edges),
        "dangling": draft.dangling,
        "builtMs": round((time.perf_counter() - started) * 1000),
    }
    coverage = {"kindsWithoutSource": _kinds_without_source(directory, permissions), **draft.doubts}
    if certificate_services:
        coverage["certificateServices"] = certificate_services
    unknown = {name: unknown_words(name, directory.column(name).distinct())[:20] for name in FLAGS}
    if any(unknown.values()):
        coverage["unknownFlags"] = {name: words for name, words in unknown.items() if words}
    return ControlGraph(graph, labels, tier0, size, coverage)


def _hold_back_distribution_groups(draft: Draft) -> None:
    """What such a group is given serves only someone who can turn it into a security group."""
    nodes = draft.nodes
    groups = np.flatnonzero(nodes.is_distribution_group)
    if not len(groups):
        return
    states = nodes.vertices.add_states(groups, arrives=True)
    converted = np.arange(nodes.vertices.count, dtype=np.int32)
    converted[groups] = states
    converts = draft.grants.where(lambda grant: grant.kind not in _ONLY_MEMBERSHIP)
    edges = draft.edges.joined()
    target = np.where(converts[edges.grant], converted[edges.target], edges.target)
    draft.edges = EdgeList([Edges(converted[edges.source], target, edges.grant)])
    draft.conditionals = [
        Conditional(clause, converted[targets] if converts[grant] else targets, grant)
        for clause, targets, grant in draft.conditionals
        if all(converted[node] == node for node in (clause.trustee, *clause.companions))
    ]


def _settle(draft: Draft) -> list[Conditional]:
    """Makes plain edges where no Deny meets a holder of the trustee, as is usual. Returns the others."""
    conditionals, draft.conditionals = draft.conditionals, []
    if not conditionals:
        return []
    # Every conditional edge counts as open here, so that nobody who might hold a trustee is overlooked.
    possible = EdgeList([draft.edges.joined(), _as_plain_edges(conditionals)]).joined()
    tokens = Tokens(draft.nodes, draft.grants, possible, conditionals)
    by_trustee: dict[int, list[Conditional]] = defaultdict(list)
    for one in conditionals:
        by_trustee[one.clause.trustee].append(one)
    plain: list[Conditional] = []
    left: list[Conditional] = []
    for trustee, own in by_trustee.items():
        sids = np.fromiter({sid for one in own for sid in one.clause.denied}, np.int64)
        at, denied = tokens.holders_of_each(sids)
        met = set(sids[at[np.isin(denied, tokens.holders(trustee, "chooses"))]].tolist())
        for one in own:
            simpler = _with_needed_companions(draft, tokens, one) if one.clause.companions else one
            if simpler is None:
                continue
            is_plain = not simpler.clause.companions and met.isdisjoint(simpler.clause.denied)
            (plain if is_plain else left).append(simpler)
    draft.edges.extend(_as_plain_edges(plain))
    return left


def _as_plain_edges(conditionals: list[Conditional]) -> Edges:
    ends, trustees = ends_of(conditionals), np.array([one.clause.trustee for one in conditionals], np.int32)
    return Edges(trustees[ends.source], ends.target, ends.grant)


def _with_needed_companions(draft: Draft, tokens: Tokens, one: Conditional) -> Conditional | None:
    """None if nobody can hold them all. Domain Users is no condition where every holder is in it."""
    clause, is_account = one.clause, draft.nodes.is_account
    holders = tokens.holders(clause.trustee, "chooses")
    accounts = holders[holders < len(is_account)]
    accounts = accounts[is_account[accounts]]
    needed = tuple(
        companion
        for companion in clause.companions
        if companion not in draft.domain_users
        or not np.isin(accounts, tokens.holders(companion, "has")).all()
    )
    able = tokens.holders(clause.trustee, "joins")
    for companion in needed:
        able = able[np.isin(able, tokens.holders(companion, "joins"))]
    return one._replace(clause=clause._replace(companions=needed)) if len(able) else None


def _kinds_without_source(directory: Directory, permissions: Permissions) -> list[str]:
    present = directory.names | ({"reusedwithindomain"} if directory.reuse_clusters else set())
    unseen = {name for name, kind in KINDS.items() if kind.needs and present.isdisjoint(kind.needs)}
    if not permissions.knows_laps_attributes:
        unseen.add("ReadLAPSPassword")
    return [name for name in KINDS if name in unseen]
