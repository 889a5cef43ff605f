"""Signals, handled in a way that Windows has too: it lacks SIGHUP and `loop.add_signal_handler`."""

import asyncio
import signal
from collections.abc import Callable


def on_signal(name: str, act: Callable[[], None]) -> None:
    if number := getattr(signal, name, None):
        loop = asyncio.get_running_loop()
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(act))


def on_stop_signal(act: Callable[[], None]) -> None:
    on_signal("SIGINT", act)
    on_signal("SIGTERM", act)
