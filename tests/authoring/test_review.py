"""Unreviewed operations are destructive, and `watchword review` writes an author's answers as rules."""

import json
import re
import shutil

import pytest
from click.testing import CliRunner

from support.acme import ROOT, change_manifest, run
from support.compiler import body, document, record
from support.proposals import (
    TEXT,
    holding,
    replying,
    serving,
    tiers,
)
from watchword import ConfigError
from watchword.cli.main import watchword
from watchword.sandbox import Response


def summarised(**summaries):
    return {method: {"summary": summary} for method, summary in summaries.items()}


NOTES = {
    "/notes": summarised(get="List notes", post="Create a note"),
    "/notes/{id}": summarised(get="Get a note", post="Update a note"),
    "/notes/search": summarised(post="Search notes"),
    "/notes/purge": summarised(post="Purge notes"),
    "/reboot": summarised(get=""),
}
WRITE = {"WATCHWORD_ALLOWED_SAFETY": "read,write"}


def listed(folder, *options):
    items = json.loads(run("review", folder, "--json", *options).stdout)
    return {f"{item['method']} {item['path']}": item["suggested_tier"] for item in items}


def answer(folder, *lines):
    return CliRunner().invoke(
        watchword, ["review", str(folder)], input="".join(f"{line}\n" for line in lines)
    )


async def test_what_is_left_is_listed_and_counted_until_it_is_answered(new, tenant, caplog):
    folder, _ = new(document(NOTES))
    before = (folder / "manifest.yaml").read_text()
    assert listed(folder) == {
        "POST /notes/search": "read",
        "POST /notes": "write",
        "POST /notes/{id}": "write",
        "POST /notes/purge": "destructive",
        "GET /reboot": "destructive",
    }
    assert (folder / "manifest.yaml").read_text() == before
    assert "so destructive: 5." in run("check", folder).output
    await tiers(folder, tenant)
    assert "so destructive: 5. `watchword review acme`" in caplog.text

    assert "all reviewed" in run("review", folder, "--accept-suggestions").output
    assert (folder / "manifest.yaml").read_text().startswith(before)
    assert "unreviewed" not in run("check", folder).output
    assert listed(folder) == {}


