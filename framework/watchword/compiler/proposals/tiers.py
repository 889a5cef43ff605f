"""Suggests a tier for an unreviewed operation. It stays destructive unless there is evidence for less."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...manifest.rules import READING_METHODS
from ...manifest.types import Condition
from ...tiers import Tier
from ..openapi.bodies import is_json
from ..openapi.document import mapping, sequence
from .dangers import ACCESS, CODE, CREDENTIALS, DANGERS, DELETES, SIGN_IN, STOPS, Danger
from .fields import Described
from .reads import read_risk
from .secret_fields import secret_fields
from .wording import READING_VERBS, Wording, first_sentence, phrase, singular, vocabulary, words_of


@dataclass(frozen=True)
class Suggestion:
    tier: Tier
    why: str
    evidence: str = ""
    """The word of the document that decided."""
    destructive_if: Sequence[Condition] = ()


_ORDINARY_VERBS = vocabulary(
    "create add new update edit modify change set rename save post submit upload attach link associate tag"
    " untag label comment annotate mark acknowledge ack assign unassign resolve close reopen snooze dismiss"
    " star watch follow subscribe unsubscribe pin unpin move copy clone duplicate fork scan send notify"
    " record report vote react archive unarchive export publish request escalate manage patch put append"
    " insert write ingest reply open reorder instantiate"
)
_CHANGES = _ORDINARY_VERBS - vocabulary(
    "post export report tag label comment record request scan link open reply"
)
_DRY_RUNS = vocabulary("preview dryrun simulate validate validation count search estimate")
_PRIVILEGED_SCOPE = re.compile(r"admin|sudo|root|iam|secret|credential|token|key|polic|role|permission")
_ABOUT_THE_CALLER = re.compile(
    r"requir|must|need|permission|scope|only|authenticat|rate limit", re.IGNORECASE
)
_GRANTS = re.compile(
    r"^[^.]{0,80}\b((list|array|set) of (\w+ ){0,3}permissions|(who|that) (can|may) access)\b", re.IGNORECASE
)
"""How the description of a field begins, where its name is only `read` or `users`."""
_LOSES_NOTHING = re.compile(r"\bremove (?:\w+ ){0,2}(tag|label|follower|subscriber|subscription|watcher)\b")
_GROUPS = vocabulary("group team org organization organisation")
_JOINS_A_GROUP = re.compile(r"^(add|assign) ((an? )?(team|group) to |.* to (an? |the )?(team|group)$)")
_MEMBERS = vocabulary("user member peer device agent host")
_ENDS_THE_OBJECT = vocabulary("to for of in on from with by at under into that as")
_SWITCHES = {
    "enabled|active": (True, "it switches something off"),
    "disabled|paused|suspended|deleted": (False, "it switches something off"),
    "private": (True, "it makes something public"),
    "public": (False, "it makes something public"),
}
"""By a field's name: its harmless value, and what the other does."""
_STATES = vocabulary("state status action operation op visibility")
_RISKY_CHOICE = re.compile(
    r"disabled?|inactive|deactivated?|suspend(ed)?|(un)?block(ed)?|banned|stop(ped)?|deleted?|deleting"
    r"|approved?|accept(ed)?|public"
)
_ASPECTS = vocabulary("state status option action type value metadata detail pending")
"""To change one of these is to change the thing that has it."""
_MAX_DESCRIPTION = 600
_MAX_BODY_DEPTH = 3


