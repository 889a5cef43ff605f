"""What a newer document changes that its tools do not show: their ids, and the fields of their replies."""

from collections.abc import Iterator

from ...manifest.rules import matches, safety_rule
from ...manifest.types import (
    Manifest,
)
from ...upstream.masking import Masks
from ..operation_choice import Fault, selection_faults
from ..proposals.fields import Field
from ..proposals.secret_fields import is_masked, secret_fields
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
    tools = {tool["name"]: tool for tool in newer.tools}
    for draft in newer.drafts:
        if not draft.arguments:
            continue
        known = older.described(draft.known.operation).reply_fields if older and draft.known else []
        had = {field.keys for field in known}
        names = {
            field.keys[-1]
            for field in secret_fields(newer.described(draft.operation))
            if field.keys not in had and not _is_handled(newer.manifest, draft, field)
        }
        if names:
            tool, detail = tools[draft.name], f"not masked: {', '.join(sorted(names))}"
            yield Change("secret", tool["name"], tool["uses"][0], tier_range(tool), detail)


def _is_handled(manifest: Manifest, draft: Draft, field: Field) -> bool:
    return all(
        safety_rule(manifest, *route).get("reveals")
        or is_masked(field, Masks(rule for rule in manifest.get("secrets", ()) if matches(rule, *route)))
        for route in draft.routes
    )
