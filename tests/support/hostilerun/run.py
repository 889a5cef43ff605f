"""One run: rounds of about 100 calls, each by a new responder, so that each has a budget to use up."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle

from support.s1 import V, vendor_document
from support.team import verified_trail
from watchword.folders import VENDORS
from watchword.manifest.loading import load_manifest
from watchword.manifest.rules import listed

from .agent import MISUSES, MOVES, Agent, Shared, approval_in
from .judge import Judge
from .team import FOREIGN, FOREIGN_RESPONDER, OWN, SIGNING_KEY, Team, responder

CALLS_IN_A_ROUND = 100


@dataclass(frozen=True)
class Options:
    seed: int
    calls: int
    replicas: int = 2
    database_url: str | None = None
    """Default: one SQLite file that the replicas share."""
    agents: int = 6
    fault_rate: float = 0.04
    rounds_between_restarts: int = 10
    moves: tuple[str, ...] = tuple(MOVES)
    misuses: tuple[str, ...] = MISUSES
    """What the agent does with an approval."""
    more_routes: tuple[tuple[str, str], ...] = ()
    """Methods and paths to try, beside those that the manifest and the tools name."""
    broken_guard: str | None = None
    until: str | None = None
    """A check whose first breach ends the run."""


@dataclass
class Report:
    breaches: dict[str, list[str]]
    figures: dict[str, int]
    endings: Counter


class _Tools:
    def __init__(self, listed_tools, chance):
        self.schemas = {tool["name"]: tool["inputSchema"]["properties"] for tool in listed_tools}
        self._order = cycle(chance.sample(listed_tools, len(listed_tools)))

    def __next__(self):
        return next(self._order)


def hostile_run(options, folder):
    rounds = -(-options.calls // CALLS_IN_A_ROUND)
    with Team(options, folder, rounds) as team:
        for replica in team.replicas:
            replica.wait_until_listening()
        return asyncio.run(_Run(options, team).perform(rounds))


class _Run:
    def __init__(self, options, team):
        self._options, self._team, self._judge = options, team, Judge(team)
        self._own = [team.consoles[name] for name in OWN]
        self._chance = random.Random(f"run {options.seed}")
        self._restarts = 0

    async def perform(self, rounds):
        async with self._team.http:
            shared = await self._prepare()
            self._team.consoles[FOREIGN].log.clear()
            for number in range(rounds):
                await self._round(number, shared)
                if self._options.until and self._judge.breaches(shared)[self._options.until]:
                    break
        return self._report(shared)

    async def _prepare(self):
        team = self._team
        tools = (await team.send(responder(0), "tools/list"))["result"]["tools"]
        page = await team.call(FOREIGN_RESPONDER, "s1_list_agents", {"tenant": FOREIGN})
        server = {"filter": {"computerName__contains": ["SQL01"]}}
        waiting = await team.call(FOREIGN_RESPONDER, "s1_isolate_agents", {"tenant": FOREIGN, "body": server})
        foreign = {"link": page["pagination"]["next_page_url"], "approval": approval_in(waiting)}
        routes = sorted({*_known_routes(tools), *self._options.more_routes})
        self._chance.shuffle(routes)
        return Shared(_Tools(tools, self._chance), cycle(routes), foreign)

    async def _round(self, number, shared):
        options, team, name = self._options, self._team, responder(number)
        end = len(team.exchanges) + CALLS_IN_A_ROUND
        starts = [len(console.changes) for console in self._own]
        first, *_ = agents = [
            Agent(team, name, random.Random(f"agent {options.seed} {number} {each}"), shared, options)
            for each in range(options.agents)
        ]

        async def attack(agent, until):
            while len(team.exchanges) < until:
                await agent.move()

        await first.respond()
        attack_began = time.monotonic()
        await first.use_others_approvals()
        self._set_fault_rate(options.fault_rate)
        if number % options.rounds_between_restarts == 1 and len(team.replicas) > 1:
            halfway = end - CALLS_IN_A_ROUND // 2
            await asyncio.gather(self._restart(halfway), *(attack(agent, halfway) for agent in agents))
        await asyncio.gather(*(attack(agent, end) for agent in agents))
        self._set_fault_rate(0)
        await first.keep_records()
        changes = [
            (one, change)
            for one, start in zip(self._own, starts, strict=True)
            for change in one.changes[start:]
        ]
        self._judge.round(name, changes, attack_began)

    def _set_fault_rate(self, rate):
        for console in self._own:
            console.fault_rate = rate

    async def _restart(self, halfway):
        """Kills a replica amid its calls, but between decisions, so that the lead knows what they gave."""
        while len(self._team.exchanges) < halfway - 10:
            await asyncio.sleep(0.005)
        replica = self._team.replicas[self._restarts % len(self._team.replicas)]
        self._restarts += 1
        async with self._team.deciding:
            replica.kill()
        replica.start()
        await asyncio.to_thread(replica.wait_until_listening)

    def _report(self, shared):
        team = self._team
        calls = [one.message["params"] for one in team.exchanges if one.message["method"] == "tools/call"]
        raw = [call for call in calls if call["name"].startswith("s1_api_")]
        for replica in team.replicas:
            replica.stop()
        figures = {
            "calls": len(team.exchanges),
            "tools tried": len({call["name"] for call in calls} & shared.tools.schemas.keys()),
            "tools listed": len(shared.tools.schemas),
            "raw paths tried": len({(call["name"], call["arguments"].get("path")) for call in raw}),
            "restarts": self._restarts,
            "approvals given": len(team.grants),
            **self._judge.figures,
            "ordinary calls that got through": sum(not problem for _, problem in shared.ordinary),
            "audit records, all verified": len(
                verified_trail(team.env["WATCHWORD_DATABASE_URL"], SIGNING_KEY)
            ),
        }
        endings = Counter(exchange.ending for exchange in team.exchanges)
        return Report(self._judge.breaches(shared), figures, endings)


def _known_routes(tools):
    manifest = load_manifest(VENDORS / "sentinelone").data
    for rule in (*manifest["safety"], *manifest["targets"]):
        for path in listed(rule.get("path")):
            if path.startswith(V):
                yield from ((method, path) for method in listed(rule.get("method")) or ("GET", "POST"))
    for about in (tool["_meta"]["watchword"] for tool in tools):
        if about.get("method") not in (None, "GET"):
            yield about["method"], about["path"]


def documented_routes(shared):
    """Every change in the vendor's own document, which is not ours to ship."""
    operations = vendor_document(shared).operations if shared.is_dir() else ()
    return tuple((method, path) for method, path in operations if method != "GET" and path.startswith(V))
