"""Calls to the GraphQL APIs. Callers' values travel only as variables."""

from dataclasses import dataclass

from watchword import Api, Json, Reply, Result, ToolError, dig

from .arguments import scope_header
from .console import MANAGEMENT, unexpected

PAGE = "totalCount pageInfo { hasNextPage endCursor }"


async def console_field(api: Api, path: str, field: str, document: str, **variables: Json) -> Json:
    reply = await api.request("POST", MANAGEMENT + path, json=_body(document, variables))
    return field_of(reply, field)


@dataclass(frozen=True)
class Lake:
    """The data lake's GraphQL at one scope. Every step of a tool must use the same one."""

    api: Api
    scope: str | None

    async def field(self, field: str, document: str, **variables: Json) -> Json:
        reply = await self.api.request(
            "POST",
            "/sdl/v2/graphql",
            api="lake",
            query={"opname": field},
            json=_body(document, variables),
            headers=scope_header(self.scope),
        )
        return field_of(reply, field)

    async def rows(self, field: str, document: str) -> list[Json]:
        rows = await self.field(field, document)
        if not isinstance(rows, list):
            raise unexpected(f"a list in {field}")
        return rows


def field_of(reply: Reply, field: str) -> Json:
    data = dig(reply.data, "data")
    if not isinstance(data, dict) or field not in data:
        raise unexpected(f"{field} or an error")
    return data[field]


def graphql_message(error: ToolError) -> str | None:
    """What GraphQL itself said. A proxy's 404 or a lost reply has no such message."""
    if error.status_code != 200:
        return None
    message = dig(error.data, "errors.0.message") or dig(error.data, "errors.message")
    return str(message) if message else None


async def read_page(
    api: Api, path: str, field: str, document: str, after: str | None, key: str = "", **variables: Json
) -> Result:
    """One page of a list, with its rows under `key`. A list that ends short of its count is not whole."""
    # In a page link, the cursor is followed by the number of rows seen so far.
    cursor, _, before = (after or "").strip().partition(" ")
    connection = await console_field(api, path, field, document, after=cursor or None, **variables)
    edges, total, page = dig(connection, "edges"), dig(connection, "totalCount"), dig(connection, "pageInfo")
    if not isinstance(edges, list) or not all(isinstance(dig(edge, "node"), dict) for edge in edges):
        raise unexpected("a list")
    rows = [edge["node"] for edge in edges]
    seen = int(before[:12] or 0) + len(rows) if before.isdecimal() or not cursor else None
    more = bool(dig(page, "hasNextPage"))
    following = dig(page, "endCursor") if more and dig(page, "endCursor") != cursor else None
    short = not following and (more or (seen is not None and isinstance(total, int) and seen < total))
    if short:
        message = f"The vendor counts {total} rows, but its pages ended early, so some are missing."
        if seen == 0:
            raise ToolError(message, "api_error", retryable=True)
        api.note(message)
    return Result(
        {key or field: rows, "totalCount": total, "pageInfo": page},
        rows=len(rows),
        total=total,
        next_arguments={"after": following if seen is None else f"{following} {seen}"} if following else None,
        partial=short,
    )


def equal_to(**fields: str | bool | None) -> list[Json]:
    return [
        {"fieldId": field, "booleanEqual" if isinstance(value, bool) else "stringEqual": {"value": value}}
        for field, value in fields.items()
        if value not in (None, "")
    ]


def _body(document: str, variables: dict[str, Json]) -> Json:
    given = {name: value for name, value in variables.items() if value is not None}
    return {"query": document, "variables": given}
