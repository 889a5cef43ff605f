"""What changed from one policy to the next, in words and as an audit record."""

import json

from ....values import Json
from ...audit import Record
from ..model import Policy
from ..parsing import policy_from_json

_MOST_CHANGES_NAMED = 12


def update_record(caller: str, before: Policy | None, after: Policy) -> Record:
    counts = {
        "globallyDisabled": len(after.globally_disabled),
        "globallyEnabled": len(after.globally_enabled),
        "roles": len(after.roles),
        "groups": len(after.groups),
        "reserved": len(after.reserved),
        "members": len(after.members),
    }
    changes = differences(before or policy_from_json({}), after)
    more = len(changes) - _MOST_CHANGES_NAMED
    detail = "; ".join(changes[:_MOST_CHANGES_NAMED]) + (f"; and {more} more" if more > 0 else "")
    facts = counts | {"revision": after.revision}
    was_frozen = bool(before and before.frozen)
    action = "update" if after.frozen == was_frozen else "freeze" if after.frozen else "thaw"
    return Record(caller, arguments=facts, detail=detail, action=action, entity="McpToolPolicy")


def differences(before: Policy, after: Policy) -> list[str]:
    """What changed, in a few words each."""

    def by_name(policy: Policy) -> Json:
        document = policy.document
        return {**document} | {
            section: {
                each["name"]: {k: v for k, v in each.items() if k != "name"} for each in document[section]
            }
            for section in ("rules", "budgets")
        }

    return _differences("", by_name(before), by_name(after))


def _differences(place: str, old: Json, new: Json) -> list[str]:
    if old == new:
        return []
    if new is None:
        return [f"{place} removed"]
    if isinstance(new, dict) and new:
        old = old or {}
        return [
            difference
            for key in {**old, **new}
            for difference in _differences(f"{place}.{key}".lstrip("."), old.get(key), new.get(key))
        ]
    if isinstance(new, list) and (old or new):
        was, now = dict.fromkeys(map(_spelt, old or ())), dict.fromkeys(map(_spelt, new))
        moves = [f"+{item}" for item in now if item not in was]
        moves += [f"-{item}" for item in was if item not in now]
        return [f"{place} {move}" for move in moves]
    if isinstance(new, dict) and old:
        return [f"{place}.{key} removed" for key in old]
    return [f"{place} = {_spelt(new)}"]


def _spelt(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
