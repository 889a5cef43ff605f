"""Proposes tiers and masks from a document's wording. Only a guess that tightens is ever applied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...manifest.rules import path_matches
from ...tiers import Tier
from ...values import Json
from ..names import snake_case
from ..openapi.document import Document
from ..openapi.parameters import PATH_PARAMETER
from ..schemas.reply_keys import CREDENTIAL, ReplyKeys
from .fields import Described

_READS = "search|query|list|get|find|fetch|lookup|count|view|index|describe|preview|render|validate"
_CHANGES = (
    "create|add|update|edit|set|enable|disable|start|stop|restart|reboot|toggle|logout|send|upload|import"
    "|save|approve|cancel|rotate|regenerate|trigger|execute"
)
_DESTROYS = (
    "delete|remove|destroy|purge|wipe|erase|drop|truncate|prune|revoke|reset|terminate|kill|shutdown"
    "|isolate|quarantine|uninstall|decommission|restart|reboot"
)


@dataclass(frozen=True)
class TierGuess:
    method: str
    path: str
    tier: Tier
    why: str


def guess_higher_tiers(operations: Sequence[Described]) -> list[TierGuess]:
    guesses = []
    for each in operations:
        reading, verbs = each.method in ("GET", "HEAD", "OPTIONS"), _verbs(each)
        if each.method == "DELETE":
            continue
        if reading and _first(_READS, verbs[1:]):
            continue
        if verb := _first(_DESTROYS, verbs if reading else verbs + _name_words(each)):
            guesses.append(TierGuess(each.method, each.path, "destructive", f"it seems to {verb} something"))
        elif reading and (verb := _first(_CHANGES, verbs)):
            guesses.append(TierGuess(each.method, each.path, "write", f"it seems to {verb} something"))
        elif each.method == "POST" and _ends_in_credential(each):
            guesses.append(TierGuess(each.method, each.path, "destructive", "it seems to issue a credential"))
    return guesses


def guess_reads(operations: Sequence[Described]) -> list[TierGuess]:
    """POSTs that look like reads. A rule that would cover another POST as well is not offered."""
    posts = [each for each in operations if each.method == "POST"]
    raised = {guess.path for guess in guess_higher_tiers(posts)}
    return [
        TierGuess("POST", each.path, "read", f"it seems only to {verb}")
        for each in posts
        if (verb := reading_verb(each))
        and each.path not in raised
        and sum(path_matches(each.path, other.path) for other in posts) == 1
    ]


def reading_verb(each: Described) -> str | None:
    """The word that makes a POST look like a read."""
    verb = _first(_READS, _verbs(each)) or _first("search|query", _name_words(each))
    return None if _first(_CHANGES, _verbs(each)) else verb


def guess_secrets(document: Document, operations: Sequence[Described]) -> list[Json]:
    """A rule for each first segment of a path: a mask also stops filters that name its field."""
    groups: dict[str, list[Described]] = {}
    for each in operations:
        base = each.operation.base_path
        groups.setdefault(f"{base}/{each.path.removeprefix(base).split('/')[1]}/**", []).append(each)
    keys = ReplyKeys(document)
    rules: list[Json] = [
        {"path": path, "fields": names}
        for path, group in groups.items()
        if (names := sorted(keys.secret_looking(each.operation for each in group)))
    ]
    rules += [
        {"method": each.method, "path": each.path, "fields": ["key", "secret", "token"]}
        for each in operations
        # The document does not say what it returns.
        if _ends_in_credential(each) and each.method != "DELETE" and len(each.fields) <= 1
    ]
    return sorted(rules, key=lambda rule: rule["path"])


def _ends_in_credential(each: Described) -> bool:
    return CREDENTIAL.search(snake_case(each.path.rpartition("/")[2])) is not None


def _verbs(each: Described) -> list[str]:
    """Where a verb stands if there is one: first in the path's last segment, the id and the summary."""
    last = PATH_PARAMETER.sub("", each.path).strip("/").rpartition("/")[2]
    texts = (last, each.operation.operation_id.rpartition(".")[2], each.operation.summary)
    return [snake_case(text).partition("_")[0] for text in texts]


def _name_words(each: Described) -> list[str]:
    return snake_case(f"{PATH_PARAMETER.sub('', each.path)} {each.operation.operation_id}").split("_")


def _first(verbs: str, words: list[str]) -> str | None:
    return next((found[1] for word in words if (found := re.fullmatch(f"({verbs})s?", word))), None)
