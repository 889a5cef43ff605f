"""Which Management API routes act on many objects, and where each says which."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal

BASE = "/web/api/v2.1"


@dataclass(frozen=True)
class Filtered:
    """An action on whatever a filter matches."""

    noun: str
    listing: str | None = None
    """The GET that takes the same filter, when it is not the action's own path."""
    id_key: str = "ids"
    place: Literal["filter", "body", "query"] = "filter"
    groups_are_targets: bool = False
    """The vendor offers `groupIds` here as a way to name targets, and not as a scope."""
    reaches_hosts: bool = False
    """The action is held to the limit on targets even where it is only a write."""
    needs_ids: bool = False
    """The vendor refuses a filter without `ids`, `groupIds` or `filterId`, so the guard looks the ids up."""


@dataclass(frozen=True)
class Listed:
    """An action on the entries of one list in the body."""

    noun: str
    field: str


def _under(prefix: str, names: str) -> tuple[str, ...]:
    return tuple(prefix + name for name in names.split())


_ENDPOINTS = Filtered("endpoints", "/agents", reaches_hosts=True)
_THREATS = Filtered("threats", "/threats")
_RULE_BATCHES = "enable copy-rules move-rules add-tags remove-tags set-location"

# Patterns are `METHOD /path` in lower case, and `*` may span segments. The first match wins.
_ACTIONS: dict[tuple[str, ...], Filtered | Listed] = {
    ("* /agents/actions/disconnect",): replace(_ENDPOINTS, groups_are_targets=True, needs_ids=True),
    _under(
        "* /agents/actions/",
        "connect decommission uninstall restart-machine shutdown move-to-console randomize-uuid"
        " fetch-installed-apps",
    ): replace(_ENDPOINTS, groups_are_targets=True),
    _under(
        "* /",
        "agents/actions/* agents/*-hyper-automation-pna groups/*/move-agents export/agents-passphrases"
        " remote-scripts/execute remote-ops/schedule/* remote-ops/forensics/start-collection",
    ): _ENDPOINTS,
    _under("* /threats/", "actions/* mitigate/* add-to-* fetch-file"): replace(_THREATS, reaches_hosts=True),
    _under("* /threats/", "analyst-verdict external-ticket-id incident notes"): _THREATS,
    ("* /cloud-detection/alerts/*",): Filtered("alerts", "/cloud-detection/alerts"),
    _under("* /cloud-detection/rules/", "enable disable"): Filtered("rules", "/cloud-detection/rules"),
    _under("* /detection-library/platform-rules/", "enable disable"): Filtered(
        "rules", "/detection-library/platform-rules", "platformRuleIds", place="body"
    ),
    (
        *_under("* /device-control/", _RULE_BATCHES),
        *_under("* /firewall-control*/", _RULE_BATCHES),
        "* /log-collection/rules/activation",
        *_under("delete /", "cloud-detection/rules device-control firewall-control* log-collection/rules"),
    ): Filtered("rules"),
    ("delete /threat-intelligence/iocs",): Filtered("indicators", id_key="uuids"),
    ("delete /tag-manager",): Filtered("tags", "/agents/tags", "tagIds"),
    ("delete /singularity-marketplace/applications",): Filtered("applications", id_key="id"),
    ("put /singularity-marketplace/applications", "* /singularity-marketplace/applications/*"): Filtered(
        "applications", "/singularity-marketplace/applications"
    ),
    ("delete /xdr/assets/tags/rules",): Filtered("rules", place="query"),
    _under(
        "* /users/",
        "delete-users login/force-reset-password-on-login login/send-reset-password-email"
        " onboarding/send-verification-email",
    ): Filtered("users", "/users"),
    ("* /service-users/delete-service-users",): Filtered("service users", "/service-users"),
    ("* /reports/delete-reports",): Filtered("reports", "/reports"),
    ("* /reports/delete-tasks",): Filtered("report tasks", "/report-tasks"),
    _under("* /", "sites/update-bulk licenses/update-sites-modules"): Filtered("sites", "/sites", "siteIds"),
    ("* /xdr/assets*/action",): Filtered(
        "assets", "/xdr/assets", "id__in", place="query", reaches_hosts=True
    ),
    (
        *_under("* /ranger/", "device-review gateways/update tags enablement enablement/defaults"),
        *_under("* /ranger-ad/", "set-ack-status set-skipped-exposures"),
        *_under(
            "delete /",
            "config-override remote-scripts tags remote-ops/scheduled-tasks"
            " remote-ops/data-exporter/destination-profiles remote-ops/forensics/collection-profiles",
        ),
    ): Filtered("objects"),
    _under("delete /", "exclusions restrictions locations update/agent/packages"): Listed(
        "entries", "data.ids"
    ),
    ("delete /unified-exclusions",): Listed("exclusions", "data.exclusions"),
    _under("* /users/", "reset-2fa delete-2fa enroll-2fa"): Listed("users", "data.ids"),
    ("* /threats/dv-mark-as-threat",): Listed("events", "data.events"),
    ("* /threats/dv-add-to-blacklist",): Listed("hashes", "data.hashes"),
    ("* /threats/mitigate-alerts",): Listed("alerts", "data.alerts"),
    ("* */perform-unified-action",): Listed("assets", "id__in"),
}

# On these routes `filter` picks no objects. It is the scope that a setting or a new object goes into.
_SCOPED = _under(
    "* /",
    "application-management/* cloud-detection/rules* config-override* device-control* exclusions filters*"
    " firewall-control* groups/ranks hyper-automate/* locations mobile-integration/* *policy"
    " ranger/enable-self-management ranger/settings rbac/role* report-tasks restrictions rogues/settings"
    " settings/* singularity-marketplace/applications system/configuration tag-manager tags"
    " tasks-configuration* threat-intelligence/* unified-exclusions* xdr/filters*",
)


def action_of(method: str, path: str, *, destructive_with_filter: bool) -> Filtered | Listed | None:
    """None if the route is no bulk action. An unknown destructive one with a filter is taken to be one."""
    route = f"{method} {path.removeprefix(BASE).rstrip('/')}".lower()
    for patterns, action in _ACTIONS.items():
        if _matches(route, patterns):
            return action
    if destructive_with_filter and not _matches(route, _SCOPED):
        return Filtered("objects")
    return None


def _matches(route: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(route, pattern) for pattern in patterns)
