"""Boards as people hold them, in the two forms that the compiled part takes."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

BoardsLike: TypeAlias = ArrayLike | list[Any] | Iterator[Any] | Mapping[str, Any]
"""One board or many: texts, nested lists, a table, or integer arrays whose shape ends in a board's,
such as 81 or 9×9. A variant is f-puzzles' JSON as text or a `dict`, a link, or a table's row with
the column `fpuzzles`."""

Size: TypeAlias = int | str | None
"""The rows of a board: 4, 6, 9, 12 or 16; or for tall boxes their rows and columns, "3x2" or "4x3".
Unless a dataset, a manifest or the puzzle says otherwise, 9."""

PUZZLES = ("puzzle", "puzzle_cells")
MIXED_SIZES = (
    "the boards have several sizes, and only one will do here; take each size apart, such as "
    "each source of a mix, or use rewards, which take any"
)
_CELL_COUNTS = {16, 36, 81, 144, 256}
_NO_CELL = 99


class Givens(np.ndarray[Any, np.dtype[np.uint8]]):
    """The givens of variants, which aren't their puzzles. So functions that take puzzles refuse it.

    Its parts and copies are `Givens` too, and whatever is computed from it is a plain array.
    """

    # PyTorch's `DataLoader(batch_size=None)` makes tensors only of this module's types.
    __module__ = "numpy"
    # So that `concatenate` and `stack` keep the type.
    __array_priority__ = 1.0

    def __array_wrap__(self, array: Any, *_: object) -> Any:  # noqa: ANN401
        return array if array.ndim else array[()]

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return _as_givens, (np.asarray(self),)


def _as_givens(cells: NDArray[Any]) -> Givens:
    return cells.view(Givens)


def with_givens(columns: dict[str, Any], has_variants: bool) -> dict[str, Any]:
    """A batch's columns, with the givens of variants marked as such."""
    marked = [name for name in PUZZLES if has_variants and hasattr(columns.get(name), "view")]
    return columns | {name: _as_givens(columns[name]) for name in marked}


def bare(given: BoardsLike) -> BoardsLike:
    """The same boards, unmarked, for where their rules come beside them."""
    if isinstance(given, list | tuple):
        return [np.asarray(each) if isinstance(each, Givens) else each for each in given]
    return np.asarray(given) if isinstance(given, Givens) else given


def refuse_givens(given: object) -> None:
    items = given if isinstance(given, list | tuple) else [given]
    if Givens in set(map(type, items)):
        raise ValueError(
            "these are only the givens of variants, without their rules and marks; "
            'pass the batch, or batch["fpuzzles"]'
        )


def is_fpuzzle(given: object) -> bool:
    """Whether it is f-puzzles' JSON, as text or a `dict`, or a link."""
    if isinstance(given, str):
        return _native.stated_size(given) is not None
    part = given.get("grid") if isinstance(given, Mapping) else None
    for _ in ("row", "cell"):
        part = part[0] if isinstance(part, list | tuple) and part else None
    return isinstance(part, Mapping)


def is_missing(value: object) -> bool:
    """Whether it is a table's empty field."""
    return not value if isinstance(value, str) else str(value) in ("None", "nan", "<NA>")


@dataclass(frozen=True)
class Boards:
    rows: list[str] | NDArray[np.uint8]
    """A board in each."""
    outer: tuple[int, ...]
    """How the boards were arranged: () for a single one."""
    inner: tuple[int, ...]
    """How each one's cells were."""
    size: str

    @property
    def sized(self) -> tuple[list[str] | NDArray[np.uint8], str]:
        return self.rows, self.size


def side_of(size: Size) -> int:
    """The number of rows in a board, which doesn't tell its boxes."""
    return 9 if size is None else _native.size(str(size))[1]


