"""Checks a tenant as `serve` would use it, and says how to fix each failure."""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import anyio

from ..calls.dispatcher import Dispatcher
from ..calls.enforcement.sending import background_api
from ..calls.registry.tenants import Tenant, read_settings
from ..calls.registry.vendor_choice import chosen_accounts, chosen_folders, given_settings, known_manifests
from ..calls.registry.vendors import Vendor
from ..calls.runtime import Runtime
from ..config.config import Config
from ..config.environment import Environment, Source
from ..config.settings import Given, Settings
from ..errors import ConfigError, ToolError
from ..gate.identity.principal import Principal
from ..gate.policy.membership import member_of
from ..gate.policy.model import NO_ACCESS
from ..tiers import TIERS
from ..values import MASK
from .findings import Finding, Report, ShownSetting
from .network import check_network


def configured_tenants(config: Config) -> Iterator[tuple[Vendor, str | None]]:
    """The tenants that are named, or else the vendors with a URL or a secret, even a wrong one."""
    for folder, names in chosen_folders(config).items():
        if config.choices or _is_begun(folder, config):
            vendor = Vendor.from_folder(folder)
            yield from ((vendor, name) for name in names)


def sets_up_a_vendor(environment: Environment) -> bool:
    """Whether the variables set up a vendor. Credentials files do not count, as other programs use them."""
    config = Config(environment, simulated=True)
    try:
        chosen = chosen_folders(config)
    except ConfigError:
        return False
    return any(_is_begun(folder, config, name) for folder in chosen for name in chosen[folder])


def _is_begun(folder: Path, config: Config, tenant: str | None = None) -> bool:
    """Whether it has a URL or a secret."""
    for manifest in known_manifests(folder):
        try:
            given = given_settings(manifest, folder, config, tenant)
        except ConfigError:
            return True
        urls = {api["url"] for api in manifest["apis"].values()}
        if any(name in urls or manifest["settings"][name].get("secret") for name in given):
            return True
    return False


def tenant_label(vendor: Vendor, name: str | None) -> str:
    return f"{vendor.name}:{name}" if name else vendor.name


async def examine(config: Config, vendor: Vendor, name: str | None) -> Report:
    report = Report(tenant_label(vendor, name))
    alone = Environment(Source("the command line", {"WATCHWORD_VENDORS": report.tenant}), *config.env.sources)
    try:
        settings = read_settings(vendor, config, name)
        report.settings = list(_shown(settings))
        if any(source.found for source in config.env.sources) or settings.found_changes:
            chosen_accounts(config)  # a found file is refused for the other tenants' credentials too
        runtime = Runtime(Config(alone, config.command, simulated=config.simulated))
        async with runtime.running(startup=False):
            report.findings += [finding async for finding in _check_apis(runtime.all_tenants[0])]
            if not report.failures:
                report.findings.append(await _count_tools(runtime))
    except ConfigError as error:
        fix = f"Correct that, or run `watchword setup {report.tenant}`."
        report.findings.append(Finding("settings", "failed", str(error).strip(), fix))
    return report


def _shown(settings: Settings) -> Iterator[ShownSetting]:
    for name, given in settings.given.items():
        value = ",".join(given.value) if isinstance(given.value, list) else str(given.value)
        variable = given.label if given.source and given.label.isidentifier() else settings.variable(name)
        yield ShownSetting(variable, MASK if settings.declared[name].get("secret") else value, _origin(given))


def _origin(given: Given) -> str:
    return given.source.name if given.source else "the default"


async def _check_apis(tenant: Tenant) -> AsyncIterator[Finding]:
    reachable: dict[str, bool] = {}
    unusable: dict[str, str] = {}
    apis = tenant.vendor.manifest["apis"]
    for name, api in apis.items():
        try:
            url = tenant.upstream.endpoint(name).url
        except ToolError as missing:
            unusable[name] = missing.message
            continue
        if url not in reachable:
            variable, auth = tenant.settings.variable(api["url"]), api.get("auth", {})
            checks = check_network(url, variable, has_client_certificate="certificate" in auth)
            findings: list[Finding] = await anyio.to_thread.run_sync(list, checks)
            reachable[url] = all(finding.outcome != "failed" for finding in findings)
            for finding in findings:
                yield finding
        if reachable[url] and "probe" in api:
            yield await _probe(tenant, name)
    if not reachable:
        raise ConfigError(next(iter(unusable.values())))
    for name, reason in unusable.items():
        yield Finding(f"{name} API", "skipped", reason)
    if not any("probe" in api and name not in unusable for name, api in apis.items()):
        yield Finding("credentials", "skipped", "no API that is set up has a `probe` in the manifest")


async def _probe(tenant: Tenant, name: str) -> Finding:
    api, settings = tenant.vendor.manifest["apis"][name], tenant.settings
    method, _, path = api["probe"].partition(" ")
    try:
        await background_api(tenant, "the probe", None).request(method, path, api=name)
    except ToolError as error:
        if error.status_code in (401, 403):
            sent = [key for key, given in settings.given.items() if given.source and key != api["url"]]
            keys = [key for key in sent if settings.declared[key]["type"] == "text"]
            named = ", ".join(
                f"{settings.variable(key)} (from {_origin(settings.given[key])})" for key in keys
            )
            fix = f"Check {named}. The key must be current, belong to this URL, and be allowed to read."
        elif error.retryable:
            fix = "The vendor or the network is having trouble. Try again in a few minutes."
        else:
            fix = (
                f"Check that {settings.variable(api['url'])} is the address of {tenant.vendor.title} itself."
            )
        return Finding("credentials", "failed", error.message, fix)
    return Finding("credentials", "ok", f"{api['probe']} succeeded")


async def _count_tools(runtime: Runtime) -> Finding:
    (tenant,), user = runtime.all_tenants, runtime.config.user
    if member_of(await runtime.policies.current(), user).role == NO_ACCESS:
        return Finding("tools", "skipped", f"the policy gives {user}, who runs this command, no access")
    listed = await Dispatcher(runtime).list_tools(Principal(user), every=True)
    count = sum(tool["name"] in runtime.tools for tool in listed)
    tiers = ", ".join(tier for tier in TIERS if tier in tenant.ceiling) or "none"
    detail = f"{user} may call {count} of {len(tenant.vendor.entries)} (tiers allowed: {tiers})"
    if count:
        return Finding("tools", "ok", detail)
    fix = f"Check WATCHWORD_ALLOWED_SAFETY, {tenant.vendor.prefix}_ALLOWED_SAFETY and WATCHWORD_POLICY."
    return Finding("tools", "failed", detail, fix)
