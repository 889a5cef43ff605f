"""Decides who a request comes from, and whether its source is allowed."""

from starlette.datastructures import Headers

from ...errors import ToolError
from ...gate.identity.principal import Principal
from ...gate.identity.tokens import Token, bearer_challenge
from ...gate.identity.tokens_format import same_person
from . import hosts
from .exchange import REFUSED, UNAUTHORIZED, RefusalError
from .options import HttpOptions

ANONYMOUS = Principal("anonymous", "anonymous")

_WRONG_KIND = {"WWW-Authenticate": 'Bearer error="insufficient_scope"'}


class Authenticator:
    def __init__(self, options: HttpOptions) -> None:
        self._tokens = options.tokens
        self._hosts = hosts.HostCheck(options.host, options.allowed_hosts)

    def check_source(self, headers: Headers, *, has_own_page: bool = False) -> None:
        """Refuses another site's page. `has_own_page` is for the routes that the admin page posts to.

        With tokens, any `Host` will do: it is usually a proxy's name, and a page cannot know a token.
        """
        own_host = self._hosts.is_own_host(headers)
        if not (own_host or self._tokens.required):
            message = f"This Host is not allowed. Set bearer tokens, or add it to {hosts.VARIABLE}."
            raise RefusalError(403, REFUSED, "forbidden", message)
        if not self._hosts.is_allowed_origin(headers, trust_host=own_host or has_own_page):
            message = f"This Origin is not allowed. To allow it, add its host to {hosts.VARIABLE}."
            raise RefusalError(403, REFUSED, "forbidden", message)

    def authenticate(self, headers: Headers) -> Token | None:
        """The request's token, of any kind. None if the server runs without tokens."""
        if not self._tokens.required:
            return None
        authorization = headers.get("authorization")
        if token := self._tokens.from_header(authorization):
            return token
        if authorization and self._tokens.unreadable:
            message = "The server cannot read its token file, so it admits nobody. Its log says why."
            raise RefusalError(503, REFUSED, "unavailable", message)
        message = "Unauthorized: the bearer token is missing, unknown or expired."
        raise RefusalError(401, UNAUTHORIZED, "unauthorized", message, bearer_challenge(authorization))

    def principal(self, token: Token | None) -> Principal:
        """The caller of tools that an authenticated request stands for."""
        if token is None:
            return ANONYMOUS
        if token.kind != "agent":
            message = (
                f"This token was made with --{token.kind}, and calls no tools. Use one made by"
                " `watchword token add NAME`."
            )
            raise RefusalError(403, UNAUTHORIZED, "forbidden", message, _WRONG_KIND)

        async def is_current() -> bool:
            if not await self._tokens.refresh(confirm=True):
                message = "Nothing was sent: the tokens cannot be read from the database just now."
                raise ToolError(message, "configuration_error", retryable=True)
            now = self._tokens.find(token.digest)
            return now is not None and now.kind == "agent" and same_person(now.name, token.name)

        return Principal(token.name, "token", is_current=is_current)
