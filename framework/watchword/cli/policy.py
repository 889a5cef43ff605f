"""`watchword policy`."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import click

from ..calls.own.analysis import analysis_tools
from ..calls.registry.directories import missing_directories
from ..calls.registry.known_tools import known_tool
from ..calls.registry.routes import ToolRegistry
from ..calls.registry.vendors import Vendor
from ..config.config import Config
from ..config.settings import Settings
from ..errors import ConfigError, did_you_mean
from ..files.documents import Where, parse_document
from ..files.small_files import read_text
from ..gate.audit import Trail, Transaction
from ..gate.audit.chain import Chain
from ..gate.identity.principal import Principal
from ..gate.policy.fields import one_of, split_groups
from ..gate.policy.inventory import KnownTool, find_tool, tenant_terms
from ..gate.policy.lint import Finding
from ..gate.policy.lint import check as check_policy
from ..gate.policy.membership import member_of
from ..gate.policy.model import ROLES, Policy
from ..gate.policy.parsing import line_of, parse_policy, read_policy
from ..gate.policy.saving import Refused, save
from ..gate.policy.storage.history import update_record
from ..gate.policy.storage.revisions import add_revision, latest_text, stored_text
from ..gate.policy.storage.store import StoredPolicy, locate, open_policy
from ..gate.rules.evaluation import coverage
from ..gate.rules.preview import preview_rules, sample_target, subjects_of
from ..gate.rules.targets import Target
from ..manifest.discovery import find_vendors
from ..storage.database import Database
from ..storage.url import DatabaseUrl
from ..terminal import echo, one_line
from ..tiers import TIERS
from .options import env_file_option, json_option, load_config_or_saved
from .output import write_output

_policy_option = click.option(
    "--policy", "setting", metavar="FILE", help="Or a bundled name, or `database`. Default: WATCHWORD_POLICY."
)


@click.group()
def command() -> None:
    """Check a tool policy, ask what it decides, and move it in and out of the database.

    \b
    Example:
      watchword policy check policy.yaml
    """


@command.command()
@_policy_option
@click.option("--tool", required=True, help="The tool's name.")
@click.option("--role", metavar="ROLE", help="Default: the policy's.")
@click.option("--group", "groups", multiple=True, type=split_groups, metavar="GROUP", help="May be repeated.")
@click.option("--user", default="", help="Take this caller's role and groups from the policy.")
@click.option("--tenant", help="Decide for this tenant. Default: for each that WATCHWORD_VENDORS names.")
@click.option(
    "--target",
    "targets",
    multiple=True,
    type=sample_target,
    metavar="FACTS",
    help="Try the rules on a target such as type=server,tier0=true. May be repeated.",
)
@click.option("--unbounded", is_flag=True, help="Try the rules on a request whose targets cannot be listed.")
@click.option("--justification", default="", help="For rules that read it.")
@json_option
@env_file_option
def preview(
    setting: str | None,
    tool: str,
    role: str | None,
    groups: tuple[list[str], ...],
    user: str,
    tenant: str | None,
    targets: tuple[Target, ...],
    unbounded: bool,
    justification: str,
    as_json: bool,
    env_file: Path | None,
) -> None:
    """Say whether a call would be allowed, and why. Exits 0 for either answer.

    \b
    Example:
      watchword policy preview --policy policy.yaml --role Admin --group responders --tool NAME
      watchword policy preview --policy guarded-soc --user kim --tool NAME --target type=server
    """
    config = load_config_or_saved(env_file)
    setting = setting or config["WATCHWORD_POLICY"]
    policy = parse_policy(*_read(setting, config)) if setting else None
    named = tuple(group for listed in groups for group in listed)
    member = known = member_of(policy, Principal(user.strip(), groups=named))
    try:
        if role:
            member = replace(known, role=one_of(role, policy.role_names if policy else ROLES))
        found = find_tool(_installed_tools(config, tenant), tool)
        decision = found.decide(policy, member, tenant)
    except ValueError as error:
        raise ConfigError(str(error)) from None
    by_tenant = {} if tenant else found.decide_each(policy, member)
    more: dict[str, object] = {}
    if policy and decision.allowed:
        facts = next((each for each in found.by_tenant if each.tenant == (tenant or "").lower()), found.facts)
        covering = coverage(policy, subjects_of(facts, facts.tier), facts.tier)
        if targets or unbounded or policy.frozen:
            sample = None if unbounded else targets
            tried = preview_rules(policy, member, facts, decision, sample, justification=justification)
            decision, by_tenant, more = tried.decision, {}, {"needs": tried.needs}
        elif covering:
            names = ", ".join(each.name for each in (*covering.rules, *covering.budgets))
            echo(f"These also apply, by what a call acts on: {names}. Try them with --target.", err=True)
    if policy is None:
        echo("No policy is set (--policy, WATCHWORD_POLICY), so only the tiers apply.", err=True)
    elif known.name and known.name not in policy.members:
        echo(
            f"{known.name} is not among the policy's members, and so has the role {known.role}."
            + did_you_mean(known.name, policy.members),
            err=True,
        )
    if policy and not (tenant or found.facts.tenant) and tenant_terms(policy):
        echo("The policy has rules for named tenants. Choose one with --tenant.", err=True)
    if as_json:
        each = {"tenants": {name: asdict(one) for name, one in by_tenant.items()}} if by_tenant else {}
        echo(json.dumps(asdict(decision) | each | more))
        return
    for name, one in (by_tenant or {(tenant or found.facts.tenant or ""): decision}).items():
        where = f" on tenant {name}" if name else ""
        verdict = "Waits for a person" if more.get("needs") else "Allowed" if one.allowed else "Denied"
        echo(f"{verdict}{where}: {one.reason} (row {one.rule}).")
    if policy:
        groups_in = f"in {', '.join(member.groups)}" if member.groups else "in no group"
        echo(f"Decided for {member.name or 'a caller'} with role {member.role}, {groups_in}.")


@command.command()
@click.argument("file", required=False)
@_policy_option
@click.option("--strict", is_flag=True, help="Exit 1 for warnings too.")
@json_option
@env_file_option
def check(file: str | None, setting: str | None, strict: bool, as_json: bool, env_file: Path | None) -> None:
    """Find selectors that match no tool (exit 1), and warn of entries that can never apply.

    \b
    Example:
      watchword policy check policy.yaml --strict
    """
    config = load_config_or_saved(env_file)
    document = parse_document(*_read(file or setting or config["WATCHWORD_POLICY"], config))
    tools = _installed_tools(config)
    policy = read_policy(document)
    every = [facts for tool in tools for facts in tool.by_tenant]
    findings = check_policy(policy, every, has_issuer=bool(config["WATCHWORD_OIDC_ISSUER"]))
    findings += _directory_findings(policy, config)
    rows = sorted((line_of(document, each.where), each.level, each.message) for each in findings)
    if as_json:
        echo(json.dumps([dict(zip(("line", "level", "message"), row, strict=True)) for row in rows]))
    else:
        lines = [one_line(f"{document.source}:{line}: {level}: {message}") for line, level, message in rows]
        echo("\n".join(lines) or f"OK: {document.source}, checked against {len(tools)} tools.")
    if any(strict or finding.level == "error" for finding in findings):
        raise click.exceptions.Exit(1)


@command.command()
@_policy_option
@env_file_option
def freeze(setting: str | None, env_file: Path | None) -> None:
    """Refuse every change, for everyone, from the next request on. Reads go on.

    \b
    Example:
      watchword policy freeze
    """
    _set_frozen(True, setting, env_file)


@command.command()
@_policy_option
@env_file_option
def thaw(setting: str | None, env_file: Path | None) -> None:
    """Lift a freeze.

    \b
    Example:
      watchword policy thaw
    """
    _set_frozen(False, setting, env_file)


def _set_frozen(frozen: bool, setting: str | None, env_file: Path | None) -> None:
    config = load_config_or_saved(env_file)
    setting = setting or config["WATCHWORD_POLICY"]
    store = open_policy(setting, config.database_url)
    if not isinstance(store, StoredPolicy) or store.read_only:
        why = "a bundled one cannot be saved" if setting else "none is set"
        raise ConfigError(
            f"A freeze is saved in the policy, and {why}."
            f" Run `watchword policy export policy.yaml --policy {setting or 'guarded-soc'}`, and restart the"
            " server with WATCHWORD_POLICY naming that file"
        )

    async def apply() -> None:
        trail, operator = Trail(config.database_url, config["AUDIT_SIGNING_KEY"]), Principal(config.user)
        try:
            await save(store, trail, operator, lambda old: old | {"frozen": frozen}, as_operator=True)
        except Refused as refusal:
            raise ConfigError(str(refusal)) from None
        finally:
            store.close()
            await trail.close()

    asyncio.run(apply())
    effect = "refuses every change" if frozen else "allows changes again"
    echo(f"{'Frozen' if frozen else 'Thawed'}: every server that uses {store.source} {effect}.")


@command.command("import")
@click.argument("file")
@env_file_option
def import_policy(file: str, env_file: Path | None) -> None:
    """Make FILE the policy of every server that has WATCHWORD_POLICY=database.

    \b
    Example:
      watchword policy import policy.yaml
    """
    config = load_config_or_saved(env_file)
    text, source = _read(file, config)
    policy, before = parse_policy(text, source), None
    with Database(DatabaseUrl.parse(config.database_url), create=True) as database, database.writing():
        stored = latest_text(database)
        with suppress(ConfigError):  # It may be a broken one, which this import is to fix.
            before = parse_policy(stored or "", "database")
        transaction = Transaction(database, Chain(config["AUDIT_SIGNING_KEY"]))
        transaction.append(update_record(config.user, before, policy))
        add_revision(transaction, text)
    echo(f"Imported {source}. It holds from the next call.")
    if before and before.frozen and not policy.frozen:
        echo("This lifted the freeze. `watchword policy freeze` sets it again.", err=True)
    blocked = [entry.name for entry in before.members.values() if entry.blocked] if before else []
    if unblocked := [name for name in blocked if not member_of(policy, name).blocked]:
        echo(f"This lifted the block on {', '.join(unblocked)}.", err=True)


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@click.option("--policy", "setting", default="database", help="Print this bundled policy instead.")
@env_file_option
def export(file: str, setting: str, env_file: Path | None) -> None:
    """Print the database's policy as YAML, comments included, or write it to FILE.

    \b
    Example:
      watchword policy export policy.yaml
    """
    config = load_config_or_saved(env_file)
    text, _ = _read(setting, config)
    write_output(file, [text], config, is_policy=True)


def _read(setting: str | None, config: Config) -> tuple[str, str]:
    """A policy's text, and its name for messages."""
    if not setting:
        raise ConfigError("Name a policy file, or set WATCHWORD_POLICY")
    if setting.strip().lower() == "database":
        with Database(DatabaseUrl.parse(config.database_url)) as database:
            return stored_text(database), "database"
    path = locate(setting)
    return read_text(path), str(path)


