"""A document's `pattern`, which can backtrack for hours on a value that is made for it."""

from ...errors import ToolError
from ...fairness.workers import pause

MAX_SECONDS = 0.1


def fits_pattern(pattern: str, text: str) -> bool:
    """Python's `re` has no time limit."""
    import regex

    pause()
    try:
        return regex.search(pattern, text, timeout=MAX_SECONDS, concurrent=True) is not None
    except TimeoutError:
        raise ToolError(
            f"A value took more than the limit of {MAX_SECONDS} s to check against the pattern"
            f" {pattern[:200]!r}. It most likely does not fit."
        ) from None
