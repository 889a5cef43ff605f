"""`watchword new`."""

import os
import shlex
from pathlib import Path

import click

from ..terminal import echo, one_line

_SHOWN = 6


@click.command()
@click.argument("name")
@click.option(
    "--spec",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The API's OpenAPI or Swagger document.",
)
@click.option(
    "--dir",
    "parent",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="Where the folder NAME is made. Default: here.",
)
def command(name: str, spec: Path, parent: Path) -> None:
    """Write a working vendor folder from an API's document, and list the guesses to review.

    \b
    Example:
      watchword new acme --spec acme-openapi.yaml --dir vendors
    """
    from ..authoring.scaffold import write_vendor

    made = write_vendor(name, spec.expanduser(), parent.expanduser(), os.environ)
    for warning in made.warnings:
        echo(f"warning: {one_line(warning)}", err=True)
    echo(f"Wrote {made.folder}, with {made.tool_count} tools.")
    echo("\nCheck these guesses, each marked REVIEW in manifest.yaml:")
    for heading, lines in made.proposal.guesses():
        echo(f"\n{heading}")
        for line in lines[:_SHOWN]:
            echo(f"  {one_line(line)}")
        if len(lines) > _SHOWN:
            echo(f"  and {len(lines) - _SHOWN} more")
    variables = (s["env"][0] for s in made.proposal.manifest["settings"].values() if s.get("ask"))
    folder = shlex.quote(str(made.folder))
    echo(f"\nThen:\n  export WATCHWORD_VENDOR_PATH={shlex.quote(str(made.folder.parent))}")
    echo(f"  export {' '.join(f'{variable}=...' for variable in variables)}")
    if unreviewed := len(made.proposal.compilation.unreviewed):
        echo(f"  watchword review {folder}    # {unreviewed} operations are destructive until you do")
    echo(f"  watchword generate {folder}    # after each change")
    echo(f"  watchword check {folder} --live")
    echo(f"  watchword call {made.proposal.sample.name}")
    echo(f'  pytest {folder}    # after pip install "/path/to/watchword[testing]"')
