"""Arguments as the audit trail may keep them."""

import json
import re
from contextlib import suppress

from ...manifest.rules import listed
from ...scrubbing import Scrubber
from ...upstream.masking import Masks
from ...values import MASK, Json

MAX_TEXT = 4000
MAX_ITEMS = 1000
MAX_DEPTH = 16
_SECRET_WORDS = r"pass(word|phrase|wd)|secret|token|(api|private|access|license)_?-?key|credential"
_SECRET_NAME = re.compile(_SECRET_WORDS, re.IGNORECASE)
_SECRET_IN_TEXT = re.compile(rf"""({_SECRET_WORDS})\w{{0,30}}\\?["']?\s*[:=]""", re.IGNORECASE)


def as_meant(value: Json, schema: Json) -> Json:
    """JSON text given for a structure, as that structure: text could only be cut or masked whole."""
    takes_text = any("string" in listed(branch.get("type")) for branch in (schema, *schema.get("anyOf", ())))
    if isinstance(value, str) and not takes_text and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def for_audit(value: Json, masks: Masks, scrubber: Scrubber, depth: int = 0) -> Json:
    """Beyond the manifest's fields, whatever is named like a secret is masked: a record is kept for years."""
    if isinstance(value, str):
        text = scrubber.text(value[: MAX_TEXT + 5000])[:MAX_TEXT]
        # Text may hold a structure, such as a file's content, in which no key can be masked on its own.
        holds_field = text.lstrip()[:1] in "{[" and masks.may_occur_in(text.encode(errors="replace"))
        if holds_field:
            return MASK
        if named := _SECRET_IN_TEXT.search(text):
            # Nothing says where such a value ends.
            return text[: named.end()] + MASK
        return text if len(value) <= MAX_TEXT else f"{text}... ({len(value)} characters)"
    if not isinstance(value, dict | list):
        return value
    if depth >= MAX_DEPTH:
        return "..."
    if isinstance(value, list):
        more = [f"... ({len(value)} items)"] if len(value) > MAX_ITEMS else []
        return [for_audit(item, masks, scrubber, depth + 1) for item in value[:MAX_ITEMS]] + more
    hidden = masks.secret_keys(value)
    return {
        key[:MAX_TEXT]: MASK
        if key in hidden or (_SECRET_NAME.search(key) and not isinstance(item, dict | bool))
        else for_audit(item, masks, scrubber, depth + 1)
        for key, item in list(value.items())[:MAX_ITEMS]
    }
