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

_ESCAPED_ASCII = re.compile(rb"\\u00[2-7]")
# Shorter values, and plain words such as "notconfigured", also turn up as ordinary data.
_DISTINCTIVE = re.compile(r"(?=.*[\d/+=])(?=.*[A-Za-z]).{10}", re.DOTALL)
_MOST_REPEATS_SOUGHT = 100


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
        self.pair_names = {plain(name) for rule in self.rules if "pairs" in rule for name in rule["fields"]}
        self._every_name = self._keys | self.pair_names | {steps[-1] for steps in self._positions}
        words = {name.lstrip("*") for name in self._every_name}
        encoded = {word.encode() if word.isascii() else b"" for word in words}
        # A name that contains another need not be searched for.
        self._needles = [name for name in encoded if not any(o != name and o in name for o in encoded)]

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
        if not self._needles:
            return False
        pause()
        text = plain_bytes(content)
        return any(needle in text for needle in pausing(self._needles)) or bool(_ESCAPED_ASCII.search(text))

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
            or key.lower() in self._dotted_keys
        )

    def secret_keys(self, node: dict[str, Json]) -> list[str]:
        keys = list(filter(self._is_secret_key, node)) if self._keys or self._positions else []
        for name_key, value_keys, names in self._pairs:
            if isinstance(name := node.get(name_key), str | bool) and names.fullmatch(plain(str(name))):
                keys += [key for key in value_keys if key in node]
        return keys + forms.private_jwk_members(node) if self.by_form else keys

    def apply(self, value: Json, *, may_hold_forms: bool = True) -> list[Json]:
        """Masks an object or list in place, and returns the values of the secret fields."""
        placed: dict[int, list[str]] = {}
        for steps in self._positions:
            for node, key in _places_at(value, steps):
                placed.setdefault(id(node), []).append(key)
        hidden, rows = [], [value]
        while rows:
            hidden += self._mask_row(rows.pop(), placed, rows, may_hold_forms)
        return hidden

    def _mask_row(
        self, row: Json, placed: dict[int, list[str]], rows: list[Json], may_hold_forms: bool
    ) -> list[Json]:
        """Masks one object, apart from the objects in its lists, which it adds to `rows`."""
        hidden: list[Json] = []
        waiting: list[Json] = [row] if isinstance(row, dict | list) else []
        while waiting:
            node = waiting.pop()
            is_object = isinstance(node, dict)
            if is_object and (keys := self.secret_keys(node) + placed.get(id(node), [])):
                hidden += _hide(node, keys)
            for key, item in node.items() if is_object else enumerate(node):
                if isinstance(item, str):
                    if may_hold_forms or item.startswith(("{", "[")):
                        node[key] = self.text(item)
                elif isinstance(item, dict):
                    (waiting if is_object else rows).append(item)
                elif isinstance(item, list):
                    waiting.append(item)
        if hidden:
            _mask_repeats(row, hidden)
        return hidden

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


def _any_of(names: list[str]) -> re.Pattern[str]:
    """`*password` is any name that ends so."""
    return re.compile(
        "|".join(".*" * name.startswith("*") + re.escape(plain(name.lstrip("*"))) for name in names)
    )


def _items(node: Json) -> Iterable[tuple[Json, Json]]:
    return node.items() if isinstance(node, dict) else enumerate(node)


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


def _mask_repeats(row: Json, hidden: list[Json]) -> None:
    """A row often quotes its own secret, as a webhook's last error quotes its URL."""
    secrets = [value for value in hidden if isinstance(value, str) and _DISTINCTIVE.match(value)]
    secrets = sorted(secrets[:_MOST_REPEATS_SOUGHT], key=len, reverse=True)
    text = compact(row) if secrets else b""
    waiting = [row] if any(compact(secret)[1:-1] in text for secret in secrets) else []
    while waiting:
        node = waiting.pop()
        for key, item in _items(node):
            if isinstance(item, str):
                for secret in secrets:
                    if secret in item:
                        node[key] = node[key].replace(secret, MASK)
            elif isinstance(item, dict | list):
                waiting.append(item)
