"""Two promises: what the last release documented keeps working, and what it stored opens whole.

`make.py` made the files in this folder by running that release. Never edit them to make a test pass.
"""

import json
import pkgutil
import shutil
from pathlib import Path

import pytest

from support.acme import Acme, run
from support.team import Server, request
from watchword import MASK
from watchword.testing import connect

HERE = Path(__file__).parent
EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}


def released(name):
    return json.loads((HERE / name).read_text())


def listed(*flags, **variables):
    return json.loads(run("tools", "--json", *flags, env=variables).stdout)


def test_every_tool_keeps_its_name_and_arguments_and_requires_no_new_one():
    schemas = {tool["name"]: tool["inputSchema"] for tool in listed("--all")}
    broken = []
    for tool, arguments in released("tools.json").items():
        before = arguments.split()
        if tool not in schemas:
            broken.append(tool)
            continue
        taken, required = schemas[tool]["properties"], schemas[tool].get("required", ())
        broken += [f"{tool}.{name}" for name in before if name.rstrip("!") not in taken]
        broken += [f"{tool}.{name} is required" for name in required if f"{name}!" not in before]
    assert broken == []


def test_every_documented_python_name_is_still_there():
    for name in (HERE / "names.txt").read_text().split():
        assert pkgutil.resolve_name(name) is not None, name


@pytest.fixture
def acme(tmp_path):
    """A tenant, and the variables that serve a copy of the stored vendor from it."""
    folder = shutil.copytree(HERE / "acme", tmp_path / "acme")
    with Acme() as tenant:
        yield tenant, tenant.env() | {"WATCHWORD_VENDOR_PATH": str(folder)}


@pytest.mark.parametrize("generated_again", [False, True])
async def test_a_stored_vendor_serves_with_its_own_tools_and_rules(acme, generated_again):
    tenant, env = acme
    if generated_again:
        assert run("generate", env["WATCHWORD_VENDOR_PATH"]).exit_code == 0
    async with connect(env | EVERY_TIER) as client:
        assert await client.data("acme_devices_of", owner="ADA") == {"devices": ["laptop-1", "server-3"]}
        assert (await client.data("acme_getDevice", id="1"))["recoveryKey"] == MASK
        assert "never wiped" in (await client.call("acme_wipe", id="3"))["error"]["message"]
        await client.data("acme_wipe", id="1")
    assert [sent.path for sent in tenant.requests("POST")] == ["/v1/devices/1/wipe"]
    async with connect(env, "acme-mcp") as client:
        assert {tool["_meta"]["watchword"]["tier"] for tool in (await client.tools()).values()} == {"read"}


@pytest.mark.parametrize(("user", "allowed"), released("policy_allows.json").items())
def test_a_stored_policy_allows_each_member_the_same(user, allowed):
    tools = listed(**EVERY_TIER, WATCHWORD_POLICY=str(HERE / "policy.yaml"), WATCHWORD_USER=user)
    assert sorted({"{vendor} {tier}".format(**tool["_meta"]["watchword"]) for tool in tools}) == allowed
    assert "s1_api_delete" not in [tool["name"] for tool in tools]


def test_a_stored_token_file_admits_the_same_callers_also_after_an_edit(acme, tmp_path):
    path = shutil.copy(HERE / "tokens.json", tmp_path)
    assert run("token", "add", "newcomer", "--file", path).exit_code == 0
    with Server(acme[1] | {"MCP_BEARER_TOKENS_FILE": path}) as server:
        statuses = {
            name: server.post(request("tools/list"), token).status_code
            for name, token in (released("tokens_in_clear.json") | {"nobody": "ww_unknown"}).items()
        }
    # An admin's token is known, and calls no tools.
    assert statuses == {"plain": 200, "raj": 200, "sam": 200, "olga": 403, "nobody": 401}
