"""Proposes shorter tool names, so that none has to be cut and given a hash."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...manifest.types import OperationSpec
from ..names import MAX_TOOL_NAME, name_words, route_name, without_words
from ..openapi.operations import METHODS
from ..openapi.parameters import PATH_PARAMETER
from ..tools import Compilation, Draft
from .wording import READING_VERBS, singular, vocabulary

_SHARED_BY = 0.8
_FEWEST_NAMES = 5
_VERBS = READING_VERBS | vocabulary("create update add remove set edit write") | {*METHODS}
_FILLERS = vocabulary("a an the of for in on to from with and using api controller controllers service")


def propose_names(compilation: Compilation) -> None:
    """Adds `drop_from_names` and `operations` to the compilation's manifest, and renames its tools."""
    manifest, drafts = compilation.manifest, [draft for draft in compilation.drafts if draft.arguments]
    manifest["drop_from_names"] = _words_to_drop(drafts)
    for draft in drafts:
        draft.name = ""
    compilation.name_tools()
    manifest["operations"] = _shorter_names(drafts, manifest["tool_prefix"], manifest["drop_from_names"])


def _words_to_drop(drafts: Sequence[Draft]) -> list[str]:
    """The words that nearly all names share, if any name is too long."""
    if len(drafts) < _FEWEST_NAMES or all(draft.name == draft.whole_name for draft in drafts):
        return []
    counts = _word_counts([draft.stem for draft in drafts])
    return [
        word for word, count in counts.items() if count >= _SHARED_BY * len(drafts) and word not in _VERBS
    ]


def _shorter_names(drafts: Sequence[Draft], prefix: str, unwanted: list[str]) -> dict[str, OperationSpec]:
    """For the manifest's `operations`: a name for each tool whose own is still too long."""
    counts = _word_counts([draft.stem for draft in drafts])
    ids = Counter(draft.operation.operation_id for draft in drafts)
    taken = {draft.name for draft in drafts}
    names: dict[str, OperationSpec] = {}
    for draft in (draft for draft in drafts if draft.name != draft.whole_name):
        operation = draft.operation
        is_named = operation.operation_id and ids[operation.operation_id] == 1
        stem = draft.stem if is_named else _from_route(draft, unwanted)
        fitting = [
            prefix + each for each in _shortenings(stem, counts) if len(prefix + each) <= MAX_TOOL_NAME
        ]
        numbered = [f"{each}_{n}" for n in range(2, 10) for each in fitting if len(each) <= MAX_TOOL_NAME - 2]
        if name := next((each for each in (*fitting[:2], *numbered) if each not in taken), None):
            draft.name = name
            taken.add(name)
            names[operation.operation_id if is_named else operation.route] = {"name": name}
    return names


def _word_counts(names: list[str]) -> Counter[str]:
    return Counter(word for name in names for word in dict.fromkeys(map(str.lower, name_words(name))))


def _from_route(draft: Draft, unwanted: list[str]) -> str:
    """Only a last placeholder tells two routes apart: `get_groups_members_by_id`."""
    path = draft.operation.wire_path.removeprefix(draft.operation.base_path).rstrip("/")
    stem = route_name(draft.operation.method, PATH_PARAMETER.sub("", path) + "{id}" * path.endswith("}"))
    return without_words(stem, unwanted)


def _shortenings(stem: str, counts: Counter[str]) -> Iterator[str]:
    """Each with one word less: first repeats and fillers, then the words that most other names have."""
    words = name_words(stem)
    lower = [word.lower() for word in words]
    verb = next((index for index, word in enumerate(lower) if word in _VERBS), 0)
    noun = len(words) - (3 if lower[-2:] == ["by", "id"] else 1)

    def keenness(index: int) -> tuple[bool, bool, int]:
        is_repeated = singular(lower[index]) in map(singular, lower[index + 1 :])
        return is_repeated, lower[index] in _FILLERS, counts[lower[index]]

    yield stem
    kept = dict(enumerate(words))
    for index in sorted((index for index in range(noun) if index != verb), key=keenness, reverse=True):
        del kept[index]
        yield "_".join(kept.values()).lower()
