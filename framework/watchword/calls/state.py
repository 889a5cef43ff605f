"""What the calls of one server share: its tenants, tools, policy and audit trail."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import anyio

from ..config.config import Config
from ..errors import ConfigError
from ..gate.audit import Record, Trail
from ..gate.policy.model import Policy
from ..gate.policy.store import open_policy
from ..scrubbing import Scrubber
from .registry.directories import missing_directories
from .registry.routes import ToolRegistry, gather_tools
from .registry.tenants import Tenant
from .registry.tools import Tool
from .registry.vendor_choice import chosen_accounts
from .registry.vendors import Vendor
from .results.links import Links
from .results.parts import Parts
from .shares import Shares

if TYPE_CHECKING:
    from ..gate.approvals.notices import Notifier
    from .search.index import Index


class ServerState:
    def __init__(self, config: Config, *, spec: Path | None = None, scrubber: Scrubber | None = None) -> None:
        """With `spec`, that document is served in place of any vendor."""
        self.config = config
        self.scrubber = scrubber or Scrubber()
        # With its punctuation, since a database's password is often a word that vendors' data holds too.
        database_login = re.findall(r"://[^:/]*(:.*@)", config.database_url)
        keys = filter(None, (config["WATCHWORD_SECRET_KEY"], config["AUDIT_SIGNING_KEY"]))
        self.scrubber.add(*database_login, *keys)
        self.max_result_bytes: int = config["WATCHWORD_MAX_RESULT_BYTES"]
        self.tenants: dict[Vendor, list[Tenant]] = {}
        for vendor, settings in chosen_accounts(config, spec):
            self.tenants.setdefault(vendor, []).append(Tenant(vendor, settings, config, self.scrubber))
        self.registries = {vendor: ToolRegistry(vendor) for vendor in self.tenants}
        every_tool = gather_tools(self.registries.values())
        self.tools = {name: tool for name, tool in every_tool.items() if self.tenants_of(tool)}
        """The vendors' tools that are served."""
        if not self.tools:
            raise ConfigError("There are no tools to serve. Check the vendor's spec and its enabled tags.")
        self.trail = Trail(config.database_url, config["AUDIT_SIGNING_KEY"])
        self.trail.check_key()
        self.policies = open_policy(config["WATCHWORD_POLICY"], config.database_url)
        self.policies.require(self._require_directories)
        self.links = Links(lambda: config.secret_key)
        self.parts = Parts()
        self.shares = Shares()
        self.observers: list[Callable[[Record], None]] = []
        """Each is given every finished call's record."""
        self.deadlines: set[anyio.CancelScope] = set()
        """One for each running call."""
        self.is_stopping = False
        self.public_url: str | None = config["WATCHWORD_PUBLIC_URL"]
        """The HTTP transport fills in its own address, if this is not set."""
        self.notifier: Notifier | None = None
        if urls := config["WATCHWORD_NOTIFY"]:
            from ..gate.approvals import notices

            self.scrubber.add(*re.split(r"[\s,]+", urls))
            self.notifier = notices.Notifier(urls)

    def _require_directories(self, policy: Policy) -> None:
        accounts = [(self.registries[tenant.vendor], tenant.name) for tenant in self.all_tenants]
        for limit, message in missing_directories(policy, accounts):
            raise ConfigError(f"{limit.place}: {message}")

    def approval_url(self, id_: str) -> str | None:
        """None where there is no page to decide on."""
        return self.public_url and f"{self.public_url}/admin/approvals/{id_}"

    def tenants_of(self, tool: Tool) -> list[Tenant]:
        """Those of its vendor's tenants whose choice of tags includes the tool."""
        tenants = self.tenants[tool.vendor] if tool.vendor else ()
        return [tenant for tenant in tenants if tool.has_any(tenant.tags)]

    def requires_tenant(self, tool: Tool) -> bool:
        """Once there are two names, a call that left its tenant out could be taken for either's."""
        is_named = tool.vendor is None or self.tenants[tool.vendor][0].name is not None
        return tool.takes_tenant and is_named and len(self.tenant_names) > 1

    @cached_property
    def tenant_names(self) -> set[str]:
        return {tenant.name for tenant in self.all_tenants if tenant.name}

    @cached_property
    def featured(self) -> set[str]:
        """The tools that stay listed in search mode."""
        return {name for vendor in self.tenants for name in vendor.manifest.get("featured", ())}

    @cached_property
    def search_index(self) -> "Index":
        from .search.index import Index

        tools = [(t.vendor.name, t.vendor.title, t.entry) for t in self.tools.values() if t.vendor]
        return Index(tools, featured=self.featured)

    @property
    def all_tenants(self) -> list[Tenant]:
        return [tenant for tenants in self.tenants.values() for tenant in tenants]
