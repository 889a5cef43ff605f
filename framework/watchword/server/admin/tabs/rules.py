"""The tab of rules and budgets."""

from collections.abc import Callable
from contextlib import suppress

import anyio.from_thread

from ....errors import ConfigError
from ....gate.audit import AuditUnavailable, Transaction
from ....gate.policy.fields import checked_name, one_of, split_groups
from ....gate.policy.model import Member
from ....gate.policy.parsing import policy_from_json
from ....gate.rules.conditions import Condition
from ....gate.rules.ledger import Balance, balances
from ....gate.rules.model import EFFECTS, SHARINGS, parse_duration, spell_duration
from ....terminal import counted
from ....values import Json
from ..impact import MANY_TOOLS
from ..view import Draft, FieldErrors, Values, View, optional, put, read_fields
from .preview import try_policy

CHANGES = "tier:write\ntier:destructive"
EXAMPLES = {
    "spare-controllers": {
        "about": "Never act on a domain controller",
        "when": "!unbounded && targets.exists(t, t.domain_controller)",
        "then": "deny",
        "say": "Call the directory team.",
    },
    "beyond-workstations": {
        "about": "Servers need approval",
        "when": 'unbounded || targets.exists(t, t.kind == "host" && !(t.type in ["laptop", "desktop"]))',
        "then": "approve",
    },
    "many-at-once": {
        "about": "More than five targets need approval",
        "when": "unbounded || size(targets) > 5",
        "then": "approve",
    },
    "production-tag": {
        "about": "Hosts tagged env=prod need approval",
        "when": 'unbounded || targets.exists(t, "env=prod" in t.tags)',
        "then": "approve",
    },
    "needs-a-ticket": {
        "about": "A change must name a ticket",
        "when": '!justification.matches("INC-[0-9]+")',
        "then": "deny",
        "say": "Give the incident's number in `justification`.",
    },
    "at-night": {
        "about": "Changes at night need approval",
        "when": 'now.getHours("Europe/Paris") < 7 || now.getHours("Europe/Paris") >= 20',
        "then": "approve",
    },
}
_UNHINDERED = Member("", "OrgAdmin", tenants=("*",))
"""Somebody whose calls get as far as the rules."""
_BLANK = {
    "rules": {"tools": CHANGES, "then": "approve"},
    "budgets": {"tools": "tier:destructive", "targets": "10", "per": "1h", "each": "caller"},
}


def show(view: View) -> Values:
    if view["section"] in _BLANK:
        return {"editor": _form(view), "examples": EXAMPLES} | (
            _try_draft(view) if view["do"] == "try" else {}
        )
    policy = view.policy
    return {
        "covered": {each.name: len(view.tools_in(each.tools)) for each in (*policy.rules, *policy.budgets)},
        "balances": _balances(view),
    } | (try_policy(view, policy, _UNHINDERED) if "tool" in view.fields else {})


def edit(draft: Draft) -> None:
    view, section = draft.view, one_of(draft.view["section"], list(_BLANK))
    entries, noun = draft.document[section], section[:-1]
    index = _index(view, section) if view["edit"] else len(entries)
    if draft.verb == "remove" and view["edit"]:
        draft.question, draft.must_ask = f"Remove the {noun} {entries.pop(index)['name']}?", True
        draft.warnings.append("Whatever only it refuses or holds for a person will be sent at once.")
        return
    entry = _entry(view, section)
    entries[index : index + 1] = [entry]
    changed = policy_from_json(draft.document)
    try:
        view.context.policies.check(changed)
    except ConfigError as error:
        raise FieldErrors({"when": str(error)}) from None
    count = len(view.names_in(entry["tools"]))
    draft.question = f"{'Change' if view['edit'] else 'Add'} the {noun} {entry['name']}?"
    draft.notes.append(f"It covers {counted(count, 'tool')}, for every caller.")
    draft.must_ask = count >= MANY_TOOLS or bool(view["edit"])
    draft.warnings += view.unknown_groups(entry.get("by", ()))
    if section == "budgets" and view["edit"] not in ("", entry["name"]):
        draft.warnings.append(
            "Spending goes by a budget's name, so this one starts again with nothing spent."
        )


