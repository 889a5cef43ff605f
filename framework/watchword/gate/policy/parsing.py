"""From a policy as people write it to a `Policy`, or to an error that names the line."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from ...errors import ConfigError, did_you_mean
from ...files.documents import Document, Where, parse_document
from ...tiers import TIERS
from ...values import Json
from ..rules.parsing import build_budget, build_rule, spell_limits
from .model import ROLES, Member, Policy, Reservation, Rules
from .selectors import Selection, Selector, slug

VERSION = 1
MAX_NAME_LENGTH = 128
Choice = TypeVar("Choice", bound=str)


class _JsonDocument(Document):
    """A policy that arrived as JSON, and so has no lines."""

    def error(self, where: Where, message: str) -> ConfigError:
        return ConfigError(message.replace("the file", "the policy"))


@lru_cache(maxsize=2)
def parse_policy(text: str, source: str) -> Policy:
    """Cached, so that calls do not wait for the store to parse what a save has just parsed."""
    return read_policy(parse_document(text, source))


def policy_from_json(data: Json) -> Policy:
    return read_policy(_JsonDocument("policy", data, {}))


def read_policy(document: Document) -> Policy:
    if document.data is None:
        # A failed export, or an editor halfway through a save, must not lift every rule.
        raise document.error([], "the file is empty; for a policy with no rules, write `version: 1`")
    _refuse_newer(document)
    _validate(document)
    return _build(_Speller(document).policy(), document)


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
    if not isinstance(member, dict) or not member.keys() <= {"orgRole", "groups"}:
        return False
    role, groups = member.get("orgRole", ""), member.get("groups", [])
    return isinstance(groups, list) and all(isinstance(name, str) for name in (role, *groups))


def line_of(document: Document, where: Where) -> int:
    """The line of a place in `Policy.document`, whose role or group the file may spell otherwise."""
    if where[0] in ("roles", "groups"):
        spell = group_name if where[0] == "groups" else _role_name
        written = next(key for key in document.data[where[0]] if spell(key) == where[1])
        where = [where[0], written, *where[2:]]
    return document.line(where)


def one_of(text: str, choices: Sequence[Choice]) -> Choice:
    """The choice that the text spells, whatever its letter case and spacing."""
    if text in choices:
        return choices[choices.index(text)]
    for choice in choices:
        if choice.lower() == re.sub(r"[\s_-]", "", text.lower()):
            return choice
    advice = did_you_mean(text, choices)
    raise ValueError(f"{text[:100]!r} is not one of {', '.join(choices)}.{advice}")


def checked_name(text: str) -> str:
    name = str(text).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise ValueError(f"a name needs 1 to {MAX_NAME_LENGTH} printable characters")
    return name


@lru_cache(maxsize=1024, typed=True)
def group_name(text: str) -> str:
    name = checked_name(slug(str(text)))
    if "," in name:
        raise ValueError(f"{text!r} holds a comma: give each group its own list item")
    return name


def split_groups(text: str) -> list[str]:
    """Groups as they are typed in a form or on a command line."""
    return list(dict.fromkeys(group_name(part) for part in text.split(",") if part.strip()))


def _role_name(text: str) -> str:
    return one_of(text, ROLES)


def _selector_text(text: str) -> str:
    selector = Selector(" ".join(text.split()))
    # In a list of denials, a selector that nothing can match would deny nothing.
    for kind in ("name", "vendor", "tenant", "tier"):
        if len({term for term in selector.terms(kind) if not set(term) & set("*?[")}) > 1:
            raise ValueError(
                f"{selector.text!r} can match no tool, since its terms must all match:"
                f" give each {kind} its own list item"
            )
    return selector.text


@cache
def _schema() -> Json:
    return json.loads(Path(__file__).with_name("schema.json").read_bytes())


class _Speller:
    """Rewrites a document that fits the schema with each name in its one spelling."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def policy(self) -> Json:
        data = self._document.data
        mode, role = data.get("newToolAction", "enabled"), data.get("defaultRole", "Viewer")
        return {
            "version": VERSION,
            "org": self.spell(["org"], checked_name, data.get("org", "default")),
            "newToolAction": self.choice(["newToolAction"], mode, ("enabled", "disabled")),
            "globallyDisabled": self.selectors(["globallyDisabled"], data.get("globallyDisabled")),
            "globallyEnabled": self.selectors(["globallyEnabled"], data.get("globallyEnabled")),
            "defaultRole": self.choice(["defaultRole"], role, ROLES),
            "roles": {
                name: self._rules(where, rules) for where, name, rules in self._named("roles", _role_name)
            },
            "groups": {
                name: self._rules(where, rules) for where, name, rules in self._named("groups", group_name)
            },
            "reserved": [
                {
                    "tools": self.selectors(["reserved", index, "tools"], entry["tools"]),
                    "groups": self.groups(["reserved", index, "groups"], entry["groups"]),
                }
                for index, entry in enumerate(data.get("reserved") or ())
            ],
            **spell_limits(data, self),
            "frozen": data.get("frozen", False),
            "members": {
                name: self._member(where, member)
                for where, name, member in self._named("members", checked_name)
            },
        }

    def _named(self, section: str, spell: Callable[[str], str]) -> Iterator[tuple[Where, str, Json]]:
        seen: dict[str, str] = {}
        for key, value in (self._document.data.get(section) or {}).items():
            name = self.spell([section, key], spell, key)
            if (twin := seen.get(name.casefold())) is not None:
                raise self.error([section, key], f"this is the same name as {twin!r}; keep one of the two")
            seen[name.casefold()] = key
            yield [section, key], name, value or {}

    def _rules(self, where: Where, rules: Json) -> Json:
        if rules.get("allowedTools", []) is None:
            raise self.error([*where, "allowedTools"], "write [] to allow nothing, or remove the key")
        return {
            key: self.choice([*where, key], value, TIERS)
            if key == "maxTier"
            else self.selectors([*where, key], value)
            for key, value in rules.items()
        }

    def _member(self, where: Where, member: Json) -> Json:
        return {
            key: self.choice([*where, key], value, ROLES)
            if key == "orgRole"
            else self.groups([*where, key], value)
            for key, value in member.items()
        }

    def name(self, where: Where, text: str) -> str:
        return self.spell(where, checked_name, text)

    def selectors(self, where: Where, texts: list[str] | None) -> list[str]:
        return [self.spell([*where, index], _selector_text, text) for index, text in enumerate(texts or ())]

    def groups(self, where: Where, names: list[str] | None) -> list[str]:
        spelt = (self.spell([*where, index], group_name, name) for index, name in enumerate(names or ()))
        return list(dict.fromkeys(spelt))

    def choice(self, where: Where, text: str, choices: Sequence[str]) -> str:
        return self.spell(where, lambda given: one_of(given, choices), text)

    def spell(self, where: Where, spell: Callable[[str], str], text: str) -> str:
        try:
            return spell(text)
        except ValueError as error:
            raise self.error(where, str(error)) from None

    def error(self, where: Where, message: str) -> ConfigError:
        place = ".".join(repr(str(step)[:MAX_NAME_LENGTH])[1:-1] for step in where)
        return self._document.error(where, f"{place}: {message}")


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
        members={
            name: Member(name, member.get("orgRole", data["defaultRole"]), tuple(member.get("groups", ())))
            for name, member in data["members"].items()
        },
        rules=tuple(build_rule(entry, place("rules", n)) for n, entry in enumerate(data["rules"])),
        budgets=tuple(build_budget(entry, place("budgets", n)) for n, entry in enumerate(data["budgets"])),
        frozen=data["frozen"],
        document=data,
        revision=hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20],
    )


def _rules(rules: Json) -> Rules:
    allowed = _selection(rules["allowedTools"]) if "allowedTools" in rules else None
    return Rules(_selection(rules.get("disabledTools", ())), allowed, rules.get("maxTier"))


def _selection(texts: Sequence[str]) -> Selection:
    return Selection(map(Selector, texts))
