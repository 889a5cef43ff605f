"""Changing the policy: checked, audited and atomic."""

import asyncio
from collections.abc import Callable
from copy import deepcopy

from ...errors import ConfigError
from ...values import Json
from ..audit import AuditInDoubt, AuditUnavailable, Record, Trail
from ..identity.principal import Principal
from .membership import member_of
from .model import ADMIN_ROLES, SUPERADMIN, Policy
from .parsing import parse_policy, policy_from_json
from .storage.history import update_record
from .storage.store import StoredPolicy
from .storage.writing import text_for

Change = Callable[[Json], Json]
"""From a copy of the stored policy's JSON to the new policy's."""

_TRIES = 20
CHANGED_MEANWHILE = "Someone else changed the policy since you loaded it"


class Refused(Exception):
    """Nothing was changed. `status` is the HTTP status that says why."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


async def save(
    store: StoredPolicy,
    trail: Trail,
    caller: Principal,
    change: Change,
    expected: set[str] | None = None,
    *,
    as_operator: bool = False,
) -> Policy:
    """Applies a change to a revision in `expected`, or to any. It is on record before it holds.

    The operator, who runs commands beside the stored policy, needs no role in it.
    """
    if store.read_only:
        raise Refused(409, store.read_only)

    def prepare(text: str) -> tuple[Policy, str, Record]:
        before = _stored(text, store.source)
        if expected is not None and before.revision not in expected:
            raise Refused(412, CHANGED_MEANWHILE)
        after = _changed(before, change, store.check)
        if not as_operator:
            check_authority(caller, before, after)
        return after, _as_text(text, before, after, store.source), update_record(caller.name, before, after)

    try:
        async with store.editing():
            for _ in range(_TRIES):
                text = await store.text_to_edit(trail)
                # The slow work is done outside the transaction, which every audited write waits for.
                after, new_text, record = await asyncio.to_thread(prepare, text)
                if await store.replace_text(trail, text, new_text, record):
                    return after
    except AuditInDoubt as error:
        raise Refused(503, f"The policy may or may not have been saved: {error}") from None
    except AuditUnavailable as error:
        raise Refused(503, f"The policy was not saved, since that cannot be recorded: {error}") from None
    except (ConfigError, OSError) as error:
        raise Refused(503, f"The policy was not saved: {error}") from None
    raise Refused(412, CHANGED_MEANWHILE)


def _stored(text: str, source: str) -> Policy:
    try:
        return parse_policy(text, source)
    except ConfigError as error:
        raise Refused(409, f"Fix the stored policy first, so that no edit is lost: {error}") from None


def _changed(before: Policy, change: Change, check: Callable[[Policy], None]) -> Policy:
    try:
        check(after := policy_from_json(change(deepcopy(before.document))))
        return after
    except (ConfigError, ValueError) as error:
        raise Refused(400, str(error)) from None


def check_authority(caller: Principal, before: Policy, after: Policy) -> None:
    role = member_of(before, caller).role
    if role not in ADMIN_ROLES:
        raise Refused(403, "Only an OrgAdmin or a SuperAdmin changes the policy")
    if role != SUPERADMIN and _superadmins(before, after) != _superadmins(after, before):
        raise Refused(403, "Only a SuperAdmin makes, changes or unmakes a SuperAdmin")


def _superadmins(policy: Policy, other: Policy) -> dict[str, Json]:
    """Their whole entries, since a new `subject` would hand the role to someone else."""
    entries = policy.document["members"]
    names = {"", *entries, *other.members}  # No member's name is empty, so that stands for the unlisted.
    return {
        name: (entries.get(name), role)
        for name in names
        if SUPERADMIN in (role := member_of(policy, name).role, entries.get(name, {}).get("orgRole"))
    }


def _as_text(text: str, before: Policy, policy: Policy, source: str) -> str:
    try:
        new_text = text_for(policy, before, text, source)
    except ValueError as error:
        raise Refused(400, str(error)) from None
    if new_text is None:
        raise Refused(409, "This change cannot be written into the policy's YAML: edit it by hand")
    return new_text
