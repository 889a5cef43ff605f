"""Reads a tenant's secrets again after a 401, so that rotating one needs no restart."""

import asyncio
import logging

import anyio.to_thread

from ..config.settings import Settings
from ..errors import ConfigError
from ..scrubbing import Scrubber

log = logging.getLogger(__name__)


class Rotation:
    def __init__(self, settings: Settings, scrubber: Scrubber) -> None:
        self._settings, self._scrubber = settings, scrubber
        self.count = 0
        """How often the secrets have changed."""
        self._reading: asyncio.Task[None] | None = None

    async def has_rotated_since(self, count: int) -> bool:
        """Requests that are refused together share one reading."""
        if self.count == count and self._settings.can_be_reread:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(self._reread())
            await asyncio.shield(self._reading)
        return self.count != count

    async def _reread(self) -> None:
        try:
            has_changed = await anyio.to_thread.run_sync(
                self._settings.reread_secrets, abandon_on_cancel=True
            )
        except ConfigError as error:
            log.error("A secret was refused, and cannot be read again: %s", error)
            return
        if has_changed:
            self._scrubber.add(*self._settings.secrets())
            self.count += 1
            log.info("A secret was refused, and has been read again with a new value")
