"""The functions that answer one board or many."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import BoardsLike, Size
from ._sources import table


def solve(
    puzzles: BoardsLike, *, size: Size = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """Each puzzle's solution, or all zeros where it has none or several.

    The result has the shape of `puzzles`, in which a text counts as a row of all its cells. `size`
    is 4, 6, 9 (the default), 12 or 16, or for tall boxes "3x2" or "4x3". f-puzzles' JSON and
    links state their own, and are solved by all their rules. A large board or a variant on which
    the search gives up gets zeros too.
    """
    given = table(puzzles, size).boards
    return _native.solve(given.sized, threads).reshape(given.outer + given.inner)


def count(
    puzzles: BoardsLike, limit: int = 1000, *, size: Size = None, threads: int | None = None
) -> Any:  # noqa: ANN401
    """Each puzzle's number of solutions, or `limit` if it has more.

    A limit of 2 is the fastest test for a single solution. One puzzle gives an `int`, and many an
    array of int64. A large board or a variant on which the search gives up gets -1.
    """
    if operator.index(limit) < 1:
        raise ValueError("the limit must be at least 1")
    given = table(puzzles, size).boards
    return _one_each(_native.count(given.sized, min(limit, 2**63 - 1), threads), given.outer)


def rate(puzzles: BoardsLike, *, threads: int | None = None) -> Any:  # noqa: ANN401
    """Each puzzle's difficulty on Sudoku Explainer's scale, such as 7.2.

    It is at most 11.9, and NaN if the puzzle has no single solution. A variant is an error.
    One puzzle gives a `float`, and many an array of float64.
    """
    given = table(puzzles, None).boards
    return _one_each(_native.rate(given.sized, threads), given.outer)


def canonical(
    puzzles: BoardsLike, *, size: Size = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """The minlex form of each classic board, which equivalent ones share, in the same shape."""
    given = table(puzzles, size).boards
    return _native.canonical(given.sized, threads).reshape(given.outer + given.inner)


def _one_each(numbers: NDArray[Any], outer: tuple[int, ...]) -> object:
    return numbers.reshape(outer) if outer else numbers.item()
