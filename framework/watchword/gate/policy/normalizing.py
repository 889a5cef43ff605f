"""Brings a policy that fits the schema to one form, in which `org admin` is `OrgAdmin`."""

import re
from collections.abc import Callable, Iterator, Sequence

from ...errors import ConfigError, did_you_mean
from ...files.documents import Document, Where
from ...tiers import TIERS
from ...values import Json
from ..rules.parsing import spell_limits
from .fields import (
    BUILT_IN_ROLES,
    MAX_NAME_LENGTH,
    MAX_SUBJECT_LENGTH,
    checked_name,
    comparable,
    end_of,
    group_name,
    one_of,
    role_name,
)
from .model import NO_ACCESS, ROLES, SUPERADMIN
from .selectors import Selector

VERSION = 1


class Normalizer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._role_names = list(BUILT_IN_ROLES)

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
        for where, name, rules in self._named("roles", role_name):
            if name == NO_ACCESS:
                raise self.error(where, f"{NO_ACCESS} has no tools, and takes no rules")
            if name not in ROLES:
                if twin := next((other for other in roles if comparable(other) == comparable(name)), None):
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
