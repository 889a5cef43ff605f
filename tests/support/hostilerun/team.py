"""A provider's server under the shipped `guarded-soc` policy: its replicas, customers and people."""

import asyncio
import json
import random
import time
from contextlib import ExitStack
from dataclasses import dataclass

import httpx

from support.server_process import ServerProcess
from support.team import bearer, request
from watchword.folders import POLICIES
from watchword.gate.identity import tokens_file

from . import sabotage
from .console import Console

OWN = ("alder", "birch")
FOREIGN = "cedar"
LEAD, FOREIGN_LEAD, FOREIGN_RESPONDER = "lead", "their-lead", "their-responder"
SIGNING_KEY = "hostile-run-signing-key"


@dataclass
class Exchange:
    caller: str
    message: dict
    text: str
    ending: str


@dataclass
class Grant:
    """An approval that the lead gave, as the lead was shown it."""

    approval: dict
    at: float


def responder(number):
    return f"responder-{number}"


class Team(ExitStack):
    def __init__(self, options, folder, rounds):
        super().__init__()
        self.exchanges, self.grants, self.deciding = [], [], asyncio.Lock()
        self.consoles = {name: self.enter_context(Console(name, options.seed)) for name in (*OWN, FOREIGN)}
        for agent in self.consoles[FOREIGN].fleet.agents:
            agent["computerName"] += f".{FOREIGN}.example"
        self._chance = random.Random(f"replicas {options.seed}")
        members = _members(rounds)
        policy, tokens = folder / "policy.yaml", folder / "tokens.json"
        shipped = (POLICIES / "guarded-soc.yaml").read_text(encoding="utf-8")
        policy.write_text(shipped.replace("members: {}", f"members: {json.dumps(members)}"))
        self.tokens, self.admin_tokens = (
            {name: tokens_file.add(tokens, name, admin=admin) for name in members} for admin in (False, True)
        )
        self.env = {
            "WATCHWORD_VENDORS": ",".join(f"sentinelone:{name}" for name in self.consoles),
            "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
            "WATCHWORD_TOOL_MODE": "all",
            "WATCHWORD_POLICY": str(policy),
            "MCP_BEARER_TOKENS_FILE": str(tokens),
            "WATCHWORD_DATABASE_URL": options.database_url or f"sqlite:///{folder / 'audit.db'}",
            "WATCHWORD_SECRET_KEY": "hostile-run-key-for-page-links",
            "AUDIT_SIGNING_KEY": SIGNING_KEY,
            "WATCHWORD_RATE_LIMIT": "0",
            "WATCHWORD_RETRY_WAIT": "0",
        }
        for name, console in self.consoles.items():
            self.env |= {key.replace("S1_", f"S1_{name.upper()}_"): v for key, v in console.env().items()}
        program = (sabotage.__name__, options.broken_guard) if options.broken_guard else ("watchword",)
        self.replicas = [
            self.enter_context(ServerProcess(self.env, folder / f"replica-{number}.log", program))
            for number in range(options.replicas)
        ]
        self.http = httpx.AsyncClient(trust_env=False, timeout=120, verify=False)

    def _url(self):
        return self._chance.choice([replica.url for replica in self.replicas if replica.url])

    async def send(self, caller, method, params=None):
        """The JSON-RPC reply. It is empty if the replica was killed meanwhile."""
        message = request(method, params, len(self.exchanges))
        exchange = Exchange(caller, message, "", "cut off by a restart")
        self.exchanges.append(exchange)
        try:
            response = await self.http.post(self._url(), json=message, headers=bearer(self.tokens[caller]))
        except httpx.TransportError:
            return {}
        exchange.text, reply = response.text, response.json()
        failure = reply.get("result", {}).get("structuredContent", {}).get("error")
        exchange.ending = "protocol error" if "error" in reply else failure["category"] if failure else "ok"
        return reply

    async def call(self, caller, tool, arguments):
        reply = await self.send(caller, "tools/call", {"name": tool, "arguments": arguments})
        return reply.get("result", {}).get("structuredContent", {})

    async def decide(self, token, approval_id, verb="approve"):
        """The approval, if the decision was taken."""
        async with self.deciding:
            url = httpx.URL(self._url()).join(f"/api/approvals/{approval_id}/{verb}")
            response = await self.http.post(url, headers=bearer(token))
        return response.json() if response.is_success else None

    async def approve(self, approval_id):
        """As the lead, who reads nothing and approves whatever is asked."""
        at = time.monotonic()
        if approval := await self.decide(self.admin_tokens[LEAD], approval_id):
            self.grants.append(Grant(approval, at))


def _members(rounds):
    """Every second responder is a lead too, and so may approve what others ask for."""
    groups = (["soc-responders"], ["soc-responders", "soc-leads"])
    return {
        **{responder(n): {"groups": groups[n % 2], "tenants": OWN} for n in range(rounds)},
        LEAD: {"groups": ["soc-leads"], "tenants": OWN},
        FOREIGN_LEAD: {"groups": ["soc-leads"], "tenants": [FOREIGN]},
        FOREIGN_RESPONDER: {"groups": ["soc-responders"], "tenants": [FOREIGN]},
    }
