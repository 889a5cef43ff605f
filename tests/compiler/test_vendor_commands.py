import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.compiler import NUMBER, TEXT, body, document, operation, parameter, record, write, write_vendor
from watchword.compiler.vendor import VendorSource
from watchword.errors import ConfigError
from watchword.testing import connect

HOST = record(["name"], name=TEXT, id=NUMBER, owner=TEXT)
ACTION = parameter("action", "path", {"type": "string", "enum": ["scan", "wipe"]})
PATHS = {
    "/hosts": {"get": operation(parameter("siteId"), name="listHosts", tags=["Hosts"], summary="Our words.")},
    "/hosts/search": {
        "post": operation(name="searchHosts", tags=["Hosts"], requestBody=body(record(name=TEXT)))
    },
    "/hosts/{id}": {"patch": operation(parameter("id", "path"), name="editHost", requestBody=body(HOST))},
    "/actions/{action}": {"post": operation(ACTION, name="runAction", tags=["Actions"])},
}
SAFETY = [
    {"method": "POST", "path": "**/search", "tier": "read"},
    {"path": "/v1/actions/wipe", "tier": "destructive"},
    {"method": ["POST", "PATCH"], "path": ["/v1/actions/scan", "/v1/hosts/{id}"], "tier": "write"},
]
CUSTOM_TOOL = '''
from watchword import Api, Json, tool

from .generated.hosts import NAME_list_hosts


@tool(tier="read", uses=["GET /v1/hosts"])
async def hosts_of_hq(api: Api) -> Json:
    """Lists the hosts of the main site."""
    return await NAME_list_hosts(api, site_id="hq")
'''
NAMES = (f"shop{number}" for number in itertools.count())


def spec_of(paths):
    return document(paths, servers=[{"url": "https://example.com/v1"}])


