"""Evaluates an expression: each condition once per distinct value, then spread over the rows."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from watchword import pause

from ..columns.arrays import Mask, as_mask
from ..columns.column import INT64, Column, fold
from ..columns.values import as_instant
from .syntax import Condition, Expression

_COMPARISONS = {
    "=": (operator.eq, pc.equal),
    "!=": (operator.ne, pc.not_equal),
    ">": (operator.gt, pc.greater),
    ">=": (operator.ge, pc.greater_equal),
    "<": (operator.lt, pc.less),
    "<=": (operator.le, pc.less_equal),
}


class Match(NamedTuple):
    rows: Mask
    read_as: str | None = None
    """What the condition was taken to mean, if not its literal text."""
    likely_mistake: str | None = None
    """Advice that becomes an error if the whole query finds nothing."""


def evaluate(expression: Expression, rows_of: Callable[[Condition], Mask]) -> Mask:
    if isinstance(expression, Condition):
        pause()
        return rows_of(expression)
    parts = (evaluate(part, rows_of) for part in expression.parts)
    if expression.operator == "NOT":
        return ~next(parts)
    return reduce(operator.and_ if expression.operator == "AND" else operator.or_, parts)


def exact_match(column: Column, condition: Condition) -> Mask:
    """The rows that meet a condition taken literally."""
    return column.mask(_hits(column, condition))


def loose_match(column: Column, condition: Condition, rows: Mask, read_as: str | None) -> Match:
    """`rows` hold what the condition's value stands for. With `!=`, the attribute's other holders match."""
    if condition.operator == "!=":
        return Match(~rows & (column.first >= 0), read_as and f"not {read_as}")
    return Match(rows & (column.first >= 0), read_as)


def _hits(column: Column, condition: Condition) -> Mask:
    """Which of the column's distinct values meet the condition."""
    if condition.operator == ":":
        return as_mask(pc.match_substring(column.folded, fold(condition.text)))
    if condition.operator in ("&", "|"):
        return _bit_hits(column, condition)
    compare, compare_texts = _COMPARISONS[condition.operator]
    hits = as_mask(compare_texts(column.folded, fold(condition.text)))
    if condition.number is not None:
        codes, numbers = column.numbers
        hits[codes] = compare(_exact(numbers, condition.number), condition.number)
    instant = as_instant(condition.text)
    # A year or a month is a bound, not a moment that a value could equal.
    if instant is not None and (condition.is_ordering or len(condition.text) >= len("2026-01-01")):
        codes, instants = column.instants
        hits[codes] = compare(instants, instant)
        if condition.is_ordering:
            hits &= ~as_mask(pc.equal(column.folded, "never"))
    return hits


def _bit_hits(column: Column, condition: Condition) -> Mask:
    hits = np.zeros(len(column.texts), bool)
    if condition.number is not None:
        codes, numbers = column.numbers
        bits = math.trunc(condition.number)
        if condition.operator == "|":
            hits[codes] = (numbers != 0) | (condition.number != 0)
        elif numbers.dtype == object or bits not in INT64:
            hits[codes] = [math.trunc(number) & bits != 0 for number in numbers.tolist()]
        else:
            hits[codes] = numbers & bits != 0
    return hits


def _exact(numbers: NDArray[Any], operand: int | float) -> NDArray[Any]:
    """NumPy would round 64-bit integers to compare them with a fraction; Python does not."""
    return numbers.astype(object) if isinstance(operand, float) else numbers
