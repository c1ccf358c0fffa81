"""Anyone's data: reading it, auditing it, and scoring answers to it."""

import json
import math
import os
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._boards import BoardsLike, Size, side_of, with_givens
from ._dataset import Dataset
from ._sources import Listed, Table, field, is_path, several, size_of, table

Data: TypeAlias = BoardsLike | Dataset
File: TypeAlias = str | os.PathLike[str]
# A name, a side if there is one, and a source.
_Named: TypeAlias = tuple[str, str | None, object]
_Answers: TypeAlias = list[Any] | NDArray[Any]
_Shape: TypeAlias = tuple[int, ...] | None
_Reading: TypeAlias = tuple[str | None, str | None]
# The columns that tell which rows belong together.
_NAMES = ("id", "group", "family")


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
    them; a row without a solution has zeros there. If there are variants, `puzzle` has only the
    givens, and `fpuzzles` each whole puzzle. A damaged row raises `ValueError` with its line.

    Args:
        split: Which split to read, such as "test". A folder that holds several is refused without
            it, since their rows together would put the test set into training.
        size: 4, 6, 12, 16, "3x2" or "4x3", unless the boards are 9×9, or the file or its
            manifest gives it.
        column: The column or JSON key that holds the boards, if it isn't that of the puzzles.
        keep: Further columns, which come as texts.
    """
    kept = [keep] if isinstance(keep, str) else list(keep)
    wanted = ["group", "family", *kept]
    found, size, has_variants = _native.read(path, split, column, wanted, size_of(size))
    if missing := [name for name in kept if name not in found]:
        raise ValueError(f'{os.fspath(path)} has no column "{missing[0]}"')
    return Batch(with_givens(found, has_variants), size=int(size) if size.isdigit() else size)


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
    made = [each for *_, each in sources if isinstance(each, Dataset)]
    rules = [dict(each._given).get("split-by", "both") for each in made if each._kind == "puzzles"]
    tables = [
        None if is_path(each, side_of(size)) else table(each, size, column) for *_, each in sources
    ]
    # Unless puzzles state another size, a file may yet do so.
    size = size or min({each.boards.size for each in tables if each} - {"9"}, default=None)
    given = list(map(_audited, sources, tables))
    text = _native.audit(given, column, (size, split_by, rules), ratings, ignore_groups, threads)
    report: dict[str, Any] = json.loads(text)
    return report


def score(
    puzzles: Data,
    predictions: object,
    *,
    size: Size = None,
    per_row: bool = False,
    by: str | Sequence[object] | None = None,
    k: int | Iterable[int] | None = None,
    against: object = None,
    numbers: Literal["digits", "tokens", "labels"] | None = None,
    reasoning_tag: str | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Judges a model's answers by the rules, and returns the keys of `sudoku-bulk score --json`.

    In the intervals, rows that share a `group`, a `family`, an `id` or a puzzle are one draw.

    Args:
        puzzles: One board or many, a batch, a data frame, or a dataset with a length. Variants
            are judged by all their rules.
        predictions: One for each puzzle, in order: a board, a raw reply, a chat's messages, or
            a list of such samples, each of which is a row of the report.
            One without a board of the right length is `malformed`, and never an error.
        size: 4, 6, 12, 16, "3x2" or "4x3", unless the boards are 9×9 or know their size.
        per_row: Return each row's verdict instead, as a `Batch`, or for one puzzle as a `dict`.
            Its `solved` and `blank_accuracy` serve as rewards. If puzzles have several samples,
            `row` and `sample` say which each verdict is for.
        by: A column of `puzzles` or of ours, or a label for each row, to break the score down by.
        k: Numbers of samples, such as `[1, 8]`. Adds `pass_at`, keyed by k, and `majority`.
        against: Another model's predictions. Adds its score under `against`, with the paired
            `difference` and its interval.
        numbers: Whether arrays hold digits, an HRM trainer's tokens or labels from 0. Unless told,
            they show it themselves, except that with `per_row` a text is always digits.
        reasoning_tag: The name of tags that hold thoughts, unless they are usual ones like "think".
    """
    given, reading = table(puzzles, size), (numbers, _native.checked_tag(reasoning_tag))
    size = given.boards.size
    outer, cells = given.boards.outer, side_of(size) ** 2
    ours = _answers(predictions, outer, cells)
    for name, value in {"by": by, "k": k, "against": against}.items():
        if per_row and value is not None:
            raise ValueError(f"{name} is about the whole score, so it can't be used with per_row")
    if per_row:
        return _verdicts(given, *ours, reading, threads)
    if not (by is None or isinstance(by, str)):
        given, by = Table(given.boards, {**given.others, "label": by}), "label"
    rows = (given.with_texts(*_NAMES, by), size)
    theirs = None if against is None else (*rows, *_answers(against, outer, cells), reading)
    listed = k.split(",") if isinstance(k, str) else k if isinstance(k, Iterable) else [k]
    ks = [] if k is None else list(map(str, listed))
    text, doubts = _native.score((*rows, *ours, reading), theirs, by, ks, threads)
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    report: dict[str, Any] = json.loads(text, object_hook=_with_numbered_passes)
    return report