def suggest_tier(described: Described, path: str) -> Suggestion:
    """`path` is the operation's wire path, with any enum's value filled in."""
    if described.method in READING_METHODS:
        risk = read_risk(described, path)
        return Suggestion("destructive", risk) if risk else Suggestion("read", "it only reads")
    if described.method not in ("POST", "PUT", "PATCH"):
        return Suggestion("destructive", "it deletes" if described.method == "DELETE" else "it is unusual")
    wording = Wording.of(described.operation, path)
    texts = _Texts(described, wording)
    if verb := reading_verb(described, wording):
        # Validating a second factor completes a sign-in.
        dangers = (CREDENTIALS, CODE, *[SIGN_IN] * verb.startswith("validat"))
        return texts.danger(*dangers) or Suggestion("read", "it seems only to read", verb)
    if danger := texts.danger(*DANGERS):
        return danger
    if secret := _issued_secret(described):
        return Suggestion("destructive", CREDENTIALS.why, secret)
    if _changes_members(described, wording):
        return Suggestion("destructive", "it changes who belongs to a group")
    if field := next((f for f in described.body if _GRANTS.search(f.keywords.get("description", ""))), None):
        return Suggestion("destructive", ACCESS.why, field.name)
    if scope := next(filter(_PRIVILEGED_SCOPE.search, _scopes(described)), None):
        return Suggestion("destructive", "it needs an administrator's scope", scope)
    if _replaces_many(described, wording):
        return Suggestion("destructive", "it replaces or changes many things at once")
    if verb := _ordinary_verb(described, wording) or texts.harmless_removal:
        return _ordinary_change(described, wording, verb)
    return Suggestion("destructive", "the document does not say enough about it")


def reading_verb(described: Described, wording: Wording) -> str:
    """The word that makes a POST a read, unless another says that it changes something."""
    if (
        described.method != "POST"
        or {"201", "204"} & mapping(described.operation.node.get("responses")).keys()
    ):
        return ""
    final = [] if wording.ends_in_placeholder else wording.last
    description = first_sentence(described.operation.description)
    verbs = [*wording.last[:1], *wording.name[:1], wording.verb, *map(singular, description[:1])]
    if _CHANGES.intersection(verbs) or _CHANGES.intersection(wording.name) - {"export"}:
        return ""
    if _DRY_RUNS.intersection(final[-1:]) and not {"and", "or"} & {*wording.last, *wording.summary[:3]}:
        return final[-1]
    # These change something as often as not: check in, verify an address, index a document.
    certain = READING_VERBS - {"check", "verify", "index", "filter", "obtain", "return"}
    others = " ".join(map(singular, (*wording.last, *wording.name, *wording.summary)))
    if re.search(rf"\b({STOPS.anywhere}|{DELETES.anywhere}|(and|or) ({'|'.join(_CHANGES)}))\b", others):
        return ""
    return next((verb for verb in (*verbs[:3], *final[-1:]) if verb in certain), "")


class _Texts:
    """An operation's words, in the four places where a danger is looked for."""

    def __init__(self, described: Described, wording: Wording) -> None:
        operation = described.operation
        named = _joined([*wording.segments, wording.name, wording.summary])
        self._names = _LOSES_NOTHING.sub("", named)
        self.harmless_removal = "remove" if self._names != named else ""
        self._objects = _joined(_objects(wording))
        fields = [field for field in described.body if 0 < len(field.steps) <= _MAX_BODY_DEPTH]
        # A header such as X-Auth-Token is the caller's own credential, and says nothing of the change.
        parameters = [each for each in operation.parameters if each.location != "header"]
        names = [each.name for each in fields] + [each.name for each in parameters]
        self._body = _joined([words_of(name) for name in names if not _is_paging_token(name)])
        sentences = re.split(r"(?<=[.!?])\s|\n", operation.description[:_MAX_DESCRIPTION])
        self._description = _joined([words_of(s) for s in sentences if not _ABOUT_THE_CALLER.search(s)])

    def danger(self, *dangers: Danger) -> Suggestion | None:
        places = (
            *((danger, rf"\b({danger.anywhere})\b", self._names) for danger in dangers),
            *((danger, rf"\b({danger.as_object})$", self._objects) for danger in dangers),
            *((danger, rf"\b({danger.in_body})$", self._body) for danger in dangers),
            *((danger, rf"\b({danger.in_description})\b", self._description) for danger in dangers),
        )
        for danger, pattern, text in places:
            if "()" not in pattern and (found := re.search(pattern, text, re.MULTILINE)):
                return Suggestion("destructive", danger.why, found[1])
        return None


def _joined(phrases: list[list[str]]) -> str:
    return "\n".join(" ".join(map(singular, words)) for words in phrases)


def _is_paging_token(name: str) -> bool:
    return bool({"page", "next", "continuation", "idempotency", "csrf"} & {*words_of(name)})


