import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.compiler import NUMBER, TEXT, document, operation, parameter, posting, record, ref, write
from watchword import MASK
from watchword.compiler.cache import render_bare
from watchword.config.variables import BARE_SPEC_VARIABLES
from watchword.sandbox import Response

KEY = {"WATCHWORD_API_KEY": "key-of-the-test"}
LOGIN = {"WATCHWORD_USERNAME": "ann", "WATCHWORD_PASSWORD": "open-sesame"}
CLIENT = {"WATCHWORD_CLIENT_ID": "ann", "WATCHWORD_CLIENT_SECRET": "open-sesame"}
BEARER = {"type": "http", "scheme": "Bearer"}


def api_key(name, location):
    return {"type": "apiKey", "name": name, "in": location}


def secured(*parameters, security=(), **schemes):
    paths = {"/things": {"get": operation(*parameters)}}
    return document(paths, components={"securitySchemes": schemes}, security=list(security))


@pytest.mark.parametrize(
    ("scheme", "env", "header", "value"),
    [
        (BEARER, KEY, "Authorization", "Bearer key-of-the-test"),
        ({"type": "openIdConnect"}, KEY, "Authorization", "Bearer key-of-the-test"),
        (api_key("X-Key", "header"), KEY, "X-Key", "key-of-the-test"),
        (api_key("session", "cookie"), KEY, "Cookie", "session=key-of-the-test"),
        ({"type": "http", "scheme": "basic"}, LOGIN, "Authorization", "Basic YW5uOm9wZW4tc2VzYW1l"),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/oauth/token"}}},
            CLIENT,
            "Authorization",
            "Bearer issued-token",
        ),
    ],
)
async def test_the_scheme_comes_from_the_document_and_is_optional(
    serve, recorder, scheme, env, header, value
):
    for variables, expected in ((env, value), ({}, None)):
        async with serve(secured(only=scheme), **variables) as client:
            await client.data("act")
        assert recorder.requests()[-1].headers.get(header) == expected


@pytest.mark.parametrize(
    ("scheme", "env"),
    [
        (BEARER, KEY),
        ({"type": "http", "scheme": "basic"}, LOGIN),
        ({"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/oauth/token"}}}, CLIENT),
    ],
)
async def test_the_log_a_401_and_the_help_name_the_variables(serve, recorder, run, caplog, scheme, env):
    names = " and ".join(env)
    for variables, advice in (({}, f"carry no credentials: set {names}."), (env, f" {names}.")):
        caplog.clear()
        recorder.inject(lambda request, proceed: Response.json({}, status=401))
        async with serve(secured(only=scheme), **variables) as client:
            assert advice in (await client.call("act"))["error"]["message"]
        assert (names in caplog.text) == (not variables)
    assert all(name in BARE_SPEC_VARIABLES and name in run("serve", "--help")[1] for name in env)


async def test_a_key_that_the_document_has_no_place_for_is_not_dropped_silently(serve, caplog):
    async with serve(secured(), **KEY):
        assert "carry no credentials, since no auth scheme is known" in caplog.text


@pytest.mark.parametrize(("given", "twice"), [("/api/v1/", "/api/v1"), ("/proxy/api", "/api"), ("/ap", None)])
async def test_a_base_url_that_repeats_the_base_path_is_pointed_out(serve, recorder, caplog, given, twice):
    recorder.inject(lambda request, proceed: Response.json({}, status=404))
    spec = secured() | {"servers": [{"url": "/api/v1"}]}
    async with serve(spec, WATCHWORD_BASE_URL=recorder.url + given) as client:
        message = (await client.call("act"))["error"]["message"]
    hint = f"WATCHWORD_BASE_URL ends in {twice}," if twice else "ends in"
    assert (hint in message, hint in caplog.text) == (bool(twice), bool(twice))


