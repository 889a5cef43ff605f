"""From what a tool returned to its envelope: paging, `select`, and the size cut."""

import copy
import zlib
from dataclasses import replace

from ...declare import Result
from ...errors import ToolError
from ...upstream.messages import Blob, Reply
from ...upstream.wire import Classified
from ...values import UNSET, Json, compact, dig
from ..arguments.redaction import shortened
from ..call import Call
from .envelope import Envelope, pagination
from .links import Link, packed
from .select import apply_select

_MARK_LENGTH = 8
_LATEST_MARKS = 8
_ARGUMENT_BYTES_IN_LINK = 600
_CIRCLE = "The vendor's pages go round in a circle, so rows may be missing or repeated. Narrow the request."


class Shaper:
    def __init__(self, call: Call, select: str | None = None, arrived_by: Link | None = None) -> None:
        self._call, self._select, self._arrived_by = call, select, arrived_by

    def shape(self, outcome: Reply | Result | Json, arguments: Json) -> Envelope:
        call = self._call
        envelope = Envelope(
            call.name, outcome, call.last_status, call.last_request, notes=call.notes, extra=call.fields
        )
        if isinstance(outcome, Reply):
            envelope.data, envelope.blob = outcome.data, outcome.blob
            envelope.status_code, envelope.request = outcome.status_code, outcome.request
            if outcome.shown_headers:
                envelope.extra = {**call.fields, "headers": outcome.shown_headers}
            self._page_reply(envelope, outcome)
        elif isinstance(outcome, Result):
            envelope.data, envelope.blob = outcome.data, outcome.blob
            self._page_result(envelope, outcome, arguments)
        if envelope.blob and envelope.data is None:
            envelope.data = _summary(envelope.blob)
        if self._select:
            self._apply_select(envelope, self._select)
        return self.fit(envelope)

    def fit(self, envelope: Envelope) -> Envelope:
        server = self._call.server
        return server.parts.fit(envelope, server.max_result_bytes, self.sign_part)

    def _page_reply(self, envelope: Envelope, reply: Reply) -> None:
        if (page := reply.page) is None:
            return
        self._call.note(page.shortfall)
        vendor = self._call.tool.vendor
        if not (page.seen or page.rows or page.next) and vendor and "explain_empty" in vendor.manifest:
            self._call.note(vendor.load(vendor.manifest["explain_empty"])(reply) or "")
        url = None
        if page.next and page.total and page.seen - len(page.rows) >= 2 * page.total:
            # A circle whose cursors never repeat shows only in the count.
            self._call.note(_CIRCLE)
        elif page.next:
            # Only what later pages are judged by; the rest would lengthen a link that a model must copy.
            origin = replace(reply.origin or reply.request, headers={}, json=UNSET, content=None)
            url = self._onward(
                Link(
                    following=packed(page.next),
                    origin=packed(origin),
                    seen=page.seen,
                    total=page.total,
                    rows_mark=page.mark,
                )
            )
        envelope.pagination = pagination(len(page.rows), page.total, url, bool(page.shortfall or page.next))
        envelope.rows_path = page.rows_path

    def _page_result(self, envelope: Envelope, result: Result, arguments: Json) -> None:
        changes = result.next_arguments
        if changes or result.partial or result.rows is not None:
            url = self._onward(Link(arguments={**arguments, **changes})) if changes else None
            envelope.pagination = pagination(result.rows, result.total, url, result.partial or bool(changes))

    def _onward(self, link: Link) -> str | None:
        """The link to the next page, or None if the list has been there before."""
        before = self._arrived_by or Link()
        marks = [before.marks[n : n + _MARK_LENGTH] for n in range(0, len(before.marks), _MARK_LENGTH)]
        mark = f"{zlib.crc32(compact([link.following, link.arguments])):08x}"
        if mark in marks:
            self._call.note(_CIRCLE)
            return None
        # A link keeps the latest marks, and of the older ones those of pages 1, 2, 4, 8 and so on.
        # That finds a circle of any length, and the link stays short.
        link.pages = before.pages + 1
        if (oldest := link.pages - _LATEST_MARKS) > 0 and oldest.bit_count() > 1:
            del marks[-_LATEST_MARKS]
        link.marks, link.select, link.fields = "".join([*marks, mark]), self._select, self._call.fields
        return self._sign(link)

    def _sign(self, link: Link) -> str:
        call = self._call
        if call.tenant:
            link.tenant, link.account = call.tenant.name, call.tenant.fingerprint
        link.judged_as = sorted(call.judged_as)
        link.call_id = self._arrived_by.call_id if self._arrived_by else call.record.call_id
        link.recorded = shortened(dict(call.record.arguments), _ARGUMENT_BYTES_IN_LINK)
        return call.server.links.sign(link, call.principal.name, call.name)

    def sign_part(self, place: Json) -> str:
        return self._sign(Link(part=place))

    def _apply_select(self, envelope: Envelope, expression: str) -> None:
        try:
            envelope.data, note = apply_select(expression, envelope.data, self._partial_lists(envelope))
            envelope.rows_path = None
            if envelope.pagination and envelope.pagination["rows"] == 0:
                note = ""
        except ToolError as error:
            if not self._call.changes:
                raise
            note = f"The change was made, so do not repeat it; the result is whole because {error.message}"
        self._call.note(note)

    def _partial_lists(self, envelope: Envelope) -> list[list[Json]]:
        """The lists in the data that are only a page of a longer one."""
        page, data = envelope.pagination, envelope.data
        if not page or not (
            page["has_more"] or self._arrived_by or (page["total_rows"] or 0) > (page["rows"] or 0)
        ):
            return []
        if envelope.rows_path:
            found = [dig(data, envelope.rows_path)]
        else:
            # A custom tool says how many rows it has, but not where.
            found = list(data.values()) if isinstance(data, dict) else [data]
        return [rows for rows in found if isinstance(rows, list) and page["rows"] in (None, len(rows))]

    def preview(self, classified: Classified, findings: Json) -> Envelope:
        call, request = self._call, classified.request
        body = None if request.json is UNSET else copy.deepcopy(request.json)
        classified.route.masks.apply(body)
        if request.content is not None:
            body = f"({len(request.content)} bytes)"
        shown = {
            "method": request.method,
            "path": request.path,
            "query": [list(pair) for pair in request.query],
            "headers": dict(request.headers),
            "body": body,
        }
        data = {"dry_run": True, "tier": classified.tier, "request": shown, **findings}
        call.note("Dry run: nothing was changed. This is the first request that would change something.")
        return self.fit(
            Envelope(call.name, call.server.scrubber.value(data), None, request, notes=call.notes)
        )


def _summary(blob: Blob) -> Json:
    return {"media_type": blob.media_type, "size_bytes": len(blob.content), "attached": True}
