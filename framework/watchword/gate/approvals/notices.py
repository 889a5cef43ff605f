"""Tells approvers that a request waits, through the Apprise URLs in `WATCHWORD_NOTIFY`."""

import logging
import re

import anyio
import anyio.to_thread

from ...errors import ConfigError
from .model import Approval, iso_time

TIMEOUT_SECONDS = 15

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, urls: str) -> None:
        try:
            import apprise
        except ImportError:
            raise ConfigError("WATCHWORD_NOTIFY needs Watchword's `notify` extra") from None
        # Its messages quote the URLs, which hold secrets.
        logging.getLogger("apprise").setLevel(logging.CRITICAL + 1)
        self._apprise = apprise.Apprise()
        if not (self._apprise.add(urls) and len(self._apprise)):
            raise ConfigError(
                "WATCHWORD_NOTIFY must hold Apprise URLs, such as slack://... or jsons://host/path"
            )

    async def send(self, approval: Approval, url: str | None) -> bool:
        """Whether every notice was taken."""
        # No words of the agent's or the vendor's: a chat would render them, links and mentions included.
        count = len(approval.targets or ())
        reach = (
            "targets that cannot be listed"
            if approval.targets is None
            else f"{count} target{'s' * (count != 1)}"
        )
        tenant = f" in {approval.tenant}" if approval.tenant else ""
        caller = re.sub(r"[^\w .@-]|^@|(?<= )@", "_", approval.caller)
        groups = dict.fromkeys(group for need in approval.needs for group in need.by)
        body = (
            f"{caller} asks to run {approval.tool} on {reach}{tenant}. A member of {' or '.join(groups)} can"
            f" decide until {iso_time(approval.expires_at)}: {url or f'approval {approval.id}'}"
        )
        is_sent = False
        with anyio.move_on_after(TIMEOUT_SECONDS):
            is_sent = await anyio.to_thread.run_sync(self._notify, body, abandon_on_cancel=True)
        if not is_sent:
            log.warning("The notice of approval %s could not be sent. Check WATCHWORD_NOTIFY", approval.id)
        return is_sent

    def _notify(self, body: str) -> bool:
        return bool(
            self._apprise.notify(body, title="Watchword: a request needs approval", body_format="text")
        )
