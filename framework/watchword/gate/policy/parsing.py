"""From a policy as people write it to a `Policy`, or to an error that names the line."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from ...errors import ConfigError, did_you_mean
from ...files.documents import Document, Where, parse_document
from ...tiers import TIERS
from ...times import parse_time
from ...values import Json
from ..rules.parsing import build_budget, build_rule, spell_limits
from .model import NO_ACCESS, ROLES, SUPERADMIN, MemberEntry, Policy, Reservation, Rules
from .selectors import Selection, Selector, slug

VERSION = 1
MAX_NAME_LENGTH = 128
MAX_SUBJECT_LENGTH = 255
_BUILT_IN_ROLES = (NO_ACCESS, *ROLES)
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
    if not isinstance(member, dict) or not member.keys() <= {"orgRole", "groups", "subject"}:
        return False
    role, subject, groups = member.get("orgRole", ""), member.get("subject", ""), member.get("groups", [])
    return isinstance(groups, list) and all(isinstance(name, str) for name in (role, subject, *groups))


def line_of(document: Document, where: Where) -> int:
    """The line of a place in `Policy.document`, whose role or group the file may spell otherwise."""
    spellers: dict[str | int, Callable[[str], str]] = {
        "roles": _role_name,
        "groups": group_name,
        "members": checked_name,
    }
    if spell := spellers.get(where[0]):
        written = next(key for key in document.data[where[0]] if spell(key) == where[1])
        where = [where[0], written, *where[2:]]
    return document.line(where)


def one_of(text: str, choices: Sequence[Choice]) -> Choice:
    """The choice that the text spells, whatever its letter case and spacing."""
    if text in choices:
        return choices[choices.index(text)]
    for choice in choices:
        if _squeezed(choice) == _squeezed(text):
            return choice
    advice = did_you_mean(text, choices)
    raise ValueError(f"{text[:100]!r} is not one of {', '.join(choices)}.{advice}")


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


def checked_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    name = str(text).strip()
    if not 0 < len(name) <= longest or not name.isprintable():
        raise ValueError(f"a name needs 1 to {longest} printable characters")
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
    """A built-in role in its one spelling, or a role of the policy's own as it is written."""
    name = checked_name(text)
    return next((role for role in _BUILT_IN_ROLES if _squeezed(role) == _squeezed(name)), name)


def end_of(until: str) -> float:
    """When an `until` is past, in seconds since the epoch. A bare date ends with that day, in UTC."""
    try:
        moment = parse_time(until).timestamp()
    except ValueError:
        raise ValueError(
            f"{until[:100]!r} is no date or time. Write it like 2027-03-31 or 2027-03-31T18:00:00Z"
        ) from None
    with suppress(ValueError):
        date.fromisoformat(until.strip())
        return moment + 24 * 3600
    return moment


def _until_text(text: str) -> str:
    end_of(text)
    return text.strip()


def _tenant_grant(text: str) -> str:
    grant = str(text).strip().lower()
    if not re.fullmatch(r"[\w.*?\[\]!-]{1,128}", grant):
        raise ValueError(
            f"{grant[:100]!r} is no tenant's name, or glob such as eu-*. Give one in each list item"
        )
    return grant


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
        self._role_names = list(_BUILT_IN_ROLES)

    def policy(self) -> Json:
        data = self._document.data
        mode, role = data.get("newToolAction", "enabled"), data.get("defaultRole", "Viewer")
        roles = self._roles()
        return {
            "version": VERSION,
            "org": self.spell(["org"], checked_name, data.get("org", "default")),
            "newToolAction": self.choice(["newToolAction"], mode, ("enabled", "disabled")),
            "globallyDisabled": self.selectors(["globallyDisabled"], data.get("globallyDisabled")),
            "globallyEnabled": self.selectors(["globallyEnabled"], data.get("globallyEnabled")),
            "defaultRole": self.choice(["defaultRole"], role, self._role_names),
            "roles": roles,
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
                name: self._entry(where, member)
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

    def _roles(self) -> Json:
        roles: dict[str, Json] = {}
        for where, name, rules in self._named("roles", _role_name):
            if name == NO_ACCESS:
                raise self.error(where, f"{NO_ACCESS} has no tools, and takes no rules")
            if name not in ROLES:
                if twin := next((other for other in roles if _squeezed(other) == _squeezed(name)), None):
                    raise self.error(where, f"this is the same name as {twin!r}; keep one of the two")
                if "maxTier" not in rules:
                    advice = f"{did_you_mean(name, ROLES)} A role of your own must give maxTier."
                    raise self.error(where, f"{name!r} is not one of {', '.join(ROLES)}.{advice}")
                self._role_names.append(name)
            roles[name] = self._rules(where, rules)
        return roles

    def _rules(self, where: Where, rules: Json) -> Json:
        if rules.get("allowedTools", []) is None:
            raise self.error([*where, "allowedTools"], "write [] to allow nothing, or remove the key")
        spelt = self._entry(where, rules)
        if spelt.get("orgRole") == SUPERADMIN:
            raise self.error(
                [*where, "orgRole"], "no group can give SuperAdmin: name the person under members"
            )
        return spelt

    def _entry(self, where: Where, entry: Json) -> Json:
        """A role, a group or a member. The schema has said which keys each may have."""
        return {key: self._value([*where, key], value) for key, value in entry.items()}

    def _value(self, where: Where, value: Json) -> Json:
        match where[-1]:
            case "orgRole":
                return self.choice(where, value, self._role_names)
            case "groups":
                return self._memberships(where, value or [])
            case "maxTier":
                return self.choice(where, value, TIERS)
            case "disabledTools" | "allowedTools":
                return self.selectors(where, value)
            case "tenants" if value is None:
                raise self.error(where, "write [] to grant no tenant, or remove the key")
            case "tenants":
                return [self.spell([*where, index], _tenant_grant, text) for index, text in enumerate(value)]
            case "until":
                return self.spell(where, _until_text, value)
            case "subject":
                return self.spell(where, lambda text: checked_name(text, MAX_SUBJECT_LENGTH), value)
            case "name":
                return self.spell(where, group_name, value)
        return value

    def _memberships(self, where: Where, items: list[Json]) -> list[Json]:
        """Each is a group's name, or `{name, until}`."""
        found: dict[str, Json] = {}
        for index, item in enumerate(items):
            if isinstance(item, dict):
                entry = self._entry([*where, index], item)
                name, spelt = entry["name"], entry if "until" in entry else entry["name"]
            else:
                name = spelt = self.spell([*where, index], group_name, item)
            if found.setdefault(name, spelt) != spelt:
                raise self.error([*where, index], f"{name} is here twice, with different ends; keep one")
        return list(found.values())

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
