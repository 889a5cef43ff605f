"""From what a tool returned to its envelope: paging, `select`, and the size cut."""

import copy
import secrets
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
from .parts import KEY_BYTES, Cut, between_tenants, in_parts, size_limit
from .select import apply_select

_MARK_LENGTH = 8
_LATEST_MARKS = 8
_ARGUMENT_BYTES_IN_LINK = 600
_CIRCLE = "The vendor's pages go round in a circle, so rows may be missing or repeated. Narrow the request."


class Shaper:
    def __init__(self, call: Call, select: str | None = None, arrived_by: Link | None = None) -> None:
        self._call, self._select, self._arrived_by = call, select, arrived_by
        self._whole_message = call.server.config.command.cap_whole_message

    def shape(self, outcome: Reply | Result | Json, arguments: Json) -> Envelope:
        call = self._call
        envelope = Envelope(
            call.name, outcome, call.last_status, call.last_request, notes=call.notes, extra=call.fields
        )
        if isinstance(outcome, Reply):
            envelope.data, envelope.blob = outcome.data, outcome.blob
            envelope.data_is_portable = call.returns_reply_unchanged and not self._select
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
        """The envelope with its tenant's name, or its first part if it is over the size limit."""
        call = self._call
        if envelope.tenant != call.tenant_name:
            envelope = replace(envelope, tenant=call.tenant_name)
        try:
            limit = size_limit(envelope, call.max_result_bytes, self._whole_message)
        except ToolError as error:
            return self._too_large(envelope, error)
        return self.cut(envelope, call.first_part_bytes or limit, limit) if limit else envelope

    def cut(self, envelope: Envelope, first_bytes: int, later_bytes: int = 0) -> Envelope:
        call = self._call
        later_bytes = later_bytes or call.max_result_bytes // (3 if self._whole_message else 1)
        return self._first_part(envelope, in_parts(envelope, first_bytes, later_bytes, self._link_length()))

    def fit_tenants(self, envelope: Envelope) -> Envelope:
        """Like `fit`, for a result for several tenants. It is cut only between them."""
        call = self._call
        if not (limit := size_limit(envelope, call.max_result_bytes, self._whole_message)):
            return envelope
        return self._first_part(envelope, between_tenants(envelope, limit, self._link_length()))

    def part(self, place: Json) -> Envelope:
        return self._call.server.parts.part(self._call.principal.key, place, self._sign_part)

    def _first_part(self, envelope: Envelope, cut: Cut) -> Envelope:
        if len(cut.parts) == 1:
            return envelope
        try:
            return self.part([self._call.server.parts.keep(self._call.principal.key, cut), 0])
        except ToolError as error:
            return self._too_large(envelope, error)

    def _too_large(self, envelope: Envelope, error: ToolError) -> Envelope:
        return replace(Envelope.failed(envelope.tool, error, envelope.request), tenant=envelope.tenant)

    def _link_length(self) -> int:
        return len(self._sign_part([secrets.token_urlsafe(KEY_BYTES), 0]))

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
        link.tenant, link.account = call.tenant_name, call.tenant.fingerprint if call.tenant else 0
        if call.choice.is_several:
            link.tenants = sorted({tenant.label for tenant in call.choice.tenants})
        link.judged_as, link.sources = sorted(call.judged_as), call.sources
        link.call_id = self._arrived_by.call_id if self._arrived_by else call.record.call_id
        link.recorded = shortened(dict(call.record.arguments), _ARGUMENT_BYTES_IN_LINK)
        return call.server.links.sign(link, call.principal.key, call.name)

    def _sign_part(self, place: Json) -> str:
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
        data = {**call.fields, "dry_run": True, "tier": classified.tier, "request": shown, **findings}
        call.note("Dry run: nothing was changed. This is the first request that would change something.")
        return self.fit(
            Envelope(call.name, call.server.scrubber.value(data), None, request, notes=call.notes)
        )


def _summary(blob: Blob) -> Json:
    return {"media_type": blob.media_type, "size_bytes": len(blob.content), "attached": True}
