"""Runs a query. Each condition is read as its author meant it, or is refused."""

from typing import NamedTuple

import numpy as np

from ..columns.arrays import Ints, Mask
from ..columns.column import BOOLEAN, NUMBER, Column
from ..directory.flags import FLAGS
from ..directory.model import Directory
from ..directory.passwords import PASSWORD_ATTRIBUTES
from .engine import Match, evaluate, exact_match
from .schema import attribute_mistake
from .syntax import Condition, Expression, conditions
from .text import match_text, match_wildcard
from .typed import match_boolean, match_date, match_flags, match_number

MAX_REMARKS = 10

_OF_DELETED_OBJECTS = ("isdeleted", "isrecycled", "lastknownparent", "msds-lastknownrdn")


class Found(NamedTuple):
    rows: Ints
    read_as: dict[str, str]
    """The conditions that were not taken literally, each with its meaning."""
    hints: list[str]
    deleted: int
    """How many deleted objects match too, and were left out."""


def search(directory: Directory, expression: Expression, computed: dict[str, Column]) -> Found:
    """`computed` holds the fields that are not attributes, such as `tier0`."""
    read_as: dict[str, str] = {}
    hints: dict[str, None] = {}
    doubted: list[tuple[Condition, str]] = []

    def rows_of(condition: Condition) -> Mask:
        field = condition.field
        if field not in computed and (mistake := attribute_mistake(directory, field)):
            raise condition.error(mistake)
        column = computed.get(field) or directory.column(field)
        if not len(column.rows):
            hints[f"No object has the attribute {field}."] = None
            return np.zeros(len(directory), bool)
        match = _match(directory, column, condition)
        if match.read_as and len(read_as) < MAX_REMARKS:
            read_as[str(condition)] = match.read_as[:300]
        if match.likely_mistake:
            doubted.append((condition, match.likely_mistake))
            hints[match.likely_mistake] = None
        if condition.operator == "|":
            hints["| is true when either number is not zero, so nearly always. To test a bit, use &."] = None
        return match.rows

    rows = evaluate(expression, rows_of)
    if doubted and not rows.any():
        raise doubted[0][0].error(doubted[0][1])
    left_out = np.zeros(len(directory), bool)
    if not any(map(_asks_for_deleted, conditions(expression))):
        left_out = rows & directory.is_deleted
    return Found(np.flatnonzero(rows & ~left_out), read_as, list(hints)[:MAX_REMARKS], int(left_out.sum()))


def _match(directory: Directory, column: Column, condition: Condition) -> Match:
    field = condition.field
    if condition.operator == ":" and not condition.text:
        return Match(exact_match(column, condition))
    if field in PASSWORD_ATTRIBUTES and condition.text != "*":
        raise condition.error(
            f'The values of {field} are masked. {field}:"" finds the objects that have one.'
        )
    if match := match_wildcard(column, condition):
        return match
    if field in FLAGS:
        return match_flags(directory, column, condition)
    if (column.kinds == BOOLEAN).all():
        return match_boolean(column, condition)
    if (column.kinds == NUMBER).any():
        return match_number(column, condition)
    if column.holds_dates:
        return match_date(column, condition)
    return match_text(directory, column, condition)


def _asks_for_deleted(condition: Condition) -> bool:
    in_their_container = (
        condition.field == "distinguishedname" and "deleted objects" in condition.text.lower()
    )
    return condition.field in _OF_DELETED_OBJECTS or in_their_container
