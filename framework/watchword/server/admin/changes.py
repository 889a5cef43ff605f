"""From a posted form to a saved policy, by way of a question where the change reaches far."""

from dataclasses import dataclass

import anyio.to_thread

from ...errors import ConfigError
from ...gate.policy import lint
from ...gate.policy.membership import member_of
from ...gate.policy.model import ADMIN_ROLES, Policy
from ...gate.policy.parsing import policy_from_json
from ...gate.policy.saving import CHANGED_MEANWHILE, Refused, check_authority
from ...gate.policy.storage.history import differences
from .impact import Impact, impact_of
from .tabs import Tab, people
from .view import Draft, View


@dataclass(frozen=True)
class Question:
    draft: Draft
    impact: Impact
    differences: list[str]
    revision: str
    """Of the policy that it would make. The answer carries it back."""


@dataclass(frozen=True)
class Done:
    notice: str
    query: dict[str, str]
    """Of the page that follows."""


async def submit(view: View, tab: Tab) -> Question | Done:
    """Raises `Refused`, or ValueError for a mistake in the form."""
    context = view.context
    if context.policies.read_only:
        raise Refused(409, context.policies.read_only)
    if view["revision"] != view.policy.revision:
        raise Refused(412, CHANGED_MEANWHILE)
    draft = Draft(view)
    after, question = await anyio.to_thread.run_sync(_prepare, draft, tab)
    if question:
        return question
    changes_policy = after.revision != view.policy.revision
    if draft.revokes and not draft.blocks:
        # First, or the tokens would work for a moment without the denials of their owner's groups.
        await people.revoke_all(draft)
    if changes_policy:
        await context.save(view.visitor, lambda _: draft.document, {view["revision"]})
    if draft.revokes and draft.blocks:
        await people.revoke_all(draft)
    if not (changes_policy or draft.revokes):
        return Done("Nothing changed: the policy said that already.", draft.shown_after)
    return Done(" ".join(["Saved. It holds from the next call.", *draft.notes]), draft.shown_after)


def _prepare(draft: Draft, tab: Tab) -> tuple[Policy, Question | None]:
    view, before = draft.view, draft.view.policy
    if tab.edit is None:
        raise ValueError("The form asks for no known change")
    try:
        tab.edit(draft)
        after = policy_from_json(draft.document)
    except ConfigError as error:
        raise ValueError(str(error)) from None
    check_authority(view.visitor.principal, before, after)
    if member_of(after, view.visitor.principal).role not in ADMIN_ROLES:
        raise ValueError("That would lock you out. Another administrator can make this change")
    if view["confirmed"] == after.revision or (after.revision == before.revision and not draft.revokes):
        return after, None
    draft.warnings += _new_warnings(before, after, has_issuer=view.context.oidc is not None)
    impact = impact_of(draft, after)
    if draft.must_ask or draft.warnings or view["review"] or impact.is_wide:
        return after, Question(draft, impact, differences(before, after), after.revision)
    return after, None


def _new_warnings(before: Policy, after: Policy, *, has_issuer: bool) -> list[str]:
    known = {finding.message for finding in lint.too_few_approvers(before)}
    found = dict.fromkeys(finding.message for finding in lint.too_few_approvers(after))
    warnings = [f"The group {message}." for message in found if message not in known and not has_issuer]
    if after.grants_tenants and not before.grants_tenants:
        warnings.append(
            "This is the first grant of tenants. From now on, everyone reaches only what is granted."
        )
    if before.grants_tenants and not after.grants_tenants:
        warnings.append("This was the last grant of tenants. From now on, everyone reaches every tenant.")
    return warnings