def _objects(wording: Wording) -> list[list[str]]:
    """What is changed, as the path and the summary each name it."""
    nouns = [[word for word in segment if word not in _CHANGES] for segment in reversed(wording.segments)]
    owners = (words for words in nouns if not _ASPECTS.issuperset(map(singular, words)))
    said = []
    for word in wording.summary[1:]:
        if word in _ENDS_THE_OBJECT:
            break
        said.append(word)
    return [next(filter(None, nouns), []), next(owners, []), said]


def _scopes(described: Described) -> list[str]:
    requirements = sequence(described.operation.node.get("security"))
    return [
        str(s).lower() for each in requirements for scopes in mapping(each).values() for s in sequence(scopes)
    ]


def _ordinary_change(described: Described, wording: Wording, verb: str) -> Suggestion:
    creates = described.method == "POST" and verb not in ("update", "edit", "modify", "change", "set")
    switches = [] if creates else list(_switches(described))
    body = described.operation.body
    # Only JSON can be checked on the way, and an operation for the switch alone has no other use.
    if switches and body and (not is_json(body.media_type) or _STATES.intersection(wording.last[-1:])):
        return Suggestion("destructive", switches[0]["why"], switches[0]["field"])
    return Suggestion("write", "it is an ordinary change", verb, switches)


def _switches(described: Described) -> Iterator[Condition]:
    """The fields by which an ordinary update switches something off, or opens it to others."""
    for field in described.body:
        if not 0 < len(field.keys) <= 2 or "." in "".join(field.keys):
            continue
        name, place = phrase(field.name), ".".join(field.keys)
        for names, (safe, why) in _SWITCHES.items():
            if "boolean" in field.types and re.fullmatch(f"(is )?({names})", name):
                yield {"field": place, "not": [safe], "why": why}
        choices = field.keywords.get("enum", ()) if name in _STATES else ()
        harmless = [choice for choice in choices if not _RISKY_CHOICE.fullmatch(str(choice).lower())]
        if len(harmless) < len(choices):
            why = "it switches something off, or lets someone in"
            yield {"field": place, "not": harmless, "why": why} if harmless else {"field": place, "why": why}


def _issued_secret(described: Described) -> str:
    """A secret in the new object itself, and not in something that the reply also shows."""
    fields = secret_fields(described) if described.method == "POST" else []
    return next((field.keys[-1] for field in fields if len(field.steps) <= 2), "")


def _changes_members(described: Described, wording: Wording) -> bool:
    path = list(map(singular, wording.path))
    if _JOINS_A_GROUP.search(" ".join(map(singular, wording.summary))):
        return True
    if not _GROUPS.intersection(path[-1:]):
        return False
    lists = (field for field in described.body if "array" in field.types and len(field.steps) <= 2)
    named = {singular(word) for field in lists for word in words_of(field.name)}
    return not _MEMBERS.isdisjoint((*path, *named))


def _replaces_many(described: Described, wording: Wording) -> bool:
    creates = {"create", "add"} & {wording.verb, *wording.name, *wording.last}
    if {"bulk", "batch", "mass", "all"} & {*wording.path, *wording.name, *wording.summary[:3]}:
        return not creates
    is_a_list = any(not field.steps and "array" in field.types for field in described.body)
    sets = described.method == "PUT" or wording.verb == "set"
    return sets and not creates and (is_a_list or _is_a_collection(wording))


def _is_a_collection(wording: Wording) -> bool:
    return not wording.ends_in_placeholder and wording.last[-1:] != list(map(singular, wording.last[-1:]))


def _ordinary_verb(described: Described, wording: Wording) -> str:
    # A generator starts every name with the method, which says nothing.
    name = [word for word in wording.name if word != described.method.lower()]
    # A summary may put its verb last, or after "Perform a partial".
    late = wording.summary[1:4] if wording.verb == "perform" else wording.summary[-1:]
    for word in (
        wording.verb,
        *name[:2],
        *name[-1:],
        *wording.last[:1],
        *sorted(_CHANGES.intersection(late)),
    ):
        if word in _ORDINARY_VERBS:
            return word
    if wording.summary:
        return ""
    if described.method == "POST":
        return "create" if _is_a_collection(wording) else ""
    return "update" if wording.ends_in_placeholder else ""
