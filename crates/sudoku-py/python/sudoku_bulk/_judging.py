"""Anyone's data: reading it, auditing it, and scoring answers to it."""

import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._boards import BoardsLike, Size, side_of
from ._dataset import Dataset
from ._sources import Table, is_path, plain, several, size_of, table

Data: TypeAlias = BoardsLike | Dataset
File: TypeAlias = str | os.PathLike[str]
# A name, a side if there is one, and a source.
_Named: TypeAlias = tuple[str, str | None, Any]


def read(
    path: File,
    *,
    split: str | None = None,
    size: Size = None,
    column: str | None = None,
    keep: str | Sequence[str] = (),
) -> Batch:
    """All rows of a file, or of one split in a folder, in any form that the programs read.

    The boards are under `puzzle`. There are also `solution`, `group` and `family` if the file has
    them; a row without a solution has zeros there. A damaged row raises `ValueError` with its line.

    Args:
        split: Which split to read, such as "test". A folder that holds several is refused without
            it, since their rows together would put the test set into training.
        size: 4, 6, 12, 16, "3x2" or "4x3", unless the boards are 9×9 or a manifest gives it.
        column: The column or JSON key that holds the boards, if it isn't that of the puzzles.
        keep: Further columns, which come as texts.
    """
    kept = [keep] if isinstance(keep, str) else list(keep)
    found, size = _native.read(path, split, column, kept, size)
    return Batch(found, size=int(size) if size.isdigit() else size)


def audit(
    *unnamed: File | Data,
    size: Size = None,
    split_by: Literal["both", "class", "solution"] | None = None,
    column: str | None = None,
    ratings: bool = False,
    ignore_groups: bool = False,
    threads: int | None = None,
    **sides: File | Data | Sequence[File | Data],
) -> dict[str, Any]:
    """Checks for wrong rows, repeats, leaks and bias, as in `audit(train=a, test=b)["passed"]`.

    Each source is a path, boards, a batch, a data frame, or a dataset with a length. A keyword of
    your own names a side, which is one source or a list of them that are no leaks of each other:
    `audit(train=["a.csv", "b.csv"], test=c)`. The result is that of `sudoku-bulk audit --json`,
    where lines count from 1, and the other keywords are its flags.
    """
    sources: list[_Named] = [(f"input {at}", None, each) for at, each in enumerate(unnamed, 1)]
    for side, held in sides.items():
        parts = enumerate(several(held, side_of(size)), 1)
        numbered = [(f"{side} {number}", side, each) for number, each in parts]
        sources += numbered or [(side, side, held)]
    if not sources:
        raise TypeError("audit needs something to check, as in audit(train=a, test=b)")
    size = size_of(size, *(each for *_, each in sources))
    rules = [_option(each, "split-by") or "both" for *_, each in sources if _is_puzzles(each)]
    given: list[_Named] = [
        (os.fspath(each), side, each)
        if is_path(each, side_of(size))
        else (name, side, _audited(each, size, column))
        for name, side, each in sources
    ]
    report: dict[str, Any] = json.loads(
        _native.audit(given, column, (size, split_by, rules), ratings, ignore_groups, threads)
    )
    return report


