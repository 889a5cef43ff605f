"""What a newer document changes that its tools do not show: their ids, and the fields of their replies."""

from collections.abc import Iterator

from ...manifest.rules import matches, safety_rule
from ...manifest.types import (
    Manifest,
)
from ..operation_choice import Fault, selection_faults
from ..schemas.reply_keys import ReplyKeys
from ..tools import Compilation, Draft
from .comparison import Change, tier_range

_MAX_RENAMES = 10


def renames(newer: Compilation) -> tuple[list[Change], list[Fault]]:
    """`newer` kept the names of the vendor's own spec. Once it replaces that spec, its ids give them."""
    adopted = Compilation(newer.manifest, newer.document)
    names = {tool["uses"][0]: tool["name"] for tool in adopted.tools}
    same = [(tool, names[tool["uses"][0]]) for tool in newer.tools if tool["uses"][0] in names]
    changes = [
        Change("renamed", tool["name"], tool["uses"][0], tier_range(tool), f"becomes {name}")
        for tool, name in same
        if name != tool["name"]
    ]
    inherited = [draft for draft in newer.drafts if draft.known]
    if len(changes) > _MAX_RENAMES and not any(map(_keeps_its_id, inherited)):
        whole = (
            f"{newer.document.path.name} shares no operationId with this spec. In its place it would rename"
            f" {len(changes)} tools; as <VENDOR>_OPENAPI_SPEC it renames none."
        )
        return [], [(("spec",), whole)]
    return changes, list(selection_faults(newer.manifest, newer.operations))


def _keeps_its_id(draft: Draft) -> bool:
    own = draft.operation.operation_id
    return bool(own and draft.known and own == draft.known.operation.operation_id)


def new_secrets(newer: Compilation, older: Compilation | None) -> Iterator[Change]:
    """Reply fields that look secret, that no rule masks, and that `older` does not have there."""
    keys, old_keys = ReplyKeys(newer.document), older and ReplyKeys(older.document)
    tools = {tool["name"]: tool for tool in newer.tools}
    for draft in newer.drafts:
        if not draft.arguments:
            continue
        names = [
            name
            for name in keys.secret_looking([draft.operation])
            if not _is_handled(newer.manifest, draft, name)
        ]
        if names and old_keys and draft.known:
            had = {key.name for key in old_keys.of([draft.known.operation])}
            names = [name for name in names if name not in had]
        if names:
            tool, detail = tools[draft.name], f"not masked: {', '.join(sorted(names))}"
            yield Change("secret", tool["name"], tool["uses"][0], tier_range(tool), detail)


def _is_handled(manifest: Manifest, draft: Draft, name: str) -> bool:
    masks = [
        rule
        for rule in manifest.get("secrets", ())
        if "pairs" not in rule and name.lower() in map(str.lower, rule["fields"])
    ]
    return all(
        safety_rule(manifest, route.api, route.method, route.path).get("reveals")
        or any(matches(rule, route.api, route.method, route.path) for rule in masks)
        for route in draft.routes
    )
