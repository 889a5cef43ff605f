"""A team server in this process, with its policy in a file or in either database."""

import html
import re
import sqlite3
from contextlib import asynccontextmanager, closing

import httpx
import pytest
from click.testing import CliRunner

from support.postgres import postgres  # noqa: F401
from support.team import Notebook, bearer, call, notebook_env, verified_trail  # noqa: F401
from watchword.calls.runtime import Runtime
from watchword.cli.main import watchword
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.gate.identity import tokens_file
from watchword.server.http.app import App
from watchword.server.http.options import resolve_options

POLICY = """\
# Acme's policy
org: acme
globallyDisabled:
  - "tag:retired"  # never these
members:
  olga: {orgRole: OrgAdmin}
  sue: {orgRole: SuperAdmin}
  ann: {orgRole: Admin, groups: [Help Desk]}
"""


class Team:
    def __init__(self, env, folder, stored_in):
        self.file, self.token_file = folder / "policy.yaml", folder / "tokens.json"
        self.file.write_text(POLICY)
        self.env = env | {
            "MCP_BEARER_TOKENS_FILE": str(self.token_file),
            "WATCHWORD_POLICY": str(self.file) if stored_in == "file" else "database",
            "AUDIT_SIGNING_KEY": "key",
        }
        self.admin, self.agent = (
            {
                name: tokens_file.add(self.token_file, name, admin=admin, lifetime=None, replace=False)
                for name in ("olga", "sue", "ann")
            }
            for admin in (True, False)
        )
        if stored_in != "file":
            self.command("import", str(self.file))

    def command(self, *arguments):
        return (
            CliRunner().invoke(watchword, ["policy", *arguments], env=self.env, catch_exceptions=False).stdout
        )

    @asynccontextmanager
    async def serving(self):
        runtime = Runtime(Config(Environment(Source("the environment", self.env))))
        app = App(runtime, resolve_options(runtime.config))
        async with (
            app.running(),
            httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://team") as http,
        ):
            yield http

    def yaml(self):
        return self.command("export", "--policy", self.env["WATCHWORD_POLICY"])

    def records(self, entity):
        trail = verified_trail(self.env["WATCHWORD_DATABASE_URL"], "key")
        return [entry for entry in trail if entry.entity == entity and entry.caller in self.admin]

    def tamper(self, statement):
        with closing(sqlite3.connect(self.file.with_name("audit.db"), isolation_level=None)) as database:
            database.execute(statement)

    async def may_call(self, name, tool="list_notes", http=None):
        reply = await (http or self.http).post("/mcp", json=call(tool), headers=bearer(self.agent[name]))
        return not reply.json()["result"]["isError"]

    async def policy(self, by="sue"):
        return (await self.http.get("/api/mcp/policy", headers=bearer(self.admin[by]))).json()

    async def put(self, body, path="/api/mcp/policy", by="olga", headers=None):
        return await self.http.put(path, json=body, headers=bearer(self.admin[by]) | (headers or {}))

    async def submit(self, path, page=None, confirm=True, **fields):
        """Posts a form of `page`, by default of the page as it is now, and confirms it if asked."""
        page = page or await self.http.get("/admin/global")
        hidden = re.findall(r'name="(csrf|revision)" value="([^"]*)"', page.text)
        reply = await self.http.post(path, data=dict(hidden) | fields, follow_redirects=True)
        if confirm and (asked := re.search(r'name="confirmed" value="(\w+)"', reply.text)):
            return await self.submit(path, page, confirmed=asked[1], **fields)
        return reply

    async def pills(self, path):
        """Each tool's pill and note."""
        page = (await self.http.get(path)).text
        rows = re.findall(r'<li id="tool-(\w+)"(.*?)>(ON|OFF)</button>', page, re.DOTALL)
        return {
            name: (state, html.unescape("".join(re.findall(r'class="why"[^>]*>([^<]*)', row))))
            for name, row, state in rows
        }


@pytest.fixture(scope="module")
def tenant():
    with Notebook() as tenant:
        yield tenant


@pytest.fixture
def unstarted(request, tmp_path, notebook_env, tenant):  # noqa: F811
    stored_in = getattr(request, "param", "file")
    url = f"sqlite:///{tmp_path}/audit.db"
    if stored_in == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    return Team(notebook_env | tenant.env() | {"WATCHWORD_DATABASE_URL": url}, tmp_path, stored_in)


@pytest.fixture
async def team(unstarted):
    async with unstarted.serving() as unstarted.http:
        yield unstarted