def answers(
    replies: object,
    puzzles: Data | None = None,
    *,
    size: Size = None,
    numbers: Literal["digits", "tokens", "labels"] | None = None,
    reasoning_tag: str | None = None,
) -> NDArray[np.uint8]:
    """The boards that `score` reads in a model's replies, with zeros where it finds none.

    The shape is N×81, or N×k×81 if each reply is a list of k samples, or 81 for a single reply.

    Args:
        replies: One or many, in any form that `score` takes.
        puzzles: Those that were asked. A reply that names only the blanks' digits needs them.
        size: 4, 6, 12, 16, "3x2" or "4x3", unless the boards are 9×9 or the puzzles give it.
        numbers: As for `score`.
        reasoning_tag: As for `score`.
    """
    asked, reading = puzzles, (numbers, _native.checked_tag(reasoning_tag))
    if asked is None:
        replies = list(replies) if isinstance(replies, Iterator) else replies
        cells = side_of(size) ** 2
        asked = np.zeros((*_outer_shape(replies, cells), cells), np.uint8)
    given = table(asked, size)
    outer, cells = given.boards.outer, side_of(given.boards.size) ** 2
    answered, are_lists, _ = _one_by_one(given, *_answers(replies, outer, cells), reading)
    found, samples = _native.boards_read(answered, are_lists, puzzles is not None)
    if len({*samples}) > 1:
        raise ValueError("the replies have unequal numbers of samples; pass them as one flat list")
    return found.reshape(*outer, *{*samples} - {1}, cells)


def _outer_shape(replies: object, cells: int) -> tuple[int, ...]:
    """How many replies these are, or () for a single one."""
    if isinstance(replies, str | bytes | Mapping) or not isinstance(replies, Collection):
        return ()
    is_chat = all(isinstance(each, Mapping) and "role" in each for each in replies)
    is_chat = is_chat and any(each["role"] != "assistant" for each in replies)
    is_board = cells in (len(replies), len(replies) ** 2)
    is_board = is_board and not isinstance(field(replies, cells), str)
    return () if is_chat or is_board else (len(replies),)


class _Passes(dict[str, float | None]):
    """The keys of JSON are texts, but k is a number, so both find their value."""

    def __getitem__(self, k: object) -> float | None:
        return super().__getitem__(str(k))

    def __contains__(self, k: object) -> bool:
        return super().__contains__(str(k))

    def get(self, k: object, default: Any = None, /) -> Any:  # noqa: ANN401
        return super().get(str(k), default)


def _with_numbered_passes(score: dict[str, Any]) -> dict[str, Any]:
    return {**score, "pass_at": _Passes(score["pass_at"])} if "pass_at" in score else score


def _one_by_one(
    given: Table, answers: _Answers, sizes: _Shape, reading: _Reading
) -> tuple[Any, list[bool] | None, bool]:
    """The rows, which of their answers may be lists of samples, and whether all are texts."""
    are_lists, are_replies = None, False
    if isinstance(answers, list):
        are_lists = [isinstance(answer, Listed) for answer in answers]
        are_replies = all(isinstance(answer, str) for answer in answers)
    numbers, tag = reading
    reading = "digits" if are_replies and numbers is None else numbers, tag
    return (given.with_texts(), given.boards.size, answers, sizes, reading), are_lists, are_replies


def _verdicts(
    given: Table, answers: _Answers, sizes: _Shape, reading: _Reading, threads: int | None
) -> dict[str, Any]:
    """A reply's reward mustn't depend on the other replies, nor may any of them be an error."""
    answered, are_lists, are_replies = _one_by_one(given, answers, sizes, reading)
    columns, doubt = _native.verdicts(answered, are_lists, threads)
    if doubt and not are_replies:
        raise ValueError(doubt)
    if doubt and len(columns["solved"]) > 1:
        warnings.warn(doubt, stacklevel=3)
    right, blanks = columns["right_blanks"], columns["blanks"]
    share = np.where(blanks, right / np.maximum(blanks, 1), columns["solved"])
    verdicts = Batch({**columns, "blank_accuracy": share})
    return verdicts if given.boards.outer or "sample" in verdicts else verdicts.rows()[0]


def _audited(named: _Named, held: Table | None) -> tuple[Any, Any, Any, Any]:
    name, side, source = named
    if held is None:
        return source, side, None, None
    run = (source.seed, dict(source._given).get("only")) if isinstance(source, Dataset) else None
    return name, side, held.with_texts(*_NAMES), run


def _answers(predictions: object, outer: tuple[int, ...], cells: int) -> tuple[_Answers, _Shape]:
    """A row for each puzzle, and its shape if the rows are those of an array."""
    rows = math.prod(outer)
    if not outer and not _are_several(predictions, cells):
        return [field(predictions, cells)], None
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
    answers = [field(each, cells) for each in predictions]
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
