"""One account at one vendor, with its own credentials, connections, rate limit and caches."""

import asyncio
import contextvars
import logging
import zlib
from collections.abc import Coroutine
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from ...config.config import Config
from ...config.parsing import choose
from ...config.settings import Settings
from ...errors import ConfigError, ToolError
from ...gate.policy.membership import UNNAMED_TENANT
from ...scrubbing import Scrubber
from ...tiers import Tier
from ...upstream.client import Upstream
from ...upstream.endpoint import TenantContext
from .vendors import Vendor

T = TypeVar("T")

log = logging.getLogger(__name__)


def read_settings(vendor: Vendor, config: Config, tenant: str | None) -> Settings:
    # Real credentials on this machine must not fill in what a simulated tenant leaves unset.
    searches = "credentials" in vendor.manifest and not config.simulated
    discover = vendor.load(vendor.manifest["credentials"]) if searches else None
    return Settings(
        vendor.manifest, config.env, tenant, discover, config.command.setting_defaults, vendor.load
    )


def chosen_tags(vendor: Vendor, settings: Settings) -> set[str]:
    """Empty when every tag is served."""
    setting = vendor.manifest.get("tag_setting")
    if not setting or not settings[setting]:
        return set()
    given = settings.given[setting]
    if given.source is None:
        return set(given.value)
    known = sorted({tag for entry in vendor.entries.values() for tag in entry["tags"]})
    return {choose(tag, known, given.label) for tag in given.value}


class Tenant:
    def __init__(self, vendor: Vendor, settings: Settings, config: Config, scrubber: Scrubber) -> None:
        self.vendor, self.settings, self.name = vendor, settings, settings.tenant
        self.label = self.name or UNNAMED_TENANT
        self.ceiling = config.ceiling(vendor.prefix, settings)
        self._config = config
        self.tags = chosen_tags(vendor, settings)
        self.state: dict[object, Any] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        scrubber.add(*settings.secrets())
        around = TenantContext(
            settings,
            scrubber,
            vendor.load,
            first_wait=config["WATCHWORD_RETRY_WAIT"],
            replicas=config["WATCHWORD_REPLICAS"],
        )
        self.upstream = Upstream(vendor.manifest, around)

    def __str__(self) -> str:
        return f"{self.vendor.name}:{self.name}" if self.name else self.vendor.name

    def is_set_up_as(self, settings: Settings, config: Config) -> bool:
        """Whether a tenant made from these would be the same as this one."""
        return (
            all(self.settings[name] == settings[name] for name in self.settings.declared)
            and self.ceiling == config.ceiling(self.vendor.prefix, settings)
            and self.tags == chosen_tags(self.vendor, settings)
        )

    def ceiling_variable(self, tier: Tier) -> str:
        """The variables that keep a tier out."""
        return self._config.ceiling_variable(self.vendor.prefix, self.settings, tier)

    @cached_property
    def fingerprint(self) -> int:
        """Tells this account from another of the same name in a server that shares our signing key."""
        settings = self.settings
        account = [
            settings[name]
            for name, declared in settings.declared.items()
            if declared["type"] in ("url", "text") and not declared.get("secret")
        ]
        return zlib.crc32(repr(account).encode())

    def spawn(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        # It outlives the call that starts it, so it counts against no caller's share.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            unexpected = None if isinstance(error, ToolError | ConfigError) else error
            log.warning("Background work for %s failed: %s", self, error, exc_info=unexpected)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.upstream.close()


@dataclass(frozen=True)
class TenantChoice:
    """What a call's `tenant` argument stands for."""

    tenants: list[Tenant]
    is_several: bool = False
    """It was `*` or a list, even if that came to one tenant."""
