"""From a policy as people write it to a `Policy`, or to an error that names the line."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from ...errors import ConfigError
from ...files.documents import Document, Where, parse_document
from ...values import Json
from ..rules.parsing import build_budget, build_rule
from .fields import checked_name, end_of, group_name, role_name
from .model import MemberEntry, Policy, Reservation, Rules
from .normalizing import VERSION, Normalizer
from .selectors import Selection, Selector


class _JsonDocument(Document):
    """A policy that arrived as JSON, and so has no lines."""

    whole = "the policy"

    def error(self, where: Where, message: str) -> ConfigError:
        return ConfigError(message)


@lru_cache(maxsize=2)
def parse_policy(text: str, source: str) -> Policy:
    """Cached, so that calls do not wait for the store to parse what a save has just parsed."""
    return read_policy(parse_document(text, source))


def policy_from_json(data: Json) -> Policy:
    return read_policy(_JsonDocument("policy", data, {}))


def read_policy(document: Document) -> Policy:
    if document.data is None:
        # A failed export, or an editor halfway through a save, must not lift every rule.
        raise document.error([], f"{document.whole} is empty; for a policy with no rules, write `version: 1`")
    _refuse_newer(document)
    _validate(document)
    return _build(Normalizer(document).policy(), document)


def _refuse_newer(document: Document) -> None:
    """Before the schema, which would only complain of the keys that are new."""
    version = document.data.get("version") if isinstance(document.data, dict) else None
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", str(version).strip()) and float(str(version)) > VERSION:
        raise document.error(
            ["version"],
            f"a newer Watchword wrote this policy: it has version {version}, and this one reads"
            f" version {VERSION}. Upgrade Watchword",
        )


def _validate(document: Document) -> None:
    """The schema takes 0.1 ms for a member, so those that are plainly right are not put to it."""
    data = document.data
    if isinstance(data, dict) and isinstance(members := data.get("members"), dict):
        unusual = {name: member for name, member in members.items() if not _is_plain_member(member)}
        with suppress(ConfigError):  # It is raised again below, with its line.
            return Document("", data | {"members": unusual}, {}).validate(_schema())
    return document.validate(_schema())


def _is_plain_member(member: Json) -> bool:
    if not isinstance(member, dict) or not member.keys() <= {"orgRole", "groups", "subject"}:
        return False
    role, subject, groups = member.get("orgRole", ""), member.get("subject", ""), member.get("groups", [])
    return isinstance(groups, list) and all(isinstance(name, str) for name in (role, subject, *groups))


def line_of(document: Document, where: Where) -> int:
    """The line of a place in `Policy.document`, whose role or group the file may spell otherwise."""
    spellers: dict[str | int, Callable[[str], str]] = {
        "roles": role_name,
        "groups": group_name,
        "members": checked_name,
    }
    if spell := spellers.get(where[0]):
        written = next(key for key in document.data[where[0]] if spell(key) == where[1])
        where = [where[0], written, *where[2:]]
    return document.line(where)


@cache
def _schema() -> Json:
    return json.loads(Path(__file__).with_name("schema.json").read_bytes())


def _build(data: Json, document: Document) -> Policy:
    def place(section: str, index: int) -> str:
        line = document.line([section, index, "when"])
        return f"{document.source}:{line}: {section}.{index}" if document.lines else f"{section}.{index}"

    return Policy(
        org=data["org"],
        strict=data["newToolAction"] == "disabled",
        globally_disabled=_selection(data["globallyDisabled"]),
        globally_enabled=_selection(data["globallyEnabled"]),
        default_role=data["defaultRole"],
        roles={name: _rules(rules) for name, rules in data["roles"].items()},
        groups={name: _rules(rules) for name, rules in data["groups"].items()},
        reserved=tuple(
            Reservation(_selection(entry["tools"]), tuple(entry["groups"])) for entry in data["reserved"]
        ),
        members={name: _member(name, member) for name, member in data["members"].items()},
        rules=tuple(build_rule(entry, place("rules", n)) for n, entry in enumerate(data["rules"])),
        budgets=tuple(build_budget(entry, place("budgets", n)) for n, entry in enumerate(data["budgets"])),
        frozen=data["frozen"],
        grants_tenants=any(
            "tenants" in entry
            for section in ("roles", "groups", "members")
            for entry in data[section].values()
        ),
        document=data,
        revision=_revision(data),
    )


def _revision(data: Json) -> str:
    # The order of keys counts only among the groups that give a role, where it settles a tie.
    order = "".join(f",{name}" for name, rules in data["groups"].items() if "orgRole" in rules)
    return hashlib.sha256((json.dumps(data, sort_keys=True) + order).encode()).hexdigest()[:20]


def _rules(rules: Json) -> Rules:
    allowed = _selection(rules["allowedTools"]) if "allowedTools" in rules else None
    disabled = _selection(rules.get("disabledTools", ()))
    return Rules(disabled, allowed, rules.get("maxTier"), rules.get("orgRole"), _tenants(rules))


def _member(name: str, member: Json) -> MemberEntry:
    groups = member.get("groups", ())
    return MemberEntry(
        name,
        role=member.get("orgRole"),
        groups=tuple(group["name"] if isinstance(group, dict) else group for group in groups),
        group_ends={group["name"]: end_of(group["until"]) for group in groups if isinstance(group, dict)},
        ends=end_of(member["until"]) if "until" in member else None,
        blocked=member.get("blocked", False),
        subject=member.get("subject"),
        service=member.get("service", False),
        tenants=_tenants(member),
    )


def _tenants(entry: Json) -> tuple[str, ...] | None:
    return tuple(entry["tenants"]) if "tenants" in entry else None


def _selection(texts: Sequence[str]) -> Selection:
    return Selection(map(Selector, texts))
