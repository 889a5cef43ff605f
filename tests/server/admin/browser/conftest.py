"""Chromium, against a real server. A file's tests share both, and each starts from a policy of its own."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from support.fleets import Scripted
from support.guarded import GuardedTeam
from support.team import Server, bearer, call, request
from support.yards import Yard, build_yard

MEMBERS = """
members:
  kim: {orgRole: OrgAdmin, groups: [leads]}
  lou: {groups: [leads]}
  mia: {orgRole: OrgAdmin, groups: [legal]}
  ned: {orgRole: SuperAdmin}
"""
PHONE = {"width": 360, "height": 700}


class Site:
    def __init__(self, team, server, yard):
        self.team, self.server, self.yard = team, server, yard
        self.origin = str(server.http.base_url).rstrip("/")
        self.database = team.file.with_name("audit.db")

    def set_policy(self, text, more_members=""):
        self.team.set_policy(text, MEMBERS + more_members)

    def policy(self):
        return self.server.http.get("/api/mcp/policy", headers=bearer(self.team.admin["ned"])).json()

    def save_elsewhere(self, **changes):
        headers = bearer(self.team.admin["ned"])
        self.server.http.put(
            "/api/mcp/policy", json=self.policy() | changes, headers=headers
        ).raise_for_status()

    def call(self, tool, /, by="kim", **arguments):
        message = request("tools/call", {"name": tool, "arguments": arguments})
        return self.server.post(message, self.team.agent[by]).json()["result"]["structuredContent"]

    def isolate(self, *ids, **more):
        return self.call("send", body={"filter": {"ids": ids}}, **more)

    def status_for(self, token):
        return self.server.post(call("count_hosts"), token).status_code

    def saves(self):
        return [record for record in self.team.trail() if record["entity"] == "McpToolPolicy"]

    def tamper(self, statement):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as database:
            database.execute(statement)


@pytest.fixture(scope="session")
def vendors(tmp_path_factory, fleet_folder):
    return shutil.copytree(
        fleet_folder, build_yard(tmp_path_factory.mktemp("vendors")).with_name("fleet")
    ).parent


@pytest.fixture(scope="session")
def serve(tmp_path_factory, vendors):
    @contextmanager
    def serve(tenants=()):
        folder = tmp_path_factory.mktemp("site")
        with Scripted() as fleet, Yard() as yard:
            env = {
                "WATCHWORD_VENDORS": ",".join([f"yard:{name}" for name in tenants] or ["fleet", "yard"]),
                "WATCHWORD_VENDOR_PATH": str(vendors),
                "WATCHWORD_DATABASE_URL": f"sqlite:///{folder}/audit.db",
                "AUDIT_SIGNING_KEY": "a-signing-key",
            } | {f"YARD_{name.upper()}_URL": yard.url for name in tenants}
            team = GuardedTeam(fleet.env() | yard.env() | env, folder)
            del team.env["WATCHWORD_PUBLIC_URL"]
            team.set_policy("", MEMBERS)
            with Server(team.env) as server:
                yield Site(team, server, yard)
            assert [line for line in server.log if "Traceback" in line] == []

    return serve


@pytest.fixture(scope="module")
def shared_site(serve):
    with serve() as site:
        yield site


@pytest.fixture
def site(shared_site):
    tokens = shared_site.team.file.with_name("tokens.json")
    issued = tokens.read_bytes()
    shared_site.set_policy("")
    yield shared_site
    tokens.write_bytes(issued)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="install Watchword's `dev` extra")
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("install Chromium (Debian: apt install chromium)")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=path) as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Opens an address in a new browser and signs in. A script's error, or a blocked one, fails the test."""
    contexts, complaints = [], []

    def visit(address, by="kim", phone=False, script=True):
        options = {"viewport": PHONE} if phone else {}
        contexts.append(browser.new_context(base_url=site.origin, java_script_enabled=script, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda said: "Content Security Policy" in said.text and complaints.append(said.text)
        )
        page.goto(address)
        page.get_by_label("Admin token").fill(site.team.admin[by])
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []
