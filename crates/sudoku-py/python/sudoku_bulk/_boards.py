"""Boards as people hold them, in the two forms that the compiled part takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

BoardsLike: TypeAlias = ArrayLike | list[Any] | Iterator[Any] | Mapping[str, Any]
"""One board or many: texts, nested lists, integer arrays that end in 81 or 9×9, or a table."""


@dataclass(frozen=True)
class Boards:
    rows: list[str] | NDArray[np.uint8]
    """A board in each."""
    outer: tuple[int, ...]
    """How the boards were arranged: () for a single one."""
    inner: tuple[int, ...] = (81,)
    """How each one's cells were."""


def boards(given: BoardsLike) -> Boards:
    array = _as_array(list(given) if isinstance(given, Iterator) else given)
    if array.dtype.kind == "O":
        return _of_texts(array)
    outer, inner = _divide_shape(array.shape)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"boards are texts or arrays of integers, not of {array.dtype}")
    cells = array.reshape(-1, 81)
    if cells.dtype != np.uint8 and cells.size and not 0 <= cells.min() <= cells.max() <= 9:
        # As a byte, 257 would pass for 1.
        cells = np.where((cells < 0) | (cells > 9), 10, cells)
    return Boards(np.ascontiguousarray(cells, np.uint8), outer, inner)


def _as_array(given: object) -> NDArray[Any]:
    """An array of numbers, or else one of objects."""
    if isinstance(given, list | tuple) and not (given and isinstance(given[0], str)):
        try:
            array = np.asarray(given)
        except ValueError:
            raise ValueError(_unevenness(given)) from None
    else:
        # As objects, texts aren't copied and padded to the longest.
        array = np.asarray(given, object if isinstance(given, str | list | tuple) else None)
    if array.dtype.kind not in "OSUT" or not array.size:
        return array
    array = array.astype(str if array.dtype.kind == "S" else object).astype(object, copy=False)
    first = array.flat[0]
    if array.ndim and isinstance(first, list | np.ndarray):
        # A data frame's column of lists.
        return _as_array(array.tolist())
    are_cells = (cell is None or isinstance(cell, int | np.integer) for cell in array.flat)
    if _ends_in_a_board(array.shape) and all(are_cells):
        return np.array([max(-1, min(int(cell or 0), 10)) for cell in array.flat]).reshape(
            array.shape
        )
    return array


def _divide_shape(shape: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The part of a shape that counts boards, and the part that is one board."""
    if shape == (0,):
        return shape, (81,)
    if not _ends_in_a_board(shape):
        raise ValueError(f"boards have 81 or 9×9 cells, so their shape can't be {shape}")
    cut = -1 if shape[-1] == 81 else -2
    return shape[:cut], shape[cut:]


def _ends_in_a_board(shape: tuple[int, ...]) -> bool:
    return shape[-1:] == (81,) or shape[-2:] == (9, 9)


def _of_texts(array: NDArray[Any]) -> Boards:
    """Each text is a board, or else one of a board's cells or rows."""
    texts = array.ravel().tolist()
    for row, text in enumerate(texts):
        if isinstance(text, str):
            continue
        if array.ndim and str(text) in ("None", "nan", "<NA>"):
            # A table's empty field.
            texts[row] = ""
        else:
            raise TypeError(f"row {row}: expected a board's text, not {type(text).__name__}")
    if _ends_in_a_board(array.shape) and all(len(text) == 1 for text in texts):
        return Boards(list(map("".join, array.reshape(-1, 81))), *_divide_shape(array.shape))
    if array.shape[-1:] == (9,) and all(len(text) == 9 for text in texts):
        return Boards(list(map("".join, array.reshape(-1, 9))), array.shape[:-1])
    return Boards(texts, array.shape)


def _unevenness(rows: list[Any] | tuple[Any, ...]) -> str:
    shapes = [np.asarray(row, object).shape for row in rows]
    usual = max({*shapes}, key=lambda shape: (_ends_in_a_board(shape), shapes.count(shape)))
    for row, shape in enumerate(shapes):
        if shape != usual:
            return f"row {row}: its shape is {shape}, and that of others {usual}"
    return "the rows of a board differ in length"
