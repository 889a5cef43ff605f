"""An exported answer: a file for a caller on this machine, and a link for one over HTTP."""

import asyncio
import os
import secrets
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Lock

import anyio.to_thread

from ...calls.call import Call
from ...calls.enforcement.checks import authorize_tool
from ...calls.state import ServerState
from ...errors import ToolError
from ...folders import state_folder
from ...gate.identity.principal import Principal
from ...values import Json
from ..receipts import Receipt, authorize_again
from .table import temporary_file

LINK_SECONDS = 15 * 60
MAX_LINKS_EACH = 10

_CHUNK = 1 << 18


class Output:
    """Where the engine writes an answer."""

    def __init__(self) -> None:
        self.file = temporary_file(self)
        self._reading = Lock()

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def chunks(self) -> Iterator[bytes]:
        for offset in range(0, self.size, _CHUNK):
            with self._reading:
                self.file.seek(offset)
                chunk = self.file.read(_CHUNK)
            yield chunk


@dataclass(frozen=True)
class _Link:
    caller: str
    call_id: str
    output: Output
    receipts: list[Receipt] = field(repr=False)


class Exports:
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._links: dict[str, _Link] = {}

    async def publish(self, call: Call, output: Output, extension: str, receipts: list[Receipt]) -> Json:
        now = datetime.now(UTC)
        name = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(8)}.{extension}"
        call.record.fields = {**call.record.fields, "export": name}
        if call.principal.authenticated_by == "process":
            folder = Path(self._server.config["WATCHWORD_EXPORT_DIR"] or state_folder() / "exports")
            return {"file": str(await anyio.to_thread.run_sync(_save, output, folder, name))}
        caller = call.principal.key
        own = [key for key, link in self._links.items() if link.caller == caller]
        for older in own[: 1 - MAX_LINKS_EACH]:
            del self._links[older]
        self._links[name] = _Link(caller, call.record.call_id, output, receipts)
        asyncio.get_running_loop().call_later(LINK_SECONDS, self._links.pop, name, None)
        return {
            "url": f"{self._server.public_url or ''}/exports/{name}",
            "expires_at": f"{now + timedelta(seconds=LINK_SECONDS):%Y-%m-%dT%H:%M:%SZ}",
        }

    async def fetch(self, principal: Principal, name: str) -> Output | None:
        """None if the caller has no such link. Raises `ToolError` if they may no longer read a source."""
        call = Call(self._server, principal, await self._server.policies.current(), "run_sql")
        call.record.tier, call.record.fields = "read", {**call.record.fields, "export": name[:100]}
        link = self._links.get(name)
        if link is None or link.caller != principal.key:
            call.record_denial("export", "The link has expired, or is another caller's.")
            await call.finish("error")
            return None
        call.record.fields = {**call.record.fields, "continues": link.call_id}
        try:
            call.use_tool(self._server.analysis_tools["run_sql"])
            authorize_tool(call)
            await authorize_again(call, link.receipts)
        except ToolError as error:
            call.record_denial("export", error.message)
            raise
        finally:
            await call.finish("ok")
        return link.output


def _save(output: Output, folder: Path, name: str) -> Path:
    path = folder.expanduser().absolute() / name
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        try:
            with path.open("wb") as file:
                output.file.seek(0)
                shutil.copyfileobj(output.file, file)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        message = f"The export cannot be written to {path.parent} (WATCHWORD_EXPORT_DIR): {error.strerror}."
        raise ToolError(message, "configuration_error") from None
    return path
