"""Exchanges credentials for a token, and names the setting at fault when that fails."""

import base64
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from ...config.settings import Settings
from ...errors import ConfigError, ToolError
from ...manifest.rules import credential_settings
from ...manifest.types import AuthSpec
from ...scrubbing import Scrubber
from ...values import Json, dig
from ..masking import Masks
from ..replies.clock import seconds_until
from ..replies.decoder import Decoder
from ..replies.failures import Failures
from ..replies.parsing import as_utf8, parse_json
from ..retry import Refused
from ..transport import NoAnswer, Received, Transport


@dataclass(frozen=True)
class AuthContext:
    """What an auth scheme needs of its API."""

    settings: Settings
    scrubber: Scrubber
    load: Callable[[str], Any]
    url_setting: str
    transport: Transport
    timeout: float
    failures: Failures


def basic_header(username: str, password: str, scrubber: Scrubber) -> str:
    scrubber.add(encoded := base64.b64encode(f"{username}:{password}".encode()).decode())
    return f"Basic {encoded}"


class SignIn:
    """The `token_exchange` scheme: one request, as the manifest spells it out."""

    def __init__(self, scheme: AuthSpec, context: AuthContext) -> None:
        self.scheme, self.context = scheme, context
        settings = context.settings
        path = str(settings.resolve(scheme["path"]))
        base_url = "" if "://" in path else f"{settings.require(context.url_setting)}/"
        self.url = base_url + path.lstrip("/")
        self.url_values = [scheme["path"], *([{"setting": context.url_setting}] if base_url else [])]
        self.headers = {"Accept": "application/json, */*;q=0.8", "User-Agent": "watchword"}
        self.headers |= {name: str(value) for name, value in self.resolved(scheme.get("headers", {})).items()}
        self.fields = self.resolved(scheme.get("form") or scheme.get("body", {}))
        if "username" in scheme:
            pair = (settings.resolve(scheme["username"]), settings.resolve(scheme["password"]))
            self.headers["Authorization"] = basic_header(*pair, context.scrubber)
        if not all(value.isascii() for value in self.headers.values()):
            raise ConfigError(f"{self.variables(scheme.get('headers', {}).values())} must be ASCII text")
        if not _is_token_url(self.url):
            wanted = "a path or a valid URL, with https:// and no user name or password"
            raise ConfigError(f"{self.variables([scheme['path']])} must be {wanted}")

    def resolved(self, values: Mapping[str, Json]) -> dict[str, Json]:
        return {name: self.context.settings.resolve(value) for name, value in values.items()}

    def variables(self, values: Iterable[Json]) -> str:
        """The variables behind some of the manifest's values, for a message."""
        settings = self.context.settings
        names = dict.fromkeys(
            settings.variable(value["setting"]) for value in values if isinstance(value, dict)
        )
        return " and ".join(names) or "the manifest's `auth`"

    async def fetch(self) -> tuple[str, float]:
        """The token, and its life in seconds."""
        try:
            received = await self.send()
        except ToolError as error:
            raise self._failure(error) from None
        if received.status_code >= 300:
            # A gateway's error can quote the vendor's reply, and with it a token that we never got to know.
            fields = [self.scheme.get("token", "").rpartition(".")[2] or "token", "*token"]
            decoder = Decoder(self.context.failures, Masks([{"fields": fields}]), self.context.scrubber)
            raise self._failure(decoder.refusal(None, received))
        return self._token_in(received)

    async def send(self) -> Received:
        method = self.scheme.get("method", "POST")
        if "form" in self.scheme:
            return await self.exchange(
                httpx.Request(method, self.url, headers=self.headers, data=self.fields)
            )
        body = self.fields if self.fields or "username" not in self.scheme else None
        return await self.exchange(httpx.Request(method, self.url, headers=self.headers, json=body))

    async def exchange(self, request: httpx.Request) -> Received:
        return await self.context.transport.exchange(request, None, self.context.timeout, "sign-in")

    def values_at_fault(self, refusal: Json) -> list[Json]:
        return [{"setting": name} for name in credential_settings(self.scheme)]

    def _token_in(self, received: Received) -> tuple[str, float]:
        path = self.scheme.get("token", "access_token")
        reply = parsed(received)
        if reply is None and path == "." and "html" not in received.media_type:
            reply = received.content.decode(errors="replace").strip()
        header = self.scheme.get("token_header")
        token = received.headers.get(header) if header else dig(reply, path)
        is_token = isinstance(token, str) and token and token.isascii() and token.isprintable()
        if not is_token or (path == "." and " " in token):
            what = "is not JSON" if reply is None and not header else f"has no {header or path!r}"
            # Some servers answer a wrong password with a 200, and others with their sign-in page.
            check = self.variables([*self.url_values, *self.values_at_fault(None)])
            raise ToolError(f"Signing in failed: the reply {what}. Check {check}.", "auth_error")
        self.context.scrubber.add_token(token)
        expiry = dig(reply, self.scheme.get("expires_at") or self.scheme.get("expires_in", "expires_in"))
        life = seconds_until(expiry, received.headers) or 0
        # With no usable expiry, the vendor's 401 says when to renew.
        return token, life if life > 0 else math.inf

    def _failure(self, cause: ToolError) -> Refused:
        status, advice = cause.status_code or 0, ""
        if status in (404, 405) or 300 <= status < 400 or cause.category == "network_error":
            advice = f" Check {self.variables(self.url_values)}."
        elif 400 <= status < 500 and not cause.retryable:
            advice = f" Check {self.variables(self.values_at_fault(cause.data))}."
        failure = Refused(
            f"Signing in failed. {cause.message}{advice}",
            cause.category if cause.category in ("network_error", "configuration_error") else "auth_error",
            retryable=cause.retryable,
            status_code=cause.status_code,
            data=cause.data,
        )
        if isinstance(cause, NoAnswer):
            failure.wait = math.inf  # Every call has waited a whole timeout already, so the caller decides.
        elif isinstance(cause, Refused):
            failure.wait = cause.wait
        return failure


def _is_token_url(text: str) -> bool:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        return False
    return url.scheme in ("http", "https") and not url.userinfo


def parsed(received: Received) -> Json:
    """None if the reply is not JSON."""
    try:
        return parse_json(as_utf8(received.content, received.charset))
    except (ValueError, RecursionError):
        return None
