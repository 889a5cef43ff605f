import pytest

from support.acme import KEY, TOKEN
from support.compiler import body, record
from support.proposals import (
    ONLY_ACME,
    TEXT,
    holding,
    listing,
    manifest_of,
    replying,
    serving,
)
from watchword.sandbox import Response
from watchword.testing import connect

LOGIN = {"ACME_USERNAME": "ann", "ACME_PASSWORD": "open-sesame"}
BEARER = {"type": "http", "scheme": "bearer"}


@pytest.mark.parametrize(
    ("scheme", "kind"),
    [
        ({"type": "http", "scheme": "basic"}, "basic"),
        ({"type": "apiKey", "in": "query", "name": "access_token"}, "query"),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/oauth/token"}}},
            "oauth2_client_credentials",
        ),
        ({"type": "mutualTLS"}, "client_certificate"),
        ({"type": "http", "scheme": "digest"}, "none"),
    ],
)
def test_the_documents_auth_scheme_is_proposed(scheme, kind, new):
    folder, _ = new(listing(components={"securitySchemes": {"only": scheme}}))
    assert manifest_of(folder)["apis"]["main"]["auth"]["type"] == kind


async def test_keys_that_go_together_are_both_proposed(new, tenant):
    schemes = {
        "app": {"type": "apiKey", "in": "header", "name": "X-App"},
        "user": {"type": "http", "scheme": "bearer"},
    }
    folder, _ = new(listing(components={"securitySchemes": schemes}, security=[{"app": [], "user": []}]))
    env = {"WATCHWORD_VENDOR_PATH": str(folder), "ACME_API_KEY_2": "second-of-two"}
    async with connect(tenant.env() | ONLY_ACME | env) as client:
        await client.call("acme_get_things")
    headers = tenant.requests()[0].headers
    assert (headers["Authorization"], headers["X-App"]) == (f"Bearer {KEY}", "second-of-two")


async def requests_of(folder, tenant, **variables):
    tenant.forget()
    reply = {"access_token": TOKEN, "data": {"token": TOKEN}}
    tenant.fault_hook = lambda request: lambda *_: Response.json(reply)
    async with serving(folder, tenant, **variables) as client:
        await client.data("acme_get_things")
    return tenant.requests()


@pytest.mark.parametrize(
    ("description", "before"),
    [
        ('Tokens must be prepended with "token" and a space.', "token "),
        ("Has the format `Token token=<API_KEY>`", "Token token="),
        ("Send `Authorization: SSWS {API Token}`", "SSWS "),
        ("Enter it with the `Key` prefix.", "Key "),
        ("A JWT, using the bearer scheme", "Bearer "),
        ("Send `Authorization: YOUR_API_KEY`", ""),
        ("Make a key under 'Your API keys'.", ""),
    ],
)
async def test_the_word_before_a_key_is_read_from_the_schemes_description(description, before, new, tenant):
    scheme = {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}
    folder, _ = new(listing(components={"securitySchemes": {"only": scheme}}))
    [request] = await requests_of(folder, tenant)
    assert request.headers["Authorization"] == before + KEY


def signing_in(operation, scheme=BEARER):
    schemes = {"token": scheme, "basic": {"type": "http", "scheme": "basic"}}
    spec = listing(components={"securitySchemes": schemes}, security=[{"token": []}])
    spec["paths"]["/login"] = {"post": replying(holding(data=holding(token=TEXT)), **operation)}
    return spec


@pytest.mark.parametrize(
    ("spec", "sent"),
    [
        (signing_in({"security": [{"basic": []}]}), "Basic YW5uOm9wZW4tc2VzYW1l"),
        (signing_in({"requestBody": body(record(email=TEXT, password=TEXT))}), '"email":"ann"'),
        (
            signing_in({}, {"type": "oauth2", "flows": {"password": {"tokenUrl": "login"}}}),
            "grant_type=password&username=ann&password=open-sesame",
        ),
    ],
    ids=["basic", "body", "form"],
)
async def test_a_password_is_exchanged_for_a_token_and_a_key_still_serves(spec, sent, new, tenant):
    folder, _ = new(spec)
    sign_in, request = await requests_of(folder, tenant, **LOGIN)
    assert sign_in.path == "/login"
    assert sent in f"{sign_in.headers.get('Authorization')} {sign_in.body.decode()}"
    assert request.headers["Authorization"] == f"Bearer {TOKEN}"
    [request] = await requests_of(folder, tenant)
    assert request.headers["Authorization"] == f"Bearer {KEY}"


async def test_a_scope_and_an_audience_are_sent_once_they_are_set(new, tenant):
    scheme = {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/oauth/token"}}}
    folder, _ = new(listing(components={"securitySchemes": {"only": scheme}}))
    client = {"ACME_CLIENT_ID": "ann", "ACME_CLIENT_SECRET": "open-sesame"}
    assert (await requests_of(folder, tenant, **client))[0].body == b"grant_type=client_credentials"
    sign_in, _ = await requests_of(folder, tenant, **client, ACME_SCOPE="read", ACME_AUDIENCE="api")
    assert sign_in.body == b"grant_type=client_credentials&scope=read&audience=api"
