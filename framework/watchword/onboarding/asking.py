"""Questions that work alike at a terminal and with answers piped in, one to a line."""

import sys
from collections.abc import Callable

import click

from ..errors import ConfigError
from ..files.small_files import MAX_BYTES, decode_text
from ..terminal import echo


def is_interactive() -> bool:
    return sys.stdin.isatty()


def ask(question: str, accept: Callable[[str], str], *, default: str = "", secret: bool = False) -> str:
    """`accept` tidies an answer or raises `ConfigError`. No answer means the default."""
    hint = f" [{'Enter keeps the saved one' if secret else default}]" if default else ""
    while True:
        answer = _read(f"{question}{hint}", secret=secret) or default
        try:
            return accept(answer)
        except ConfigError as error:
            # Asking a pipe again would take the next question's answer, which may be a secret.
            if not is_interactive():
                raise
            echo(error, err=True)


def confirm(question: str, *, default: bool) -> bool:
    answer = _read(f"{question} [{'Y/n' if default else 'y/N'}]", secret=False)
    return answer.lower() in ("y", "yes") if answer else default


def _read(prompt: str, *, secret: bool) -> str:
    if is_interactive():
        return str(click.prompt(prompt, default="", show_default=False, hide_input=secret, err=True)).strip()
    echo(f"{prompt}:", err=True)
    return decode_text(sys.stdin.buffer.readline(MAX_BYTES), "the piped answer").strip()
