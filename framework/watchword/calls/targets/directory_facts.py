"""Asks a directory vendor whether another vendor's hosts are Tier 0 or domain controllers."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from ...errors import ToolError
from ...gate.rules.targets import Target
from ...values import Json
from ..api import Api
from ..enforcement.grant import Grant, Send
from ..registry.tenants import Tenant

log = logging.getLogger(__name__)


async def ask_directory(directory: Tenant, send: Send, names: list[str], is_needed: bool) -> list[Json]:
    """The facts for each host name. A directory that fails knows none."""
    declared = directory.vendor.manifest["directory"]
    api = Api(Grant(directory, declared["run"], declared["uses"]), send)
    try:
        answers: list[Json] = await directory.vendor.load(declared["run"])(api, names, is_needed)
    except ToolError as error:
        log.warning("%s cannot say which hosts are Tier 0: %s", directory, error.message)
        return [{} for _ in names]
    return answers


def with_directory_facts(host: Target, answers: Sequence[Json], has_own_evidence: bool) -> Target:
    """`answers` has one entry for each directory that is served."""
    controller = _any([answer.get("domain_controller") for answer in answers])
    if controller is None and host.domain_controller is None:
        # With no directory, the vendor's own inference is all that there is.
        controller = False if has_own_evidence and not answers else None
    else:
        controller = bool(controller or host.domain_controller)
    tier0 = _any([answer.get("tier0") for answer in answers])
    return replace(
        host, domain_controller=controller, tier0=tier0 if tier0 is None else tier0 or bool(controller)
    )


def _any(answers: Sequence[bool | None]) -> bool | None:
    return True if True in answers else None if None in answers or not answers else False
