from os import PathLike
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Dataset",
    "__version__",
    "audit",
    "canonical",
    "classes",
    "count",
    "keywords",
    "rate",
    "read",
    "score",
    "size",
    "solve",
    "sudoku",
    "sudoku_bulk",
    "verdicts",
]
__version__: str

_Rows: TypeAlias = list[str] | NDArray[np.uint8]
# The rows, and the size of their boards.
_Boards: TypeAlias = tuple[_Rows, str]
_Fields: TypeAlias = _Rows | list[str | NDArray[np.float64]] | NDArray[np.float64]
_Options: TypeAlias = list[tuple[str, str]]
_Path: TypeAlias = str | PathLike[str]
# Boards, stored solutions, and other columns.
_Table: TypeAlias = tuple[_Fields, _Fields, dict[str, list[str]]]
# Puzzles, their size, answers, the shape of one, and what their numbers are.
_Answered: TypeAlias = tuple[_Table, str, _Fields, tuple[int, ...] | None, str | None]
# A name, a side, a table unless the name is a path, and a dataset's seed and split.
_Source: TypeAlias = tuple[_Path, str | None, _Table | None, tuple[int, str | None] | None]

@final
class Dataset:
    def __new__(
        cls, kind: str, given: _Options, classes: NDArray[np.uint64], threads: int | None
    ) -> Dataset: ...
    @property
    def bounds(self) -> tuple[int, int, int]: ...
    @property
    def recipe(self) -> tuple[int, str, list[str]]: ...
    @property
    def excluded(self) -> list[str]: ...
    def stepped(self, first: int, step: int, rows: int, threads: int | None) -> dict[str, Any]: ...
    def listed(
        self, indices: list[Any], first: int, rows: int, threads: int | None
    ) -> dict[str, Any] | None: ...

def keywords(kind: str) -> dict[str, tuple[str, str]]: ...
def size(size: str) -> tuple[str, int]: ...
def solve(boards: _Boards, threads: int | None) -> NDArray[np.uint8]: ...
def classes(
    table: _Table, size: str, split_by: str, threads: int | None
) -> tuple[NDArray[np.uint64], int]: ...
def count(boards: _Boards, limit: int, threads: int | None) -> NDArray[np.int64]: ...
def rate(boards: _Boards, threads: int | None) -> NDArray[np.float64]: ...
def canonical(boards: _Boards, threads: int | None) -> NDArray[np.uint8]: ...
def score(answered: _Answered, by: str | None, threads: int | None) -> tuple[str, str | None]: ...
def verdicts(
    answered: _Answered, are_lists: list[bool] | None, threads: int | None
) -> tuple[dict[str, NDArray[Any]], str | None]: ...
def read(
    path: _Path, split: str | None, column: str | None, keep: list[str], size: str | None
) -> tuple[dict[str, Any], str]: ...
def audit(
    sources: list[_Source],
    column: str | None,
    sizing: tuple[str | None, str | None, list[str]],
    ratings: bool,
    ignore_groups: bool,
    threads: int | None,
) -> str: ...
def sudoku(arguments: list[str]) -> int: ...
def sudoku_bulk(arguments: list[str]) -> int: ...