def _index(view: View, section: str) -> int:
    names = [entry["name"] for entry in view.policy.document[section]]
    if view["edit"] not in names:
        raise ValueError(f"There is no {section[:-1]} {view['edit']!r}")
    return names.index(view["edit"])


def _form(view: View) -> dict[str, str]:
    """What was typed, or else the stored entry, or an example."""
    section = view["section"]
    if view["do"]:
        return dict(view.fields)
    if not view["edit"]:
        example = (
            {"name": view["example"], **EXAMPLES[view["example"]]} if view["example"] in EXAMPLES else {}
        )
        return _BLANK[section] | example
    entry = view.policy.document[section][_index(view, section)]
    lists = {"tools": "\n".join(entry["tools"]), "by": ", ".join(entry.get("by", ()))}
    return {key: str(value) for key, value in entry.items()} | lists


def _entry(view: View, section: str) -> Json:
    taken = {
        each.name.casefold()
        for each in (*view.policy.rules, *view.policy.budgets)
        if each.name != view["edit"]
    }

    def name(text: str) -> str:
        if text.casefold() in taken:
            raise ValueError("Another rule or budget has this name")
        return checked_name(text)

    def approvers(text: str) -> list[str]:
        if not (groups := split_groups(text)) and section == "rules":
            raise ValueError("Name the groups that can approve")
        return groups

    readers: dict[str, Callable[[str], Json]] = {
        "name": name,
        "tools": view.selectors,
        "when": optional(lambda text: Condition(text).text),
    }
    if section == "rules":
        readers |= {"then": lambda text: one_of(text, EFFECTS)}
    else:
        readers |= {"targets": _whole_number, "per": _duration, "each": lambda text: one_of(text, SHARINGS)}
    if section == "budgets" or view["then"] == "approve":
        readers |= {"by": approvers, "expires": optional(_duration)}
    entry: Json = {}
    for key, value in read_fields(view, readers | {"say": str}).items():
        put(entry, key, value)
    return entry


def _duration(text: str) -> str:
    return spell_duration(parse_duration(text))


def _whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise ValueError("Give a whole number")
    return int(text)


def _try_draft(view: View) -> Values:
    """Tries the policy as it would be with the entry that is being typed. Nothing is saved."""
    try:
        edit(draft := Draft(view))
    except FieldErrors as mistakes:
        return {"errors": mistakes.errors}
    return try_policy(view, policy_from_json(draft.document), _UNHINDERED)


def _balances(view: View) -> dict[str, dict[str, Balance]] | None:
    """By budget, and by whose share it is. None if the database does not say."""

    def read(transaction: Transaction) -> dict[str, dict[str, Balance]]:
        return {budget.name: balances(transaction, budget) for budget in view.policy.budgets}

    if view.policy.budgets and not view.trail_problem:
        with suppress(AuditUnavailable):
            found = anyio.from_thread.run(view.context.trail.transact, read)
            return {budget: _by_person(view, shares) for budget, shares in found.items()}
    return None


def _by_person(view: View, shares: dict[str, Balance]) -> dict[str, Balance]:
    """A caller's spending is kept under each of their names and ids, and is shown once."""
    names = {f"caller:{alias}": member.name for member in view.people.values() for alias in member.aliases}
    merged: dict[str, Balance] = {}
    for holder, balance in sorted(shares.items(), key=lambda item: item[0] not in names):
        is_same_caller = holder.startswith("caller:") and any(balance == each for each in merged.values())
        if holder in names or not is_same_caller:
            name = names.get(holder) or holder.partition(":")[2] or "Everyone"
            merged.setdefault(name, balance).spent.update(balance.spent)
    return merged
