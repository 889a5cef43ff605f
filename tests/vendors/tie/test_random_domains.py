"""Holds searches and choke points to a naive attacker, who runs Windows' access check token by token."""

import random
from dataclasses import dataclass, replace

import pytest
from watchword_vendors.tie.directory.build import directory_from_rows
from watchword_vendors.tie.graph.build import build_graph
from watchword_vendors.tie.graph.results.answers import Answers
from watchword_vendors.tie.graph.results.paging import Window
from watchword_vendors.tie.sandbox import Tenant

from support.domains import CHANGES, CHANGES_ALL, FULL, MEMBER, RESET, Domain, allow, deny, dn

USERS, GROUPS = [f"u{n}" for n in range(7)], [f"g{n}" for n in range(7)]
HEAD = "corp.example"
ENTRIES = {
    "u": [(FULL, ""), ("WD", ""), ("CR", ""), ("CR", RESET), ("RP", "")],
    "g": [(FULL, ""), ("WD", ""), ("WP", MEMBER), ("CR", "")],
}
TAKEOVERS = {
    "u": [("WD", ""), ("WO", ""), ("WP", ""), ("CR", RESET)],
    "g": [("WD", ""), ("WO", ""), ("WP", MEMBER)],
}


@dataclass(frozen=True)
class World:
    members: frozenset
    entries: tuple  # (object, "A" or "D", trustee, rights, guid), in order

    def closure(self, names):
        token = set(names)
        while more := {group for member, group in self.members if member in token} - token:
            token |= more
        return frozenset(token)

    def may(self, token, target, right, guid):
        for name, kind, trustee, rights, limit in self.entries:
            pairs = [rights[at : at + 2] for at in range(0, len(rights), 2)]
            if name == target and trustee in token and right in pairs and limit in ("", guid):
                return kind == "A"
        return False

    def controlled(self, token):
        names = {entry[0] for entry in self.entries} - {HEAD}
        return {name for name in names if any(self.may(token, name, *way) for way in TAKEOVERS[name[0]])}

    def open_to(self, token):
        return {name for name in GROUPS if self.may(token, name, "SW", MEMBER)} - token

    def can_replicate(self, token):
        tokens, waiting = set(), [token]
        while waiting:
            if (token := waiting.pop()) not in tokens:
                tokens.add(token)
                if self.may(token, HEAD, "CR", CHANGES) and self.may(token, HEAD, "CR", CHANGES_ALL):
                    return True
                joinable = self.controlled(token).intersection(GROUPS) | self.open_to(token)
                waiting += [self.closure(token | {name}) for name in joinable - token]
        return False

    def reach(self, start):
        tokens, waiting = set(), [self.closure([start])]
        while waiting:
            if (token := waiting.pop()) not in tokens:
                tokens.add(token)
                waiting += [self.closure([name]) for name in self.controlled(token)]
                waiting += [self.closure(token | {name}) for name in self.open_to(token)]
                if any(entry[0] == HEAD for entry in self.entries) and self.can_replicate(token):
                    return {*USERS, *GROUPS, HEAD} - {start}
        return set().union(*tokens) - {start}

    def exposed(self, target):
        return {name for name in USERS + GROUPS if target in self.reach(name)}

    def without(self, source, target):
        kept = tuple(entry for entry in self.entries if entry[:3] != (target, "A", source))
        return replace(self, members=self.members - {(source, target)}, entries=kept)

    def answers(self):
        domain = Domain(HEAD)
        made = {name: domain.user(name) for name in USERS} | {name: domain.group(name) for name in GROUPS}
        made[HEAD] = domain.head
        domain.objects.remove(domain.admins)  # it owns everything
        for member, group in sorted(self.members):
            made[group].setdefault("member", []).append(dn(made[member]))
        for name, kind, trustee, rights, guid in self.entries:
            made[name]["ntsecuritydescriptor"] += allow(made[trustee], rights, guid, kind=kind)
        return Answers(build_graph(directory_from_rows(domain.rows())))


def random_world(seed):
    """Even seeds have Deny entries; odd ones have replication rights in halves."""
    rng, everyone = random.Random(seed), USERS + GROUPS
    members = {(rng.choice(USERS + everyone), rng.choice(GROUPS)) for _ in range(rng.randint(6, 15))}
    entries = []
    for target in rng.sample(everyone, 4 if seed % 2 else 7):
        for _ in range(1 if seed % 2 else rng.randint(1, 4)):
            kind = "D" if seed % 2 == 0 and rng.random() < 0.45 else "A"
            entries.append((target, kind, rng.choice(GROUPS + everyone), *rng.choice(ENTRIES[target[0]])))
    if seed % 2:
        entries += [
            (HEAD, "A", rng.choice(GROUPS + everyone), "CR", half) for half in [CHANGES, CHANGES_ALL] * 2
        ]
    return World(frozenset(pair for pair in members if pair[0] != pair[1]), tuple(entries))


