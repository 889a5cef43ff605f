"""Tells the policy about hosts from the snapshot, and keeps that fresh while a rule needs it."""

import asyncio
import logging
import time
from typing import TYPE_CHECKING, NamedTuple

from watchword import Api, Json, ToolError

from ..graph.loading import load_graph
from ..snapshot.current import Snapshot, current_snapshot, loaded_snapshot
from ..workers import run_shared

if TYPE_CHECKING:
    from ..directory.model import Directory
    from ..graph.build import ControlGraph
    from .names import HostNames

WAIT_SECONDS = 5
_RETRY_SECONDS = 30
_FACTS = ("domain_controller", "tier0")

logger = logging.getLogger(__name__)


class _Known(NamedTuple):
    names: "HostNames"
    built_at: int


class _Facts:
    """The last snapshot's names go on answering while the next one is scanned and analysed."""

    def __init__(self) -> None:
        self.known: dict[str, _Known] = {}
        self.renewal: asyncio.Task[None] | None = None
        self.retry_at = 0.0


def drop_host_facts(api: Api) -> None:
    facts = api.state(_Facts)
    if facts.renewal:
        facts.renewal.cancel()
    facts.known, facts.renewal = {}, None


async def host_facts(api: Api, host_names: list[str], is_needed: bool) -> list[Json]:
    facts, lifetime = api.state(_Facts), api.settings["cache_ttl_ms"]
    oldest = time.time_ns() // 1_000_000 - 2 * lifetime

    def usable() -> dict[str, _Known]:
        return {fact: known for fact, known in facts.known.items() if known.built_at >= oldest}

    if is_needed and (host_names or (lifetime and time.monotonic() >= facts.retry_at)):
        snapshot, tier0 = loaded_snapshot(api), usable().get("tier0")
        is_current = snapshot and tier0 and tier0.built_at == snapshot.built_at
        if not (is_current and snapshot and snapshot.fresh):
            if facts.renewal is None or facts.renewal.done():
                facts.renewal = api.spawn(_renew(api, facts))
            if host_names and not is_current:
                await asyncio.wait([facts.renewal], timeout=WAIT_SECONDS)
    known = {fact: one.names for fact, one in usable().items() if not one.names.is_empty_directory}
    return [
        {fact: name in known[fact] if fact in known and name.strip() else None for fact in _FACTS}
        for name in host_names
    ]


async def _renew(api: Api, facts: _Facts) -> None:
    try:
        snapshot = await current_snapshot(api)
        if snapshot.warning:
            facts.retry_at = time.monotonic() + _RETRY_SECONDS
        if "tier0" not in facts.known or facts.known["tier0"].built_at != snapshot.built_at:
            await _analyse(api, facts, snapshot)
    except ToolError as error:
        facts.retry_at = time.monotonic() + _RETRY_SECONDS
        logger.warning("It is not known which hosts are Tier 0. %s", error.message)


async def _analyse(api: Api, facts: _Facts, snapshot: Snapshot) -> None:
    """Controllers come first, since they need no graph."""
    controllers = await run_shared(_controllers, snapshot.directory)
    facts.known["domain_controller"] = _Known(controllers, snapshot.built_at)
    tier0 = await run_shared(_tier0, await load_graph(api, snapshot))
    facts.known["tier0"] = _Known(tier0, snapshot.built_at)


def _controllers(directory: "Directory") -> "HostNames":
    from ..directory.flags import controller_rows
    from .names import HostNames

    writable, read_only = controller_rows(directory)
    return HostNames(directory, writable | read_only)


def _tier0(built: "ControlGraph") -> "HostNames":
    from .names import HostNames

    return HostNames(built.graph.nodes.directory, built.is_tier0)
