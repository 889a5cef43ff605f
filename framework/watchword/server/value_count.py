"""Counts the values in a JSON message as it arrives, before parsing makes each one an object."""

MAX_VALUES = 110_000
"""A little above the limit on arguments, so that a model is usually told of that one."""

TOO_MANY_VALUES = f"The message is over the limit of {MAX_VALUES:,} JSON values."


class ValueCount:
    """Counts commas, and arrays and objects that are not empty. Text inside strings does not count."""

    def __init__(self) -> None:
        self.total = 0
        self._in_string = False
        self._open_escape = b""

    def add(self, piece: bytes) -> None:
        piece = (self._open_escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if piece.endswith(b"\\") else b""
        parts = piece.split(b'"')
        syntax = b"s".join(parts[self._in_string :: 2])
        self._in_string ^= len(parts) % 2 == 0
        self.total += sum(map(syntax.count, (b",", b"[", b"{"))) - syntax.count(b"[]") - syntax.count(b"{}")
