"""One event's values before and after, as differences and as a sentence."""

from watchword import MASK, Json

from ..columns.values import as_text, decode
from ..directory.flags import FLAGS
from ..directory.model import Directory
from ..directory.tree import leaf_name
from ..security.decode import decode_descriptor

MAX_ITEMS = 20
MAX_TEXT = 300
_IN_A_SUMMARY = 3

# The directory writes these itself at every change.
_BOOKKEEPING = ("usnchanged", "whenchanged", "dscorepropagationdata", "replpropertymetadata")
_OF_A_NEW_OBJECT = ("member", "memberof", "sidhistory", "useraccountcontrol", "serviceprincipalname")


def differences(directory: Directory, event: Json, changes: list[Json]) -> list[Json]:
    is_new = str(event.get("type")).lower() == "new object"
    found = []
    for change in changes:
        name, values = str(change.get("attributeName")).lower(), change.get("values")
        if name in _BOOKKEEPING or (is_new and name not in _OF_A_NEW_OBJECT):
            continue
        if values == MASK or (isinstance(values, dict) and MASK in values.values()):
            found.append({"name": name, "masked": True})
        elif isinstance(values, dict) and values.get("before") != values.get("after"):
            before, after = (
                None if values.get(key) is None else decode(str(values[key]), str(change.get("valueType")))
                for key in ("before", "after")
            )
            if difference := _difference(directory, event, name, before, after):
                found.append({"name": name, **difference})
    return found


def summary(event: Json, name: str | None, attributes: list[Json]) -> str:
    subject = name or f"object {event['adObjectId']}"
    parts = [_in_words(one) for one in attributes if not one.get("masked")]
    return f"{event.get('type') or 'Change'}: {subject}" + (f" ({_first_of(parts, '; ')})." if parts else ".")


def _difference(directory: Directory, event: Json, name: str, before: Json, after: Json) -> Json:
    if name == "ntsecuritydescriptor":
        before, after = (_permissions(directory, event, sddl) for sddl in (before, after))
    elif name in FLAGS and isinstance(before or "", str) and isinstance(after or "", str):
        before, after = (before or "").split(), (after or "").split()
    if not (isinstance(before, list) or isinstance(after, list)):
        return {"before": _short(before), "after": _short(after)}
    old, new = (
        dict.fromkeys(side if isinstance(side, list) else filter(None, [side])) for side in (before, after)
    )
    sides = {
        "added": [one for one in new if one not in old],
        "removed": [one for one in old if one not in new],
    }
    found: Json = {side: list(map(_short, items[:MAX_ITEMS])) for side, items in sides.items() if items}
    return found | {f"{side}Count": len(items) for side, items in sides.items() if len(items) > MAX_ITEMS}


def _permissions(directory: Directory, event: Json, sddl: Json) -> list[str]:
    """A line for the owner, and one for each entry."""
    if not sddl:
        return []
    # The row only says in which domain to read SIDs, so another will do for an object that is too new.
    row = directory.row_of_id(event["adObjectId"])
    if row is None:
        row = int((directory.directory_ids == event.get("directoryId")).argmax())
    descriptor = decode_descriptor(str(sddl), directory, row)
    lines = [f"Owner {owner['name'] or owner['sid']}"] if (owner := descriptor["owner"]) else []
    lines += ["Inheritance blocked"] * descriptor["protected"]
    lines += ["No list of permissions, which allows everyone everything"] * ("nullDacl" in descriptor)
    for entry in descriptor["aces"]:
        words = [
            entry["effect"],
            entry["trustee"]["name"] or entry["trustee"]["sid"],
            "+".join(entry["rights"]),
        ]
        words += [f"on {entry['appliesTo']}"] * bool(entry["appliesTo"])
        words += [f"for {entry.get('inheritedBy')} objects"] * ("inheritedBy" in entry)
        words += [f"({flag})" for flag in ("inherited", "inheritOnly", "condition") if entry.get(flag)]
        lines.append(" ".join(words))
    return lines


def _short(value: Json) -> Json:
    if isinstance(value, str) and len(value) > MAX_TEXT:
        return f"{value[:MAX_TEXT]}... ({len(value):,} characters)"
    return value


def _in_words(attribute: Json) -> str:
    if "after" in attribute:
        before, after = (_word(attribute[key]) for key in ("before", "after"))
        return f"{attribute['name']} from {before} to {after}"
    sides = (
        f"{verb} {_first_of(list(map(_word, attribute[side])), ', ', attribute.get(f'{side}Count'))}"
        for side, verb in (("added", "gained"), ("removed", "lost"))
        if side in attribute
    )
    return f"{attribute['name']} {' and '.join(sides)}"


def _word(value: Json) -> str:
    text = "nothing" if value is None else as_text(value)
    return leaf_name(text) if text.upper().startswith("CN=") else text


def _first_of(items: list[str], separator: str, count: int | None = None) -> str:
    more = (count or len(items)) - _IN_A_SUMMARY
    return separator.join(items[:_IN_A_SUMMARY]) + (f" and {more} more" if more > 0 else "")