def score(
    puzzles: Data,
    predictions: object,
    *,
    size: Size = None,
    per_row: bool = False,
    by: str | Sequence[object] | None = None,
    numbers: Literal["digits", "tokens", "labels"] | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Judges a model's answers by the rules, and returns the keys of `sudoku-bulk score --json`.

    In the intervals, rows that share a `group`, a `family`, an `id` or a puzzle are one draw.

    Args:
        puzzles: One board or many, a batch, a data frame, or a dataset with a length.
        predictions: One for each puzzle, in order: a board, a raw reply, a chat's messages, or
            a list of such samples, each of which is a row of the report.
            One without a board of the right length is `malformed`, and never an error.
        size: 4, 6, 12, 16, "3x2" or "4x3", unless the boards are 9×9, a dataset or a batch.
        per_row: Return each row's verdict instead, as a `Batch`, or for one puzzle as a `dict`.
            Its `solved` and `blank_accuracy` serve as rewards. If puzzles have several samples,
            `row` and `sample` say which each verdict is for.
        by: A column of `puzzles` or of ours, or a label for each row, to break the score down by.
        numbers: Whether arrays hold digits, an HRM trainer's tokens or labels from 0. Unless told,
            they show it themselves, except that with `per_row` a text is always digits.
    """
    given = table(puzzles, size)
    answers, sizes = _answers(predictions, given.boards.outer, side_of(given.boards.size) ** 2)
    if per_row and by is not None:
        raise ValueError("by breaks down the whole score, so it can't be used with per_row")
    are_lists = None
    if per_row and isinstance(answers, list):
        are_lists = [isinstance(answer, _Listed) for answer in answers]
        if numbers is None and all(isinstance(answer, str) for answer in answers):
            # A reply's reward mustn't depend on the other replies.
            numbers = "digits"
    answered = (given.boards.sized, answers, given.solutions(), sizes, numbers)
    if per_row:
        verdicts = Batch(_native.verdicts(answered, are_lists, threads))
        right, blanks = verdicts["right_blanks"], verdicts["blanks"]
        share = np.where(blanks, right / np.maximum(blanks, 1), verdicts["solved"])
        verdicts["blank_accuracy"] = share
        return verdicts if given.boards.outer or "sample" in verdicts else verdicts.rows()[0]
    if by is None or isinstance(by, str):
        name, labels = by, given.texts(by)
    else:
        name, labels = "label", Table(given.boards, {"label": by}).texts("label")
    text, warning = _native.score(answered, given.names(), name, labels, threads)
    if warning:
        warnings.warn(warning, stacklevel=2)
    report: dict[str, Any] = json.loads(text)
    return report


def _audited(source: object, size: Size, column: str | None) -> tuple[Any, Any, Any, Any]:
    given = table(source, size, column)
    run = (source.seed, _option(source, "only")) if isinstance(source, Dataset) else None
    return given.boards.rows, given.solutions(), given.names(), run


def _is_puzzles(source: object) -> bool:
    return isinstance(source, Dataset) and source._kind == "puzzles"


def _option(dataset: Dataset, name: str) -> str | None:
    """What a dataset was asked for."""
    return dict(dataset._given).get(name)


class _Listed(str):
    """The JSON of something that was no text."""


def _answers(
    predictions: object, outer: tuple[int, ...], cells: int
) -> tuple[list[Any] | NDArray[Any], tuple[int, ...] | None]:
    """A row for each puzzle, and its shape if the rows are those of an array."""
    rows = math.prod(outer)
    if not outer and not _are_several(predictions, cells):
        return [_answer(predictions, cells)], None
    if 1 < len(getattr(predictions, "columns", ())) < cells:
        raise TypeError("the predictions are a table; pass the column that holds them")
    if hasattr(predictions, "__array__"):
        predictions = array = np.asarray(predictions)
        if outer and array.shape[: len(outer)] == outer and rows:
            array = array.reshape(rows, *array.shape[len(outer) :])
            if array.dtype.kind in "biuf" and array.ndim > 1:
                kind = np.uint8 if array.dtype in (np.uint8, np.bool_) else np.float64
                is_short = array.ndim == 2 and array.shape[1] < 2 * cells
                sizes = None if is_short else array.shape[1:]
                return np.ascontiguousarray(array.reshape(rows, -1), kind), sizes
            predictions = array.tolist()
    if isinstance(predictions, str | bytes | Mapping) or not isinstance(predictions, Iterable):
        raise TypeError(f"expected a prediction for each puzzle, not {type(predictions).__name__}")
    answers = [_answer(each, cells) for each in predictions]
    if len(answers) != rows:
        raise ValueError(f"the lengths differ: {rows:,} puzzles, but {len(answers):,} predictions")
    return answers, None


def _are_several(given: object, cells: int) -> bool:
    """Whether these are predictions, and not the cells, rows or messages of a single one."""
    if isinstance(given, np.ndarray) and given.size > cells and np.isin(given, (0, 1)).all():
        return False  # One-hot.
    items = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(items, list | tuple):
        return False
    return any(isinstance(item, str | list | np.ndarray) and len(item) >= cells for item in items)


def _answer(given: object, cells: int) -> str | NDArray[np.float64]:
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
    return _Listed(json.dumps(given, default=plain))