def boards(given: BoardsLike, size: str | None) -> Boards:
    """Without a size, they have the one that the first of them states, or else 9."""
    side, items = side_of(size), list(given) if isinstance(given, Iterator) else given
    refuse_givens(items)
    array = _as_array(items, side)
    if array.dtype.kind == "O":
        return _of_texts(array, size)
    outer, inner = _divide_shape(array.shape, side)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"boards are texts or arrays of integers, not of {array.dtype}")
    cells = array.reshape(-1, side * side)
    if cells.dtype != np.uint8 and cells.size and not 0 <= cells.min() <= cells.max() <= side:
        # As a byte, 257 would pass for 1.
        cells = np.where((cells < 0) | (cells > side), _NO_CELL, cells)
    return Boards(np.ascontiguousarray(cells, np.uint8), outer, inner, size or "9")


def _as_array(given: object, side: int) -> NDArray[Any]:
    """An array of numbers, or else one of objects."""
    if isinstance(given, list | tuple) and not (given and isinstance(given[0], str)):
        try:
            array = np.asarray(given)
        except ValueError:
            raise ValueError(_unevenness(given, side)) from None
    else:
        # As objects, texts aren't copied and padded to the longest.
        array = np.asarray(given, object if isinstance(given, str | list | tuple) else None)
    if array.dtype.kind not in "OSUT" or not array.size:
        return array
    array = array.astype(str if array.dtype.kind == "S" else object).astype(object, copy=False)
    first = array.flat[0]
    if array.ndim and isinstance(first, list | np.ndarray):
        # A data frame's column of lists.
        return _as_array(array.tolist(), side)
    are_cells = (cell is None or isinstance(cell, int | np.integer) for cell in array.flat)
    if _ends_in_a_board(array.shape, side) and all(are_cells):
        return np.array([max(-1, min(int(cell or 0), _NO_CELL)) for cell in array.flat]).reshape(
            array.shape
        )
    return array


def _divide_shape(shape: tuple[int, ...], side: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The part of a shape that counts boards, and the part that is one board."""
    cells = side * side
    if shape == (0,):
        return shape, (cells,)
    if not _ends_in_a_board(shape, side):
        raise ValueError(
            f"boards have {cells} or {side}×{side} cells, so their shape can't be {shape}; "
            "for boards of another size, give size="
        )
    cut = -1 if shape[-1] == cells else -2
    return shape[:cut], shape[cut:]


def _ends_in_a_board(shape: tuple[int, ...], side: int) -> bool:
    return shape[-1:] == (side * side,) or shape[-2:] == (side, side)


def _of_texts(array: NDArray[Any], size: str | None) -> Boards:
    """Each text is a board, or else one of a board's cells or rows."""
    texts = array.ravel().tolist()
    for row, text in enumerate(texts):
        if isinstance(text, str):
            continue
        if is_fpuzzle(text):
            texts[row] = json.dumps(text)
        elif array.ndim and is_missing(text):
            texts[row] = ""
        else:
            raise TypeError(f"row {row}: expected a board's text, not {type(text).__name__}")
    if len(_CELL_COUNTS.intersection(map(len, texts))) > 1:
        bare_texts = (text for text in texts if text.replace(".", "0").isalnum())
        if len(_CELL_COUNTS.intersection(map(len, bare_texts))) > 1:
            raise ValueError(MIXED_SIZES)
    size = size or _native.stated_size(next(filter(None, texts), "")) or "9"
    side = side_of(size)
    cells = side * side
    if _ends_in_a_board(array.shape, side) and all(len(text) == 1 for text in texts):
        joined = list(map("".join, array.reshape(-1, cells)))
        return Boards(joined, *_divide_shape(array.shape, side), size)
    if array.shape[-1:] == (side,) and all(len(text) == side for text in texts):
        return Boards(list(map("".join, array.reshape(-1, side))), array.shape[:-1], (cells,), size)
    return Boards(texts, array.shape, (cells,), size)


def _unevenness(rows: list[Any] | tuple[Any, ...], side: int) -> str:
    shapes = [np.asarray(row, object).shape for row in rows]
    usual = max({*shapes}, key=lambda shape: (_ends_in_a_board(shape, side), shapes.count(shape)))
    for row, shape in enumerate(shapes):
        if shape != usual:
            return f"row {row}: its shape is {shape}, and that of others {usual}"
    return "the rows of a board differ in length"
