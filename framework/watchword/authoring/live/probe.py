"""The probe must pass with the credentials and fail without them, or it proves nothing."""

import copy
from collections.abc import Collection

from ...calls.enforcement.sending import background_api
from ...calls.registry.tenants import Tenant
from ...calls.state import ServerState
from ...compiler.lint.report import Finding
from ...errors import ToolError
from ...manifest.types import ApiSpec
from ...upstream.auth.schemes import chosen_scheme


async def check_probes(tenant: Tenant, server: ServerState) -> tuple[list[Finding], list[str]]:
    """The findings, and the APIs that can be read."""
    findings, usable, apis = [], [], tenant.vendor.manifest["apis"]
    for name, api in apis.items():
        try:
            tenant.upstream.endpoint(name)
        except ToolError as error:
            findings.append(Finding("warning", "probe", f"The API {name} was not tried: {error}"))
            continue
        if "probe" not in api:
            usable.append(name)
        elif failure := await _probe(tenant, name):
            findings.append(Finding("error", "probe", f"{api['probe']} failed with credentials: {failure}"))
            # APIs often share their credentials.
            return findings, []
        else:
            usable.append(name)
            findings.append(await _probe_without_credentials(tenant, name, server))
    if not any("probe" in apis[name] for name in usable):
        advice = "Name a read that needs them as the API's `probe`, such as `GET /me`."
        return [*findings, Finding("error", "probe", f"Nothing proves the credentials. {advice}")], usable
    return findings, usable


async def _probe(tenant: Tenant, api: str) -> ToolError | None:
    method, _, path = tenant.vendor.manifest["apis"][api]["probe"].partition(" ")
    try:
        await background_api(tenant, "the probe", None).request(method, path, api=api)
    except ToolError as error:
        return error
    return None


async def _probe_without_credentials(tenant: Tenant, name: str, server: ServerState) -> Finding:
    vendor, settings, api = copy.copy(tenant.vendor), tenant.settings, tenant.vendor.manifest["apis"][name]
    secrets = [key for key, declared in settings.declared.items() if declared.get("secret")]
    vendor.manifest = {**vendor.manifest, "apis": {name: _without_credentials(api, secrets)}}
    stranger = Tenant(vendor, settings, server.config, server.scrubber)
    try:
        failure = await _probe(stranger, name)
    finally:
        await stranger.close()
    if failure is None:
        advice = "Choose a probe that needs them, and check that the tenant is not open to anyone."
        return Finding("error", "probe", f"{api['probe']} passes without credentials too. {advice}")
    # Many servers refuse a client that has no certificate by hanging up.
    hung_up = failure.status_code is None and "certificate" in chosen_scheme(api.get("auth"), settings)
    if failure.retryable and not hung_up:
        return Finding("warning", "probe", f"Whether {api['probe']} needs credentials is unknown: {failure}")
    return Finding("ok", "probe", f"{api['probe']} passes with credentials, and fails without them.")


def _without_credentials(api: ApiSpec, secrets: Collection[str]) -> ApiSpec:
    headers = {
        name: value
        for name, value in api.get("headers", {}).items()
        if not (isinstance(value, dict) and value["setting"] in secrets)
    }
    return {**api, "auth": {"type": "none"}, "headers": headers, "retries": 0}
