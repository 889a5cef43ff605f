import gzip
import json
import re
import subprocess
import sys

import pytest
from jsonschema import validate
from ruamel.yaml import YAML

from support.acme import KEY, ROOT, SPEC, run
from support.fleets import every_page
from watchword import MASK, ConfigError
from watchword.sandbox import Response
from watchword.testing import connect

ONLY_ACME = {"WATCHWORD_VENDORS": "acme"}
EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
ROWS = {"type": "array", "items": {"type": "object"}}
TEXT, COUNT = {"type": "string"}, {"type": "integer"}


@pytest.fixture
def new(tmp_path):
    def make(spec, name="acme"):
        (tmp_path / "spec.yaml").write_text(spec if isinstance(spec, str) else json.dumps(spec), "utf-8")
        output = run("new", name, "--spec", tmp_path / "spec.yaml", "--dir", tmp_path / "vendors").output
        return tmp_path / "vendors" / name, output

    return make


def manifest_of(folder):
    return YAML(typ="safe").load(folder / "manifest.yaml")


def holding(**properties):
    return {"type": "object", "properties": properties}


def listing(parameters=(), reply=ROWS, headers=(), **more):
    content = {
        "application/json": {"schema": reply if reply is ROWS else {"type": "object", "properties": reply}}
    }
    operation = {
        "parameters": [{"name": name, "in": "query", "schema": TEXT} for name in parameters],
        "responses": {"200": {"content": content, "headers": {name: {} for name in headers}}},
    }
    return {"openapi": "3.0.0", "paths": {"/things": {"get": operation}}, **more}


async def tiers(folder, tenant):
    async with connect(
        tenant.env() | ONLY_ACME | EVERY_TIER | {"WATCHWORD_VENDOR_PATH": str(folder)}
    ) as client:
        return {name: tool["_meta"]["watchword"]["tier"] for name, tool in (await client.tools()).items()}


async def test_a_new_vendor_signs_pages_and_masks_at_once(new, tenant):
    folder, _ = new(SPEC)
    async with connect(tenant.env() | ONLY_ACME | {"WATCHWORD_VENDOR_PATH": str(folder.parent)}) as client:
        assert (await client.data("acme_sample_count"))["count"] == 3
        tenant.inject(lambda request, proceed: Response.json({"vpnPassword": "hunter22"}))
        assert await client.data("acme_getDevice", id="1") == {"vpnPassword": MASK}
    assert run("check", folder).exit_code == 0
    assert run("generate", "--check", folder).exit_code == 0


async def test_no_guess_lowers_a_tier_until_it_is_accepted(new, tenant):
    folder, output = new(SPEC)
    before = await tiers(folder, tenant)
    run("review", folder, "--accept-suggestions")

    assert "7 operations are destructive until you do" in output
    assert "vpnPassword" in output
    reads = {"acme_listDevices", "acme_getDevice", "acme_sample_count"}
    assert {name for name, tier in before.items() if tier != "destructive"} == reads
    lowered = {"acme_searchDevices": "read", "acme_updateDevice": "write"}
    assert await tiers(folder, tenant) == before | lowered


def test_its_tests_pass_and_editors_find_its_schema(new):
    folder, _ = new(SPEC)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout
    schema = re.match(r"# yaml-language-server: \$schema=(.*)", (folder / "manifest.yaml").read_text())[1]
    validate(manifest_of(folder), json.loads((folder / schema).read_text()))


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (listing(["page", "per_page"]), {"type": "page", "rows": ["."], "size": {"name": "per_page"}}),
        (
            listing(["offset"], {"errors": ROWS, "things": ROWS, "totalCount": COUNT}),
            {"type": "offset", "rows": ["things"], "total": "totalCount"},
        ),
        (
            listing(["pageToken"], {"tags": ROWS, "data": ROWS, "nextPageToken": TEXT}),
            {"type": "cursor", "rows": ["data"], "next": "nextPageToken", "param": {"name": "pageToken"}},
        ),
        (listing(["page"], {"results": ROWS, "next": TEXT | {"format": "uri"}}), {"type": "next_url"}),
        (listing(["page"], {"results": ROWS, "next": TEXT}), {"type": "page"}),
        (
            listing(["page"], headers=["Link", "X-Total-Count"]),
            {"type": "link_header", "total_header": "X-Total-Count"},
        ),
        (listing(["start", "page"]), {"type": "page"}),
        (listing(["skipToken"], {"data": ROWS, "skipToken": TEXT}), {"type": "cursor", "next": "skipToken"}),
        (
            listing([], {"data": ROWS, "_links": holding(next=holding(href=TEXT))}),
            {"type": "next_url", "next": "_links.next.href"},
        ),
        (
            listing(["offset"], {"facets": {"type": "array", "items": TEXT}, "hits": ROWS}),
            {"type": "offset", "rows": ["hits"]},
        ),
        (
            listing(["offset"], {"response": holding(result=holding(items=ROWS))}),
            {"type": "offset", "rows": ["response.result.items"]},
        ),
        (
            listing(
                ["offset"], {"data": ROWS, "summary": holding(total=COUNT), "meta": holding(total=COUNT)}
            ),
            {"type": "offset", "total": "meta.total"},
        ),
    ],
    ids=lambda value: value.get("type", ""),
)
def test_paging_is_proposed(spec, expected, new):
    folder, _ = new(spec)
    [rule] = manifest_of(folder)["apis"]["main"]["paging"]
    assert rule.items() >= expected.items()