async def test_secret_fields_are_masked_and_a_get_that_acts_is_held_back(serve, recorder):
    replies = {"201": {"content": {"application/json": {"schema": {"items": ref("App")}}}}}
    schemas = {"App": record(parent=ref("App"), broken=ref("Gone"), clientSecret=TEXT, nextPageToken=TEXT)}
    paths = {
        "/apps": {"get": operation(responses=replies)},
        "/users": {"get": operation(name="undescribed")},
        "/reboot": {"get": operation(name="reboot")},
    }
    secret = dict.fromkeys(("password", "client_secret", "api_key", "clientSecret"), "hunter22")
    plain = {"nextPageToken": "n", "key": "colour", "value": "blue"}
    spec = document(paths, components={"schemas": schemas})
    async with serve(spec, WATCHWORD_ALLOWED_SAFETY="read") as client:
        assert sorted(await client.tools()) == ["act", "run_sql", "undescribed"]
        for tool in ("act", "undescribed"):
            recorder.inject(lambda *_: Response.json(secret | plain))
            assert await client.data(tool) == dict.fromkeys(secret, MASK) | plain


async def test_a_document_cannot_send_the_client_secret_to_another_host(serve, recorder):
    with type(recorder)() as foreign:
        flows = {"clientCredentials": {"tokenUrl": f"{foreign.url}/oauth/token"}}
        async with serve(secured(only={"type": "oauth2", "flows": flows}), **CLIENT) as client:
            await client.data("act")
        assert foreign.requests() == []
    assert [request.path for request in recorder.requests()] == ["/oauth/token", "/things"]


async def test_the_scheme_in_use_wins_and_its_parameter_is_no_argument(serve, recorder):
    spec = secured(
        parameter("key", required=True), security=[{"used": []}], unused=BEARER, used=api_key("key", "query")
    )
    async with serve(spec, **KEY) as client:
        assert "key" not in (await client.tools())["act"]["inputSchema"]["properties"]
        await client.data("act")
    assert recorder.requests()[0].target == "/things?key=key-of-the-test"


def test_headers_that_carry_credentials_or_reroute_are_no_arguments(compiled):
    names = (
        "X-API-Key",
        "host",
        "Cookie",
        "Content-Length",
        "X-HTTP-Method-Override",
        "X-Original-URL",
        "If-Match",
    )
    tool = compiled(secured(*(parameter(name, "header", required=True) for name in names)))["act"]
    assert list(tool["input_schema"]["properties"]) == ["If-Match"]


def test_the_cache_goes_by_content_including_that_of_other_files(tmp_path):
    def body_in(folder, part):
        write(tmp_path / folder / "part.json", part)
        rendered = render_bare(write(tmp_path / folder / "api.json", posting({"$ref": "part.json"})))
        (tool,) = json.loads((rendered / "catalog.json").read_bytes())["tools"]
        return rendered, tool["input_schema"]["properties"]["body"]

    first = body_in("a", TEXT)
    assert body_in("b", TEXT) == first
    assert body_in("a", NUMBER)[1] == NUMBER
    assert body_in("a", TEXT) == first


def test_a_later_start_imports_no_compiler_and_still_warns(tmp_path):
    spec = write(tmp_path / "api.json", document({"/a": {"get": operation()}, "b": {"get": operation()}}))
    folder = render_bare(spec)
    script = (
        "import pathlib, sys; from watchword.compiler.cache import render_bare;"
        "print(render_bare(pathlib.Path(sys.argv[1])), *sys.modules, sep='\\n')"
    )
    later = subprocess.run([sys.executable, "-c", script, spec], capture_output=True, text=True, check=True)
    found, *modules = later.stdout.splitlines()
    assert found == str(folder)
    assert [name for name in modules if name.startswith("watchword.compiler.")] == [
        "watchword.compiler.cache"
    ]
    assert not {"jinja2", "yaml", "ruamel.yaml", "jsonschema"} & set(modules)
    assert "GET 'b' is not served" in later.stderr


def test_starts_at_the_same_moment_share_one_folder_and_a_damaged_one_is_mended(tmp_path):
    spec = write(tmp_path / "api.json", document({"/at-once": {"get": operation()}}))
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(render_bare, [spec] * 4))
    whole = {path.name: path.read_bytes() for path in folder.iterdir()}
    for name in ("catalog.json", "operations.py"):
        (folder / name).unlink()
        assert {path.name: path.read_bytes() for path in render_bare(spec).iterdir()} == whole
    assert not list(folder.parent.glob("partial-*"))
