"""The page's routes: signing in, showing a tab, and saving a form."""

from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import anyio.to_thread
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...gate.policy.decision import member_of
from ...gate.policy.model import ADMIN_ROLES, ROLES, Member, Policy
from ...gate.policy.parsing import policy_from_json
from ...gate.policy.saving import Refused
from ...storage.errors import DatabaseUnavailable
from ...tiers import TIERS
from ...values import Json
from . import activity, edits, tabs
from .context import AdminContext
from .sessions import Session, Sessions

TABS: dict[str, tuple[str, str, Callable[[AdminContext, Policy, tabs.Query], tabs.Context]]] = {
    "global": ("Global", "layer.html", tabs.global_tab),
    "roles": ("By Role", "layer.html", tabs.roles_tab),
    "groups": ("By Group", "layer.html", tabs.groups_tab),
    "preview": ("Preview", "preview.html", tabs.preview_tab),
    "users": ("Users", "users.html", tabs.users_tab),
    "activity": ("Activity", "activity.html", activity.activity_tab),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HERE = Path(__file__).parent
_STALE_FORM = "That form has expired. Please try again"


class Page:
    def __init__(self, office: AdminContext, sessions: Sessions) -> None:
        self._office, self._sessions = office, sessions
        self._templates = Environment(
            loader=FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals.update(tabs=TABS, roles=ROLES, tiers=TIERS, summary=tabs.summary)

    def routes(self) -> list[BaseRoute]:
        return [
            Mount("/admin/static", StaticFiles(directory=_HERE / "static")),
            Route("/admin/sign-in", self._sign_in, methods=["POST"]),
            Route("/admin/sign-out", self._sign_out, methods=["POST"]),
            *(
                Route(path, self._tab, methods=["GET", "POST"])
                for path in ("/admin", "/admin/", "/admin/{tab}")
            ),
        ]

    async def _sign_in(self, request: Request) -> Response:
        session, form = self._sessions.read(request), await _form(request)
        token = self._office.tokens.authenticate(form.get("token", "").strip())
        try:
            if not session.sent(form.get("csrf", "")):
                raise Refused(403, _STALE_FORM)
            await self._office.admit(token)
        except Refused as refusal:
            return self._sign_in_form(request, session, refusal)
        return self._sessions.keep(
            Session(token.digest if token else None), request, RedirectResponse("/admin", 303)
        )

    async def _sign_out(self, request: Request) -> Response:
        response = RedirectResponse("/admin", 303)
        asked = self._sessions.read(request).sent((await _form(request)).get("csrf", ""))
        return self._sessions.keep(Session(), request, response) if asked else response

    async def _tab(self, request: Request) -> Response:
        session, tab = self._sessions.read(request), request.path_params.get("tab", "global")
        if tab not in (*TABS, "activity.csv"):
            return RedirectResponse("/admin", 303)
        try:
            admin, policy = await self._office.admit(self._office.tokens.find(session.digest or ""))
        except Refused as refusal:
            unasked = session.digest is None and request.method != "POST"
            return self._sign_in_form(request, session, None if unasked else refusal)
        if request.method != "POST":
            return await self._show(tab, request.query_params, session, admin, policy)
        form = await _form(request)
        query = {"name": form["name"]} if form.get("name") else {}
        try:
            if not session.sent(form.get("csrf", "")):
                raise Refused(403, _STALE_FORM)
            await self._office.save(
                admin, lambda old: self._edited(old, form, admin), {form.get("revision", "")}
            )
        except Refused as refusal:
            await self._office.record_refused_save(admin.name, refusal)
            policy = await self._office.store.current() or policy
            query = {} if form.get("do") == "add-group" else query
            return await self._show(tab, query, session, admin, policy, refusal)
        return RedirectResponse(f"/admin/{tab}?{urlencode(query | {'saved': 1})}", 303)

    def _edited(self, document: Json, form: Mapping[str, str], admin: Member) -> Json:
        document = edits.apply(document, form, self._office.tools)
        if member_of(policy_from_json(document), admin.name).role not in ADMIN_ROLES:
            raise ValueError("That would lock you out. Another administrator can make this change")
        return document

    async def _show(
        self,
        tab: str,
        query: tabs.Query,
        session: Session,
        admin: Member,
        policy: Policy,
        refusal: Refused | None = None,
    ) -> Response:
        office = self._office
        context = {
            "tab": tab.removesuffix(".csv"),
            "query": query,
            "csrf": session.csrf,
            "admin": admin,
            "policy": policy,
            "store": office.store,
            "tools": office.tools,
            "error": refusal and f"Not saved. {refusal}",
        }

        def render() -> Response:
            if tab == "activity.csv":
                download = HEADERS | {"Content-Disposition": 'attachment; filename="watchword-audit.csv"'}
                return StreamingResponse(activity.csv_export(office, query), 200, download, "text/csv")
            _, template, show = TABS[tab]
            return self._html(
                template, context | show(office, policy, query), refusal.status if refusal else 200
            )

        if context["tab"] == "activity":
            await office.trail.healthy()  # Writes what waits, so that the last call is shown.
        try:
            return await anyio.to_thread.run_sync(render)
        except (ValueError, DatabaseUnavailable) as error:
            status = 400 if isinstance(error, ValueError) else 503
            return self._html("frame.html", context | {"error": str(error)}, status)

    def _sign_in_form(self, request: Request, session: Session, refusal: Refused | None) -> Response:
        context = {"csrf": session.csrf, "error": refusal and str(refusal)}
        response = self._html("sign_in.html", context, refusal.status if refusal else 200)
        if request.headers.get("sec-fetch-site") == "cross-site" and request.method == "POST":
            return response  # The browser held back its cookie. A new one would sign it out.
        return self._sessions.keep(Session(csrf=session.csrf), request, response)

    def _html(self, template: str, context: Mapping[str, object], status: int) -> Response:
        html = self._templates.get_template(template).render(context)
        return HTMLResponse(html.encode(errors="backslashreplace"), status, HEADERS)


async def _form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))
