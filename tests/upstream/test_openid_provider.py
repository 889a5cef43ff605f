"""OAuth against oidc-provider, which is OpenID-certified. The tenant asks it whether each token is good."""

import jwt
import pytest

from support.oidc import oidc_provider
from support.sign_ins import pem, private_key
from watchword.sandbox import Refusal

pytestmark = pytest.mark.slow

RESOURCE = "https://depot.example/api"
SERVICE = {"grant_types": ["client_credentials"], "response_types": [], "redirect_uris": []}
READER = SERVICE | {"client_id": "urn:depot:reader", "client_secret": "made+up/value=", "scope": "read"}
DESKTOP = {
    "client_id": "desktop",
    "client_secret": "desktop-secret",
    "grant_types": ["authorization_code", "refresh_token"],
    "redirect_uris": ["https://desktop.example/back"],
}
ALGORITHMS = {"rsa": "RS256", "ec": "ES256", "ed25519": "EdDSA"}


def with_key(kind):
    jwk = jwt.get_algorithm_by_name(ALGORITHMS[kind]).to_jwk(private_key(kind).public_key(), as_dict=True)
    return SERVICE | {
        "client_id": kind,
        "token_endpoint_auth_method": "private_key_jwt",
        "jwks": {"keys": [jwk]},
    }


@pytest.fixture(scope="module")
def provider():
    with oidc_provider([READER, DESKTOP, *map(with_key, ALGORITHMS)], scopes=["read", "write"]) as running:
        yield running


@pytest.fixture
def ping(provider, serve_depot, fleet):
    def claims(request):
        token = request.headers["Authorization"].removeprefix("Bearer ")
        if "." in token:
            key = jwt.PyJWKClient(f"{provider.issuer}/jwks").get_signing_key_from_jwt(token)
            return jwt.decode(token, key, audience=RESOURCE)
        if not (found := provider.post("/token/introspection", DESKTOP, token=token))["active"]:
            raise Refusal(401, "The token is not active")
        return found

    fleet.answers["/ping"] = claims

    async def call(mode, client_id, **settings):
        settings |= {"MODE": mode, "CLIENT_ID": client_id, "TOKEN_URL": provider.token_url}
        async with serve_depot(**{f"DEPOT_{name}": value for name, value in settings.items()}) as client:
            return await client.call("ping")

    return call


@pytest.mark.parametrize("kind", ALGORITHMS)
async def test_private_key_jwt(ping, kind):
    assert (await ping("jwt", kind, PRIVATE_KEY=pem(kind)))["data"]["client_id"] == kind


async def test_another_clients_key_is_refused(ping):
    message = (await ping("jwt", "rsa", PRIVATE_KEY=pem("ec")))["error"]["message"]
    assert "invalid_client" in message
    assert "Check DEPOT_CLIENT_ID and DEPOT_PRIVATE_KEY." in message


async def test_client_credentials_with_an_extra_field_and_characters_to_escape(ping):
    claims = (await ping("oauth", READER["client_id"], SECRET=READER["client_secret"], SCOPE="read"))["data"]
    assert (claims["client_id"], claims["aud"], claims["scope"]) == (READER["client_id"], RESOURCE, "read")


async def test_a_scope_that_the_client_lacks_is_named(ping):
    result = await ping("oauth", READER["client_id"], SECRET=READER["client_secret"], SCOPE="write")
    assert "Check DEPOT_SCOPE." in result["error"]["message"]


async def test_a_refresh_token_that_is_replaced_at_each_use_outlasts_restarts(ping, provider):
    first = provider.tokens_for("ann", DESKTOP)["refresh_token"]
    for _ in range(3):
        result = await ping("refresh", "desktop", SECRET=DESKTOP["client_secret"], REFRESH_TOKEN=first)
        assert result["data"]["sub"] == "ann"
    result = await ping("refresh", "desktop", SECRET=DESKTOP["client_secret"], REFRESH_TOKEN="unknown-token")
    assert "Check DEPOT_REFRESH_TOKEN." in result["error"]["message"]
