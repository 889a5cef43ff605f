"""`watchword check --live`: holds a manifest against a real tenant. It has no caller, and so only reads."""

from ...calls.runtime import Runtime
from ...compiler.lint.report import Finding
from ...config.config import Config
from .paging import check_paging
from .probe import check_probes
from .reading import Reader
from .secrets import check_secrets


async def check_live(config: Config) -> list[Finding]:
    """`config` names one tenant."""
    runtime = Runtime(config)
    async with runtime.running(startup=False):
        [tenant] = runtime.all_tenants
        findings, usable = await check_probes(tenant, runtime)
        # More requests with a wrong password could lock its account.
        if not usable:
            return findings
        reader = Reader(tenant, usable)
        await reader.read_all()
        return [*findings, *await check_paging(reader), *check_secrets(reader)]
