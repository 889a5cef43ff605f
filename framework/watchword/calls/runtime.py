"""All that one server holds: its tenants, tools, policy and audit trail."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import anyio

from ..config.config import Config
from ..errors import ConfigError
from ..gate.audit import Record, Trail
from ..gate.policy.store import open_policy
from ..scrubbing import Scrubber
from ..values import Json
from .api import Api
from .enforcement.grants import ReadGrant
from .registry.setup_hints import start_up_warnings
from .registry.tenants import Tenant, read_settings
from .registry.tools import Tool, gather_tools
from .registry.vendor_choice import chosen_accounts
from .registry.vendors import Vendor
from .results.links import Links
from .results.parts import Parts

log = logging.getLogger(__name__)

STARTUP_DELAY_SECONDS = 0.5
"""Background work waits this long, so that a client's first requests come first."""


class Runtime:
    def __init__(self, config: Config, *, spec: Path | None = None, scrubber: Scrubber | None = None) -> None:
        """With `spec`, that document is served in place of any vendor."""
        self.config = config
        self.scrubber = scrubber or Scrubber()
        # With its punctuation, since a database's password is often a word that vendors' data holds too.
        database_login = re.findall(r"://[^:/]*(:.*@)", config.database_url)
        keys = filter(None, (config["WATCHWORD_SECRET_KEY"], config["AUDIT_SIGNING_KEY"]))
        self.scrubber.add(*database_login, *keys)
        self.max_result_bytes: int = config["WATCHWORD_MAX_RESULT_BYTES"]
        bare = spec and Vendor.from_spec(spec)
        accounts = [(bare, read_settings(bare, config, None))] if bare else chosen_accounts(config)
        self.tenants: dict[Vendor, list[Tenant]] = {}
        for vendor, settings in accounts:
            self.tenants.setdefault(vendor, []).append(Tenant(vendor, settings, config, self.scrubber))
        self.tools = {
            name: tool for name, tool in gather_tools(self.tenants).items() if self.tenants_of(tool)
        }
        if not self.tools:
            raise ConfigError("There are no tools to serve. Check the vendor's spec and its enabled tags.")
        self.trail = Trail(config.database_url, config["AUDIT_SIGNING_KEY"])
        self.trail.check_key()
        self.policies = open_policy(config["WATCHWORD_POLICY"], config.database_url)
        self.links = Links(lambda: config.secret_key)
        self.parts = Parts(whole_message=config.defaults.get("cap_whole_message", False))
        self.observers: list[Callable[[Record], None]] = []
        """Each is given every finished call's record."""

    def tenants_of(self, tool: Tool) -> list[Tenant]:
        """Those of its vendor's tenants whose choice of tags includes the tool."""
        return [tenant for tenant in self.tenants[tool.vendor] if tool.has_any(tenant.tags)]

    @property
    def all_tenants(self) -> list[Tenant]:
        return [tenant for tenants in self.tenants.values() for tenant in tenants]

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
        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                for tenant in self.all_tenants:
                    await tenant.close()
                await self.trail.close()
                self.policies.close()


async def _start(tenant: Tenant, job: Json) -> None:
    await asyncio.sleep(STARTUP_DELAY_SECONDS)
    await tenant.vendor.load(job["run"])(Api(tenant, ReadGrant(tenant, job["run"], job["uses"])))
