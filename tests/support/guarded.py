"""A team server in this process, under a policy that each test writes."""

import json
from contextlib import asynccontextmanager

import httpx
from click.testing import CliRunner

from support.team import bearer, request
from watchword.calls.runtime import Runtime
from watchword.cli.main import watchword
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.gate.identity import tokens_file
from watchword.server.http.app import App
from watchword.server.http.options import resolve_options

MEMBERS = """
members:
  kim: {orgRole: OrgAdmin, groups: [leads]}
  lou: {groups: [leads]}
  mia: {groups: [legal]}
  ned: {orgRole: SuperAdmin}
"""


class GuardedTeam:
    def __init__(self, env, folder):
        self.file, tokens = folder / "policy.yaml", folder / "tokens.json"
        self.env = env | {
            "MCP_BEARER_TOKENS_FILE": str(tokens),
            "WATCHWORD_POLICY": str(self.file),
            "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
            "WATCHWORD_PUBLIC_URL": "https://team.example",
        }
        self.admin, self.agent = (
            {
                name: tokens_file.add(tokens, name, admin=admin, lifetime=None, replace=False)
                for name in ("kim", "lou", "mia", "ned")
            }
            for admin in (True, False)
        )

    def set_policy(self, text, members=MEMBERS):
        self.file.write_text(text + members)

    @asynccontextmanager
    async def serving(self, policy=None, **variables):
        if policy is not None:
            self.set_policy(policy)
        env = self.env | variables
        runtime = Runtime(Config(Environment(Source("the environment", env))))
        app = App(runtime, resolve_options(runtime.config))
        transport = httpx.ASGITransport(app)
        async with app.running(), httpx.AsyncClient(transport=transport, base_url="http://team") as http:
            self.http = http
            yield http

    async def call(self, tool, /, by="kim", via=None, **arguments):
        reply = await (via or self.http).post(
            "/mcp",
            json=request("tools/call", {"name": tool, "arguments": arguments}),
            headers=bearer(self.agent[by]),
        )
        return reply.json()["result"]["structuredContent"]

    async def ask(self, tool, /, **arguments):
        """The id of the approval that a call waits for."""
        result = await self.call(tool, **arguments)
        assert (result["error"] or {}).get("category") == "approval_required", result
        return result["data"]["approval"]["id"]

    async def decide(self, id_, by="lou", verb="approve", token=None, **body):
        headers = bearer(token or self.admin[by])
        reply = await self.http.post(f"/api/approvals/{id_}/{verb}", headers=headers, json=body or None)
        return reply.status_code

    async def approvals(self, by):
        return (await self.http.get("/api/approvals", headers=bearer(self.admin[by]))).json()["approvals"]

    def command(self, *words):
        return CliRunner().invoke(watchword, words, env=self.env)

    def complaint(self, *words):
        """What a command that fails says."""
        return str(self.command(*words).exception)

    def trail(self):
        return [json.loads(line) for line in self.command("audit", "export").stdout.splitlines()]
