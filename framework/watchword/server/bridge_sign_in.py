"""The bridge's sign-in through the browser, for a server that asks for it. The SDK renews the token."""

import re
import ssl
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from functools import partial

import anyio
import httpx
import httpx2
from mcp.client import oauth

from ..errors import ConfigError
from ..folders import state_folder
from ..upstream.network import proxy_for

DEFAULT_CALLBACK_PORT = 8766

Flow = AsyncGenerator[httpx2.Request, httpx2.Response]


class BrowserSignIn(httpx2.Auth):
    def __init__(self, endpoint: httpx2.URL, env: Mapping[str, str], tls: ssl.SSLContext) -> None:
        self._endpoint, self._tls = endpoint, tls
        self._client_id = env.get("MCP_CLIENT_ID", "").strip()
        port = env.get("MCP_CALLBACK_PORT", "").strip() or str(DEFAULT_CALLBACK_PORT)
        if not (re.fullmatch(r"[0-9]{1,5}", port) and int(port) <= 65535):
            raise ConfigError(f"MCP_CALLBACK_PORT must be a port's number, not {port[:20]!r}")
        self._redirect_uri = f"http://127.0.0.1:{port}/callback"
        self._auth: httpx2.Auth | None = None
        self._preparing = anyio.Lock()

    async def async_auth_flow(self, request: httpx2.Request) -> Flow:
        if self._auth is None:
            challenge = oauth.Challenge.from_response((yield request), str(self._endpoint))
            # A server that takes only tokens says so in its reply, which goes on to the client.
            if not (challenge and challenge.resource_metadata_url):
                return
            async with self._preparing:
                self._auth = self._auth or self._browser_auth(await self._issuer())
        async with aclosing(self._auth.async_auth_flow(request)) as flow:
            try:
                request = await anext(flow)
                while True:
                    request = await flow.asend((yield request))
            except StopAsyncIteration:
                return

    async def _issuer(self) -> str:
        path = "/.well-known/oauth-protected-resource" + self._endpoint.path.removesuffix("/")
        try:
            async with self._client(str(self._endpoint)) as client:
                reply = (await client.get(self._endpoint.join(path))).raise_for_status()
            issuer: str = reply.json()["authorization_servers"][0]
            httpx.URL(issuer)
        except (httpx2.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError):
            raise oauth.OAuthError(f"The server asks for a sign-in, but {path} does not say where") from None
        return issuer

    def _browser_auth(self, issuer: str) -> httpx2.Auth:
        settings = oauth.ServerSettings()
        if self._client_id:
            settings = oauth.ServerSettings(
                client=oauth.RegisteredClient(issuer=issuer, client_id=self._client_id),
                # It must be the very address that the provider's administrator has registered.
                redirect_uri=self._redirect_uri,
                allow_fixed_redirect_uri=True,
                # Entra ID has PKCE, but does not list it.
                assume_pkce_support=True,
            )
        return oauth.BrowserAuth(
            "Watchword bridge",
            store=oauth.FileOAuthStore(state_folder() / "sign-in", encryption_key=None),
            server_settings={str(self._endpoint): settings},
            http_client_factory=partial(self._client, issuer),
        )

    def _client(self, issuer: str) -> httpx2.AsyncClient:
        """The server is often inside the company's network, and the provider behind its proxy."""

        def transport(url: str) -> httpx2.AsyncHTTPTransport:
            return httpx2.AsyncHTTPTransport(verify=self._tls, proxy=proxy_for(httpx.URL(url)))

        server = {f"all://{self._endpoint.netloc.decode()}": transport(str(self._endpoint))}
        return httpx2.AsyncClient(transport=transport(issuer), mounts=server, trust_env=False)

    def explain(self, error: BaseException | None) -> str | None:
        """What to tell the client, if a sign-in failed."""
        if isinstance(error, oauth.PreRegistrationRequiredError):
            return (
                f"{error.issuer} does not let clients register themselves. Set MCP_CLIENT_ID to a public"
                f" client there whose redirect address is {self._redirect_uri}."
            )
        if not isinstance(error, oauth.OAuthError):
            return None
        challenge = error.response and oauth.Challenge.from_response(error.response, str(self._endpoint))
        reason = challenge and challenge.params.get("error_description")
        return f"The sign-in failed: {error}{f' ({reason})' if reason else ''}."
