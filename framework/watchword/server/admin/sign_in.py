"""Signing in to the page, and out of it."""

import re
from collections.abc import Awaitable
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from ...gate.identity.principal import Principal
from ...gate.policy.saving import Refused
from .context import AdminContext, Visitor
from .rendering import html
from .sessions import Session, Sessions

EXPIRED_FORM = "That form is from before you last signed in. Please try again"
_OWN_PAGE = re.compile(r"/admin(/[\w/-]*)?(\?[!-~]*)?", re.ASCII)


class SignIn:
    def __init__(self, context: AdminContext, sessions: Sessions) -> None:
        self._context, self.sessions = context, sessions

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/admin/sign-in", self._sign_in, methods=["POST"]),
            Route("/admin/sign-out", self._sign_out, methods=["POST"]),
        ]

    async def visitor(self, session: Session) -> Visitor:
        """Raises `Refused`, unless the session is an administrator's or an approver's."""
        if session.principal and self._context.oidc and session.issuer == self._context.oidc.issuer:
            return _admitted(await self._context.visitor(Principal.from_json(session.principal)))
        return _admitted(await self._context.identify(self._context.tokens.find(session.digest or "")))

    async def admit(self, identified: Awaitable[Visitor]) -> None:
        """Puts a sign-in on record, either way. Raises `Refused`."""
        try:
            visitor = _admitted(await identified)
        except Refused as refusal:
            self._context.sign_ins.refused(str(refusal))
            raise
        self._context.sign_ins.signed_in(visitor.principal, "admin page")

    def form(
        self,
        request: Request,
        session: Session,
        refusal: Refused | None,
        next_page: str,
        *,
        keeps_session: bool = False,
    ) -> Response:
        """`next_page` is where signing in leads, such as the link in a notice."""
        values = {"csrf": session.csrf, "error": refusal and str(refusal), "next": own_page(next_page)}
        ways = {
            "company": self._context.company_sign_in(own_page(next_page)),
            "tokens": self._context.tokens.required,
        }
        response = html("sign_in.html", values | ways, refusal.status if refusal else 200)
        if keeps_session and session.is_signed_in:
            return response
        if _is_from_another_site(request) and request.method == "POST":
            return response  # The browser held back its cookie. A new one would sign it out.
        return self.sessions.keep(Session(csrf=session.csrf), request, response)

    async def _sign_in(self, request: Request) -> Response:
        session, form = self.sessions.read(request), await read_form(request)
        token = self._context.tokens.authenticate(form.get("token", "").strip())
        try:
            if not session.sent(form.get("csrf", "")):
                raise Refused(403, EXPIRED_FORM)
            await self.admit(self._context.identify(token))
        except Refused as refusal:
            return self.form(request, session, refusal, form.get("next", ""))
        response = RedirectResponse(own_page(form.get("next", "")), 303)
        return self.sessions.keep(Session(token.digest if token else None), request, response)

    async def _sign_out(self, request: Request) -> Response:
        """It takes no CSRF value, since a tab from before the last sign-in has an old one."""
        response = RedirectResponse("/admin", 303)
        return (
            response if _is_from_another_site(request) else self.sessions.keep(Session(), request, response)
        )


def own_page(address: str) -> str:
    """An address that came with a request, if it is one of the page's. Otherwise the first tab's."""
    return address if _OWN_PAGE.fullmatch(address) else "/admin"


async def read_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))


def _admitted(visitor: Visitor) -> Visitor:
    if not visitor.is_approver:
        visitor.require_admin()
    return visitor


def _is_from_another_site(request: Request) -> bool:
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
