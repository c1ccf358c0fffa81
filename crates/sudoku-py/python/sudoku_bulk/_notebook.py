"""A batch as a notebook shows it."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from . import _native
from ._boards import Givens, Size, is_missing

_MOST_BOARDS = 12
# The best first. Only the first two hold a variant's marks.
_BOARDS = ("fpuzzles", "link", "puzzle", "puzzle_cells", "grid", "cells", "solution")
_CAPTIONS = ("id", "clues", "rating", "difficulty", "depth")


def as_html(batch: Mapping[str, Any], size: Size) -> str | None:
    """Its first rows as boards; or None, for the usual text, if one of them has no board."""
    rows = len(next(iter(batch.values()), ()))
    figures = [_figure(batch, row, size) for row in range(min(rows, _MOST_BOARDS))]
    if not figures or not all(figures):
        return None
    boards = f'<div style="display:flex;flex-wrap:wrap;gap:16px">{"".join(figures)}</div>'
    columns = escape(", ".join(map(str, batch)))
    return f"{boards}<p>Showing {len(figures)} of {rows:,}. Columns: {columns}</p>"


def _figure(batch: Mapping[str, Any], row: int, size: Size) -> str:
    values = {name: batch[name][row] for name in _BOARDS + _CAPTIONS if name in batch}
    board = next((values[name] for name in _BOARDS if not is_missing(values.get(name))), "")
    if isinstance(board, Givens) and "fpuzzles" not in batch:
        return ""
    text = str(board.tolist() if isinstance(board, np.ndarray) else board)
    svg = _native.drawing(text, None if size is None else str(size))
    caption = escape(", ".join(f"{name} {values[name]}" for name in _CAPTIONS if name in values))
    return (
        f'<figure style="margin:0">{svg}<figcaption>{caption}</figcaption></figure>' if svg else ""
    )
