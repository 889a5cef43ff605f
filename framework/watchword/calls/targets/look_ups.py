"""The server's own reads that find a change's objects. Each raises `ToolError` unless its answer is whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...errors import ToolError
from ...manifest.rules import PATH_VALUE
from ...manifest.types import LookUp
from ...upstream.messages import Reply, Request
from ...values import Json, dig
from ..api import Api, segment

_IDS_AT_ONCE = 100
"""So that the URL stays short."""


@dataclass(frozen=True)
class Finder:
    """One look-up, on behalf of one request."""

    api: Api
    look_up: LookUp
    request: Request
    path_values: Mapping[str, str]
    key: str
    """Where an object holds the id by which it is asked for."""

    def path(self, id_: str = "") -> str:
        template = self.look_up.get("operation", "").removeprefix("GET ")
        filled = PATH_VALUE.sub(lambda name: self.path_values.get(name[1]) or segment(id_), template)
        return filled or self.request.path

    async def get(self, conditions: Mapping[str, Json], id_: str = "") -> Reply:
        left_out = {key.casefold() for key in self.look_up.get("without", ())}
        query = {
            key: _as_parameter(key, value)
            for key, value in conditions.items()
            if key.casefold() not in left_out
        }
        return await self.api.request(
            "GET",
            self.path(id_),
            api=self.look_up.get("api", self.request.api),
            query=query | self.look_up.get("query", {}),
        )

    async def one(self, id_: str = "") -> Json:
        given = {self.look_up["ids"]: id_} if "ids" in self.look_up else {}
        return dig((await self.get(given, id_)).data, self.look_up.get("row", "."))

    async def named(self, ids: Sequence[str], scope: Mapping[str, Json]) -> list[Json]:
        """The objects that have these ids, in that order. With no ids, the one that the path names."""
        if "ids" not in self.look_up:
            return [await self.one(id_) for id_ in ids or [""]]
        found: dict[str, list[Json]] = {}
        for start in range(0, len(ids), _IDS_AT_ONCE):
            batch = ids[start : start + _IDS_AT_ONCE]
            async for page in self.api.pages(await self.get({**scope, self.look_up["ids"]: batch})):
                for row in page.rows:
                    if (id_ := self.id_of(row)) not in batch:
                        raise ToolError("The vendor's list holds objects that were not asked for.")
                    # Two objects can share one, as cloned machines share a uuid. The vendor acts on both.
                    found.setdefault(id_, []).append(row)
        require_all(ids, list(found))
        return [row for id_ in ids for row in found[id_]]

    async def matching(self, conditions: Mapping[str, Json], most: int) -> tuple[int, list[str]]:
        """How many objects match, and their ids. Reading stops once there are more than `most`."""
        ids: dict[str, None] = {}
        first = await self.get(conditions)
        if (first.total or 0) > most:
            return first.total or 0, []
        async for page in self.api.pages(first):
            ids |= dict.fromkeys(map(self.id_of, page.rows))
            if len(ids) > most:
                break
        if len(ids) < (first.total or 0):
            raise ToolError(f"The vendor counts {first.total}, and lists {len(ids)}.")
        return len(ids), list(ids)

    async def count(self, conditions: Mapping[str, Json]) -> int:
        first = await self.get(conditions)
        if first.total is None:
            raise ToolError("The vendor's reply has no total.")
        return first.total

    def id_of(self, row: Json) -> str:
        if type(id_ := dig(row, self.key)) not in (str, int) or id_ == "":
            raise ToolError(f"An object in the vendor's reply has no `{self.key}`.")
        return str(id_)


def require_all(wanted: Sequence[str], found: Sequence[str]) -> None:
    if missing := sorted(set(wanted).difference(found)):
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        raise ToolError(f"Nothing was found for {', '.join(id_[:100] for id_ in missing[:5])}{more}.")


def _as_parameter(key: str, value: Json) -> str:
    """A condition as a query parameter, provided that it means the same there."""
    entries = value if isinstance(value, list) else [value]
    if any(isinstance(entry, dict | list) or (entries is value and "," in str(entry)) for entry in entries):
        raise ToolError(f"`{key}` holds a comma or a structure, which the listing would read differently.")
    return ",".join(str(entry).lower() if isinstance(entry, bool) else str(entry) for entry in entries)
