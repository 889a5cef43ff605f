"""Sets aside the members that a change does not touch, since rewriting YAML takes 2 ms for each."""

import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import yaml

from ....values import Json

_SHORTEST_RUN = 20


@dataclass
class _Member:
    """A member's place in the text."""

    name: str
    start: int
    column: int
    end: int = 0
    has_anchor: bool = False


class Abridged:
    """A policy's text and its new JSON, in which one placeholder stands for each run of unchanged members."""

    def __init__(self, text: str, before: Mapping[str, Json], after: Mapping[str, Json]) -> None:
        old, members = before["members"], dict(after["members"])

        def is_unchanged(member: _Member) -> bool:
            kept = member.name in members and members[member.name] == old.get(member.name)
            return kept and not member.has_anchor

        self._runs: dict[str, tuple[str, int]] = {}
        pieces, position = [], 0
        for unchanged, group in groupby(list(_members(text)), is_unchanged):
            run = list(group)
            if not unchanged or len(run) < _SHORTEST_RUN:
                continue
            placeholder = f"members-{secrets.token_hex(8)}"
            self._runs[placeholder] = (text[run[0].start : run[-1].end], run[0].column)
            pieces += [text[position : run[0].start], f"{placeholder}: {{}}"]
            position = run[-1].end
            members[placeholder] = {}
            for member in run:
                del members[member.name]
        self.text = "".join(pieces) + text[position:]
        self.document = {**after, "members": members}

    def expand(self, text: str) -> str:
        """The rewritten text, with the members put back."""
        for placeholder, (run, old_column) in self._runs.items():
            head, _, tail = text.partition(f"{placeholder}: {{}}")
            indent = head.rpartition("\n")[2]
            if indent.isspace() and len(indent) != old_column:
                run = re.sub(rf"\n {{{old_column}}}", f"\n{indent}", run)
            text = head + run + tail
        return text


def _members(text: str) -> Iterator[_Member]:
    events: Any = yaml.parse(text, yaml.CSafeLoader)
    for event in events:
        if isinstance(event, yaml.MappingStartEvent):
            break
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        value = next(events)
        if getattr(key, "value", None) == "members" and isinstance(value, yaml.MappingStartEvent):
            while not isinstance(name := next(events), yaml.MappingEndEvent):
                mark = name.start_mark
                member = _Member(getattr(name, "value", "").strip(), mark.index, mark.column)
                _skip(name, events, member)
                _skip(next(events), events, member)
                yield member
            return
        _skip(value, events, _Member("", 0, 0))


def _skip(event: Any, events: Any, member: _Member) -> None:
    """Reads to the end of the node that `event` starts."""
    member.has_anchor |= bool(event.anchor) and not isinstance(event, yaml.AliasEvent)
    if not isinstance(event, yaml.CollectionStartEvent):
        member.end = event.end_mark.index
        return
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        _skip(inner, events, member)
    # A block has no closing bracket, and is only known to end where the next node starts.
    if event.flow_style and inner.end_mark:
        member.end = inner.end_mark.index
