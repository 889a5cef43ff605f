"""Reads a search request: what it wants done, and the ideas in it with their other wordings."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Action = Literal["read", "create", "update", "delete", "act"]

DATABASE_LOCK = threading.RLock()
"""Searches run in worker threads, which share the connections."""

TOKENIZER = "'porter unicode61'"
MAX_WORDS = 60
MAX_CHARACTERS = 2000
VAGUE_WEIGHT = 0.4
EXAMPLE_WEIGHT = 0.5

_LONGEST_PHRASE = 4


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_STOP_WORDS = _word_set(
    """a about across actually after again against already also am an and any anybody anyone anything
    anywhere are as at be because been before being between both but by can could d did didn do does
    doesn doing don during each else even ever for from get give going got had has have having he help
    her here him his how i if in instead into is isn it its itself just kindly know let like ll longer m
    may me might mine more much must my need no not now of off on onto or other our ours out over own
    please re really right s see she should show so some somebody someone something still such t tell
    than that the their them then there these they thing things this those though through to too u up
    upon us ve very via want was we were what whatever when where whether which while who whom whose why
    will with within without would yet you your"""
)
# These narrow a search's rows far more often than they choose its tool.
_VAGUE_WORDS = _word_set(
    """afternoon ago all another available back current currently data day days down entire environment
    every everything existing fetch find full hour hours id info information keep keeps last latest list
    look lookup make minutes month morning new night old one particular past prod production pull quarter
    recent recently retrieve search second set since single specific take today tonight two use used using
    view week weekend weeks whole year yesterday"""
)
_VERBS: dict[Action, frozenset[str]] = {
    "read": _word_set(
        """any are check compare count describe did display do does download dump enumerate explain export
        fetch find get has have how hunt inspect investigate is list look lookup open pull query read
        retrieve review search see show summarise summarize tell view was were what when where which who
        whose why"""
    ),
    "create": _word_set(
        """add attach build clone copy create define duplicate forward generate import ingest invite issue
        jot leave make mint onboard post provision record register save schedule upload write"""
    ),
    "update": _word_set(
        """accept acknowledge activate adjust allow amend archive assign bump change classify close
        configure deactivate disable dismiss edit enable escalate exclude exempt extend flag grant hand hide
        ignore increase label let lower mark modify move mute overwrite patch pause promote put raise
        reassign reduce rename reopen replace reset resolve set share silence snooze suppress suspend switch
        tag tighten tune turn tweak unlock update whitelist"""
    ),
    "delete": _word_set(
        "decommission delete destroy discard drop erase offboard purge remove retire revoke uninstall wipe"
    ),
    "act": _word_set(
        """abort apply ban blacklist block cancel collect commit contain cut disconnect execute force grab
        isolate kick kill launch lift mitigate power push quarantine reboot reconnect release remediate
        restart revert roll rollback rotate run scan send shut start stop terminate test trigger undo"""
    ),
}
_PHRASAL_VERBS = {
    r"\b(get rid of|tear down|clean up|throw away)\b": "delete",
    r"^(set up|setup|spin up|stand up|hook up|wire up|route)\b": "create",
    r"^(alert|notify|page|warn) (me|us|on-call)\b": "create rule",
    r"\bmake sure\b": "verify",
    r"\b(can|won)['\u2019]?t\b": "cannot",
}
_PREAMBLE = re.compile(
    r"^\W*((please|hey|ok|now|re|help me( to)?|(can|could|would) (you|i|we)|how (do|can|would) (i|we)|how to"
    r"|(i|we)( would|'d)? (want|need|like|have) to|let's|go ahead and|tool to|i want|i need)\b\W*)+",
    re.IGNORECASE,
)
# A value in a request says what kind of thing it is about.
_EXAMPLES = {
    r"\bCVE-\d+-\d+": "cve",
    r"\b\d{1,3}(\.\d{1,3}){3}\b": "ip",
    r"\b[0-9a-f]{32,64}\b": "hash",
    r"[\w.+-]+@[\w.-]+": "user",
    r"\b[a-z]:\\\S+|(?<!\S)/(etc|usr|var|tmp|home|opt|bin)/\S+": "file",
    r"\b\w+\\[\w.$-]+": "user",
    r"\b([a-z0-9-]+\.)+(com|net|org|io|ru|cn|xyz|top|info|biz|example)\b": "dns",
    r"\b[a-z]+(-[a-z]+)*-[a-z]*\d{2,4}\b": "host",
}
_WHO_DID = re.compile(r"\b(who|someone|somebody|anyone) (\w+ed|made|set|ran|took|gave|shut)\b", re.IGNORECASE)
_LOOKS_BACK = re.compile(r"\b(yesterday|overnight|(last|past) (\d+ )?(hour|night|day|week|month)s?)\b", re.I)
_WORD_BOUNDARY = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Z]{2})(?![A-Z](?:ed|ing)\b)(?=[A-Z][a-z]{2})"
)


@dataclass(frozen=True)
class Idea:
    text: str
    synonyms: tuple[str, ...]
    weight: float


def words(text: str) -> list[str]:
    """Splits `snake_case` and `camelCase` too."""
    return re.findall(r"[^\W_]+", _WORD_BOUNDARY.sub(" ", text).casefold())


def action_of_verb(word: str) -> Action | None:
    return next((action for action, verbs in _VERBS.items() if {word, word.removesuffix("s")} & verbs), None)


class Wording:
    def __init__(self) -> None:
        self._scratch = sqlite3.connect(":memory:", check_same_thread=False)
        self._scratch.executescript(
            f"CREATE VIRTUAL TABLE texts USING fts5(text, tokenize={TOKENIZER});"
            "CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance);"
        )
        pairs = list(_synonym_pairs())
        terms = sorted({term for pair in pairs for term in pair})
        stems_of = dict(zip(terms, self._stem(terms), strict=True))
        self._synonyms: dict[tuple[str, ...], dict[str, None]] = {}
        for term, other in pairs:
            self._synonyms.setdefault(stems_of[term], {})[other] = None

    def read(self, request: str) -> tuple[Action | None, list[Idea]]:
        text = _PREAMBLE.sub("", request[:MAX_CHARACTERS])
        for pattern, verb in _PHRASAL_VERBS.items():
            text = re.sub(pattern, verb, text, flags=re.IGNORECASE)
        kinds = []
        for pattern, kind in _EXAMPLES.items():
            text, count = re.subn(pattern, " ", text, flags=re.IGNORECASE)
            kinds += [kind] if count else []
        if _WHO_DID.search(text):
            kinds.append("audit")
        ideas = {idea.text: idea for idea in self._ideas(kinds, EXAMPLE_WEIGHT)}
        ideas |= {idea.text: idea for idea in self._ideas(words(text)[:MAX_WORDS], 1)}
        action = _action(text) or ("read" if _LOOKS_BACK.search(text) else None)
        return action, list(ideas.values())

    def _ideas(self, said: list[str], weight: float) -> Iterator[Idea]:
        stems = ["".join(stem) for stem in self._stem(said)]
        in_phrase: set[int] = set()
        for start, word in enumerate(said):
            for end in range(start + 2, min(start + _LONGEST_PHRASE, len(said)) + 1):
                if tuple(stems[start:end]) in self._synonyms:
                    in_phrase.update(range(start, end))
                    yield self._idea(said[start:end], stems[start:end], weight)
            if word not in _STOP_WORDS:
                vague = word in _VAGUE_WORDS or word.isdecimal() or start in in_phrase
                yield self._idea([word], [stems[start]], weight * (VAGUE_WEIGHT if vague else 1))

    def _idea(self, said: list[str], stems: list[str], weight: float) -> Idea:
        return Idea(" ".join(said), tuple(self._synonyms.get(tuple(stems), ())), weight)

    def _stem(self, texts: Sequence[str]) -> list[tuple[str, ...]]:
        """By the index's own tokenizer, so that both agree on what one word is."""
        with DATABASE_LOCK:
            self._scratch.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
            found = self._scratch.execute("SELECT doc, term FROM stems ORDER BY doc, offset").fetchall()
            self._scratch.rollback()
        stems: list[tuple[str, ...]] = [()] * len(texts)
        for row, stem in found:
            stems[row] += (stem,)
        return stems


def _action(text: str) -> Action | None:
    """From the verb that opens a clause. Elsewhere it describes: `who can delete users`."""
    clauses = (words(_PREAMBLE.sub("", clause)) for clause in re.split(r"[,;:.]\s|\s-\s|\bso\b", text))
    return next((action for clause in clauses if clause and (action := action_of_verb(clause[0]))), None)


def _synonym_pairs() -> Iterator[tuple[str, str]]:
    for line in Path(__file__).with_name("synonyms.txt").read_text(encoding="utf-8").splitlines():
        said, _, meant = line.partition("#")[0].partition("->")
        terms, others = ([term.strip() for term in side.split(",")] for side in (said, meant or said))
        yield from ((term, other) for term in terms for other in others if term != other)
