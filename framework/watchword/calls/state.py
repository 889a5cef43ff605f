"""What the calls of one server share: its tenants, tools, policy and audit trail."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import anyio

from ..config.config import Config
from ..errors import ConfigError
from ..fairness.shares import Shares
from ..gate.audit import Record, Trail
from ..gate.policy.model import Policy
from ..gate.policy.storage.store import open_policy
from ..scrubbing import Scrubber
from .own.analysis import analysis_tools
from .registry.directories import missing_directories
from .registry.routes import ToolRegistry, gather_tools
from .registry.tenants import Tenant
from .registry.tools import Tool
from .registry.vendor_choice import chosen_accounts
from .registry.vendors import Vendor
from .results.links import Links
from .results.parts import Parts

if TYPE_CHECKING:
    from ..gate.approvals.notices import Notifier
    from .search.index import Index

T = TypeVar("T")
Served = tuple[dict[Vendor, list[Tenant]], dict[str, Tool]]


class ServerState:
    tenants: dict[Vendor, list[Tenant]]
    tools: dict[str, Tool]
    """The vendors' tools that are served."""

    def __init__(self, config: Config, *, spec: Path | None = None, scrubber: Scrubber | None = None) -> None:
        """With `spec`, that document is served in place of any vendor."""
        self.config, self._spec = config, spec
        self.scrubber = scrubber or Scrubber()
        # With its punctuation, since a database's password is often a word that vendors' data holds too.
        database_login = re.findall(r"://[^:/]*(:.*@)", config.database_url)
        keys = filter(None, (config["WATCHWORD_SECRET_KEY"], config["AUDIT_SIGNING_KEY"]))
        self.scrubber.add(*database_login, *keys)
        self.max_result_bytes: int = config["WATCHWORD_MAX_RESULT_BYTES"]
        self.registries: dict[Vendor, ToolRegistry] = {}
        """It keeps a vendor that a reload drops, for the calls that are still running."""
        accounts = chosen_accounts(config, spec)
        self._serve(self._gather([Tenant(*account, config, self.scrubber) for account in accounts]))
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
        self._shared: dict[object, Any] = {}
        self.is_stopping = False
        self.public_url: str | None = config["WATCHWORD_PUBLIC_URL"]
        """The HTTP transport fills in its own address, if this is not set."""
        self.notifier: Notifier | None = None
        if urls := config["WATCHWORD_NOTIFY"]:
            from ..gate.approvals import notices

            self.scrubber.add(*re.split(r"[\s,]+", urls))
            self.notifier = notices.Notifier(urls)

    def _gather(self, tenants: list[Tenant]) -> Served:
        by_vendor: dict[Vendor, list[Tenant]] = {}
        for tenant in tenants:
            by_vendor.setdefault(tenant.vendor, []).append(tenant)
        for vendor in by_vendor.keys() - self.registries.keys():
            self.registries[vendor] = ToolRegistry(vendor)
        tools = {
            name: tool
            for name, tool in gather_tools([self.registries[vendor] for vendor in by_vendor]).items()
            if tool.vendor and any(tool.has_any(tenant.tags) for tenant in by_vendor[tool.vendor])
        }
        if not tools:
            raise ConfigError("There are no tools to serve. Check the vendor's spec and its enabled tags.")
        return by_vendor, tools

    def _serve(self, served: Served) -> None:
        self.tenants, self.tools = served
        self.all_tenants = [tenant for tenants in self.tenants.values() for tenant in tenants]
        self.tenant_names = {tenant.name for tenant in self.all_tenants if tenant.name}
        for cached in ("featured", "analysis_tools", "search_index"):
            vars(self).pop(cached, None)

    def _require_directories(self, policy: Policy, tenants: list[Tenant] | None = None) -> None:
        accounts = [(self.registries[each.vendor], each.name) for each in tenants or self.all_tenants]
        for limit, message in missing_directories(policy, accounts):
            raise ConfigError(f"{limit.place}: {message}")

    def approval_url(self, id_: str) -> str | None:
        """None where there is no page to decide on."""
        return self.public_url and f"{self.public_url}/admin/approvals/{id_}"

    def tenants_of(self, tool: Tool) -> list[Tenant]:
        """Those of its vendor's tenants whose choice of tags includes the tool."""
        tenants = self.tenants.get(tool.vendor, ()) if tool.vendor else ()
        return [tenant for tenant in tenants if tool.has_any(tenant.tags)]

    def requires_tenant(self, tool: Tool) -> bool:
        """Once there are two names, a call that left its tenant out could be taken for either's."""
        is_named = tool.vendor is None or self.tenants[tool.vendor][0].name is not None
        return tool.takes_tenant and is_named and len(self.tenant_names) > 1

    def shared(self, factory: Callable[["ServerState"], T]) -> T:
        """The server's one instance of something, such as a cache, made on first use."""
        if factory not in self._shared:
            self._shared[factory] = factory(self)
        instance: T = self._shared[factory]
        return instance

    def find_tool(self, name: str) -> Tool | None:
        """One that search can find and a wrapper can call."""
        return self.tools.get(name) or self.analysis_tools.get(name)

    @cached_property
    def analysis_tools(self) -> dict[str, Tool]:
        """A drop-in command has none, and a vendor's tool keeps its name."""
        tools = () if self.config.command.vendor else analysis_tools(self.tenants)
        return {tool.name: tool for tool in tools if tool.name not in self.tools}

    @cached_property
    def featured(self) -> set[str]:
        """The tools that stay listed in search mode."""
        return {name for vendor in self.tenants for name in vendor.manifest.get("featured", ())}

    @cached_property
    def search_index(self) -> "Index":
        from .search.index import Index

        tools = [(t.vendor.name, t.vendor.title, t.entry) for t in self.tools.values() if t.vendor]
        tools += [(tool.vendor_name, "", tool.entry) for tool in self.analysis_tools.values()]
        return Index(tools, featured={*self.featured, *self.analysis_tools})
