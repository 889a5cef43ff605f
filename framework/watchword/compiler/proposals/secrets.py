"""Proposes masks, and the operations whose purpose is to hand out a credential."""

import re
from collections.abc import Sequence
from typing import cast

from ...manifest.types import Method, PagingRule, SafetyRule, SecretRule
from ...upstream.masking import Masks
from .fields import Described, Field
from .reads import exists_for_a_secret
from .secret_fields import is_masked, is_secret_by_name, secret_fields, secret_markers
from .wording import Wording, names_a_credential

# Documents leave fields out, so these are masked whether or not a reply is said to have them.
_ENDINGS = ("*password", "*passphrase", "*secret", "*api_key", "*private_key", "*secret_key", "*access_key")
_KINDS_OF_TOKEN = ("*access_token", "*refresh_token", "*auth_token", "*api_token", "*id_token")


def propose_masks(operations: Sequence[Described], paging: Sequence[PagingRule]) -> list[SecretRule]:
    """By name where no reply uses that name for anything else, and else by route and position."""
    cursors = _cursor_names(paging)
    # A mask on a cursor would end its list after one page.
    pages_by_token = any(map(Masks([{"fields": ["*token"]}]).is_secret_name, cursors))
    endings = [*_ENDINGS, *(_KINDS_OF_TOKEN if pages_by_token else ["*token"])]
    usual = Masks([{"fields": endings}])
    found = [(each, [f for f in secret_fields(each) if f.name not in cursors]) for each in operations]
    ordinary = {name for each, secrets in found for name in _other_names(each, secrets)}
    names: set[str] = set()
    positions: dict[str, set[str]] = {}
    for each, secrets in found:
        for field in (field for field in secrets if not is_masked(field, usual)):
            if is_secret_by_name(name := field.keys[-1]) and name not in ordinary:
                names.add(name)
            else:
                positions.setdefault(each.path, set()).add(field.position)
        # What is only ever sent is named too, so that it stays out of errors and of the trail.
        if (
            sent := {field.keys[-1] for field in _passwords_sent(each) if not is_masked(field, usual)}
            - ordinary
        ):
            positions.setdefault(each.path, set()).update(sent)
        if _may_list_credentials(each):
            positions.setdefault(each.path, set()).update(("key", "value"))
    paths: dict[tuple[str, ...], list[str]] = {}
    for path, own in sorted(positions.items()):
        paths.setdefault(tuple(sorted(own)), []).append(path)
    rules: list[SecretRule] = [{"fields": [*endings, *sorted(names)]}, *_pair_rules(operations, endings)]
    rules += ({"path": own, "fields": list(fields)} for fields, own in paths.items())
    return rules


def _pair_rules(operations: Sequence[Described], endings: list[str]) -> list[SecretRule]:
    """For a `value` whose neighbour marks it as secret, or names it, as in a list of settings."""
    paths: dict[tuple[str, tuple[str, ...]], set[str]] = {}
    for each in operations:
        for key, marker in secret_markers(each):
            paths.setdefault((key, (marker,) if marker else tuple(endings)), set()).add(each.path)
    return [
        {"path": sorted(own), "pairs": {"name": key, "value": "value"}, "fields": list(fields)}
        for (key, fields), own in sorted(paths.items())
    ]


def _passwords_sent(described: Described) -> list[Field]:
    return [field for field in described.body if field.keys and field.keywords.get("format") == "password"]


def _may_list_credentials(described: Described) -> bool:
    if described.has_described_reply or described.method == "DELETE" or _reveals(described):
        return False
    return names_a_credential(Wording.of(described.operation, described.path))


def _reveals(described: Described) -> bool:
    """Where the reply is not described, no mask can be trusted to cover the secret that it exists for."""
    is_open = not described.has_described_reply or any(field.path == "data" for field in described.leaves)
    return is_open and exists_for_a_secret(described, Wording.of(described.operation, described.path))


def _other_names(described: Described, secrets: list[Field]) -> set[str]:
    """A list of secrets goes by the same name as its items, so it does not count."""
    secret = {field.keys for field in secrets}
    return {field.name for field in described.reply_fields if field.keys not in secret}


def _cursor_names(paging: Sequence[PagingRule]) -> set[str]:
    places = [rule["next"] for rule in paging if "next" in rule]
    places += [rule["param"]["name"] for rule in paging if "param" in rule]
    return {name for place in places for name in re.split(r"[.\[\]]", place)}


def propose_reveals(operations: Sequence[Described]) -> list[SafetyRule]:
    paths: dict[str, list[str]] = {}
    for each in filter(_reveals, operations):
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
