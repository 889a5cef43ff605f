"""`watchword approval`: a client of a running server's approval routes."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
import httpx

from ..config.plain_http import refuse_plain_http
from ..errors import ConfigError
from ..terminal import echo, one_line
from ..upstream.network import proxy_for, ssl_context
from ..values import Json
from .options import env_file_option, json_option, load_config_or_saved

_TIMEOUT_SECONDS = 30
_TARGET_FACTS = ("type", "os", "site", "group")
_DIRECTORY_FACTS = {"domain_controller": "domain controller", "tier0": "Tier 0"}


def _server_options(function: Callable[..., None]) -> Callable[..., None]:
    url = click.option("--url", help="The server's address. Default: WATCHWORD_PUBLIC_URL.")
    return url(json_option(env_file_option(function)))


_comment_option = click.option(
    "--comment", default="", help="The agent sees it, and the audit trail keeps it."
)


@click.group()
def command() -> None:
    """See and decide the requests that wait for you. Takes your admin token from WATCHWORD_ADMIN_TOKEN.

    \b
    Example:
      watchword approval list --url https://watchword.example.com
    """


@command.command("list")
@click.option("--all", "every", is_flag=True, help="Also those that are decided or expired.")
@_server_options
def list_approvals(every: bool, url: str | None, as_json: bool, env_file: Path | None) -> None:
    """Show the requests that you may decide, or that you asked for.

    \b
    Example:
      watchword approval list
    """
    approvals = _ask("GET", "/api/approvals", url, env_file)["approvals"]
    approvals = [each for each in approvals if every or each["state"] == "waiting"]
    echo(
        json.dumps(approvals)
        if as_json
        else "\n\n".join(map(_described, approvals)) or "Nothing waits for you."
    )


@command.command()
@click.argument("approval_id", metavar="ID")
@_comment_option
@_server_options
def approve(approval_id: str, **options: Any) -> None:
    """Approve a request. It is sent when the agent repeats its call.

    \b
    Example:
      watchword approval approve ID --comment "Confirmed with the owner"
    """
    _decide(approval_id, "approve", **options)


@command.command()
@click.argument("approval_id", metavar="ID")
@_comment_option
@_server_options
def reject(approval_id: str, **options: Any) -> None:
    """Reject a request.

    \b
    Example:
      watchword approval reject ID --comment "Not during the payroll run"
    """
    _decide(approval_id, "reject", **options)


def _decide(id_: str, verb: str, comment: str, url: str | None, as_json: bool, env_file: Path | None) -> None:
    path = f"/api/approvals/{quote(id_.strip(), safe='')}/{verb}"
    approval = _ask("POST", path, url, env_file, json={"comment": comment})
    echo(json.dumps(approval) if as_json else _described(approval))


def _ask(method: str, path: str, url: str | None, env_file: Path | None, **body: Json) -> Json:
    config = load_config_or_saved(env_file)
    if not (url := url or config["WATCHWORD_PUBLIC_URL"]):
        raise ConfigError("Give the server's address with --url or WATCHWORD_PUBLIC_URL")
    refuse_plain_http(url, "--url", config.env)
    token = config["WATCHWORD_ADMIN_TOKEN"]
    if not (token or sys.stdin.isatty()):
        raise ConfigError("Set WATCHWORD_ADMIN_TOKEN to your token from `watchword token add NAME --admin`")
    headers = {
        "Authorization": f"Bearer {token or click.prompt('Your admin token', hide_input=True).strip()}"
    }
    try:
        address = httpx.URL(url.rstrip("/") + path)
        with httpx.Client(verify=ssl_context(), proxy=proxy_for(address), trust_env=False) as client:
            response = client.request(method, address, headers=headers, timeout=_TIMEOUT_SECONDS, **body)
        answer = response.json()
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        raise ConfigError(f"{url} did not answer as a Watchword server does: {error}") from None
    if not response.is_success:
        raise ConfigError(f"{url} answered {response.status_code}: {answer.get('error')}")
    return answer


def _described(approval: Json) -> str:
    request = approval["request"]
    tenant = f" in {approval['tenant']}" if approval["tenant"] else ""
    lines = [
        f"{approval['id']}  {approval['state']}, expires {approval['expires_at']}",
        f"  {approval['caller']} asks to run {approval['tool']}{tenant}",
        f"  Request: {request['method']} {request['path']}",
        *(
            f"    {key}: {json.dumps(request[key], ensure_ascii=False)}"
            for key in ("query", "headers", "body", "masked_characters")
            if request.get(key)
        ),
        *([f"  {approval['warning']}"] if approval["unbounded"] else []),
        *(f"  Target: {_target(target)}" for target in approval["targets"]),
        *(
            f"  Needs {' or '.join(need['by'])}, for {need['name']}. {need['reason']}"
            for need in approval["needs"]
        ),
        f"  The agent's own words: {approval['justification'] or '(none)'}",
        *(
            f"  {'Approved' if each['approved'] else 'Rejected'} by {each['by']}. {each['comment']}"
            for each in approval["answers"]
        ),
    ]
    return "\n".join(one_line(line).rstrip() for line in lines)


def _target(target: Json) -> str:
    facts = [*(target[key] for key in _TARGET_FACTS), *target["tags"]]
    for key, words in _DIRECTORY_FACTS.items():
        facts.append(f"{words}: unknown" if target[key] is None else words if target[key] else "")
    return f"{target['kind']} {target['name']} ({', '.join(filter(None, [target['id'], *facts]))})"
