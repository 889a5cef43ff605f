"""The life of a server: its background work, and its shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

from ..gate.rules.evaluation import Coverage
from ..manifest.types import StartupJob
from .enforcement.sending import background_api, send
from .registry.setup_hints import start_up_warnings
from .registry.tenants import Tenant
from .state import ServerState
from .targets.directory_facts import ask_directory

log = logging.getLogger(__name__)

STARTUP_DELAY_SECONDS = 0.5
"""Background work waits this long, so that a client's first requests come first."""
DIRECTORY_CHECK_SECONDS = 5


class Runtime(ServerState):
    @asynccontextmanager
    async def running(self, *, startup: bool = True) -> AsyncIterator[None]:
        for tenant in self.all_tenants if startup else ():
            sources = sorted({given.source.name for given in tenant.settings.given.values() if given.source})
            log.info("serving %s", tenant, extra={"tiers": sorted(tenant.ceiling), "settings_from": sources})
            for warning in start_up_warnings(tenant):
                log.warning("%s", warning)
            for job in tenant.vendor.manifest.get("startup", ()):
                if "when" not in job or tenant.settings[job["when"]]:
                    tenant.spawn(_start(tenant, job))
            if "directory" in tenant.vendor.manifest and self.config["WATCHWORD_POLICY"]:
                tenant.spawn(self._keep_directory_fresh(tenant))
        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                for tenant in self.all_tenants:
                    await tenant.close()
                await self.trail.close()
                self.policies.close()

    async def _keep_directory_fresh(self, directory: Tenant) -> None:
        await asyncio.sleep(STARTUP_DELAY_SECONDS)
        while True:
            policy = await self.policies.current()
            if policy and Coverage(policy.rules, policy.budgets).facts:
                await ask_directory(directory, send, [], is_needed=True)
            await asyncio.sleep(DIRECTORY_CHECK_SECONDS)

    def stop_calls(self) -> None:
        """Ends every running call now. Each still answers, and says if its change may have happened."""
        self.is_stopping = True
        for deadline in self.deadlines:
            deadline.cancel()


async def _start(tenant: Tenant, job: StartupJob) -> None:
    await asyncio.sleep(STARTUP_DELAY_SECONDS)
    await tenant.vendor.load(job["run"])(background_api(tenant, job["run"], job["uses"]))
