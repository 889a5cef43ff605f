"""What the tabs Global, By Role and By Group show."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from ....gate.policy.fields import group_name, one_of
from ....gate.policy.inventory import KnownTool
from ....gate.policy.model import ROLES, Member
from ....gate.policy.selectors import Selection, Selector
from ..switches import Layer, Switches, ruled_roles
from ..view import Values, View

_SELECTOR_SIGNS = re.compile(r"[:*?\[]")


def show_global(view: View) -> Values:
    return _show(view, Layer(), [])


def show_role(view: View) -> Values:
    roles = ruled_roles(view.policy)
    layer = Layer("roles", one_of(view["name"] or roles[0], roles))
    peers = [Layer("roles", role) for role in roles]
    return _show(view, layer, peers) | {"is_own_role": layer.name not in ROLES}


def show_group(view: View) -> Values:
    if not (view["name"] or view.groups):
        return {"layer": None, "cards": []}
    layer = Layer("groups", group_name(view["name"] or view.groups[0]))
    # Never another group in its place, or the next click would change that one.
    for problem in view.unknown_groups([layer.name]):
        raise ValueError(problem)
    return _show(view, layer, [Layer("groups", name) for name in view.groups])


def find_tools(tools: Sequence[KnownTool], text: str) -> set[str]:
    """The names of the tools that have the most of these words, and fit every selector among them.

    A comma separates searches whose results are added up.
    """
    parts = [part for part in re.sub(r"\s*:\s*", ":", text.casefold()).split(",") if part.strip()]
    return {name for part in parts or [""] for name in _find(tools, part.split())}


def _find(tools: Sequence[KnownTool], terms: list[str]) -> list[str]:
    words = [term for term in terms if not _SELECTOR_SIGNS.search(term)]
    if selectors := [term for term in terms if term not in words]:
        fitting = []
        with suppress(ValueError):  # It is still being typed.
            selector = Selector(" ".join(selectors))
            fitting = [tool for tool in tools if any(map(selector.matches, tool.by_tenant))]
        tools = fitting
    scores = {}
    for tool in tools:
        facts = tool.facts
        text = " ".join((facts.name, facts.vendor, facts.tier, *facts.tags, tool.summary)).casefold()
        scores[facts.name] = sum(word.removesuffix("s") in text for word in words)
    best = max([*scores.values(), bool(words)])
    return [name for name, score in scores.items() if score == best]


def _show(view: View, layer: Layer, peers: list[Layer]) -> Values:
    switches = Switches(view.policy, layer)
    tools = sorted(view.tools, key=_position)
    sections = [(key, [switches.switch(tool) for tool in held]) for key, held in groupby(tools, _section)]
    listed = {tool.facts.name.lower() for tool in tools}
    members = Counter(
        name
        for member in view.people.values()
        for name in (member.groups if layer.section == "groups" else [member.role])
    )
    return {
        "layer": layer,
        "rules": switches.rules,
        "vendors": [
            (vendor, [(category, switches) for (_, category), switches in held])
            for vendor, held in groupby(sections, lambda section: section[0][0])
        ],
        "count_on": sum(switch.on for _, switches in sections for switch in switches),
        "beyond_ceiling": [tool.facts.tier for tool in tools if not any(tool.open_to(None, Member("", "")))],
        "cards": [
            (peer.name, len(Switches(view.policy, peer).names_on(tools)), members[peer.name])
            for peer in peers
        ],
        # Whatever has no switch of its own: patterns, and names of tools that this server lacks.
        "selectors": [
            (kind, selector.text)
            for kind, selection in (
                ("allowed", switches.rules.allowed),
                ("disabled", switches.rules.disabled),
            )
            for selector in selection or Selection()
            if selector.name not in listed
        ],
    }


def _section(tool: KnownTool) -> tuple[str, str]:
    return tool.facts.vendor, next(iter(tool.facts.tags), "Other")


def _position(tool: KnownTool) -> tuple[str, ...]:
    vendor, category = _section(tool)
    return vendor, category.lower(), category, tool.facts.name
