"""Just enough PowerQuery to hunt in the simulated events. Anything more is a query error."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..access import Row

_TEXT = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{_TEXT}|//.*|\|\||&&|==|!=|[\w.*]+|\S")
_AGGREGATE = re.compile(r"(?:([\w.]+)\s*=\s*)?(count|array_agg_distinct)\(([\w.]*)\)")


class QueryError(Exception):
    pass


def run(query: str, events: list[Row], save: Callable[[str, list[Row]], None]) -> tuple[list[Row], int]:
    """The result's rows, and how many events passed the opening filter."""
    opening, *stages = _split(query, "|")
    rows = matching(events, opening)
    match_count = len(rows)
    for stage in stages:
        command, rest = re.split(r"\s+|(?=\()", stage.strip() + " ", maxsplit=1)
        if command == "savelookup":
            save(_literal(rest.split(",")[0].strip()), rows)
        elif command == "union":
            rows = [row for part in _split(rest, ",") for row in run(part.strip()[1:-1], events, save)[0]]
        elif command in _COMMANDS:
            rows = _COMMANDS[command](rows, rest.strip())
        else:
            raise QueryError(f"The simulated tenant does not run '{command}'")
    return rows, match_count


def matching(rows: list[Row], conditions: str) -> list[Row]:
    test = _test(conditions) if conditions.strip() else lambda _row: True
    return [row for row in rows if test(row)]


def _split(text: str, *separators: str) -> list[str]:
    """The parts between the separators that are outside parentheses, without comments."""
    parts, depth, done = [""], 0, 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0 and token[0].lower() in separators:
            parts.append("")
        elif not token[0].startswith("//"):
            parts[-1] += text[done : token.end()]
        done = token.end()
    return parts


def _test(text: str) -> Callable[[Row], bool]:
    for separators, combine in ((("or", "||"), any), (("and", "&&"), all)):
        if len(parts := _split(text, *separators)) > 1:
            return partial(_combined, combine, list(map(_test, parts)))
    # Conditions side by side must all hold.
    tokens = _TOKEN.findall(parts[0])
    tests: list[Callable[[Row], bool]] = []
    if tokens[:1] == ["("] and tokens[-1] == ")":
        return _test(parts[0].strip()[1:-1])
    for start in range(0, len(tokens) or 1, 3):
        condition = tokens[start : start + 3]
        if len(condition) < 3 or condition[1] not in ("=", "==", "!=", "contains"):
            raise QueryError(f"Don't understand [{text.strip()}]")
        tests.append(partial(_holds, *condition))
    return partial(_combined, all, tests)


def _combined(
    combine: Callable[[Iterable[bool]], bool], tests: list[Callable[[Row], bool]], row: Row
) -> bool:
    return combine(test(row) for test in tests)


def _holds(field: str, comparison: str, written: str, row: Row) -> bool:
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