async def test_a_vendor_of_the_last_release_has_its_changes_held_back_until_it_is_reviewed(tenant, tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/acme", tmp_path / "acme")
    before = await tiers(folder, tenant)
    assert (before["acme_updateDevice"], before["acme_searchDevices"]) == ("destructive", "read")
    run("review", folder, "--accept-suggestions")
    assert await tiers(folder, tenant) == before | {"acme_updateDevice": "write"}


async def test_answers_by_group_one_by_one_and_after_quitting(new, tenant):
    folder, _ = new(document(NOTES))
    said = answer(folder, "", "what?", "e", " W ", "d", "q").output
    assert "wrote 1 read, 1 write, 1 destructive" in said
    assert listed(folder).keys() == {"POST /notes/purge", "GET /reboot"}
    given = await tiers(folder, tenant)
    names = ("acme_post_notes_search", "acme_post_notes", "acme_post_notes_by_id")
    assert [given[name] for name in names] == ["read", "write", "destructive"]
    assert "no answer was given" in str(answer(folder).exception)


@pytest.mark.parametrize("how", [["--only", "POST /notes/{id}"], ["--only", "acme_post_notes_by_id"]])
async def test_an_answer_for_a_template_does_not_open_its_fixed_neighbour(how, new, tenant):
    folder, _ = new(document(NOTES))
    run("review", folder, *how, "--tier", "write")
    tenant.fault_hook = lambda request: lambda *_: Response.json({})
    async with serving(folder, tenant, **WRITE) as client:
        assert "acme_post_notes_purge" not in await client.tools()
        assert not (await client.call("acme_post_notes_by_id", id="purge"))["success"]
        await client.data("acme_post_notes_by_id", id="7")
    assert [request.path for request in tenant.requests()] == ["/notes/7"]
    said = run("review", folder, "--only", "POST /notes/**", "--tier", "write").output
    assert "POST /notes/purge is now write, although it deletes" in said
    with pytest.raises(ConfigError, match="matches no unreviewed operation"):
        run("review", folder, "--only", "POST /nots", "--tier", "write")


async def test_an_answer_covers_slashes_in_a_path_unless_they_could_reach_another_operation(new, tenant):
    paths = {
        path: summarised(post="Save it") for path in ("/files/{path}", "/pages/{path}", "/pages/{path}/x")
    }
    folder, _ = new(document(paths))
    run("review", folder, "--only", "/*/{path}", "--tier", "write")
    tenant.fault_hook = lambda request: lambda *_: Response.json({})
    async with serving(folder, tenant, **WRITE) as client:
        await client.data("acme_post_files_by_path", path="a/x")
        assert not (await client.call("acme_post_pages_by_path", path="a/x"))["success"]
    assert [request.target for request in tenant.requests()] == ["/files/a%2Fx"]


@pytest.mark.parametrize("method", ["patch", "post"])
async def test_an_ordinary_update_stays_destructive_where_it_switches_something_off(new, tenant, method):
    fields = record(text=TEXT, enabled={"type": "boolean"}, state=TEXT | {"enum": ["open", "Suspended"]})
    folder, _ = new(
        document({"/notes/{id}": {method: {"summary": "Update a note", "requestBody": body(fields)}}})
    )
    run("review", folder, "--accept-suggestions")
    tenant.fault_hook = lambda request: lambda *_: Response.json({})
    async with serving(folder, tenant, **WRITE) as client:
        tool = f"acme_{method}_notes_by_id"
        await client.data(tool, id="1", body={"text": "a", "enabled": True, "state": "open"})
        for change in ({"enabled": False}, {"state": "Suspended"}):
            refused = await client.call(tool, id="1", body=change)
            assert "it switches something off" in refused["error"]["message"]


async def test_a_newer_documents_operation_is_unreviewed_under_an_old_pattern(new, tenant, tmp_path):
    folder, _ = new(document(NOTES))
    change_manifest(folder, lambda manifest: manifest.update(safety=[{"path": "/notes/**", "tier": "write"}]))
    newer = json.dumps(document(NOTES | {"/notes/{id}/share": summarised(post="Share a note")}))
    (tmp_path / "newer.json").write_text(newer)
    async with serving(folder, tenant, ACME_OPENAPI_SPEC=str(tmp_path / "newer.json"), **WRITE) as client:
        assert "acme_post_notes" in await client.tools()
        assert "acme_post_notes_by_id_share" not in await client.tools()

    (folder / "openapi.yaml").write_text(newer)
    for _ in range(2):
        run("generate", folder)
        assert (await tiers(folder, tenant))["acme_post_notes_by_id_share"] == "destructive"
    run("review", folder, "--only", "/notes/*/share", "--tier", "write")
    assert (await tiers(folder, tenant))["acme_post_notes_by_id_share"] == "write"


@pytest.mark.parametrize(
    "safety",
    [
        "safety: []\n",
        "safety: [{path: /reboot, tier: write}]  # mine\n",
        "safety:\n# mine\n- path: /reboot\n  tier: write\n# more\nfeatured: []",
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_manifest_keeps_its_comments_and_line_endings(safety, ending, new):
    folder, _ = new(document(NOTES))
    manifest = folder / "manifest.yaml"
    before = manifest.read_text() + safety
    manifest.write_bytes(before.replace("\n", ending).encode())
    assert "all reviewed" in run("review", folder, "--accept-suggestions").output
    after = manifest.read_bytes().decode()
    assert after.count(ending) == after.count("\n")
    assert re.findall("#.*", manifest.read_text()) == re.findall("#.*", before)


def sending(*names):
    return {"requestBody": body(record(**dict.fromkeys(names, TEXT)))}


def choosing(name, *choices, media_type="application/json"):
    return {"requestBody": {"content": {media_type: {"schema": record(**{name: TEXT | {"enum": choices}})}}}}


FORM = "application/x-www-form-urlencoded"
READERS = {"type": "array", "description": "A list of read permissions."}
SIGNED = {"parameters": [{"name": "X-Auth-Token", "in": "header", "schema": TEXT}]}
CASES = {
    "POST /tickets": ("write", {"summary": "Ticket Create"}),
    "PATCH /tickets/{id}": ("write", {"summary": "Perform a partial update of a ticket"}),
    "POST /tickets/{id}/removeTag": ("write", {"summary": "Remove a tag from a ticket"}),
    "POST /users/{id}/comments": ("write", {"summary": "Add a comment"}),
    "POST /tickets/delete_preview": ("read", {"summary": "Preview a deletion"}),
    "POST /tickets/query": ("read", {"summary": "Find tickets"}),
    "POST /notes": ("write", {"summary": "Create a note", **SIGNED}),
    "PUT /tickets/{id}/status": ("write", {"summary": "Update it", **choosing("status", "open", "closed")}),
    "PUT /guests/{id}/status": ("destructive", {"summary": "Update it", **choosing("action", "approve")}),
    "PUT /sensors/{id}": ("destructive", choosing("state", "on", "disabled", media_type=FORM)),
    "PUT /accounts/{id}/options": ("destructive", {"summary": "Update options"}),
    "POST /users.json": ("destructive", {"summary": "Create one"}),
    "POST /zones/{id}/metadata": ("destructive", {"summary": "Create entries"}),
    "POST /sites": ("destructive", {"summary": "Create a site", **sending("allowed_ips")}),
    "POST /guests": ("destructive", {"summary": "Add a guest", "description": "They gain access at once."}),
    "POST /shelves/{id}/items": ("destructive", {"summary": "Set the items"}),
    "POST /folders": (
        "destructive",
        {"summary": "Create a folder", "requestBody": body(record(read=READERS))},
    ),
    "POST /tickets/frobnicate": ("destructive", {}),
    "POST /tickets/bulk": ("destructive", {"summary": "Update tickets"}),
    "POST /tickets/{id}/archive": ("destructive", {"description": "Archive it. This cannot be undone."}),
    "PUT /tickets/{id}/watchers": ("destructive", {"summary": "Set watchers"}),
    "POST /bots": ("destructive", {"summary": "Create a bot", **sending("name", "password")}),
    "POST /checks": ("destructive", {"summary": "Create a check", **sending("script")}),
    "POST /feeds": ("destructive", {"summary": "Create a feed", **sending("callbackUrl")}),
    "POST /sensors": ("destructive", replying(holding(authKey=TEXT), summary="Add a sensor")),
    "POST /banners": ("destructive", {"summary": "Create a banner", "security": [{"oauth": ["admin:all"]}]}),
    "PUT /people/{id}/roles/{role}": ("destructive", {"summary": "Add one"}),
    "PUT /users/{id}/groups/{group}": ("destructive", {}),
    "PUT /teams/{id}/boards/{board}": ("destructive", {"summary": "Add a board to a team"}),
    "POST /mfa/validate": ("destructive", {"summary": "Validate a code"}),
    "POST /sql/query": ("destructive", {"summary": "Query the database"}),
    "POST /nodes/{id}/restart": ("destructive", {"summary": "Submit"}),
    "DELETE /tickets/{id}": ("destructive", {"summary": "Close a ticket"}),
    "GET /servers/push/{id}": ("destructive", {"summary": "Push server"}),
    "GET /agents/{id}/key": ("destructive", replying(holding(key=TEXT), summary="Get key")),
    "GET /cloud/sts/{name}": (
        "destructive",
        replying(holding(a=TEXT), operationId="cloud-generate-credentials"),
    ),
    "GET /export/{name}": ("destructive", replying(holding(a=TEXT), summary="Export the named signing key")),
    "GET /reboot/status": (None, {}),
    "GET /agents/uninstall": (None, {"summary": "Check whether a user may uninstall agents"}),
    "GET /tokens": (None, replying({"type": "array", "items": holding(name=TEXT)}, summary="List tokens")),
}


def test_a_suggestion_lowers_a_tier_only_on_good_evidence(new):
    paths = {}
    for route, (_, operation) in CASES.items():
        method, path = route.split()
        paths.setdefault(path, {})[method.lower()] = operation
    folder, _ = new(document(paths))
    assert listed(folder) == {route: tier for route, (tier, _) in CASES.items() if tier}
