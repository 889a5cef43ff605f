"""Runs one long-running query: launch, poll, and always delete."""

import asyncio
import logging
import re
import time
from functools import partial

import anyio

from watchword import Api, Json, Reply, ToolError, dig, segment

from ...safety.powerquery import classify_text
from ..arguments import scope_header
from .query_text import within_site, without_metering

log = logging.getLogger(__name__)

QUERIES = "/sdl/v2/api/queries"
ROUTES = [f"POST {QUERIES}", f"GET {QUERIES}/{{id}}", f"DELETE {QUERIES}/{{id}}"]
ROUTING_TAG = "X-Dataset-Query-Forward-Tag"
MAX_SECONDS = 300
POLL_SECONDS = 1.0
MAX_POLL_SECONDS = 5.0
CLEAN_UP_SECONDS = 2
_ACCOUNT_REFUSAL = re.compile(
    "not allowed to access requested resource|do not have access to this account", re.I
)

Period = dict[str, str]
"""`startTime` and `endTime`."""


class Lost(ToolError):
    """The vendor no longer knows a query that was running."""


async def run_table(api: Api, query: str, period: Period, scope: str | None) -> Json:
    """Runs a PowerQuery, and returns the vendor's final reply with the query's id."""
    text, by_site = _narrowed(query, scope)
    body = {"queryType": "PQ", **period, "pq": {"query": text, "resultType": "TABLE"}}
    return await _run(api, body, scope, by_site=by_site, repeatable=classify_text(text).tier == "read")


async def run_log(api: Api, condition: str, limit: int, period: Period, scope: str | None) -> Json:
    """Like `run_table`, for whole events."""
    text, by_site = _narrowed(condition, scope)
    body = {"queryType": "LOG", **period, "log": {"filter": text, "limit": limit}}
    return await _run(api, body, scope, by_site=by_site, repeatable=True)


def is_account_refusal(error: ToolError) -> bool:
    return error.status_code in (403, 500) and bool(_ACCOUNT_REFUSAL.search(str(error.data)))


def _narrowed(query: str, scope: str | None) -> tuple[str, bool]:
    """The text to send, and whether it limits the rows to the scope's site."""
    query, site_id = without_metering(query), (scope or "").partition(":")[2]
    narrowed = within_site(query, site_id) if site_id else query
    return narrowed, narrowed != query


async def _run(api: Api, body: Json, scope: str | None, *, by_site: bool, repeatable: bool) -> Json:
    # For a token that spans accounts, the S1-Scope header does not narrow events. Only the body does.
    accounts = {"tenant": False, "accountIds": [scope.partition(":")[0]]} if scope else {"tenant": True}

    async def launch() -> Reply:
        try:
            return await _launch(api, body | accounts, scope)
        except ToolError as error:
            if error.status_code == 500 and not is_account_refusal(error):
                error.detail += " Check the query's syntax. powerquery_schema_discover lists the fields."
            # A site's own token is refused its account. The site's condition then keeps the scope.
            if not (by_site and is_account_refusal(error)):
                raise
        return await _launch(api, body | {"tenant": True}, scope)

    try:
        return await _finish(api, await launch())
    except Lost:
        if not repeatable:
            raise
    return await _finish(api, await launch())


async def _launch(api: Api, body: Json, scope: str | None) -> Reply:
    return await api.request(
        "POST",
        QUERIES,
        api="queries",
        json=body | {"queryPriority": "HIGH"},
        headers=scope_header(scope),
        on_late_reply=partial(_start_deleting, api),
    )


def _start_deleting(api: Api, launch: Reply) -> "asyncio.Task[None]":
    return api.spawn(_delete(api.background(), launch))


async def _finish(api: Api, launch: Reply) -> Json:
    query_id = dig(launch.data, "id")
    if not query_id:
        raise ToolError("The vendor's reply has no query id, so the query cannot be followed.", "api_error")
    try:
        return {**await _follow(api, *_address(launch), launch.data), "id": query_id}
    finally:
        # Wait briefly, since the process may end with this call. A slower deletion goes on in the background.
        with anyio.CancelScope(shield=True):
            await asyncio.wait([_start_deleting(api, launch)], timeout=CLEAN_UP_SECONDS)


def _address(launch: Reply) -> tuple[str, dict[str, str]]:
    """The path and the headers that reach a launched query."""
    tag = launch.headers.get(ROUTING_TAG)
    headers = {**launch.request.headers, **({ROUTING_TAG: tag} if tag else {})}
    return f"{QUERIES}/{segment(dig(launch.data, 'id'))}", headers


async def _follow(api: Api, path: str, headers: dict[str, str], state: Json) -> Json:
    deadline = time.monotonic() + MAX_SECONDS
    done, wait = 0, 0.0
    while True:
        done = dig(state, "stepsCompleted") or done
        total = dig(state, "stepsTotal") or dig(state, "totalSteps")
        if total:
            await api.progress(done, total, "Running the query")
            if done >= total:
                return state
        if min(deadline - time.monotonic(), api.seconds_left) <= wait:
            raise ToolError(
                f"The query was stopped unfinished, after {done} of {total or 'its'} steps. Use a"
                " shorter time range or a narrower filter.",
                "timeout",
            )
        await asyncio.sleep(wait)
        try:
            query = {"lastStepSeen": done}
            state = (await api.request("GET", path, api="queries", query=query, headers=headers)).data
            wait = POLL_SECONDS
        except ToolError as error:
            if error.status_code == 404:
                message = "The query expired or was killed before it finished. Run it again."
                raise Lost(message, "api_error", retryable=True, status_code=404) from None
            if not (error.retryable or (error.status_code or 0) >= 500):
                raise
            state, wait = None, min(max(2 * wait, POLL_SECONDS), MAX_POLL_SECONDS)


async def _delete(api: Api, launch: Reply) -> None:
    """Frees one of the account's few query slots. The query expires by itself if this fails."""
    if not dig(launch.data, "id"):
        return
    path, headers = _address(launch)
    try:
        await api.request("DELETE", path, api="queries", headers=headers)
    except ToolError as error:
        log.info("could not delete a query: %s", error.message)
