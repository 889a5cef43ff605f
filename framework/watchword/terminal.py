"""Output for people. Text from a spec, a policy or a vendor cannot send commands to their terminal."""

import re
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console

# Control characters, invisible ones, those that reorder a line, and halves of a surrogate pair.
_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_TEXT = re.compile(f"[{_CONTROLS}]")
_UNSAFE_IN_LINE = re.compile(rf"[{_CONTROLS}\t\n]")
# Python calls these printable, but they draw nothing: fillers, variation selectors and the like.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def echo(text: object = "", *, err: bool = False, nl: bool = True, **style: Any) -> None:
    """Prints text with its control characters escaped, but for line feeds and tabs.

    JSON stays the same JSON. `style` is as for `click.style`.
    """
    safe = _UNSAFE_IN_TEXT.sub(_escape, str(text))
    click.echo(click.style(safe, **style) if style else safe, err=err, nl=nl)


def one_line(value: object) -> str:
    """A value for a table cell or a part of a line, where a line feed could forge the next line."""
    return _UNSAFE_IN_LINE.sub(_escape, str(value))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def plain_console(**options: Any) -> "Console":
    """A rich console that reads no markup in its text, and escapes control characters."""
    from rich.console import Console
    from rich.text import Text

    class PlainConsole(Console):
        def render_str(self, text: str, **how: Any) -> Text:
            return super().render_str(_UNSAFE_IN_TEXT.sub(_escape, text), **how)

    return PlainConsole(markup=False, emoji=False, highlight=False, **options)


def _escape(found: re.Match[str]) -> str:
    # JSON may hold the characters from 0x7f on unescaped, so those get JSON's own escape.
    return repr(found[0])[1:-1] if found[0] < " " else f"\\u{ord(found[0]):04x}"


def visible(text: str) -> str:
    """For someone who must see exactly what they approve: all that would not show is escaped."""
    if text.isascii() and text.isprintable():
        return text
    shows = (each == "\n" or (each.isprintable() and not _BLANK.match(each)) for each in text)
    return "".join(each if ok else ascii(each)[1:-1] for each, ok in zip(text, shows, strict=True))
