"""Lists the fields of real replies that look secret and are not masked. No value is ever printed."""

import re
from collections.abc import Iterator

from ...compiler.lint.report import Finding
from ...upstream.masking.names import is_page_token, plain, sounds_secret
from ...values import MASK, Json
from ..stand_in_patterns import replace_credentials
from .reading import Reader

_MOST_FIELDS_NAMED = 20
_VAGUE_NAME = re.compile(r"(?<!public)(key|value|code|seed|salt|auth|signature|webhook|dsn)s?$")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=~.-]{16,}")
_NOT_RANDOM = re.compile(r"(([A-Za-z]{1,15}\d{0,3}|\d{1,4})([._/+-]|$))+")
"""Words with separators, such as `Apache-2.0-only`."""
_HIDDEN_BY_VENDOR = re.compile(r"\W*(redacted|hidden|masked|x+)?\W*", re.IGNORECASE)


def check_secrets(reader: Reader) -> list[Finding]:
    findings = []
    for read, reply in reader.replies:
        if positions := list(dict.fromkeys(_secret_looking(reply.data)))[:_MOST_FIELDS_NAMED]:
            message = (
                f"{read} shows fields that look secret: {', '.join(positions)}. Add them to `secrets`, if so."
            )
            findings.append(Finding("warning", "secrets", message))
    if reader.failures:
        read, error = next(pair for pair in reader.failures if reader.stopped_by in (None, pair[1]))
        message = f"Reads that failed, and so were not checked: {len(reader.failures)}. {read}: {error}"
        findings.append(Finding("warning", "secrets", message))
    seen = f"Replies looked at: {len(reader.replies)}, of {len(reader.entries)} reading operations."
    return [*findings, Finding("ok" if reader.replies else "warning", "secrets", seen)]


def _secret_looking(
    value: Json, position: str = "", name: str = "", is_named_secret: bool = False
) -> Iterator[str]:
    """Positions as `secrets.fields` takes them. `is_named_secret` is for `{name: API_TOKEN, value: ...}`."""
    if isinstance(value, list):
        for item in value:
            yield from _secret_looking(item, f"{position}[]", name, is_named_secret)
    elif isinstance(value, dict):
        labels = [name, *(item for key, item in value.items() if plain(key) in ("name", "key"))]
        is_pair = any(isinstance(label, str) and sounds_secret(label) for label in labels)
        for key, item in value.items():
            # A key can be a secret itself, as in a map from token to owner.
            step = "*" if _is_random(key) or len(key) > 60 else key
            yield from _secret_looking(item, f"{position}.{step}", key, is_pair and plain(key) == "value")
    elif isinstance(value, str) and MASK not in value and not _HIDDEN_BY_VENDOR.fullmatch(value[:40]):
        is_vague = _VAGUE_NAME.search(plain(name)) and _is_random(value)
        has_form = not is_page_token(name) and replace_credentials(value) != value
        if is_named_secret or sounds_secret(name) or is_vague or has_form:
            position = position.removesuffix("[]")
            yield position[1:] if position.startswith(".") and position.count(".") > 1 else position or "."


def _is_random(text: str) -> bool:
    return bool(_RANDOM.fullmatch(text)) and not _NOT_RANDOM.fullmatch(text)
