"""Finds the secrets that a request carries, since vendors quote a rejected request back."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, unquote

from ...values import Json, from_json
from ..messages import Request
from .masks import Masks
from .names import keys_that_sound_secret

_FORM_PART = re.compile(r'; name="([^"]*)"[^\r]*(?:\r\n[^\r]+)*\r\n\r\n(.*?)\r\n--', re.DOTALL)


def secrets_sent(request: Request, masks: Masks) -> list[str]:
    media_type = request.header("content-type")
    text = (request.content or b"").decode(errors="replace")
    fields = [*request.query, *request.headers.items()]
    if "urlencoded" in media_type:
        fields += parse_qsl(text)
    elif "multipart" in media_type:
        fields += _FORM_PART.findall(text)
    secrets = list(secret_values([request.json, text, *({name: value} for name, value in fields)], masks))
    if any(rule.get("in_path") for rule in masks.rules):
        secrets.append(unquote(request.path.rstrip("/").rpartition("/")[2]))
    return secrets


def secret_values(value: Json, masks: Masks) -> Iterator[str]:
    """The values of the manifest's secret fields and of fields that sound secret, in JSON text too."""
    waiting = [(value, False)]
    while waiting:
        node, is_secret = waiting.pop()
        if isinstance(node, dict):
            named = {*masks.secret_keys(node), *keys_that_sound_secret(node)}
            waiting += [(item, is_secret or key in named) for key, item in node.items()]
        elif isinstance(node, list):
            waiting += [(item, is_secret) for item in node]
        elif is_secret and isinstance(node, str | int) and not isinstance(node, bool):
            yield str(node)
        elif isinstance(node, str) and node.lstrip().startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                waiting.append((from_json(node), False))
