"""Several rows, a column at a time."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_CELLS = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]


class Batch(dict[str, Any]):
    """A `dict` from the columns' names to their values.

    Boards are uint8 arrays of N×81, with 0 for a blank. Whole numbers are int64, ratings are
    float64, and texts are lists of `str`. In a table, boards are texts, as in a Parquet file.
    """

    def __init__(self, columns: Mapping[str, Any], blank: str = ".") -> None:
        super().__init__(columns)
        self._blank = blank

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
                    each, "string" if isinstance(each, list) else None, from_pandas=True
                )
                for name, each in self._flat().items()
            }
        )

    def _flat(self) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        marks = (self._blank + "123456789").encode().ljust(256, b"?")
        for name, values in self.items():
            if not isinstance(values, np.ndarray) or values.ndim == 1:
                flat[name] = values
            elif name.endswith("cells"):
                names = [name.removesuffix("cells") + cell for cell in _CELLS]
                flat.update(zip(names, np.ascontiguousarray(values.T), strict=True))
            else:
                text = values.astype(np.uint8, copy=False).tobytes().translate(marks).decode()
                flat[name] = [text[at : at + 81] for at in range(0, len(text), 81)]
        return flat
