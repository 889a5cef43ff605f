"""Lets every argument that is a time be ISO 8601 or an age, whatever the vendor wants on the wire."""

import re
from collections.abc import Sequence
from datetime import datetime
from fnmatch import fnmatchcase

from ...errors import ToolError
from ...manifest.types import TimeRule
from ...times import parse_age, parse_time
from ...values import Json

_FORM_OF_FORMAT = {
    "date-time": "date-time",
    "date": "date",
    "unix-time": "seconds",
    "unix-timestamp": "seconds",
}
_PER_SECOND = {"seconds": 1, "milliseconds": 1000}
_ENDS_SOMETHING = re.compile("until$|expir", re.IGNORECASE)
_ISO_DAY = re.compile(r"\s*[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Times:
    """Knows which of one tool's arguments are times."""

    def __init__(self, rules: Sequence[TimeRule], *, changes_something: bool) -> None:
        self._rules, self._changes_something = rules, changes_something

    def form(self, name: str, schemas: Sequence[Json]) -> str | None:
        for rule in self._rules:
            if any(fnmatchcase(name, pattern) for pattern in rule["names"]):
                form = rule.get("form", "date-time")
                is_text = any("string" in schema.get("type", ()) for schema in schemas)
                return form if is_text or form in _PER_SECOND else None
        return next(filter(None, (_FORM_OF_FORMAT.get(schema.get("format")) for schema in schemas)), None)

    def points_ahead(self, place: str) -> bool:
        """Nobody who sets an expiry to `7d` means last week."""
        holder, _, name = place.rpartition(".")
        return self._changes_something and bool(_ENDS_SOMETHING.search(name)) and "filter" not in holder

    def on_the_wire(self, text: str, form: str, place: str, now: datetime) -> Json:
        """Text that is neither an age nor a time is left for the schema and the vendor to judge."""
        try:
            if (age := parse_age(text.strip().removeprefix("+"))) is not None:
                moment = now + age if "+" in text or self.points_ahead(place) else now - age
            elif form in _PER_SECOND and _ISO_DAY.match(text):
                moment = parse_time(text)
            else:
                return text
        except (ValueError, OverflowError):
            raise ToolError(
                f"{place} is not a possible time. Give an age such as 24h, or ISO 8601."
            ) from None
        if form in _PER_SECOND:
            return int(moment.timestamp() * _PER_SECOND[form])
        return (
            moment.date().isoformat()
            if form == "date"
            else moment.replace(tzinfo=None).isoformat("T", "seconds") + "Z"
        )

    def listed(self, schema: Json, place: str = "") -> Json:
        """The schema as callers see it. A client that checks a time's format or type would refuse an age."""
        if not isinstance(schema, dict):
            return schema
        shown = dict(schema)
        for key in ("properties", "$defs"):
            if isinstance(members := schema.get(key), dict):
                shown[key] = {name: self.listed(each, f"{place}.{name}") for name, each in members.items()}
        for key in schema.keys() & {"allOf", "anyOf", "oneOf"}:
            shown[key] = [self.listed(each, place) for each in schema[key]]
        if "items" in schema:
            shown["items"] = self.listed(schema["items"], place)
        elif "type" in schema and (form := self.form(place.rpartition(".")[2], [schema])):
            shown.pop("format", None)
            shown.pop("pattern", None)
            if "string" not in schema["type"]:
                types = schema["type"]
                shown["type"] = ["string", *([types] if isinstance(types, str) else types)]
            if not re.search(r"\bage\b", described := schema.get("description", "")):
                iso = "" if "ISO" in described else "An ISO date. " if form == "date" else "ISO 8601. "
                age = "Or 7d, for 7 days from now." if self.points_ahead(place) else "Or an age: 24h, 7d."
                shown["description"] = f"{described} {iso}{age}".strip()
        return shown
