"""One page of `/api/ad-objects`, parsed."""

import re

import msgspec


class Attribute(msgspec.Struct, frozen=True, gc=False, rename="camel"):
    name: str
    value: str | None = None
    value_type: str = "string"


class Row(msgspec.Struct, gc=False, rename="camel"):
    id: int
    directory_id: int
    object_id: str
    type: str
    object_attributes: list[Attribute] = []


class _Embedded(msgspec.Struct):
    live: list[Row] | None = msgspec.field(name="ad-objects", default=None)
    documented: list[Row] | None = msgspec.field(name="ad-object", default=None)


class _Links(msgspec.Struct):
    next: str | None = None


class _Page(msgspec.Struct):
    embedded: _Embedded = msgspec.field(name="_embedded")
    links: _Links | None = msgspec.field(name="_links", default=None)


_decode = msgspec.json.Decoder(_Page, strict=False).decode

# An escaped backslash or a whole surrogate pair, which are kept, or else half a pair.
_ESCAPES = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


def parse_page(content: bytes) -> tuple[list[Row], str | None]:
    """The rows and the next link. Anything but a page raises ValueError."""
    try:
        page = _decode(content)
    except ValueError:
        # AD text can hold half a surrogate pair, which is not Unicode. One such name must not fail a scan.
        page = _decode(_ESCAPES.sub(lambda match: match[1] or b"?", content))
    rows = page.embedded.live if page.embedded.live is not None else page.embedded.documented
    if rows is None:
        raise ValueError("`_embedded` has no `ad-objects`")
    return rows, page.links.next if page.links else None
