"""For a custom tool that changes many objects in one call, and gives each one's outcome."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from ..errors import ToolError
from ..upstream.delivery import ChangeFailed
from ..values import Json
from .api import Api

SECONDS_TO_ANSWER = 10

# The next request would fare no better.
_ENDS_THE_CALL = ("approval_required", "auth_error", "rate_limited", "network_error", "timeout")


async def change_each(api: Api, ids: Iterable[str], change: Callable[[str], Awaitable[object]]) -> Json:
    """For a vendor that takes one object a request. One that fails does not stop the others."""
    outcomes: list[Json] = []
    errors: list[ToolError] = []
    for id_ in dict.fromkeys(ids):
        is_late = outcomes and api.seconds_left < SECONDS_TO_ANSWER
        if is_late or (errors and errors[-1].category in _ENDS_THE_CALL):
            outcomes.append({"id": id_, "outcome": "not_tried"})
            continue
        try:
            await change(id_)
            outcomes.append({"id": id_, "outcome": "changed"})
        except ToolError as error:
            if error.category == "approval_required" and not outcomes:
                raise
            errors.append(error)
            is_in_doubt = isinstance(error, ChangeFailed) and error.delivery == "in doubt"
            outcomes.append(
                {"id": id_, "outcome": "in_doubt" if is_in_doubt else "failed", "error": error.message}
            )
    return report_outcomes(api, outcomes, errors[0] if errors else None)


def report_outcomes(api: Api, outcomes: Sequence[Json], error: ToolError | None = None) -> Json:
    """The result for `{id, outcome}` objects. If no outcome is `changed`, the call fails, as `error` did."""
    changed, data = sum(each["outcome"] == "changed" for each in outcomes), {"outcomes": outcomes}
    api.add_field("affected", {"requested": len(outcomes), "changed": changed})
    if not changed:
        error = error or ToolError("", "api_error")
        message = (
            f"None of the {len(outcomes)} is known to be changed; data.outcomes has each. {error.message}"
        )
        raise ToolError(message.strip(), error.category, status_code=error.status_code, data=data)
    if changed < len(outcomes):
        api.note(f"Only {changed} of the {len(outcomes)} were changed. data.outcomes has each one's outcome.")
    return data
