import json

import pytest
from watchword_vendors.forticnapp.sandbox import Tenant

from watchword.testing import connect


@pytest.fixture
def tenant():
    with Tenant() as tenant:
        yield tenant
    assert tenant.violations == []


@pytest.fixture
def env(tenant):
    return tenant.env() | {
        "WATCHWORD_VENDORS": "forticnapp",
        "WATCHWORD_TOOL_MODE": "all",
        "WATCHWORD_RETRY_WAIT": "0.001",
    }


@pytest.fixture
async def client(env):
    async with connect(env) as client:
        yield client


@pytest.fixture
def all_tiers(env):
    return env | {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}


@pytest.fixture(scope="session")
def old_tools(shared):
    """The tools of the server that Watchword replaces."""
    return json.loads((shared / "contracts/forticnapp.tools.json").read_text())["tools"]
