"""Several rows, a column at a time."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Batch(dict[str, Any]):
    """A `dict` from the columns' names to their values.

    Boards are uint8 arrays with a column for each cell, such as N×81, and 0 for a blank. Whole
    numbers are int64, ratings are float64, and texts are lists of `str`. In a table, boards are
    texts, as in a Parquet file.
    """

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

        return pyarrow.table(
            {
                name: pyarrow.array(
                    each,
                    "string"
                    if isinstance(each, list) and not (each and isinstance(each[0], list))
                    else None,
                    from_pandas=True,
                )
                for name, each in self._flat().items()
            }
        )

    def _flat(self) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        marks = (self._blank + "123456789ABCDEFG").encode().ljust(256, b"?")
        for name, values in self.items():
            if not isinstance(values, np.ndarray) or values.ndim == 1:
                flat[name] = values
            elif name.endswith("cells"):
                prefix = name.removesuffix("cells")
                lines = range(1, math.isqrt(values.shape[1]) + 1)
                names = [f"{prefix}r{row}c{column}" for row in lines for column in lines]
                flat.update(zip(names, np.ascontiguousarray(values.T), strict=True))
            else:
                text = values.astype(np.uint8, copy=False).tobytes().translate(marks).decode()
                cells = values.shape[1]
                flat[name] = [text[at : at + cells] for at in range(0, len(text), cells)]
        return flat
