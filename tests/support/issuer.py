"""An identity provider on loopback that signs whatever a test asks, for tokens that a real one would not."""

import time
from urllib.parse import parse_qsl

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from watchword.sandbox import SimulatedTenant, route

PUBLIC_URL = "https://team.example"


class Issuer(SimulatedTenant):
    def __init__(self):
        super().__init__()
        self.keys = {name: rsa.generate_private_key(65537, 2048) for name in ("old", "new")}
        self.published = ["old"]
        self._id_tokens = []

    def env(self):
        return {"WATCHWORD_OIDC_ISSUER": self.url, "WATCHWORD_OIDC_CLIENT_ID": "page"}

    def token(self, sub="ann", *, key="old", headers=None, **claims):
        """A claim that is None is left out."""
        usual = {"iss": self.url, "aud": f"{PUBLIC_URL}/mcp", "exp": int(time.time()) + 600, "sub": sub}
        kept = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode(kept, self.keys[key], "RS256", {"kid": key} | (headers or {}))

    def sign_in(self, authorization_url, sub, **claims):
        """The address that a browser would be sent back to."""
        asked = httpx.URL(authorization_url).params
        self._id_tokens.append(self.token(sub, **{"aud": "page", "nonce": asked["nonce"]} | claims))
        return httpx.URL(
            asked["redirect_uri"], params={"state": asked["state"], "code": len(self._id_tokens) - 1}
        )

    @route("GET", "/.well-known/openid-configuration")
    def discovery(self, request):
        endpoints = {"jwks_uri": "keys", "authorization_endpoint": "auth", "token_endpoint": "token"}
        return {"issuer": self.url} | {name: f"{self.url}/{path}" for name, path in endpoints.items()}

    @route("GET", "/keys")
    def jwks(self, request):
        public = {name: self.keys[name].public_key() for name in self.published}
        keys = [jwt.algorithms.RSAAlgorithm.to_jwk(key, True) | {"kid": name} for name, key in public.items()]
        return {"keys": [{"kty": "unheard of"}, *keys]}

    @route("POST", "/token")
    def exchange(self, request):
        return {"id_token": self._id_tokens[int(dict(parse_qsl(request.body.decode()))["code"])]}
