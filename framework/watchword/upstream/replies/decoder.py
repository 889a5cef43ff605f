"""Turns what was received into a `Reply` that is safe to show, or into the error that it stands for."""

import html
import re
from dataclasses import dataclass, replace

import httpx

from ...errors import ToolError
from ...scrubbing import Scrubber
from ...values import JSON_LINES, UNSET, Json, compact
from ..masking import Masks, forms
from ..masking.tables import looks_like_table, mask_table
from ..messages import Blob, Reply, Request
from ..transport import Received
from .expected import JSON, Expected, is_json, is_web_page
from .failures import MAX_REASON_LENGTH, Failures
from .headers import shown_headers
from .parsing import TEXT_TYPES, as_utf8, is_utf8, lines_as_list, parse_json
from .portable import is_portable, make_portable
from .statuses import is_answer

_TABLE_TYPES = re.compile("csv|tab-separated")
_PHRASES = {int(code): httpx.codes.get_reason_phrase(code).encode() for code in httpx.codes}
_STRUCTURE = re.compile(rb"\s*[{\[]")
_NOT_UTF8 = "The reply held bytes that are not valid text. Each such place is shown as U+FFFD."
_CANNOT_MASK = "This reply can hold secrets, and is not in a form that can be masked. It was withheld."


class Withheld(ToolError):
    """The vendor did what was asked, but the body of its reply cannot be shown."""

    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message, "permission_denied", status_code=reply.status_code)
        self.reply = reply


@dataclass(frozen=True)
class Decoder:
    """Reads the replies to one request."""

    failures: Failures
    masks: Masks
    scrubber: Scrubber

    def decode(
        self, request: Request, origin: Request, received: Received, expected: Expected, *, parse: bool
    ) -> Reply:
        """`origin` is the request for the first page, whose rules hold for the later ones too."""
        status, headers = received.status_code, self._clean_headers(received.headers)
        if not is_answer(request, status):
            raise self.refusal(origin, received)
        reply = Reply(
            request, status, headers, shown_headers=shown_headers(request, status, headers, self.masks)
        )
        if is_empty(received):
            return reply
        kind = received.media_type
        content = as_utf8(received.content, received.charset) if TEXT_TYPES.match(kind) else received.content
        if parse and JSON_LINES.search(kind):
            content, kind = lines_as_list(content), JSON
        is_structure = bool(_STRUCTURE.match(content))
        if is_structure and is_json(kind) and not is_utf8(content):
            # A name that was cut in the middle of a character must not fail its whole list.
            content, reply = content.decode(errors="replace").encode(), replace(reply, notice=_NOT_UTF8)
        if is_json(kind) and is_structure and not parse and not self._needs_cleaning(content):
            return replace(reply, content=content)
        json_is_due = is_json(kind) or not (expected.allows_document or JSON_LINES.search(kind))
        if json_is_due or (is_structure and self.masks):
            data = self._clean_json(content)
            if data is not UNSET and (is_structure or is_json(kind) or not self.masks.expects_secrets):
                return self._json_reply(reply, origin, data, parse)
        if status >= 300:
            return reply  # The body of a redirect is filler for browsers.
        if is_structure and json_is_due:
            message = "The vendor's reply is broken or cut-off JSON, or nested too deeply."
            raise ToolError(message, "api_error", retryable=True, status_code=status)
        if not (JSON_LINES.search(kind) or expected.allows(received)):
            raise self._not_an_answer(received)
        if TEXT_TYPES.match(kind) and is_utf8(content):
            text = self._clean_text(reply, content.decode(), is_table=bool(_TABLE_TYPES.search(kind)))
            return replace(reply, data=text, content=text.encode())
        return self._file_reply(reply, received)

    def refusal(self, request: Request | None, received: Received) -> ToolError:
        data = self._clean_json(as_utf8(received.content, received.charset))
        if data is UNSET:
            data = self._gist(received) or None
        headers = self._clean_headers(received.headers)
        if "location" in headers:
            headers["location"] = "" if self.masks.expects_secrets else self.masks.text(headers["location"])
        return self.failures.refusal(request, received.status_code, headers, data)

    def _clean_headers(self, headers: httpx.Headers) -> httpx.Headers:
        """A link can echo a key that went in the query."""
        for name, value in list(headers.items()):
            if (scrubbed := self.scrubber.text(value)) != value:
                headers[name] = scrubbed
        return headers

    def _needs_cleaning(self, content: bytes) -> bool:
        return self.masks.may_occur_in(content) or self.scrubber.may_occur_in(content)

    def _clean_json(self, content: bytes) -> Json:
        """UNSET if it is not JSON."""
        try:
            holder = [parse_json(content)]
            self.masks.apply(holder, content)
            data = holder[0] if is_portable(content) else make_portable(holder[0])
        except (ValueError, RecursionError):
            return UNSET
        return self.scrubber.value(data) if self.scrubber.may_occur_in(content) else data

    def _json_reply(self, reply: Reply, origin: Request, data: Json, parse: bool) -> Reply:
        self.failures.raise_inner_failure(origin, reply.status_code, data)
        # Some vendors send a whole CSV export as one JSON string.
        if isinstance(data, str) and self.masks and looks_like_table(data):
            data = self._clean_text(reply, data, is_table=True)
        return replace(reply, data=data) if parse else replace(reply, content=compact(data))

    def _clean_text(self, reply: Reply, text: str, *, is_table: bool) -> str:
        masks = self.masks
        if is_table and masks:
            masked = mask_table(text, masks)
        else:
            masked = None if self._may_hold_fields(text.encode()) else masks.text(text)
        if masked is None:
            raise Withheld(_CANNOT_MASK, reply)
        return self.scrubber.text(masked)

    def _may_hold_fields(self, content: bytes) -> bool:
        return self.masks.expects_secrets or self.masks.is_given_value_in(content)

    def _file_reply(self, reply: Reply, received: Received) -> Reply:
        content = received.content
        if self._may_hold_fields(content):
            raise Withheld(_CANNOT_MASK, reply)
        if self.masks.by_form and forms.occurs_in_file(content):
            raise Withheld("This file holds a private key or a password. It was withheld.", reply)
        if self.scrubber.occurs_in(content):
            raise Withheld("This file holds one of the server's own credentials. It was withheld.", reply)
        blob = Blob(content, received.media_type or "application/octet-stream")
        return replace(reply, content=content, blob=blob)

    def _not_an_answer(self, received: Received) -> ToolError:
        is_page = is_web_page(received)
        # On a route that holds secrets, bare text may be one.
        gist = self._gist(received) if is_page or not self.masks.expects_secrets else ""
        return ToolError(
            f"The vendor answered with {'a web page' if is_page else 'something else'} in place of JSON, as a"
            " proxy or a sign-in page would. Check the configured URL."
            f" It said: {gist.rstrip('.') or 'nothing that can be shown'}.",
            "api_error",
            status_code=received.status_code,
        )

    def _gist(self, received: Received) -> str:
        """The start of a reply that is not JSON. Nothing, if it quotes a secret field."""
        content = as_utf8(received.content, received.charset)[:200_000]
        if self.masks.is_given_value_in(content):
            return ""
        text = self.scrubber.text(self.masks.text(content.decode(errors="replace")))[:20_000]
        text = self.scrubber.text(html.unescape(re.sub(r"<[^<>]*>", " ", text)))
        return " ".join(text.split())[:MAX_REASON_LENGTH]


def is_empty(received: Received) -> bool:
    """Some frameworks fill an empty body with the status's own words, such as `Created`."""
    content = received.content
    return not content or content.isspace() or content == _PHRASES.get(received.status_code)
