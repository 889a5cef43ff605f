"""A rule's `when`: a CEL expression that is checked as the policy loads, and is true when it fails."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import product
from typing import Any

from ...values import Json
from .targets import DIRECTORY_FACTS

MAX_LENGTH = 10_000

_MESSAGES = {
    "Caller": {"name": "string", "role": "string", "groups": "strings"},
    "Request": {"method": "string", "path": "string", "query": "any", "body": "any"},
    "Target": dict.fromkeys(("kind", "id", "name", "type", "os", "site", "group"), "string")
    | {"tags": "strings"}
    | dict.fromkeys(DIRECTORY_FACTS, "bool"),
}
_TEXT_VARIABLES = ("tool", "vendor", "tenant", "tier", "justification")
_LIBRARY_NOISE = re.compile(r"^\w+: ERROR: <input>:\d+:|\(in container ''\)| in struct '[\w.]+'")
_STRINGS = re.compile(r"""("([^"\\]|\\.)*"|'([^'\\]|\\.)*')""")


class Condition:
    def __init__(self, text: str) -> None:
        """Raises ValueError, which says what is wrong."""
        if len(text) > MAX_LENGTH or "\0" in text:
            raise ValueError(f"a condition has at most {MAX_LENGTH:,} characters, and no NUL")
        checking, running = _environments()
        try:
            result_type = checking.compile(text).return_type().name()
            self._program = running.compile(text)
        except (RuntimeError, TypeError) as error:
            reason = _LIBRARY_NOISE.sub("", str(error).partition("\n")[0]).strip()
            raise ValueError(f"not a valid condition, at column {reason}") from None
        if result_type not in ("BOOL", "DYN"):
            raise ValueError(f"a condition must be true or false, and this gives {result_type.lower()}")
        self.text = text
        self.facts = frozenset(
            fact for fact in DIRECTORY_FACTS if re.search(rf"\b{fact}\b", _STRINGS.sub("", text))
        )
        """The directory's facts that it reads."""

    def holds(self, variables: "Variables") -> bool:
        try:
            may_read_unknown = any(fact in self.text for fact in variables.unknown)
            activations = [variables.activation, *(variables.guesses if may_read_unknown else ())]
            return any(self._program.eval(each).value() is not False for each in activations)
        except Exception:  # The library raises several kinds, for a broken string or too many iterations.
            return True


class Variables:
    """What conditions see of one request. What is absent or None fails the expression that reads it."""

    def __init__(self, values: Mapping[str, Json]) -> None:
        # The library would cut a string at a NUL, and so compare only its start.
        self._values = {
            name: value for name, value in values.items() if value is not None and not _has_nul(value)
        }
        targets = self._values.get("targets", ())
        self.unknown = {fact for fact in DIRECTORY_FACTS if any(target[fact] is None for target in targets)}
        self.activation = self._with({})

    @cached_property
    def guesses(self) -> list[Any]:
        """Reading a missing key fails, but `has()` does not. So each possible value is tried too."""
        return [
            self._with(dict(zip(DIRECTORY_FACTS, values, strict=True)))
            for values in product((True, False), repeat=len(DIRECTORY_FACTS))
        ]

    def _with(self, guess: Mapping[str, bool]) -> Any:
        values = self._values
        if self.unknown:
            known = (
                {key: value for key, value in each.items() if value is not None} for each in values["targets"]
            )
            values = values | {"targets": [{**guess, **target} for target in known]}
        return _environments()[1].Activation(values)


def _has_nul(value: Json) -> bool:
    if isinstance(value, dict):
        return any(map(_has_nul, value)) or any(map(_has_nul, value.values()))
    return any(map(_has_nul, value)) if isinstance(value, list) else isinstance(value, str) and "\0" in value


@cache
def _environments() -> tuple[Any, Any]:
    """One with protobuf messages, to check fields and types. One without, so that a fact can be missing."""
    try:
        from cel_expr_python import cel
        from cel_expr_python.ext.ext_strings import ExtStrings
    except ImportError:
        raise ValueError(
            "a condition needs the package cel-expr-python, which has no build for this platform or Python"
        ) from None
    kind = cel.Type
    plain = dict.fromkeys(_TEXT_VARIABLES, kind.STRING) | {"unbounded": kind.BOOL, "now": kind.TIMESTAMP}
    typed = {
        "caller": kind("watchword.Caller"),
        "request": kind("watchword.Request"),
        "targets": kind.List(kind("watchword.Target")),
    }
    pool = _message_types()
    return (
        cel.NewEnv(pool, variables=plain | typed, extensions=[ExtStrings()]),
        cel.NewEnv(pool, variables=plain | dict.fromkeys(typed, kind.DYN), extensions=[ExtStrings()]),
    )


def _message_types() -> Any:
    from google.protobuf import descriptor_pb2, descriptor_pool, struct_pb2

    field = descriptor_pb2.FieldDescriptorProto
    kinds: dict[str, dict[str, Any]] = {
        "string": {"type": field.TYPE_STRING},
        "strings": {"type": field.TYPE_STRING, "label": field.LABEL_REPEATED},
        "bool": {"type": field.TYPE_BOOL},
        "any": {"type": field.TYPE_MESSAGE, "type_name": ".google.protobuf.Value"},
    }
    file = descriptor_pb2.FileDescriptorProto(
        name="watchword.proto", package="watchword", syntax="proto3", dependency=[struct_pb2.DESCRIPTOR.name]
    )
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, (field_name, field_kind) in enumerate(fields.items(), 1):
            message.field.add(name=field_name, number=number, **kinds[field_kind])
    pool = descriptor_pool.Default()
    pool.Add(file)
    return pool
