import gzip
import json
import re
import subprocess
import sys

import pytest
from jsonschema import validate

from support.acme import ROOT, SPEC, change_manifest, run
from support.proposals import ONLY_ACME, listing, manifest_of, serving, tiers
from watchword import MASK, ConfigError
from watchword.compiler.cache import render_bare
from watchword.sandbox import Response
from watchword.testing import connect

BEARER = {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}}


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
    assert "*password" in output and "recoveryKey" in output
    reads = {"acme_listDevices", "acme_getDevice", "acme_sample_count"}
    assert {name for name, tier in before.items() if tier != "destructive"} == reads
    lowered = {"acme_searchDevices": "read", "acme_updateDevice": "write"}
    assert await tiers(folder, tenant) == before | lowered


@pytest.mark.slow
def test_its_tests_pass_after_the_author_adds_auth_renames_a_tool_and_changes_a_tier(new, tenant):
    def change(manifest):
        manifest["settings"]["api_key"] = {"env": ["ACME_API_KEY"], "secret": True}
        manifest["apis"]["main"]["auth"] = {"type": "header", "scheme": "Bearer", "secret": "api_key"}
        manifest["operations"] = {"listDevices": {"name": "acme_devices"}}
        manifest["safety"] = [{"method": "GET", "path": "/v1/devices/{id}", "tier": "write"}]

    folder, _ = new(SPEC.replace("securitySchemes", "x-unused"))
    change_manifest(folder, change)
    assert run("record", folder, "acme_devices", env=tenant.env()).exit_code == 0
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout


def test_the_probe_is_a_read_that_needs_credentials_and_is_known_to_answer(new):
    spec = listing(reply={"name": {}})
    spec["paths"] |= {"/error": {"get": {}}, "/ping": spec["paths"]["/things"]}
    assert manifest_of(new(spec)[0])["apis"]["main"]["probe"] == "GET /things"


def test_editors_find_its_schema(new):
    folder, _ = new(SPEC)
    schema = re.match(r"# yaml-language-server: \$schema=(.*)", (folder / "manifest.yaml").read_text())[1]
    validate(manifest_of(folder), json.loads((folder / schema).read_text()))


def test_long_names_lose_what_they_share_and_keep_their_verbs(new, tmp_path):
    things = ("alerts", "dashboards", "notification_destination_template_revision_history_entries")
    paths = {
        f"/{thing}": {
            method: {"operationId": f"server.web.controllers.{thing}_controller.{verb}_{thing}"}
            for method, verb in (("get", "read"), ("put", "write"))
        }
        for thing in things
    }
    folder, _ = new({"openapi": "3.0.0", "paths": paths})
    tools = json.loads((folder / "generated/catalog.json").read_text())["tools"]
    names = {tool["uses"][0]: tool["name"] for tool in tools if "operation" in tool}
    assert names["PUT /alerts"] == "acme_alerts_write_alerts"
    assert names[f"PUT /{things[2]}"] == "acme_write_template_revision_history_entries"
    assert not any(re.search("[0-9]", name) for name in names.values())
    # A policy may name the tools of `serve --spec`, so those are never shortened.
    bare = json.loads((render_bare(tmp_path / "spec.yaml") / "catalog.json").read_text())["tools"]
    assert all(tool["name"].startswith("server_web_") for tool in bare)


async def test_a_paths_own_text_serves_and_a_colon_marks_a_parameter(new, tenant):
    item = {"summary": "One device.", "description": "By its id.", "get": {"operationId": "one"}}
    folder, _ = new(listing(security=[{"key": []}], components=BEARER) | {"paths": {"/v1/devices/:id": item}})
    async with serving(folder, tenant) as client:
        assert (await client.tools())["acme_one"]["description"].startswith("One device.\n\nBy its id.")
        assert (await client.data("acme_one", id="2"))["name"] == "laptop-2"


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
def test_real_documents_give_vendors_with_whole_names_that_can_be_reviewed(name, new, shared):
    [packed] = (shared / "specs" / "corpus").glob(f"{name}.*.gz")
    folder, _ = new(gzip.decompress(packed.read_bytes()).decode(), name)
    tools = json.loads((folder / "generated/catalog.json").read_text())["tools"]
    changes = [tool for tool in tools if not tool["uses"][0].startswith(("GET", "HEAD"))]
    assert {tool["tier"] for tool in changes} == {"destructive"}
    assert [
        tool["name"] for tool in tools if re.search("_[0-9a-f]{4}_", tool["name"].replace("feed", ""))
    ] == []
    assert "all reviewed" in run("review", folder, "--accept-suggestions").output
