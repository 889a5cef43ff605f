"""Refuses a `select` that would pass a count, sum, order or extreme of one page off as that of the list."""

from collections.abc import Sequence
from typing import Any

from ...errors import ToolError
from ...values import Json
from .select_budget import MeteredInterpreter

_NEED_EVERY_ROW = frozenset(
    ("length", "sum", "avg", "min", "max", "min_by", "max_by", "sort", "sort_by", "reverse", "contains")
)
_KEEP_ROWS = ("projection", "filter_projection", "flatten", "function_expression", "multi_select_list")
_GIVE_MEMBERS = ("value_projection", "function_expression")
_TEST_ROWS = {"comparator": "a comparison", "not_expression": "a test for no rows"}


class PageInterpreter(MeteredInterpreter):
    """Follows a page's rows through the expression: a list that is made from them is partial too."""

    def __init__(self, data: Json, partial_lists: Sequence[list[Json]]) -> None:
        super().__init__(data)
        # The lists are held so that their ids are not used again.
        self._partial = {id(rows): rows for rows in partial_lists}
        self._child_was_partial = False

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        if not self._partial:
            return super().visit(node, *args, **kwargs)
        sibling_was_partial, self._child_was_partial = self._child_was_partial, False
        result = super().visit(node, *args, **kwargs)
        kind = node["type"]
        if self._child_was_partial:
            if kind == "function_expression" and node["value"] in _NEED_EVERY_ROW:
                raise _needs_every_row(f"{node['value']}()")
            if kind in _TEST_ROWS:
                raise _needs_every_row(_TEST_ROWS[kind])
        on_rows = id(args[0]) in self._partial
        places = [node["value"]] if kind == "index" else node["children"] if kind == "slice" else []
        if on_rows and any((place or 0) < 0 for place in places):
            raise _needs_every_row("counting from the end")
        if isinstance(result, list) and (
            (self._child_was_partial and kind in _KEEP_ROWS)
            or (on_rows and kind == "slice")
            or (kind in _GIVE_MEMBERS and any(id(member) in self._partial for member in result))
        ):
            self._partial[id(result)] = result
        self._child_was_partial = sibling_was_partial or id(result) in self._partial
        return result

    def _is_false(self, value: Json) -> bool:
        """For `&&` and `||`. A row on this page proves that there are some, but none proves nothing."""
        if id(value) in self._partial and not value:
            raise _needs_every_row("a test for no rows")
        return bool(super()._is_false(value))  # type: ignore[misc]


def _needs_every_row(what: str) -> ToolError:
    return ToolError(
        f"select sees one page, and this list has more rows, so {what} would give a wrong answer. Call again"
        " without it: pagination.total_rows has the count, where the vendor gives one. run_sql counts, sorts"
        " and adds up over every page. Without it, use the tool's own arguments, or read every page."
    )
