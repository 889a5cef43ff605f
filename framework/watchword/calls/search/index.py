"""Ranks tools for a request in an analyst's own words: SQLite's BM25, widened by synonyms."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cached_property

from ...fairness.workers import pause
from ...manifest.catalog import ToolEntry
from .wording import DATABASE_LOCK, TOKENIZER, Action, Idea, Wording, action_of_verb, words

SYNONYM_WEIGHT = 0.7
# Below 1, matching more of a request beats matching its one rare word.
FLATTENING = 0.7
NAMED_VENDOR_BOOST = 1.5
FEATURED_BOOST = 1.15
CUSTOM_BOOST = 1.1
# For `threats`, list_threats is a better answer than list_threat_notes.
WHOLE_NAME_BOOST = 1.2

# High weights saturate BM25, so that a long description counts little against the name beside it.
_FIELD_WEIGHTS = {"name": 10, "summary": 6, "keywords": 10, "tags": 2, "description": 0.7, "arguments": 0.4}

# How well what a tool does (inner key) suits what the request asks for.
_FIT: dict[Action | None, dict[Action, float]] = {
    None: {"read": 1, "create": 0.8, "update": 0.8, "delete": 0.65, "act": 0.9},
    "read": {"read": 1, "create": 0.55, "update": 0.55, "delete": 0.45, "act": 0.65},
    "create": {"read": 0.6, "create": 1, "update": 0.75, "delete": 0.45, "act": 0.9},
    "update": {"read": 0.6, "create": 0.7, "update": 1, "delete": 0.55, "act": 0.9},
    "delete": {"read": 0.55, "create": 0.55, "update": 0.7, "delete": 1, "act": 0.8},
    "act": {"read": 0.8, "create": 0.9, "update": 0.9, "delete": 0.6, "act": 1},
}
_ACTION_OF_METHOD: dict[str, Action] = {"PUT": "update", "PATCH": "update", "DELETE": "delete"}


class Index:
    """Takes each tool with its vendor's name and title. Nothing is built until the first search."""

    def __init__(self, tools: Sequence[tuple[str, str, ToolEntry]], featured: Collection[str] = ()) -> None:
        self._tools, self._featured = list(tools), frozenset(featured)

    def rank(self, query: str) -> list[str]:
        """The names of the tools that match at all, best first."""
        vendors, rest = self._named_vendors(query)
        action, ideas = self._wording.read(rest)
        scores: defaultdict[int, float] = defaultdict(float)
        for idea in ideas:
            for row, score in self._scores(idea).items():
                scores[row] += score
        in_name = Counter(row for idea in ideas if " " not in idea.text for row in self._named_after(idea))
        if not scores:
            scores.update((row, 1) for row, (vendor, _, _) in enumerate(self._tools) if vendor in vendors)
        for row in scores:
            vendor, _, entry = self._tools[row]
            scores[row] *= (
                _FIT[action][_action_of(entry)]
                * (NAMED_VENDOR_BOOST if vendor in vendors else 1)
                * (FEATURED_BOOST if entry["name"] in self._featured else 1)
                * (1 if "operation" in entry else CUSTOM_BOOST)
                * (WHOLE_NAME_BOOST if in_name[row] >= _noun_count(vendor, entry) else 1)
            )
        ranked = (self._tools[row][2]["name"] for row in sorted(scores, key=lambda row: (-scores[row], row)))
        return list(dict.fromkeys([*self._spelt_out(query), *ranked]))

    def _spelt_out(self, query: str) -> list[str]:
        """Tools that the request names. Within a sentence, a plain word such as `login` names none."""
        said = set(re.findall(r"[\w-]+", query.casefold()))
        names = (entry["name"] for _, _, entry in self._tools)
        return [name for name in names if name.casefold() in said and (len(said) == 1 or not name.isalpha())]

    def _named_vendors(self, query: str) -> tuple[set[str], str]:
        """A vendor's name chooses among tools that match, and is no match by itself."""
        named = set()
        for vendor, title in dict.fromkeys((vendor, title) for vendor, title, _ in self._tools):
            for name in _names_of(vendor, title):
                spelling = r"(?i)(?<![^\W_])" + r"[\s_-]*".join(name) + r"(?![^\W_])"
                if re.search(spelling, query):
                    named.add(vendor)
                    # In a product called Incident Desk, `incident` still says which tool is meant.
                    if not self._matches(" ".join(name), within="name"):
                        query = re.sub(spelling, " ", query)
        return named, query

    def _scores(self, idea: Idea) -> dict[int, float]:
        """Each tool's best match among an idea's wordings, so that piling up synonyms gains nothing."""
        pause()
        best = self._matches(idea.text)
        # A rare synonym must not outscore the very word that was used.
        ceiling = max(best.values(), default=float("inf"))
        others = idea.synonyms
        if not best and not others and len(idea.text) > 5:
            others = tuple(get_close_matches(idea.text, self._vocabulary, n=1, cutoff=0.85))
        for other in others:
            for row, score in self._matches(other).items():
                best[row] = max(best.get(row, 0), SYNONYM_WEIGHT * min(score, ceiling))
        return {row: score**FLATTENING * idea.weight for row, score in best.items()}

    def _named_after(self, idea: Idea) -> set[int]:
        """The tools that have this noun in their name."""
        if action_of_verb(idea.text):
            return set()
        return {row for text in (idea.text, *idea.synonyms) for row in self._matches(text, within="name")}

    def _matches(self, text: str, within: str = "") -> dict[int, float]:
        # As one quoted string, the text has no operators.
        phrase = (f"{within}: " if within else "") + '"' + text.replace('"', " ") + '"'
        weights = ", ".join(map(str, _FIELD_WEIGHTS.values()))
        search = f"SELECT rowid, -bm25(tools, {weights}) FROM tools WHERE tools MATCH ?"
        database = self._database
        with DATABASE_LOCK:
            return dict(database.execute(search, (phrase,)))

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        columns, marks = ", ".join(_FIELD_WEIGHTS), ", ?" * len(_FIELD_WEIGHTS)
        database.execute(f"CREATE VIRTUAL TABLE tools USING fts5({columns}, tokenize={TOKENIZER})")
        for row, (vendor, _, entry) in enumerate(self._tools):
            texts = (" ".join(words(text)) for text in _fields(vendor, entry))
            database.execute(f"INSERT INTO tools (rowid, {columns}) VALUES (?{marks})", (row, *texts))
        return database

    @cached_property
    def _wording(self) -> Wording:
        return Wording()

    @cached_property
    def _vocabulary(self) -> list[str]:
        rows = self._database.execute("SELECT name || ' ' || summary || ' ' || keywords FROM tools")
        return sorted({word for (text,) in rows for word in text.split()})


