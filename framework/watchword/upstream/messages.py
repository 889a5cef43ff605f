"""A request to a vendor and its reply, as tools, classifiers and guards see them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..manifest.catalog import Operation
from ..tiers import Tier
from ..values import UNSET, Json


@dataclass(frozen=True)
class Request:
    """Holds no credentials. Classifiers and guards get it normalised, exactly as it will be sent."""

    api: str
    method: str
    path: str
    """Percent-encoded. It follows the API's configured URL."""
    query: tuple[tuple[str, str], ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    json: Json = UNSET
    content: bytes | None = None
    """A body that is not JSON; `headers` gives its type."""
    operation: Operation | None = field(default=None, compare=False, repr=False)
    """The spec's operation, which says what replies to expect. A request made by hand has none."""
    on_late_reply: Callable[["Reply"], object] | None = field(default=None, compare=False)
    """Is given the reply if the call is cancelled with the request under way, to undo what it started."""

    @property
    def has_body(self) -> bool:
        return self.json is not UNSET or self.content is not None

    def header(self, name: str) -> str:
        """Empty if there is none of that name, in any letter case."""
        return next((value for key, value in self.headers.items() if key.lower() == name.lower()), "")

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


@dataclass(frozen=True)
class Verdict:
    """What a classifier makes of a request."""

    tier: Tier
    fields: frozenset[str] = frozenset()
    """The GraphQL root fields that it calls. These, and not its route, must be among the tool's `uses`."""
    why: str = ""


@dataclass(frozen=True)
class Selection:
    """What a `targets` rule's own function makes of a change."""

    request: Request
    """As it should be sent: by ids, in place of any filter."""
    ids: Sequence[str] = ()
    """Of the rule's kind, for its look-up."""
    records: Sequence[str] = ()
    """The ids of the records that it changes."""


@dataclass(frozen=True)
class Blob:
    """A reply that is not text. It reaches the client intact, as an embedded resource."""

    content: bytes
    media_type: str


@dataclass(frozen=True)
class Page:
    """Where a reply stands in its list."""

    rows: list[Json]
    rows_path: str
    total: int | None = None
    next: Request | None = None
    seen: int = 0
    """Rows on this page and those before it."""
    shortfall: str = ""
    """Why rows may be missing although there is no next page."""
    mark: int = 0
    """A checksum of the rows, by which a vendor that sends the same page again is noticed."""


@dataclass(frozen=True)
class Reply:
    """A successful reply, already masked. A failed one is a `ToolError`."""

    request: Request
    status_code: int
    headers: Mapping[str, str]
    data: Json = None
    """The parsed JSON, the text, or None when the reply is empty or binary."""
    content: bytes = b""
    """The bytes, of a binary reply or one requested with `parse=False`."""
    page: Page | None = None
    blob: Blob | None = None
    origin: Request | None = None
    """The request for the first page, when this is a later one."""
    shown_headers: Mapping[str, str] = field(default_factory=dict)
    """The headers that are part of the answer, such as `Location`, without any secret."""
    notice: str = ""
    """What the caller must know of how the reply was read."""

    @property
    def rows(self) -> list[Json]:
        return self.page.rows if self.page else []

    @property
    def total(self) -> int | None:
        return self.page.total if self.page else None
