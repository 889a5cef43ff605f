"""Undoes what clients and models do to values, where no meaning is lost and no change gets wider."""

import json
import math
import re
from collections.abc import Callable
from datetime import datetime

from ...errors import ToolError
from ...fairness.workers import pause
from ...values import Json
from .schema import Expected
from .times import Times

MAX_DEPTH = 40
MAX_VALUES = 100_000
DRY_RUN = re.compile(r"\s*dry[-_ ]?run\s*", re.IGNORECASE)

_INTEGER = re.compile(r"-?[0-9]{1,40}")
_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?([eE][-+]?[0-9]{1,2})?")
_MAY_BE_TIME = re.compile(r"\s*\+?[0-9]+[ a-zA-Z-]")
_BOOLEANS = {"true": True, "false": False}
_DRY_RUN_IN_JSON = re.compile(rf'"{DRY_RUN.pattern}"\s*:', re.IGNORECASE)


class Coercion:
    """One call's walk over its arguments."""

    def __init__(
        self, times: Times, now: Callable[[], datetime], *, drops_blanks: bool, has_dry_run: bool
    ) -> None:
        self._times, self._now = times, now
        self.times_read: list[str] = []
        """What each age was taken for."""
        self._drops_blanks, self._has_dry_run = drops_blanks, has_dry_run
        self._values_left = MAX_VALUES
        self.dropped: list[str] = []
        """The options that were blank, and so were left out."""

    def members(self, given: dict[str, Json], expected: Expected, place: str = "", depth: int = 0) -> Json:
        kept = {}
        for key, value in given.items():
            member, here = expected.member(key), f"{place}.{key[:80]}".removeprefix(".")
            if depth and key not in expected.keys:
                self._refuse_misplaced(key, here, in_known_object=depth == 1 and bool(expected.keys))
            is_optional = expected.is_optional(key)
            # Clients that must give every argument send null for those that they do not use.
            if value is None and is_optional and "null" not in member.types:  # noqa: SIM102
                if not depth or (self._drops_blanks and member.types):
                    continue
            value = self._value(value, member, here, depth + 1)
            if self._drops_blanks and is_optional and _is_blank(value) and "" not in member.choices:
                self.dropped.append(here)
            else:
                kept[key] = value
        return kept

    def _value(self, value: Json, expected: Expected, place: str, depth: int) -> Json:
        if depth > MAX_DEPTH:
            raise ToolError(f"{place[:80]} is nested deeper than the limit of {MAX_DEPTH}.")
        pause()
        self._values_left -= 1
        if self._values_left < 0:
            raise ToolError(f"The arguments hold more than the limit of {MAX_VALUES:,} values.")
        if isinstance(value, str) and _MAY_BE_TIME.match(value):
            value = self._time(value, expected, place)
        value = convert(value, expected, place)
        if isinstance(value, list):
            return [
                self._value(item, expected.item(n), f"{place}[{n}]", depth + 1)
                for n, item in enumerate(value)
            ]
        if isinstance(value, dict):
            return self.members(value, expected, place, depth)
        may_be_object = not expected.types or "object" in expected.types
        if depth == 1 and may_be_object and isinstance(value, str) and _DRY_RUN_IN_JSON.search(value):
            self._refuse_misplaced("dry_run", f"The dry_run in {place}", in_known_object=False)
        return value

    def _time(self, text: str, expected: Expected, place: str) -> Json:
        form = self._times.form(place.rpartition(".")[2].partition("[")[0], expected.branches)
        sent = self._times.on_the_wire(text, form, place, self._now()) if form else text
        if sent != text:
            self.times_read.append(f"{place} {text} as {sent}")
        return sent

    def _refuse_misplaced(self, key: str, place: str, *, in_known_object: bool) -> None:
        """The vendor would ignore it, and a dry run would become the real thing."""
        if self._has_dry_run and DRY_RUN.fullmatch(key):
            key = "dry_run"
        # Vendors have fields named `select` and `tenant` too, which an open schema does not list.
        elif key != "page_url" and not (in_known_object and key in ("select", "tenant")):
            return
        raise misplaced(key, place)


def misplaced(argument: str, place: str) -> ToolError:
    return ToolError(
        f"{place} is in the wrong place, where it would have no effect. Give {argument} beside the tool's"
        " other arguments. Nothing was sent."
    )


def _is_blank(value: Json) -> bool:
    items = value if isinstance(value, list) else [value]
    return all(isinstance(item, str) and not item.strip() for item in items)


def convert(value: Json, expected: Expected, place: str) -> Json:
    """One value, in the type that the schema wants."""
    types = expected.types
    if isinstance(value, str) and "string" not in types:
        value = _from_text(value, types, place)
    if isinstance(value, float):
        value = _from_float(value, types, place)
    if isinstance(value, bool):
        spelt = str(value).lower()
        return spelt if spelt in expected.choices and "boolean" not in types else value
    if isinstance(value, int) and "string" in types and not types & {"integer", "number"}:
        return str(value)
    # With a comma, text could be one item or several.
    is_one_item = isinstance(value, int) or (isinstance(value, str) and value.strip() and "," not in value)
    return [value] if is_one_item and types - {"null"} == {"array"} else value


def _from_text(text: str, types: set[str], place: str) -> Json:
    bare = text.strip()
    if types & {"integer", "number"} and _NUMBER.fullmatch(bare):
        return int(bare) if _INTEGER.fullmatch(bare) else float(bare)
    if "boolean" in types and bare.lower() in _BOOLEANS:
        return _BOOLEANS[bare.lower()]
    if types & {"object", "array"} and bare.startswith(("{", "[")):
        try:
            return json.loads(bare)
        except (ValueError, RecursionError) as error:
            raise ToolError(f"{place} looks like JSON text but cannot be read as such: {error}.") from None
    return text


def _from_float(number: float, types: set[str], place: str) -> Json:
    if not math.isfinite(number):
        raise ToolError(f"{place} must be a finite number.")
    if not number.is_integer() or not types:
        return number
    if abs(number) < 2**53:
        return int(number)
    if "number" in types:
        return number
    raise ToolError(f"{place} has lost digits as a floating-point number. Send it as a string of digits.")