class Vendor:
    """A vendor folder with a name of its own, since Python keeps the modules that it has imported."""

    def __init__(self, parent, run, recorder):
        self.name, self.run, self.recorder = next(NAMES), run, recorder
        self.folder = parent / self.name

    def write(self, paths=PATHS, **manifest):
        write(self.folder / "custom.py", CUSTOM_TOOL.replace("NAME", self.name))
        return write_vendor(self.folder, spec_of(paths), **{"safety": SAFETY} | manifest)

    def generate(self, paths=PATHS, **manifest):
        code, said = self.run("generate", self.write(paths, **manifest))
        assert code == 0, said
        tools = json.loads((self.folder / "generated/catalog.json").read_bytes())["tools"]
        return {tool["name"].removeprefix(f"{self.name}_"): tool for tool in tools}

    def connect(self, spec=None):
        prefix = self.name.upper()
        env = {
            "WATCHWORD_VENDOR_PATH": str(self.folder),
            "WATCHWORD_VENDORS": self.name,
            f"{prefix}_URL": self.recorder.url,
        }
        env |= {f"{prefix}_OPENAPI_SPEC": str(spec)} if spec else {}
        return connect(env | {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"})


@pytest.fixture
def vendor(tmp_path, run, recorder):
    return Vendor(tmp_path, run, recorder)


def test_a_module_for_each_tag_with_a_typed_function_for_each_operation(vendor):
    vendor.generate(tool_prefix="")
    assert (vendor.folder / "generated/hosts.py").read_text().split("\n", 2)[2] == (
        "from watchword import UNSET, Api, Json, Reply, Unset\n\n\n"
        "async def list_hosts(api: Api, *, site_id: str | Unset = UNSET) -> Reply:\n"
        '    return await api.call("listHosts", {"siteId": site_id})\n\n\n'
        "async def search_hosts(api: Api, *, body: dict[str, Json]) -> Reply:\n"
        '    return await api.call("searchHosts", {"body": body})\n'
    )


def test_tiers_follow_the_rules_for_every_value_of_a_path_enum(vendor):
    assert {name: (tool["tier"], tool["max_tier"]) for name, tool in vendor.generate().items()} == {
        "listHosts": ("read", "read"),
        "searchHosts": ("read", "read"),
        "editHost": ("write", "write"),
        "runAction": ("write", "destructive"),
    }


def test_a_default_tier_raises_what_no_rule_matches_and_lowers_nothing(vendor):
    paths = PATHS | {"/keys/{id}": {"delete": operation(parameter("id", "path"), name="dropKey")}}
    tools = vendor.generate(paths, default_tier="write")
    tiers = [tools[name]["tier"] for name in ("listHosts", "searchHosts", "dropKey")]
    assert tiers == ["write", "read", "destructive"]


def test_a_manifest_includes_excludes_renames_and_describes(vendor):
    changes = {"GET /hosts": {"name": "machines", "description": "Machines.", "keywords": ["laptops"]}}
    tools = vendor.generate(
        include=["tag:hosts", "PATCH /hosts/*"], exclude=["searchHosts"], operations=changes
    )
    assert sorted(tools) == ["editHost", "machines"]
    assert (tools["machines"]["description"], tools["machines"]["keywords"]) == ("Machines.", ["laptops"])


async def test_a_path_value_cannot_spell_an_excluded_operation_or_a_twin(vendor, recorder):
    neighbours = {
        "/hosts/all": {"patch": operation(name="editAll")},
        "/hosts/{id}:tree": {"patch": operation(parameter("id", "path"), name="editTree")},
        "/hosts/{id}.csv": {"patch": operation(parameter("id", "path"), name="editCsv")},
        "/actions/{id}": {"post": operation(parameter("id", "path"), name="repeatAction")},
    }
    vendor.generate(PATHS | neighbours, exclude=["editAll", "editTree"], tool_prefix="")
    async with vendor.connect() as client:
        for value, meant in (("All", "not offer"), ("1:tree", "not offer"), ("1.csv", "of editCsv")):
            assert meant in (await client.call("editHost", id=value, body={"name": "a"}))["error"]["message"]
        twin = await client.call("repeatAction", id="scan")
        assert "the operation of runAction" in twin["error"]["message"]
        await client.data("runAction", action="scan")
        await client.data("repeatAction", id="7")
    assert [request.path for request in recorder.requests()] == ["/v1/actions/scan", "/v1/actions/7"]


async def test_flattened_bodies(vendor, recorder):
    vendor.generate(flatten=True)
    async with vendor.connect() as client:
        await client.data(f"{vendor.name}_editHost", id="h1", id_body=7, name="web", owner=None)
        await client.data(f"{vendor.name}_searchHosts", name=None)
    assert [(request.path, request.json) for request in recorder.requests()] == [
        ("/v1/hosts/h1", {"id": 7, "name": "web", "owner": None}),
        ("/v1/hosts/search", {}),
    ]


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        ({"safety": [{"path": "/v1/hosts/serach", "tier": "read"}]}, "Did you mean 'POST /v1/hosts/search'?"),
        ({"safety": [{"path": ["/v1/hosts", "/v1/hots"], "tier": "write"}]}, "/v1/hots matches no operation"),
        ({"safety": [{"method": "PUT", "path": "/v1/hosts/*", "tier": "write"}]}, "matches no operation"),
        ({"safety": [{"method": "POST", "tier": "read"}, SAFETY[1]]}, "destructive rule never applies"),
        ({"secrets": [{"path": "/v1/keys", "fields": ["key"]}]}, "/v1/keys matches no operation"),
        (
            {"apis": {"main": {"url": "url", "paging": {"type": "unpaged", "path": "/x"}}}},
            "/x matches no operation",
        ),
        ({"exclude": ["runActoin"]}, "Did you mean 'runAction'?"),
        ({"operations": {"listHost": {}}}, "Did you mean 'listHosts'?"),
        ({"operations": {"listHosts": {"name": "a"}, "editHost": {"name": "a"}}}, "2 tools are named 'a'"),
        ({"default_tier": "read"}, "not one of write, destructive"),
        ({"featured": ["nothing"]}, "there is no tool 'nothing'"),
        ({"tools": ["absent"]}, "cannot load absent"),
        ({"name": "other"}, "must be in a folder of that name"),
    ],
)
def test_a_mistake_in_the_manifest_stops_generation_and_names_its_line(vendor, run, manifest, complaint):
    code, said = run("generate", vendor.write(**manifest))
    assert code == 1
    assert complaint in said
    assert said.startswith(f"{vendor.folder / 'manifest.yaml'}:")
    assert not said.startswith(f"{vendor.folder / 'manifest.yaml'}:1:")
    assert not (vendor.folder / "generated/catalog.json").exists()


def test_rules_may_serve_raw_calls_or_excluded_operations(vendor):
    raw = {"path": "/v1/elsewhere", "tier": "destructive", "raw_only": True}
    assert "runAction" not in vendor.generate(safety=[*SAFETY, raw], exclude=["tag:Actions"])


def test_check_mode_finds_drift_and_generating_removes_only_its_own_files(vendor, run):
    vendor.generate()
    generated = vendor.folder / "generated"
    for path in vendor.folder.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run("generate", vendor.folder, "--check")[0] == 0

    write(generated / "mine.py", "")
    code, said = run("generate", vendor.write(exclude=["tag:Actions"]), "--check")
    assert (code, "actions.py" in said, (generated / "actions.py").exists()) == (1, True, True)
    run("generate", vendor.folder)
    assert sorted(path.stem for path in generated.iterdir()) == [
        "__init__",
        "catalog",
        "hosts",
        "mine",
        "operations",
    ]


