"""Names the setting to look at, for the mistakes that a vendor's reply cannot explain."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from ...errors import ToolError
from ...manifest.rules import credential_settings, matches
from ...upstream.auth.schemes import chosen_scheme
from ...upstream.messages import Request
from ...values import Json
from .tenants import Tenant


def start_up_warnings(tenant: Tenant) -> Iterator[str]:
    if count := len(tenant.vendor.unreviewed):
        has_manifest = "spec" in tenant.vendor.manifest
        step = (
            f"`watchword review {tenant.vendor.name}`" if has_manifest else "`watchword new`, then `review`,"
        )
        yield f"Operations that are unreviewed, and so destructive: {count}. {step} gives them their tiers."
    operations = [entry["operation"] for entry in tenant.vendor.entries.values() if "operation" in entry]
    for name, api in tenant.vendor.manifest["apis"].items():
        if api.get("auth", {}).get("optional") and (unsigned := _unsigned(tenant, api)):
            yield unsigned
        paths = [operation["wire_path"] for operation in operations if operation["api"] == name]
        if doubled := _doubled(tenant, api, paths):
            yield doubled


def advise(error: ToolError, tenant: Tenant, request: Request) -> None:
    """Adds to the error's message."""
    api = tenant.vendor.manifest["apis"].get(request.api)
    if api is None or error.status_code is None:
        return
    advice = [_doubled(tenant, api, [request.path])]
    if error.status_code in (200, 400, 422):
        hints = tenant.vendor.manifest.get("hints", ())
        advice += [h["say"] for h in hints if matches(h, request.api, request.method, request.path)][:1]
    # A refused sign-in names its settings itself.
    if error.status_code in (401, 403) and error.category != "auth_error":
        advice.append(_unsigned(tenant, api) or (_signed(tenant, api) if error.status_code == 401 else ""))
    # An error may pass by twice: from a guard's own request, or from a sign-in that callers share.
    error.detail = " ".join([error.detail, *(each for each in advice if each not in error.detail)])


def _credentials(auth: Json, tenant: Tenant) -> list[str]:
    """The settings that a scheme signs with."""
    if "by" in auth:
        return _credentials(auth["modes"].get(tenant.settings[auth["by"]], {}), tenant)
    return credential_settings(chosen_scheme(auth, tenant.settings))


def _unsigned(tenant: Tenant, api: Json) -> str:
    auth, settings = api.get("auth", {}), tenant.settings
    if not auth.get("optional"):
        return ""
    if auth["type"] == "none":
        return "Requests carry no credentials, since no auth scheme is known. A manifest can name one."
    names = _credentials(auth, tenant)
    missing = [settings.variable(name) for name in names if settings[name] is None]
    # Of several keys, one is enough.
    if not missing or ("secret" in auth and len(missing) < len(names)):
        return ""
    return f"Requests carry no credentials: set {(' or ' if 'secret' in auth else ' and ').join(missing)}."


def _signed(tenant: Tenant, api: Json) -> str:
    settings = tenant.settings
    names = _credentials(api.get("auth", {}), tenant)
    variables = [settings.variable(name) for name in names if settings[name]]
    return f"They are set by {' and '.join(variables)}." if variables else ""


def _doubled(tenant: Tenant, api: Json, paths: list[str]) -> str:
    """A warning and no more, since a proxy may really serve `/api/api`."""
    steps = urlsplit(tenant.settings[api["url"]] or "").path.split("/")[1:]
    for start in range(len(steps) if paths else 0):
        tail = "/" + "/".join(steps[start:])
        if all(f"{path}/".startswith(f"{tail}/") for path in paths):
            return (
                f"{tenant.settings.variable(api['url'])} ends in {tail}, which each request adds again, as"
                f" {tail}{tail}. Give the URL without it."
            )
    return ""
