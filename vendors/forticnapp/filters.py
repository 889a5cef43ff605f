"""Refuses filters that are known to be wrong. The API answers those with no rows, and no error."""

from dataclasses import dataclass

from watchword import Api, Json, Request, Tier, ToolError, did_you_mean, dig

from .searches import filters_of, operand_of, table_of, values_of


@dataclass(frozen=True)
class Choices:
    """The known values of a field."""

    values: tuple[str, ...]
    complete: bool = False
    """The API has no other values. If false, only another spelling of a known value is refused."""


_SEVERITIES = ("Critical", "High", "Medium", "Low", "Info")
_SUB_CATEGORIES = (
    *("Application", "Cloud Activity", "Compliance", "Container Vulnerability", "File", "Host Vulnerability"),
    *("Kubernetes Activity", "Machine", "Platform", "Registry", "SystemCall", "User"),
)
_COMPLIANCE_STATUSES = ("NonCompliant", "Compliant", "Suppressed", "CouldNotAssess")
_SEVERITY = {"severity": Choices(_SEVERITIES)}
_FLAG = Choices(("1", "0"), complete=True)
_OBSERVED = _SEVERITY | dict.fromkeys(("fixable", "internetExposed", "publicFacing"), _FLAG)
CHOICES: dict[str, dict[str, Choices]] = {
    "Activities/UserLogins": {"activityType": Choices(("LOGIN", "LOGOFF"))},
    "AgentInfo": {"status": Choices(("ACTIVE", "INACTIVE"))},
    "Alerts": {
        "severity": Choices(_SEVERITIES, complete=True),
        "category": Choices(("Anomaly", "Policy", "Composite"), complete=True),
        "status": Choices(("Open", "Closed")),
        "source": Choices(("AWS", "Azure", "GCP", "Agent", "K8s")),
        "subCategory": Choices(_SUB_CATEGORIES),
    },
    "Configs/ComplianceEvaluations": _SEVERITY | {"status": Choices(_COMPLIANCE_STATUSES)},
    "Policies": {"severity": Choices(tuple(map(str.lower, _SEVERITIES)), complete=True)},
    "Vulnerabilities/Containers": _SEVERITY | {"status": Choices(("VULNERABLE", "GOOD"))},
    "Vulnerabilities/Hosts": _SEVERITY | {"status": Choices(("New", "Active", "Reopened", "Fixed"))},
    "VulnerabilityObservations/Hosts": _OBSERVED,
    "VulnerabilityObservations/Images": _OBSERVED,
    "VulnerabilityPolicies": {"severity": Choices(_SEVERITIES, complete=True)},
}
_EXACT = ("eq", "ne", "in", "not_in")
_ORDERED = ("gt", "ge", "lt", "le", "between")


async def check_filters(_api: Api, request: Request, _tier: Tier) -> None:
    table = table_of(request)
    if table == "Inventory" and not (dig(request.json, "csp") or dig(request.json, "dataset")):
        raise ToolError("Missing required argument: csp. csp is one of: AWS, Azure, GCP. Ask once for each.")
    must_equal: dict[str, list[str]] = {}
    for number, condition in enumerate(filters_of(request)):
        field, values = str(condition.get("field")), values_of(condition)
        if mistake := _mistake(condition, CHOICES.get(table, {}).get(field)):
            raise ToolError(f"filters[{number}]: {mistake}")
        # A field that holds a list, as a policy's tags do, can match two values.
        is_single = table == "Alerts" or field in ("mid", "hostname", "vulnId", *CHOICES.get(table, ()))
        if (
            is_single
            and condition.get("expression") == "eq"
            and must_equal.setdefault(field, values) != values
        ):
            advice = "Ask once for each value." if table == "Alerts" else "Use one filter, with `in`."
            raise ToolError(
                f"filters[{number}]: all filters must hold, and no row has two values of {field}. {advice}"
            )


def _mistake(condition: Json, choices: Choices | None) -> str | None:
    field, expression, values = condition.get("field"), condition.get("expression"), values_of(condition)
    if not values:
        return f"{expression} needs `{operand_of(condition)}`."
    if field == "alertType" and " " in values[0]:
        return "alertType is a code, not the alert's name. forticnapp_alerts_list shows the codes in use."
    if choices is None:
        return None
    for value in values:
        if expression in _ORDERED and field == "severity" and not value.isdecimal():
            return f"severity is text, so {expression} would go by the alphabet. Use `in` with each severity."
        if expression in _EXACT and value not in choices.values:
            if right := next((one for one in choices.values if _letters(one) == _letters(value)), None):
                return f"write this {field} as {right!r}. Values are compared letter for letter, case too."
            if choices.complete:
                listed = ", ".join(choices.values)
                return f"{field} must be one of: {listed}.{did_you_mean(value, choices.values)}"
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
