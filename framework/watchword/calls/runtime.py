"""The life of a server: its background work, reloading its tenants, and its shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import anyio
import anyio.to_thread

from ..config.config import Config
from ..errors import ConfigError
from ..gate.rules.evaluation import Coverage
from ..manifest.types import StartupJob
from .enforcement.sending import background_api, send
from .registry.setup_hints import start_up_warnings
from .registry.tenants import Tenant
from .registry.vendor_choice import chosen_accounts
from .state import ServerState
from .targets.directory_facts import ask_directory

log = logging.getLogger(__name__)

STARTUP_DELAY_SECONDS = 0.5
"""Background work waits this long, so that a client's first requests come first."""
DIRECTORY_CHECK_SECONDS = 5
WARMING_AT_ONCE = 3
SLOW_WARMING_SECONDS = 120
"""A tenant that takes longer goes on, but lets the next one begin."""
_RETIRE_CHECK_SECONDS = 1
_RELOADED = ("WATCHWORD_VENDORS", "WATCHWORD_ALLOWED_SAFETY")


class Runtime(ServerState):
    read_config: Callable[[], Config] | None = None
    """Reads the env file again. Without it, a reload uses the variables that the server started with."""

    @asynccontextmanager
    async def running(self, *, startup: bool = True) -> AsyncIterator[None]:
        self._has_startup, self._warming = startup, asyncio.Semaphore(WARMING_AT_ONCE)
        self._reloading, self._tasks = asyncio.Lock(), set[asyncio.Task[None]]()
        self._retiring: set[Tenant] = set()
        self._start(self.all_tenants)
        if startup:
            self._spawn(self.policies.record_hand_edits(self.trail, STARTUP_DELAY_SECONDS))
        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
                for tenant in (*self.all_tenants, *self._retiring):
                    await tenant.close()
                await self.trail.close()
                self.policies.close()

    def _start(self, tenants: list[Tenant]) -> None:
        for tenant in tenants if self._has_startup else ():
            sources = sorted({given.source.name for given in tenant.settings.given.values() if given.source})
            log.info("serving %s", tenant, extra={"tiers": sorted(tenant.ceiling), "settings_from": sources})
            for warning in start_up_warnings(tenant):
                log.warning("%s", warning)
            if "startup" in tenant.vendor.manifest or "directory" in tenant.vendor.manifest:
                tenant.spawn(self._work_in_background(tenant))

    async def _work_in_background(self, tenant: Tenant) -> None:
        await asyncio.sleep(STARTUP_DELAY_SECONDS)
        jobs = tenant.vendor.manifest.get("startup", ())
        is_directory = "directory" in tenant.vendor.manifest and self.config["WATCHWORD_POLICY"]
        async with self._warming:
            tasks = [
                tenant.spawn(_run(tenant, job))
                for job in jobs
                if "when" not in job or tenant.settings[job["when"]]
            ]
            if is_directory:
                tasks.append(tenant.spawn(self._refresh_directory(tenant)))
            if tasks:
                await asyncio.wait(tasks, timeout=SLOW_WARMING_SECONDS)
        while is_directory:
            await asyncio.sleep(DIRECTORY_CHECK_SECONDS)
            await self._refresh_directory(tenant)

    async def _refresh_directory(self, directory: Tenant) -> None:
        policy = await self.policies.current()
        if policy and Coverage(policy.rules, policy.budgets).facts:
            await ask_directory(directory, send, [], is_needed=True)

    def reload_soon(self) -> None:
        self._spawn(self.reload())

    async def reload(self) -> None:
        """Adds, changes and drops tenants as the env file now says. A mistake in it changes nothing."""
        async with self._reloading:
            try:
                # Secrets may come from commands, which take their time.
                config, tenants = await anyio.to_thread.run_sync(self._read_tenants, abandon_on_cancel=True)
                served = self._gather(tenants)
                if policy := await self.policies.current():
                    self._require_directories(policy, tenants)
            except Exception as error:
                unexpected = None if isinstance(error, ConfigError) else error
                log.error("The tenants stay as they were: %s", error, exc_info=unexpected)
                return
            added = [tenant for tenant in tenants if tenant not in self.all_tenants]
            gone = [tenant for tenant in self.all_tenants if tenant not in tenants]
            self._serve(served)
            self._start(added)
            self._retiring.update(gone)
            self._spawn(self._retire(gone, set(self.deadlines)))
            _log_reload({str(each) for each in added}, {str(each) for each in gone})
            if unread := [name for name in self.config.differences(config) if name not in _RELOADED]:
                log.warning("A change to %s takes a restart", ", ".join(unread))

    def _read_tenants(self) -> tuple[Config, list[Tenant]]:
        config = self.read_config() if self.read_config else self.config
        # A vendor's code is loaded once, so its catalog stays too.
        vendors = {vendor.name: vendor for vendor in list(self.registries)}
        current = {(tenant.vendor, tenant.name): tenant for tenant in self.all_tenants}
        tenants = []
        for fresh, settings in chosen_accounts(config, self._spec):
            vendor = vendors.get(fresh.name, fresh)
            tenant = current.get((vendor, settings.tenant))
            if not (tenant and tenant.is_set_up_as(settings, config)):
                tenant = Tenant(vendor, settings, config, self.scrubber)
            tenants.append(tenant)
        return config, tenants

    async def _retire(self, tenants: list[Tenant], running: set[anyio.CancelScope]) -> None:
        while not running.isdisjoint(self.deadlines):  # noqa: ASYNC110
            await asyncio.sleep(_RETIRE_CHECK_SECONDS)
        for tenant in tenants:
            await tenant.close()
            self._retiring.discard(tenant)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def stop_calls(self) -> None:
        """Ends every running call now. Each still answers, and says if its change may have happened."""
        self.is_stopping = True
        for deadline in self.deadlines:
            deadline.cancel()


async def _run(tenant: Tenant, job: StartupJob) -> None:
    await tenant.vendor.load(job["run"])(background_api(tenant, job["run"], job["uses"]))


def _log_reload(added: set[str], gone: set[str]) -> None:
    kinds = {"added": added - gone, "changed": added & gone, "dropped": gone - added}
    said = "; ".join(f"{kind} {', '.join(sorted(names))}" for kind, names in kinds.items() if names)
    log.info("Reloaded the tenants: %s", said or "none changed")
