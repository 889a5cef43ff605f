"""Runs one long-running query: launch, poll, and always delete."""

import asyncio
import logging
import time

import anyio

from watchword import Api, Json, Reply, ToolError, dig, segment

from ..arguments import scope_header

log = logging.getLogger(__name__)

QUERIES = "/sdl/v2/api/queries"
ROUTES = [f"POST {QUERIES}", f"GET {QUERIES}/{{id}}", f"DELETE {QUERIES}/{{id}}"]
ROUTING_TAG = "X-Dataset-Query-Forward-Tag"
MAX_SECONDS = 300
POLL_SECONDS = 1.0
MAX_POLL_SECONDS = 5.0
CLEAN_UP_SECONDS = 2


async def run(api: Api, query: str, start: str, end: str, scope: str | None) -> Json:
    """The vendor's final reply, with the query's id."""
    body = {
        "queryType": "PQ",
        "tenant": True,
        "startTime": start,
        "endTime": end,
        "queryPriority": "HIGH",
        "pq": {"query": query, "resultType": "TABLE"},
    }

    def start_deleting(launch: Reply) -> "asyncio.Task[None]":
        return api.spawn(_delete(api.background(), launch))

    launch = await api.request(
        "POST", QUERIES, api="queries", json=body, headers=scope_header(scope), on_late_reply=start_deleting
    )
    query_id = dig(launch.data, "id")
    if not query_id:
        _raise_error(launch.data)
        raise ToolError("The vendor's reply has no query id, so the query cannot be followed.", "api_error")
    try:
        return {**await _follow(api, *_address(launch), launch.data), "id": query_id}
    finally:
        # The deletion goes on if it takes longer. This wait is for a process that ends with the call.
        with anyio.CancelScope(shield=True):
            await asyncio.wait([start_deleting(launch)], timeout=CLEAN_UP_SECONDS)


def _address(launch: Reply) -> tuple[str, dict[str, str]]:
    """The path and the headers that reach a launched query."""
    tag = launch.headers.get(ROUTING_TAG)
    headers = {**launch.request.headers, **({ROUTING_TAG: tag} if tag else {})}
    return f"{QUERIES}/{segment(dig(launch.data, 'id'))}", headers


async def _follow(api: Api, path: str, headers: dict[str, str], state: Json) -> Json:
    deadline = time.monotonic() + MAX_SECONDS
    done, wait = 0, 0.0
    while True:
        _raise_error(state)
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
                raise ToolError(message, "api_error", retryable=True, status_code=404) from None
            if not (error.retryable or (error.status_code or 0) >= 500):
                raise
            state, wait = None, min(max(2 * wait, POLL_SECONDS), MAX_POLL_SECONDS)


def _raise_error(state: Json) -> None:
    if error := dig(state, "error"):
        reason = dig(error, "message") or error
        raise ToolError(f"The query failed: {reason}", "api_error", status_code=200, data={"error": error})


async def _delete(api: Api, launch: Reply) -> None:
    """Frees one of the account's few query slots. The query expires by itself if this fails."""
    if not dig(launch.data, "id"):
        return
    path, headers = _address(launch)
    try:
        await api.request("DELETE", path, api="queries", headers=headers)
    except ToolError as error:
        log.info("could not delete a query: %s", error.message)
