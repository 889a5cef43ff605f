"""Decides who a request comes from, and whether its source is allowed."""

from typing import TYPE_CHECKING

from starlette.datastructures import Headers

from ...calls.state import ServerState
from ...errors import ToolError
from ...gate.identity.principal import Principal
from ...gate.identity.sign_ins import SignInRecorder
from ...gate.identity.tokens import bearer_challenge, bearer_secret
from ...gate.identity.tokens_format import Token, same_person
from ...gate.policy.membership import member_of
from . import hosts
from .exchange import REFUSED, UNAUTHORIZED, RefusalError
from .options import HttpOptions

if TYPE_CHECKING:
    from ..oidc.verifier import Verifier

ANONYMOUS = Principal("anonymous", "anonymous")

_WRONG_KIND = {"WWW-Authenticate": 'Bearer error="insufficient_scope"'}


class Authenticator:
    def __init__(self, server: ServerState, options: HttpOptions) -> None:
        self._server, self._tokens, self._verifier = server, options.tokens, options.verifier
        self._required = options.requires_credentials
        self._hosts = hosts.HostCheck(options.host, options.allowed_hosts)
        self.sign_ins = SignInRecorder(server.trail)

    def check_source(self, headers: Headers, *, has_own_page: bool = False) -> None:
        """Refuses another site's page. `has_own_page` is for the routes that the admin page posts to.

        With tokens, any `Host` will do: it is usually a proxy's name, and a page cannot know a token.
        """
        if self._required and "origin" not in headers:
            return
        own_host = self._hosts.is_own_host(headers)
        if not (own_host or self._required):
            message = f"This Host is not allowed. Set bearer tokens, or add it to {hosts.VARIABLE}."
            raise RefusalError(403, REFUSED, "forbidden", message)
        if not self._hosts.is_allowed_origin(headers, trust_host=own_host or has_own_page):
            message = f"This Origin is not allowed. To allow it, add its host to {hosts.VARIABLE}."
            raise RefusalError(403, REFUSED, "forbidden", message)

    async def authenticate(self, headers: Headers) -> tuple[Principal, Token | None]:
        """The request's caller and, if it came with one of our own tokens, that token, of any kind."""
        if not self._required:
            return ANONYMOUS, None
        authorization = headers.get("authorization")
        if token := self._tokens.from_header(authorization):
            return self._holder(token), token
        secret = bearer_secret(authorization)
        if self._verifier and "." in secret:
            return await self._vouched_for(self._verifier, secret), None
        if authorization and self._tokens.unreadable:
            message = "The server cannot read its token file, so it admits nobody. Its log says why."
            raise RefusalError(503, REFUSED, "unavailable", message)
        reason = "the bearer token is missing, unknown or expired"
        if self._verifier and secret:
            reason = "the bearer token is unknown or expired, and is not a JWT from the identity provider"
        raise self._unauthorized(secret, reason)

    async def refuse_if_blocked(self, principal: Principal) -> None:
        """With 403, since a 401 would send the client to sign in again and again."""
        if reason := member_of(await self._server.policies.current(), principal).blocked:
            self.sign_ins.refused(reason)
            raise RefusalError(403, UNAUTHORIZED, "forbidden", f"{reason}.")

    def require_agent(self, token: Token | None) -> None:
        if token and token.kind != "agent":
            message = (
                f"This token was made with --{token.kind}, and calls no tools. Use one made by"
                " `watchword token add NAME`."
            )
            raise RefusalError(403, UNAUTHORIZED, "forbidden", message, _WRONG_KIND)

    def _holder(self, token: Token) -> Principal:
        async def is_current() -> bool:
            if not await self._tokens.refresh(confirm=True):
                message = "Nothing was sent: the tokens cannot be read from the database just now."
                raise ToolError(message, "configuration_error", retryable=True)
            now = self._tokens.find(token.digest)
            return now is not None and now.kind == "agent" and same_person(now.name, token.name)

        return Principal(token.name, "token", is_current=is_current)

    async def _vouched_for(self, verifier: "Verifier", secret: str) -> Principal:
        from ..oidc.errors import InvalidToken, ProviderError

        try:
            return await verifier.access_token(secret)
        except InvalidToken as error:
            raise self._unauthorized(secret, f"the access token is refused, because {error}") from None
        except ProviderError:
            message = "The server cannot get the identity provider's keys. Its log says why."
            raise RefusalError(503, REFUSED, "unavailable", message, {"Retry-After": "10"}) from None

    def _unauthorized(self, secret: str, reason: str) -> RefusalError:
        # A client's first request has no token, and is how it learns where to sign in.
        if secret:
            self.sign_ins.refused(reason)
        headers = bearer_challenge(f"Bearer {secret}")
        if self._verifier:
            from ..oidc.resource import challenge

            headers = challenge(self._verifier.settings, reason if secret else None)
        return RefusalError(401, UNAUTHORIZED, "unauthorized", f"Unauthorized: {reason}.", headers)
