"""Signing in to the page, and out of it."""

import re
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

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
        return _admitted(await self._context.identify(self._context.tokens.find(session.digest or "")))

    def form(self, request: Request, session: Session, refusal: Refused | None, next_page: str) -> Response:
        """`next_page` is where signing in leads, such as the link in a notice."""
        values = {"csrf": session.csrf, "error": refusal and str(refusal), "next": own_page(next_page)}
        response = html("sign_in.html", values, refusal.status if refusal else 200)
        if _is_from_another_site(request) and request.method == "POST":
            return response  # The browser held back its cookie. A new one would sign it out.
        return self.sessions.keep(Session(csrf=session.csrf), request, response)

    async def _sign_in(self, request: Request) -> Response:
        session, form = self.sessions.read(request), await read_form(request)
        token = self._context.tokens.authenticate(form.get("token", "").strip())
        try:
            if not session.sent(form.get("csrf", "")):
                raise Refused(403, EXPIRED_FORM)
            _admitted(await self._context.identify(token))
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