def _names_of(vendor: str, title: str) -> list[list[str]]:
    """For `Acme Device Manager (Oldname)`: the product, its maker, the two apart, and the older name."""
    product, _, older = title.partition("(")
    maker, _, rest = product.strip().partition(" ")
    names = [product, maker, rest if " " in rest else "", older, vendor]
    return [parts for name in names if (parts := words(name))]


def _fields(vendor: str, entry: ToolEntry) -> list[str]:
    summary, *more = re.split(r"(?<=[.!?])\s+(?=[A-Z`])|\n", entry["description"], maxsplit=1)
    name = entry["name"].removeprefix(f"{vendor}_")
    keywords, tags = " ".join(entry["keywords"]), " ".join(entry["tags"])
    return [name, summary, keywords, tags, "".join(more), _arguments(entry)]


def _noun_count(vendor: str, entry: ToolEntry) -> int:
    """In a tool's name. One word before its verb is a prefix, as in `ac_list_hosts`."""
    name = words(entry["name"].removeprefix(f"{vendor}_"))
    start = 1 if len(name) > 2 and action_of_verb(name[1]) else 0
    return max(sum(not action_of_verb(word) for word in name[start:]), 1)


def _arguments(entry: ToolEntry) -> str:
    """The names and the choices of a tool's arguments, and of its body's fields."""
    properties = dict(entry["input_schema"].get("properties", {}))
    properties |= properties.get("body", {}).get("properties", {})
    schemas = [schema for schema in properties.values() if isinstance(schema, dict)]
    return " ".join([*properties, *(str(choice) for schema in schemas for choice in schema.get("enum", ()))])


def _action_of(entry: ToolEntry) -> Action:
    if entry["tier"] == "read":
        return "read"
    method = entry["operation"]["method"] if "operation" in entry else ""
    verbs = (action_of_verb(word) for word in (*words(entry["description"][:40])[:1], *words(entry["name"])))
    return _ACTION_OF_METHOD.get(method) or next((verb for verb in verbs if verb and verb != "read"), "act")
