"""A target's facts: those in the vendor's own object, and those that a directory vendor provides."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...errors import ToolError
from ...gate.rules.targets import Target
from ...manifest.types import TargetRule
from ...values import Json, compact, dig
from ..api import Api
from ..registry.tenants import Tenant

log = logging.getLogger(__name__)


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


def directories_of(tenant_name: str | None, tenants: Sequence[Tenant]) -> list[Tenant]:
    """Facts are joined only within one tenant name, which is one organisation."""
    return [each for each in tenants if each.name == tenant_name and "directory" in each.vendor.manifest]


async def ask_directory(directory: Tenant, api: Api, names: list[str], is_needed: bool) -> list[Json]:
    """A directory that fails knows nothing."""
    try:
        run = directory.vendor.load(directory.vendor.manifest["directory"]["run"])
        answers: list[Json] = await run(api, names, is_needed)
    except ToolError as error:
        log.warning("%s cannot say which hosts are Tier 0: %s", directory, error.message)
        return [{} for _ in names]
    return answers


def with_directory_facts(host: Target, answers: Sequence[Json], has_own_evidence: bool) -> Target:
    """`answers` has one entry for each directory that is served."""
    controller = _any([answer.get("domain_controller") for answer in answers])
    if controller is None and host.domain_controller is None:
        # With no directory, the vendor's inference is all that there is.
        controller = False if has_own_evidence and not answers else None
    else:
        controller = bool(controller or host.domain_controller)
    tier0 = _any([answer.get("tier0") for answer in answers])
    return replace(
        host, domain_controller=controller, tier0=tier0 if tier0 is None else tier0 or bool(controller)
    )


def _any(answers: Sequence[bool | None]) -> bool | None:
    return True if True in answers else None if None in answers or not answers else False
