"""Refuses a vendor-side filter or sort on a secret field, which could spell the secret out."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...errors import ToolError
from ...manifest.rules import listed
from ...values import Json, from_json
from ..messages import Request

_NAME_SEPARATORS = re.compile(r"""[.,:/"'\[\]()=<>!~*+\s]|__|^-""")
_NAMES_FIELDS = re.compile("field$|sort|order|filter|where|expr|group_?by|attribute$|column$", re.IGNORECASE)
_FREE_TEXT = re.compile("^q$|query|search", re.IGNORECASE)
_COMPARISON = re.compile(r"[=:<>~]|\s(eq|like|contains)\s", re.IGNORECASE)


def refuse_secret_filters(request: Request, is_secret: Callable[[list[str]], bool], *, in_body: bool) -> None:
    """A change's body may set a secret, but the `filter` that picks its targets may not test one."""
    body = request.json
    if not in_body:
        body = body.get("filter") if isinstance(body, dict) else None
    # A switch such as `has_password=true` spells nothing out.
    query = [{name: _parsed(value)} for name, value in request.query if value not in ("true", "false")]
    for text in _field_mentions([*query, body]):
        if is_secret([name for part in _NAME_SEPARATORS.split(text) if (name := part.strip())]):
            raise ToolError(
                f"{text[:80]!r} names a secret field, or an object that holds one. Filtering or sorting"
                " on it could spell the secret out. Use another field.",
                "permission_denied",
            )


def _parsed(value: str) -> Json:
    """A query value may be a whole filter, written as JSON."""
    if value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return [value, from_json(value)]
    return value


def _field_mentions(value: Json) -> Iterator[str]:
    """Keys, and the texts that name fields rather than give a value to compare with."""
    waiting = [value]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            waiting += node.values()
            for key, item in node.items():
                yield key
                texts = [text for text in listed(item) if isinstance(text, str)]
                if _NAMES_FIELDS.search(key):
                    yield from texts
                elif _FREE_TEXT.search(key):
                    yield from (text for text in texts if _COMPARISON.search(text))
