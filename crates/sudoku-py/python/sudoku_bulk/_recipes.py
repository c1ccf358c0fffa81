"""The two kinds of dataset. Each keyword is the option of that name in `sudoku-bulk --help`.

The signatures are spelled out for `help` and type checkers. A test holds them to the table of
options, which is what reads them.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _native
from ._boards import BoardsLike, side_of
from ._dataset import Dataset
from ._keywords import Source
from ._sources import is_path, several, size_of, table

Count: TypeAlias = int | str
"""A number, or a text such as "10M"."""
Names: TypeAlias = str | Sequence[str]
Clues: TypeAlias = int | str | tuple[int, int | None]
Ratings: TypeAlias = float | str | tuple[float | None, float | None]
Excluded: TypeAlias = str | os.PathLike[str] | Dataset | BoardsLike


class Grids(Dataset):
    """Distinct solved grids: the rows of `sudoku-bulk grids`, with the columns `id` and `grid`.

    Args:
        n: The number of rows, not counting transforms. Without it, the dataset is endless, or
            has all rows that exist if those are few, as at 4×4.
        seed: The same seed always gives the same rows. Without it, one is drawn: see `seed`.
        size: The boards' rows and columns: 4, 6, 9 (the default), 12 or 16. For boxes that are
            taller than wide, a box's rows and columns: "3x2" or "4x3".
        only: The split that this dataset is, such as "train", "val" or "test". Splits share no
            class of grids, whatever their seeds and lengths.
        split: The names of all splits, with their sizes. It is needed only where several have
            one role, such as "easy_test" and "hard_test".
        borders: Each split's share of the classes, such as {"train": 80, "test": 20}. By default
            train has 90%, val 8% and test 2%, or at 4×4 and 6×6 50%, 25% and 25%.
        split_by: What splits and `exclude` keep on one side at 4×4 and 6×6: each "class" of
            puzzles, each "solution", or "both" (the default).
        exclude: Files, datasets' folders, boards, batches or datasets with a length, or a list
            of those. No row is equivalent to any board in them.
        method: "uniform" draws from all grids, and "shuffle" rearranges a single one.
        start: The number of the first row.
        shard: (K, N) takes the Kth of N contiguous parts of the rows, K counting from 1.
        augment: How many transforms follow each row, or each row of some splits: {"train": 9}.
        columns: Any of those in `sudoku-bulk grids --help`.
        threads: The most threads that make a batch; all cores by default. No row depends on it.

    Raises:
        ValueError: If the options are wrong, or don't go together.
    """

    def __init__(
        self,
        *,
        n: Count | None = None,
        seed: int | None = None,
        size: int | str | None = None,
        split: Mapping[str, Count] | str | None = None,
        borders: Mapping[str, Count] | str | None = None,
        split_by: str | None = None,
        only: str | None = None,
        exclude: Excluded | Sequence[Excluded] | None = None,
        method: str | None = None,
        start: Count | None = None,
        shard: tuple[int, int] | str | None = None,
        augment: Count | Mapping[str, Count] | None = None,
        columns: Names | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__("grids", _keywords(locals()))


class Puzzles(Dataset):
    """Distinct puzzles, each with one solution: the rows of `sudoku-bulk puzzles`.

    The usual columns are `id`, `puzzle`, `solution` and `clues`. It takes the keywords of `Grids`,
    and these. A tuple is a range with both its ends, and rows take the items of a list in turn.

    Args:
        rules: Further rules for each puzzle, such as "killer" or ["thermo", "arrow"].
            The column `fpuzzles` then holds the whole puzzle, and `puzzle` only its givens.
        density: The percentage of the cells that their marks cover.
        clues: 30, (22, 35) or [25, 30, 35]. Without it, puzzles are minimal.
        symmetry: That of the pattern of clues, such as "half-turn".
        rating: On Sudoku Explainer's scale: 4.2, (7.0, 8.5), (8.0, None) or a list of those.
        difficulty: "easy", "medium", "hard", "expert" or "extreme", or a list of those.
        technique: The hardest technique that a puzzle needs, such as "x-wing", or a list.
        depth: That of trial and error: 0 if singles must be enough, 1 if they must not be, and 2
            for the hardest puzzles.
        per_family: How many rows, all relatives, one search gives for depth 2 or a rating above
            9.0. It is 100 by default.
        source: Files, boards, batches or datasets with a length, whose puzzles take the place of
            ours, in their order. Without `n`, it has them all. `clues` then adds clues, and the
            keywords above filter. Repeats, and puzzles without exactly one solution, are left out.
        column: The column of the source that holds its puzzles, if that isn't plain.
        solutions: 0 for boards without a solution, or (2, None) for boards with several. They have
            no column that needs one solution.
        blank: The mark for a blank in prompts and in tables; "." by default.
        drawing: How the columns `prompt` and `completion` write a board.
        template: Your own prompt, with {board} where the puzzle goes.
        reasoning: The column that comes before the answer in `completion`, such as "steps".
        reasoning_tag: The name of the tags around that reasoning, such as "think".
        system: The message that opens each conversation, as in the column `messages`.
        layout: "trl" gives the columns that TRL's trainers take for reinforcement learning:
            `prompt` as a list of messages, `puzzle` and `solution`.

    Raises:
        ValueError: If the options are wrong, or don't go together. A trial run settles
            whether ratings are within reach, which for rare ones takes a few seconds.
    """

    def __init__(
        self,
        *,
        n: Count | None = None,
        seed: int | None = None,
        size: int | str | None = None,
        rules: Names | None = None,
        density: int | None = None,
        clues: Clues | Sequence[Clues] | None = None,
        symmetry: str | None = None,
        rating: Ratings | Sequence[Ratings] | None = None,
        difficulty: Names | None = None,
        technique: Names | None = None,
        depth: int | None = None,
        per_family: Count | None = None,
        source: Excluded | Sequence[Excluded] | None = None,
        column: str | None = None,
        solutions: int | str | tuple[int, None] | None = None,
        split: Mapping[str, Count] | str | None = None,
        borders: Mapping[str, Count] | str | None = None,
        split_by: str | None = None,
        only: str | None = None,
        exclude: Excluded | Sequence[Excluded] | None = None,
        method: str | None = None,
        start: Count | None = None,
        shard: tuple[int, int] | str | None = None,
        augment: Count | Mapping[str, Count] | None = None,
        columns: Names | None = None,
        blank: str | None = None,
        drawing: str | None = None,
        template: str | None = None,
        reasoning: str | None = None,
        reasoning_tag: str | None = None,
        system: str | None = None,
        layout: Literal["trl"] | None = None,
        threads: int | None = None,
    ) -> None:
        if layout not in (None, "trl"):
            raise ValueError('the one layout here is "trl"; `sudoku-bulk` writes the others')
        super().__init__("puzzles", _with_source(_keywords(locals())))


def _with_source(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords with any source as a `Source`, and with the size that its batches have."""
    if keywords["source"] is None:
        return keywords
    side = side_of(keywords["size"])
    items = several(keywords["source"], side) or [keywords["source"]]
    # A worker may start in another folder.
    files = [("from", str(Path(item).absolute())) for item in items if is_path(item, side)]
    if len(files) == len(items):
        size = keywords["size"] or _native.size_of_files([path for _, path in files])
        return keywords | {"source": Source(files), "size": size}
    if files:
        raise ValueError("a source is files or boards, not both; `read` gives a file's boards")
    size = size_of(keywords["size"], *items)
    lines = (_native.lines(table(item, size, keywords["column"]).boards.sized) for item in items)
    return keywords | {"source": Source([("boards", "".join(lines))]), "size": size, "column": None}


def _keywords(variables: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in variables.items() if name not in ("self", "__class__")}