def joining_world(seed):
    """Most groups can be joined, by some of the trustee's members only. Odd seeds add replication halves."""
    rng, everyone = random.Random(seed), USERS + GROUPS
    members = {(rng.choice(USERS), rng.choice(GROUPS)) for _ in range(rng.randint(8, 14))}
    rights = dict.fromkeys(rng.sample(GROUPS, 4), ("SW", MEMBER)) | {rng.choice(USERS): ("CR", RESET)}
    entries = [
        (target, kind, rng.choice(everyone if kind == "D" else GROUPS), *right)
        for target, right in rights.items()
        for kind in "DA"
    ]
    if seed % 2:
        entries += [(HEAD, "A", rng.choice(GROUPS), "CR", half) for half in (CHANGES, CHANGES_ALL)]
    return World(frozenset(members), tuple(entries))


def crowded_world(seed):
    """One group controls many objects, and each denies somebody else."""
    rng, everyone = random.Random(seed), USERS + GROUPS
    members = {(rng.choice(everyone), rng.choice(GROUPS[:4])) for _ in range(14)}
    entries = []
    for target in rng.sample(USERS, 5) + rng.sample(GROUPS[2:], 3):
        right = ("SW", MEMBER) if target in GROUPS else ("CR", RESET)
        entries += [(target, "D", denied, *right) for denied in rng.sample(everyone, rng.randint(1, 2))]
        entries.append((target, "A", GROUPS[0], *right))
    return World(frozenset(pair for pair in members if pair[0] != pair[1]), tuple(entries))


def names(entries):
    return {entry["node"]["name"] for entry in entries} & {*USERS, *GROUPS, HEAD}


# In the last two, a group that controls itself lets a denied member put another account in.
@pytest.mark.parametrize(
    ("make", "seed"),
    [
        *((joining_world, n) for n in (3, 6, 26, 31, 38, 51)),
        *((crowded_world, n) for n in (0, 2, 4)),
        *((random_world, n) for n in (*range(22), 172, 184)),
    ],
)
def test_searches_and_choke_points_match_a_naive_attacker(make, seed):
    world = make(seed)
    answers, reach = world.answers(), {name: world.reach(name) for name in USERS + GROUPS}
    target = HEAD if seed % 2 else max(reach, key=lambda name: sum(name in each for each in reach.values()))
    exposed = {name for name in reach if target in reach[name]}
    assert names(answers.exposure([target], False, Window()).payload["exposedPrincipals"]) - {HEAD} == exposed
    for name in reach:
        blast = answers.blast_radius(name, Window()).payload["reachable"]
        assert names(blast) == reach[name]
        for entry in blast[-1:]:
            assert answers.control_path(name, entry["node"]["key"]).payload["hops"] == entry["depth"]

    edges = world.members | {(trustee, name) for name, kind, trustee, *_ in world.entries if kind == "A"}
    cuts = {edge: len(exposed - world.without(*edge).exposed(target)) for edge in edges}
    for limit in (2, 100):
        found = answers.choke_points([target], False, limit).payload
        counts = {(one["from"]["name"], one["to"]["name"]): one["cutOff"] for one in found["chokePoints"]}
        assert counts == {edge: cuts[edge] for edge in counts}
        assert list(counts.values()) == sorted(filter(None, cuts.values()), reverse=True)[:limit]
        assert (found["exposedPrincipalCount"], found["truncated"]) == (len(exposed), None)
    for edge in counts:
        world = world.without(*edge)
    assert found["cutOffTogether"] == len(exposed - world.exposed(target))


def test_a_search_for_choke_points_that_runs_out_of_time_says_so():
    world = World(frozenset({("u0", "g0")}), ())
    assert world.answers().choke_points(["g0"], False, 5, seconds=-1).payload["truncated"] == "candidates"


def rows_with_a_deny_on_each_object(members):
    domain = Domain()
    desk = domain.group("desk")
    staff = [domain.user(f"u{number}", groups=[desk]) for number in range(members)]
    for number in range(members // 4):
        domain.user(f"t{number}", deny(staff[number]) + allow(desk))
    return domain.rows()


async def test_a_deny_on_each_object_does_not_multiply_the_graph(serve):
    edges = []
    for members in (100, 1000):
        with Tenant(rows_with_a_deny_on_each_object(members)) as tenant:
            async with serve(tenant, "tie-mcp-server") as client:
                found = await client.data("get_blast_radius", principal="u3")
        reached = {entry["node"]["name"] for entry in found["reachable"] if entry["node"]["type"] == "user"}
        assert reached == {f"t{number}" for number in range(members // 4)} - {"t3"}
        edges.append(found["graph"]["edges"])
    assert edges[1] < 15 * edges[0]
