"""The entry points of `sudoku` and `sudoku-bulk`."""

import os
import signal
import sys

from . import _native


def sudoku() -> int:
    _start_as_a_program()
    return _native.sudoku(["sudoku", *sys.argv[1:]])


def sudoku_bulk() -> int:
    _start_as_a_program()
    return _native.sudoku_bulk(["sudoku-bulk", *sys.argv[1:]])


def _start_as_a_program() -> None:
    """Leaves the process as Rust's runtime would have, and not as Python's has."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Fills any closed standard stream, or a dataset's file would take its place and its messages.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