async def ids_of_every_page(folder, tenant, answer):
    tenant.fault_hook = lambda request: lambda *_: Response.json(answer(request))
    async with connect(tenant.env() | ONLY_ACME | {"WATCHWORD_VENDOR_PATH": str(folder)}) as client:
        pages = await every_page(client, "acme_get_things", select="items[].id")
    return [number for page in pages for number in page["data"]]


@pytest.mark.parametrize(
    ("name", "stated", "first", "step"),
    [
        ("startIndex", {}, 1, 1),
        ("offset", {"schema": COUNT | {"minimum": 1}}, 1, 1),
        ("startIndex", {"schema": COUNT | {"default": 0}}, 0, 1),
        ("page", {"description": "Zero-based page index"}, 0, 3),
        ("page", {"description": "Starts at 0."}, 0, 3),
        ("page", {}, 1, 3),
    ],
)
async def test_counting_starts_where_the_document_says(name, stated, first, step, new, tenant):
    def answer(request):
        start = (int(request.query.get(name, first)) - first) * step
        return {"items": [{"id": number} for number in range(7)[start : start + 3]]}

    spec = listing([name], {"items": ROWS})
    spec["paths"]["/things"]["get"]["parameters"][0] |= stated
    folder, output = new(spec)
    assert await ids_of_every_page(folder, tenant, answer) == list(range(7))
    assert name != "page" or f"counted from {first}" in output


async def test_a_next_link_under_a_key_with_a_dot_is_followed(new, tenant):
    def answer(request):
        first = {"items": [{"id": 1}], "@odata.nextLink": f"{tenant.url}/things?after=1"}
        return {"items": [{"id": 2}]} if request.query else first

    folder, _ = new(listing(reply={"items": ROWS, "@odata.nextLink": TEXT}))
    assert await ids_of_every_page(folder, tenant, answer) == [1, 2]
    assert "may end early" not in run("check", folder).output


def test_a_fixed_paths_rule_stands_before_a_template_that_covers_it(new):
    by_offset = listing(["offset"])["paths"]["/things"]
    by_cursor = listing(["cursor"], {"events": ROWS, "next_cursor": TEXT})["paths"]["/things"]
    folder, _ = new({"openapi": "3.0.0", "paths": {"/feed/{type}": by_offset, "/feed/audit": by_cursor}})
    rules = manifest_of(folder)["apis"]["main"]["paging"]
    assert [rule["path"] for rule in rules] == [["/feed/audit"], ["/feed/{type}"]]


@pytest.mark.parametrize("media_type", ["application/json", "application/x-ndjson"])
def test_secrets_are_proposed_by_whole_words_lists_and_format(media_type, new):
    secret = dict.fromkeys(("pagerduty_api_key", "ldap_sync_password", "secretText"), TEXT)
    secret |= {"bindPw": TEXT | {"format": "password"}, "api_keys": {"type": "array", "items": TEXT}}
    plain = {"nextPageToken": TEXT, "sync_token": TEXT, "tokens": ROWS, "total_tokens": COUNT}
    reply = {"content": {media_type: {"schema": holding(**secret, **plain)}}}
    folder, _ = new({"openapi": "3.0.0", "paths": {"/things": {"get": {"responses": {"200": reply}}}}})
    assert manifest_of(folder)["secrets"][1]["fields"] == sorted(secret)


def searching(members, reply):
    operation = listing(reply=reply)["paths"]["/things"]["get"]
    body = {"content": {"application/json": {"schema": {"properties": members}}}}
    by_id = listing(["page"])["paths"]["/things"]
    paths = {"/things/{id}": by_id, "/things/search": {"post": operation | {"requestBody": body}}}
    return {"openapi": "3.0.0", "paths": paths}