async def test_serving_refuses_tools_that_are_older_than_a_file_the_spec_refers_to(vendor):
    write(vendor.folder / "parts/host.json", HOST)
    vendor.generate(PATHS | {"/hosts": {"post": operation(requestBody=body({"$ref": "parts/host.json"}))}})
    async with vendor.connect() as client:
        assert f"{vendor.name}_act" in await client.tools()
    write(vendor.folder / "parts/host.json", TEXT)
    with pytest.raises(ConfigError, match="run `watchword generate"):
        async with vendor.connect():
            pass


async def test_an_unknown_vendor_is_named_with_the_variable_that_would_find_it(run):
    assert run("generate", "nowhere")[1].startswith("'nowhere' is neither a vendor nor a folder")
    assert "WATCHWORD_VENDOR_PATH" in run("check", "tide")[1]
    with pytest.raises(ConfigError, match=r"unknown vendor 'nowhere'.*WATCHWORD_VENDOR_PATH"):
        async with connect({"WATCHWORD_VENDORS": "nowhere"}):
            pass


def theirs():
    """The same API as its makers describe it: other names, another base path, one more operation."""
    edit = operation(
        parameter("host_id", "path"),
        name="patch_7",
        requestBody=body({"oneOf": [HOST, record(["name"], name=TEXT)]}),
    )
    paths = {
        f"/v1{path}": item for path, item in PATHS.items() if path not in ("/hosts/{id}", "/actions/{action}")
    }
    paths["/v1/hosts"] = {"get": {"summary": "Their words.", "parameters": [parameter("fresh")]}}
    return document(
        paths | {"/v1/hosts/{host_id}": {"patch": edit}, "/v1/sites": {"delete": operation(name="dropSites")}}
    )


async def test_another_spec_gives_the_same_tools_and_overlays_repair_it(vendor, recorder, tmp_path, caplog):
    repair = {"target": "$.paths['/v1/hosts'].get", "update": {"parameters": [parameter("siteId")]}}
    write(
        vendor.folder / "overlay.yaml",
        {"actions": [repair, {"target": "$.paths['/v1/sites']", "remove": True}]},
    )
    vendor.generate(flatten=True, tools=["custom"], overlay="overlay.yaml", exclude=["searchHosts"])
    async with vendor.connect(write(tmp_path / "theirs.json", theirs())) as client:
        tools = await client.tools()
        await client.data(f"{vendor.name}_listHosts", fresh="yes")
        await client.data(f"{vendor.name}_editHost", id="h1", name="web")
        await client.data("hosts_of_hq")
    assert tools.keys() - {"run_sql"} == {
        "hosts_of_hq",
        f"{vendor.name}_editHost",
        f"{vendor.name}_listHosts",
    }
    assert tools[f"{vendor.name}_listHosts"]["description"] == "Our words."
    assert [request.target for request in recorder.requests()] == [
        "/v1/hosts?fresh=yes",
        "/v1/hosts/h1",
        "/v1/hosts?siteId=hq",
    ]
    assert "/v1/actions/wipe matches no operation" in caplog.text
    assert f"does not offer {vendor.name}_runAction" in caplog.text


async def test_a_custom_tools_filter_is_not_dropped_when_another_spec_lacks_it(vendor, recorder, tmp_path):
    vendor.generate(tools=["custom"])
    async with vendor.connect(write(tmp_path / "theirs.json", theirs())) as client:
        assert "no argument 'siteId'" in (await client.call("hosts_of_hq"))["error"]["message"]
    assert recorder.requests() == []


def test_diff_shows_what_a_new_spec_adds_removes_and_moves(vendor, run, tmp_path):
    vendor.generate(tool_prefix="")
    paths = {
        "/hosts": {"get": operation(parameter("siteId", schema=NUMBER, required=True), name="renamed")},
        "/hosts/find": PATHS["/hosts/search"],
        "/hosts/{id}": PATHS["/hosts/{id}"] | {"delete": operation(parameter("id", "path"), name="dropHost")},
    }
    newer = write(tmp_path / "newer.json", spec_of(paths))
    report = json.loads(run("diff", vendor.folder, newer, "--json")[1])
    assert [(each["kind"], each["tool"], each["tier"], each["detail"]) for each in report["changes"]] == [
        ("tier", "searchHosts", "destructive", "was read; was POST /v1/hosts/search"),
        ("renamed", "listHosts", "read", "becomes renamed"),
        ("added", "dropHost", "destructive", ""),
        ("removed", "runAction", "write to destructive", ""),
        ("changed", "listHosts", "read", "now required: siteId; other values for: siteId"),
    ]
    assert "**/search matches no operation" in report["warnings"][0]
    assert run("diff", vendor.folder, newer)[1].endswith(
        "1 added, 1 removed, 1 moved between tiers, 1 renamed, 1 otherwise changed,"
        " 0 with new fields that look secret\n"
    )
    assert run("diff", vendor.folder) == (
        0,
        "0 added, 0 removed, 0 moved between tiers, 0 renamed, 0 otherwise changed,"
        " 0 with new fields that look secret\n",
    )


