"""The Management API's filters and cursor paging, over plain rows."""

import base64
import operator
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from watchword.sandbox import Refusal

from .access import Row

PAGING = {"limit", "skip", "cursor", "countOnly", "skipCount", "sortBy", "sortOrder"}
WIDENING = {"tenant", "includeParents", "includeChildren", "isLegacy", "disablePagination"}
SCOPES = {"accountIds", "siteIds", "groupIds"}
ORDERINGS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
FIELD_ALIASES = {
    "adComputerName": "computerDistinguishedName",
    "computerName": "agentComputerName",
    "contentHash": "sha1",
    "contentHashes": "sha1",
    "ids": "alertId",
    "networkInterfaceInet": "inet",
    "osTypes": "agentOsType",
    "nameSubstring": "name",
}
MAX_SKIP = 1000


def select(rows: list[Row], conditions: Mapping[str, Any]) -> list[Row]:
    """Every condition must hold. An empty one holds for all rows, as it does in the product."""
    chosen = rows
    for key, wanted in conditions.items():
        if key in PAGING | WIDENING or wanted in (None, "", []) or not rows:
            continue
        given = wanted if isinstance(wanted, list) else _text(wanted).split(",")
        values = [_text(value) for value in given]
        if key == "query":
            chosen = [row for row in chosen if values[0] in _text(row)]
            continue
        if key == "hasTags":
            chosen = [row for row in chosen if _text(bool(row["tags"]["sentinelone"])) in values]
            continue
        name, _, test = key.removesuffix("Nin").partition("__")
        field = _field(rows[0], name)
        if field is None and key in SCOPES:
            continue
        if field is None:
            raise Refusal(400, f"{key}: Unknown field (or one that is not simulated)")
        test = "contains" if name.endswith("Substring") else test
        negated = key.endswith("Nin")
        chosen = [row for row in chosen if _holds(row, field, test, values) != negated]
    return chosen


def page(rows: list[Row], query: Mapping[str, str]) -> Row:
    chosen = select(rows, query)
    if chosen and (field := _field(chosen[0], query.get("sortBy", ""))):
        descending = query.get("sortOrder") == "desc"
        chosen = sorted(chosen, key=lambda row: _values(row, field), reverse=descending)
    skip = int(query.get("skip", 0))
    if skip > MAX_SKIP:
        raise Refusal(400, f"skip: Must be at most {MAX_SKIP}")
    start = offset_of(query["cursor"]) if "cursor" in query else skip
    end = start + int(query.get("limit", 10))
    if query.get("countOnly") == "true":
        return {"data": [], "pagination": {"totalItems": len(chosen), "nextCursor": None}}
    pagination = {
        "totalItems": 0 if query.get("skipCount") == "true" else len(chosen),
        "nextCursor": cursor_at(end) if end < len(chosen) else None,
    }
    return {"data": chosen[start:end], "pagination": pagination}


def one(rows: list[Row], row_id: str) -> Row:
    for row in rows:
        if row["id"] == row_id:
            return row
    raise Refusal(404, "Requested resource was not found")


def cursor_at(offset: int) -> str:
    return base64.b64encode(f"offset:{offset}".encode()).decode()


def offset_of(cursor: str) -> int:
    try:
        return int(base64.b64decode(cursor).removeprefix(b"offset:"))
    except ValueError:
        raise Refusal(400, "cursor: Not a valid cursor") from None


def _field(sample: Row, name: str) -> str | None:
    """Filters are mostly a field's name in the plural."""
    known = {key for key, _ in _leaves(sample)}
    singular = (name.removesuffix("s"), name.removesuffix("es"), name.removesuffix("ies") + "y")
    candidates = (name, *singular, FIELD_ALIASES.get(name))
    return next((candidate for candidate in candidates if candidate in known), None)


def _holds(row: Row, field: str, test: str, wanted: list[str]) -> bool:
    actual = _values(row, field)
    if test in ("contains", "like"):
        return any(part in value for part in wanted for value in actual)
    if test in ORDERINGS:
        bound = _magnitude(wanted[0])
        return any(ORDERINGS[test](_magnitude(value), bound) for value in actual if value != "none")
    return any(value in wanted for value in actual)


def _magnitude(text: str) -> float:
    """Of a number or a time."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return float(text)
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        raise Refusal(400, f"{text}: Not a valid number or datetime") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _values(row: Row, field: str) -> list[str]:
    if field in row and not isinstance(row[field], list):
        return [_text(row[field])]
    return [_text(value) for key, value in _leaves(row) if key == field]


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, key)
    else:
        yield key, value


def _text(value: Any) -> str:
    return str(value).lower()
