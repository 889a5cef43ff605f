"""The page's routes: showing a tab, and taking its forms."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

import anyio
import anyio.to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from ...errors import ConfigError
from ...gate.approvals.store import MAX_LISTED
from ...gate.policy.saving import Refused
from ...storage.errors import DatabaseUnavailable
from . import changes
from .approvals import decide_approval, list_approvals
from .context import AdminContext, Visitor
from .rendering import HEADERS, html
from .sign_in import EXPIRED_FORM, SignIn, own_page, read_form
from .tabs import TABS, activity, people, preview, tools
from .view import FieldErrors, Values, View

NOTICE_COOKIE = "watchword_notice"
_LONGEST_NOTICE = 400
_LONGEST_SEARCH = 500
_TRAIL_WAIT_SECONDS = 3


class Exchange:
    """One request of somebody who is signed in, and the replies that it can get."""

    def __init__(self, request: Request, view: View, tab: str, csrf: str) -> None:
        self.request, self.view, self.tab, self._csrf = request, view, tab, csrf

    def render(self, template: str, values: Values | None = None, status: int = 200) -> Response:
        common = {"view": self.view, "policy": self.view.policy, "csrf": self._csrf, "tab": self.tab}
        words = {
            "tabs": TABS,
            "samples": preview.SAMPLE_NAMES,
            "kinds": activity.KINDS,
            "actions": activity.ACTIONS,
        }
        unsaid: Values = {"error": None, "errors": {}, "notice": None, "here": _address(self.request)}
        return html(template, common | words | unsaid | (values or {}), status)

    async def show(self, more: Values | None = None, status: int = 200) -> Response:
        """The tab. If it cannot be shown, the frame with the reason."""
        tab, more = TABS[self.tab], more or {}

        def render() -> Response:
            return self.render(f"tabs/{tab.template}.html", tab.show(self.view) | more, status)

        try:
            return await anyio.to_thread.run_sync(render)
        except (Refused, ValueError, ConfigError) as error:
            reason = " ".join(error.errors.values()) if isinstance(error, FieldErrors) else str(error)
            values = {"problem": reason, "error": more.get("error")}
            return self.render("problem.html", values, _status(error) if status == 200 else status)

    def redirect(self, address: str, notice: str) -> Response:
        """The notice is in a cookie, so that a reload or a bookmark does not say it again."""
        response = RedirectResponse(address, 303)
        text = quote(notice if len(notice) <= _LONGEST_NOTICE else f"{notice[:_LONGEST_NOTICE]}…")
        response.set_cookie(NOTICE_COOKIE, text, max_age=60, path="/admin", httponly=True, samesite="strict")
        return response


Handler = Callable[[Exchange], Awaitable[Response]]


class Page:
    def __init__(self, context: AdminContext, sign_in: SignIn) -> None:
        self._context, self._sign_in = context, sign_in

    def routes(self) -> list[BaseRoute]:
        def route(path: str, method: str, handler: Handler, tab: str = "") -> Route:
            async def endpoint(request: Request) -> Response:
                return await self._serve(request, handler, tab or request.path_params.get("tab", ""))

            return Route(f"/admin{path}", endpoint, methods=[method])

        return [
            Mount("/admin/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            route("/status", "GET", _banners, "approvals"),
            route("/approvals/{id}", "GET", _show, "approvals"),
            route("/approvals/{id}", "POST", _decide, "approvals"),
            route("/activity.csv", "GET", _export, "activity"),
            route("/tools.json", "GET", _find_tools, "global"),
            route("/freeze", "POST", _freeze, "rules"),
            route("/tokens", "POST", _change_tokens, "users"),
            route("/{tab}", "POST", _submit),
            *(route(path, "GET", _show) for path in ("", "/", "/{tab}")),
        ]

    async def _serve(self, request: Request, handler: Handler, tab: str) -> Response:
        if tab and tab not in TABS:
            return RedirectResponse("/admin", 303)
        session, is_post = self._sign_in.sessions.read(request), request.method == "POST"
        try:
            visitor = await self._sign_in.visitor(session)
        except Refused as refusal:
            unasked = not (session.is_signed_in or is_post)
            return self._sign_in.form(request, session, None if unasked else refusal, _address(request))
        tab = tab or ("approvals" if visitor.is_approver else "global")
        fields = await read_form(request) if is_post else dict(request.query_params)
        view = await self._view(
            visitor, fields | request.path_params, tab == "approvals" and handler is _show
        )
        exchange = Exchange(request, view, tab, session.csrf)
        if tab != "approvals" and not visitor.is_admin:
            problem = "This page is for administrators. You can decide approvals"
            if is_post:
                await self._context.record_refused_save(visitor.member.name, Refused(403, problem))
            return exchange.render("problem.html", {"problem": problem}, 403)
        try:
            if is_post and not session.sent(view["csrf"]):
                raise Refused(403, EXPIRED_FORM)
            return await handler(exchange)
        except (Refused, ValueError, ConfigError) as error:
            return await self._refuse(exchange, error)

    async def _view(self, visitor: Visitor, fields: Mapping[str, str], with_decided: bool) -> View:
        context, approvals, decided = self._context, [], MAX_LISTED if with_decided else 0
        problem: str | None = "the database does not answer"
        with anyio.move_on_after(_TRAIL_WAIT_SECONDS):
            try:
                # This transaction also writes the records that wait, so that Activity has the last call.
                approvals = await list_approvals(context, visitor, decided, fields.get("id", ""))
                problem = None
            except Refused as refusal:
                problem = str(refusal.__cause__)
        return View(context, visitor, fields, context.tokens.current(), approvals, problem)

    async def _refuse(self, exchange: Exchange, error: Exception) -> Response:
        view, status = exchange.view, _status(error)
        if exchange.request.method != "POST":
            return exchange.render("problem.html", {"problem": str(error)}, status)
        if isinstance(error, Refused) and exchange.tab != "approvals":
            await self._context.record_refused_save(view.visitor.member.name, error)
        if status == 412:
            return exchange.render("stale.html", status=status)
        lead = "Not decided." if exchange.tab == "approvals" else "" if status == 503 else "Not saved."
        errors = error.errors if isinstance(error, FieldErrors) else {}
        return await exchange.show({"error": f"{lead} {error}".strip(), "errors": errors}, status)


async def _show(exchange: Exchange) -> Response:
    notice = exchange.request.cookies.get(NOTICE_COOKIE)
    response = await exchange.show({"notice": notice and unquote(notice)})
    if notice:
        response.delete_cookie(NOTICE_COOKIE, path="/admin")
    return response


async def _banners(exchange: Exchange) -> Response:
    """What an open page asks for now and then."""
    return exchange.render("frame.html", {"here": own_page(exchange.view["here"])})


async def _submit(exchange: Exchange) -> Response:
    if exchange.view["do"] == "try":
        return await exchange.show()
    result = await changes.submit(exchange.view, TABS[exchange.tab])
    if isinstance(result, changes.Question):
        return exchange.render("question.html", {"question": result})
    return exchange.redirect(f"/admin/{exchange.tab}?{urlencode(result.query)}".rstrip("?"), result.notice)


async def _decide(exchange: Exchange) -> Response:
    view = exchange.view
    if view["do"] not in ("approve", "reject"):
        raise ValueError("The form neither approves nor rejects")
    approval = await decide_approval(
        view.context, view.visitor, view["id"], view["do"] == "approve", view["comment"]
    )
    notices = {
        "approved": f"Approved. It is sent when the agent of {approval.caller} repeats the call.",
        "waiting": "Your approval is recorded. The request still waits for another group.",
    }
    return exchange.redirect(f"/admin/approvals/{approval.id}", notices.get(approval.state, "Rejected."))


async def _freeze(exchange: Exchange) -> Response:
    """A freeze is never refused because the page is out of date. Lifting one is asked about first."""
    view = exchange.view
    frozen, back = view["do"] != "thaw", own_page(view["back"])
    if not (frozen or view["confirmed"]):
        return exchange.render("thaw.html", {"here": back})
    expected = None if frozen else {view["revision"]}
    await view.context.save(view.visitor, lambda old: old | {"frozen": frozen}, expected)
    return exchange.redirect(back, "Frozen. Only reads go through." if frozen else "The freeze is lifted.")


async def _change_tokens(exchange: Exchange) -> Response:
    view = exchange.view
    said, secret = await people.change_tokens(view)
    address = f"/admin/users?{urlencode({'name': view['name']})}"
    if secret is None:
        return exchange.redirect(address, said)
    exchange.view = replace(view, tokens=view.context.tokens.current())
    return await exchange.show({"issued": (said, secret), "here": address})


async def _export(exchange: Exchange) -> Response:
    try:
        pieces = await anyio.to_thread.run_sync(activity.csv_export, exchange.view)
    except ValueError:
        return await exchange.show()  # The tab says what is wrong with the filters.
    download = HEADERS | {"Content-Disposition": 'attachment; filename="watchword-audit.csv"'}
    return StreamingResponse(pieces, 200, download, "text/csv")


async def _find_tools(exchange: Exchange) -> Response:
    view = exchange.view
    names = await anyio.to_thread.run_sync(lambda: tools.find_tools(view.tools, view["q"][:_LONGEST_SEARCH]))
    return JSONResponse(sorted(names), headers=HEADERS)


def _address(request: Request) -> str:
    """Of the page itself. After a post, of the page that the form was on."""
    if request.method == "POST":
        return own_page("/" + request.headers.get("referer", "").split("/", 3)[-1])
    return own_page(f"{request.url.path}?{request.url.query}".rstrip("?"))


def _status(error: Exception) -> int:
    if isinstance(error, Refused):
        return error.status
    return 503 if isinstance(error, DatabaseUnavailable) else 400
