"""Several rows, a column at a time."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._notebook import as_html

if TYPE_CHECKING:
    import datasets
    import pandas
    import polars
    import pyarrow


class Batch(dict[str, Any]):
    """A `dict` from the columns' names to their values.

    Boards are uint8 arrays with a column for each cell, such as N×81, and 0 for a blank. Whole
    numbers are int64, ratings are float64, texts are lists of `str`, and conversations are lists of
    messages. In a table, boards are texts, as in a Parquet file.
    """

    _mixes_sizes = False

    def __init__(
        self, columns: Mapping[str, Any], blank: str = ".", size: int | str | None = None
    ) -> None:
        super().__init__(columns)
        self._blank = blank
        self.size = size
        """That of its boards, as `size=` takes it, if it is known."""

    def rows(self) -> list[dict[str, Any]]:
        """A `dict` for each row, with plain Python numbers."""
        columns = [
            values.tolist() if isinstance(values, np.ndarray) and values.ndim == 1 else values
            for values in self.values()
        ]
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a pandas data frame."""
        import pandas

        return pandas.DataFrame(self._flat())

    def to_polars(self) -> "polars.DataFrame":
        """The rows as a polars data frame."""
        import polars

        return polars.DataFrame(self._flat(), nan_to_null=True)

    def to_arrow(self) -> "pyarrow.Table":
        """The rows as an Arrow table."""
        import pyarrow

        def column(values: Any) -> "pyarrow.Array":  # noqa: ANN401
            # Without a text to go by, Arrow would give the column no type.
            are_texts = isinstance(values, list) and all(value is None for value in values)
            return pyarrow.array(values, "string" if are_texts else None, from_pandas=True)

        return pyarrow.table({name: column(values) for name, values in self._flat().items()})

    def to_huggingface(self) -> "datasets.Dataset":
        """The rows as a Hugging Face dataset in memory."""
        import datasets

        return datasets.Dataset(self.to_arrow())

    def _repr_html_(self) -> str | None:
        return as_html(self, self.size)

    def _flat(self) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for name, values in self.items():
            if not isinstance(values, np.ndarray) or values.ndim == 1:
                flat[name] = values
            elif name.endswith("cells"):
                prefix = name.removesuffix("cells")
                lines = range(1, math.isqrt(values.shape[1]) + 1)
                names = [f"{prefix}r{row}c{column}" for row in lines for column in lines]
                flat.update(zip(names, np.ascontiguousarray(values.T), strict=True))
            else:
                flat[name] = as_texts(values, self._blank)
        return flat


def as_texts(boards: NDArray[Any], blank: str) -> list[str]:
    """Each board on a line."""
    marks = (blank + "123456789ABCDEFG").encode().ljust(256, b"?")
    text = boards.astype(np.uint8, copy=False).tobytes().translate(marks).decode()
    cells = boards.shape[1]
    return [text[at : at + cells] for at in range(0, len(text), cells)]
