"""Events and attacks come with no total and no next page, and TIE's cap on them is not documented."""

from dataclasses import replace

from watchword import Api, Json, Reply, Request, ToolError, dig

_NEVER_CUT_BELOW = 10  # rows


async def confirm_whole(api: Api, reply: Reply) -> Reply:
    """Takes back "may be partial" where the list can be shown to be whole."""
    if reply.page and reply.page.shortfall and await is_whole(api, reply):
        return replace(reply, page=replace(reply.page, shortfall=""))
    return reply


async def is_whole(api: Api, reply: Reply) -> bool:
    """A list that was cut has other rows when it is asked for in the opposite order."""
    request, ids = reply.request, _ids(reply)
    query = dict(request.query)
    if len(reply.rows) < min(_NEVER_CUT_BELOW, int(query.get("limit", _NEVER_CUT_BELOW))):
        return True
    # TIE's default order is not documented either, so without a given one both are tried.
    given = query.get("order") if request.method == "GET" else dig(request.json, "order.direction")
    for order in {"asc", "desc"} - {given}:
        if request.method == "GET":
            other = await _ask_with(api, request, order=order)
        else:
            body = request.json | {"order": {"column": "id", "direction": order}}
            other = await api.request(request.method, request.path, json=body)
        if not _ids(other) <= ids:
            return False
    return True


async def attacks_of_every_spelling(api: Api, reply: Reply) -> Reply:
    """An attack names a host as the traffic did, by its short or its full name, and TIE compares exactly."""
    query, reply = dict(reply.request.query), await confirm_whole(api, reply)
    if query.get("resourceType") != "hostname" or reply.page is None:
        return reply
    page, replies = reply.page, [reply]
    for name in await _other_spellings(api, query["resourceValue"]):
        replies.append(await confirm_whole(api, await _ask_with(api, reply.request, resourceValue=name)))
    attacks = list({row["id"]: row for each in replies for row in each.rows}.values())
    if len(attacks) == len(page.rows):
        return reply
    attacks.sort(key=lambda attack: str(attack.get("date")), reverse=query.get("order") != "asc")
    rows = attacks[: int(query.get("limit", len(attacks)))]
    is_cut = len(rows) < len(attacks) or any(each.page and each.page.shortfall for each in replies)
    shortfall = "More attacks match. Raise the limit or narrow the dates." if is_cut else ""
    return replace(reply, data=rows, page=replace(page, rows=rows, seen=len(rows), shortfall=shortfall))


async def _other_spellings(api: Api, host: str) -> list[str]:
    short, _, domain = host.removesuffix("$").partition(".")
    if domain:
        return [] if short.isdecimal() else [short]
    try:
        directories = (await api.request("GET", "/api/directories")).data
    except ToolError as error:
        if error.status_code not in (403, 404):
            raise
        api.note(
            "The domains cannot be read, so attacks recorded under this host's full name are not included."
        )
        directories = []
    full = (f"{short}.{dns}" for directory in directories if (dns := dig(directory, "dns")))
    return sorted({short, *full} - {host})


async def _ask_with(api: Api, request: Request, **changes: str) -> Reply:
    query: dict[str, list[str]] = {}
    for name, value in request.query:
        query.setdefault(name, []).append(value)
    return await api.request("GET", request.path, query={**query, **changes})


def _ids(reply: Reply) -> set[Json]:
    return {str(dig(row, "id")) for row in reply.rows}
