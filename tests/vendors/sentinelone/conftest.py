import json
from pathlib import Path

import pytest
from watchword_vendors.sentinelone.sandbox import Tenant
from watchword_vendors.sentinelone.tools.lake import long_query

from support.s1 import vendor_document
from watchword.sandbox import RateLimiter
from watchword.testing import connect

SHARED = Path(__file__).parents[4] / "shared"


@pytest.fixture
def tenant():
    """A fresh tenant. What it accepted must also be right by the vendor's own document, if that is here."""
    with Tenant() as tenant:
        yield tenant
    if SHARED.is_dir():
        accepted = [line.request for line in tenant.log if line.handled and (line.status or 0) < 300]
        problems = {request.target: vendor_document(SHARED).problems(request) for request in accepted}
        assert not {target: found for target, found in problems.items() if found}


@pytest.fixture
def serve(tenant, tmp_path):
    def serve(tiers="read,write,destructive", command="watchword", policy=None, **variables):
        env = {
            "WATCHWORD_VENDORS": "sentinelone",
            "WATCHWORD_ALLOWED_SAFETY": tiers,
            "WATCHWORD_RETRY_WAIT": "0",
            **tenant.env(),
            **variables,
        }
        if policy:
            env["WATCHWORD_POLICY"] = str(tmp_path / "policy.yaml")
            (tmp_path / "policy.yaml").write_text(json.dumps({"defaultRole": "OrgAdmin", **policy}))
        return connect({name: value for name, value in env.items() if value is not None}, command)

    return serve


@pytest.fixture
async def client(serve):
    async with serve() as client:
        yield client


@pytest.fixture
def quick_polls(tenant, monkeypatch):
    monkeypatch.setattr(long_query, "POLL_SECONDS", 0.001)
    tenant.lake.limit = RateLimiter(1000, 1)


@pytest.fixture(scope="session")
def reference(shared):
    return json.loads((shared / "contracts" / "sentinelone.endpoints.json").read_text())
