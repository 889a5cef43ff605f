"""A safety rule's `destructive_if`: the fields that turn an ordinary change into a destructive one."""

from collections.abc import Iterator, Sequence

from ..values import UNSET, Json, compact
from .messages import Request


def destructive_reason(conditions: Sequence[Json], request: Request) -> str | None:
    """Why the request is destructive, or None if no condition holds."""
    if conditions and request.content is not None:
        return "its body is not JSON, so what it changes cannot be checked"
    for condition in conditions:
        if any(_holds(condition, value) for value in _given(condition, request)):
            return str(condition.get("why", f"it sets {condition['field']}"))
    return None


def _given(condition: Json, request: Request) -> list[Json]:
    field = condition["field"].casefold()
    if condition.get("in") == "query":
        return [value for name, value in request.query if name.casefold() == field]
    steps = [step for step in field.split(".") if step]
    return [] if request.json is UNSET else list(_values_at(request.json, steps))


def _values_at(node: Json, steps: list[str]) -> Iterator[Json]:
    """Many servers read `Enabled` as `enabled`, so every spelling counts."""
    if isinstance(node, list) and node:
        for item in node:
            yield from _values_at(item, steps)
    elif not steps:
        yield node
    elif isinstance(node, dict):
        for key, member in node.items():
            if key.casefold() == steps[0]:
                yield from _values_at(member, steps[1:])
    elif isinstance(node, str):
        # A server may parse text where an object is due, and it could hold anything.
        yield node


def _holds(condition: Json, value: Json) -> bool:
    # Compared as JSON, since Python takes 1 for true.
    if compact(value) in map(compact, condition.get("not", ())):
        return False
    if "other_keys_than" in condition and isinstance(value, dict):
        return not value.keys() <= set(condition["other_keys_than"])
    return True
