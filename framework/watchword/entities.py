"""What a vendor's `analysis` functions take and give, to join the tools that span vendors."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, TypeVar

from .values import Json

T = TypeVar("T")

Kind = Literal["host", "person", "address", "hash"]
Severity = Literal["critical", "high", "medium", "low", "info", "unknown"]
Status = Literal["open", "in_progress", "closed"]

SEVERITIES: tuple[Severity, ...] = ("critical", "high", "medium", "low", "info", "unknown")
STATUSES: tuple[Status, ...] = ("open", "in_progress", "closed")


class Reader(Protocol):
    """Calls one tenant's read tools as the caller. A failed call raises `ToolError`."""

    async def data(self, tool: str, /, **arguments: Json) -> Json:
        """The result's `data`. Arguments that are None are left out."""

    async def rows(self, tool: str, /, **arguments: Json) -> list[Json]:
        """The rows of every page."""

    async def optional(self, work: Awaitable[T]) -> T | None:
        """For a part that the rest can do without. If it fails, the caller is told, and this gives None."""

    def call_of(self, tool: str, arguments: Mapping[str, Json]) -> Json:
        """Describes a call for the caller to make, such as the one that gives the rest of a list."""

    def incomplete(self, reason: str) -> None:
        """Tells the caller that something may be missing, and why."""


@dataclass(frozen=True)
class Match:
    """A product's own record of an entity."""

    kind: Kind
    name: str
    """The short host name, the account name, the address or the hash."""
    id: str
    """It should find this one record again, as the `value` of `lookup_entity`."""
    field: str
    """The product's field that matched."""
    is_exact: bool = False
    """It was found by something that namesakes do not share, such as an id or a mail address."""
    domains: Sequence[str] = ()
    """The DNS and NetBIOS names of its domain, as far as they are known."""
    addresses: Sequence[str] = ()
    """A host's IP addresses, or a person's mail addresses."""
    record: Json = None
    """Whatever the vendor's other functions want to have back."""


@dataclass(frozen=True)
class Entity:
    """What is asked about."""

    kind: Kind
    value: str
    """As it was given."""
    name: str
    """`value` without a domain before or after it."""
    domains: Sequence[str] = ()
    addresses: Sequence[str] = ()
    match: Match | None = None
    """This product's record of it."""

    def is_named(self, text: str | None) -> bool:
        """Whether a host or account name, in any spelling, is this entity's."""
        name, domain = split_name(text or "", is_host=self.kind == "host")
        return name.casefold() == self.name.casefold() and same_domain([domain], self.domains)


@dataclass(frozen=True)
class AlertFilter:
    """A vendor uses these to ask for less. The framework applies all but `entity` again."""

    since: datetime
    until: datetime
    severities: Sequence[Severity] = SEVERITIES
    statuses: Sequence[Status] = STATUSES
    entity: Entity | None = None


@dataclass(frozen=True)
class Alert:
    id: str
    time: datetime
    severity: Severity
    status: Status
    title: str
    tool: str
    arguments: Mapping[str, Json]
    """With `tool`, the call that gives the detail."""
    host: str | None = None
    user: str | None = None
    field: str = ""
    """The field that names the entity, if one was asked about."""


@dataclass(frozen=True)
class Event:
    time: datetime
    kind: str
    """`activity` in a console, or `directory_change`."""
    summary: str


@dataclass(frozen=True)
class Facts:
    """What a product knows of an entity."""

    shown: Mapping[str, Json]
    user: str | None = None
    """The account that was last logged in to a host."""


def severity_of(word: object) -> Severity:
    lowered = str(word).lower().replace("informational", "info")
    return next((each for each in SEVERITIES if each == lowered), "unknown")


def split_name(text: str, *, is_host: bool) -> tuple[str, str]:
    """The name and the domain in `DOMAIN\\name`, `name@domain`, an ARN, or a host's full name."""
    text = text.strip().lstrip("\\")
    if text.startswith("arn:"):
        return text.replace(":", "/").rpartition("/")[2].partition("@")[0], ""
    if "\\" in text:
        domain, _, name = text.rpartition("\\")
    elif "@" in text:
        name, _, domain = text.rpartition("@")
    else:
        name, _, domain = text.partition(".") if is_host else (text, "", "")
    return name.removesuffix("$") if is_host else name, domain.strip("\\.").lower()


def same_domain(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether two domains may be one. A NetBIOS name is taken to be the first label of the DNS name."""
    one, other = ({name.lower() for name in names if name} for names in (ours, theirs))
    one_dns, other_dns = ({name for name in names if "." in name} for names in (one, other))
    if one_dns and other_dns:
        return bool(one_dns & other_dns)
    one, other = ({name.partition(".")[0] for name in names} for names in (one, other))
    return not (one and other) or bool(one & other)
