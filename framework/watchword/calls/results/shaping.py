"""From what a tool returned to its envelope: paging, `select`, and the size cut."""

import copy
import zlib
from dataclasses import replace

from ...declare import Result
from ...errors import ToolError
from ...upstream.messages import Blob, Reply
from ...values import UNSET, Json, compact
from ..call import Call, DryRun
from .envelope import Envelope, pagination
from .links import Link, packed
from .select import apply_select

_TRAIL_LENGTH = 8 * 8
"""The marks of eight pages."""


class Shaper:
    def __init__(self, call: Call, select: str | None, arrived_by: Link | None) -> None:
        self._call, self._select, self._arrived_by = call, select, arrived_by

    def shape(self, outcome: Reply | Result | Json, arguments: Json) -> Envelope:
        call = self._call
        envelope = Envelope(
            call.name, outcome, call.last_status, call.last_request, notes=call.notes, extra=call.fields
        )
        if isinstance(outcome, Reply):
            envelope.data, envelope.blob = outcome.data, outcome.blob
            envelope.status_code, envelope.request = outcome.status_code, outcome.request
            self._page_reply(envelope, outcome)
        elif isinstance(outcome, Result):
            envelope.data, envelope.blob = outcome.data, outcome.blob
            self._page_result(envelope, outcome, arguments)
        if envelope.blob and envelope.data is None:
            envelope.data = _summary(envelope.blob)
        if self._select:
            self._apply_select(envelope, self._select)
        return envelope

    def _page_reply(self, envelope: Envelope, reply: Reply) -> None:
        if (page := reply.page) is None:
            return
        self._call.note(page.shortfall)
        vendor = self._call.tenant.vendor
        if not (page.seen or page.rows or page.next) and "explain_empty" in vendor.manifest:
            self._call.note(vendor.load(vendor.manifest["explain_empty"])(reply) or "")
        url = None
        if page.next:
            origin = reply.origin or reply.request
            # Only what later pages are judged by; the rest would lengthen a link that a model must copy.
            origin = replace(origin, headers={}, json=UNSET, content=None)
            url = self._onward(
                Link(following=packed(page.next), origin=packed(origin), seen=page.seen, total=page.total)
            )
        envelope.pagination = pagination(len(page.rows), page.total, url, bool(page.shortfall or page.next))
        envelope.rows_path = page.rows_path

    def _page_result(self, envelope: Envelope, result: Result, arguments: Json) -> None:
        changes = result.next_arguments
        if changes or result.partial or result.rows is not None:
            url = self._onward(Link(arguments={**arguments, **changes})) if changes else None
            envelope.pagination = pagination(result.rows, result.total, url, result.partial or bool(changes))

    def _onward(self, link: Link) -> str | None:
        trail = self._arrived_by.trail if self._arrived_by else ""
        mark = f"{zlib.crc32(compact([link.following, link.arguments])):08x}"
        if mark in (trail[n : n + 8] for n in range(0, len(trail), 8)):
            self._call.note(
                "The vendor's pages go round in a circle, so rows may be missing. Narrow the request."
            )
            return None
        return self.sign(
            replace(
                link, trail=(trail + mark)[-_TRAIL_LENGTH:], select=self._select, fields=self._call.fields
            )
        )

    def sign(self, link: Link) -> str:
        call = self._call
        link.tenant, link.account = call.tenant.name, call.tenant.fingerprint
        link.judged_as = sorted(call.judged_as)
        return call.runtime.links.sign(link, call.caller.member.name, call.name)

    def sign_part(self, place: Json) -> str:
        return self.sign(Link(part=place))

    def _apply_select(self, envelope: Envelope, expression: str) -> None:
        try:
            envelope.data, note = apply_select(expression, envelope.data)
            envelope.rows_path = None
        except ToolError as error:
            if not self._call.writes:
                raise
            note = f"The change was made, so do not repeat it; the result is whole because {error.message}"
        self._call.note(note)

    def preview(self, dry_run: DryRun) -> Envelope:
        call, request = self._call, dry_run.checked.request
        body = None if request.json is UNSET else copy.deepcopy(request.json)
        dry_run.checked.route.masks.apply(body)
        if request.content is not None:
            body = f"({len(request.content)} bytes)"
        shown = {
            "method": request.method,
            "path": request.path,
            "query": [list(pair) for pair in request.query],
            "headers": dict(request.headers),
            "body": body,
        }
        data = {"dry_run": True, "tier": dry_run.checked.tier, "request": shown, **dry_run.findings}
        call.note("Dry run: nothing was changed. This is the first request that would change something.")
        return Envelope(call.name, call.runtime.scrubber.value(data), None, request, notes=call.notes)


def _summary(blob: Blob) -> Json:
    return {"media_type": blob.media_type, "size_bytes": len(blob.content), "attached": True}
