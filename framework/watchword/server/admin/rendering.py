"""From a template to a reply."""

import json
import re
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from ...gate.audit.record import COLUMNS, OUTCOMES, Entry, storable
from ...gate.rules.model import spell_duration
from ...terminal import counted, visible
from ...tiers import TIERS

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_DATE_FIELDS = {"date": r"\d{4}-\d\d-\d\d", "datetime-local": r"\d{4}-\d\d-\d\dT\d\d:\d\d"}
_LINE_LENGTH = 80
_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def html(template: str, values: Mapping[str, object], status: int = 200) -> Response:
    text = _TEMPLATES.get_template(template).render(values)
    return HTMLResponse(text.encode(errors="backslashreplace"), status, HEADERS)


def _span(seconds: float) -> str:
    """Rounded down, so that nobody thinks they have more time than they do."""
    unit, size = next(((unit, size) for unit, size in _UNITS.items() if seconds >= size), ("second", 1))
    return counted(max(0, int(seconds // size)), unit)


def _utc(moment: float | datetime) -> str:
    exact = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    return exact.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")


def _fits(value: str, input_type: str) -> bool:
    """A browser's date field silently drops a value that is written any other way."""
    return not value or re.fullmatch(_DATE_FIELDS[input_type], value) is not None


def _details(entry: Entry) -> dict[str, object]:
    """What a row of Activity has no column for."""
    own = ("arguments", "detail", "tenant", "duration_ms")
    shown = {name: value for name, value in entry.as_json().items() if name in own or name not in COLUMNS}
    return {name: value for name, value in shown.items() if value or name == "affected"}


def _readable_json(value: object) -> str:
    return visible(_laid_out(value, ""))


def _laid_out(value: object, indent: str) -> str:
    """JSON in which whatever fits on a line is on one."""
    text = json.dumps(value, ensure_ascii=False)
    if len(text) <= _LINE_LENGTH or len(indent) > _LINE_LENGTH or not isinstance(value, dict | list):
        return text
    inner = f"{indent}  "
    if isinstance(value, dict):
        items = [f"{_laid_out(key, inner)}: {_laid_out(member, inner)}" for key, member in value.items()]
    else:
        items = [_laid_out(item, inner) for item in value]
    return f"{text[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{text[-1]}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(tiers=TIERS, outcomes=OUTCOMES, counted=counted, now=time.time)
_TEMPLATES.filters.update(
    visible=lambda value: visible(str(value)),
    storable=storable,
    sentence=lambda text: text[:1].upper() + text[1:],
    span=_span,
    duration=spell_duration,
    utc=_utc,
    fits=_fits,
    details=_details,
    readable_json=_readable_json,
)
