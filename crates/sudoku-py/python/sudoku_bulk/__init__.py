"""Endless, reproducible, leak-free Sudoku datasets, as arrays that are never stored.

>>> import sudoku_bulk as sb
>>> train = sb.Puzzles(seed=42, clues=(22, 35), split={"train": 98, "test": 2}, only="train")
>>> batch = train[:4096]
>>> bool((sb.solve(batch["puzzle"]) == batch["solution"]).all())
True
"""

from ._native import __version__

__all__ = [
    "Batch",
    "Dataset",
    "Game",
    "Grids",
    "Loader",
    "Mix",
    "Puzzles",
    "__version__",
    "answers",
    "audit",
    "canonical",
    "compute_score",
    "count",
    "rate",
    "read",
    "reward",
    "score",
    "solve",
    "transform",
]

# The programs start through this file, and shouldn't wait for numpy, or even for `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._answers import canonical, count, rate, solve
    from ._batch import Batch
    from ._dataset import Dataset
    from ._game import Game
    from ._judging import answers, audit, read, score
    from ._loader import Loader
    from ._mix import Mix
    from ._recipes import Grids, Puzzles
    from ._rewards import compute_score, reward
    from ._transform import transform
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _answers, _game, _judging, _loader, _mix, _recipes, _rewards, _transform

        modules = _answers, _game, _judging, _loader, _mix, _recipes, _rewards, _transform
        found = next(vars(module)[name] for module in modules if name in vars(module))
        globals()[name] = found
        return found

    def __dir__() -> list[str]:
        return __all__
