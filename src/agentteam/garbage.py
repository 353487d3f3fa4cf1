"""A setting for short processes, which the command line and the hook share."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Keep the garbage collector from running in a process of usual size.

    A command is short and frees next to nothing, yet collecting took a fifth of its time.
    """
    gc.set_threshold(500_000)
    # Python would otherwise collect once more as it exits.
    atexit.register(gc.freeze)
