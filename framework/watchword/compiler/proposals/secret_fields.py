"""Which fields of a described reply hold a secret."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ...upstream.masking import Masks
from ...upstream.masking.names import is_page_token
from ...values import Json
from .fields import ANY_KEY, ROW, Described, Field
from .wording import Wording, names_a_credential, phrase

_SECRET = re.compile(
    r"\b(password|passwd|pwd|passphrase|passcode|secret|token|credential|authorization( header)?|jwt|t?otp"
    r"|(password|secret|token|credential|key|t?otp) (text|value|data|hash|seed|material|base64)|secret id"
    r"|kubeconfig|connection string|(recovery|backup|activation) code|psk"
    r"|(api|auth|private|secret|access|integration|routing|license|encryption|recovery|sdk|mobile|master|admin"
    r"|signing|shared|app|application|activation|enroll?ment|registration|setup|ingest|unseal|hmac) ?key)$"
)
# These are secret only by what holds them, or by their description.
_NEUTRAL = re.compile(r"(\w+ )*key|value|plain( ?text)?|sha1|hash|seed")
_CREDENTIAL = re.compile(
    r"\b(password|secret|token|credential|(api|auth)?key)( (response|representation|dto))?$"
)
_SAYS_SECRET = re.compile(
    r"^\W*(?:\w+\W+){0,5}?(secret|password|(api|access|auth\w*|private|sdk|bearer) (key|token))\b"
    r"(?!\W+(name|id))"
    r"|\b(sensitive|confidential)\b|used (to|for) authenticat|only (be )?(shown|returned|displayed) once",
    re.IGNORECASE,
)
_NOT_SECRET = re.compile(
    r"\b(public|gpg|pgp|ssh|deploy|host|page|next|sort|tag|label|foreign|primary|partition|project|issue"
    r"|metadata|attribute|field|property|cache|index|idempotency|registry|query) (key|token)\b"
)
_MARKER = re.compile("(is )?(secret|secured?|sensitive|masked|encrypted|concealed|password)( text| string)?")


def secret_fields(described: Described) -> list[Field]:
    fields = described.reply_fields
    found = [field for field in fields if _is_secret(field)]
    if found or not names_a_credential(Wording.of(described.operation, described.path)):
        return found
    return [field for field in fields if _is_secret(field, is_about_a_credential=True)]


def secret_markers(described: Described) -> Iterator[tuple[str, str]]:
    """Each key and value, such as `is_secret: true`, that marks the `value` beside it as a secret.

    The value is empty for a key that holds a name, since any secret-sounding name is a mark.
    """
    fields = described.reply_fields
    holders = {field.steps[:-1] for field in fields if field.name == "value" and field.may_be_text}
    for field in (field for field in fields if field.keys and field.steps[:-1] in holders):
        if "boolean" in field.types and _MARKER.fullmatch(phrase(field.name)):
            yield field.name, "true"
        if field.name in ("name", "key") and field.may_be_text and "enum" not in field.keywords:
            yield field.name, ""
        choices = map(str, field.keywords.get("enum", ()))
        yield from ((field.name, choice) for choice in choices if _MARKER.fullmatch(phrase(choice)))


def is_secret_by_name(name: str) -> bool:
    """Whether the name alone is enough, wherever it stands."""
    return _kind(name) == "secret"


def is_masked(field: Field, masks: Masks) -> bool:
    reply: Json = "sample"
    for step in reversed(field.steps):
        reply = [reply] if step == ROW else {step: reply}
    return bool(masks.apply(reply))


def _is_secret(field: Field, *, is_about_a_credential: bool = False) -> bool:
    if not (field.keys and field.may_be_text):
        return False
    if field.keywords.get("format") == "password":
        return True
    if "enum" in field.keywords or field.keywords.get("format") in ("date", "date-time"):
        return False
    *outer, name = field.keys
    if _kind(name) != "neutral":
        return _kind(name) == "secret"
    holders = [phrase(each) for each in (*outer[-1:], field.owner) if each != ANY_KEY]
    description = field.keywords.get("description", "")
    if any(map(_NOT_SECRET.search, (*holders, description.lower()))):
        return False
    if _SAYS_SECRET.search(description):
        return True
    # `projectKey` in a token's record is a reference, and `tags[].key` is a tag's.
    is_the_value = " " not in phrase(name) or phrase(name) == "plain text"
    is_own = (
        field.name != ROW and field.steps.count(ROW) <= 1 and not {"tag", "label", "metadata"} & {*holders}
    )
    return is_the_value and (any(map(_CREDENTIAL.search, holders)) or (is_about_a_credential and is_own))


@lru_cache(maxsize=8192)
def _kind(name: str) -> str:
    words = phrase(name)
    if is_page_token(name) or _NOT_SECRET.search(words):
        return ""
    return "secret" if _SECRET.search(words) else "neutral" if _NEUTRAL.fullmatch(words) else ""
