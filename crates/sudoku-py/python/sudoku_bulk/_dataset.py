"""Rows by number."""

import operator
import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._boards import with_givens
from ._keywords import spelled
from ._loader import Key, Loader, Numbers
from ._sources import exclusion

if TYPE_CHECKING:
    import datasets

# Iteration starts with one row, since rows may be slow, and doubles up to this.
_MOST_AHEAD = 2048
# A table is built from so many rows at a time, whose texts stay below Arrow's 2 GB.
_TABLE_ROWS = 8192
FEWEST_ENDLESS = 10**10
_ENDLESS = "the dataset is endless, so {}; give it a length with n, such as n=1_000_000"


class Dataset:
    """What `Grids`, `Puzzles` and `Mix` share. Rows are made when asked for; slow ones are kept.

    `data[5]` is one row, as a `dict`. `data[:100]` and `data[[5, 3, 999]]` are a `Batch`, which is
    several times faster a row. Without `n`, a dataset is endless, and has no `len`, unless
    its rows run out, as those of 4×4 do.

    Make one with those three. This class's own constructor is internal.
    """

    _size: int | str | None
    _mixes_sizes = False

    def __init__(self, kind: str, keywords: dict[str, Any]) -> None:
        self._kind, self._threads = kind, keywords["threads"]
        self._takes_all = keywords["n"] is None
        self._blank = "." if keywords.get("blank") is None else str(keywords["blank"]).lower()
        if self._takes_all and keywords["shard"] is not None:
            raise ValueError("to take a shard of a dataset, give it a length with n")
        if keywords["split"] is not None and keywords["only"] is None:
            raise ValueError("choose one of the splits with only, such as only='train'")
        if keywords["seed"] is None:
            keywords["seed"] = int.from_bytes(os.urandom(8), "big")
        rule = "solution" if kind == "grids" else keywords["split_by"]
        excluded = keywords.pop("exclude")
        files, self._classes = exclusion(excluded, self._threads, keywords["size"], rule)
        given = (f"{name}={value!r}" for name, value in keywords.items() if value is not None)
        self._shown = ", ".join([*given, *["exclude=..."] * bool(files or self._classes.size)])
        self._given = spelled(kind, keywords | {"threads": None})
        self._given += [("exclude", str(path)) for path in files]
        self._given += [("rows", "0")] * self._takes_all
        self._open()

    def _open(self) -> None:
        self._source = _native.Dataset(self._kind, self._given, self._classes, self._threads)
        self._excluded = self._source.excluded
        self._seed, size, self._columns = self._source.recipe
        self._size = int(size) if size.isdigit() else size
        self._has_variants = self._source.has_variants
        self._has_chats = ("layout", "trl") in self._given
        start, stop, capacity = self._source.bounds
        if stop > sys.maxsize:
            raise ValueError(f"ids are int64 here, so the rows must end before {sys.maxsize:,}")
        self._ids = range(start, min(capacity, sys.maxsize) if self._takes_all else stop)
        self._is_endless = self._takes_all and capacity >= FEWEST_ENDLESS

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_words" in state:
            self._kind, self._given = _released(vars(self).pop("_words"))
        self._open()
        if self._excluded != state["_excluded"]:
            raise ValueError(
                "a source or an excluded file has changed since the dataset was pickled"
            )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._shown})"

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return self._seed

    @property
    def size(self) -> int | str | None:
        """What `size=` takes for these boards, such as 9 or "3x2"; None for a mix of sizes."""
        return self._size

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def __len__(self) -> int:
        if self._is_endless:
            raise TypeError(_ENDLESS.format("it has no len and can't be shuffled"))
        return len(self._ids)

    def __bool__(self) -> bool:
        return bool(self._ids)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice | Sequence[SupportsIndex] | NDArray[Any]) -> Batch: ...
    def __getitem__(self, index: Any) -> dict[str, Any]:
        if isinstance(index, slice):
            return self._stepped(self._slice(index))
        if isinstance(index, list):
            return self._picked(index)
        if isinstance(index, str):
            raise TypeError(
                f"rows go by number; for a column, use data[:100]['name'], not {index!r}"
            )
        if isinstance(index, int) or getattr(index, "ndim", None) == 0:
            row = self._ids[self._check(index)]
            return self._stepped(range(row, row + 1)).rows()[0]
        return self._listed(index)

    def __getitems__(self, indices: Sequence[SupportsIndex]) -> list[dict[str, Any]]:
        """These rows, made as one batch. PyTorch's DataLoader calls it."""
        return self._listed(indices).rows()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        left, size = self._ids, 1
        while left:
            yield from self._stepped(left[:size]).rows()
            left, size = left[size:], min(2 * size, _MOST_AHEAD)

    def batches(self, size: int) -> Iterator[Batch]:
        """All rows in order, `size` at a time. The last batch may be shorter.

        Every worker of a `DataLoader` would get all of them. To train, use `loader`.
        """
        if operator.index(size) < 1:
            raise ValueError("a batch needs at least one row")
        starts = range(0, len(self._ids), size)
        return (self._stepped(self._ids[start : start + int(size)]) for start in starts)

    def loader(
        self,
        size: int,
        *,
        shuffle: bool = True,
        transform: bool = False,
        epochs: int | None = 1,
        shard: tuple[int, int] | str | None = None,
        start: int = 0,
        drop_last: bool = False,
        seed: int | None = None,
    ) -> Loader:
        """Batches to train on, each of which depends only on the number of its step.

        Args:
            size: The rows in each shard's batch. An epoch's last two batches may have fewer.
            shuffle: Whether each epoch has an order of its own. Endless rows are shuffled a stretch
                at a time, and a `Mix` keeps the order of its sources.
            transform: Whether each epoch disguises each row anew, within its split.
            epochs: How often every row comes, over all shards together; None for no end.
            shard: (K, N) takes the Kth of N parts of every step, K counting from 1.
            start: The number of steps to skip, such as those before a checkpoint.
            drop_last: Whether to leave out an epoch's last rows if they don't fill every batch.
            seed: That of the orders and transforms, if not the dataset's.
        """
        return Loader(
            self,
            size,
            shuffle=shuffle,
            transform=transform,
            epochs=epochs,
            shard=shard,
            start=start,
            drop_last=drop_last,
            seed=self.seed if seed is None else seed,
        )

    def to_huggingface(self) -> "datasets.Dataset":
        """All rows as a Hugging Face dataset in memory, with boards as texts. No cache is used."""
        if self._is_endless:
            raise ValueError(_ENDLESS.format("it fits in no table"))
        import datasets
        import pyarrow

        batches = self.batches(_TABLE_ROWS) if self else [self[:0]]
        return datasets.Dataset(pyarrow.concat_tables([batch.to_arrow() for batch in batches]))

    def _check(self, given: SupportsIndex) -> int:
        if isinstance(given, bool):
            raise TypeError("expected a row's number; for a mask, use numpy.flatnonzero(mask)")
        index, rows = int(operator.index(given)), len(self._ids)
        if index < 0 and self._is_endless:
            raise IndexError(_ENDLESS.format("it has no last row to count back from"))
        if not -rows <= index < rows:
            last = f"the last is {rows - 1:,}" if rows else "the dataset is empty"
            raise IndexError(f"there is no row {index:,}; {last}")
        return index

    def _slice(self, index: slice) -> range:
        ids = self._ids[index]
        if self._is_endless:
            if (index.stop if ids.step > 0 else index.start) is None:
                raise ValueError(_ENDLESS.format("a slice needs an end"))
            self._check(min(index.start or 0, index.stop or 0, 0))
        return ids

    def _batch(self, columns: dict[str, Any]) -> Batch:
        marked = with_givens(columns, True) if self._has_variants else columns
        return Batch(marked, self._blank, self._size)

    def _stepped(self, ids: range) -> Batch:
        first, step = ids[0] if ids else 0, ids.step if len(ids) > 1 else 1
        columns = self._source.stepped(first, step, len(ids), self._threads)
        return self._batch(columns)

    def _listed(self, given: object) -> Batch:
        indices = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(indices, tuple):
            raise TypeError("a dataset has one dimension; for several rows, give a list")
        if not isinstance(indices, Sequence):
            raise TypeError("expected a row's number, a slice, or a list of numbers")
        return self._picked(indices)

    def _picked(self, indices: Sequence[Any]) -> Batch:
        ids = self._ids
        listed = indices if isinstance(indices, list) else list(indices)
        columns = self._source.listed(listed, ids.start, len(ids), self._threads)
        if columns is None:
            # Some count from the end, are of numpy's types, or are wrong.
            return self._picked([self._check(index) % len(ids) for index in indices])
        return self._batch(columns)

    def _shuffled(self, places: Numbers, rows: int, is_endless: bool, key: Key) -> Numbers:
        """The indices at these places of an order of the first `rows` rows."""
        stretch = self._source.stretch_rows if is_endless else rows
        return _native.shuffled(places, rows, stretch, key)

    def _taken(self, indices: Numbers, rows: int, is_endless: bool, key: Key | None) -> Batch:
        """Some of the first `rows` rows, transformed if there is a key."""
        among = None if is_endless else rows
        columns = self._source.taken(indices, self._ids.start, among, key, self._threads)
        return self._batch(columns)


def _released(words: list[str]) -> tuple[str, list[tuple[str, str]]]:
    """The kind and the options that give the rows of a pickle which holds a command line.

    Then the splits' sizes were their borders, puzzles were split by class, and depth 0 was any.
    """
    given = [word[2:].partition("=")[::2] for word in words[1:]]
    usual = [("borders", sizes) for name, sizes in given if name == "split"]
    usual += [("split-by", "class")] * (words[0] == "puzzles")
    kept = [pair for pair in given if pair[0] != "threads" and pair != ("depth", "0")]
    return words[0], usual + kept
