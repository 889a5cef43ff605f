"""Gives a GraphQL request the tier of the most harmful thing that it could run."""

import re

from graphql import OperationType

from watchword import Json, Request, Verdict

from .documents import RootField, UnreadableError, as_list, root_fields

TRIGGER = "alertTriggerActions"
WRITES = {"addAlertNote", "addConfigFile", "createDashboardV2", "saveDashboardLayout", "shareResource"}
DELETES = {"deleteConfigFile", "deleteDashboard"}
# Every other action reaches past the alert: it kills, isolates or runs a script.
ON_THE_ALERT_ALONE = re.compile(r"S1/alert/[A-Za-z0-9]+(/[A-Za-z0-9]+)*")


def classify(request: Request) -> Verdict:
    try:
        fields = fields_of(request)
    except UnreadableError as error:
        return Verdict("destructive", why=f"its GraphQL cannot be classified: {error}")
    names = frozenset(field.name for field in fields)
    if harm := next(filter(None, map(harm_of, fields)), None):
        # The tools that use this field only change alerts, so their place on an allowlist covers no more.
        beyond = {f"{TRIGGER}.beyondAlert" for field in fields if field.name == TRIGGER and harm_of(field)}
        return Verdict("destructive", names | beyond, harm)
    if any(field.operation is OperationType.MUTATION for field in fields):
        return Verdict("write", names, "it holds a mutation")
    return Verdict("read", names)


def fields_of(request: Request) -> list[RootField]:
    # A server may take a second query or other variables from the URL.
    if any(name != "opname" for name, _ in request.query):
        raise UnreadableError("the URL has parameters, and everything belongs in the body")
    return root_fields(request.json)


def changes_in(request: Request) -> list[RootField]:
    return [field for field in fields_of(request) if not _only_reads(field) and field.name != "__typename"]


def action_ids(field: RootField) -> list[Json]:
    """The ids of the actions of an `alertTriggerActions`. One that is missing is None."""
    actions = as_list(field.arguments.get("actions")) or [None]
    return [action.get("id") if isinstance(action, dict) else None for action in actions]


def _only_reads(field: RootField) -> bool:
    return field.operation is OperationType.QUERY and field.name not in {TRIGGER, *DELETES}


def harm_of(field: RootField) -> str | None:
    """Why the field is destructive, if it is."""
    if _only_reads(field):
        return None
    if field.operation is OperationType.SUBSCRIPTION:
        return "a subscription cannot be classified"
    if field.name in WRITES or field.name == "__typename":
        return None
    if field.name in DELETES:
        return f"{field.name} deletes"
    if field.name != TRIGGER:
        return f"the mutation {field.name} is not known to be harmless"
    for action_id in action_ids(field):
        if not isinstance(action_id, str):
            return "an action's id is missing"
        if not ON_THE_ALERT_ALONE.fullmatch(action_id):
            return f"the action {action_id[:80]!r} reaches beyond the alert"
    return None
