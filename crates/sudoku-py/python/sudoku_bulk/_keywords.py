"""Keywords as the words of a command line, which alone says what they mean."""

import os
import warnings
from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import boards

_TAKE_RANGES = ("clues", "rating")


def words(keywords: Mapping[str, object]) -> list[str]:
    """An option for each keyword that isn't None."""
    return [
        f"--{'rows' if name == 'n' else name}={_spell(name, value)}"
        for name, value in keywords.items()
        if value is not None
    ]


def _spell(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        if name == "rating":
            return str(value if value % 1 else float(value))
        return str(value if value % 1 else int(value))  # type: ignore[call-overload]
    if isinstance(value, Mapping) and name in ("split", "augment"):
        return ",".join(f"{key}={_spell(name, each)}" for key, each in value.items())
    if isinstance(value, tuple) and name in _TAKE_RANGES:
        if len(value) != 2:
            raise ValueError(f"a tuple is a range, so it has two ends; use {name}={list(value)}")
        return "..".join("" if end is None else _spell(name, end) for end in value)
    if isinstance(value, tuple | list) and name == "shard":
        return "/".join(_spell(name, number) for number in value)
    is_list = isinstance(value, list | tuple | range | np.ndarray)
    if is_list and name in (*_TAKE_RANGES, "difficulty", "technique", "columns"):
        assert isinstance(value, Iterable)
        return ",".join(_spell(name, each) for each in value)
    raise TypeError(f"{name} can't be of type {type(value).__name__}")


def exclusion(given: object, threads: int | None) -> tuple[list[str], NDArray[np.uint64]]:
    """The options for the files in `exclude`, and the classes of its boards."""
    items = given if isinstance(given, list | tuple) else [] if given is None else [given]
    files, groups, loose = list[str](), list[Any](), list[Any]()
    for item in items:
        if is_path(item):
            # A worker may start in another folder.
            files.append(f"--exclude={Path(item).absolute()}")
        elif isinstance(item, Mapping):
            groups.append(board_column(item))
        elif item is given or hasattr(item, "shape") and tuple(item.shape) not in ((9,), ()):
            groups.append(item)
        else:
            loose.append(item)
    rows = [boards(group).rows for group in [*groups, loose]]
    classes = np.concatenate([_native.classes(each, threads) for each in rows])
    if classless := sum(map(len, rows)) - len(classes):
        message = f"{classless:,} of the boards have no single solution, and exclude nothing"
        warnings.warn(message, stacklevel=4)
    return files, np.unique(classes)


def is_path(given: object) -> TypeGuard[str | os.PathLike[str]]:
    """Whether this names a file. Text does, unless it could be a board."""
    return isinstance(given, os.PathLike) or isinstance(given, str) and _is_name(given)


def _is_name(text: str) -> bool:
    is_piece = len(text) in (1, 9) and not text.strip("0123456789.")
    is_board = len(text) >= 40 and sum(map(str.isalpha, text.lower().replace("x", ""))) < 2
    return not (is_piece or is_board) or os.path.lexists(text)


def board_column(batch: Mapping[str, Any]) -> Any:  # noqa: ANN401
    """The puzzles of a batch, or else its grids."""
    for name in ("puzzle", "puzzle_cells", "grid", "solution", "cells"):
        if name in batch:
            return batch[name]
    raise ValueError(f"none of the columns {', '.join(batch)} holds puzzles or grids")
