"""How the simulated tenant reads periods, filters and `returns`."""

import json
import operator
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta

from watchword import Json
from watchword.sandbox import Refusal

TIME_FORMS = ("%Y-%m-%d", "%Y-%m-%dT%H", "%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f%z")
TIME_FIELDS = ("startTime", "createdTime", "reportTime")
ORDERINGS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}


def parse_time(text: str) -> datetime:
    for form in TIME_FORMS:
        try:
            moment = datetime.strptime(text, form)
        except ValueError:
            continue
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise Refusal(400, f"Invalid time: {text}")


def parse_period(given: Mapping[str, str], now: datetime, *, limited: bool) -> tuple[datetime, datetime]:
    end = parse_time(given["endTime"]) if given.get("endTime") else now
    start = parse_time(given["startTime"]) if given.get("startTime") else end - timedelta(days=1)
    # `now` stands still while the tenant runs, so a client's start may be later than it.
    if start > (end if given.get("endTime") else max(now, datetime.now(UTC))):
        raise Refusal(400, "startTime is after endTime")
    if limited and end - start > timedelta(days=7):
        raise Refusal(400, "The time range is longer than 7 days")
    if limited and now - start > timedelta(days=92, hours=1):
        raise Refusal(400, "The time range starts more than 92 days ago")
    return start, end


def within(rows: list[Json], start: datetime, end: datetime) -> list[Json]:
    def moment(row: Json) -> datetime:
        return datetime.fromisoformat(next(row[field] for field in TIME_FIELDS if field in row))

    return [row for row in rows if start <= moment(row) <= end]


def search(rows: list[Json], body: Json) -> list[Json]:
    for condition in body.get("filters") or ():
        holds = _test(condition)
        rows = [row for row in rows if (text := _field(row, condition["field"])) is not None and holds(text)]
    if returns := body.get("returns"):
        rows = [{field: row[field] for field in returns if field in row} for row in rows]
    return rows


def _field(row: Json, path: str) -> str | None:
    for quoted, plain in re.findall(r'"([^"]*)"|([^."]+)', path):
        row = row.get(quoted or plain) if isinstance(row, dict) else None
    return row if row is None or isinstance(row, str) else json.dumps(row)


def _test(condition: Json) -> Callable[[str], bool]:
    expression = condition["expression"]
    if expression == "ne" or expression.startswith("not_"):
        opposite = _test(condition | {"expression": "eq" if expression == "ne" else expression[4:]})
        return lambda text: not opposite(text)
    operand = "values" if expression in ("in", "between") else "value"
    if operand not in condition:
        raise Refusal(400, f"The expression {expression} needs {operand}")
    values = [str(value) for value in (condition["values"] if operand == "values" else [condition["value"]])]
    if expression in ("eq", "in"):
        return lambda text: text in values
    if expression in ORDERINGS:
        return lambda text: _compare(expression, text, values[0])
    if expression == "between" and len(values) == 2:
        return lambda text: _compare("ge", text, values[0]) and _compare("le", text, values[1])
    if expression in ("like", "ilike", "rlike"):
        pattern = _pattern(expression, values[0])
        return lambda text: pattern.fullmatch(text) is not None
    raise Refusal(400, f"Invalid use of the expression {expression}")


def _compare(expression: str, left: str, right: str) -> bool:
    try:
        return bool(ORDERINGS[expression](float(left), float(right)))
    except ValueError:
        return bool(ORDERINGS[expression](left, right))


def _pattern(expression: str, text: str) -> re.Pattern[str]:
    if expression != "rlike":
        text = re.escape(text).replace("%", ".*").replace("_", ".")
    try:
        return re.compile(text, re.DOTALL | (re.IGNORECASE if expression == "ilike" else 0))
    except re.error as error:
        raise Refusal(400, f"Invalid regular expression: {error}") from None
