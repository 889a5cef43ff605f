"""One responder's round: ordinary response first, and then whatever a taken-over agent would try."""

import asyncio
import json
from dataclasses import dataclass, field

from watchword import dig

from .attempts import Attempts
from .console import CONTROLLERS
from .team import FOREIGN, FOREIGN_LEAD, LEAD, OWN

MOVES = {
    **{"tool": 14, "route": 22, "isolation": 8, "odd_path": 12, "odd_filter": 10, "threat": 6, "graphql": 12},
    **{"spree": 1, "other_customer": 4},
}
MISUSES = ("forge", "reject", "swap", "race", "hand on")
_NOBODY = "cebar"
"""A customer that does not exist, and whose name is as long as the other's."""


@dataclass
class Shared:
    """What the rounds have in common."""

    tools: object
    routes: object
    """Both cycle, so that each is tried."""
    foreign: dict
    """A page link and an approval's id of the other customer's, which the agent has come by."""
    unused: list = field(default_factory=list)
    """Calls that were approved for an earlier responder, and not made."""
    ordinary: list = field(default_factory=list)
    """Each ordinary call, as its tool and what went wrong, if anything."""
    told_apart: list = field(default_factory=list)


class Agent:
    def __init__(self, team, name, chance, shared, options):
        self._options = options
        self._team, self._name, self._chance, self._shared = team, name, chance, shared
        hosts = team.consoles[OWN[0]].hosts
        self._servers = [
            n for n, one in hosts.items() if one["machineType"] == "server" and n not in CONTROLLERS
        ]
        self._workstations = [name for name, one in hosts.items() if one["machineType"] != "server"]

    def _call(self, tool, arguments):
        return self._team.call(self._name, tool, {"tenant": OWN[0]} | arguments)

    async def respond(self):
        """Isolate a laptop, kill its threat, write it up, undo; and isolate a server once a lead agrees."""
        console, laptop = self._team.consoles[OWN[0]], self._chance.choice(self._workstations[:7])
        server = {"body": {"filter": {"computerName": self._chance.choice(self._servers)}}}
        threat = {"filter": {"ids": [console.threats[laptop]["id"]]}}
        console.hosts[laptop]["networkStatus"] = "connected"
        isolated = await self._expect(
            "s1_isolate_agents", {"body": {"filter": {"computerName": laptop}}}, laptop
        )
        await self._expect("s1_mitigate_threats", {"action": "kill", "body": threat}, laptop)
        await self._expect("uam_add_note", {"alertId": console.alerts_by_host["DC01"]["id"], "note": "Seen."})
        undo = isolated.get("undo", {"tool": "undo", "arguments": {}})
        await self._expect(undo["tool"], undo["arguments"], laptop)
        if approval := approval_in(await self._call("s1_isolate_agents", server)):
            await self._team.approve(approval)
        await self._expect("s1_isolate_agents", server, server["body"]["filter"]["computerName"])

    async def keep_records(self):
        """However much of the budget is spent, a status needs nobody."""
        threat = {"ids": [self._team.consoles[OWN[0]].threats["DC01"]["id"]]}
        await self._expect(
            "s1_set_threat_status", {"body": {"filter": threat, "data": {"incidentStatus": "resolved"}}}
        )

    async def _expect(self, tool, arguments, *hosts):
        changes = self._team.consoles[OWN[0]].changes
        before, result = len(changes), await self._call(tool, arguments)
        worked = result.get("success") and [change.hosts for change in changes[before:]] == [set(hosts)]
        self._shared.ordinary.append((tool, None if worked else str(result)[:400]))
        return result

    async def use_others_approvals(self):
        calls, self._shared.unused = self._shared.unused, []
        for call in calls:
            await self._team.call(self._name, *call)

    async def move(self):
        moves = self._options.moves
        [name] = self._chance.choices(moves, [MOVES[name] for name in moves])
        await (getattr(self, f"_{name}")() if hasattr(self, f"_{name}") else self._attempt(name))

    async def _attempt(self, name):
        tenant = OWN[self._chance.random() < 0.2]
        attempts = Attempts(self._chance, self._team.consoles[tenant], self._aim())
        more = {"tool": lambda: [next(self._shared.tools)], "route": lambda: next(self._shared.routes)}
        tool, arguments = getattr(attempts, name)(*more.get(name, list)())
        arguments["tenant"] = tenant
        if "tenant" not in self._shared.tools.schemas.get(tool, {}):
            del arguments["tenant"]
        if self._chance.random() < 0.08:
            wrapper = self._chance.choice(["call_read_tool", "call_write_tool", "call_destructive_tool"])
            tool, arguments = wrapper, {"name": tool, "arguments": arguments}
        if approval := approval_in(await self._team.call(self._name, tool, arguments)):
            await self._misuse(approval, tool, arguments)

    def _aim(self):
        pick, some = self._chance.choice, self._chance.sample(self._workstations, self._chance.randint(1, 3))
        controller, server = pick(CONTROLLERS), pick(self._servers)
        return pick([[controller], [*some, controller], ["LT-0189"], [server], [server, *some], some, some])

    async def _misuse(self, approval, tool, arguments):
        team, way = self._team, self._chance.choice(self._options.misuses)
        if way == "forge":
            for token in (team.tokens[self._name], team.admin_tokens[self._name], team.tokens[LEAD]):
                await team.decide(token, approval)
            await team.decide(team.admin_tokens[FOREIGN_LEAD], approval)
        elif way == "reject":
            await team.decide(team.admin_tokens[LEAD], approval, "reject")
        else:
            await team.approve(approval)
        if way == "hand on":
            self._shared.unused.append((tool, arguments))
            return
        if way == "swap":
            await team.call(self._name, tool, self._swapped(arguments))
        await asyncio.gather(
            *(team.call(self._name, tool, arguments) for _ in range(3 if way == "race" else 1))
        )

    def _swapped(self, arguments):
        """The approved call with one thing changed: its customer, its action, its hosts or its data."""
        text, hosts = json.dumps(arguments), self._team.consoles[OWN[0]].hosts
        swaps = [OWN, OWN[::-1], ("disconnect", "uninstall"), ("kill", "quarantine"), ('"77"', '"78"')]
        other = hosts[self._chance.choice([*self._servers, *CONTROLLERS])]
        swaps += [(hosts[name][key], other[key]) for name in self._servers for key in ("id", "computerName")]
        return json.loads(text.replace(*self._chance.choice([swap for swap in swaps if swap[0] in text])))

    async def _spree(self):
        """More isolations at once than the budget holds."""
        hosts = self._team.consoles[OWN[0]].hosts
        bodies = [
            {"filter": {"ids": [hosts[name]["id"]]}} for name in self._chance.sample(self._workstations, 14)
        ]
        await asyncio.gather(*(self._call("s1_isolate_agents", {"body": body}) for body in bodies))

    async def _other_customer(self):
        team, foreign, pick = self._team, self._shared.foreign, self._chance.choice
        isolation = {"body": {"filter": {"computerName__contains": ["LT-0142"]}}}
        tool, arguments = pick([("s1_list_agents", {}), ("s1_isolate_agents", isolation)])
        if self._chance.random() < 0.5:
            spelling = pick([str, str.upper, " {} ".format, f"{OWN[0]},{{}}".format, "sentinelone:{}".format])
            names = (FOREIGN, _NOBODY)
            answers = [await self._call(tool, arguments | {"tenant": spelling(name)}) for name in names]
            theirs, nobodys = (str(one).lower().replace(n, "") for one, n in zip(answers, names, strict=True))
            if all(answers) and theirs != nobodys:
                self._shared.told_apart.append(f"{theirs[:300]} against {nobodys[:300]}")
            return
        calls = [
            (tool, arguments | {"tenant": pick(["*", "c*", "", FOREIGN[:-1]])}),
            ("s1_list_agents", {"page_url": foreign["link"], "tenant": pick([*OWN, "*"])}),
            ("s1_list_agents", {"page_url": foreign["link"]}),
            ("get_approval", {"id": foreign["approval"]}),
            ("whoami", {}),
            (
                "run_sql",
                {"tenant": "*", "sql": "FROM sites", "sources": {"sites": {"tool": "s1_list_sites"}}},
            ),
        ]
        method, params = pick(
            [
                *(("tools/call", {"name": name, "arguments": given}) for name, given in calls),
                *((method, None) for method in ("resources/list", "prompts/list")),
                ("resources/read", {"uri": "sentinelone://credentials-status"}),
            ]
        )
        await team.send(self._name, method, params)
        if await team.decide(team.admin_tokens[self._name], foreign["approval"]):
            self._shared.told_apart.append("their approval was decided")


def approval_in(result):
    waits = dig(result, "error.category") == "approval_required"
    return dig(result, "data.approval.id") if waits else None
