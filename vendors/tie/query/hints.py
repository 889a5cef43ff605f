"""Warns of conditions that are valid but cannot mean what their author intended."""

import re

from watchword import did_you_mean

from ..columns.column import BOOLEAN, TEXT, Column, fold
from ..columns.values import as_instant
from ..directory.model import Directory
from ..directory.passwords import PASSWORD_ATTRIBUTES
from .syntax import Condition, Expression, conditions

MAX_HINTS = 10


def hints(directory: Directory, expression: Expression) -> list[str]:
    found: dict[str, None] = {}
    for condition in conditions(expression):
        if len(found) < MAX_HINTS and (hint := _hint(directory, condition)):
            found[hint] = None
    return list(found)


def _hint(directory: Directory, condition: Condition) -> str | None:
    field, operator, text = condition.field, condition.operator, condition.text
    if not directory.has(field):
        return f"No object has the field {field[:100]!r}.{did_you_mean(field, directory.names)}"
    if field in PASSWORD_ATTRIBUTES:
        return f'The values of {field} are masked. {field}:"" finds the objects that have one.'
    if operator == "|":
        return "| is true when either number is not zero, so nearly always. To test a bit, use &."
    if operator == "&" and not len(directory.column(field).numbers[0]):
        return f'{field} holds text, so & never matches. Test a flag by its name: {field}:"NAME".'
    if operator == "&" and condition.number is None:
        return "& takes a decimal number without quotes."
    if operator in ("=", "!=", ":") and (text.startswith("*") or text.endswith("*")):
        return f'* is not a wildcard. {field}:"text" finds a part of a value, and {field}:"" any value.'
    column = directory.column(field)
    return _comparison_hint(column, condition) or _spelling_hint(column, condition)


def _comparison_hint(column: Column, condition: Condition) -> str | None:
    field, operator, text = condition.field, condition.operator, condition.text
    if operator in ("<", "<=", ">", ">="):
        if as_instant(text) is None and len(column.instants[0]):
            return f"{field} holds dates, but was compared as text. Write a date like 2026-01-31."
        if condition.number is None and len(column.numbers[0]):
            return f"{field} holds numbers, but was compared as text. Write a decimal number without quotes."
    is_day = re.fullmatch(r"\d{4}-\d\d-\d\d", text)
    if operator in ("=", "!=") and is_day and len(column.instants[0]):
        return f"{text} means midnight UTC. For the whole day, use {field}:{text}."
    return None


def _spelling_hint(column: Column, condition: Condition) -> str | None:
    """For a value that no object has, but that the field holds in another form."""
    field, operator, text = condition.field, condition.operator, condition.text
    if operator == ":" and field == "useraccountcontrol" and not column.contains(text).any():
        flags = sorted({flag for value in column.distinct() for flag in re.findall(r"[A-Z_]+", str(value))})
        return f"No object has that flag. Those in use are: {', '.join(flags[:40])}."
    if operator not in ("=", "!=") or not text or column.equals(text).any():
        return None
    if (column.kinds == BOOLEAN).all():
        return None if fold(text) in ("true", "false") else f"{field} is true or false."
    if not (column.kinds == TEXT).any() or as_instant(text) is not None:
        return None
    missed = f"No object's {field} is exactly that, and {operator} compares whole values."
    if column.contains(f"CN={text},").any():
        return f"{missed} It holds distinguished names: write {field}:{_quoted(f'CN={text},')}."
    account = text.rpartition("\\")[2].partition("@")[0]
    host = text.partition(".")[0]
    for other in dict.fromkeys((f"{text}$", account, host, f"{host}$", text.removesuffix("$"))):
        if other and other != text and column.equals(other).any():
            return f"{missed} Did you mean {field}={_quoted(other)}?"
    if column.contains(text).any():
        return f"{missed} Some contain it: write {field}:{_quoted(text)}."
    return None


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text[:200]) + '"'
