"""Keeps the newest refresh token, since many servers hand out a new one and revoke the one that was used."""

import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from ...files.atomic import replace_file
from ...folders import state_folder
from ...scrubbing import Scrubber
from ...values import Json

log = logging.getLogger(__name__)

_LOCK_SECONDS = 60


class RefreshToken:
    """It is saved in the state folder, for the next start and for other servers on this machine."""

    def __init__(self, configured: str, url: str, scrubber: Scrubber) -> None:
        self._token, self._scrubber, self._is_saved = configured, scrubber, True
        # A newly configured token gets a new file.
        name = hashlib.sha256(f"{url} {configured}".encode()).hexdigest()[:32]
        self._file = state_folder() / "refresh-tokens" / name

    @asynccontextmanager
    async def latest(self) -> AsyncIterator[str]:
        """One process at a time: a token that is used twice can get its successors revoked too."""
        from filelock import AsyncFileLock

        async with AsyncExitStack() as held:
            # There is no file before the first new token, and a folder that cannot be written is logged then.
            with suppress(OSError):
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                await held.enter_async_context(AsyncFileLock(f"{self._file}.lock", timeout=_LOCK_SECONDS))
                if self._is_saved:
                    self._token = self._file.read_text(encoding="utf-8", errors="replace")
            self._scrubber.add_token(self._token)
            yield self._token

    def replace(self, token: Json) -> None:
        if not (token and isinstance(token, str)) or token == self._token:
            return
        self._token = token
        self._scrubber.add_token(token)
        try:
            replace_file(self._file, token.encode())
            self._is_saved = True
        except OSError as error:
            self._is_saved = False
            log.warning(
                "The new refresh token cannot be saved, so the next start may fail to sign in: %s", error
            )
