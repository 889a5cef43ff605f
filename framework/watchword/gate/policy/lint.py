"""Mistakes in a policy that is well formed: it says something that has no effect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import filter as matching
from typing import Literal

from ...errors import did_you_mean
from ...files.documents import Where
from ...manifest.catalog import SEARCH_MODE_TOOLS
from ...tiers import TIERS
from .decision import decide
from .membership import UNNAMED_TENANT, member_of
from .model import SUPERADMIN, Member, Policy
from .selectors import FRAMEWORK, Selection, Selector, ToolFacts, tag_slug


@dataclass(frozen=True)
class Finding:
    level: Literal["error", "warning"]
    where: Where
    message: str


def check(policy: Policy, tools: Sequence[ToolFacts], *, has_issuer: bool = False) -> list[Finding]:
    """With an identity provider, a group's people need not be listed under `members`."""
    findings = [*_unused(policy), *_stray_groups(policy)]
    findings += [] if has_issuer else [*_empty_groups(policy), *too_few_approvers(policy)]
    findings += _unfitting_grants(policy, {(tool.tenant or UNNAMED_TENANT).lower() for tool in tools})
    for where, selection, favoured in _lists(policy):
        for index, selector in enumerate(selection):
            matched = [tool for tool in tools if selector.matches(tool)]
            if where[0] in ("rules", "budgets") and {tool.vendor for tool in matched} == {FRAMEWORK}:
                message = (
                    f"{selector.text!r} can never apply: {where[0]} see its inner calls. Disable it instead"
                )
                findings.append(Finding("warning", [*where, index], message))
            elif not matched:
                findings.append(_unmatched([*where, index], selector, tools))
            elif favoured:
                decisions = [decide(*favoured, tool, frozenset(TIERS)) for tool in matched]
                if not any(decision.allowed for decision in decisions):
                    why = f"{decisions[0].reason} (row {decisions[0].rule})"
                    if where[0] == "groups" and decisions[0].rule == "global-disabled":
                        why += ". To keep a tool for one group, use `reserved` instead"
                    message = f"{selector.text!r} can never apply: {why}"
                    findings.append(Finding("warning", [*where, index], message))
    return findings


def _lists(policy: Policy) -> Iterator[tuple[Where, Selection, tuple[Policy, Member] | None]]:
    """Each list of selectors and, if it grants, the best-placed caller that it could grant to."""
    unreserved = replace(policy, reserved=(), grants_tenants=False)
    any_role = replace(unreserved, roles={})
    yield ["globallyDisabled"], policy.globally_disabled, None
    yield ["globallyEnabled"], policy.globally_enabled, None
    for section, entries in (("roles", policy.roles), ("groups", policy.groups)):
        for name, rules in entries.items():
            yield [section, name, "disabledTools"], rules.disabled, None
            favoured = (
                (unreserved, Member("", name))
                if section == "roles"
                else (any_role, Member("", "OrgAdmin", (name,)))
            )
            yield [section, name, "allowedTools"], rules.allowed or Selection(), favoured
    for section, limits in (("rules", policy.rules), ("budgets", policy.budgets)):
        for index, limit in enumerate(limits):
            yield [section, index, "tools"], limit.tools, None
    for index, reservation in enumerate(policy.reserved):
        yield ["reserved", index, "tools"], reservation.tools, (any_role, Member("", "OrgAdmin"))


def _unmatched(where: Where, selector: Selector, tools: Sequence[ToolFacts]) -> Finding:
    if selector.name in SEARCH_MODE_TOOLS:
        return Finding("warning", where, f"{selector.text!r} can never apply: policy sees the inner tool")
    message = f"{selector.text!r} matches no tool."
    if selector.terms("tenant") and not any(tool.tenant for tool in tools):
        return Finding("warning", where, f"{message} Set WATCHWORD_VENDORS to check tenants' names.")
    if len(selector.terms("name")) > 1:
        return Finding("error", where, f"{message} Terms must all match: give each name its own list item.")
    known = {
        "name": {tool.name for tool in tools},
        "vendor": {tool.vendor for tool in tools},
        "tenant": {tool.tenant for tool in tools if tool.tenant},
        "tag": {tag_slug(tag) for tool in tools for tag in tool.tags},
    }
    for kind, values in known.items():
        message += "".join(did_you_mean(term, values) for term in selector.terms(kind) if term not in values)
    return Finding("error", where, message)


def _unused(policy: Policy) -> Iterator[Finding]:
    mode = policy.document["newToolAction"]
    idle = "globallyDisabled" if policy.strict else "globallyEnabled"
    for index, text in enumerate(policy.document[idle]):
        yield Finding("warning", [idle, index], f"{text!r} does not apply while newToolAction is {mode}")
    if policy.document["roles"].get(SUPERADMIN):
        yield Finding("warning", ["roles", SUPERADMIN], "can never apply: SuperAdmin bypasses the policy")
    if policy.default_role == SUPERADMIN:
        yield Finding("warning", ["defaultRole"], "every caller not under `members` bypasses the policy")


def _empty_groups(policy: Policy) -> Iterator[Finding]:
    joined = {group for member in policy.members.values() for group in member.groups}
    mentions: list[tuple[Where, str]] = [(["groups", name], name) for name in policy.groups]
    for index, reservation in enumerate(policy.reserved):
        mentions += [(["reserved", index, "groups"], name) for name in reservation.groups]
    for where, name in mentions:
        # A policy with no members yet is a template.
        if policy.members and name not in joined:
            yield Finding("warning", where, f"no member is in group {name!r}.{did_you_mean(name, joined)}")


def too_few_approvers(policy: Policy) -> Iterator[Finding]:
    """Among `members`. Those who are blocked or have ended are in no group."""
    members = [member_of(policy, name) for name in policy.members] if policy.has_approvers else []
    for section, limits in (("rules", policy.rules), ("budgets", policy.budgets)):
        for index, limit in enumerate(limits):
            count = len({member.person for member in members if not set(limit.by).isdisjoint(member.groups)})
            if limit.by and count < 2:
                message = (
                    f"{' or '.join(limit.by)} has {('no members', 'one member')[count]}. Nobody can approve"
                    " their own request, and there is no override, so give it at least two"
                )
                yield Finding("warning", [section, index, "by"], message)


def _stray_groups(policy: Policy) -> Iterator[Finding]:
    """A mistyped group loses its member the real one's grants, and spares them its denials."""
    known = policy.group_names
    conditions = " ".join(
        str(each.get("when", "")) for key in ("rules", "budgets") for each in policy.document[key]
    )
    for member in policy.members.values():
        for index, name in enumerate(member.groups):
            if name not in known and f'"{name}"' not in conditions.replace("'", '"'):
                message = f"the policy names the group {name!r} nowhere else.{did_you_mean(name, known)}"
                yield Finding("warning", ["members", member.name, "groups", index], message)


def _unfitting_grants(policy: Policy, tenants: set[str]) -> Iterator[Finding]:
    hint = " Set WATCHWORD_VENDORS to check tenants' names." if tenants <= {UNNAMED_TENANT} else ""
    for section in ("roles", "groups", "members"):
        for name, entry in policy.document[section].items():
            for index, grant in enumerate(entry.get("tenants", ())):
                if not matching(tenants, grant):
                    message = f"{grant!r} fits no tenant.{hint or did_you_mean(grant, tenants)}"
                    yield Finding("warning", [section, name, "tenants", index], message)
