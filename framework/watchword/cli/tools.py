"""`watchword tools`."""

import json
from pathlib import Path

import anyio
import click

from ..calls.registry.listing import listing
from ..calls.registry.routes import ToolRegistry, gather_tools
from ..calls.registry.tenants import chosen_tags, read_settings
from ..calls.registry.vendor_choice import chosen_vendors
from ..gate.policy.decision import decide
from ..gate.policy.membership import member_of
from ..gate.policy.storage.store import open_policy
from ..onboarding.showing import show_tools
from ..terminal import echo
from .options import env_file_option, json_option, load_config_or_saved


@click.command("tools", epilog="Example: WATCHWORD_ALLOWED_SAFETY=read,write watchword tools")
@click.option("--all", "every", is_flag=True, help="Also the tools that tiers, tags or the policy rule out.")
@json_option
@env_file_option
def command(every: bool, as_json: bool, env_file: Path | None) -> None:
    """List the tools that you could call. It needs no credentials."""
    config = load_config_or_saved(env_file)
    chosen = {vendor.with_chosen_spec(config.env): names for vendor, names in chosen_vendors(config).items()}
    accounts = {vendor: [read_settings(vendor, config, name) for name in chosen[vendor]] for vendor in chosen}
    limits = {
        settings: (chosen_tags(vendor, settings), config.ceiling(vendor.prefix, settings))
        for vendor in chosen
        for settings in accounts[vendor]
    }
    policies = open_policy(config["WATCHWORD_POLICY"], config.database_url)
    policy = anyio.run(policies.current)
    policies.close()
    member, tools, listings = member_of(policy, config.user), gather_tools(map(ToolRegistry, chosen)), []
    names = {name for each in chosen.values() for name in each if name}
    for tool in tools.values():
        served = accounts[tool.vendor] if tool.vendor else []
        tenants = [
            str(settings.tenant)
            for settings in served
            for tags, ceiling in [limits[settings]]
            if every
            or (tool.has_any(tags) and decide(policy, member, tool.facts(settings.tenant), ceiling).allowed)
        ]
        if tenants:
            listings.append(listing(tool, tenants if len(names) > 1 and served[0].tenant else ()))
    if as_json:
        echo(json.dumps(listings, indent=2))
        return
    show_tools(
        (
            entry["name"],
            entry["_meta"]["watchword"]["tier"],
            entry["description"].partition("\n")[0].partition(". ")[0].removesuffix("."),
        )
        for entry in listings
    )
    hidden = len(tools) - len(listings)
    echo(f"\n{len(listings)} tools." + (f" {hidden} more are ruled out; --all shows them." if hidden else ""))
