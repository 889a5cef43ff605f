"""From `rules` and `budgets` as people write them to their models, or to an error that names the line."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from ...files.documents import Where
from ...values import Json
from ..policy.selectors import Selection, Selector
from .conditions import Condition
from .model import EFFECTS, SHARINGS, Budget, Rule, parse_duration, spell_duration


class Speller(Protocol):
    """Brings a policy's values to their one spelling. Each method raises with the value's line."""

    def spell(self, where: Where, spell: Callable[[str], str], text: str) -> str: ...
    def choice(self, where: Where, text: str, choices: Any) -> str: ...
    def name(self, where: Where, text: str) -> str: ...
    def selectors(self, where: Where, texts: list[str] | None) -> list[str]: ...
    def groups(self, where: Where, names: list[str] | None) -> list[str]: ...
    def error(self, where: Where, message: str) -> Exception: ...


def spell_limits(data: Json, speller: Speller) -> dict[str, list[Json]]:
    spelt = {section: list(_spell_section(section, data, speller)) for section in ("rules", "budgets")}
    seen: set[str] = set()
    for section, entries in spelt.items():
        for index, entry in enumerate(entries):
            # Approvals, spending and records all go by name.
            if entry["name"].casefold() in seen:
                raise speller.error([section, index, "name"], "another rule or budget has this name")
            seen.add(entry["name"].casefold())
    return spelt


def _spell_section(section: str, data: Json, speller: Speller) -> Iterator[Json]:
    for index, given in enumerate(data.get(section) or ()):
        entry = {key: _spell_value([section, index, key], value, speller) for key, value in given.items()}
        if not entry["tools"]:
            raise speller.error([section, index, "tools"], "name at least one tool, or nothing is covered")
        if entry.get("then") == "approve" and not entry.get("by"):
            raise speller.error([section, index, "then"], "`approve` needs `by`, the groups that can approve")
        if entry.get("then", "approve") != "approve" and (idle := {"by", "expires"} & entry.keys()):
            raise speller.error([section, index, min(idle)], "this goes with `then: approve` only")
        yield entry


def _spell_value(where: Where, value: Json, speller: Speller) -> Json:
    match where[-1]:
        case "name":
            return speller.name(where, value)
        case "tools":
            return speller.selectors(where, value)
        case "by":
            return speller.groups(where, value)
        case "then":
            return speller.choice(where, value, EFFECTS)
        case "each":
            return speller.choice(where, value, SHARINGS)
        case "per" | "expires":
            return speller.spell(where, lambda text: spell_duration(parse_duration(text)), value)
        case "when":
            text = str(value).lower() if isinstance(value, bool) else value.strip()
            return speller.spell(where, lambda text: Condition(text).text, text)
    return value


def build_rule(entry: Json, place: str) -> Rule:
    return Rule(**_common(entry, place), then=entry["then"])


def build_budget(entry: Json, place: str) -> Budget:
    per, each = parse_duration(entry["per"]), entry.get("each", "caller")
    return Budget(**_common(entry, place), targets=int(entry["targets"]), per=per, each=each)


def _common(entry: Json, place: str) -> dict[str, Any]:
    return {
        "name": entry["name"],
        "place": place,
        "tools": Selection(map(Selector, entry["tools"])),
        "when": Condition(entry["when"]) if "when" in entry else None,
        "say": entry.get("say", "").strip(),
        "by": tuple(entry.get("by", ())),
        "expires": parse_duration(entry.get("expires", "1h")),
    }
