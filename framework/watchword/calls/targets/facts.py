"""A target's facts, read from the vendor's own object."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...errors import ToolError
from ...gate.rules.targets import Target
from ...manifest.types import TargetRule
from ...values import Json, compact, dig


def bare_target(kind: str, id_: str) -> Target:
    """One that was not looked up."""
    if kind == "host":
        return Target(kind, id_, domain_controller=None, tier0=None)
    return Target(kind, id_, name=id_)


def target_of(rule: TargetRule, row: Json, load: Callable[[str], Any]) -> Target:
    paths: dict[str, Any] = {"id": "id", "name": "name", **rule.get("facts", {})}
    is_controller = paths.pop("domain_controller", None)
    facts = {fact: dig(row, path) for fact, path in paths.items()}
    for fact in ("id", "name"):
        # A rule that protects by name would silently match nothing.
        if facts[fact] is None:
            raise ToolError(f"An object in the vendor's reply has no `{paths[fact]}`.")
    tags = _tags(facts.pop("tags", None))
    texts: dict[str, Any] = {fact: _text(value) for fact, value in facts.items()}
    target = replace(bare_target(rule["kind"], ""), **texts, tags=tags)
    return replace(target, domain_controller=load(is_controller)(row)) if is_controller else target


def _text(value: Json) -> str:
    return value if isinstance(value, str) else "" if value is None else compact(value).decode()


def _tags(given: Json) -> tuple[str, ...]:
    if isinstance(given, dict):
        given = [{"key": key, "value": value} for key, value in given.items()]
    pairs = (
        (tag.get("key", tag.get("name")), tag.get("value")) if isinstance(tag, dict) else (tag, None)
        for tag in (given if isinstance(given, list) else [given] if given else [])
    )
    return tuple(
        _text(key) if value in (None, "") else f"{_text(key)}={_text(value)}" for key, value in pairs
    )
