"""Keeps the limit on a reply's size while recording. vcrpy would read and unpack a reply of any size."""

import io
import zipfile
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import httpcore

from ..authoring.stand_in_patterns import SCRUBBED
from ..errors import ToolError
from ..upstream.replies.expected import is_json
from ..upstream.replies.parsing import TEXT_TYPES, as_utf8
from ..upstream.transport import MAX_REPLY_BYTES, charset_of
from ..values import Json

_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def _check_size(size: int) -> None:
    if size > MAX_REPLY_BYTES:
        message = f"The reply is over the limit of {MAX_REPLY_BYTES:,} bytes. Ask for fewer rows."
        raise ToolError(message, "response_too_large")


class _LimitedStream:
    def __init__(self, stream: Any) -> None:
        self._stream, self.aclose = stream, stream.aclose

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            _check_size(size := size + len(chunk))
            yield chunk


@contextmanager
def limited_replies() -> Iterator[None]:
    """Stops reading a reply at the limit, in the layer below the one that vcrpy patches."""
    send = httpcore.AsyncHTTP11Connection.handle_async_request

    async def send_limited(connection: Any, request: httpcore.Request) -> httpcore.Response:
        response = await send(connection, request)
        response.stream = _LimitedStream(response.stream)
        return response

    with patch.object(httpcore.AsyncHTTP11Connection, "handle_async_request", send_limited):
        yield


def decompressed(response: Json) -> Json:
    """A recorded response with no `Content-Encoding`. A body that cannot be unpacked is left out."""
    headers = {name.lower(): values for name, values in response["headers"].items()}
    body = response["body"]["string"]
    codings = ",".join(headers.get("content-encoding", ())).lower().replace(",", " ").split()
    try:
        for _ in (coding for coding in codings if coding != "identity" and body):
            body = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(body, MAX_REPLY_BYTES + 1)
            _check_size(len(body))
        headers.pop("content-encoding", None)
    except zlib.error:
        body = SCRUBBED.encode()
    return response | _in_utf8(headers, body)


def _in_utf8(headers: dict[str, list[str]], body: bytes) -> Json:
    """Secrets and addresses are looked for in UTF-8, so text is recorded in that."""
    label = headers.get("content-type", [""])[0]
    kind = label.partition(";")[0].strip().lower()
    if TEXT_TYPES.match(kind) and not is_archive(body):
        text = as_utf8(body, charset_of(label))
        text = text.decode(errors="replace").encode() if is_json(kind) else text
        if text != body and label:
            headers = headers | {"content-type": [f"{kind}; charset=utf-8"]}
        body = text
    return {"headers": headers, "body": {"string": body}}


def is_archive(body: bytes) -> bool:
    return body.startswith(b"PK\x03\x04")


def repacked(archive: bytes, change: Callable[[bytes], bytes], rename: Callable[[str], str]) -> bytes:
    """A ZIP archive with each file changed. An archive inside it, like one that is damaged, is left out."""
    result = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(result, "w") as target:
            _check_size(sum(entry.file_size for entry in source.infolist()))
            for entry in source.infolist():
                with source.open(entry) as file:
                    content = file.read(entry.file_size)
                content = SCRUBBED.encode() if is_archive(content) else change(content)
                target.writestr(zipfile.ZipInfo(rename(entry.filename)), content)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        return SCRUBBED.encode()
    return result.getvalue()
