"""Records a vendor's traffic with its secrets scrubbed, and replays it with the network off."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from vcr.request import Request
from vcr.serializers.compat import convert_to_bytes, convert_to_unicode

from ..authoring.stand_in_keys import with_new_keys
from ..authoring.stand_ins import stand_ins_for
from ..config.environment import Environment, Source
from ..errors import ConfigError, ToolError, did_you_mean
from ..manifest.catalog import read_current_catalog
from ..manifest.discovery import find_vendors, load_function, mount
from ..tiers import TIERS
from ..values import Json
from .matching import RecordedCassette, ReplayedCassette, use_cassette
from .scrubbing import Scrubber
from .storage import damaged, read_cassette, write_cassette
from .unpacking import decompressed, limited_replies

__all__ = ["CassetteMiss", "Tape", "record", "replay", "replay_calls"]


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
def record(
    path: Path, vendor: str, env: Mapping[str, str], *, recorded_from: str, keep_addresses: bool = False
) -> Iterator[Tape]:
    """Records what this process sends during the block. `vendor` may name a tenant too, as `acme:prod`.

    Only scrubbed traffic reaches the disk, and none does if the block raises. `keep_addresses` is for a
    simulated tenant, whose mail addresses are made up.
    """
    environment = with_variables(env, WATCHWORD_VENDORS=vendor)
    scrubber, tape = _scrubber(vendor, environment, keep_addresses), Tape(environment, recorded_from)
    with limited_replies(), use_cassette(RecordedCassette, None, record_mode="all") as cassette:
        yield tape
    try:
        traffic = [(request, decompressed(response)) for request, response in cassette.data]
        for request, response in traffic:
            scrubber.learn(request, response)
        for signature in cassette.signatures:
            scrubber.stand_ins.hide(signature)
        interactions = [
            {
                "request": convert_to_unicode(scrubber.request(request)._to_dict()),
                "response": convert_to_unicode(scrubber.response(request, response)),
            }
            for request, response in scrubber.without_repeated_sign_ins(traffic)
        ]
    except RecursionError:
        raise ToolError("A request or reply is nested too deeply to be scrubbed.", "api_error") from None
    document = {
        "vendor": vendor.partition(":")[0],
        "recorded_from": recorded_from,
        "variables": scrubber.stand_ins.variables,
        "calls": [call | {"arguments": scrubber.arguments(call["arguments"])} for call in tape.calls],
        "interactions": interactions,
    }
    write_cassette(path, document)


@contextmanager
def replay(path: Path, env: Mapping[str, str] | None = None) -> Iterator[Tape]:
    """Answers every HTTP request of this process from a cassette, each reply once.

    `env` adds variables, such as `WATCHWORD_VENDOR_PATH`. A request that the cassette lacks is not sent,
    and raises `CassetteMiss` when the block ends.
    """
    document = read_cassette(path)
    variables = {
        "WATCHWORD_VENDORS": document["vendor"],
        **with_new_keys(document["variables"]),
        **(env or {}),
    }
    try:
        scrubber = _scrubber(document["vendor"], Environment(Source(str(path), variables)))
    except ConfigError as error:
        raise ConfigError(f"{path}: {error}") from None
    try:
        # Recorded requests are scrubbed as new ones will be, so that those which kept an address match too.
        requests = [scrubber.request(Request(**entry["request"])) for entry in document["interactions"]]
        responses = [convert_to_bytes(entry["response"]) for entry in document["interactions"]]
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise damaged(path, f"a request cannot be read ({error})") from None
    options = {"record_mode": "none", "before_record_request": scrubber.request}
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as state,
        use_cassette(ReplayedCassette, (requests, responses), **options) as cassette,
    ):
        # A replay changes nothing at a vendor, so it stays out of the user's audit trail.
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
    """`env` with more variables. Each keeps its source, since a file that was only found is trusted less."""
    sources = env.sources if isinstance(env, Environment) else [Source("the environment", env)]
    return Environment(Source("the cassette", variables), *sources)


def _scrubber(vendor: str, environment: Environment, keep_addresses: bool = False) -> Scrubber:
    name, _, tenant = vendor.partition(":")
    folders = find_vendors(environment)
    if name not in folders:
        advice = did_you_mean(name, folders) or " Name the folder that holds it in WATCHWORD_VENDOR_PATH."
        raise ConfigError(f"there is no vendor {name!r}.{advice}")
    manifest = read_current_catalog(folders[name])["manifest"]
    stand_ins = stand_ins_for(
        manifest, environment, tenant or None, partial(load_function, mount(folders[name])), keep_addresses
    )
    return Scrubber(manifest, stand_ins)