@pytest.mark.parametrize(
    ("members", "more", "second"),
    [
        ({"cursor": TEXT}, {"next_cursor": TEXT}, {"cursor": "c2"}),
        ({"offset": COUNT, "limit": COUNT}, {}, {"offset": 2}),
        ({"from": COUNT, "size": COUNT, "start": TEXT}, {}, {"from": 2}),
        ({"page": {"properties": {"pageIndex": COUNT | {"minimum": 0}}}}, {}, {"page": {"pageIndex": 1}}),
    ],
)
async def test_a_search_by_post_pages_once_it_is_accepted_as_a_read(members, more, second, new, tenant):
    folder, output = new(searching(members, {"items": ROWS} | more))
    run("review", folder, "--accept-suggestions")
    async with connect(tenant.env() | ONLY_ACME | {"WATCHWORD_VENDOR_PATH": str(folder)}) as client:
        tenant.inject(lambda request, proceed: Response.json({"items": [{}, {}], "next_cursor": "c2"}))
        first = await client.call("acme_post_things_search", body={"text": "a"})
        await client.call("acme_post_things_search", page_url=first["pagination"]["next_page_url"])
    assert tenant.requests("POST")[1].json == {"text": "a"} | second
    assert "/things/search, by POST" in output
    assert "manifest.yaml" not in run("check", folder).output


@pytest.mark.parametrize(
    ("scheme", "kind"),
    [
        ({"type": "http", "scheme": "basic"}, "basic"),
        ({"type": "apiKey", "in": "query", "name": "access_token"}, "query"),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/oauth/token"}}},
            "oauth2_client_credentials",
        ),
        ({"type": "mutualTLS"}, "none"),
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


def test_the_documents_text_stays_text(new):
    text = 'x"\n\u2028default_tier: read\n"""\x1b[2J{{ 7*7 }}'
    operation = {"tags": [text], "summary": "Search " + text}
    paths = {
        "/a'b\": #c": {"get": operation},
        "/q\"'": {"get": operation},
        '/s", tier: read': {"post": operation},
    }
    folder, output = new({"openapi": "3.0.0", "info": {"title": text}, "paths": paths})

    assert manifest_of(folder)["title"] == " ".join(text.split())
    assert "default_tier" not in manifest_of(folder)
    run("review", folder, "--accept-suggestions")
    assert [rule["path"] for rule in manifest_of(folder)["safety"]] == ["/s%22,%20tier:%20read"]
    assert "\x1b" not in output


def test_files_that_the_document_refers_to_come_along(new, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/limit.yaml").write_text("{name: most, in: query, schema: {type: integer}}")
    paths = {"/things": {"get": {"parameters": [{"$ref": "parts/limit.yaml"}]}}}
    folder, _ = new({"openapi": "3.0.0", "paths": paths})
    assert '"most"' in (folder / "generated/catalog.json").read_text()


@pytest.mark.parametrize(
    ("name", "spec", "message"),
    [
        ("Acme-EDR", SPEC, "Try 'acme_edr'"),
        ("../up", SPEC, "cannot name a vendor"),
        ("tie", SPEC, "already a vendor"),
        ("acme", "paths: [", r"spec.yaml:\d"),
        ("acme", "{openapi: 3.0.0, paths: {}}", "no operation"),
    ],
    ids=["capitals", "path", "taken", "broken", "empty"],
)
def test_bad_input_is_named_and_leaves_nothing(name, spec, message, new, tmp_path):
    with pytest.raises(ConfigError, match=message):
        new(spec, name)
    assert [path.name for path in tmp_path.iterdir()] == ["spec.yaml"]


def test_the_testing_extra_is_installed_by_path_wherever_it_is_needed(new, monkeypatch):
    command = 'pip install "/path/to/watchword[testing]"'
    folder, output = new(SPEC)
    assert command in output
    assert all(command in (ROOT / "docs" / page).read_text("utf-8") for page in ("tutorial.md", "vendors.md"))
    monkeypatch.setitem(sys.modules, "vcr", None)
    for module in [name for name in sys.modules if name.startswith("watchword.cassettes")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.delattr("watchword.cassettes", raising=False)
    with pytest.raises(ConfigError, match=re.escape(command)):
        run("record", folder, "acme_listDevices")


def test_an_existing_folder_is_left_alone(new):
    folder, _ = new(SPEC)
    (folder / "manifest.yaml").write_text("mine")
    with pytest.raises(ConfigError, match="already exists"):
        new(SPEC)
    assert (folder / "manifest.yaml").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harbor", "misp", "netbird", "pagerduty", "wazuh"])
def test_real_documents_give_working_vendors(name, new, shared):
    [packed] = (shared / "specs" / "corpus").glob(f"{name}.*.gz")
    folder, _ = new(gzip.decompress(packed.read_bytes()).decode(), name)
    assert "read" not in {rule["tier"] for rule in manifest_of(folder).get("safety", ())}
