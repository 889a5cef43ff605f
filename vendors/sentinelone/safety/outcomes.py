"""Finds the refusals and partial failures that the vendor reports inside a successful reply."""

from watchword import Api, Json, Reply, Request, ToolError, dig

from .alert_filters import named_ids
from .documents import as_list
from .graphql import TRIGGER


def raise_refusal(request: Request, data: Json) -> None:
    """Fails a request that changed nothing, so that it does not count as accepted."""
    if request.method != "GET" and dig(data, "data.success") is False:
        reason = dig(data, "data.message") or dig(data, "data.reason") or "no reason given"
        raise _error(f"The vendor answered `success: false`: {reason}.", data)
    if dig(data, "data.deleteDashboard") is False:
        raise _error("The vendor did not delete the dashboard. Check its id and the scope.", data)
    problems = [_problem(outcome) for outcome in _outcomes(request, data)]
    if problems and all(problems) and not _changed(request, data):
        raise _error(f"No alert was changed: {' '.join(filter(None, problems))}", data)


async def report_changes(api: Api, reply: Reply) -> None:
    """Gives an action on alerts the field `affected`, and fails one that worked only in part."""
    outcomes, changed = _outcomes(reply.request, reply.data), _changed(reply.request, reply.data)
    if any(dig(outcome, "bulkActionTriggerId") for outcome in outcomes):
        api.note("The change is scheduled and not yet applied. Confirm it with uam_get_alert.")
    elif changed:
        requested = named_ids(reply.request)
        api.add_field("affected", {"requested": requested, "changed": changed})
        if requested and changed < requested:
            api.note(f"Only {changed} of the {requested} alerts that were named were changed.")
        elif any(dig(action, "skip") for outcome in outcomes for action in _actions(outcome)):
            api.note("The vendor skipped some of the alerts. `skip` lists them.")
    if problems := " ".join(filter(None, map(_problem, outcomes))):
        raise _error(f"The action worked only in part: {problems}", reply.data)


def _outcomes(request: Request, data: Json) -> list[Json]:
    """The answer of each `alertTriggerActions`, which an alias can put under any name."""
    answers = dig(data, "data")
    if TRIGGER not in str(dig(request.json, "query")) or not isinstance(answers, dict):
        return []
    return [answer for answer in answers.values() if isinstance(answer, dict)]


def _actions(outcome: Json) -> list[Json]:
    return as_list(outcome.get("actions"))


def _changed(request: Request, data: Json) -> int:
    actions = [action for outcome in _outcomes(request, data) for action in _actions(outcome)]
    return len({str(dig(one, "id")) for action in actions for one in as_list(dig(action, "success"))})


def _problem(outcome: Json) -> str | None:
    """Only what the request selected can be judged: an absent `success` is not an empty one."""
    actions = _actions(outcome)
    failures = [
        *as_list(outcome.get("errors")),
        *(one for a in actions for one in as_list(dig(a, "failure"))),
    ]
    if failures or outcome.get("__typename") == "TriggerActionsError":
        reasons = (dig(one, "errorMessage") or dig(one, "errorType") or "it failed" for one in failures)
        return f"{'; '.join(dict.fromkeys(map(str, reasons)))[:600].rstrip('.') or 'it was refused'}."
    unapplied = [action for action in actions if dig(action, "success") == []]
    if any(dig(action, "skip") for action in unapplied):
        return "the vendor skipped it. It may have that value already; uam_get_alert shows it."
    if unapplied or outcome.get("actions") == []:
        return "no action was applied. Check the alert's id."
    return None


def _error(message: str, data: Json) -> ToolError:
    return ToolError(message, "api_error", status_code=200, data=data)
