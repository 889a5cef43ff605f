"""Finds the GETs that are not harmless: those that seem to act, and those that hand out a credential."""

import re

from ..openapi.document import mapping, sequence
from ..openapi.operations import SpecOperation
from .fields import ROW, Described
from .secret_fields import secret_fields
from .wording import CREDENTIAL, READING_VERBS, Wording, names_a_credential, singular, vocabulary, words_of

# In a path, these are hardly ever nouns.
_ACTIONS = vocabulary(
    "reboot restart shutdown poweroff poweron halt delete remove destroy purge wipe erase truncate prune kill"
    " terminate revoke rotate regenerate generate renew logout logoff signout flush isolate unisolate"
    " uninstall decommission enable disable toggle activate deactivate execute invoke reset reload suspend"
    " resume pause unlock unblock approve reject deny cancel abort create add send resend publish unpublish"
    " disconnect unsubscribe subscribe impersonate reindex rebuild redeploy rollback promote demote seal"
    " unseal clear cleanup evict expire rename modify assign unassign acknowledge apply retry rerun resync"
    " reprocess reconfigure unregister deregister unban invalidate initiate"
)
# These are actions only where nothing says that the operation reads.
_MAYBE_ACTIONS = vocabulary(
    "start stop run exec push pull sync synchronize trigger launch refresh update upgrade install import"
    " upload restore backup scan rescan deploy merge move set save edit change lock block ban drop close"
    " quarantine register submit confirm accept connect migrate switch failover format repair fix login"
    " authorize authenticate mark"
)
_FACTS = vocabulary(
    "status state preview history log info information detail result required needed pending count config"
    " configuration setting option progress summary report list job task policy schedule note check"
    " candidate plan form template time date reason request event rule metadata stat statistic permission"
    " available availability eligibility impact estimate on"
)
_ARTICLES = vocabulary("a an the all this every one")
_ACTION_PARAMETERS = vocabulary("action op operation cmd command do")
_DESTRUCTIVE_FLAGS = vocabulary("delete purge reset destroy wipe reboot restart")

_RETRIEVES_ONE = re.compile(
    r"(?:get|retrieve|read|fetch|return|download|reveal|show|export|obtain) (?:\w+ ){0,3}?"
    r"(?:secret|password|(?:access|bearer|registration|session) token|credentials|(?:api|private) key)"
    r"(?: value)?(?: (?:at|for|of|from|by|with)\b.*)?"
)
_HANDS_OUT = re.compile(
    r"\b(generate|^issue|mint|export|reveal) ((?!public)\w+ ){0,4}(credential|key|token|password|secret)\b"
    r"|\b(t?otp|mfa) generate code"
)
_ISSUES = vocabulary("create generate regenerate issue mint rotate renew refresh reset new")
_HOLDS_THE_VALUE = vocabulary("key value data token secret password credential")


def read_risk(described: Described, path: str) -> str:
    """Why this GET should be destructive, or nothing."""
    wording = Wording.of(described.operation, path)
    if verb := _action(wording) or _action_in_query(described.operation):
        return f"it seems to {verb} something"
    if exists_for_a_secret(described, wording) or (
        names_a_credential(wording) and not described.has_described_reply
    ):
        return "it seems to hand out a credential"
    return ""


