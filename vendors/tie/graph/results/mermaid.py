"""Steps as a Mermaid flowchart."""

import re
from collections.abc import Iterable

from watchword import Json

MAX_ARROWS = 200  # Mermaid refuses more than 500, and people give up sooner

_NOT_PLAIN = re.compile(r"[^\w .,-]|_")


def flowchart(paths: Iterable[list[Json]]) -> str:
    arrows = {(step["from"]["key"], step["kind"], step["to"]["key"]): step for path in paths for step in path}
    lines = ["flowchart LR"]
    boxes: dict[str, str] = {}
    for step in list(arrows.values())[:MAX_ARROWS]:
        for ref in (step["from"], step["to"]):
            if ref["key"] not in boxes:
                boxes[ref["key"]] = f"n{len(boxes)}"
                lines.append(f'  {boxes[ref["key"]]}["{_as_text(ref["name"] or ref["key"])}"]')
        lines.append(f"  {boxes[step['from']['key']]} -->|{step['kind']}| {boxes[step['to']['key']]}")
    if len(arrows) > MAX_ARROWS:
        lines.append(f'  more["{len(arrows) - MAX_ARROWS} more steps are not drawn"]')
    return "\n".join(lines)


def _as_text(name: str) -> str:
    """Anyone who can name an object writes this, so all that could be markup becomes an entity code."""
    return _NOT_PLAIN.sub(lambda match: f"#{ord(match[0])};", name)
