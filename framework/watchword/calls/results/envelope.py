"""The one shape of every result."""

from dataclasses import dataclass, field

from ...errors import ToolError
from ...upstream.messages import Blob, Request
from ...values import Json, compact
from .json_safety import portable, strict_json


def pagination(rows: int | None, total: int | None, next_url: str | None, partial: bool = False) -> Json:
    return {
        "rows": rows,
        "total_rows": total,
        "next_page_url": next_url,
        "has_more": partial or bool(next_url),
    }


@dataclass
class Envelope:
    tool: str
    data: Json = None
    status_code: int | None = None
    request: Request | None = None
    pagination: Json = None
    error: ToolError | None = None
    notes: list[str] = field(default_factory=list)
    extra: dict[str, Json] = field(default_factory=dict)
    """More fields beside `data`, such as `affected`."""
    blob: Blob | None = None
    rows_path: str | None = None
    """Where the list is in `data`, if that is known."""
    tenant: str | None = None
    is_part: bool = False
    data_is_portable: bool = False
    """True of a reply's data that nothing has changed, since it was made so as it arrived."""
    _encoding: tuple[dict[str, Json], bytes] | None = field(default=None, init=False, repr=False)

    @classmethod
    def failed(cls, tool: str, error: ToolError, request: Request | None = None) -> "Envelope":
        return cls(tool, error.data, error.status_code, request, error=error)

    @property
    def fields(self) -> dict[str, Json]:
        return self._encoded[0]

    @property
    def json(self) -> bytes:
        return self._encoded[1]

    @property
    def _encoded(self) -> tuple[dict[str, Json], bytes]:
        # Python 3.11's `cached_property` has one lock for all instances, which a worker would hold for long.
        if self._encoding is None:
            fields = self._as_given()
            if (text := strict_json(fields, data_is_portable=self.data_is_portable)) is None:
                text = compact(fields := portable(fields))
            self._encoding = fields, text
        return self._encoding

    def _as_given(self) -> dict[str, Json]:
        request, error = self.request, self.error
        return (
            {
                "success": error is None,
                "status_code": self.status_code,
                "operation_id": self.tool,
                **({"tenant": self.tenant} if self.tenant else {}),
                "request": request
                and {
                    "method": request.method,
                    "path": request.path,
                    "query_keys": sorted({name for name, _ in request.query}),
                    "has_body": request.has_body,
                },
                "data": self.data,
                "pagination": self.pagination,
                "error": error
                and {"message": error.message, "category": error.category, "retryable": error.retryable},
            }
            | self.extra
            | ({"notes": self.notes} if self.notes else {})
        )
