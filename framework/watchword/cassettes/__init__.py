"""Records a vendor's traffic with its secrets scrubbed, and replays it with the network off."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qsl

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from vcr import VCR
from vcr.cassette import Cassette
from vcr.persisters.filesystem import CassetteNotFoundError
from vcr.request import Request
from vcr.serializers.compat import convert_to_bytes, convert_to_unicode

from ..config.environment import Environment, Source
from ..errors import ConfigError, ToolError, did_you_mean
from ..manifest.catalog import read_current_catalog
from ..manifest.discovery import find_vendors, load_function, mount
from ..tiers import TIERS
from ..values import Json
from .scrubbing import Scrubber
from .stand_ins import stand_ins_for

__all__ = ["CassetteMiss", "Tape", "record", "replay", "replay_calls"]

FORMAT = 1

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:?\d\d)?")
_TIME_NAME = re.compile("time|since|until", re.IGNORECASE)


class CassetteMiss(AssertionError):
    """A replay was asked for something that its cassette does not hold."""


@dataclass
class Tape:
    """A cassette in use. `env` holds the variables to serve its vendor with."""

    env: Mapping[str, str]
    recorded_from: str
    calls: list[Json] = field(default_factory=list)
    """The tool calls behind the traffic, where `watchword record` made them."""


@contextmanager
def record(path: Path, vendor: str, env: Mapping[str, str], *, recorded_from: str) -> Iterator[Tape]:
    """Records what this process sends meanwhile. `vendor` may name a tenant too, as `acme:prod`.

    Only scrubbed traffic reaches the disk, and none does if the block raises.
    """
    environment = with_variables(env, WATCHWORD_VENDORS=vendor)
    scrubber, tape = _scrubber(vendor, environment), Tape(environment, recorded_from)
    with _use(Cassette, path, None, record_mode="all", decode_compressed_response=True) as cassette:
        yield tape
    for request, response in cassette.data:
        scrubber.learn(request, response)
    interactions = [
        {
            "request": convert_to_unicode(scrubber.request(request)._to_dict()),
            "response": convert_to_unicode(scrubber.response(request, response)),
        }
        for request, response in cassette.data
    ]
    document = {
        "version": FORMAT,
        "vendor": vendor.partition(":")[0],
        "recorded_from": recorded_from,
        "variables": scrubber.stand_ins.variables,
        "calls": [call | {"arguments": scrubber.arguments(call["arguments"])} for call in tape.calls],
        "interactions": interactions,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    _yaml().dump(document, path)


@contextmanager
def replay(path: Path, env: Mapping[str, str] | None = None) -> Iterator[Tape]:
    """Answers every HTTP request of this process from a cassette, each reply once.

    `env` adds variables, such as `WATCHWORD_VENDOR_PATH`. A request that the cassette lacks is not sent,
    and raises `CassetteMiss` when the block ends.
    """
    document = _read(path)
    variables = {"WATCHWORD_VENDORS": document["vendor"], **document["variables"], **(env or {})}
    scrubber = _scrubber(document["vendor"], Environment(Source(str(path), variables)))
    options = {"record_mode": "none", "before_record_request": scrubber.request}
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as state,
        _use(_Replayed, path, document["interactions"], **options) as cassette,
    ):
        # Nothing happens in a replay, so it stays out of the user's audit trail.
        variables.setdefault("WATCHWORD_DATABASE_URL", f"sqlite:///{Path(state, 'audit.db')}")
        try:
            yield Tape(variables, document["recorded_from"], document.get("calls", []))
        finally:
            # The pipeline turns the failure into an envelope, which would hide its cause.
            if cassette.missed:
                missed = "; ".join(cassette.missed)
                raise CassetteMiss(f"{path} holds no reply to {missed}. Record it again.")


async def make_call(env: Mapping[str, str], tool: str, arguments: Json, pages: int) -> Json:
    """Calls a tool through MCP and follows its pages. The result is an entry of a tape's `calls`."""
    from ..testing import connect

    rows: list[int | None] = []
    async with connect(with_variables(env, WATCHWORD_MAX_RESULT_BYTES="0")) as client:
        following: Json = arguments
        while following is not None and len(rows) < pages:
            envelope = await client.call(tool, **following)
            if not envelope["success"]:
                raise ToolError(envelope["error"]["message"], envelope["error"]["category"])
            page = envelope.get("pagination") or {}
            rows.append(page.get("rows"))
            following = {"page_url": page["next_page_url"]} if page.get("next_page_url") else None
    return {"tool": tool, "arguments": arguments, "pages": pages, "rows": rows}


