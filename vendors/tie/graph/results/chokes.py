"""The edges whose removal cuts the most principals off from some targets.

An edge here is everything that leads straight from one node to another, since removing one of two parallel
rights cuts nobody off. A dominator tree bounds each edge's count from above. The reported count always comes
from removing the edge, working the tokens out again and searching, since leaving a group can lift a Deny.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import compress
from typing import NamedTuple

import numpy as np
import rustworkx

from watchword import pause

from ...columns.arrays import Ints, distinct
from ..draft import Conditional, ends_of
from ..edges import Adjacency, EdgeList
from ..model import Graph
from ..search import Search
from ..tokens import Support, Tokens

MAX_FRUITLESS_RECOUNTS = 300

Pair = tuple[int, int]


class Choke(NamedTuple):
    source: int
    target: int
    grants: list[int]
    cut_off: Ints


class Chokes(NamedTuple):
    exposed: Ints
    best: list[Choke]
    cut_off_together: Ints
    complete: bool
    """False if the search gave up while an edge that it had not counted might still rank."""


def find_chokes(whole: Graph, targets: Ints, limit: int, seconds: float) -> Chokes:
    deadline = time.monotonic() + seconds
    graph = _relevant_part(whole, targets)
    recount = _Recount(graph, targets)
    best: list[Choke] = []
    complete = True
    for tried, (pair, bound) in enumerate(
        _bounds(graph, recount.tokens, targets, recount.exposed).most_common()
    ):
        if len(best) == limit and bound <= len(best[-1].cut_off):
            break
        if tried >= limit + MAX_FRUITLESS_RECOUNTS or time.monotonic() > deadline:
            complete = False
            break
        if len(cut_off := recount.cut_off([pair])):
            best.append(Choke(*pair, _grants(graph, pair), cut_off))
            best = sorted(best, key=lambda choke: -len(choke.cut_off))[:limit]
    return Chokes(
        recount.exposed, best, recount.cut_off([(one.source, one.target) for one in best]), complete
    )


class _Recount:
    def __init__(self, graph: Graph, targets: Ints) -> None:
        self._graph, self._targets = graph, targets
        self.exposed = _exposed(graph, targets)
        self.tokens = Tokens(graph.nodes, graph.grants, graph.firm, graph.conditionals)
        self._pairs = _pairs(graph, graph.edges.source, graph.edges.target)
        self._pairs[~graph.grants.removable[graph.edges.grant]] = -1
        # To take an edge to one of these away may change whose token passes a clause.
        self._decisive = np.zeros(len(graph.node_of), bool)
        self._decisive[self.tokens.denied(self.tokens.denied_sids)] = True
        for clause, ends, _ in graph.conditionals:
            for companion in clause.companions:
                for support in self.tokens.supports(companion, clause.denied):
                    self._decisive[support.search.vertices()] = True
                self._decisive[graph.node_of[ends]] = True

    def cut_off(self, pairs: Collection[Pair]) -> Ints:
        graph, targets = self._graph, self._targets
        if any(self._decisive[target] and not self._is_plain_account(target) for _, target in pairs):
            left = _exposed(_without(graph, pairs), targets)
        else:
            usable = ~np.isin(self._pairs, [source << 32 | target for source, target in pairs])
            left = _exposed(
                graph, targets, Search(graph.inward, graph.states_of(targets, graph.arrives), usable=usable)
            )
        return np.setdiff1d(self.exposed, left, assume_unique=True)

    def _is_plain_account(self, node: int) -> bool:
        """No other token holds its SID, so no edge to it changes a token."""
        is_account = node not in self._graph.nodes.stand_ins and self._graph.nodes.is_account[node]
        return bool(is_account and not self.tokens.inward.degrees(np.array([node]))[0])


def _exposed(graph: Graph, targets: Ints, search: Search | None = None) -> Ints:
    """The users, computers and groups that reach a target."""
    vertices = (search or graph.search_to(targets)).finish().vertices()
    is_exposed = np.zeros(len(graph.node_of), bool)
    is_exposed[graph.node_of[vertices[graph.starts[vertices]]]] = True
    is_exposed[targets] = False
    return np.flatnonzero(graph.nodes.is_principal & is_exposed[: graph.nodes.vertices.row_count])


def _relevant_part(graph: Graph, targets: Ints) -> Graph:
    """All that can matter to the targets, whichever edges go. It is usually a sliver, and quick to search."""
    usable = np.arange(len(graph.edges)) < len(graph.firm)
    starts, ends = graph.states_of(targets, graph.arrives), ends_of(graph.conditionals)
    is_kept = np.zeros(len(graph.conditionals), bool)
    while True:
        search = Search(graph.inward, starts, usable=usable).finish()
        if not len(met := distinct(ends.source[search.has(ends.target) & ~is_kept[ends.source]])):
            break
        is_kept[met] = True
        clauses = (graph.conditionals[number].clause for number in met.tolist())
        named = {node for one in clauses for node in (one.trustee, *one.companions, *one.denied)}
        starts = np.union1d(starts, list(named))
    kept = list(compress(graph.conditionals, is_kept.tolist()))
    numbers = np.sort(graph.inward.edges_at(search.vertices()))
    return Graph(graph.nodes, graph.grants, graph.edges[numbers[usable[numbers]]], kept)


def _pairs(graph: Graph, sources: Ints, targets: Ints) -> Ints:
    return graph.node_of[sources].astype(np.int64) << 32 | graph.node_of[targets]


def _without(graph: Graph, pairs: Collection[Pair]) -> Graph:
    keys, firm = [source << 32 | target for source, target in pairs], graph.firm
    gone = np.isin(_pairs(graph, firm.source, firm.target), keys) & graph.grants.removable[firm.grant]
    conditionals, sources = [], {source for source, _ in pairs}
    for one in graph.conditionals:
        if named := sources.intersection(_entry_holders(graph, one)):
            lost = [target for source, target in pairs if source in named]
            left = [end for end in one.targets.tolist() if graph.node_of[end] not in lost]
            conditionals.append(one._replace(targets=np.array(left, np.int32)))
        else:
            conditionals.append(one)
    return Graph(graph.nodes, graph.grants, firm[~gone], conditionals)


def _entry_holders(graph: Graph, one: Conditional) -> tuple[int, ...]:
    """The trustees whose entry on the target the edge needs. Other companions have theirs elsewhere."""
    on_target = one.clause.companions and "withEntry" in graph.grants.all[one.grant].detail
    return (one.clause.trustee, *one.clause.companions) if on_target else (one.clause.trustee,)


def _grants(graph: Graph, pair: Pair) -> list[int]:
    firm, (source, target) = graph.firm, pair
    grants = firm.grant[_pairs(graph, firm.source, firm.target) == source << 32 | target].tolist()
    grants += [
        one.grant
        for one in graph.conditionals
        if source in _entry_holders(graph, one) and target in graph.node_of[one.targets]
    ]
    return [grant for grant in dict.fromkeys(grants) if graph.grants.removable[grant]]


def _bounds(graph: Graph, tokens: Tokens, targets: Ints, exposed: Ints) -> Counter[Pair]:
    """For each edge, no fewer than the principals that it cuts off."""
    firm = Graph(graph.nodes, graph.grants, graph.firm, ())
    search = firm.search_to(targets).finish()
    firmly_exposed = _exposed(firm, targets, search)
    bounds = _dominated(firm, search, firmly_exposed)

    # The others depend on what is in a token. Only an edge that their path relies on can cut them off.
    others = np.setdiff1d(exposed, firmly_exposed, assume_unique=True)
    search = graph.search_to(targets).finish()
    vertices = search.vertices()
    vertices = vertices[graph.starts[vertices] & np.isin(graph.node_of[vertices], others)]
    vertices = vertices[np.unique(graph.node_of[vertices], return_index=True)[1]]
    supports: dict[int, list[tuple[int, Support]]] = defaultdict(list)
    for one in graph.conditionals:
        for companion in one.clause.companions:
            shown = companion if companion in _entry_holders(graph, one) else -1
            supports[one.grant] += [(shown, way) for way in tokens.supports(companion, one.clause.denied)]
    needs_support = np.zeros(len(graph.node_of), bool)
    for level in search.levels[1:]:
        is_joint = np.isin(graph.edges.grant[search.edges_to(level)], list(supports))
        needs_support[level] = is_joint | needs_support[search.parents_of(level)]
    bounds.update(_on_shortest_paths(graph, search, vertices[~needs_support[vertices]]))
    for vertex in vertices[needs_support[vertices]].tolist():
        pause()
        path = graph.edges[np.array(search.trail(vertex))]
        relied_on, holders = EdgeList([path]), graph.node_of[path.source]
        for end, grant in zip(path.target.tolist(), path.grant.tolist(), strict=True):
            for companion, support in supports.get(grant, ()):
                relied_on.add(companion, end, grant)
                for holder in holders[support.search.has(holders)].tolist():
                    relied_on.extend(tokens.edges[np.array(support.search.trail(holder), np.int32)])
                    relied_on.extend(support.relied_on)
        edges = relied_on.joined()
        edges = edges[graph.grants.removable[edges.grant]]
        ends = (graph.node_of[edges.source].tolist(), graph.node_of[edges.target].tolist())
        bounds.update(set(zip(*ends, strict=True)))
    return bounds


def _on_shortest_paths(graph: Graph, search: Search, vertices: Ints) -> Counter[Pair]:
    """How many of the vertices have each edge on the path by which the search found them."""
    weights = np.zeros(len(graph.node_of), np.int64)
    weights[vertices] = 1
    for level in reversed(search.levels[1:]):
        np.add.at(weights, search.parents_of(level), weights[level])
    used = np.flatnonzero(weights)
    used = used[search.edges_to(used) >= 0]
    edges = graph.edges[search.edges_to(used)]
    removable = graph.grants.removable[edges.grant]
    keys, counts = _pairs(graph, edges.source, edges.target)[removable], weights[used][removable]
    found: Counter[Pair] = Counter()
    for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
        found[key >> 32, key & 0xFFFFFFFF] += count
    return found


def _dominated(graph: Graph, search: Search, principals: Ints) -> Counter[Pair]:
    """How many principals have each edge on all their paths."""
    vertices = search.vertices()
    edges = graph.edges[graph.inward.edges_at(vertices)]
    # Numbered by distance from the targets, after a root that leads to them all.
    number = np.zeros(len(graph.node_of), np.int64)
    number[vertices] = np.arange(1, len(vertices) + 1)
    tails, heads = number[edges.target], number[edges.source]

    # An edge on all of a vertex's paths is on its shortest. Each such edge gets a vertex of its own midway.
    keys = _pairs(graph, edges.source, edges.target)
    tree = graph.edges[search.edges_to(vertices[len(search.levels[0]) :])]
    candidates = np.unique(_pairs(graph, tree.source, tree.target)[graph.grants.removable[tree.grant]])
    split = np.isin(keys, candidates) & graph.grants.removable[edges.grant]
    middles = len(vertices) + 1 + np.searchsorted(candidates, keys[split])
    starts = number[search.levels[0]]
    arcs = np.unique(
        np.concatenate(
            [
                starts,
                tails[~split] << 32 | heads[~split],
                tails[split] << 32 | middles,
                middles << 32 | heads[split],
            ]
        )
    )
    digraph: rustworkx.PyDiGraph[None, None] = rustworkx.PyDiGraph()
    digraph.add_nodes_from([None] * (size := len(vertices) + 1 + len(candidates)))
    digraph.extend_from_edge_list(zip((arcs >> 32).tolist(), (arcs & 0xFFFFFFFF).tolist(), strict=True))
    dominators = rustworkx.immediate_dominators(digraph, 0)

    above = np.zeros(size, np.int32)
    above[list(dominators)] = list(dominators.values())
    weights = np.zeros(size, np.int64)
    weights[number[principals]] = 1
    levels = Search(Adjacency(above, np.arange(size, dtype=np.int32), size), np.array([0])).finish().levels
    for level in reversed(levels[1:]):
        np.add.at(weights, above[level], weights[level])
    counts = zip(candidates.tolist(), weights[len(vertices) + 1 :].tolist(), strict=True)
    return Counter({(key >> 32, key & 0xFFFFFFFF): count for key, count in counts if count})
