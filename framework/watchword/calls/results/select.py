"""The `select` argument: JMESPath over a result's data, bounded before it runs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...errors import ToolError
from ...values import Json, compact
from .json_safety import portable

MAX_LENGTH = 2000
MAX_GROWTH = 64
"""How many copies of its input an expression may make. Chained `[@, @]` would double without end."""
MAX_COPIED_BYTES = 64_000_000

_TAKE_REFERENCES = ("map", "sort_by", "max_by", "min_by")
_CHAINS = ("pipe", "subexpression", "index_expression", "projection", "value_projection", "filter_projection")


@lru_cache(maxsize=64)
def compile_select(expression: str) -> Any:
    import jmespath

    if len(expression) > MAX_LENGTH:
        raise ToolError(f"select is longer than the limit of {MAX_LENGTH} characters.")
    try:
        compiled = jmespath.compile(expression)
        growth = _growth(compiled.parsed)
        _quote_large_literals(compiled.parsed)
        _refuse_stray_references(compiled.parsed)
    except (ValueError, RecursionError) as error:
        raise ToolError(f"select is not valid JMESPath: {str(error)[:400]}") from None
    if growth > MAX_GROWTH:
        raise ToolError(f"select could copy the data more than {MAX_GROWTH} times over. Simplify it.")
    return compiled


def apply_select(expression: str, data: Json, partial_lists: Sequence[list[Json]] = ()) -> tuple[Json, str]:
    """The selection, and a note if it may be empty only because the expression missed."""
    from .select_pages import PageInterpreter

    parsed = compile_select(expression).parsed
    if (growth := _growth(parsed)) > 2 and growth * len(compact(data)) > MAX_COPIED_BYTES:
        raise ToolError(
            f"select could copy this result to more than the limit of {MAX_COPIED_BYTES:,} bytes."
            " Simplify it, or ask for fewer rows."
        )
    try:
        selected = PageInterpreter(data, partial_lists).evaluate(parsed)
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise ToolError(
            f"select failed on this result: {str(error)[:300]}. Mend it and call again."
        ) from None
    if selected in (None, []) and data:
        return selected, f"select matched nothing. It starts inside the result's `data`, {_outline(data)}."
    return selected, ""


def _outline(data: Json) -> str:
    """The paths that an expression could begin with."""
    if isinstance(data, list):
        return f"which here is a list{_row_paths('', data)}"
    if not isinstance(data, dict):
        return "which here is a single value"
    rows = next(filter(None, (_row_paths(key, member) for key, member in data.items())), "")
    return f"which here is an object with {', '.join(list(data)[:20])}{rows}"


def _row_paths(key: str, rows: Json) -> str:
    if not (isinstance(rows, list) and rows and isinstance(rows[0], dict) and rows[0]):
        return ""
    fields = list(rows[0])[:30]
    return f". Its rows have {', '.join(fields)}, as in {key}[].{fields[0]}"


def _quote_large_literals(node: Json) -> None:
    """Large integers are strings in the data, so they must be in the expression too."""
    if node["type"] == "literal":
        node["value"] = portable(node["value"])
    for child in node["children"]:
        if isinstance(child, dict):
            _quote_large_literals(child)


def _refuse_stray_references(node: Json, may_be_one: bool = False) -> None:
    """The library would return `&name` as an object of its own, which is no JSON."""
    if node["type"] == "expref" and not may_be_one:
        raise ValueError(f"& belongs only in an argument of {', '.join(_TAKE_REFERENCES)}")
    for child in node["children"]:
        if isinstance(child, dict):
            _refuse_stray_references(
                child, node["type"] == "function_expression" and node["value"] in _TAKE_REFERENCES
            )


def _growth(node: Json) -> float:
    kind, children = node["type"], [child for child in node["children"] if isinstance(child, dict)]
    if kind in ("multi_select_list", "multi_select_dict"):
        # Members that start from different fields copy different parts of the input.
        by_field: defaultdict[str | None, float] = defaultdict(float)
        for child in children:
            by_field[_first_field(child)] += _growth(child)
        return by_field.pop(None, 0) + max(by_field.values(), default=0)
    sizes = [_growth(child) for child in children]
    if kind in _CHAINS:
        return math.prod(sizes)
    if kind != "function_expression":
        return max(sizes, default=1)
    if node["value"] == "join" and children and not _is_short_literal(children[0]):
        return math.inf
    return math.prod(sizes) * (2 if node["value"] in ("to_string", "merge", "join") else 1)


def _is_short_literal(node: Json) -> bool:
    """A separator is repeated once for each item."""
    return bool(node["type"] == "literal" and len(str(node["value"])) <= 20)


def _first_field(node: Json) -> str | None:
    if node["type"] == "field":
        return str(node["value"])
    leads_with_child = node["type"] in (*_CHAINS, "key_val_pair", "flatten")
    return _first_field(node["children"][0]) if leads_with_child else None
