"""Each profile's deviances, read once and kept as long as the directory snapshot."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field

from watchword import Api, Json, Reply, ToolError

from ..generated.category import list_categories
from ..generated.checker import list_checkers
from ..generated.checker_option import list_checker_options
from ..generated.deviance import list_deviances_by_directory
from ..generated.directory import list_directories
from ..generated.preference import get_preferences
from ..generated.profile import list_profiles
from ..generated.reason import list_reasons
from ..workers import run_shared
from .deviance import Mention, mentions_in

ROUTES = [
    "GET /api/preferences",
    "GET /api/profiles",
    "GET /api/directories",
    "GET /api/checkers",
    "GET /api/reasons",
    "GET /api/categories",
    "GET /api/profiles/{profileId}/checkers/{checkerId}/checker-options",
    "GET /api/infrastructures/{infrastructureId}/directories/{directoryId}/deviances",
]

_PAGE_SIZE = 500  # the most that TIE allows
_REQUESTS_AT_ONCE = 5


@dataclass
class DevianceIndex:
    profile: Json
    ttl_ms: int
    directories: dict[int, Json]
    checkers: dict[int, Json]
    reasons: dict[int, Json]
    categories: dict[int, Json]
    built_at: int = 0
    options: dict[tuple[int, str, int | None], str] = field(default_factory=dict)
    """By checker, codename and directory."""
    deviances: dict[int, Json] = field(default_factory=dict)
    by_object: dict[int, list[Json]] = field(default_factory=lambda: defaultdict(list))
    by_trustee: dict[str, list[tuple[Json, Mention]]] = field(default_factory=lambda: defaultdict(list))
    unreadable_checkers: set[int] = field(default_factory=set)
    """Those whose options the key may not read."""

    @property
    def warnings(self) -> list[str]:
        return [
            f"The options of checker {checker} cannot be read, so its severity is Unknown."
            for checker in sorted(self.unreadable_checkers)
        ]

    def add(self, deviances: list[Json]) -> None:
        for deviance in deviances:
            if deviance.get("profileId") == self.profile["id"] and deviance["id"] not in self.deviances:
                self.deviances[deviance["id"]] = deviance
                self.by_object[deviance["adObjectId"]].append(deviance)
                for mention in mentions_in(deviance):
                    self.by_trustee[mention.trustee].append((deviance, mention))

    def option(self, deviance: Json, codename: str) -> str | None:
        """A directory's own setting beats the profile's."""
        key = deviance["checkerId"], codename
        return self.options.get((*key, deviance.get("directoryId")), self.options.get((*key, None)))

    def describe(self) -> dict[str, Json]:
        age = _now() - self.built_at
        return {
            "deviances": len(self.deviances),
            "profileId": self.profile["id"],
            "builtAt": self.built_at,
            "ageMs": age,
            "ttlMs": self.ttl_ms,
            "fresh": 0 <= age < self.ttl_ms,
        }


class _Indexes:
    """By profile. A change of ours empties both, and a load that it overtook is then not kept."""

    def __init__(self) -> None:
        self.ready: dict[int, DevianceIndex] = {}
        self.loading: dict[int, asyncio.Task[DevianceIndex | ToolError]] = {}


def drop_indexes(api: Api) -> None:
    indexes = api.state(_Indexes)
    indexes.ready.clear()
    indexes.loading.clear()


async def chosen_profile(api: Api, profile_id: int | None) -> int:
    if profile_id is None:
        profile_id = (await get_preferences(api)).data.get("preferredProfileId")
    if profile_id is None:
        raise ToolError("This API key has no preferred profile. Give a profileId from list_profiles.")
    return profile_id


async def current_index(api: Api, profile_id: int | None, refresh: bool) -> DevianceIndex:
    profile_id, indexes = await chosen_profile(api, profile_id), api.state(_Indexes)
    index = indexes.ready.get(profile_id)
    if refresh or index is None or profile_id in indexes.loading or not index.describe()["fresh"]:
        index = await _shared_load(api, indexes, profile_id)
    for warning in index.warnings:
        api.note(warning)
    return index


async def _shared_load(api: Api, indexes: _Indexes, profile_id: int) -> DevianceIndex:
    """Callers share one load, and it goes on when they give up."""

    async def load(background: Api) -> DevianceIndex | ToolError:
        try:
            index = await _read(background, profile_id)
        except ToolError as error:
            return error
        finally:
            if still_wanted := indexes.loading.get(profile_id) is asyncio.current_task():
                del indexes.loading[profile_id]
        if still_wanted:
            indexes.ready[profile_id] = index
        return index

    if profile_id not in indexes.loading:
        indexes.loading[profile_id] = api.spawn(load(api.background()))
    task = indexes.loading[profile_id]
    await asyncio.wait([task], timeout=min(api.seconds_left * 0.9, 3600))
    if not task.done():
        message = "The profile's deviances are still being read. Ask again in a moment, without refresh."
        raise ToolError(message, "timeout", retryable=True)
    if isinstance(outcome := task.result(), ToolError):
        raise outcome
    return outcome


async def _read(api: Api, profile_id: int) -> DevianceIndex:
    profiles = {
        number: row for number, row in _by_id(await list_profiles(api)).items() if not row.get("deleted")
    }
    if profile_id not in profiles:
        known = ", ".join(f"{number} ({profile.get('name')})" for number, profile in profiles.items())
        raise ToolError(f"There is no profile {profile_id}. The profiles are {known}.")
    lists = [
        _by_id(await read(api)) for read in (list_directories, list_checkers, list_reasons, list_categories)
    ]
    directories, checkers, reasons, categories = lists
    index = DevianceIndex(
        profiles[profile_id], api.settings["cache_ttl_ms"], directories, checkers, reasons, categories
    )
    for number, directory in directories.items():
        first = await list_deviances_by_directory(
            api,
            infrastructure_id=str(directory["infrastructureId"]),
            directory_id=str(number),
            per_page=str(_PAGE_SIZE),
            last_identifier_seen="0",
        )
        async for reply in api.pages(first):
            await run_shared(index.add, reply.rows)
    met = sorted({deviance["checkerId"] for deviance in index.deviances.values()})
    for start in range(0, len(met), _REQUESTS_AT_ONCE):
        await asyncio.gather(
            *(_read_options(api, index, checker) for checker in met[start : start + _REQUESTS_AT_ONCE])
        )
    index.built_at = _now()
    return index


async def _read_options(api: Api, index: DevianceIndex, checker: int) -> None:
    try:
        reply = await list_checker_options(
            api, profile_id=str(index.profile["id"]), checker_id=str(checker), staged="0"
        )
    except ToolError as error:
        if error.status_code not in (403, 404):
            raise
        index.unreadable_checkers.add(checker)
        return
    for option in reply.data:
        if option.get("codename") in ("O-CRITICITY", "O-ENABLED") and not option.get("staged"):
            value = str(option.get("value")).strip('" ').lower()
            index.options[checker, option["codename"], option.get("directoryId")] = value


def _by_id(reply: Reply) -> dict[int, Json]:
    return {row["id"]: row for row in reply.data}


def _now() -> int:
    return time.time_ns() // 1_000_000