async def replay_calls(path: Path, vendor_folder: Path | None = None) -> list[Json]:
    """Repeats the calls that `watchword record` made, and fails unless each gives as many rows as it did."""
    env = {"WATCHWORD_VENDOR_PATH": str(vendor_folder or ""), "WATCHWORD_ALLOWED_SAFETY": ",".join(TIERS)}
    with replay(path, env) as tape:
        for call in tape.calls:
            again = await make_call(tape.env, call["tool"], call["arguments"], call["pages"])
            if again != call:
                raise AssertionError(f"{path}: {call['tool']} gave rows {again['rows']}, not {call['rows']}")
    return tape.calls


def with_variables(env: Mapping[str, str], **variables: str) -> Environment:
    """Keeps each variable's origin, on which trust depends."""
    sources = env.sources if isinstance(env, Environment) else [Source("the environment", env)]
    return Environment(Source("the cassette", variables), *sources)


class _Replayed(Cassette):  # type: ignore[misc]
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
    """A vcrpy persister that leaves the file to us."""

    interactions: list[Json] | None

    def load_cassette(self, *_where: object, **_how: object) -> tuple[list[Request], list[Json]]:
        if self.interactions is None:
            raise CassetteNotFoundError
        requests = [Request(**entry["request"]) for entry in self.interactions]
        return requests, [convert_to_bytes(entry["response"]) for entry in self.interactions]

    def save_cassette(self, *_what: object, **_how: object) -> None:
        pass


def _use(kind: Any, path: Path, interactions: list[Json] | None, **options: Any) -> Any:
    recorder = VCR(match_on=("method", "scheme", "host", "port", "path", "content"), **options)
    recorder.register_matcher("content", lambda one, other: _content(one) == _content(other))
    recorder.register_persister(_InMemory(interactions))
    return kind.use(**recorder.get_merged_config(path=str(path)))


def _content(request: Request) -> Json:
    query = sorted(parse_qsl(request.parsed_uri.query, keep_blank_values=True))
    try:
        body = json.loads(request.body or b"null")
    except ValueError:
        body = request.body
    return _timeless([*({name: value} for name, value in query), body])


def _timeless(value: Json, name: str = "") -> Json:
    """Tools work out time windows from the clock, so instants cannot be compared."""
    if isinstance(value, dict):
        return {key: _timeless(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_timeless(item, name) for item in value]
    if _TIME_NAME.search(name) and re.fullmatch(r"\d{10,}(\.\d+)?", str(value)):
        return "<time>"
    return _ISO_TIME.sub("<time>", value) if isinstance(value, str) else value


def _scrubber(vendor: str, environment: Environment) -> Scrubber:
    name, _, tenant = vendor.partition(":")
    folders = find_vendors(environment)
    if name not in folders:
        advice = did_you_mean(name, folders) or " Name the folder that holds it in WATCHWORD_VENDOR_PATH."
        raise ConfigError(f"there is no vendor {name!r}.{advice}")
    manifest = read_current_catalog(folders[name])["manifest"]
    stand_ins = stand_ins_for(
        manifest, environment, tenant or None, partial(load_function, mount(folders[name]))
    )
    return Scrubber(manifest, stand_ins)


def _read(path: Path) -> Json:
    try:
        document = _yaml().load(path)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Record it with `pytest --record-cassettes`.") from None
    except YAMLError as error:
        raise ConfigError(f"{path} is damaged: {error}") from None
    if not isinstance(document, dict) or document.get("version") != FORMAT or "vendor" not in document:
        raise ConfigError(f"{path} is not a cassette of this version of Watchword. Record it again.")
    return document


def _yaml() -> YAML:
    yaml = YAML(typ="safe")
    yaml.default_flow_style, yaml.width, yaml.sort_base_mapping_type_on_output = False, 110, False  # type: ignore[assignment]
    return yaml
