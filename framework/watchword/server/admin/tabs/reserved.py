"""The Reserved tab: tools that only some groups may use."""

import hashlib
from itertools import combinations

from ....gate.policy.fields import split_groups
from ....gate.policy.model import Policy, Reservation
from ....gate.policy.parsing import policy_from_json
from ..view import Draft, Values, View, read_fields

_MOST_NAMED = 5


def show(view: View) -> Values:
    rows = [(_key(each), each, view.tools_in(each.tools)) for each in view.policy.reserved]
    return {"rows": rows, "clashes": _clashes(view, view.policy)}


def edit(draft: Draft) -> None:
    view, entries = draft.view, draft.document["reserved"]
    keys = list(map(_key, view.policy.reserved))
    if view["key"] and view["key"] not in keys:
        raise ValueError("That reservation was changed or removed meanwhile")
    index = keys.index(view["key"]) if view["key"] else len(entries)
    if draft.verb == "remove" and view["key"]:
        draft.question = f"Stop reserving {', '.join(entries.pop(index)['tools'])}?"
        draft.must_ask = True
        return
    entry = read_fields(view, {"tools": view.selectors, "groups": _groups})
    draft.question = f"Reserve {', '.join(entry['tools'])} for {' or '.join(entry['groups'])}?"
    draft.meant = view.names_in([*entry["tools"], *(entries[index]["tools"] if view["key"] else ())])
    draft.warnings += view.unknown_groups(entry["groups"])
    same = [each for each in entries if {*map(str.lower, each["tools"])} == {*map(str.lower, entry["tools"])}]
    if same and not view["key"]:
        # A second reservation would deny both groups, to all who are not in the two.
        owners = same[0]["groups"] = list(dict.fromkeys([*same[0]["groups"], *entry["groups"]]))
        draft.notes.append(
            f"It was reserved already, so the two are joined: {' or '.join(owners)} may use it."
        )
        draft.must_ask = True
    else:
        entries[index : index + 1] = [entry]
    known = _clashes(view, view.policy)
    draft.warnings += [each for each in _clashes(view, policy_from_json(draft.document)) if each not in known]


def _groups(text: str) -> list[str]:
    if groups := split_groups(text):
        return groups
    raise ValueError("Name at least one group")


def _key(reservation: Reservation) -> str:
    """By content, since its place in the list may have become another's."""
    content = repr(([selector.text for selector in reservation.tools], reservation.groups))
    return hashlib.sha256(content.encode()).hexdigest()[:12]


def _clashes(view: View, policy: Policy) -> list[str]:
    """Each reservation of a tool must be met, which people seldom mean."""
    held = [
        (each.groups, {tool.facts.name for tool in view.tools_in(each.tools)}) for each in policy.reserved
    ]
    found = []
    for (groups, tools), (other_groups, other_tools) in combinations(held, 2):
        if (both := sorted(tools & other_tools)) and set(groups) != set(other_groups):
            names = ", ".join(both[:_MOST_NAMED]) + (" and more" if len(both) > _MOST_NAMED else "")
            first, second = (" or ".join(each) or "nobody" for each in (groups, other_groups))
            found.append(
                f"Reserved twice: {names}. A caller must then be in {first}, and also in {second}."
                " To let either group in, name both in one reservation."
            )
    return found
