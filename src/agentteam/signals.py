"""Signals that ask us to end, handled so that no process of ours is left running."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_Handler = signal.Handlers | Callable[[int, FrameType | None], object]


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """Treat SIGTERM and a closed terminal like Ctrl-C. By default they would skip the clean-up."""
    # Under `nohup` a signal is ignored, and stays so.
    with _handler_replaced(signal.SIG_DFL, signal.default_int_handler):
        yield


@contextmanager
def interrupts_held_back() -> Iterator[None]:
    """Raise an interrupt only after the block, which starts a process and notes how to end it.

    The process runs before `Popen` returns. A signal mask would not do, since it is inherited.
    """
    received: list[int] = []
    with _handler_replaced(signal.default_int_handler, lambda number, _: received.append(number)):
        yield
    if received:
        raise KeyboardInterrupt


@contextmanager
def _handler_replaced(old: _Handler, new: _Handler) -> Iterator[None]:
    """Give `new` to each signal that asks us to end, if its handler is `old`."""
    replaced = []
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == old:
                signal.signal(number, new)
                replaced.append(number)
    try:
        yield
    finally:
        for number in replaced:
            signal.signal(number, old)
