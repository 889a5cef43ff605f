"""Evaluates an expression: each condition once per distinct value, then spread over the rows."""

import math
import operator
from functools import reduce
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..columns.arrays import Mask, as_mask
from ..columns.column import INT64, Column, fold
from ..columns.values import as_instant
from ..directory.model import Directory
from .syntax import Condition, Expression

_COMPARISONS = {
    "=": (operator.eq, pc.equal),
    "!=": (operator.ne, pc.not_equal),
    ">": (operator.gt, pc.greater),
    ">=": (operator.ge, pc.greater_equal),
    "<": (operator.lt, pc.less),
    "<=": (operator.le, pc.less_equal),
}


def matches(directory: Directory, expression: Expression) -> Mask:
    if isinstance(expression, Condition):
        column = directory.column(expression.field)
        return column.mask(_hits(column, expression))
    parts = (matches(directory, part) for part in expression.parts)
    if expression.operator == "NOT":
        return ~next(parts)
    return reduce(operator.and_ if expression.operator == "AND" else operator.or_, parts)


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
    is_ordering = condition.operator not in ("=", "!=")
    instant = as_instant(condition.text)
    # A year or a month is a bound, not a moment that a value could equal.
    if instant is not None and (is_ordering or len(condition.text) >= len("2026-01-01")):
        codes, instants = column.instants
        hits[codes] = compare(instants, instant)
        if is_ordering:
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
