"""Sets vcrpy up: how a request is matched to a recorded one, with the file left to us."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from vcr import VCR
from vcr.cassette import Cassette
from vcr.persisters.filesystem import CassetteNotFoundError
from vcr.request import Request

from ..values import Json
from .signing import added_fields, noting_unsigned_requests, parsed_body, signatures

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)?")
_TIME_NAME = re.compile("time|since|until", re.IGNORECASE)

Traffic = tuple[list[Request], list[Json]]
"""Requests, and the response to each."""


class RecordedCassette(Cassette):  # type: ignore[misc]
    """Lists in `signatures` what auth added to the requests."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.signatures: list[str] = []

    def append(self, request: Request, response: Json) -> None:
        self.signatures += signatures(request)
        super().append(request, response)


class ReplayedCassette(Cassette):  # type: ignore[misc]
    """Lists in `missed` the requests that it had no reply to."""

    def __init__(self, *arguments: Any, match_on: Collection[Any], **options: Any) -> None:
        super().__init__(*arguments, match_on=(*match_on, self._has_same_content), **options)
        self.missed: list[str] = []
        self._ignored: Collection[str] = ()

    def can_play_response_for(self, request: Request) -> bool:
        self._ignored = added_fields(request)
        playable = bool(super().can_play_response_for(request))
        if not playable:
            shown = self.filter_request(request)
            body = (shown.body or b"")[:500].decode(errors="replace")
            self.missed.append(f"{shown.method} {shown.uri} {body}".strip())
        return playable

    def _has_same_content(self, one: Request, other: Request) -> bool:
        return bool(_content(one, self._ignored) == _content(other, self._ignored))


@dataclass(frozen=True)
class _InMemory:
    """A vcrpy persister that reads and writes no file."""

    traffic: Traffic | None

    def load_cassette(self, *_where: object, **_how: object) -> Traffic:
        if self.traffic is None:
            raise CassetteNotFoundError
        return self.traffic

    def save_cassette(self, *_what: object, **_how: object) -> None:
        pass


@contextmanager
def use_cassette(kind: Any, traffic: Traffic | None, **options: Any) -> Iterator[Any]:
    """A context in which this process's HTTP goes through a cassette of the class `kind`."""
    recorder = VCR(match_on=("method", "scheme", "host", "port", "path"), **options)
    recorder.register_persister(_InMemory(traffic))
    with noting_unsigned_requests(), kind.use(**recorder.get_merged_config(path="in memory")) as cassette:
        yield cassette


def _content(request: Request, ignored: Collection[str]) -> Json:
    query = sorted(parse_qsl(request.parsed_uri.query, keep_blank_values=True))
    if isinstance(body := parsed_body(request), dict):
        body = {name: value for name, value in body.items() if name not in ignored}
    return _without_times([*({name: value} for name, value in query if name not in ignored), body])


def _without_times(value: Json, name: str = "") -> Json:
    """Tools work out time windows from the clock, so times differ from one run to the next."""
    if isinstance(value, dict):
        return {key: _without_times(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_times(item, name) for item in value]
    if _TIME_NAME.search(name) and re.fullmatch(r"\d{10,}(\.\d+)?", str(value)):
        return "<time>"
    return _ISO_TIME.sub("<time>", value) if isinstance(value, str) else value
