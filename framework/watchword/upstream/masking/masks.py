"""The secrets of one route, by the manifest's rules, and how they are masked in JSON."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...fairness.workers import pause, pausing
from ...manifest.rules import listed
from ...manifest.types import SecretRule
from ...values import MASK, Json, compact, from_json
from ..messages import Request
from . import forms
from .filters import refuse_secret_filters
from .names import is_page_token, plain, plain_bytes
from .rows import Level, mask_repeats, members_of, objects_of

_ESCAPED_ASCII = re.compile(rb"\\u00[2-7]")
# A string that starts with a bracket. The bracket comes first in each pattern, since quotes are everywhere.
_SIGNS_OF_JSON_TEXT = (re.compile(rb'\{(?<="\{)'), re.compile(rb'\[(?<="\[)'))
_ROWS_AT_ONCE, _PIECE_BYTES = 250, 128_000


class Masks:
    def __init__(self, rules: Iterable[Json], *, reveals: bool = False) -> None:
        """`reveals` is for a route whose purpose is to hand out a secret."""
        self.rules: tuple[SecretRule, ...] = tuple(rules)
        self.reveals = reveals
        self.by_form = not reveals and all(rule.get("by_form", True) for rule in self.rules)
        self.names = {field.lower() for rule in self.rules for field in rule.get("fields", ())}
        self._holders = {plain(holder) for rule in self.rules for holder in rule.get("holders", ())}
        self._pairs = [
            (rule["pairs"]["name"], listed(rule["pairs"]["value"]), _any_of(rule["fields"]))
            for rule in self.rules
            if "pairs" in rule
        ]
        fields = {field for rule in self.rules if "pairs" not in rule for field in rule.get("fields", ())}
        positions = {field for field in fields if "." in field or "[]" in field}
        self._positions = [steps for field in sorted(positions) if (steps := _steps(field))]
        self._dotted_keys = {field.lower() for field in positions}
        self._endings = tuple(plain(field[1:]) for field in fields - positions if field.startswith("*"))
        self._keys = {plain(field) for field in fields - positions}
        self._is_secret_key = lru_cache(maxsize=4096)(self._matches_key)
        self._telling_keys = {forms.JWK_TYPE, *(name_key for name_key, _, _ in self._pairs)}
        """Their value can make another key secret."""
        self.pair_names = {plain(name) for rule in self.rules if "pairs" in rule for name in rule["fields"]}
        self._every_name = self._keys | self.pair_names | {steps[-1] for steps in self._positions}
        words = {name.lstrip("*") for name in self._every_name}
        encoded = {word.encode() if word.isascii() else b"" for word in words}
        # A name that contains another need not be searched for.
        self._needles = sorted(name for name in encoded if not any(o in name for o in encoded - {name}))
        self._overlap = max(map(len, [rb"\u0020", *self._needles]))

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def expects_secrets(self) -> bool:
        """Whether a rule singles this route out, as opposed to covering every route just in case."""
        paths = {path for rule in self.rules if "fields" in rule for path in listed(rule.get("path"))}
        return bool(paths - {"**", "/**"})

    def for_log(self, request: Request) -> str:
        if any(rule.get("in_path") for rule in self.rules):
            return f"{str(request).rstrip('/').rpartition('/')[0]}/{MASK}"
        return str(request)

    def may_occur_in(self, content: bytes) -> bool:
        """Scanning bytes is far cheaper than walking a parsed reply."""
        return self.may_be_named_in(content) or (self.by_form and forms.may_occur_in(content))

    def may_be_named_in(self, content: bytes) -> bool:
        """In pieces, since a reply that names a secret mostly does so in its first row."""
        text = b""
        for start in pausing(range(0, len(content), _PIECE_BYTES)) if self._needles else ():
            text = text[-self._overlap :] + plain_bytes(content[start : start + _PIECE_BYTES])
            if any(map(text.__contains__, self._needles)) or _has_escaped_ascii(text):
                return True
        return False

    def is_given_value_in(self, content: bytes) -> bool:
        """Whether text that cannot be parsed has a secret's name as a key, as in `password: x`."""
        names = b"|".join(map(re.escape, self._needles))
        return bool(self._needles and re.search(rb"""(%b)\w{0,40}["'\\&:=>]""" % names, plain_bytes(content)))

    def is_secret_name(self, name: str) -> bool:
        """Under any kind of rule, for a place that has no positions or pairs, such as a column."""
        return plain(name) in self._every_name or self._is_secret_key(name)

    def _matches_key(self, key: str) -> bool:
        name = plain(key)
        return (
            name in self._keys
            or (name.endswith(self._endings) and not is_page_token(key))
            or str(key).lower() in self._dotted_keys
        )

    def secret_keys(self, node: dict[str, Json]) -> list[str]:
        keys = list(filter(self._is_secret_key, node)) if self._keys or self._positions else []
        for name_key, value_keys, names in self._pairs:
            if isinstance(name := node.get(name_key), str | bool) and names.fullmatch(plain(str(name))):
                keys += [key for key in value_keys if key in node]
        return keys + forms.private_jwk_members(node) if self.by_form else keys

    def apply(self, value: Json, content: bytes | None = None) -> list[Json]:
        """Masks an object or list in place, and returns the values of the secret fields.

        `content` is the JSON text that it was parsed from. A scan of that spares most of the work.
        """
        may_hold_forms = reads_texts = True
        if content is not None and not (self.by_form and forms.may_occur_in(content)):
            if not self.may_be_named_in(content):
                return []
            may_hold_forms = False
            reads_texts = _has_escaped_ascii(content) or any(
                sign.search(content) for sign in _SIGNS_OF_JSON_TEXT
            )
        placed: dict[int, list[str]] = {}
        for steps in self._positions:
            for node, key in _places_at(value, steps):
                placed.setdefault(id(node), []).append(key)
        hidden: list[Json] = []
        waiting = [value]
        while waiting:
            pause()
            rows = waiting[-_ROWS_AT_ONCE:]
            del waiting[-_ROWS_AT_ONCE:]
            secrets_in: dict[int, list[Json]] = {}
            level = Level(rows)
            while level.objects or level.lists:
                for node, keys in self._with_secrets(level.objects, placed):
                    secrets_in.setdefault(id(node), []).extend(_hide(node, keys))
                if reads_texts:
                    self._mask_texts(level.objects + level.lists, may_hold_forms)
                level = level.below(inner_rows=waiting)
            for row in rows if secrets_in else ():
                own = [secret for node in objects_of(row) for secret in secrets_in.get(id(node), ())]
                mask_repeats(row, own)
                hidden += own
        return hidden

    def _with_secrets(
        self, objects: list[Json], placed: dict[int, list[str]]
    ) -> Iterator[tuple[Json, list[str]]]:
        """Objects with their secret keys. Rows share their keys, so each key is judged once."""
        telling = {
            key for key in set[str]().union(*objects) if key in self._telling_keys or self._is_secret_key(key)
        }
        for node in objects if telling or placed else ():
            if id(node) in placed or not telling.isdisjoint(node):
                yield node, self.secret_keys(node) + placed.get(id(node), [])

    def _mask_texts(self, nodes: list[Json], may_hold_forms: bool) -> None:
        for node in nodes:
            for key, item in members_of(node):
                if isinstance(item, str) and (may_hold_forms or item.startswith(("{", "["))):
                    node[key] = self.text(item)

    def text(self, text: str) -> str:
        """Masks what is secret by its form, and the fields of text that is itself JSON."""
        if text.startswith(("{", "[")) and self.may_occur_in(text.encode(errors="replace")):
            try:
                before = compact(inner := from_json(text))
                self.apply(inner)
                return text if (after := compact(inner)) == before else after.decode()
            except ValueError:
                pass
            except RecursionError:
                return MASK  # Anyone can put such text in a command line, and it must not fail the list.
        return forms.mask_text(text) if self.by_form else text

    def refuse_filters(self, request: Request, *, in_body: bool) -> None:
        if self.names:
            refuse_secret_filters(request, self._is_filtered_on, in_body=in_body)

    def _is_filtered_on(self, path: list[str]) -> bool:
        named = any(
            self.is_secret_name(step) or plain(step).removesuffix("s") in self._every_name for step in path
        )
        return named or any(plain(step) in self._holders for step in path[-1:])


