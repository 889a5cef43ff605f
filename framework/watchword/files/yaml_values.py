"""Reads YAML as JSON values.

libyaml parses, since ruamel.yaml takes 30 times as long: 2 s for a spec of 1 MB. The values are built here,
since PyYAML's loaders read `no` as false and `12:30` as 750, and limit neither depth nor aliases.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..errors import ConfigError
from .syntax_hints import CURLY_QUOTES, NO_BREAK_SPACE, USE_PLAIN_SPACES, USE_STRAIGHT_QUOTES, yaml_hint

# Down to here a repeated key would silently drop a spec's path, operation or named schema.
_UNIQUE_KEY_DEPTH = 3

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]{1,400})|(?P<prefixed>0o[0-7]{1,400}|0x[0-9a-fA-F]{1,400})"
    r"|[-+]?(\.[0-9]+|[0-9]{1,300}(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?"
)

Lines = dict[tuple[int, str | int], int]
"""The line of each entry, by the `id` of its list or mapping and its index or key."""


@dataclass(frozen=True)
class Limits:
    depth: int
    aliased_values: int
    aliased_bytes: int

    @property
    def too_deep(self) -> str:
        return f"nested more than {self.depth} levels deep, which is the limit"


def parse_yaml(text: str, source: str, limits: Limits, lines: Lines | None = None) -> Any:
    """`lines` is filled in. It marks the text as typed by a person, so likely mistakes are refused too."""
    import yaml

    builder = _Builder(source, limits) if lines is None else _StrictBuilder(source, limits, lines)
    try:
        return builder.build(yaml.parse(text, yaml.CSafeLoader))
    except (yaml.YAMLError, UnicodeError) as error:
        raise _not_yaml(error, text, source, limits) from None


def _not_yaml(error: Exception, text: str, source: str, limits: Limits) -> ConfigError:
    mark = getattr(error, "problem_mark", None)
    place = f"{source}:{mark.line + 1}:{mark.column + 1}" if mark else source
    problem = getattr(error, "problem", None) or " ".join(str(error).split())
    # libyaml reads ahead, so its own limit can be met before ours.
    if "nesting depth" in problem:
        return ConfigError(f"{place}: {limits.too_deep}")
    advice = yaml_hint(text, mark.line, mark.column) if mark else ""
    return ConfigError(f"{place}: not YAML: {problem}{advice}")


@dataclass(frozen=True, slots=True)
class _Anchored:
    """An anchor's value, and what each alias of it would add if it were written out."""

    value: Any
    values: int
    size: int
    depth: int