def exists_for_a_secret(described: Described, wording: Wording) -> bool:
    """Whether the operation's purpose is to return one credential."""
    if described.method != "GET":
        return described.method in ("POST", "PUT", "PATCH") and _issues_one(described, wording)
    if "list" in (wording.verb, *wording.name):
        return False
    is_one = wording.ends_in_placeholder or wording.last[-1:] == list(map(singular, wording.last[-1:]))
    # `/credentials` is plural, and often one user's name and password.
    if not wording.ends_in_placeholder and names_a_credential(wording) and _holds_one_secret(described):
        return True
    in_a_store = wording.ends_in_placeholder and "secret" in map(singular, wording.path)
    if any(
        _HANDS_OUT.search(" ".join(map(singular, words))) for words in (wording.name, wording.summary[:7])
    ):
        return True
    said = _RETRIEVES_ONE.fullmatch(" ".join([wording.verb, *wording.summary[1:]]))
    if not ((names_a_credential(wording) and is_one) or in_a_store or said):
        return False
    if not described.has_described_reply:
        return bool(said) or names_a_credential(wording)
    # One token's record, fetched by its id, is shown with its secret fields masked.
    holders = {"data", "value"} if wording.ends_in_placeholder else _HOLDS_THE_VALUE
    return any(not field.steps or holders & {*words_of(field.name)[-1:]} for field in described.leaves)


def _holds_one_secret(described: Described) -> bool:
    return any(ROW not in field.steps for field in secret_fields(described))


def _issues_one(described: Described, wording: Wording) -> bool:
    if (
        "200" not in (statuses := mapping(described.operation.node.get("responses")))
        and "201" not in statuses
    ):
        return False
    verbs = {wording.verb, *wording.name, *wording.last}
    if verbs & (_ACTIONS | READING_VERBS | {"update", "change", "set"}) - _ISSUES - {"get", "add"}:
        return False
    if names_a_credential(wording):
        # A password or a stored secret comes from the caller.
        given = {"password", "passphrase", "secret"} & {*map(singular, wording.last)}
        is_post = described.method == "POST" and not wording.ends_in_placeholder
        return bool(verbs & _ISSUES - {"create", "reset"}) or (is_post and not given)
    parent = " ".join(map(singular, wording.segments[-2])) if len(wording.segments) > 1 else ""
    return bool(_ISSUES.intersection(wording.last[:1]) and CREDENTIAL.search(parent))


def _action(wording: Wording) -> str:
    last, name, summary = wording.last, wording.name, wording.summary
    if {*map(singular, last[-1:])} & _FACTS:
        last = []
    # "Get reboot" and `getReboot` are what a generator makes of any GET, and say nothing.
    summary_reads = wording.verb in READING_VERBS and not {*summary[1:]} <= {*wording.path}
    if not summary_reads:
        for word in (*last[:1], *last[-1:]):
            if word in _ACTIONS:
                return word
    if wording.verb in READING_VERBS:
        return ""
    name_reads = not READING_VERBS.isdisjoint(name) or {*map(singular, name[-1:])} & _FACTS
    if wording.verb in _ACTIONS | _MAYBE_ACTIONS and not {*map(singular, summary[1:3])} & _FACTS:
        agrees = wording.verb in (*last, *name[:1]) or _ARTICLES.intersection(summary[1:2])
        if agrees or (wording.verb in _ACTIONS and not name_reads):
            return wording.verb
    if name_reads:
        return ""
    for word in (*name[:1], *name[-1:]):
        if word in _ACTIONS or (word in _MAYBE_ACTIONS and word in last):
            return word
    is_final = len(last) == 1 and not wording.ends_in_placeholder and not summary
    return last[0] if is_final and last[0] in _MAYBE_ACTIONS else ""


def _action_in_query(operation: SpecOperation) -> str:
    """Such as `?action=reboot` or `?purge=true`. `action` on a list of events is only a filter."""
    values = re.findall(rf"[?&](?:{'|'.join(_ACTION_PARAMETERS)})=(\w+)", operation.path)
    for each in operation.parameters:
        if each.location == "query" and each.name.lower() in _DESTRUCTIVE_FLAGS:
            return each.name.lower()
        if each.location == "query" and each.required and each.name.lower() in _ACTION_PARAMETERS:
            values += map(str, sequence(mapping(each.schema).get("enum")))
    verbs = (word for value in values for word in words_of(value)[:1])
    return next((verb for verb in verbs if verb in _ACTIONS | _MAYBE_ACTIONS), "")
