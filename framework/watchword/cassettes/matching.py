"""Sets vcrpy up: how a request is matched to a recorded one, with the file left to us."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from vcr import VCR
from vcr.cassette import Cassette
from vcr.persisters.filesystem import CassetteNotFoundError
from vcr.request import Request

from ..values import Json, from_json

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)?")
_TIME_NAME = re.compile("time|since|until", re.IGNORECASE)

Traffic = tuple[list[Request], list[Json]]
"""Requests, and the response to each."""


class ReplayedCassette(Cassette):  # type: ignore[misc]
    """Lists in `missed` the requests that it had no reply to."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.missed: list[str] = []

    def can_play_response_for(self, request: Request) -> bool:
        playable = bool(super().can_play_response_for(request))
        if not playable:
            shown = self.filter_request(request)
            body = (shown.body or b"")[:500].decode(errors="replace")
            self.missed.append(f"{shown.method} {shown.uri} {body}".strip())
        return playable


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


def use_cassette(kind: Any, traffic: Traffic | None, **options: Any) -> Any:
    """A context in which this process's HTTP goes through a cassette of the class `kind`."""
    recorder = VCR(match_on=("method", "scheme", "host", "port", "path", "content"), **options)
    recorder.register_matcher("content", lambda one, other: _content(one) == _content(other))
    recorder.register_persister(_InMemory(traffic))
    return kind.use(**recorder.get_merged_config(path="in memory"))


def _content(request: Request) -> Json:
    query = sorted(parse_qsl(request.parsed_uri.query, keep_blank_values=True))
    try:
        body = from_json(request.body or b"null")
    except ValueError:
        body = request.body
    return _without_times([*({name: value} for name, value in query), body])


def _without_times(value: Json, name: str = "") -> Json:
    """Tools work out time windows from the clock, so times differ from one run to the next."""
    if isinstance(value, dict):
        return {key: _without_times(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_times(item, name) for item in value]
    if _TIME_NAME.search(name) and re.fullmatch(r"\d{10,}(\.\d+)?", str(value)):
        return "<time>"
    return _ISO_TIME.sub("<time>", value) if isinstance(value, str) else value