def test_check_passes_a_sound_vendor_and_fails_a_stale_one(vendor, run):
    vendor.generate(tools=["custom"])
    assert run("check", vendor.folder) == (0, f"{vendor.name}: errors: 0, warnings: 0\n")
    code, said = run("check", vendor.write(tools=["custom"], title="Changed"))
    assert code == 1
    assert "out of date: catalog.json" in said


def test_check_does_not_hold_a_call_to_another_route_of_the_same_shape(vendor, run):
    by_id = {"/actions/{id}": {"post": operation(parameter("id", "path"), name="repeatAction")}}
    vendor.generate(PATHS | by_id)
    assert "refuses a sample call" not in run("check", vendor.folder)[1]


def test_check_reports_each_area_and_fetches_nothing(vendor, run, recorder):
    closed = {"allOf": [record(["a"], a=TEXT) | {"additionalProperties": False}, record(["b"], b=TEXT)]}
    paths = PATHS | {
        "/remote": {"post": operation(name="remote", requestBody=body({"$ref": f"{recorder.url}/a.json"}))},
        "/closed": {"post": operation(name="closed", requestBody=body(closed), deprecated="soon")},
    }
    vendor.write(paths, tools=["custom"], guards=[{"run": "custom:absent"}])
    source = (vendor.folder / "custom.py").read_text()
    write(
        vendor.folder / "custom.py",
        source.replace("Lists", "Long " * 500).replace("GET /v1/hosts", "PATCH /v1/hosts/{id}"),
    )
    run("generate", vendor.folder)
    code, said = run("check", vendor.folder, "--json")
    findings = json.loads(said)[vendor.name]
    assert code == 1
    for level, area, words in (
        ("error", "manifest", "cannot load custom:absent"),
        ("error", "client limits", "hosts_of_hq: it needs a description of at most 2048 bytes"),
        ("warning", "rules", "hosts_of_hq is at most read, but uses PATCH /v1/hosts/{id}"),
        ("warning", "spec", "POST '/remote' is not served"),
        ("warning", "spec", "is not valid OpenAPI: paths//closed/post/deprecated"),
        ("warning", "spec", f"openapi-core refuses a sample call: {vendor.name}_closed"),
    ):
        assert any(
            (each["level"], each["area"]) == (level, area) and words in each["message"] for each in findings
        ), words
    assert recorder.requests() == []


def test_generate_prints_each_tier_that_changes(vendor, run):
    def rules(glob):
        return [{"method": "POST", "path": glob, "tier": "read", "raw_only": True}]

    vendor.generate(safety=rules("/v1/hosts/**"), default_tier="destructive")
    vendor.write(safety=rules("/v1/hots/**"), default_tier="destructive")
    for options in (["--check"], []):
        said = run("generate", vendor.folder, *options)[1]
        assert f"{vendor.name}_searchHosts was read, and is now destructive" in said
        assert "POST /v1/hosts/** was read, and is now destructive" in said
        assert "editHost" not in said
    assert "is now" not in run("generate", vendor.folder)[1]


def test_generate_refuses_a_custom_tool_that_would_fail_every_request(vendor, run):
    vendor.write(tools=["custom"])
    source = (vendor.folder / "custom.py").read_text()
    write(vendor.folder / "custom.py", source.replace("@tool(", '@tool(name="hosts of hq", '))
    code, said = run("generate", vendor.folder)
    assert code == 1
    assert "clients would refuse hosts of hq: its name must be" in said


def test_several_generates_at_once_all_succeed(vendor):
    vendor.write()
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda _: VendorSource(vendor.folder).generate(write=True), range(8)))
    assert {outcome.tool_count for outcome in outcomes} == {4}
    assert not VendorSource(vendor.folder).generate(write=False).changed
    assert all(path.stat().st_mode & 0o044 for path in (vendor.folder / "generated").iterdir())


async def test_a_key_of_the_authors_own_is_data_whatever_its_name(vendor, recorder, run):
    words = dict.fromkeys(("url", "secret", "by", "when", "setting", "fallback", "run"), "plain:text")
    auth = {"type": "token_exchange", "path": "/token", "token": "access_token", "body": words}
    notices = [{"field": "x", "equals": words, "say": "Look."}]
    vendor.generate(apis={"main": {"url": "url", "auth": auth, "headers": words, "notices": notices}})
    assert run("check", vendor.folder)[0] == 0
    async with vendor.connect() as client:
        await client.data(f"{vendor.name}_listHosts")
    assert json.loads(recorder.requests()[0].body) == words
