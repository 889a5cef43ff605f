"""Proposes masks, and the operations whose purpose is to hand out a credential."""

from collections.abc import Sequence
from typing import cast

from ...manifest.types import Method, SafetyRule, SecretRule
from ..openapi.document import Document
from ..schemas.reply_keys import ReplyKeys
from .fields import Described
from .reads import exists_for_a_secret, names_a_credential
from .wording import Wording


def propose_masks(document: Document, operations: Sequence[Described]) -> list[SecretRule]:
    """A rule for each first segment of a path: a mask also stops filters that name its field."""
    groups: dict[str, list[Described]] = {}
    for each in operations:
        base = each.operation.base_path
        groups.setdefault(f"{base}/{each.path.removeprefix(base).split('/')[1]}/**", []).append(each)
    keys = ReplyKeys(document)
    rules: list[SecretRule] = [{"fields": ["*password", "*secret", "*token", "*api_key", "*private_key"]}]
    rules += [
        {"path": path, "fields": names}
        for path, group in sorted(groups.items())
        if (names := sorted(keys.secret_looking(each.operation for each in group)))
    ]
    unknown = [
        each.path
        for each in operations
        if not each.has_described_reply and names_a_credential(Wording.of(each.operation, each.path))
    ]
    return (
        [*rules, {"path": sorted(set(unknown)), "fields": ["key", "secret", "token"]}] if unknown else rules
    )


def propose_reveals(operations: Sequence[Described]) -> list[SafetyRule]:
    """Where the reply is not described, no mask can be trusted to cover the secret that it exists for."""
    paths: dict[str, list[str]] = {}
    for each in operations:
        is_open = not each.has_described_reply or any(f.path == "data" for f in each.leaves)
        if is_open and exists_for_a_secret(each, Wording.of(each.operation, each.path)):
            paths.setdefault(each.method, []).append(each.path)
    why = "it hands out a credential"
    return [
        {
            "method": cast(Method, method),
            "tier": "destructive",
            "reveals": True,
            "why": why,
            "path": sorted(own),
        }
        for method, own in sorted(paths.items())
    ]
