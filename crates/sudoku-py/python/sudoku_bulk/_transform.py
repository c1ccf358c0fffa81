"""Boards in other disguises."""

import math
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._boards import (
    Boards,
    BoardsLike,
    Size,
    bare,
    boards,
    is_fpuzzle,
    is_missing,
    side_of,
    with_givens,
)
from ._sources import plain, size_of, wholes

_BOARDS = ("puzzle", "puzzle_cells", "solution", "grid", "cells")


def transform(batch: BoardsLike, *, seed: int | None = None, size: Size = None) -> Any:  # noqa: ANN401
    """Each row under a random transform of its own, which only the seed and its index decide.

    A batch or a data frame gives a new `Batch`, and a single row a `dict`. All boards of a row are
    transformed alike, and the other columns are shared with the original. Boards alone give an
    array of their shape, so one seed keeps arrays of puzzles and of solutions together.

    A variant gets a transform that keeps its rules, so its boards must come in one table with its
    `fpuzzles`. Such puzzles alone give f-puzzles' JSON.

    Raises:
        ValueError: If a column would be wrong afterwards, such as `prompt` or `guesses`.
    """
    size = size_of(size, batch)
    key = str(int.from_bytes(os.urandom(8), "big") if seed is None else operator.index(seed))
    table: Any = batch
    if hasattr(table, "__getitems__"):
        table = table[: len(table)]
    is_mapping = isinstance(table, Mapping) and not is_fpuzzle(table)
    names = table if is_mapping else getattr(table, "column_names", getattr(table, "columns", ()))
    whole = wholes(table, names, size)
    size = whole.size if whole else size
    given = {name: table[name] for name in _BOARDS if name in names}
    found = {name: boards(bare(each) if whole else each, size) for name, each in given.items()}
    found |= {"fpuzzles": whole} if whole else {}
    if not found:
        if is_mapping or 0 < len(names) < side_of(size) ** 2:
            raise ValueError(f"no column has boards under one of the names {', '.join(_BOARDS)}")
        alone = boards(table, size)
        if len(alone.rows) and is_fpuzzle(alone.rows[0]):
            return _disguised({"fpuzzles": alone}, key)["fpuzzles"]
        return _moved(alone, key)
    size = next(iter(found.values())).size
    outer, *other_shapes = {each.outer for each in found.values()}
    if other_shapes:
        raise ValueError(f"the lengths of {' and '.join(found)} differ")
    for name in names:
        if name not in found and _would_be_wrong(name, table[name], len(outer), size):
            raise ValueError(f"the column {name} may be wrong after a transform; leave it out")
    moved = _disguised(found, key) if whole else {name: _moved(found[name], key) for name in found}
    columns = {name: moved[name] if name in moved else table[name] for name in names}
    if not outer:
        return columns
    return Batch(
        columns,
        getattr(table, "_blank", "."),
        getattr(table, "size", size) if isinstance(table, Batch) else size,
    )


def _moved(given: Boards, seed: str) -> NDArray[np.uint8]:
    return _native.transformed(given.sized, seed).reshape(given.outer + given.inner)


def _disguised(found: dict[str, Boards], seed: str) -> dict[str, Any]:
    """The column `fpuzzles` and the boards beside it, all moved alike."""
    whole = found["fpuzzles"]
    others = {name: each for name, each in found.items() if each is not whole}
    sized = [each.sized for each in others.values()]
    texts, cells, has_variants = _native.disguised(whole.sized, sized, seed)
    moved = {
        name: flat.reshape(each.outer + each.inner)
        for (name, each), flat in zip(others.items(), cells, strict=True)
    }
    moved["fpuzzles"] = np.array(texts, object).reshape(whole.outer).tolist()
    return with_givens(moved, has_variants)


def _would_be_wrong(name: object, values: Any, depth: int, size: str) -> bool:  # noqa: ANN401
    """Whether it is one of ours that changes, or has room for a board, as a mask or a reply has."""
    for _ in range(0 if isinstance(values, Mapping) else depth):
        rows = () if values is None else values
        values = next((row for row in rows if not is_missing(row)), None)
    return _room({name: values}) >= side_of(size) ** 2


def _room(value: Any) -> float:  # noqa: ANN401
    """The most cells that one part of it could hold. A key of ours that changes has no limit."""
    value = value.as_py() if hasattr(value, "as_py") else value
    value = plain(value) if hasattr(value, "__array__") else value
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, Mapping):
        changes = any(name in value for name in _native.changed_by_transforms())
        return math.inf if changes else max(map(_room, value.values()), default=0)
    return sum(map(_room, value)) if isinstance(value, Iterable) else 1
