"""Gives a directory object a column for each attribute, so that SQL need not unpack `attributes`."""

import json

from watchword import Json


def with_columns(row: Json) -> Json:
    taken = {name.lower() for name in row}
    return row | {name: value for name, value in attributes_of(row).items() if name not in taken}


def attributes_of(row: Json) -> dict[str, Json]:
    """Decoded, by lower-case name, with the derived facts such as `tier0`."""
    listed = row.get("attributes") or row.get("objectAttributes") or ()
    return {each["name"].lower(): _decoded(each["value"]) for each in listed} | dict(row.get("derived", {}))


def _decoded(text: Json) -> Json:
    try:
        value = json.loads(text)
    except (TypeError, ValueError, RecursionError):
        value = text
    # As text it would keep a column of dates from being one.
    return None if value == "NEVER" else value
