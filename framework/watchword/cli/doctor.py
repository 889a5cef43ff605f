"""`watchword doctor`."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from ..errors import ConfigError
from ..onboarding.findings import Report
from ..terminal import echo
from .options import demo_option, env_file_option, json_option, load_served_config

Examination = Callable[[], Awaitable[Report]]


@click.command("doctor", epilog="Example: watchword doctor --env-file prod.env")
@click.option(
    "--token",
    is_flag=False,
    flag_value="-",
    metavar="",
    help="Ask for a token, and say why it is refused or what role it gets. It can be piped in.",
)
@json_option
@env_file_option
@demo_option
def command(token: str | None, as_json: bool, env_file: Path | None, demo: bool) -> None:
    """Show where each setting came from, then check DNS, TLS, credentials and tools for each tenant.

    It only reads. It also checks company sign-in, and tries each team server that `watchword setup --url`
    joined.
    """
    import anyio

    from ..onboarding.showing import show_findings, show_settings, working

    reports = []
    for label, examination in _examinations(env_file, demo) if token is None else _of_token(env_file, token):
        with working(f"Checking {label}"):
            report = anyio.run(examination)
        reports.append(report)
        if not as_json:
            echo(report.tenant, bold=True)
            show_settings(report.settings)
            show_findings(report.findings)
            echo()
    failed = [report.tenant for report in reports if report.failures]
    if as_json:
        echo(json.dumps({"ok": not failed, "tenants": list(map(asdict, reports))}, indent=2))
    else:
        echo(f"Needs attention: {', '.join(failed)}." if failed else "All is well.")
    click.get_current_context().exit(1 if failed else 0)


def _of_token(env_file: Path | None, token: str) -> list[tuple[str, Examination]]:
    from ..onboarding.asking import ask
    from ..onboarding.sign_in import examine_token

    config = load_served_config(env_file, demo=False)
    pasted = ask("The token", str, secret=True) if token == "-" else token
    return [("the token", partial(examine_token, config, pasted))]


def _examinations(env_file: Path | None, demo: bool) -> list[tuple[str, Examination]]:
    from ..onboarding.examining import configured_tenants, examine, tenant_label
    from ..onboarding.team import examine_team, joined_teams

    config = load_served_config(env_file, demo=demo)
    examinations: list[tuple[str, Examination]] = [
        (tenant_label(vendor, name), partial(examine, config, vendor, name))
        for vendor, name in configured_tenants(config)
    ]
    if config["WATCHWORD_OIDC_ISSUER"]:
        from ..onboarding.sign_in import examine_sign_in

        examinations.append(("company sign-in", partial(examine_sign_in, config)))
    if not demo:
        examinations += [(team.name, partial(examine_team, team)) for team in joined_teams(env_file)]
    if not examinations:
        raise ConfigError(
            f"{env_file} sets up no vendor and no team server. Run `watchword setup --env-file {env_file}`."
            if env_file
            else "No vendor is set up. Run `watchword setup`, or give --env-file."
        )
    return examinations
