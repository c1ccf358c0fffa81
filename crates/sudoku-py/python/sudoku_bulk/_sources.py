"""Whatever holds boards: a file, an array, or a table with other columns beside them."""

import json
import os
import tempfile
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._boards import (
    MIXED_SIZES,
    PUZZLES,
    Boards,
    Size,
    bare,
    boards,
    is_fpuzzle,
    is_missing,
    refuse_givens,
    side_of,
)

_GRIDS = ("solution", "grid", "cells")


@dataclass(frozen=True)
class Table:
    boards: Boards
    others: Mapping[str, Any]

    def with_texts(self, *names: str | None) -> tuple[Any, Any, dict[str, list[str]]]:
        """The boards, any stored solutions, and those of these columns that it has."""
        stored = [name for name in _GRIDS if name in self.others]
        solutions = boards(self._column(stored[0]), self.boards.size).rows if stored else []
        texts = {
            name: list(map(str, np.asarray(self._column(name), object).tolist()))
            for name in names
            if name is not None and name in self.others
        }
        return self.boards.rows, solutions, texts

    def _column(self, name: str) -> Any:  # noqa: ANN401
        values, rows = self.others[name], len(self.boards.rows)
        values = values if self.boards.outer else [values]
        if len(values) != rows:
            raise ValueError(f"the lengths differ: {rows:,} boards, but {len(values):,} of {name}")
        return values


def size_of(size: Size, *sources: object) -> str | None:
    """The name of the size that was given, which must be that of any datasets among the sources."""
    sized = [each for each in sources if isinstance(each, Batch) or hasattr(each, "__getitems__")]
    if any(getattr(each, "_mixes_sizes", False) for each in sized):
        raise ValueError(MIXED_SIZES)
    own = (getattr(each, "size", None) for each in sized)
    sizes = {_native.size(str(each)) for each in [size, *own] if each is not None}
    names = [name for name, _ in sorted(sizes, key=lambda size: size[::-1])]
    if len(names) > 1:
        raise ValueError(f"the sizes differ: {' and '.join(names)}")
    return next(iter(names), None)


def table(given: Any, size: Size, column: str | None = None) -> Table:  # noqa: ANN401
    """The boards of a dataset, a batch or a data frame and its other columns, or boards alone."""
    size = size_of(size, given)
    if isinstance(given, Mapping) and is_fpuzzle(given):
        return Table(boards(given, size), {})
    if hasattr(given, "__getitems__"):
        given = given[: len(given)]
    is_series = getattr(given, "ndim", None) == 1 and hasattr(given, "to_dict")
    if is_series and any(name in given for name in (*PUZZLES, "fpuzzles", "link")):
        given = given.to_dict()  # A data frame's row.
    is_mapping = isinstance(given, Mapping)
    names = given if is_mapping else getattr(given, "column_names", getattr(given, "columns", ()))
    if column in (None, "", *PUZZLES, "fpuzzles") and (whole := wholes(given, names, size)):
        return Table(whole, {name: given[name] for name in names})
    wanted = [column] if column else [*PUZZLES, *_GRIDS]
    found = [name for name in wanted if name in names]
    if found:
        others = {name: given[name] for name in names if name != found[0]}
        return Table(boards(given[found[0]], size), others)
    if not is_mapping and not 0 < len(names) < side_of(size) ** 2:
        return Table(boards(given, size), {})
    if column:
        raise ValueError(f"no column is named {column}; pass the one with the boards")
    return _as_a_file({name: given[name] for name in names}, size)


def wholes(given: Any, names: Collection[Any], size: str | None) -> Boards | None:  # noqa: ANN401
    """A table's puzzles with their rules, if a column has those. Other rows are classic."""
    name = next((name for name in ("fpuzzles", "link") if name in names), None)
    if name is None:
        return None
    values = given[name]
    is_one_row = isinstance(values, str | Mapping) or not hasattr(values, "__len__")
    items = ["" if is_missing(it) else it for it in ([values] if is_one_row else plain(values))]
    first = next(filter(None, items), None)
    if (items and first is None) or (name == "link" and not is_fpuzzle(first)):
        return None
    whole = boards(values if is_one_row else items, size)
    beside = next((given[name] for name in PUZZLES if name in names), None)
    if beside is None:
        return whole
    givens = boards(bare(beside), whole.size).rows
    if len(givens) != len(whole.rows):
        raise ValueError(f"the lengths of the puzzles and of {name} differ")
    pairs = zip(whole.rows, givens, strict=True)
    rows = [own or (cells if isinstance(cells, str) else str(plain(cells))) for own, cells in pairs]
    whole = replace(whole, rows=rows)
    _native.check_givens(whole.sized, givens)
    return whole


