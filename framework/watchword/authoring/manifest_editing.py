"""Adds safety rules to a manifest's text. Its comments and layout stay exactly as they are."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.documents import parse_document
from ..files.small_files import decode_text, read_bytes
from ..files.syntax_hints import NO_BREAK_SPACE
from ..manifest.types import Manifest, SafetyRule
from .rendering import as_yaml_item

NewRules = Mapping[int, Sequence[SafetyRule]]
"""By the position among the present rules before which they go."""


def add_safety_rules(path: Path, manifest: Manifest, rules: NewRules) -> None:
    """`manifest` is what the file held when the positions were worked out."""
    content = read_bytes(path)
    text = decode_text(content, str(path))
    wanted = list(manifest.get("safety", ()))
    for position in sorted(rules, reverse=True):
        wanted[position:position] = rules[position]
    edited = _edited(text if text.endswith("\n") else f"{text}\n", rules)
    try:
        if parse_document(edited, str(path)).data != manifest | {"safety": wanted}:
            raise ConfigError("it has changed meanwhile, or its `safety` is a YAML alias")
        replace_file(path, edited.replace("\n", "\r\n" if b"\r\n" in content else "\n").encode())
    except (ConfigError, OSError) as error:
        reason = getattr(error, "strerror", error)
        raise ConfigError(f"{path} was left as it is, and the answers were not saved: {reason}") from None


def _edited(text: str, rules: NewRules) -> str:
    root: Any = yaml.compose(text.replace(NO_BREAK_SPACE, " "), yaml.CSafeLoader)
    every = [rule for position in sorted(rules) for rule in rules[position]]
    key, listed = next(((k, v) for k, v in root.value if k.value == "safety"), (None, None))
    if listed is None and root.flow_style:
        return _inserted(text, root.start_mark.index + 1, f'\n"safety": {json.dumps(every, indent=1)},')
    if key is None or listed is None:
        indent = root.start_mark.column
        return f"{text}\n{' ' * indent}safety:\n{_block(every, indent + 2)}"
    if not listed.value and not root.flow_style:
        text = _inserted(
            text, _next_line(text, listed.end_mark.index), _block(every, key.start_mark.column + 2)
        )
        return f"{text[: key.end_mark.index]}:{text[listed.end_mark.index :]}"
    for position in sorted(rules, reverse=True):
        if listed.flow_style:
            items = ",\n  ".join(map(json.dumps, rules[position]))
            if position:
                text = _inserted(text, listed.value[position - 1].end_mark.index, f",\n  {items}")
            else:
                text = _inserted(text, listed.start_mark.index + 1, items + "," * bool(listed.value))
        else:
            # Right after the rule before, so that a comment stays above the rule that it is about.
            end = _end(listed.value[position - 1] if position else key)
            text = _inserted(text, _next_line(text, end), _block(rules[position], listed.start_mark.column))
    return text


def _end(node: Any) -> int:
    """A block's own end mark lies after any comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        children = [child for pair in node.value for child in (pair if isinstance(pair, tuple) else [pair])]
        return max(map(_end, children))
    return int(node.end_mark.index)


def _next_line(text: str, index: int) -> int:
    return text.index("\n", index - 1) + 1


def _inserted(text: str, index: int, addition: str) -> str:
    return text[:index] + addition + text[index:]


def _block(rules: Sequence[SafetyRule], indent: int) -> str:
    return "".join(f"{as_yaml_item(rule, indent)}\n" for rule in rules)
