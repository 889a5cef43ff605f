"""Who may use the MCP endpoint, and how often."""

import math

from starlette.datastructures import Headers

from ...gate.identity.tokens import TokenStore
from .exchange import Exchange, RefusalError
from .hosts import HostCheck
from .options import RATE_VARIABLE, HttpOptions
from .rate import RateLimit

ANONYMOUS = "anonymous"
UNAUTHORIZED = -32001
REFUSED = -32000


class Authenticator:
    def __init__(self, options: HttpOptions) -> None:
        self._tokens: TokenStore = options.tokens
        self._hosts = HostCheck(options.host, options.allowed_hosts)
        self._rate = RateLimit(options.requests_per_minute)

    def check_source(self, headers: Headers) -> None:
        """A web page cannot know a token, so with tokens any proxy's or site's name will do."""
        if not self._tokens.required and (objection := self._hosts.objection(headers)):
            raise RefusalError(403, REFUSED, "forbidden", objection)

    def identify(self, headers: Headers, exchange: Exchange) -> str:
        if not self._tokens.required:
            exchange.caller = ANONYMOUS
            return ANONYMOUS
        token = self._tokens.from_header(headers.get("authorization"))
        if token is None:
            message = "Unauthorized: the bearer token is missing, unknown or expired."
            raise RefusalError(401, UNAUTHORIZED, "unauthorized", message, {"WWW-Authenticate": "Bearer"})
        exchange.caller, exchange.token_digest = token.name, token.digest
        if token.admin:
            message = "An admin token calls no tools. Use one made by `watchword token add` without --admin."
            raise RefusalError(403, UNAUTHORIZED, "forbidden", message)
        return token.name

    def count(self, caller: str) -> None:
        if seconds := math.ceil(self._rate.take(caller)):
            limit = f"{self._rate.per_minute} requests a minute ({RATE_VARIABLE})"
            message = f"You are over the limit of {limit}. Try again in {seconds} s."
            raise RefusalError(429, REFUSED, "rate-limited", message, {"Retry-After": str(seconds)})