def _directory_findings(policy: Policy, config: Config) -> list[Finding]:
    """With no WATCHWORD_VENDORS, any installed vendor may be served."""
    folders = find_vendors(config.env)
    chosen = [(each.vendor, each.tenant) for each in config.choices] or [(name, None) for name in folders]
    accounts = [
        (ToolRegistry(Vendor.from_folder(folders[name])), tenant)
        for name, tenant in chosen
        if name in folders
    ]
    places: dict[str, Where] = {
        limit.name: [section, index, "when"]
        for section, limits in (("rules", policy.rules), ("budgets", policy.budgets))
        for index, limit in enumerate(limits)
    }
    return [
        Finding("error", places[limit.name], f"{limit.name}: {message}")
        for limit, message in missing_directories(policy, accounts)
    ]


def _installed_tools(config: Config, assumed_tenant: str | None = None) -> list[KnownTool]:
    """Every vendor's, with or without credentials. Tenants come from WATCHWORD_VENDORS, if it names any."""
    tools, vendors = [], []
    for name, folder in find_vendors(config.env).items():
        vendors.append(vendor := Vendor.from_folder(folder).with_chosen_spec(config.env))
        tenants = [choice.tenant for choice in config.choices if choice.vendor == name]
        ceilings = {
            tenant: config.ceiling(
                vendor.prefix,
                Settings(vendor.manifest, config.env, tenant, load=vendor.load, reads_secrets=False),
            )
            for tenant in tenants or [(assumed_tenant or "").strip().lower() or None]
        }
        tools += [known_tool(tool, ceilings) for tool in ToolRegistry(vendor).tools.values()]
    any_tier = dict.fromkeys((tenant for tool in tools for tenant in tool.ceilings), frozenset(TIERS))
    return tools + [known_tool(tool, any_tier) for tool in analysis_tools(vendors)]
