"""`Game` as an environment of Gymnasium, which the extra `gymnasium` installs.

Importing this module registers it, as does `gymnasium.make("sudoku_bulk.gym:Sudoku-v0")`.
"""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._boards import Size
from ._game import Game, Hint
from ._recipes import Puzzles
from ._sources import size_of, table

try:
    import gymnasium
except ModuleNotFoundError as error:
    message = "sudoku_bulk.gym needs the package gymnasium: pip install gymnasium"
    raise ModuleNotFoundError(message, name="gymnasium") from error

__all__ = ["SudokuEnv"]

_ROWS_OF_ENDLESS = 10**9


class SudokuEnv(gymnasium.Env[NDArray[np.uint8], Any]):
    """Each episode is a `Game` of a random row, and has that game's rewards and end.

    An observation is the board. The action `cell * side + digit - 1` enters a digit, where cells
    count from 0 in reading order; a text or a hint is played as `Game.step` plays it. The info has
    `row`, `action_mask`, which marks the candidates, `rules`, which states a variant's rules and
    marks in words, and after a step `verdict`.

    Args:
        data: A dataset, a batch or many boards, all of one size. Of an endless dataset, the first
            billion rows are used. The default is `Puzzles(seed=0, only="train", size=size)`.
            Variants need their column `fpuzzles`, or are f-puzzles' JSON or links.
        size: That of the boards, unless they are 9×9, a dataset or a batch.
        lives: The number of mistakes that ends an episode, or `None` if none does.
        reasoning_tag: That of each `Game`, for actions that are texts.
        render_mode: With "ansi", `render` returns the board as text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        data: Any = None,  # noqa: ANN401
        *,
        size: Size = None,
        lives: int | None = 1,
        reasoning_tag: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'the only render_mode is "ansi", not {render_mode!r}')
        self.render_mode, self._lives, self._size = render_mode, lives, size_of(size, data)
        if data is None:
            data = Puzzles(seed=0, only="train", size=size, threads=1)
        if not hasattr(data, "__getitems__"):
            data = table(data, size).boards.rows
        self._data, self._tag = data, reasoning_tag
        try:
            self._rows = len(self._data)
        except TypeError:
            self._rows = _ROWS_OF_ENDLESS
        if not self._rows:
            raise ValueError("the data has no rows")
        self._deal(0)
        self._size, cells = str(self.game.size), self.game.board.size
        self._side = math.isqrt(cells)
        self.observation_space = gymnasium.spaces.Box(0, self._side, (cells,), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(cells * self._side)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Starts a game of a random row, or of the one that `options={"row": 5}` names."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := options.keys() - {"row"}:
            raise ValueError(f'the only option is "row", not {unknown.pop()!r}')
        row = options["row"] if "row" in options else self.np_random.integers(self._rows)
        self._deal(operator.index(row))
        return self.game.board, self._info()

    def step(
        self, action: int | np.integer[Any] | str | Hint
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Plays an action. An episode is never truncated."""
        if not isinstance(action, str | Hint):
            cell, digit = divmod(operator.index(action), self._side)
            if not 0 <= cell < self._side**2:
                raise ValueError(f"actions are from 0 to {self._side**3 - 1}, not {action}")
            action = f"r{cell // self._side + 1}c{cell % self._side + 1}: {digit + 1}"
        board, reward, done, verdict = self.game.step(action)
        return board, reward, done, False, self._info() | {"verdict": verdict}

    def render(self) -> str | None:
        """The board as text, if there is a `render_mode`."""
        return str(self.game) if self.render_mode else None

    def _deal(self, row: int) -> None:
        puzzle = self._data[row]
        try:
            game = Game(puzzle, size=self._size, lives=self._lives, reasoning_tag=self._tag)
        except ValueError as error:
            raise ValueError(f"row {row}: {str(error).removeprefix('row 0: ')}") from None
        if game.solved:
            raise ValueError(f"row {row}: the board is full, so there is nothing to play")
        self._row, self.game = row, game

    def _info(self) -> dict[str, Any]:
        mask = self.game.candidates.ravel().astype(np.int8)
        return {"row": self._row, "action_mask": mask, "rules": self.game.rules}


gymnasium.register("Sudoku-v0", entry_point="sudoku_bulk.gym:SudokuEnv")
