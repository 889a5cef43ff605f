"""OAuth 2: client credentials or a refresh token, with a client secret, a signed JWT or a certificate."""

from urllib.parse import quote_plus

import httpx

from ...manifest.types import AuthSpec
from ...values import Json, dig
from ..transport import Received
from .private_keys import AssertionSigner
from .refresh_tokens import RefreshToken
from .sign_in import AuthContext, SignIn, basic_header, parsed

_KEYS_AT_FAULT = {
    "invalid_client": (
        "client_id",
        "client_secret",
        "private_key",
        "key_id",
        "assertion_audience",
        "certificate",
    ),
    "unauthorized_client": ("client_id",),
    "invalid_scope": ("scope",),
    "invalid_target": ("audience",),
    "invalid_grant": ("refresh_token",),
}
"""By the error codes of RFC 6749 and RFC 8707."""


class OAuthSignIn(SignIn):
    def __init__(self, scheme: AuthSpec, context: AuthContext) -> None:
        super().__init__(scheme, context)
        resolve = context.settings.resolve
        self._client_id = str(resolve(scheme["client_id"]))
        self._signer = AssertionSigner(scheme, context.settings) if "private_key" in scheme else None
        self._refresh_token = None
        if "refresh_token" in scheme:
            self._refresh_token = RefreshToken(resolve(scheme["refresh_token"]), self.url, context.scrubber)
        self.fields = {
            "grant_type": "refresh_token" if self._refresh_token else "client_credentials"
        } | self.fields
        for key in ("scope", "audience"):
            if value := resolve(scheme.get(key), required=False):
                self.fields[key] = " ".join(value) if isinstance(value, list) else value
        # A public client has a refresh token and no secret.
        secret = resolve(scheme.get("client_secret"), required=not self._refresh_token)
        self._authorizations: list[dict[str, str]] = [{}]
        if secret and scheme.get("client_auth") != "body":
            # RFC 6749 wants both escaped, but many servers do not unescape them.
            pairs = dict.fromkeys(
                [(quote_plus(self._client_id), quote_plus(secret)), (self._client_id, secret)]
            )
            self._authorizations = [
                {"Authorization": basic_header(*pair, context.scrubber)} for pair in pairs
            ]
        else:
            self.fields |= {"client_id": self._client_id} | ({"client_secret": secret} if secret else {})

    async def send(self) -> Received:
        if not self._refresh_token:
            return await self._post({})
        async with self._refresh_token.latest() as token:
            received = await self._post({"refresh_token": token})
            self._refresh_token.replace(dig(parsed(received), "refresh_token"))
            return received

    async def _post(self, fields: dict[str, str]) -> Received:
        received = await self._post_in_each_spelling(fields)
        if self._signer and _refuses_client(received) and self._signer.adopt_clock(received.headers):
            return await self._post_in_each_spelling(fields)
        return received

    async def _post_in_each_spelling(self, fields: dict[str, str]) -> Received:
        if self._signer:
            fields = fields | self._signer.fields(self._client_id, self.url)
            self.context.scrubber.add_token(fields["client_assertion"])
        refusals = []
        for authorization in self._authorizations:
            request = httpx.Request(
                "POST", self.url, headers=self.headers | authorization, data=self.fields | fields
            )
            received = await self.exchange(request)
            if not _refuses_client(received):
                if received.status_code < 300:
                    self._authorizations = [authorization]
                return received
            refusals.append(received)
        return refusals[0]

    def values_at_fault(self, refusal: Json) -> list[Json]:
        code = str(dig(refusal, "error"))
        named = [value for key, value in self.scheme.items() if key in _KEYS_AT_FAULT.get(code, ())]
        sent = [self.scheme.get(key) for key in ("scope", "audience") if key in self.fields]
        others = [*super().values_at_fault(refusal), *sent]
        return named if any(isinstance(value, dict) for value in named) else others


def _refuses_client(received: Received) -> bool:
    code = dig(parsed(received), "error")
    return received.status_code in (400, 401, 403) and code not in ("invalid_scope", "invalid_target")
