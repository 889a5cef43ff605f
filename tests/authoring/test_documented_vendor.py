"""The vendor that docs/vendors.md shows, found each way that it describes, and used through MCP."""

import os
import re
import shutil
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from mcp import MCPError

import watchword
from support.acme import ROOT, SPEC, change_manifest, run
from watchword import ConfigError
from watchword.testing import connect

EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}


async def test_a_vendor_on_the_path_serves_generated_and_custom_tools(env):
    async with connect(env) as client:
        assert await client.data("acme_devices_of", owner="ADA") == {"devices": ["laptop-1", "server-3"]}
        assert (await client.data("acme_getDevice", id="1"))["recoveryKey"] == watchword.MASK
        assert "owns no device" in (await client.call("acme_devices_of", owner="cy"))["error"]["message"]


@pytest.mark.parametrize("kind", ["standard", "editable"])
async def test_an_installed_vendor_is_found_also_beside_its_source(
    kind, folder, tenant, tmp_path_factory, monkeypatch
):
    project, packages = folder.parent, tmp_path_factory.mktemp("site")
    (project / "watchword_acme").mkdir()
    source = Path(shutil.move(folder, project / "watchword_acme" / "acme"))
    builder = WheelBuilder(str(project))
    [wheel] = builder.build(directory=str(packages), versions=[kind])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(packages)
    assert builder.metadata.core.dependencies == ["watchword"]
    monkeypatch.setattr(sys, "path", list(sys.path))
    site.addsitedir(str(packages))
    try:
        for env in ({}, {"WATCHWORD_VENDOR_PATH": str(source)}):
            async with connect(tenant.env() | {"WATCHWORD_VENDORS": "acme"} | env) as client:
                assert await client.data("acme_devices_of", owner="bo") == {"devices": ["laptop-2"]}
    finally:
        sys.modules.pop("watchword_acme", None)


async def test_operations_are_excluded_renamed_and_described_again(env):
    async with connect(env | EVERY_TIER) as client:
        tools = await client.tools()
        with pytest.raises(MCPError):
            await client.call("acme_restartService")
    assert not {"acme_restartService", "acme_wipeDevice"} & tools.keys()
    assert tools["acme_wipe"]["description"].startswith("Erase a laptop's disk.")


async def test_only_included_operations_become_tools(folder, env):
    change_manifest(
        folder, lambda manifest: manifest.update(include=["listDevices", "POST /devices/**", "tag:Commands"])
    )
    async with connect(env | EVERY_TIER) as client:
        names = {name for name in await client.tools() if name.startswith("acme_")}
    assert names == {
        "acme_listDevices",
        "acme_searchDevices",
        "acme_wipe",
        "acme_runCommand",
        "acme_devices_of",
    }


async def test_the_manifests_keywords_find_a_tool(env):
    async with connect(env | EVERY_TIER | {"WATCHWORD_TOOL_MODE": "search"}) as client:
        found = await client.data("search_tools", query="it was stolen")
    assert found["tools"][0]["name"] == "acme_wipe"


async def test_a_clash_of_names_stops_the_start(folder, env):
    (folder.parent / "spec.yaml").write_text(SPEC)
    run("new", "rival", "--spec", folder.parent / "spec.yaml", "--dir", folder.parent)
    both = env | {
        "WATCHWORD_VENDORS": "acme,rival",
        "RIVAL_BASE_URL": env["ACME_BASE_URL"],
        "RIVAL_API_KEY": "key",
    }
    async with connect(both) as client:
        assert {"acme_getDevice", "rival_getDevice"} <= set(await client.tools())

    change_manifest(folder.parent / "rival", lambda manifest: manifest.update(tool_prefix="acme_"))
    with pytest.raises(ConfigError, match=r"acme.*rival|rival.*acme"):
        async with connect(both):
            pass


async def test_the_classifier_and_the_guard_decide(env, tenant):
    async with connect(env | {"WATCHWORD_ALLOWED_SAFETY": "read,write"}) as client:
        assert await client.data("acme_runCommand", body={"command": "ping"}) == {"done": True}
        refused = await client.call("acme_runCommand", body={"command": "format"})
    async with connect(env | EVERY_TIER) as client:
        spared = await client.call("acme_wipe", id="3")
        await client.data("acme_wipe", id="2")
    assert "it runs a command on the device" in refused["error"]["message"]
    assert "Servers are never wiped" in spared["error"]["message"]
    assert [request.path for request in tenant.requests("POST")] == ["/v1/commands", "/v1/devices/2/wipe"]


async def test_a_field_of_the_body_raises_the_tier_and_the_target_is_looked_up(env):
    async with connect(env | {"WATCHWORD_ALLOWED_SAFETY": "read,write"}) as client:
        planned = await client.data("acme_updateDevice", id="3", body={"note": "a"}, dry_run=True)
        refused = await client.call("acme_updateDevice", id="3", body={"protected": False})
    assert planned["target_names"] == ["server-3"]
    assert "it takes protection away" in refused["error"]["message"]


@pytest.mark.slow
def test_its_own_test_records_and_then_replays_without_the_tenant(folder, tenant):
    def pytest_there(*options, env=None):
        command = [sys.executable, "-m", "pytest", "-q", "-k", "asyncio", *options]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | (env or {}), capture_output=True, text=True
        )
        assert "1 passed" in done.stdout, done.stdout

    pytest_there("--record-cassettes=live", env=tenant.env())
    pytest_there()
    assert len(tenant.log) == 2
    assert "recorded_from: a live tenant" in (folder / "tests/cassettes/acme/owners.yaml").read_text()


def test_the_page_lists_the_whole_public_api():
    page = (ROOT / "docs" / "vendors.md").read_text(encoding="utf-8")
    table = page.partition("## The public API")[2].partition("\n## ")[0]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(watchword.__all__)
