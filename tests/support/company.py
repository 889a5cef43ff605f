"""The three simulated tenants of the one company, behind one server."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from watchword_vendors.forticnapp.sandbox import Tenant as Cloud
from watchword_vendors.sentinelone.sandbox import Tenant as Endpoints
from watchword_vendors.tie.sandbox import Tenant as Directory


@contextmanager
def simulated_company(folder):
    with ExitStack() as stack:
        s1, tie, cloud = (stack.enter_context(tenant()) for tenant in (Endpoints, Directory, Cloud))
        env = s1.env() | tie.env() | cloud.env()
        env |= {
            "WATCHWORD_VENDORS": "sentinelone,tie,forticnapp",
            "WATCHWORD_RETRY_WAIT": "0",
            "WATCHWORD_DATABASE_URL": f"sqlite:///{folder / 'audit.db'}",
        }
        yield SimpleNamespace(s1=s1, tie=tie, cloud=cloud, env=env)
        assert s1.violations + tie.violations + cloud.violations == []