class _Builder:
    """Turns parser events into JSON values under YAML 1.2's core schema. Keys are always text."""

    def __init__(self, source: str, limits: Limits) -> None:
        self._source, self._limits = source, limits
        self._anchors: dict[str, _Anchored] = {}
        self._values = self._size = self._deepest = 0
        self._aliased_values = self._aliased_size = 0

    def build(self, events: Iterable[Any]) -> Any:
        self._events = iter(events)
        documents = [
            self._value(next(self._events), 1)
            for event in self._events
            if type(event).__name__ == "DocumentStartEvent"
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            raise ConfigError(f"{self._source}: holds {len(documents)} YAML documents, not one")
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        kind = type(event).__name__
        if kind == "AliasEvent":
            return self._alias(event, depth)
        if event.anchor is None:
            return self._node(event, kind, depth)
        values, size, deepest, self._deepest = self._values, self._size, self._deepest, depth
        self._anchors.pop(event.anchor, None)
        value = self._node(event, kind, depth)
        self._anchors[event.anchor] = _Anchored(
            value, self._values - values, self._size - size, self._deepest - depth
        )
        self._deepest = max(deepest, self._deepest)
        return value

    def _node(self, event: Any, kind: str, depth: int) -> Any:
        self._values += 1
        if kind == "ScalarEvent":
            self._size += len(event.value)
            return self._scalar(event)
        self._reach(event, depth)
        if kind == "MappingStartEvent":
            return self._mapping(depth)
        items: list[Any] = []
        while type(item := next(self._events)).__name__ != "SequenceEndEvent":
            self._enter(items, len(items), item)
            items.append(self._value(item, depth + 1))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while type(event := next(self._events)).__name__ != "MappingEndEvent":
            key = self._value(event, depth + 1)
            if isinstance(key, dict | list):
                raise self._fault(event, "a key must be text; put quotes around any {braces}")
            key = getattr(event, "value", str(key))
            self._enter(own, key, event)
            value = self._value(next(self._events), depth + 1)
            sources = (value if isinstance(value, list) else [value]) if key == "<<" else None
            if sources is not None and all(isinstance(source, dict) for source in sources):
                for source in sources:
                    merged = source | merged
            elif depth <= _UNIQUE_KEY_DEPTH and own.get(key, value) != value:
                raise self._fault(event, f"the key {key!r} appears twice")
            else:
                own[key] = value
        if merged:
            own.update((key, value) for key, value in merged.items() if key not in own)
        return own

    def _enter(self, holder: Any, step: str | int, event: Any) -> None:
        # A key that is indented with no-break spaces would land at the wrong level, and be ignored there.
        is_key = isinstance(step, str) and NO_BREAK_SPACE in step and not getattr(event, "style", None)
        if is_key and re.search(f"(^|:){NO_BREAK_SPACE}", str(step)):
            raise self._fault(event, USE_PLAIN_SPACES)

    def _alias(self, event: Any, depth: int) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            raise self._fault(event, f"the alias *{event.anchor} has no complete anchor before it")
        self._values += anchored.values
        self._size += anchored.size
        self._aliased_values += anchored.values
        self._aliased_size += anchored.size
        limits = self._limits
        if self._aliased_values > limits.aliased_values or self._aliased_size > limits.aliased_bytes:
            limit = f"{limits.aliased_values:,} values or {limits.aliased_bytes:,} bytes"
            raise self._fault(event, f"aliases expand beyond the limit of {limit}")
        self._reach(event, depth + anchored.depth)
        return anchored.value

    def _reach(self, event: Any, depth: int) -> None:
        if depth > self._limits.depth:
            raise self._fault(event, self._limits.too_deep)
        self._deepest = max(self._deepest, depth)

    def _fault(self, event: Any, problem: str) -> ConfigError:
        return ConfigError(f"{self._source}:{event.start_mark.line + 1}: {problem}")

    def _scalar(self, event: Any) -> Any:
        text: str = event.value
        typed = event.tag.endswith((":int", ":float", ":bool", ":null")) if event.tag else False
        if not typed and (event.tag or event.style):
            return text
        if text in _WORDS:
            return _WORDS[text]
        if not (number := _NUMBER.fullmatch(text)):
            return text
        if number["decimal"]:
            return int(text)
        return int(text, 0) if number["prefixed"] else float(text)


class _StrictBuilder(_Builder):
    """Records each entry's line, and refuses duplicate keys, curly quotes and unknown tags."""

    def __init__(self, source: str, limits: Limits, lines: Lines) -> None:
        super().__init__(source, limits)
        self._lines = lines
        self._holders: list[Any] = []
        """Kept alive, so that no id in `lines` can pass to another object."""

    def _enter(self, holder: Any, step: str | int, event: Any) -> None:
        if isinstance(holder, dict) and step in holder:
            raise self._fault(event, f"found duplicate key {step!r}")
        self._holders.append(holder)
        self._lines[id(holder), step] = event.start_mark.line + 1

    def _node(self, event: Any, kind: str, depth: int) -> Any:
        # YAML takes the `!x` of `!x && y` for a tag, and dropping it would turn a rule into another.
        if event.tag and event.tag not in _CORE_TAGS:
            raise self._fault(event, "a value that starts with ! needs quotes")
        return super()._node(event, kind, depth)

    def _scalar(self, event: Any) -> Any:
        text: str = event.value
        if not event.style and len(text) > 1 and text[0] in CURLY_QUOTES and text[-1] in CURLY_QUOTES:
            raise self._fault(event, USE_STRAIGHT_QUOTES)
        # 00123 is someone's name, and not the number 123.
        return text if not event.tag and re.fullmatch("0[0-9]+", text) else super()._scalar(event)
