"""`watchword reference`."""

import os
from pathlib import Path

import click

from ..errors import ConfigError
from ..files.small_files import read_text
from ..manifest.discovery import find_vendors
from ..terminal import echo

_MAX_PAGE_BYTES = 64 * 2**20


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is out of date.")
@click.option(
    "--dir",
    "top",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The project's top folder. Default: this one.",
)
def command(check: bool, top: Path) -> None:
    """Write docs/reference/ and .env.example for every vendor that is found.

    \b
    Example:
      watchword reference --check
    """
    from ..authoring.reference import reference_files

    files = {top / name: text for name, text in reference_files(find_vendors(os.environ)).items()}
    try:
        stale = [path for path, text in files.items() if _read(path) != text]
        if check and stale:
            raise ConfigError(f"out of date: {', '.join(map(str, stale))}. Run `watchword reference`.")
        for path in stale:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(files[path], encoding="utf-8", newline="\n")
            echo(f"Wrote {path}")
    except OSError as error:
        raise ConfigError(f"{error.filename}: {error.strerror}") from None
    if not stale:
        echo("The reference is up to date.")


def _read(path: Path) -> str | None:
    return read_text(path, _MAX_PAGE_BYTES, errors="replace") if path.exists() else None
