"""Checks company sign-in as `serve` would use it, and says what a pasted token would get."""

from collections.abc import Iterator
from contextlib import closing

from ..config.config import Config
from ..errors import ConfigError
from ..gate.identity.principal import Principal
from ..gate.policy.membership import member_of
from ..gate.policy.model import NO_ACCESS, Policy
from ..gate.policy.storage.store import open_policy
from ..server.http.options import endpoint_path, open_tokens, open_verifier
from ..server.oidc.code_flow import CALLBACK_PATH
from ..server.oidc.errors import InvalidToken, ProviderError
from ..server.oidc.settings import ISSUER
from ..server.oidc.verifier import Verifier
from ..values import MASK
from .findings import Finding, Report, ShownSetting

_MANUAL = "docs/sign-in.md has the settings, and a recipe for each provider."
_GROUPS_SHOWN = 20


async def examine_sign_in(config: Config) -> Report:
    report = Report("company sign-in", list(_shown(config)))
    try:
        verifier = open_verifier(config, endpoint_path(config))
        assert verifier, "it is examined only with an issuer"
        policy = await _policy(config)
        await verifier.provider.ready()
        report.findings += _check_provider(verifier)
        report.findings += _check_policy(policy, verifier) if policy else ()
    except ConfigError as error:
        report.findings.append(Finding("settings", "failed", str(error), _MANUAL))
    except ProviderError as error:
        fix = f"Check {ISSUER}. A private host may need HTTPS_PROXY, or its authority in SSL_CERT_FILE."
        report.findings.append(Finding("provider", "failed", str(error), fix))
    return report


async def examine_token(config: Config, pasted: str) -> Report:
    """For one of our own tokens, or for the provider's."""
    report = Report("the token")
    secret = "".join(pasted.strip().strip("\"'").split()).removeprefix("Bearer")
    try:
        with closing(open_tokens(config)) as tokens:
            own = tokens.authenticate(pasted) or tokens.authenticate(secret)
        if own:
            principal, kind = Principal(own.name, "token"), f"the {own.kind} token"
        elif verifier := open_verifier(config, endpoint_path(config)):
            principal, kind = await verifier.access_token(secret), "the access token"
        else:
            raise InvalidToken(f"it is unknown or expired, and {ISSUER} is not set")
    except (InvalidToken, ProviderError) as error:
        report.findings.append(Finding("token", "failed", f"It is refused, because {error}", _MANUAL))
        return report
    subject = f", whose subject is {principal.subject}" if principal.subject else ""
    report.findings.append(Finding("token", "ok", f"{kind} of {principal.name}{subject}"))
    report.findings += _check_caller(await _policy(config), principal)
    return report


async def _policy(config: Config) -> Policy | None:
    with closing(open_policy(config["WATCHWORD_POLICY"], config.database_url)) as store:
        return await store.current()


def _shown(config: Config) -> Iterator[ShownSetting]:
    for name in sorted(config.env):
        if name.startswith(("WATCHWORD_OIDC_", "WATCHWORD_PUBLIC_URL")) and config.env[name]:
            value = MASK if "SECRET" in name else config.env[name]
            yield ShownSetting(name, value, config.env.origin(name).name)


def _check_provider(verifier: Verifier) -> Iterator[Finding]:
    settings, provider = verifier.settings, verifier.provider
    yield Finding("provider", "ok", f"{provider.issuer} publishes {len(provider.keys)} signing key(s)")
    clients = (
        "Clients can register themselves"
        if "registration_endpoint" in provider.metadata
        else "Each client needs an id from the provider (MCP_CLIENT_ID for the bridge)"
    )
    yield Finding("agents", "ok", f"access tokens need the audience {settings.audience}. {clients}")
    if not settings.client_id:
        yield Finding("admin page", "skipped", "without WATCHWORD_OIDC_CLIENT_ID, only admin tokens open it")
        return
    for name in ("authorization_endpoint", "token_endpoint"):
        provider.endpoint(name)
    detail = f"the client {settings.client_id} needs the redirect address {settings.origin}{CALLBACK_PATH}"
    yield Finding("admin page", "ok", detail)


def _check_policy(policy: Policy, verifier: Verifier) -> Iterator[Finding]:
    by_name = verifier.settings.name_claim == "sub"
    members = [entry for entry in policy.members.values() if by_name or entry.subject]
    if policy.group_roles or members:
        detail = f"{len(policy.group_roles)} group(s) give a role, and {len(members)} member(s) can sign in"
        yield Finding("policy", "ok", detail)
    else:
        fix = "Give one of the provider's groups an `orgRole` under `groups`, or a member a `subject`."
        yield Finding("policy", "failed", "nobody who signs in would have any access", fix)
    approving = {name for limit in (*policy.rules, *policy.budgets) for name in limit.by}
    approvers = (entry for entry in policy.members.values() if approving.intersection(entry.groups))
    if untied := [entry.name for entry in approvers if not (entry.subject or entry.service)]:
        detail = f"{_listed(untied)}: with an admin token, they could approve their own signed-in agent"
        yield Finding("approvers", "skipped", detail, "Give each of these members their `subject`.")


def _check_caller(policy: Policy | None, principal: Principal) -> Iterator[Finding]:
    if policy is None:
        yield Finding("role", "skipped", "there is no policy, so every caller has the allowed tiers")
        return
    member = member_of(policy, principal)
    if principal.subject:
        known = [name for name in principal.groups if name in policy.group_names]
        detail = f"it has {_listed(principal.groups)}. Of these, the policy names {_listed(known)}"
        yield Finding("groups", "ok", detail if principal.groups else "it has none")
    if member.blocked:
        yield Finding("role", "failed", member.blocked, "Take `blocked` or `until` off the member.")
    elif member.role == NO_ACCESS:
        fix = (
            "Give one of the caller's groups an `orgRole`, or list them under `members` with their `subject`."
        )
        yield Finding("role", "failed", f"{member.name} gets {NO_ACCESS}", fix)
    else:
        yield Finding("role", "ok", f"{member.name} gets {member.role}")


def _listed(names: tuple[str, ...] | list[str]) -> str:
    more = f" and {len(names) - _GROUPS_SHOWN} more" if len(names) > _GROUPS_SHOWN else ""
    return ", ".join(names[:_GROUPS_SHOWN]) + more or "none"
