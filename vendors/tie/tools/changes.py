"""What changed in the directory."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

from watchword import Api, Arg, Json, Result, ToolError, parse_time, tool

from ..changes.events import Events, as_text, read_events
from ..generated.ad_object import get_ad_object_changes
from ..generated.directory import list_directories
from ..graph.loading import load_graph
from ..identity.index import chosen_profile
from ..replies.look_ups import records_in
from ..replies.objects import MAX_SINGLE_READS, objects_of
from ..snapshot.current import SCAN_ROUTE, current_snapshot
from ..workers import run_for_call

if TYPE_CHECKING:
    from ..directory.model import Directory

_AT_ONCE = 5
_DOMAIN = "/api/infrastructures/{infrastructureId}/directories/{directoryId}"


@tool(
    tier="read",
    uses=[
        SCAN_ROUTE,
        "GET /api/preferences",
        "GET /api/directories",
        "POST /api/events/search",
        "GET /api/directories/{directoryId}/ad-objects/{id}",
        f"GET {_DOMAIN}/events/{{eventId}}/ad-objects/{{id}}/changes",
    ],
    tags=["Event"],
    keywords="history, modified, recently, since, yesterday, last week, added to group, new admin, removed, "
    "permissions changed, trail flow, tier zero, what happened, before and after",
    camel_case=True,
)
async def get_directory_changes(
    api: Api,
    *,
    object_: Annotated[
        str | None,
        Arg("Only this object: an account or group name, DOMAIN\\user, UPN, host name, SID, DN or TIE's id."),
    ] = None,
    tier0: Annotated[bool, Arg("Only objects that are privileged, or have an attack path to that.")] = False,
    since: Annotated[str, Arg("An ISO 8601 date or time, or an age such as 24h.")] = "7d",
    until: Annotated[str | None, Arg("The end of the period, in the same form. Default: now.")] = None,
    limit: Annotated[int, Arg("The most changes to return.", minimum=1, maximum=MAX_SINGLE_READS)] = 20,
    offset: Annotated[int, Arg("How many changes to skip.", minimum=0)] = 0,
    profile_id: Annotated[int | None, Arg("The security profile. Default: your preferred one.")] = None,
    refresh: Annotated[bool, Arg("Scan the directory again first, for objects that are new. Slow.")] = False,
) -> Json | Result:
    """List what changed in Active Directory in a period, newest first: on one object, in Tier 0, or anywhere.

    Each change has a sentence, and its attributes before and after. Joining or leaving a group is a change of
    that group. Events do not say who made a change, and TIE does not promise one for every change.
    """
    start, end = _time("since", since), _time("until", until) if until else datetime.now(UTC)
    if start >= end:
        raise ToolError("since must be earlier than until, which is now by default.")
    if object_ and tier0:
        raise ToolError("Give object or tier0, not both.")
    snapshot = await current_snapshot(api, refresh=refresh)
    from ..changes import scope

    directory, row, subject = snapshot.directory, None, None
    if object_:
        row, subject = await run_for_call(scope.find_object, directory, object_.strip())
        if row is None:
            return {"found": False, "object": object_, **subject, "snapshot": snapshot.describe()}
    forests = {one["id"]: one["infrastructureId"] for one in (await list_directories(api)).data}
    search = (
        {"expression": {}, "directoryIds": [*forests]} if row is None else scope.search_for(directory, row)
    )
    read = await read_events(api, search | {"profileId": await chosen_profile(api, profile_id)}, start, end)
    events = list(read.rows.values())
    if row is not None:
        events, unknown = await run_for_call(scope.about_object, directory, row, events)
        events += await _of_twins(api, unknown, subject)
    elif tier0:
        events = await run_for_call(scope.about_tier0, await load_graph(api, snapshot), events)
    events.sort(key=_order, reverse=True)
    changes = await _described(api, directory, events[offset : offset + limit], forests)

    following: Json = None
    if offset + limit < len(events):
        following = {"since": as_text(start), "until": as_text(end), "offset": offset + limit}
    elif start < read.reached < end:
        following = {"since": as_text(start), "until": as_text(read.reached), "offset": 0}
    is_whole = read.reached == start and not read.has_gap
    _note_gaps(api, read, start, events)
    payload = {
        **({"object": subject} if subject else {}),
        "period": {"since": as_text(read.reached), "until": as_text(end)},
        "total": len(events),
        "byType": dict(Counter(str(event.get("type")) for event in events).most_common()),
        "snapshot": snapshot.describe(),
        "changes": changes,
    }
    total, following = len(events) if is_whole else None, following and following | {"refresh": False}
    return Result(payload, len(changes), total, following, partial=not is_whole)


async def _of_twins(api: Api, events: list[Json], subject: Json) -> list[Json]:
    """TIE may hold an object under several ids, of which the snapshot keeps one."""
    objects = await objects_of(api, events)
    return [
        one
        for one in events
        if subject["dn"] and objects.get(one["adObjectId"], {}).get("dn") == subject["dn"]
    ]


def _note_gaps(api: Api, read: Events, start: datetime, events: list[Json]) -> None:
    if read.reached > start:
        api.note(f"The period has too many events for one call. It was read back to {as_text(read.reached)}.")
    if read.has_gap:
        api.note("One moment has more events than TIE returns at once, so some are missing.")
    if unknown := sum(event.get("tier0", True) is None for event in events):
        api.note(f"{unknown} changes have tier0 null: their objects are deleted, or not in the snapshot.")


def _time(argument: str, text: str) -> datetime:
    try:
        return parse_time(text, ages=True)
    except ValueError:
        raise ToolError(
            f"{argument} must be a date or time such as 2026-06-01, or an age such as 7d."
        ) from None


def _order(event: Json) -> tuple[datetime, str]:
    return parse_time(event["date"]), str(event["id"]).zfill(20)


async def _described(
    api: Api, directory: "Directory", events: list[Json], forests: dict[int, int]
) -> list[Json]:
    from ..changes.values import differences, summary

    async def describe(event: Json) -> Json:
        values = await _values(api, event, forests)
        attributes = None if values is None else await run_for_call(differences, directory, event, values)
        subject = objects.get(event["adObjectId"], {"id": event["adObjectId"], "name": None})
        return {
            "eventId": event["id"],
            "time": event["date"],
            "type": event.get("type"),
            "summary": summary(event, subject["name"], attributes or []),
            "object": subject,
            "directoryId": event["directoryId"],
            **({"tier0": event["tier0"]} if "tier0" in event else {}),
            "attributes": attributes,
        }

    objects, described = await objects_of(api, events), []
    for first in range(0, len(events), _AT_ONCE):
        described += await asyncio.gather(*map(describe, events[first : first + _AT_ONCE]))
    return described


async def _values(api: Api, event: Json, forests: dict[int, int]) -> list[Json] | None:
    """None where TIE no longer has them, or the key may not read them."""
    try:
        reply = await get_ad_object_changes(
            api,
            infrastructure_id=str(forests[event["directoryId"]]),
            directory_id=str(event["directoryId"]),
            event_id=str(event["id"]),
            id=str(event["adObjectId"]),
        )
    except ToolError as error:
        if error.status_code not in (403, 404):
            raise
        api.note("Where attributes is null, TIE did not give the values of that change.")
        return None
    return records_in(reply.data)
