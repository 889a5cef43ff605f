"""Repair a document with an OpenAPI Overlay, so that a vendor's own file is never edited."""

import json
from pathlib import Path
from typing import Any

from ...errors import ConfigError
from .reading import read_values


def apply_overlay(path: Path, data: Any) -> Any:
    """A repaired copy. A target that matches nothing is no fault: one overlay serves several documents."""
    import jsonpath

    overlay = read_values(path)
    actions = overlay.get("actions") if isinstance(overlay, dict) else None
    if not isinstance(actions, list):
        raise ConfigError(f"{path}: an overlay needs a list of `actions`")
    data = _copy(data)
    for number, action in enumerate(actions, 1):
        place = f"{path}: action {number}"
        if not isinstance(action, dict) or not isinstance(action.get("target"), str):
            raise ConfigError(f"{place} has no `target`")
        if "update" not in action and "remove" not in action:
            raise ConfigError(f"{place} needs `update` or `remove`")
        try:
            matches = {match.parts: match for match in jsonpath.finditer(action["target"], data)}
        except jsonpath.JSONPathError as error:
            raise ConfigError(f"{place}: its target is not JSONPath: {error.args[0]}") from None
        # From the end, so that removing an item does not move those still to be removed.
        for parts in sorted(matches, reverse=True):
            match = matches[parts]
            holder: Any = match.parent.obj if match.parent else None
            if action.get("remove") is True and holder is not None:
                del holder[parts[-1]]
            elif "update" in action:
                updated = _merged(match.obj, _copy(action["update"]), data)
                if holder is not None:
                    holder[parts[-1]] = updated
    return data


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, this parts the values that YAML aliases made one."""
    return json.loads(json.dumps(value))


def _same_parameter(one: Any, other: Any, root: Any) -> bool:
    from jsonpath import pointer

    if isinstance(other, dict) and str(other.get("$ref")).startswith("#/"):
        other = pointer.resolve(other["$ref"][1:], root, default=None, unicode_escape=False, uri_decode=True)
    both = isinstance(one, dict) and isinstance(other, dict)
    return both and all(key in one and one[key] == other.get(key) for key in ("name", "in"))


def _merged(target: Any, update: Any, root: Any) -> Any:
    if isinstance(target, list):
        for item in update if isinstance(update, list) else [update]:
            # A document may have the parameter already, and two of one name would make it invalid.
            twins = [index for index, other in enumerate(target) if _same_parameter(item, other, root)]
            if twins:
                target[twins[0]] = item
            else:
                target.append(item)
    elif isinstance(target, dict) and isinstance(update, dict):
        for key, value in update.items():
            alike = type(target.get(key)) is type(value)
            target[key] = _merged(target.get(key), value, root) if alike else value
    else:
        return update
    return target
