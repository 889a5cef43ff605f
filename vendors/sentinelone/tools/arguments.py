"""Arguments that several tools take, and how they are read."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from watchword import Api, Arg, Json, ToolError, Unset, did_you_mean, parse_time

MAX_DEPTH = 40
MAX_VALUES = 100_000

LakeScope = Annotated[
    str | Unset | None,
    Arg("ACCOUNT_ID or ACCOUNT_ID:SITE_ID. Default: the server's S1_SCOPE; null sends no scope."),
]
After = Annotated[str | None, Arg("pageInfo.endCursor of the previous page.")]


def checked_scope(scope: str, *, with_group: bool = False) -> str:
    if not re.fullmatch(rf"[0-9]+(:[0-9]+){{0,{1 + with_group}}}", scope.strip()):
        form = "ACCOUNT_ID[:SITE_ID[:GROUP_ID]]" if with_group else "ACCOUNT_ID[:SITE_ID]"
        raise ToolError(f"scope must be {form}, in digits, not {scope[:60]!r}. s1_list_sites shows the ids.")
    return scope.strip()


def lake_scope(api: Api, scope: str | Unset | None) -> str | None:
    """The scope to use. It is checked here, since the vendor answers a wrong one with other data."""
    if isinstance(scope, str):
        return checked_scope(scope)
    default: str | None = api.settings["scope"]
    return None if scope is None else default


def scope_header(scope: str | None) -> dict[str, str]:
    return {"S1-Scope": scope} if scope else {}


def spelt_as(given: str, known: Sequence[str]) -> str:
    """A known value in the vendor's letter case. Others pass unchanged, as the list is incomplete."""
    return next((value for value in known if value.lower() == given.strip().lower()), given)


def choice(name: str, given: str, choices: Sequence[str]) -> str:
    """An unknown value would match nothing, and look like an empty result."""
    value = re.sub(r"[ -]", "_", given.strip().upper())
    if value not in choices:
        hint = did_you_mean(value, choices)
        raise ToolError(f"{name} must be one of {', '.join(choices)}, not {given[:60]!r}.{hint}")
    return value


def parsed_json(name: str, text: str | bytes) -> Json:
    """JSON text inside an argument, held to the limits that arguments themselves have."""
    too_deep = ToolError(f"{name} is nested deeper than the limit of {MAX_DEPTH} levels.")
    try:
        parsed = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise ToolError(f"{name} is not valid JSON: {error}.") from None
    level, values = [parsed], 0
    for _ in range(MAX_DEPTH):
        if (values := values + len(level)) > MAX_VALUES:
            raise ToolError(f"{name} holds more than the limit of {MAX_VALUES:,} values.")
        holders = (
            node.values() if isinstance(node, dict) else node
            for node in level
            if isinstance(node, dict | list)
        )
        level = [value for holder in holders for value in holder]
    if level:
        raise too_deep
    return parsed


def parsed_object(name: str, text: str | bytes) -> dict[str, Json]:
    value = parsed_json(name, text)
    if not isinstance(value, dict):
        raise ToolError(f"{name} must be the JSON text of one object.")
    return value


def moment(name: str, text: str) -> datetime:
    """An ISO time (UTC unless it says otherwise), an epoch time, or an age such as `48h`."""
    text = text.strip()
    try:
        if re.fullmatch(r"0|[0-9]{9,19}", text):
            # Up to 11 digits are seconds; then come milliseconds, microseconds and nanoseconds.
            return datetime.fromtimestamp(int(text) / 1000 ** max(0, (len(text) - 9) // 3), UTC)
        return parse_time(text, ages=True)
    except (ValueError, OverflowError, OSError):
        raise ToolError(
            f"{name} must be an ISO time such as 2026-01-31T08:00:00Z, epoch milliseconds, or an age such as"
            f" 24h, not {text[:60]!r}."
        ) from None


def require_order(start: datetime, end: datetime) -> None:
    if start > end:
        raise ToolError("startTime is after endTime (which is now unless given), so nothing could match.")
