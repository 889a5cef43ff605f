"""Signing in to the page through the identity provider."""

import logging
from dataclasses import astuple, replace

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from ...gate.identity.principal import Principal
from ...gate.policy.saving import Refused
from ..oidc import code_flow
from ..oidc.errors import InvalidToken, ProviderError
from ..oidc.verifier import Verifier
from .context import COMPANY_SIGN_IN, AdminContext
from .rendering import HEADERS
from .sessions import Session, SignedCookie
from .sign_in import SignIn, own_page

logger = logging.getLogger(__name__)

ATTEMPT_SECONDS = 600
_GROUP_CHARACTERS = 1500
"""A cookie holds 4,096 bytes in all."""


class CompanySignIn:
    def __init__(self, context: AdminContext, sign_in: SignIn, verifier: Verifier) -> None:
        self._context, self._sign_in, self._verifier = context, sign_in, verifier
        self._attempts = SignedCookie(
            "watchword_sign_in", context.runtime.config.secret_key, "admin-sign-in-v1", ATTEMPT_SECONDS
        )

    def routes(self) -> list[BaseRoute]:
        return [Route(COMPANY_SIGN_IN, self._start), Route(code_flow.CALLBACK_PATH, self._finish)]

    async def _start(self, request: Request) -> Response:
        attempt, next_page = code_flow.Attempt(), own_page(request.query_params.get("next", ""))
        try:
            address = await code_flow.authorization_url(self._verifier, attempt)
        except ProviderError as error:
            return self._refuse(request, _unavailable(error), next_page)
        response = RedirectResponse(address, 303, HEADERS)
        return self._attempts.keep([next_page, *astuple(attempt)], request, response)

    async def _finish(self, request: Request) -> Response:
        next_page, *attempt = self._attempts.read(request) or [""]
        try:
            principal = await self._identify(request, attempt)
            await self._sign_in.admit(self._context.visitor(principal))
        except Refused as refusal:
            return self._refuse(request, refusal, next_page)
        session = Session(principal=principal.as_json(), issuer=self._verifier.settings.issuer)
        response = RedirectResponse(next_page, 303, HEADERS)
        response.delete_cookie(self._attempts.name, path="/admin")
        return self._sign_in.sessions.keep(session, request, response)

    async def _identify(self, request: Request, attempt: list[str]) -> Principal:
        try:
            if not attempt:
                raise InvalidToken("it was not started in this browser, or took too long")
            principal = await code_flow.finish(
                self._verifier, code_flow.Attempt(*attempt), request.query_params
            )
        except InvalidToken as error:
            self._context.sign_ins.refused(reason := f"The sign-in is refused, because {error}")
            raise Refused(401, reason) from None
        except ProviderError as error:
            raise _unavailable(error) from None
        if sum(map(len, principal.groups)) <= _GROUP_CHARACTERS:
            return principal
        policy = await self._context.policies.current()
        named = policy.group_names if policy else frozenset()
        return replace(principal, groups=tuple(name for name in principal.groups if name in named))

    def _refuse(self, request: Request, refusal: Refused, next_page: str) -> Response:
        """Any site can send a browser here, so this must not sign it out."""
        session = self._sign_in.sessions.read(request)
        return self._sign_in.form(request, session, refusal, next_page, keeps_session=True)


def _unavailable(error: ProviderError) -> Refused:
    logger.error("A sign-in to the admin page failed: %s", error)
    return Refused(503, "The identity provider cannot be reached. The server's log says why")
