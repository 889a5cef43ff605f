"""JSON log lines on stderr. Stdout belongs to the protocol."""

import io
import json
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from datetime import UTC, datetime
from typing import Any

from .scrubbing import Scrubber

MAX_WAITING_BYTES = 4_000_000
_FLUSH_SECONDS = 2
_GATHER_SECONDS = 0.02

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class JsonFormatter(logging.Formatter):
    def __init__(self, scrubber: Scrubber) -> None:
        super().__init__()
        self._scrubber = scrubber

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return self._scrubber.text(json.dumps(line, default=str))


def start_logging(level: str, scrubber: Scrubber) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(scrubber))
    # Libraries stay at WARNING: below it they log whole URLs and messages, unmasked.
    logging.basicConfig(level=max(logging.WARNING, logging.getLevelNamesMapping()[level]), handlers=[handler])
    for name in ("watchword", "watchword_vendors"):
        logging.getLogger(name).setLevel(level)


class _StderrQueue(io.RawIOBase):
    """Writes to stderr from a thread, so that a reader who stalls holds up nobody else."""

    name = "<stderr>"

    def __init__(self) -> None:
        self.lost_lines = 0
        self._unreported = 0
        self._waiting: list[bytes] = []
        self._size = 0
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        data = bytes(data)
        with self._changed:
            if self._size + len(data) > MAX_WAITING_BYTES:
                self._count_lost(data)
            else:
                self._waiting.append(data)
                self._size += len(data)
                self._changed.notify_all()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="stderr", daemon=True)
                self._thread.start()
        return len(data)

    def wait_until_written(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._size, _FLUSH_SECONDS)

    def _count_lost(self, data: bytes) -> None:
        lines = data.count(b"\n")
        self.lost_lines += lines
        self._unreported += lines

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                batch, self._waiting = b"".join(self._waiting), []
            unwritten = _write_to_stderr(batch)
            with self._changed:
                self._size -= len(batch)
                self._count_lost(unwritten)
                if self._unreported and not unwritten:
                    notice, self._unreported = _loss_notice(self._unreported), 0
                    self.write(notice)
                self._changed.notify_all()
            # A busy server then wakes this thread once for many lines, and not for each.
            time.sleep(_GATHER_SECONDS)


def _write_to_stderr(data: bytes) -> bytes:
    """Returns what could not be written."""
    while data:
        try:
            data = data[os.write(2, data) :]
        except BlockingIOError:
            time.sleep(0.05)
        except OSError:
            break
    return data


def _loss_notice(lines: int) -> bytes:
    message = f"{lines} log lines were lost, because stderr did not take them in time"
    record = logging.makeLogRecord({"name": __name__, "levelname": "ERROR", "msg": message, "lost": lines})
    return f"{JsonFormatter(Scrubber()).format(record)}\n".encode()


_queue = _StderrQueue()
_queued_stderr = io.TextIOWrapper(_queue, "utf-8", "backslashreplace", line_buffering=True)


@contextmanager
def non_blocking_stderr() -> Iterator[None]:
    """In this block, nothing written to `sys.stderr` waits. Lines that do not fit are dropped and counted."""
    try:
        with redirect_stderr(_queued_stderr):
            yield
    finally:
        flush_stderr()


def flush_stderr() -> None:
    """Waits briefly for queued lines to be written."""
    _queued_stderr.flush()
    _queue.wait_until_written()


def lost_lines() -> int:
    return _queue.lost_lines
