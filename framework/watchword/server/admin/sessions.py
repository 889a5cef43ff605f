"""Signed cookies, so that any replica knows a browser and none has to remember it."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from itsdangerous import BadData, URLSafeTimedSerializer
from starlette.requests import Request
from starlette.responses import Response

COOKIE = "watchword_admin"
LIFETIME_SECONDS = 8 * 3600


@dataclass(frozen=True)
class Session:
    digest: str | None = None
    """Of the token that signed in. It is looked up on each request, so revoking it ends the session."""
    csrf: str = field(default_factory=secrets.token_urlsafe)
    principal: dict[str, Any] | None = None
    """Whom `issuer` vouched for, in place of a token."""
    issuer: str | None = None

    @property
    def is_signed_in(self) -> bool:
        return bool(self.digest or self.principal)

    def sent(self, csrf: str) -> bool:
        """Whether a form with this value came from one of this session's pages."""
        return hmac.compare_digest(self.csrf.encode(), csrf.encode(errors="replace"))


class SignedCookie:
    def __init__(self, name: str, secret_key: str | bytes, salt: str, seconds: int) -> None:
        self.name, self._seconds = name, seconds
        self._signer = URLSafeTimedSerializer(
            secret_key, salt, signer_kwargs={"digest_method": hashlib.sha256}
        )

    def read(self, request: Request) -> list[Any]:
        """Empty if it is missing, forged or too old."""
        try:
            return list(self._signer.loads(request.cookies.get(self.name, ""), max_age=self._seconds))
        except BadData:
            return []

    def keep(self, values: Sequence[Any], request: Request, response: Response) -> Response:
        response.set_cookie(
            self.name,
            self._signer.dumps(values),
            path="/admin",
            httponly=True,
            samesite="lax",
            secure="https" in (request.url.scheme, request.headers.get("x-forwarded-proto")),
        )
        return response


class Sessions:
    def __init__(self, secret_key: str | bytes) -> None:
        self._cookie = SignedCookie(COOKIE, secret_key, "admin-session-v1", LIFETIME_SECONDS)

    def read(self, request: Request) -> Session:
        return Session(*self._cookie.read(request))

    def keep(self, session: Session, request: Request, response: Response) -> Response:
        return self._cookie.keep(astuple(session), request, response)
