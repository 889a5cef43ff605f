"""Runs JMESPath within a number of steps that is in proportion to the data, pausing as it goes."""

from typing import Any

from jmespath.functions import Functions, signature
from jmespath.visitor import Options, TreeInterpreter

from ...fairness.workers import pause
from ...values import Json, compact

FREE_STEPS = 500_000
STEPS_PER_BYTE = 2
MAX_STEPS = 30_000_000
_CHARACTERS_PER_STEP = 8
_STEPS_BETWEEN_PAUSES = 256
_SLOW_STEPS = ("function_expression", "comparator", "flatten")
"""One of these can go through all of the data."""


class _Functions(Functions):
    @signature({"types": []})
    def _func_to_string(self, value: Json) -> str:
        """The library's is ten times slower, and nothing else can run meanwhile."""
        return value if isinstance(value, str) else compact(value).decode()


class MeteredInterpreter(TreeInterpreter):
    """An expression can make rows out of nothing, from literals or missing fields, and then multiply them."""

    def __init__(self, data: Json) -> None:
        super().__init__(Options(custom_functions=_Functions()))
        self._data, self._steps_left, self._measured, self._visits = data, FREE_STEPS, False, 0

    def evaluate(self, expression: Any) -> Json:
        try:
            return self.visit(expression, self._data)
        finally:
            # This cache refers to the interpreter, which would keep the data until a garbage collection.
            self._method_cache.clear()  # type: ignore[attr-defined]

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        self._steps_left -= 1
        self._visits += 1
        if node["type"] in ("literal", "key_val_pair"):
            self._steps_left -= len(str(node["value"])) // _CHARACTERS_PER_STEP
        if self._steps_left < 0 and not self._measured:
            # Few expressions get this far, so few pay for measuring the data.
            self._steps_left += min(STEPS_PER_BYTE * len(compact(self._data)), MAX_STEPS - FREE_STEPS)
            self._measured = True
        if self._steps_left < 0:
            raise ValueError("it takes more steps than the limit for data of this size")
        result = super().visit(node, *args, **kwargs)
        if node["type"] in _SLOW_STEPS or not self._visits % _STEPS_BETWEEN_PAUSES:
            pause()
        return result