def _has_escaped_ascii(content: bytes) -> bool:
    return b"\\" in content and bool(_ESCAPED_ASCII.search(content))


def _any_of(names: list[str]) -> re.Pattern[str]:
    """`*password` is any name that ends so."""
    return re.compile(
        "|".join(".*" * name.startswith("*") + re.escape(plain(name.lstrip("*"))) for name in names)
    )


def _hide(node: dict[str, Json], keys: list[str]) -> Iterator[Json]:
    """A flag or an empty value stays, since it says only whether a secret is set."""
    for key in dict.fromkeys(keys):
        if node[key] not in (None, "") and not isinstance(node[key], bool):
            yield node[key]
            node[key] = MASK


def _steps(position: str) -> list[str]:
    return [plain(step) for step in position.removeprefix("$").replace("[]", ".").split(".") if step]


def _places_at(value: Json, steps: list[str]) -> Iterator[tuple[dict[str, Json], str]]:
    """Lists are entered whether or not the position says `[]`, so that a slip hides more and not less."""
    if isinstance(value, list):
        for item in value:
            yield from _places_at(item, steps)
    elif isinstance(value, dict):
        for key in value:
            if steps[0] in ("*", plain(key)):
                yield from _places_at(value[key], steps[1:]) if steps[1:] else [(value, key)]
