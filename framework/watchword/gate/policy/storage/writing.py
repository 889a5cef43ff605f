"""Writing a changed policy over its YAML text, with that text's comments and layout."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.tokens import ScalarToken

from ....errors import ConfigError
from ....files.small_files import MAX_BYTES
from ....files.syntax_hints import NO_BREAK_SPACE
from ....values import Json
from ..model import Policy
from ..parsing import parse_policy, policy_from_json
from ..selectors import slug
from .abridging import Abridged

Place = tuple[str, ...]
"""A node, by keys and list values, which stay the same when its neighbours come and go."""

_END: Place = ()
_COMMENT = re.compile(r"(?:^|(?<!\s)\s+)#.*")
_LONGEST_INLINE_LIST = 6


def text_for(after: Policy, before: Policy, text: str, source: str) -> str | None:
    """`text` changed to say `after`, or None if what was written does not read back as that."""
    text = text.replace(NO_BREAK_SPACE, " ")
    short = Abridged(text, before.document, after.document)
    # The second way is slow. It is needed where a changed value has aliases among the unchanged members.
    for abridge in (True, False):
        with suppress(ConfigError, YAMLError):
            new_text = (
                short.expand(rewritten(short.text, short.document))
                if abridge
                else rewritten(text, after.document)
            )
            if len(new_text.encode()) > MAX_BYTES:
                raise ValueError(f"The policy would be larger than the limit of {MAX_BYTES:,} bytes")
            if parse_policy(new_text, source).revision == after.revision:
                return new_text
    return None


def rewritten(text: str, document: Mapping[str, Json]) -> str:
    """YAML for `document`. Only the comment on the very line of a removed entry is dropped.

    The YAML library ties a comment to the node before it, and loses a heading along with the last
    item of the list above. So comments are lifted out here, and put back above their own nodes.
    """
    lines, comments = _split_comments(text.replace(NO_BREAK_SPACE, " "))
    tree = _yaml().load("\n".join(lines))
    old_places = list(_places(tree))
    # The library would also keep blank lines, which are put back with the comments.
    old = _yaml().load("\n".join(filter(None, lines)))
    _keep_anchors(old)
    defaults = policy_from_json({}).document
    wanted = {key: value for key, value in document.items() if key in old or value != defaults[key]}
    output = io.StringIO()
    _yaml().dump(_styled(old, wanted or {"version": 1}), output)
    return _with_comments(output.getvalue(), old_places, lines, comments)


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _keep_anchors(node: Any) -> None:
    """The library would drop an anchor whose aliases are all among the members that were set aside."""
    if isinstance(node, CommentedMap | CommentedSeq) and not node.anchor.always_dump:
        node.anchor.always_dump = bool(node.anchor.value)
        for child in node.values() if isinstance(node, dict) else node:
            _keep_anchors(child)


def _split_comments(text: str) -> tuple[list[str], list[str]]:
    """Each line without its comment, and each line's comment."""
    scalar_ends = {
        token.end_mark.line: token.end_mark.column
        for token in _yaml().scan(text)
        if isinstance(token, ScalarToken)
    }
    lines, comments = [], []
    for number, line in enumerate(text.rstrip().split("\n")):
        found = _COMMENT.search(line, scalar_ends.get(number, 0))
        lines.append(line[: found.start()] if found else line.rstrip())
        comments.append(found[0] if found else "")
    return lines, comments


def _places(node: Any, above: Place = ()) -> Iterator[tuple[Place, int]]:
    """Every node below this one, with its line."""
    positions = getattr(getattr(node, "lc", None), "data", None) or {}
    for step, position in positions.items():
        child = node[step]
        name = child if isinstance(node, list) and not isinstance(child, dict) else step
        place = (*above, slug(str(name)))
        yield place, position[0]
        yield from _places(child, place)


def _styled(old: Any, new: Json) -> Any:
    """`new`, in the order, brackets and quotes of `old`. `old` may be an alias, so it is not changed."""
    if old == new:
        return old
    if isinstance(new, dict):
        before = {slug(str(key)): value for key, value in old.items()} if isinstance(old, dict) else {}
        order = {key: index for index, key in enumerate(before)}
        keys = sorted(new, key=lambda key: order.get(slug(key), len(order)))
        node: Any = CommentedMap((key, _styled(before.get(slug(key)), new[key])) for key in keys)
    elif isinstance(new, list):
        items = old if isinstance(old, list) else []
        quoted = {item: item for item in items if isinstance(item, str)}
        node = CommentedSeq(
            quoted.get(item, item) if isinstance(item, str) else _styled(next(iter(items[at:]), None), item)
            for at, item in enumerate(new)
        )
    else:
        return new
    was_inline = bool(old) and hasattr(old, "fa") and old.fa.flow_style()
    if was_inline and len(new) <= max(len(old), _LONGEST_INLINE_LIST):
        node.fa.set_flow_style()
    return node


def _with_comments(
    output: str, old_places: list[tuple[Place, int]], old_lines: list[str], comments: list[str]
) -> str:
    lines = [*output.rstrip("\n").split("\n"), ""]
    # Reversed, so that the first of several wins.
    new_line = dict(reversed([*_places(_yaml().load(output)), (_END, len(lines) - 1)]))
    first_on_line = {number: place for place, number in reversed(old_places)}
    above: list[list[str]] = [[] for _ in lines]
    beside = [""] * len(lines)
    waiting: list[str] = []
    for number, comment in enumerate(comments):
        place = first_on_line.get(number)
        if place is None:
            waiting += [comment] if comment or not old_lines[number] else []
        elif (target := new_line.get(place)) is not None:
            # Items of a list in brackets can come to share a line.
            above[target] += waiting + ([comment] if comment and beside[target] else [])
            beside[target] = beside[target] or comment
            waiting = []
    above[-1] += waiting
    rows = zip(above, lines, beside, strict=True)
    return "\n".join(text for over, line, remark in rows for text in (*over, line + remark))
