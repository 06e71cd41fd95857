"""The compiled part of ``hotelling_pca``, and the start of the ``hotelling`` program."""

import signal
import sys

from . import native


def main() -> int:
    """Run the program on this process's arguments, and return its exit status."""
    # Python's own handler would hold Ctrl-C back until the program had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.program(["hotelling", *sys.argv[1:]])
