"""`generated/catalog.json`: a checked manifest and its tools, which is all that serving needs to read."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

from ..errors import ConfigError
from ..tiers import Tier
from ..values import Json, from_json
from .types import Manifest

FORMAT = 2
OLDEST_FORMAT = 1
"""Its tiers date from when a change with no rule was a write, so a server compiles it again."""
MANIFEST_FILE = "manifest.yaml"
CATALOG_FILE = "catalog.json"
GENERATED = "generated"

FRAMEWORK_ARGUMENTS = ("page_url", "select", "dry_run", "tenant")
"""Added to tools as they are listed, so no tool's own argument may take one of these names."""

SEARCH_MODE_TOOLS = (
    *("search_tools", "describe_tool"),
    *("call_read_tool", "call_write_tool", "call_destructive_tool"),
)
"""The framework's own, so no vendor's tool may take one of these names."""


class Parameter(TypedDict):
    argument: str
    name: str
    location: Literal["path", "query", "header", "cookie"]
    style: NotRequired[str]
    explode: NotRequired[bool]
    item_style: NotRequired[str]
    media_type: NotRequired[str]


class FormField(TypedDict, total=False):
    style: str
    explode: bool
    item_style: str
    media_type: str
    upload: bool


class Body(TypedDict):
    kind: Literal["json", "form", "multipart", "raw"]
    media_type: str
    flattened: NotRequired[dict[str, str]]
    """The property that each argument stands for. Without this, the body is the argument `body`."""
    fields: NotRequired[dict[str, FormField]]


class Operation(TypedDict):
    api: str
    method: str
    path: str
    """As the document writes it."""
    wire_path: str
    """With the document's base path: what follows the API's URL, and what rules match."""
    parameters: list[Parameter]
    fixed_query: NotRequired[str]
    """What the document's path has after a question mark."""
    body: NotRequired[Body]
    produces: NotRequired[list[str]]
    """The media types of its replies, where they are not just JSON."""
    produces_json: NotRequired[bool]
    """Whether plain JSON is among them. Absent where the document names no type."""
    accept: NotRequired[str]
    """The `Accept` header, where plain JSON will not do."""
    reply_headers: NotRequired[list[str]]
    """The headers that its successful replies and redirects declare, as the document spells them."""
    redirects: NotRequired[list[int]]
    """The 3xx statuses that it declares, which are answers and not failures."""


class ToolEntry(TypedDict):
    name: str
    description: str
    tier: Tier
    max_tier: Tier
    tags: list[str]
    keywords: list[str]
    input_schema: Json
    """JSON Schema 2020-12. An optional argument whose schema does not allow null drops a null."""
    function: str
    """`module:name`, under the catalog's folder for a generated tool and the vendor's for a custom one."""
    parameters: dict[str, str]
    """The function's keyword for each argument."""
    uses: list[str]
    """Routes and GraphQL fields. A generated tool has one: its method and wire path."""
    passthrough: NotRequired[bool]
    operation: NotRequired[Operation]
    """Present on generated tools only."""


class Catalog(TypedDict):
    format: int
    digest: str
    manifest: Manifest
    tools: list[ToolEntry]
    unserved: NotRequired[list[str]]
    """The routes of the spec's operations that are not tools."""
    unreviewed: NotRequired[list[str]]
    """The routes of the tools that are destructive only because nobody has given them a tier."""
    spec_parts: NotRequired[list[str]]
    """The other files that the spec refers to, relative to the vendor's folder."""


def source_digest(folder: Path, manifest: Manifest, spec_parts: Sequence[str] = ()) -> str:
    """Changes whenever the manifest, its spec or its overlay does, but not with line endings."""
    digest = hashlib.sha256()
    for name in (MANIFEST_FILE, manifest.get("spec"), manifest.get("overlay"), *spec_parts):
        if name and (folder / name).is_file():
            digest.update((folder / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def read_catalog(generated: Path) -> Catalog:
    advice = f"run `watchword generate {generated.parent}`"
    try:
        catalog: Catalog = from_json((generated / CATALOG_FILE).read_bytes())
    except (OSError, ValueError, RecursionError):
        raise ConfigError(f"{generated / CATALOG_FILE} is missing or damaged: {advice}") from None
    if catalog.get("format") not in (OLDEST_FORMAT, FORMAT):
        raise ConfigError(f"{generated / CATALOG_FILE} is from another version of Watchword: {advice}")
    return catalog


def read_current_catalog(folder: Path) -> Catalog:
    """A vendor's catalog, refused when it is older than its manifest, since the rules in it would be too."""
    catalog = read_catalog(folder / GENERATED)
    if catalog["digest"] != source_digest(folder, catalog["manifest"], catalog.get("spec_parts", ())):
        raise ConfigError(
            f"{folder / MANIFEST_FILE} or its spec changed after the code was generated:"
            f" run `watchword generate {folder}`"
        )
    return catalog
