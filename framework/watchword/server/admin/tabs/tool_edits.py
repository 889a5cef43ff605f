"""The changes that the tabs Global, By Role and By Group make."""

from ....gate.policy.fields import checked_name, group_name, one_of
from ....gate.policy.inventory import KnownTool, find_tool
from ....gate.policy.model import ROLES
from ....gate.policy.parsing import policy_from_json
from ....gate.policy.selectors import Selection, Selector
from ....values import Json
from ..switches import Layer, Switches, ruled_roles
from ..view import Draft, View, put, put_tenants

_MOST_NAMED = 5


def edit(draft: Draft) -> None:
    view, verb = draft.view, draft.verb
    if verb in ("add-role", "add-group"):
        _add_layer(draft)
        return
    layer = draft.layer = _layer(view)
    draft.shown_after = {"name": layer.name} if layer.section else {}
    match verb:
        case "on" | "off":
            _switch(draft, layer, find_tool(view.tools, draft.subject), on=verb == "on")
        case "allowlist" | "denylist":
            _set_mode(draft, layer, allowlist=verb == "allowlist")
        case "add-allowed" | "add-disabled":
            _add_selectors(draft, layer, verb.removeprefix("add-"))
        case "remove-allowed" | "remove-disabled":
            draft.question = f"Remove the selector {draft.subject} for {layer.title}?"
            draft.meant = view.names_in([draft.subject])
            _remove(_list(draft, layer, verb.removeprefix("remove-")), draft.subject)
        case "settings" if layer.section:
            _set_settings(draft, layer)
        case "remove" if layer.section:
            _remove_layer(draft, layer)
        case _:
            raise ValueError("The form asks for no known change")
    if layer.section and (rules := draft.document[layer.section].get(layer.name)):
        put(rules, "disabledTools", rules.get("disabledTools", []))


def _layer(view: View) -> Layer:
    if view["section"] == "roles":
        return Layer("roles", one_of(view["name"], ruled_roles(view.policy)))
    return Layer("groups", group_name(view["name"])) if view["section"] == "groups" else Layer()


def _add_layer(draft: Draft) -> None:
    view, is_role = draft.view, draft.verb == "add-role"
    name = (checked_name if is_role else group_name)(view["new"])
    if name.casefold() in map(str.casefold, view.policy.role_names if is_role else view.groups):
        raise ValueError(f"There is a {'role' if is_role else 'group'} {name} already")
    draft.document["roles" if is_role else "groups"][name] = {"maxTier": "read"} if is_role else {}
    draft.question, draft.shown_after = f"Add {name}?", {"name": name}


def _remove_layer(draft: Draft, layer: Layer) -> None:
    document = draft.document
    holders = [
        name
        for section in ("members", "groups")
        for name, entry in document[section].items()
        if entry.get("orgRole") == layer.name
    ] + ["the default role"] * (document["defaultRole"] == layer.name)
    if layer.section == "roles" and layer.name not in ROLES:
        if holders:
            raise ValueError(f"The role {layer.name} is still in use: {', '.join(holders[:_MOST_NAMED])}")
        draft.layer = None
    document[layer.section].pop(layer.name, None)
    draft.question, draft.must_ask, draft.shown_after = f"Remove the rules of {layer.title}?", True, {}


def _set_settings(draft: Draft, layer: Layer) -> None:
    view, rules = draft.view, _rules(draft, layer)
    draft.question = f"Change the settings of {layer.title}?"
    if layer.section == "groups":
        # Its people may come from the identity provider, and so cannot be counted here.
        draft.must_ask = view["role"] != rules.get("orgRole", "")
        put(rules, "orgRole", view["role"])
    elif view["tier"] != view.policy.max_tier(layer.name):
        rules["maxTier"] = view["tier"]
    if "tenants" in view.fields:
        put_tenants(rules, view["tenants"])


def _set_mode(draft: Draft, layer: Layer, allowlist: bool) -> None:
    view, draft.must_ask = draft.view, True
    if layer.section:
        draft.question = f"Switch {layer.title} to {'an allowlist' if allowlist else 'a denylist'}?"
        if allowlist:
            _rules(draft, layer).setdefault("allowedTools", [])
        elif _rules(draft, layer).pop("allowedTools", None):
            draft.warnings.append("The allowlist is discarded.")
        return
    draft.document["newToolAction"] = "disabled" if allowlist else "enabled"
    draft.question = f"Make new tools {draft.document['newToolAction']} by default?"
    draft.notes.append("Both global lists are kept, so switching back restores what you had.")
    off, on = (view.tools_in(each) for each in (view.policy.globally_disabled, view.policy.globally_enabled))
    if allowlist and (back := [tool.facts.name for tool in off if tool in on]):
        draft.warnings.append(
            f"You turned these off, and the allowlist turns them on again: {', '.join(back)}."
        )


def _add_selectors(draft: Draft, layer: Layer, kind: str) -> None:
    view = draft.view
    texts, selectors = view.selectors(view["selector"]), _list(draft, layer, kind)
    for text in texts:
        _remove(selectors, text)
        selectors.append(text)
    draft.question = f"Turn {'on' if kind == 'allowed' else 'off'} {', '.join(texts)} for {layer.title}?"
    matched = view.tools_in(Selection(map(Selector, texts)))
    draft.meant = {tool.facts.name for tool in matched}
    if kind == "allowed":
        switches = Switches(policy_from_json(draft.document), layer)
        denied = [switch for switch in map(switches.switch, matched) if not switch.on]
        reasons = [
            f"{each.tool.facts.name} stays off. {each.note or 'It is turned off here'}." for each in denied
        ]
        if denied and len(denied) == len(matched):
            raise ValueError(reasons[0])
        more = [f"So do {len(reasons) - _MOST_NAMED} more."] if len(reasons) > _MOST_NAMED else []
        draft.warnings += reasons[:_MOST_NAMED] + more


def _switch(draft: Draft, layer: Layer, tool: KnownTool, on: bool) -> None:
    """Takes the tool off the list that is in the way. If that is not enough, puts it on the other."""
    switches, name, state = Switches(draft.view.policy, layer), tool.facts.name, "on" if on else "off"
    draft.question, draft.meant = f"Turn {state} {name} for {layer.title}?", {name}
    switch, has_allowlist = switches.switch(tool), switches.rules.allowed is not None
    in_force = {"allowed": has_allowlist, "disabled": bool(layer.section) or not has_allowlist}
    in_the_way, other = ("disabled", "allowed") if on else ("allowed", "disabled")
    for kind, change in ((in_the_way, _remove), (other, list.append)):
        if in_force[kind] and switch.on != on and not switch.locked:
            change(_list(draft, layer, kind), name)
            switch = Switches(policy_from_json(draft.document), layer).switch(tool)
    if switch.on != on:
        raise ValueError(f"{name} cannot be turned {state} here. {switch.note}")
    if on and switch.note:
        draft.notes.append(f"{name}: {switch.note}.")


def _rules(draft: Draft, layer: Layer) -> Json:
    return draft.document[layer.section].setdefault(layer.name, {})


def _list(draft: Draft, layer: Layer, kind: str) -> list[str]:
    selectors: list[str] = (
        _rules(draft, layer).setdefault(f"{kind}Tools", [])
        if layer.section
        else draft.document["globallyEnabled" if kind == "allowed" else "globallyDisabled"]
    )
    return selectors


def _remove(selectors: list[str], text: str) -> None:
    selectors[:] = [each for each in selectors if each.lower() != text.lower()]
