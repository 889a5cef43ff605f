"""`watchword setup`, and every drop-in that sets up a project folder."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from ..config.command import Command
from ..errors import ConfigError
from ..folders import usual_env_file
from ..onboarding.asking import confirm, is_interactive
from ..onboarding.clients import Client, known_clients, launcher
from ..onboarding.files import ignore_in_git

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("setup", epilog="Example: watchword setup VENDOR --client claude-desktop")
@click.argument("vendor", required=False)
@click.option(
    "--set", "assignments", metavar="NAME=VALUE", multiple=True, help="Give a setting without being asked."
)
@click.option(
    "--client",
    "client_names",
    type=click.Choice(list(known_clients()), case_sensitive=False),
    multiple=True,
    help="Add the server to this client's configuration. May be repeated.",
)
@click.option(
    "--print", "only_print", is_flag=True, help="Print clients' configuration in place of writing it."
)
@click.option(
    "--name", help="The server's name in clients. Default: watchword, or watchword-team with --url."
)
@click.option("--url", help="Use a team's server, through the bridge, in place of vendor credentials.")
@click.option("--ca-file", type=_FILE, help="With --url, a PEM certificate authority to trust.")
@click.option("--env-file", type=_FILE, help="Save to this file. Default: one in your configuration folder.")
@click.option("--check/--no-check", default=True, help="Try the credentials before saving them.")
@click.make_pass_decorator(Command, ensure=True)
def command(
    running: Command,
    vendor: str | None,
    assignments: tuple[str, ...],
    client_names: tuple[str, ...],
    only_print: bool,
    name: str | None,
    url: str | None,
    ca_file: Path | None,
    env_file: Path | None,
    check: bool,
) -> None:
    """Ask for a vendor's credentials, try them, save them, and configure MCP clients.

    VENDOR:NAME adds another tenant of a vendor. Answers may be piped in, one to a line, which keeps a secret
    out of your shell's history as --set cannot.
    """
    from ..onboarding.credentials import Questionnaire, choose_tenant
    from ..onboarding.team import join_team

    if url and (vendor or assignments or running.vendor):
        raise ConfigError(
            "--url goes with `watchword setup` alone: a team's server holds the vendors' settings"
        )
    if ca_file and not url:
        raise ConfigError("--ca-file goes with --url; for a vendor, set SSL_CERT_FILE")
    if running.vendor and vendor:
        raise ConfigError(f"{running.name} takes no VENDOR")
    project = running.project_setup
    clients = [known_clients()[client] for client in dict.fromkeys(client_names)]
    clients += [Client("This project", Path(".mcp.json").absolute())] if project else []
    name = name or (project.server_name if project else "watchword-team" if url else "watchword")
    for client in () if only_print else clients:
        try:
            client.with_server(name, ["nothing"])  # a damaged file is reported before anything is asked
        except ConfigError as error:
            raise ConfigError(f"{error}. Mend it, or add --print to get the entry and paste it in.") from None
    env_file = env_file and env_file.expanduser().absolute()

    if url:
        launch = join_team(url, env_file, ca_file and ca_file.expanduser().absolute(), check=check)
    else:
        path = env_file or (Path(".env").absolute() if project else usual_env_file())
        questionnaire = Questionnaire(*choose_tenant(running.vendor or vendor), path)
        if project:
            questionnaire.point_out_sensitive_lines()
        else:
            questionnaire.add_to_vendors()
        questionnaire.fill_in(assignments)
        if check:
            questionnaire.try_out()
        if project:
            ignore_in_git(Path(), path.name, ".venv/")
        questionnaire.save()
        server = launcher(project.command) if project else [*launcher("watchword"), "serve"]
        launch = [*server, "--env-file", str(path)]
    _configure(clients, name, launch, only_print=only_print)


def _configure(clients: Sequence[Client], name: str, launch: list[str], *, only_print: bool) -> None:
    if not (clients or only_print) and is_interactive():
        installed = [client for client in known_clients().values() if client.is_installed]
        clients = [client for client in installed if confirm(f"Add it to {client.title}?", default=True)]
    if not clients:
        click.echo("Put this in your client's configuration, or run again with --client:", err=True)
        click.echo(json.dumps(Client("Any", Path()).configuration(name, launch), indent=2))
    for client in clients:
        if only_print:
            click.echo(f"For {client.title}, in {client.path}:", err=True)
            click.echo(json.dumps(client.configuration(name, launch), indent=2))
        else:
            client.add_server(name, launch)
            click.echo(f"{client.title}: {client.path} now starts {shlex.join(launch)}", err=True)
            if kept := client.variables_of(name):
                click.echo(f"Its `env` is kept, and wins over what was saved: {json.dumps(kept)}", err=True)
    if clients and not only_print:
        click.echo("Restart your client to load it.", err=True)
