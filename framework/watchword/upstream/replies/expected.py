"""Which kinds of reply answer a request. Any other comes from a gateway or a sign-in page."""

import re
from fnmatch import fnmatchcase
from functools import cached_property

from ...manifest.rules import listed, path_matches
from ...manifest.types import ApiSpec
from ...values import JSON_LINES
from ..messages import Request
from ..transport import Received

JSON = "application/json"

_GATEWAYS_TYPES = re.compile(r"|text/plain|(text|application)/xml|.*json.*")
"""What a gateway's own message comes as, besides HTML."""


def is_json(media_type: str) -> bool:
    return "json" in media_type and not JSON_LINES.search(media_type)


def is_web_page(received: Received) -> bool:
    start = received.content[:64].lstrip().lower()
    return "html" in received.media_type or start.startswith((b"<!doctype html", b"<html"))


class Expected:
    """Most replies are JSON, and need none of this, so each part is worked out when it is asked for."""

    def __init__(self, request: Request, api: ApiSpec) -> None:
        self._request, self._api = request, api

    @cached_property
    def media_types(self) -> tuple[str, ...]:
        """What the operation declares, or a custom tool's `Accept` header names. Empty if nothing is said."""
        if operation := self._request.operation:
            declared = operation.get("produces", [])
            declared = [*declared, JSON] if operation.get("produces_json", declared) else declared
        else:
            declared = self._request.header("accept").split(",")
        return tuple(kind for text in declared if (kind := text.partition(";")[0].strip().lower()))

    @property
    def is_document(self) -> bool:
        """The manifest lists the path under `documents`."""
        return any(path_matches(glob, self._request.path) for glob in listed(self._api.get("documents")))

    @property
    def asks_for_html(self) -> bool:
        request = self._request
        body = request.json if isinstance(request.json, dict) else {}
        values = (*(value for _, value in request.query), *body.values())
        return any(isinstance(value, str) and value.lower() in ("html", "text/html") for value in values)

    @property
    def allows_document(self) -> bool:
        return self.is_document or not all(map(is_json, self.media_types))

    @property
    def promises_json(self) -> bool:
        return bool(self.media_types) and not self.allows_document

    def allows(self, received: Received) -> bool:
        """Whether a reply that is not JSON is an answer."""
        kind = received.media_type
        is_attachment = (
            received.headers.get("content-disposition", "").lstrip().lower().startswith("attachment")
        )
        if "html" in kind:
            # Many documents list HTML for every operation, so among other types it has to be chosen.
            only_html = bool(self.media_types) and all("html" in each for each in self.media_types)
            return only_html or (self.allows_document and (self.asks_for_html or is_attachment))
        # Servers label files loosely, so where JSON is not an option, any label will do.
        no_json = bool(self.media_types) and not any(map(is_json, self.media_types))
        declared = not is_json(kind) and any(fnmatchcase(kind, each) for each in self.media_types)
        if self.is_document or no_json or declared:
            return True
        if self._api.get("json_only") and not self.allows_document:
            return False
        return is_attachment or not (_GATEWAYS_TYPES.fullmatch(kind) or is_web_page(received))
