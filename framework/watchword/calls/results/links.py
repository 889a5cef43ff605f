"""`page_url`: signed, expiring, and good only for the caller, tool and tenant that got it."""

import base64
import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ...errors import ToolError
from ...upstream.messages import Page, Reply, Request
from ...values import UNSET, Json

if TYPE_CHECKING:
    from itsdangerous import URLSafeSerializer

SCHEME = "watchword://page/"
LIFE_SECONDS = 24 * 3600
MAX_LENGTH = 200_000


@dataclass
class Link:
    """It leads on in one of three ways: `following`, `arguments` or `part`."""

    expires: int = 0
    call_id: str = ""
    recorded: Json = None
    """The first call, and its arguments as the audit trail has them."""
    tenant: str | None = None
    tenants: list[str] = field(default_factory=list)
    """Those of a call for several."""
    account: int = 0
    select: str | None = None
    judged_as: list[str] = field(default_factory=list)
    """The tools that a raw call was judged as. Its pages are judged as them too."""
    sources: list[tuple[str, str]] = field(default_factory=list)
    """Those of a query. Its later parts are judged as they are."""
    fields: Json = None
    following: Json = None
    origin: Json = None
    seen: int = 0
    rows_mark: int = 0
    total: int | None = None
    pages: int = 0
    marks: str = ""
    """Checksums of earlier pages' requests, by which a circle is noticed."""
    arguments: Json = None
    part: Json = None

    def next_request(self) -> tuple[Request, Reply]:
        """The next page's request, and a stand-in for the page before it."""
        previous = Reply(
            _unpacked(self.origin),
            200,
            {},
            page=Page([], ".", self.total, seen=self.seen, mark=self.rows_mark),
        )
        return _unpacked(self.following), previous


def packed(request: Request) -> Json:
    body = [] if request.json is UNSET else [request.json]
    content = request.content and base64.b64encode(request.content).decode()
    return [request.api, request.method, request.path, request.query, dict(request.headers), body, content]


def _unpacked(fields: Json) -> Request:
    api, method, path, query, headers, body, content = fields
    content = None if content is None else base64.b64decode(content)
    return Request(api, method, path, tuple(map(tuple, query)), headers, body[0] if body else UNSET, content)


class Links:
    def __init__(self, key: Callable[[], str]) -> None:
        self._key = key

    @cached_property
    def _signer(self) -> "URLSafeSerializer":
        from itsdangerous import URLSafeSerializer

        return URLSafeSerializer(self._key(), signer_kwargs={"digest_method": hashlib.sha256})

    def sign(self, link: Link, caller: str, tool: str) -> str:
        # An expiry time, not an age: the replica that reads it may have a clock that is a little behind.
        link.expires = int(time.time()) + LIFE_SECONDS
        fields = {name: value for name, value in vars(link).items() if value}
        return SCHEME + self._signer.dumps(fields, salt=_binding(caller, tool))

    def verify(self, url: str, caller: str, tool: str) -> Link:
        from itsdangerous import BadData

        token = url.removeprefix(SCHEME) if len(url) <= MAX_LENGTH else ""
        try:
            link = Link(**self._signer.loads(token, salt=_binding(caller, tool)))
        except BadData:
            raise ToolError(
                f"page_url must be the pagination.next_page_url that {tool} gave you, unchanged."
                " A link inside `data`, or one from another tool or caller, does not work."
            ) from None
        if link.expires < time.time():
            raise ToolError("This page_url has expired. Repeat the first call.")
        return link


def _binding(caller: str, tool: str) -> str:
    return f"page:{tool}:{caller.casefold()}"
