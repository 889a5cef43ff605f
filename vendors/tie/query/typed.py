"""Conditions on dates, flags, numbers and booleans, in the forms in which people write them."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np

from ..columns.column import TEXT, Column, fold
from ..columns.values import as_instant, as_number
from ..directory.flags import ACCOUNT_DISABLED, bits_by_value, bits_of, flag_names, unknown_words
from ..directory.model import Directory
from .engine import Match, exact_match, loose_match
from .syntax import Condition

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), "true") | dict.fromkeys(
    ("false", "no", "off", "0"), "false"
)
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}
_AGE = re.compile(r"(?:now)?-?([0-9]{1,6}) ?(h|hours?|d|days?|w|weeks?|mo|months?|y|years?)(?: ago)?")
_PERIOD = re.compile(r"[0-9]{4}(-[0-9]{2}){0,2}")


def match_boolean(column: Column, condition: Condition) -> Match:
    truth = _TRUTHS.get(fold(condition.text))
    if truth is None or condition.operator not in ("=", "!=", ":"):
        raise condition.error(f"{condition.field} is true or false. Write {condition.field}=true.")
    rows = exact_match(column, replace(condition, text=truth, number=None))
    return Match(rows, None if truth == fold(condition.text) else truth)


def match_number(column: Column, condition: Condition) -> Match:
    number = _number(condition.text)
    if number is not None or condition.operator == ":":
        rows = exact_match(column, replace(condition, number=number))
        return Match(rows)
    if condition.is_equality and column.equals(condition.text).any():
        return Match(exact_match(column, condition))
    raise condition.error(f"{condition.field} holds numbers, and {condition.text[:100]!r} is not one.")


def match_date(column: Column, condition: Condition) -> Match:
    field, operator, text = condition.field, condition.operator, fold(condition.text)
    if condition.is_equality and _PERIOD.fullmatch(text) and as_instant(text) is not None:
        return loose_match(column, condition, column.starting_with(text), f"any time within {text}")
    if condition.is_ordering and (moment := _time_ago(text)):
        rows = exact_match(column, replace(condition, text=moment, number=None))
        return Match(rows, f"{field} {'before' if '<' in operator else 'after'} {moment}")
    if operator == ":":
        valid = bool(re.fullmatch(r"[0-9tz:.+ -]*|never", text))
    elif condition.is_equality and text == "never":
        valid = True
    else:
        valid = operator not in ("&", "|") and as_instant(text) is not None
    if not valid:
        raise condition.error(
            f"{field} holds dates. Write {field}<2026-01-31 for before that day, {field}<90d for more than"
            f" 90 days ago (units: h, d, w, mo, y), or {field}=NEVER."
        )
    return Match(exact_match(column, condition))


def match_flags(directory: Directory, column: Column, condition: Condition) -> Match:
    """TIE sends flags as names, and LDAP filters test them as bits. Either form fits either."""
    field, operator, number = condition.field, condition.operator, _number(condition.text)
    has_names = bool((column.kinds == TEXT).any())
    if number is not None and not has_names:
        return match_number(column, condition)
    if number is None and operator in (":", "=", "!="):
        held = column.contains(condition.text) if operator == ":" else column.equals(condition.text)
        if held.any():
            return Match(exact_match(column, condition))
    wanted = bits_of(field, [condition.text if number is None else int(number)])
    in_use = sorted({word for value in column.distinct() for word in re.findall(r"[A-Z]\w+", str(value))})
    advice = f"Test a flag by name, as in {field}:NAME. In use are: {', '.join(in_use[:40]) or 'numbers'}."
    if (
        condition.is_ordering
        or operator == "|"
        or (number is None and unknown_words(field, [condition.text]))
    ):
        raise condition.error(f"{condition} tests no known flag. {advice}")

    bits = bits_by_value(directory, field)
    enabled = directory.column("enabled")
    by_enabled = field == "useraccountcontrol" and bool(len(enabled.rows))
    named = int(np.bitwise_or.reduce(bits)) | (ACCOUNT_DISABLED if by_enabled else 0)
    is_whole_value = number is not None and condition.is_equality
    if (unknown := unknown_words(field, column.distinct())) and (is_whole_value or wanted & ~named):
        raise condition.error(f"It is not known which bits {', '.join(unknown[:10])} stand for. {advice}")
    by_row = np.zeros(len(directory), np.int64)
    np.bitwise_or.at(by_row, column.rows, bits[column.codes])
    if by_enabled:
        by_row[enabled.equals("false") & (column.first >= 0)] |= ACCOUNT_DISABLED
    if is_whole_value:
        rows, how = by_row == wanted, "exactly"
    elif operator == "&":
        rows, how = by_row & wanted != 0, "any of"
    else:
        rows, how = by_row & wanted == wanted, "all of"
    return loose_match(column, condition, rows, f"{how} the flags {', '.join(flag_names(field, wanted))}")


def _number(text: str) -> int | float | None:
    return int(text, 16) if re.fullmatch(r"0[xX][0-9a-fA-F]{1,16}", text) else as_number(text)


def _time_ago(text: str) -> str | None:
    """The moment that an age such as `90d` stands for."""
    if not (age := _AGE.fullmatch("0h" if text == "now" else text)):
        return None
    hours = int(age[1]) * _HOURS[age[2][0]]
    try:
        return (datetime.now(UTC) - timedelta(hours=hours)).isoformat(timespec="seconds")
    except OverflowError:
        return None
