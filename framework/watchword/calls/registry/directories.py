"""Which tenants have a directory vendor, the only source of a host's `tier0`."""

from collections.abc import Iterator, Sequence

from ...gate.policy.model import Policy
from ...gate.rules.evaluation import coverage
from ...gate.rules.model import Limit
from .routes import ToolRegistry
from .tenants import Tenant


def directories_of(tenant_name: str | None, tenants: Sequence[Tenant]) -> list[Tenant]:
    """Facts are joined only within one tenant name, which is one organisation."""
    return [each for each in tenants if each.name == tenant_name and "directory" in each.vendor.manifest]


def missing_directories(
    policy: Policy, accounts: Sequence[tuple[ToolRegistry, str | None]]
) -> Iterator[tuple[Limit, str]]:
    """The rules and budgets that read `tier0` where nothing supplies it, each with what to do."""
    readers = [each for each in (*policy.rules, *policy.budgets) if each.when and "tier0" in each.when.facts]
    supplied = {name for registry, name in accounts if "directory" in registry.vendor.manifest}
    if not supplied:
        message = "it reads tier0, and no directory vendor is served. Add one to WATCHWORD_VENDORS."
        yield from ((limit, message) for limit in readers)
        return
    for registry, name in accounts if readers else ():
        if name not in supplied and any(
            rule["kind"] == "host" for rule in registry.vendor.manifest.get("targets", ())
        ):
            tools = [tool.facts(name) for tool in registry.tools.values() if tool.max_tier != "read"]
            covering = [coverage(policy, tools, tier) for tier in ("write", "destructive")]
            account = f"{registry.vendor.name}:{name}" if name else registry.vendor.name
            for limit in readers:
                if any(limit in (*each.rules, *each.budgets) for each in covering):
                    yield (
                        limit,
                        f"it reads tier0, and {account} has no directory of the same tenant name. Name them"
                        " alike in WATCHWORD_VENDORS, or narrow its tools with `tenant:`.",
                    )
