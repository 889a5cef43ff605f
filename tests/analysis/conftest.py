import json

import pytest

from support.company import simulated_company
from watchword.testing import connect


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    """Shared, for tests that change nothing."""
    with simulated_company(tmp_path_factory.mktemp("company")) as tenants:
        yield tenants


@pytest.fixture(scope="module")
async def analyst(company):
    async with connect(company.env, startup=False) as client:
        yield client


@pytest.fixture
def own_company(tmp_path):
    with simulated_company(tmp_path) as tenants:
        yield tenants


@pytest.fixture
def policy_file(tmp_path):
    def write(**policy):
        path = tmp_path / "policy.json"
        path.write_text(json.dumps(policy))
        return str(path)

    return write
