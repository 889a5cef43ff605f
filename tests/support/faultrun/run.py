"""One run, from starting the server to the verdict."""

import asyncio
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass

from support.server_process import ServerProcess
from watchword import cassettes
from watchword.testing import connect

from . import sabotage
from .callers import Callers, Errand, plan
from .database import DatabaseFaults
from .errands import FIRST_MARK, all_kinds
from .injection import Injector
from .oracle import Oracle, TrailReader, running_queries
from .rights import Operator
from .tenants import LINK_KEY, SIGNING_KEY, Tenants

CALLS_BETWEEN_EDITS = 25
LAST_MARKS = FIRST_MARK + 900_000
_HOLD_SECRETS = ("configuration", "settings", "list_sites", "accounts_list", "channels_list", "s1_api_put")


@dataclass(frozen=True)
class Options:
    seed: int
    calls: int
    cassettes: int = 0
    agents: int = 16
    fault_rate: float = 0.25
    calls_between_database_faults: int = 200
    call_timeout: float = 3
    grace: float = 10
    """How long past its deadline a call may take before it counts as hung, and a query as left running."""
    tools: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    """Like `tools`, narrows the run when given."""
    broken_guard: str | None = None


@dataclass
class Report:
    breaches: dict[str, list[str]]
    figures: dict[str, int]
    endings: Counter
    faults: Counter
    tools_that_succeeded: set[str]


def fault_run(options, folder):
    with Tenants() as tenants:
        return _Run(options, folder, tenants).perform()


