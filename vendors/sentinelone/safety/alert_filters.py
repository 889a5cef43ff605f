"""The filter of a bulk GraphQL mutation, held to the same rules as the REST ones."""

import json
import re

from watchword import Json, Request, dig

from .documents import RootField, as_list
from .graphql import TRIGGER, fields_of
from .limits import refusal

SCOPE_FIELDS = {"accountid", "siteid", "groupid", "accountname", "sitename", "groupname"}
TRIGGER_ARGUMENTS = {"filter", "actions", "scope", "viewType"}
_ONE_ID = re.compile(r"[A-Za-z0-9_.:/=+-]+")

Branch = list[Json]
"""Conditions that must all hold."""


def branches_of(field: RootField) -> list[Branch]:
    """The filter is an OR of ANDs, so a single branch that says nothing selects everything."""
    selection: Json = field.arguments.get("filter")
    alternatives = as_list(dig(selection, "or"))
    branches = [as_list(dig(alternative, "and")) for alternative in alternatives]
    if not branches or not all(any(map(_narrows, branch)) for branch in branches):
        raise refusal(
            "The filter is empty, or only gives a scope or what to leave out, so it would hit all alerts"
            " there. Name them with a `stringIn` on the field `id`, or add a condition."
        )
    if not all(_has_value(condition) for branch in branches for condition in branch):
        raise refusal("A condition has no value, so the vendor may ignore it and hit more alerts.")
    if selection.keys() != {"or"} or any(alternative.keys() != {"and"} for alternative in alternatives):
        raise refusal("The filter must be `{or: [{and: [...]}]}` and nothing else.")
    if field.name == TRIGGER and (unknown := field.arguments.keys() - TRIGGER_ARGUMENTS):
        raise refusal(f"What `{min(unknown)}` does to the targets of {TRIGGER} is not known. Leave it out.")
    return branches


def ids_in(branch: Branch) -> list[str]:
    """The ids, if the branch has no other condition."""
    tests = [key for condition in branch for key, value in condition.items() if isinstance(value, dict)]
    if tests not in (["stringEqual"], ["stringIn"]) or branch[0].get("fieldId") != "id":
        return []
    ids = as_list(dig(branch[0], "stringIn.values") or dig(branch[0], "stringEqual.value"))
    if not all(isinstance(one, str) and _ONE_ID.fullmatch(one) for one in ids):
        raise refusal("A condition on `id` must have one id in each entry.")
    return ids


def named_ids(request: Request) -> int | None:
    """How many alerts the request names, if it picks them by id alone."""
    fields = [field for field in fields_of(request) if field.name == TRIGGER]
    named = [ids_in(branch) for field in fields for branch in branches_of(field)]
    return len({one for ids in named for one in ids}) if all(named) else None


def filter_by_ids(ids: list[str]) -> str:
    """As a GraphQL literal."""
    return f'{{or: [{{and: [{{fieldId: "id", stringIn: {{values: {json.dumps(ids)}}}}}]}}]}}'


def _narrows(condition: Json) -> bool:
    if not isinstance(condition, dict) or condition.get("isNegated") not in (None, False):
        return False
    return str(condition.get("fieldId")).lower() not in SCOPE_FIELDS and _has_value(condition)


def _has_value(condition: Json) -> bool:
    tests = (
        [test for test in condition.values() if isinstance(test, dict)] if isinstance(condition, dict) else []
    )
    values = [
        one for test in tests for key in ("value", "values", "start", "end") for one in as_list(test.get(key))
    ]
    return bool(values) and all(one is not None and str(one).strip() for one in values)
