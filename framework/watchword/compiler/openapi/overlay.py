"""Repair a document with an OpenAPI Overlay, so that a vendor's own file is never edited."""

import json
import re
from pathlib import Path
from typing import Any

from ...errors import ConfigError
from .reading import MAX_DEPTH, depth_of, read_values

MAX_STEPS = 2_000_000
MAX_ADDED_BYTES = 32 * 2**20
MAX_DESCENTS = 2


class _Budget:
    """Each action works on what the ones before it added, so a small overlay can stand for any amount."""

    def __init__(self, path: Path) -> None:
        self._path, self._steps, self._bytes = path, MAX_STEPS, MAX_ADDED_BYTES

    def spend(self, steps: int, added_bytes: int = 0) -> None:
        self._steps -= steps
        self._bytes -= added_bytes
        if min(self._steps, self._bytes) < 0:
            limit = f"{MAX_STEPS:,} matches and comparisons, or {MAX_ADDED_BYTES // 2**20} MiB of updates"
            raise ConfigError(f"{self._path}: goes beyond the limit of {limit}")


def apply_overlay(path: Path, data: Any) -> Any:
    """A repaired copy. A target that matches nothing is no fault: one overlay serves several documents."""
    overlay = read_values(path)
    actions = overlay.get("actions") if isinstance(overlay, dict) else None
    if not isinstance(actions, list):
        raise ConfigError(f"{path}: an overlay needs a list of `actions`")
    data, budget = _copy(data), _Budget(path)
    for number, action in enumerate(actions, 1):
        place = f"{path}: action {number}"
        if not isinstance(action, dict) or not isinstance(action.get("target"), str):
            raise ConfigError(f"{place} has no `target`")
        if "update" not in action and "remove" not in action:
            raise ConfigError(f"{place} needs `update` or `remove`")
        matches = _matches(action["target"], data, place, budget)
        update = json.dumps(action.get("update"))
        budget.spend(0, len(update) * max(len(matches), 1))
        if "update" in action and max(map(len, matches), default=0) + depth_of(action["update"]) > MAX_DEPTH:
            raise ConfigError(f"{place} makes the document nested more than {MAX_DEPTH} levels")
        # From the end, so that removing an item does not move those still to be removed.
        for parts in sorted(matches, reverse=True):
            match = matches[parts]
            holder: Any = match.parent.obj if match.parent else None
            if action.get("remove") is True and holder is not None:
                del holder[parts[-1]]
            elif "update" in action:
                updated = _merged(match.obj, json.loads(update), data, budget)
                if holder is not None:
                    holder[parts[-1]] = updated
    return data


def _matches(target: str, data: Any, place: str, budget: _Budget) -> dict[Any, Any]:
    import jsonpath

    if re.sub(r"""'[^']*'|"[^"]*\"""", "", target).count("..") > MAX_DESCENTS:
        raise ConfigError(f"{place}: its target has `..` more than {MAX_DESCENTS} times")
    matches = {}
    try:
        for match in jsonpath.finditer(target, data):
            budget.spend(1)
            matches[match.parts] = match
    except (jsonpath.JSONPathError, re.error, RecursionError, OverflowError, ValueError) as error:
        raise ConfigError(f"{place}: its target is not JSONPath: {error.args[0]}") from None
    return matches


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, this parts the values that YAML aliases made one."""
    return json.loads(json.dumps(value))


def _same_parameter(one: Any, other: Any, root: Any) -> bool:
    from jsonpath import pointer

    if isinstance(other, dict) and str(other.get("$ref")).startswith("#/"):
        other = pointer.resolve(other["$ref"][1:], root, default=None, unicode_escape=False, uri_decode=True)
    both = isinstance(one, dict) and isinstance(other, dict)
    return both and all(key in one and one[key] == other.get(key) for key in ("name", "in"))


def _merged(target: Any, update: Any, root: Any, budget: _Budget) -> Any:
    if isinstance(target, list):
        for item in update if isinstance(update, list) else [update]:
            # A document may have the parameter already, and two of one name would make it invalid.
            budget.spend(len(target))
            twins = [index for index, other in enumerate(target) if _same_parameter(item, other, root)]
            if twins:
                target[twins[0]] = item
            else:
                target.append(item)
    elif isinstance(target, dict) and isinstance(update, dict):
        for key, value in update.items():
            alike = type(target.get(key)) is type(value)
            target[key] = _merged(target.get(key), value, root, budget) if alike else value
    else:
        return update
    return target