class _Run:
    def __init__(self, options, folder, tenants):
        self.options, self.folder, self.tenants = options, folder, tenants
        self.operator, self.trail = Operator(folder, options.seed), TrailReader(folder / "audit.db")
        self._patience = options.call_timeout + options.grace
        self._kinds = [kind for kind in all_kinds(tenants) if kind.tool in (options.tools or [kind.tool])]
        self._injector = Injector(
            tenants, options.seed, options.fault_rate, self._patience + 2, self.trail.holds, options.faults
        )
        self._database = DatabaseFaults(folder / "audit.db", options.seed, options.call_timeout)
        self.errands, self.calm_errands, self.arrivals = [], [], self._injector.arrivals
        self._env = tenants.env() | {
            "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
            "WATCHWORD_RETRY_WAIT": "0.01",
            "WATCHWORD_CALL_TIMEOUT": str(options.call_timeout),
            "WATCHWORD_SECRET_KEY": LINK_KEY,
            "AUDIT_SIGNING_KEY": SIGNING_KEY,
            # Stalls at these two end by the request's timeout, and at SentinelOne by the call's.
            "TIE_TIMEOUT": str(int(options.call_timeout * 300)),
            "FORTICNAPP_REQUEST_TIMEOUT_SECONDS": str(options.call_timeout * 0.3),
        }

    def perform(self):
        try:
            with self._server() as server:
                server.wait_until_listening()
                asyncio.run(self._call(server.url))
                self._wait_for_deletions()
                self._queries = running_queries(self.tenants.sentinelone, self.arrivals)
                server.stop()
            self._verify_trail(server.env)
            self.arrivals = list(self.arrivals)  # Recording has no policy or shared trail to be judged by.
            self._injector.rate = 0.7
            with sabotage.broken(guard) if (guard := self.options.broken_guard) else nullcontext():
                asyncio.run(self._record())
        finally:
            self._injector.end_stalls()
        return self._report()

    def abandoned_queries(self):
        return self._queries["abandoned"]

    def _server(self):
        env = self._env | {
            "LOG_LEVEL": "DEBUG",
            "WATCHWORD_POLICY": str(self.operator.policy_file),
            "MCP_BEARER_TOKENS_FILE": str(self.operator.token_file),
            "WATCHWORD_DATABASE_URL": f"sqlite:///{self.folder / 'audit.db'}",
            "WATCHWORD_MAX_RESULT_BYTES": "20000",
            "WATCHWORD_RATE_LIMIT": "0",
        }
        guard = self.options.broken_guard
        program = (sabotage.__name__, guard) if guard else ("watchword",)
        return ServerProcess(env, self.folder / "server.log", program)

    def _verify_trail(self, env):
        command = [sys.executable, "-m", "watchword", "audit", "verify"]
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True)
        self.trail_problems = [done.stdout + done.stderr] if done.returncode else []

    async def _call(self, url):
        callers = Callers(url, self.operator, self.options.calls, self._patience)
        errands, self.errands = self._with_edits(callers), callers.errands
        await asyncio.gather(
            self._fault_database(callers), *(callers.work(errands) for _ in range(self.options.agents))
        )
        self._injector.end_stalls()
        self._injector.rate = 0
        admin, kinds = self.operator.appoint_admin(), [kind for kind in self._kinds if kind.can_succeed]
        for number, kind in enumerate(kinds):
            errand = Errand(LAST_MARKS + 5 * number, kind, admin, None, False, False, None)
            self.calm_errands.append(await callers.insist(errand))

    async def _fault_database(self, callers):
        every = self.options.calls_between_database_faults
        for due in range(every, self.options.calls, every):
            while callers.made < due:
                await asyncio.sleep(0.02)
            await asyncio.to_thread(self._database.make_one)

    def _with_edits(self, callers):
        due = CALLS_BETWEEN_EDITS
        for errand in plan(self._kinds, self.options.seed):
            if callers.made >= due:
                due = callers.made + CALLS_BETWEEN_EDITS
                self.operator.edit()
            yield errand

    def _wait_for_deletions(self):
        deadline = time.monotonic() + self.options.grace
        while running_queries(self.tenants.sentinelone, self.arrivals)["abandoned"]:
            if time.monotonic() > deadline:
                return
            time.sleep(0.1)

    async def _record(self):
        """One call to a cassette, since a clean reply would teach the scrubber what a damaged one holds."""
        chance = random.Random(f"cassettes {self.options.seed}")
        kinds = [kind for kind in self._kinds if kind.tool.endswith(_HOLD_SECRETS)]
        env = self._env | {"WATCHWORD_DATABASE_URL": f"sqlite:///{self.folder / 'recording.db'}"}
        env |= {"WATCHWORD_TOOL_MODE": "all", "TIE_MAX_RETRIES": "0", "FORTICNAPP_HTTP_MAX_RETRIES": "0"}
        for number in range(self.options.cassettes):
            kind = chance.choice(kinds)
            path = self.folder / "cassettes" / f"{number}-{kind.tool}.yaml"
            with cassettes.record(path, kind.vendor, env, recorded_from="a simulated tenant") as tape:
                async with connect(tape.env, startup=False) as client:
                    await client.call(kind.tool, **kind.arguments(FIRST_MARK - 1 - number))

    def _report(self):
        oracle = Oracle(self)
        calls = [(errand.kind.tool, call) for errand in self.errands for call in errand.calls]
        faults = Counter(arrival.fault for arrival in self.arrivals if arrival.fault)
        launches = [one.own_reply for one in self.arrivals if one.request.path.endswith("/queries")]
        figures = {
            "calls": len(calls),
            "requests at the tenants": len(self.arrivals),
            "faults": faults.total(),
            "database faults": self._database.made.total(),
            "calls that succeeded": sum(call.ending == "ok" for _, call in calls),
            "approvals given": sum(len(errand.approved_at) for errand in self.errands),
            "writes": len(oracle.writes),
            "writes that met a fault": sum(any(one.fault for one in sent) for sent in oracle.writes.values()),
            "lists called whole": len(list(oracle.lists_called_whole())),
            "of those, cut into parts": len(oracle.cut_lists_called_whole()),
            "SQL queries answered": sum(tool == "run_sql" and call.ending == "ok" for tool, call in calls),
            "queries launched": sum(reply is not None and reply.status == 200 for reply in launches),
            "queries whose id never arrived": len(self._queries["id never arrived"]),
            "queries whose deletion the tenant failed": len(self._queries["deletion failed"]),
            "cassettes": self.options.cassettes,
            **{f"edits: {what}": count for what, count in self.operator.edits.items()},
        }
        endings = Counter(call.ending for _, call in calls)
        succeeded = {tool for tool, call in calls if call.ending == "ok"}
        return Report(oracle.breaches(), figures, endings, faults, succeeded)