def _as_a_file(columns: Mapping[Any, Any], size: str | None) -> Table:
    """A table with other names than ours, whose boards the reader of files finds."""
    is_one_row = any(isinstance(values, str) for values in columns.values())
    lists = [[values] if is_one_row else plain(values) for values in columns.values()]
    rows = (dict(zip(map(str, columns), row, strict=True)) for row in zip(*lists, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        with path.open("w") as file:
            file.writelines(json.dumps(row, default=plain) + "\n" for row in rows)
        try:
            found, size, has_variants = _native.read(path, None, None, ["group", "family"], size)
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), "the table")) from None
    found = {name: values[0] if is_one_row else values for name, values in found.items()}
    if not has_variants:
        refuse_givens(list(columns.values()))
    puzzles = found.pop("fpuzzles" if has_variants else "puzzle")
    return Table(boards(puzzles, size), {**columns, **found})


def plain(value: object) -> Any:  # noqa: ANN401
    """What JSON can hold of an array, a column or anything else."""
    if isinstance(value, list | tuple):
        return value
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, Sequence) else str(value)


class Listed(str):
    """The JSON of something that was no text."""


def field(given: object, cells: int) -> str | NDArray[np.float64]:
    """One board's numbers as an array, and anything else as the text that a file would hold."""
    if isinstance(given, str):
        return given
    if isinstance(given, bytes):
        return given.decode(errors="replace")
    try:
        array = np.asarray(given)
        if array.dtype.kind in "iuf" and array.size == cells:
            return array.astype(np.float64).ravel()
    except ValueError:
        pass  # Rows of different lengths.
    return Listed(json.dumps(given, default=plain))


def is_path(given: object, side: int) -> TypeGuard[str | os.PathLike[str]]:
    """Whether this names a file. Text does, unless it looks like a puzzle or a piece of one."""
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    cells = "0123456789abcdefg"[: side + 1] + "."
    letters = [mark for mark in given.lower() if mark.isalpha() and mark not in cells + "x"]
    is_piece = len(given) in (1, side) and not given.lower().strip(cells)
    is_board = len(given) >= min(40, side * side) and len(letters) < 2
    is_board = is_board or (len(given) >= 16 and not given.strip("0123456789."))
    return not (is_piece or is_board or is_fpuzzle(given)) or os.path.lexists(given)


def several(given: object, side: int) -> Sequence[object]:
    """The items of a list of sources. Anything else has none, a list of boards included."""

    def is_source(item: object) -> bool:
        shape = getattr(item, "shape", ())
        is_table = any(hasattr(item, name) for name in ("keys", "columns", "__getitems__"))
        holds_boards = len(shape) > 1 and tuple(shape) != (side, side)
        return (is_table and not is_fpuzzle(item)) or holds_boards or is_path(item, side)

    return given if isinstance(given, list | tuple) and all(map(is_source, given)) else ()


def exclusion(
    given: object, threads: int | None, size: Size, rule: str | None
) -> tuple[list[Path], NDArray[np.uint64]]:
    """The files in `exclude`, and the classes of its boards."""
    side, size = side_of(size), size_of(size) or "9"
    items = given if isinstance(given, list | tuple) else [] if given is None else [given]
    files, groups, loose = list[Path](), list[Any](), list[Any]()
    for item in items:
        if is_path(item, side):
            # A worker may start in another folder.
            files.append(Path(item).absolute())
        elif isinstance(item, str | list | tuple | int | np.integer | None):
            loose.append(item)
        else:
            groups.append(item)
    tables = [table(group, size).with_texts() for group in [*groups, *[loose] * bool(loose)]]
    found = [_native.classes(each, size, str(rule or "both"), threads) for each in tables]
    if classless := sum(count for _, count in found):
        message = f"{classless:,} of the boards have no single solution, and exclude nothing"
        warnings.warn(message, stacklevel=4)
    return files, np.unique(np.concatenate([np.zeros(0, np.uint64), *(keys for keys, _ in found)]))
