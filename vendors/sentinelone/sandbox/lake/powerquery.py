"""Just enough PowerQuery to hunt in the simulated events. Anything more is a query error."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ..access import Row

_TEXT = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_STAGE = re.compile(rf"(?:{_TEXT}|[^|])+")
_CONDITION = re.compile(rf"\s*(?:(?i:and)\s+)?([\w.]+)\s*(==|!=|=|contains)\s*({_TEXT}|[\w.*]+)")
_AGGREGATE = re.compile(r"(?:([\w.]+)\s*=\s*)?(count|array_agg_distinct)\(([\w.]*)\)")


class QueryError(Exception):
    pass


def run(query: str, events: list[Row], save: Callable[[str, list[Row]], None]) -> list[Row]:
    rows = filtered(query, events)
    for stage in _STAGE.findall(query)[0 if query.startswith("|") else 1 :]:
        command, _, rest = stage.strip().partition(" ")
        if command == "savelookup":
            save(_literal(rest.split(",")[0].strip()), rows)
        elif command in _COMMANDS:
            rows = _COMMANDS[command](rows, rest.strip())
        else:
            raise QueryError(f"The simulated tenant does not run '{command}'")
    return rows


def filtered(query: str, events: list[Row]) -> list[Row]:
    """The events that pass the query's opening filter."""
    return events if query.startswith("|") else matching(events, _STAGE.findall(query)[0])


def matching(rows: list[Row], conditions: str) -> list[Row]:
    if _CONDITION.sub("", conditions).strip():
        raise QueryError(f"The simulated tenant cannot read the filter [{conditions.strip()}]")
    tests = _CONDITION.findall(conditions)
    return [row for row in rows if all(_holds(row, *test) for test in tests)]


def _holds(row: Row, field: str, comparison: str, written: str) -> bool:
    if written == "*":
        return field in row
    actual, wanted = str(row.get(field)), _literal(written)
    if comparison == "contains":
        return wanted.lower() in actual.lower()
    return (actual == wanted) != (comparison == "!=")


def _literal(written: str) -> str:
    return re.sub(r"\\(.)", r"\1", written[1:-1]) if written[:1] in "'\"" else written


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _group(rows: list[Row], text: str) -> list[Row]:
    aggregates, _, by = text.partition(" by ")
    if _AGGREGATE.sub("", aggregates).strip(", \n"):
        raise QueryError("The simulated tenant only aggregates by count and array_agg_distinct")
    keys = _names(by)
    groups: defaultdict[tuple[Any, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[tuple(row.get(key) for key in keys)].append(row)
    return [
        dict(zip(keys, values, strict=True))
        | {
            name or function: len(members)
            if function == "count"
            else sorted({member[field] for member in members if field in member})
            for name, function, field in _AGGREGATE.findall(aggregates)
        }
        for values, members in groups.items()
    ]


def _sort(rows: list[Row], text: str) -> list[Row]:
    field = text.lstrip("+-")
    return sorted(rows, key=lambda row: str(row.get(field)).zfill(20), reverse=text[:1] == "-")


def _limit(rows: list[Row], text: str) -> list[Row]:
    if not text.isdecimal():
        raise QueryError("limit needs a number")
    return rows[: int(text)]


def _columns(rows: list[Row], text: str) -> list[Row]:
    return [{name: row.get(name) for name in _names(text)} for row in rows]


_COMMANDS = {
    "filter": matching,
    "group": _group,
    "sort": _sort,
    "limit": _limit,
    "columns": _columns,
}
