"""Validates requests against an OpenAPI 3 document."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files.small_files import read_text
from ..files.yaml_values import Limits, parse_yaml
from .messages import Request

if TYPE_CHECKING:
    from openapi_core import OpenAPI

_ORIGIN = "http://tenant"
_MAX_BYTES = 100_000_000
_LIMITS = Limits(depth=128, aliased_values=10**6, aliased_bytes=10**8)


@cache
def read_document(path: Path) -> dict[str, Any]:
    """A YAML or JSON document, parsed once and shared: copy it before changing it."""
    document: dict[str, Any] = parse_yaml(read_text(path, _MAX_BYTES), str(path), _LIMITS)
    return document


class SpecCheck:
    """Loads openapi-core and the document on first use, so keep one for each document."""

    def __init__(self, source: Path | Mapping[str, Any], base_path: str = "") -> None:
        self._source, self._base_path = source, base_path

    def problems(self, request: Request) -> list[str]:
        """The ways in which the request breaks the document. The tenant checks credentials itself."""
        from openapi_core.testing import MockRequest
        from werkzeug.datastructures import MultiDict

        candidate = MockRequest(
            _ORIGIN,
            request.method,
            request.path,
            args=MultiDict(request.query_items),
            headers=dict(request.headers),
            data=request.body or None,
            content_type=request.headers.get("Content-Type", "application/json"),
        )
        return [_explain(error) for error in self._api.iter_request_errors(candidate)]

    @cached_property
    def _api(self) -> "OpenAPI":
        from openapi_core import Config, OpenAPI

        source = self._source
        document = dict(read_document(source) if isinstance(source, Path) else source)
        document["servers"] = [{"url": _ORIGIN + self._base_path}]
        # A request that fails its security check is not looked at any further.
        document.pop("security", None)
        document["paths"] = {
            path: {key: _without_security(value) for key, value in item.items()}
            for path, item in document["paths"].items()
        }
        # Vendors' documents are seldom valid in every corner, and need not be.
        return OpenAPI.from_dict(document, config=Config(spec_validator_cls=None))  # type: ignore[arg-type]


def _without_security(operation: object) -> object:
    if not isinstance(operation, dict):
        return operation
    return {key: value for key, value in operation.items() if key != "security"}


def _explain(error: BaseException) -> str:
    reasons = getattr(error.__cause__, "schema_errors", ())
    if details := "; ".join(f"{reason.json_path}: {reason.message}" for reason in reasons):
        return f"{getattr(error, 'name', 'body')}: {details}"
    return str(error)
