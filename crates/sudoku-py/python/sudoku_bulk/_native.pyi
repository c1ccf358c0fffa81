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
_Path: TypeAlias = str | PathLike[str]
# Puzzles, answers, stored solutions, and whether numbers are tokens.
_Answered: TypeAlias = tuple[_Boards, _Fields, _Fields, tuple[int, ...] | None, str | None]
# Ids, groups and families.
_Names: TypeAlias = list[list[str]]
# Boards, stored solutions, names, and a dataset's seed and split.
_Source: TypeAlias = _Path | tuple[_Fields, _Fields, _Names, tuple[int, str | None] | None]

@final
class Dataset:
    def __new__(
        cls,
        kind: str,
        given: list[tuple[str, str]],
        classes: NDArray[np.uint64],
        threads: int | None,
    ) -> Dataset: ...
    @property
    def bounds(self) -> tuple[int, int, int]: ...
    @property
    def columns(self) -> list[str]: ...
    @property
    def seed(self) -> int: ...
    @property
    def size(self) -> str: ...
    @property
    def excluded(self) -> list[str]: ...
    def stepped(self, first: int, step: int, rows: int, threads: int | None) -> dict[str, Any]: ...
    def listed(
        self, indices: list[Any], first: int, rows: int, threads: int | None
    ) -> dict[str, Any] | None: ...

def keywords(kind: str) -> dict[str, tuple[str, str]]: ...
def size(size: int | str) -> tuple[str, int]: ...
def solve(boards: _Boards, threads: int | None) -> NDArray[np.uint8]: ...
def classes(
    boards: _Boards, solutions: _Fields, rule: str, threads: int | None
) -> tuple[NDArray[np.uint64], int]: ...
def count(boards: _Boards, limit: int, threads: int | None) -> NDArray[np.int64]: ...
def rate(boards: _Boards, threads: int | None) -> NDArray[np.float64]: ...
def canonical(boards: _Boards, threads: int | None) -> NDArray[np.uint8]: ...
def score(
    answered: _Answered,
    names: _Names,
    by: str | None,
    labels: list[str] | None,
    threads: int | None,
) -> tuple[str, str | None]: ...
def verdicts(
    answered: _Answered, are_lists: list[bool] | None, threads: int | None
) -> dict[str, NDArray[Any]]: ...
def read(
    path: _Path, split: str | None, column: str | None, keep: list[str], size: int | str | None
) -> tuple[dict[str, Any], str]: ...
def audit(
    sources: list[tuple[str, str | None, _Source]],
    column: str | None,
    sizing: tuple[int | str | None, str | None, list[str]],
    ratings: bool,
    ignore_groups: bool,
    threads: int | None,
) -> str: ...
def sudoku(arguments: list[str]) -> int: ...
def sudoku_bulk(arguments: list[str]) -> int: ...
