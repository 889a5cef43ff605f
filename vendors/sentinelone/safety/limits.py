"""The refusals and the limit that all target guards share."""

import re

from watchword import Api, Json, ToolError

_ID = re.compile(r"[A-Za-z0-9_.:/=+-]+")


def refusal(reason: str) -> ToolError:
    return ToolError(f"{reason} Nothing was changed.", "permission_denied")


def selects_everything(noun: str, advice: str) -> ToolError:
    return refusal(
        f"The filter is empty, or only gives a scope or what to leave out, so it would hit all {noun} there."
        f" Name them {advice}, or add a condition."
    )


def uncounted(noun: str, reason: str) -> ToolError:
    return refusal(
        f"The {noun} that the filter matches could not be counted, so the action is refused: {reason}"
        " Name them by id."
    )


def distinct_ids(ids: Json, name: str) -> int:
    """The vendor may split one entry at its commas, so each has to be a single id."""
    if not isinstance(ids, list) or not all(
        type(one) in (str, int) and _ID.fullmatch(str(one)) for one in ids
    ):
        raise refusal(f"`{name}` must be a list with one id in each entry.")
    return len({str(one) for one in ids})


def hold_to_limit(api: Api, count: int, noun: str) -> None:
    limit, variable = api.settings["max_targets"], api.settings.variable("max_targets")
    if count > limit:
        raise ToolError(
            f"This would hit {count} {noun}, and one action may hit at most {limit}. Nothing was"
            f" changed. Narrow it, or ask the operator, who alone can raise {variable}.",
            "permission_denied",
            data={"targets": count, "max_targets": limit},
        )
