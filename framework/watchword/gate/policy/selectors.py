"""Selectors: how a policy names tools."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property

from ...tiers import TIERS, Tier

KINDS = ("vendor", "tenant", "tier", "tag")
MAX_LENGTH = 300
_PATTERN = re.compile(r"[\w.*?\[\]!-]+")
_GLOB = re.compile(r"[*?\[]")


def slug(text: str) -> str:
    """The one spelling of a group or tag: `Compliance Team` is `compliance-team`."""
    return re.sub(r"[\s_-]+", "-", text.strip().lower())


def tag_slug(tag: str) -> str:
    """A tag as a selector spells it. Specs put any punctuation in theirs."""
    return re.sub(r"[\W_]+", "-", tag.lower()).strip("-")


FRAMEWORK = "watchword"
"""Stands for the vendor of the framework's own tools."""


@dataclass(frozen=True)
class ToolFacts:
    """All that a policy can know about a tool."""

    name: str
    vendor: str
    tenant: str | None
    tier: Tier
    tags: tuple[str, ...]
    relies_on: tuple["ToolFacts", ...] = ()
    """The generated tools whose operations this custom tool uses."""
    exempt: bool = False
    """It only finds or wraps other tools, so a policy's lists judge those in its place."""
    route: str = ""
    """A generated tool's method and path, for trying rules on it."""

    @cached_property
    def _values(self) -> dict[str, tuple[str, ...]]:
        return {
            "name": (self.name.lower(),),
            "vendor": (self.vendor.lower(),),
            "tenant": (self.tenant.lower(),) if self.tenant else (),
            "tier": (self.tier,),
            "tag": tuple(map(tag_slug, self.tags)),
        }


class Selector:
    """Terms separated by spaces, all of which must match. Letter case does not count."""

    def __init__(self, text: str) -> None:
        self.text = text
        if len(text) > MAX_LENGTH:
            raise ValueError(f"a selector has at most {MAX_LENGTH} characters")
        words = re.sub(r"\s*:\s*", ":", text.lower()).split()
        if not words:
            raise ValueError("a selector cannot be empty")
        self._terms = [_term(word) for word in words]
        is_plain = len(words) == 1 and ":" not in words[0] and not _GLOB.search(words[0])
        self.name = words[0] if is_plain else None
        """The tool's name, when the selector is nothing but that."""

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        return [(kind, re.compile(translate(value))) for kind, value in self._terms]

    def terms(self, kind: str) -> list[str]:
        return [value for term_kind, value in self._terms if term_kind == kind]

    def matches(self, tool: ToolFacts) -> bool:
        if self.name:
            return self.name in tool._values["name"]
        return all(any(map(glob.match, tool._values[kind])) for kind, glob in self._patterns)


class Selection:
    """A list of selectors, any of which may match."""

    def __init__(self, selectors: Iterable[Selector] = ()) -> None:
        self._selectors = list(selectors)
        self._by_name = {each.name: each for each in self._selectors if each.name}
        self._patterns = [each for each in self._selectors if not each.name]

    def __iter__(self) -> Iterator[Selector]:
        return iter(self._selectors)

    def __len__(self) -> int:
        return len(self._selectors)

    def __contains__(self, tool: ToolFacts) -> bool:
        return tool.name.lower() in self._by_name or self.pattern_for(tool) is not None

    def pattern_for(self, tool: ToolFacts) -> Selector | None:
        """The first selector that holds the tool other than by its plain name."""
        for each in self._patterns:
            if each.matches(tool):
                return each
        return None


def _term(word: str) -> tuple[str, str]:
    kind, colon, value = word.partition(":")
    if not colon:
        kind, value = "name", word
    elif kind not in KINDS:
        raise ValueError(f"{word!r} is no selector: the prefixes are {':, '.join(KINDS)}:")
    if "," in value:
        raise ValueError(f"{word!r} holds a comma: give each selector its own list item")
    if kind == "tag":
        value = re.sub(r"(?:[^\w*?]|_)+", "-", value).strip("-")
    if not _PATTERN.fullmatch(value):
        raise ValueError(f"{word!r} is no selector: it needs a name or a glob such as get_*")
    if kind == "tier" and value not in TIERS and not _GLOB.search(value):
        raise ValueError(f"{word!r} names no tier: the tiers are {', '.join(TIERS)}")
    return kind, value
