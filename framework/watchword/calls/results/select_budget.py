"""Runs JMESPath within a number of steps that is in proportion to the data."""

from typing import Any

from jmespath.visitor import TreeInterpreter

from ...values import Json, compact

FREE_STEPS = 500_000
STEPS_PER_BYTE = 2
_CHARACTERS_PER_STEP = 8


class MeteredInterpreter(TreeInterpreter):
    """An expression can make rows out of nothing, from literals or missing fields, and then multiply them."""

    def __init__(self, data: Json) -> None:
        super().__init__()
        self._data, self._steps_left, self._measured = data, FREE_STEPS, False

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        self._steps_left -= 1
        if node["type"] in ("literal", "key_val_pair"):
            self._steps_left -= len(str(node["value"])) // _CHARACTERS_PER_STEP
        if self._steps_left < 0 and not self._measured:
            # Few expressions get this far, so few pay for measuring the data.
            self._steps_left += STEPS_PER_BYTE * len(compact(self._data))
            self._measured = True
        if self._steps_left < 0:
            raise ValueError("it takes more steps than the limit for data of this size")
        return super().visit(node, *args, **kwargs)
