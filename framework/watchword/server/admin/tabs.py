"""What the tabs about the policy show."""

import re
from collections.abc import Mapping
from copy import deepcopy
from itertools import groupby
from typing import Any

from ...gate.policy.decision import member_of
from ...gate.policy.inventory import KnownTool, find_tool
from ...gate.policy.model import ROLES, Member, Policy
from ...gate.policy.parsing import one_of, policy_from_json, split_groups
from ...gate.policy.selectors import Selection
from . import edits
from .context import AdminContext
from .layers import RULED_ROLES, Board, Layer

Context = dict[str, Any]
Query = Mapping[str, str]

ROWS = {
    "ceiling": "The server does not allow the tool's tier",
    "superadmin": "The caller is a SuperAdmin",
    "global-disabled": "The tool is off for everyone",
    "global-allowlist": "The tool is not on the global allowlist",
    "group-disabled": "One of the caller's groups turns it off",
    "role-disabled": "The caller's role turns it off",
    "group-allowlist": "It is on none of the groups' allowlists",
    "role-allowlist": "It is not on the role's allowlist",
    "reserved": "It is reserved for other groups",
    "role-tier": "Its tier is above the role's highest",
    "default": "Nothing denies it",
}
_CONFIRMED_VERBS = ("allowlist", "denylist", "remove-group")
_SUMMARY_LENGTH = 160


def global_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    return _layer_tab(office, policy, query, Layer(), [])


def roles_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    layer = Layer.named("roles", query.get("name", RULED_ROLES[0]))
    return _layer_tab(office, policy, query, layer, [Layer("roles", role) for role in RULED_ROLES])


def groups_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    names = {*policy.groups}
    names.update(group for member in policy.members.values() for group in member.groups)
    names.update(group for reservation in policy.reserved for group in reservation.groups)
    if not names:
        return {"layer": None, "cards": []}
    layer = Layer.named("groups", query.get("name", min(names)))
    layer = layer if layer.name in names else Layer("groups", min(names))
    return _layer_tab(office, policy, query, layer, [Layer("groups", name) for name in sorted(names)])


def preview_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    tenants = sorted({facts.tenant for tool in office.tools for facts in tool.by_tenant if facts.tenant})
    context: Context = {"rows": ROWS, "tenants": tenants, "decisions": {}}
    if query.get("tool"):
        try:
            role = one_of(query.get("role", policy.default_role), ROLES)
            member = Member("", role, tuple(split_groups(query.get("groups", ""))))
            tool = find_tool(office.tools, query["tool"])
            tenant = query.get("tenant", "")
            each = {} if tenant else tool.decide_each(policy, member)
            context["decisions"] = each or {tenant: tool.decide(policy, member, tenant)}
        except ValueError as error:
            context["error"] = str(error)
    return context


def users_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    holders = {member_of(policy, token.name).name for token in office.tokens.current() if not token.expired}
    return {"holders": holders, "unlisted": sorted(holders - policy.members.keys())}


def summary(tool: KnownTool) -> str:
    sentence = re.split(r"(?<=[a-z)\]]{2}\.)\s|\n", tool.description.strip(), maxsplit=1)[0]
    return sentence if len(sentence) <= _SUMMARY_LENGTH else f"{sentence[: _SUMMARY_LENGTH - 1]}…"


def _layer_tab(
    office: AdminContext, policy: Policy, query: Query, layer: Layer, peers: list[Layer]
) -> Context:
    board = Board(policy, layer)
    if query.get("confirm") in _CONFIRMED_VERBS:
        return {"layer": layer, "confirm": _impact(office, policy, board, query["confirm"])}
    tools = sorted(office.tools, key=_position)
    sections = [(key, [board.switch(tool) for tool in held]) for key, held in groupby(tools, _section)]
    listed = {tool.facts.name.lower() for tool in tools}
    return {
        "layer": layer,
        "rules": board.rules,
        "vendors": [
            (vendor, [(category, switches) for (_, category), switches in held])
            for vendor, held in groupby(sections, lambda section: section[0][0])
        ],
        "count_on": sum(switch.on for _, switches in sections for switch in switches),
        "beyond_ceiling": [
            tool.facts.tier for tool in tools if not tool.decide(None, Member("", "")).allowed
        ],
        "cards": [_card(office, policy, peer) for peer in peers],
        # Whatever has no switch of its own: patterns, and names of tools that this server lacks.
        "selectors": [
            (kind, selector.text)
            for kind, selection in (("allowed", board.rules.allowed), ("disabled", board.rules.disabled))
            for selector in selection or Selection()
            if selector.name not in listed
        ],
    }


def _section(tool: KnownTool) -> tuple[str, str]:
    return tool.facts.vendor, next(iter(tool.facts.tags), "Other")


def _position(tool: KnownTool) -> tuple[str, ...]:
    vendor, category = _section(tool)
    return vendor, category.lower(), category, tool.facts.name


def _card(office: AdminContext, policy: Policy, layer: Layer) -> Context:
    board = Board(policy, layer)
    members = [
        member
        for member in policy.members.values()
        if layer.name in (member.groups if layer.section == "groups" else [member.role])
    ]
    return {"name": layer.name, "on": len(board.names_on(office.tools)), "members": len(members)}


def _impact(office: AdminContext, policy: Policy, board: Board, verb: str) -> Context:
    form = {"do": verb, "section": board.layer.section, "name": board.layer.name}
    changed = policy_from_json(edits.apply(deepcopy(policy.document), form, office.tools))
    before, after = board.names_on(office.tools), Board(changed, board.layer).names_on(office.tools)
    return {"verb": verb, "on": sorted(after - before), "off": sorted(before - after), "rules": board.rules}
