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
from ..onboarding.clients import Client, Server, known_clients, launcher
from ..onboarding.files import ignore_in_git, one_setup_at_a_time
from ..terminal import echo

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
@click.option("--remove", metavar="VENDOR:NAME", help="Take this tenant and its settings out of the file.")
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
    remove: str | None,
) -> None:
    """Ask for a vendor's credentials, try them, save them, and configure MCP clients.

    VENDOR:NAME adds another tenant of a vendor. Answers may be piped in, one to a line, which keeps a secret
    out of your shell's history as --set cannot.
    """
    from ..onboarding.credentials import Questionnaire, choose_tenant
    from ..onboarding.team import TeamQuestionnaire

    if remove is not None:
        from ..onboarding.removal import remove_tenant

        if vendor or assignments or client_names or url or only_print or running.project_setup:
            raise ConfigError("--remove goes with `watchword setup`, and with no option but --env-file")
        remove_tenant(remove, (env_file or usual_env_file()).expanduser().absolute())
        return
    if url and (vendor or assignments or running.vendor):
        raise ConfigError(
            "--url goes with `watchword setup` alone: a team's server holds the vendors' settings"
        )
    if ca_file and not url:
        raise ConfigError(
            "--ca-file goes with --url. Add a vendor's authority to the system's trusted certificates"
        )
    if running.vendor and vendor:
        raise ConfigError(f"{running.name} takes no VENDOR")
    project = running.project_setup
    clients = [known_clients()[client] for client in dict.fromkeys(client_names)]
    clients += [Client("This project", Path(".mcp.json").absolute())] if project else []
    name = name or (project.server_name if project else "watchword-team" if url else "watchword")
    env_file = env_file and env_file.expanduser().absolute()
    to_write = () if only_print else clients

    questionnaire: Questionnaire | TeamQuestionnaire
    if url:
        questionnaire = TeamQuestionnaire(url, env_file)
        questionnaire.fill_in(ca_file and ca_file.expanduser().absolute())
        server = Server(name, questionnaire.launch, questionnaire.answers)
    else:
        path = env_file or (Path(".env").absolute() if project else usual_env_file())
        program = launcher(project.command) if project else [*launcher("watchword"), "serve"]
        launch = [*program, "--env-file", str(path)]
        _check(to_write, Server(name, launch, {}))  # before anything is asked
        questionnaire = Questionnaire(*choose_tenant(running.vendor or vendor), path)
        if not project:
            questionnaire.add_to_vendors()
        questionnaire.fill_in(assignments)
        if project and not env_file:
            questionnaire.refuse_untrusted_lines()
        server = Server(name, launch, questionnaire.answers)
    _check(to_write, server)
    if check:
        questionnaire.try_out()
    if project:
        ignore_in_git(Path(), env_file.name if env_file else ".env", ".venv/")
    questionnaire.save()
    _configure(clients, server, only_print=only_print)


def _check(clients: Sequence[Client], server: Server) -> None:
    for client in clients:
        try:
            client.check(server)
        except ConfigError as error:
            raise ConfigError(f"{error}. With --print, the entry is shown for you to paste in.") from None


def _configure(clients: Sequence[Client], server: Server, *, only_print: bool) -> None:
    if not (clients or only_print) and is_interactive():
        installed = [client for client in known_clients().values() if client.is_installed]
        clients = [client for client in installed if confirm(f"Add it to {client.title}?", default=True)]
    if not clients:
        echo("Put this in your client's configuration, or run again with --client:", err=True)
        echo(json.dumps(Client("Any", Path()).configuration(server), indent=2))
    for client in clients:
        if only_print:
            echo(f"For {client.title}, in {client.path}:", err=True)
            echo(json.dumps(client.configuration(server), indent=2))
        else:
            with one_setup_at_a_time():
                client.add_server(server)
            echo(f"{client.title}: {client.path} now starts {shlex.join(server.launch)}", err=True)
    if clients and not only_print:
        echo("Restart your client to load it.", err=True)
