"""A game of several turns."""

import json
import math
import operator
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import Boards, BoardsLike, Size, is_fpuzzle
from ._sources import plain, size_of, table

Verdict: TypeAlias = Literal["right", "solved", "wrong", "illegal", "repeated", "malformed", "over"]

_MOST_LIVES = 2**32 - 1


class Turn(NamedTuple):
    """What `Game.step` returns."""

    board: NDArray[np.uint8]
    reward: float
    done: bool
    verdict: Verdict


@dataclass(frozen=True)
class Hint:
    """The next digit that logic finds. `Game.step` takes it, and `str` gives its `move`."""

    move: str
    """Such as "r1c3: 6"."""
    row: int
    """From 1, as is `column`."""
    column: int
    digit: int
    technique: str
    """The hardest that it takes."""
    reason: str
    """The steps that lead to it, as `sudoku hint` prints them."""

    def __str__(self) -> str:
        return self.move


class Game:
    """A puzzle that a model solves turn by turn, with every move judged at once.

    Each blank that is filled right earns an equal share of 1, and only once. A mistake costs as
    much, and a life. Wrong digits never reach the board. `str(game)` draws it for a prompt,
    followed by the `rules` of a variant.

    Args:
        puzzle: One board with exactly one solution, a dataset's row, a link, or f-puzzles' JSON as
            a text or a `dict`. A variant's row needs its column `fpuzzles` or `link`.
        size: 4, 6, 9, 12, 16, "3x2" or "4x3". Without it, the puzzle shows its own.
        lives: The number of mistakes that ends the game, or `None` if none does.
        reasoning_tag: The name of tags that hold thoughts, unless they are usual ones like "think".
    """

    def __init__(
        self,
        puzzle: BoardsLike,
        *,
        size: Size = None,
        lives: int | None = 1,
        reasoning_tag: str | None = None,
    ) -> None:
        if lives is not None and not 1 <= operator.index(lives) <= _MOST_LIVES:
            raise ValueError(f"lives must be from 1 to {_MOST_LIVES:,}, or None for no limit")
        self._tag, given = _native.checked_tag(reasoning_tag), _boards(puzzle, size)
        if len(given.rows) != 1:
            raise ValueError(f"a game has one puzzle, not {len(given.rows):,}")
        self._episode = _native.Episode(given.sized, lives)

    def step(self, reply: object) -> Turn:
        """Makes the moves of a reply in order, up to its first mistake. No reply is an error.

        It may be a move such as "r1c3: 5", several of them, a whole board, or a model's whole
        text or chat, of which only the answer counts.
        """
        verdict, reward = self._episode.step(_text(reply), self._tag)
        return Turn(self.board, reward, self.done, verdict)

    def hint(self) -> Hint | None:
        """A right move with its reason, or `None` if the puzzle is solved. It changes nothing."""
        if (advice := self._episode.advice()) is None:
            return None
        row, column, digit, symbol, technique, reason = advice
        return Hint(f"r{row}c{column}: {symbol}", row, column, digit, technique, reason)

    def undo(self) -> bool:
        """Takes back the last step and any life that it cost, and tells whether there was one.

        Its reward stands, so its cells earn nothing more. To try a line of play, copy the game.
        """
        return self._episode.undo()

    @property
    def board(self) -> NDArray[np.uint8]:
        """The cells in reading order, with 0 for a blank, as a new array."""
        return self._episode.board()

    @property
    def puzzle(self) -> NDArray[np.uint8]:
        """The board that the game began with."""
        return self._episode.givens()

    @property
    def candidates(self) -> NDArray[np.bool_]:
        """At `[cell, digit - 1]`, whether the cell is blank and the digit clashes with nothing."""
        flat = self._episode.candidates()
        return flat.reshape(-1, round(flat.size ** (1 / 3)))

    @property
    def rules(self) -> str:
        """A variant's further rules and all its marks, in words. A classic puzzle has none."""
        return self._episode.rules()

    @property
    def size(self) -> int | str:
        """What `size=` takes for this board."""
        size = self._episode.size()
        return int(size) if size.isdigit() else size

    @property
    def lives(self) -> int | None:
        """Those that are left."""
        return self._episode.lives()

    @property
    def done(self) -> bool:
        """Whether the puzzle is solved or the lives are spent."""
        return self._episode.is_done()

    @property
    def solved(self) -> bool:
        """Whether the board is full."""
        return self._episode.is_solved()

    @property
    def total_reward(self) -> float:
        """The sum of all rewards so far, which is 1 only after a flawless game."""
        return self._episode.total_reward()

    def __str__(self) -> str:
        line = self._episode.line()
        side = math.isqrt(len(line))
        board = "\n".join(" ".join(line[at : at + side]) for at in range(0, len(line), side))
        return f"{board}\n\n{self.rules}".rstrip()

    def _repr_svg_(self) -> str:
        return self._episode.svg()

    def __repr__(self) -> str:
        return f"<Game {self._episode.line()}, size={self.size!r}, lives={self.lives}>"

    def __copy__(self) -> "Game":
        other = object.__new__(type(self))
        vars(other).update(vars(self), _episode=self._episode.copy())
        return other

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episode": self._episode.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _episode=_native.Episode.load(state["_episode"]))


def _boards(puzzle: object, size: Size) -> Boards:
    """At the size that is given, or else that they state, or else that their cells show."""
    size = size_of(size, puzzle)
    if size is None:
        # An error comes again below, unless the size was its cause.
        with suppress(ValueError):
            given = table(puzzle, None).boards
            if any(map(is_fpuzzle, given.rows[:1])):
                return given
    return table(puzzle, size or _own_size(puzzle)).boards


def _own_size(puzzle: object) -> str | None:
    row = puzzle if isinstance(puzzle, Mapping) else {"puzzle": puzzle}
    columns = [("puzzle", "puzzle_cells"), ("solution", "cells")]
    given, stored = (next((row[name] for name in names if name in row), "") for names in columns)
    return _native.Episode.size_of(_text(given), _text(stored))


def _text(given: object) -> str:
    """What a file would hold for it, or nothing if it has no such form."""
    if isinstance(given, str | Hint):
        return str(given)
    if isinstance(given, bytes):
        return given.decode(errors="replace")
    try:
        return json.dumps(given, default=plain)
    except (TypeError, ValueError, RecursionError):
        return ""
