"""The ZIP file in which Hyperautomation exports workflows: one JSON file for each."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable

from watchword import MASK, Json, ToolError

from .arguments import parsed_object

MAX_BYTES = 32_000_000
MAX_FILES = 5000
# The manifest's `secrets` name the same fields, for a workflow that arrives as JSON.
_SECRET_NAME = re.compile(
    r"(password|secret|token|authorization|cookie|api[-_]?key|^curl|^url_identifier)$", re.IGNORECASE
)


def unpack(content: bytes) -> dict[str, Json]:
    """Each file's workflow, by the file's name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise ToolError(
                    f"The ZIP file holds more than the limit of {MAX_FILES:,} files or {MAX_BYTES:,} bytes."
                    " Take fewer workflows at once.",
                    "response_too_large",
                )
            workflows: dict[str, Json] = {}
            for member in members:
                # Two workflows can share a name, and so can their files.
                name = member.filename
                while name in workflows:
                    name = f"{len(workflows)}-{name}"
                with archive.open(member) as file:
                    text = file.read(member.file_size)
                workflows[name] = parsed_object(f"{name[:80]!r} in the ZIP file", text)
            return workflows
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise ToolError("The ZIP file is damaged, encrypted or no ZIP file at all.") from None


def pack(workflows: dict[str, Json]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, workflow in workflows.items():
            archive.writestr(zipfile.ZipInfo(name), json.dumps(workflow, indent=2), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def masked(value: Json, own_secrets: Iterable[str]) -> Json:
    """A copy without passwords, credential headers, secret variables or the server's own keys."""
    if isinstance(value, str):
        for secret in own_secrets:
            value = value.replace(secret, MASK)
        return value
    if isinstance(value, list):
        return [masked(item, own_secrets) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: MASK if _is_secret(key, value) else masked(item, own_secrets) for key, item in value.items()}


def _is_secret(key: str, holder: dict[str, Json]) -> bool:
    if holder[key] in (None, "") or isinstance(holder[key], bool):
        return False
    if key in ("value", "parameter_value"):
        name = holder.get("name") or holder.get("parameter_name")
        return bool(holder.get("is_secret") or _SECRET_NAME.search(str(name)))
    return bool(_SECRET_NAME.search(key))
