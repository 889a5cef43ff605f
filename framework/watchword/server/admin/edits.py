"""The changes that the page makes to a policy's JSON. Each raises ValueError for one it cannot make."""

from collections.abc import Mapping, Sequence

from ...gate.policy.inventory import KnownTool, find_tool
from ...gate.policy.parsing import checked_name, policy_from_json, split_groups
from ...gate.policy.selectors import Selector
from ...values import Json
from .layers import Board, Layer


def apply(document: Json, form: Mapping[str, str], tools: Sequence[KnownTool]) -> Json:
    """Make the change that a form asks for. Its `do` is a verb, then a space and any subject."""
    verb, _, subject = form.get("do", "").partition(" ")
    layer = Layer.named(form.get("section", ""), form.get("name", ""))
    match verb:
        case "on" | "off":
            _set_tool(document, layer, find_tool(tools, subject), on=verb == "on")
        case "allowlist" | "denylist":
            _set_mode(document, layer, allowlist=verb == "allowlist")
        case "add-allowed" | "add-disabled":
            selector = Selector(form.get("selector", ""))
            if not any(selector.matches(facts) for tool in tools for facts in tool.by_tenant):
                raise ValueError(f"{selector.text!r} matches no tool on this server")
            selectors = _list(document, layer, verb.removeprefix("add-"))
            _remove(selectors, selector.text)
            selectors.append(selector.text)
        case "remove-allowed" | "remove-disabled":
            _remove(_list(document, layer, verb.removeprefix("remove-")), subject)
        case "max-tier" if layer.section == "roles":
            _rules(document, layer)["maxTier"] = form.get("tier", "")
        case "add-group" if layer.section == "groups":
            _rules(document, layer)
        case "remove-group" if layer.section == "groups":
            document["groups"].pop(layer.name, None)
        case "member" | "add-member":
            name = checked_name(form.get("member", ""))
            if verb == "add-member" and listed_name(document, name) in document["members"]:
                raise ValueError(f"{name} is already a member: change their row instead")
            groups = split_groups(form.get("groups", ""))
            set_member(document, name, {"orgRole": form.get("role", ""), "groups": groups})
        case "remove-member":
            document["members"].pop(listed_name(document, form.get("member", "")), None)
        case "default-role":
            document["defaultRole"] = form.get("role", "")
        case _:
            raise ValueError("The form asks for no known change")
    if (
        layer.section
        and (rules := document[layer.section].get(layer.name))
        and not rules.get("disabledTools")
    ):
        rules.pop("disabledTools", None)
    return document


def set_member(document: Json, name: str, fields: Mapping[str, Json]) -> Json:
    """A field that is left out keeps its value."""
    document["members"].setdefault(listed_name(document, name), {}).update(fields)
    return document


def listed_name(document: Json, name: str) -> str:
    """The name as the policy spells it, if it is listed. Names that differ only by case are one person."""
    folded = name.strip().casefold()
    return next((listed for listed in document["members"] if listed.casefold() == folded), name.strip())


def _set_mode(document: Json, layer: Layer, allowlist: bool) -> None:
    if not layer.section:
        document["newToolAction"] = "disabled" if allowlist else "enabled"
    elif allowlist:
        _rules(document, layer).setdefault("allowedTools", [])
    else:
        _rules(document, layer).pop("allowedTools", None)


def _set_tool(document: Json, layer: Layer, tool: KnownTool, on: bool) -> None:
    board, name = Board(policy_from_json(document), layer), tool.facts.name
    switch, allowed = board.switch(tool), board.rules.allowed
    if switch.on == on:
        return
    if switch.locked:
        raise ValueError(f"{name} cannot be turned {'on' if on else 'off'} here. {switch.note}")
    if on:
        if allowed is None or layer.section:
            _remove(_list(document, layer, "disabled"), name)
        if allowed is not None and not any(facts in allowed for facts in tool.by_tenant):
            _list(document, layer, "allowed").append(name)
    else:
        if allowed is not None:
            _remove(_list(document, layer, "allowed"), name)
        if allowed is None or any(map(allowed.pattern_for, tool.by_tenant)):
            if allowed is not None and not layer.section:
                raise ValueError(f"{name} cannot be turned off here: a selector turns it on")
            _list(document, layer, "disabled").append(name)


def _rules(document: Json, layer: Layer) -> Json:
    return document[layer.section].setdefault(layer.name, {})


def _list(document: Json, layer: Layer, kind: str) -> list[str]:
    selectors: list[str] = (
        _rules(document, layer).setdefault(f"{kind}Tools", [])
        if layer.section
        else document["globallyEnabled" if kind == "allowed" else "globallyDisabled"]
    )
    return selectors


def _remove(selectors: list[str], text: str) -> None:
    selectors[:] = [each for each in selectors if each.lower() != text.lower()]
