"""Batches by the number of their step."""

import operator
import sys
from collections.abc import Iterator
from typing import Protocol, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._keywords import spelled

Numbers: TypeAlias = NDArray[np.uint64]
Key: TypeAlias = tuple[int, ...]
"""What an order or a transform is drawn by: a seed, an epoch, and the source's place in any mix."""


class _Rows(Protocol):
    """What a loader needs of a dataset."""

    _ids: range
    _is_endless: bool

    def _shuffled(self, places: Numbers, rows: int, is_endless: bool, key: Key) -> Numbers: ...
    def _taken(self, indices: Numbers, rows: int, is_endless: bool, key: Key | None) -> Batch: ...


class Loader:
    """The batches of a training run. `steps[k]` is a `Batch` that depends on nothing but `k`.

    So it can be iterated, pickled, and given to `DataLoader(steps, batch_size=None)` with any
    number of workers. Make one with `Dataset.loader`. This class's own constructor is internal.
    """

    def __init__(
        self,
        data: _Rows,
        size: int,
        *,
        shuffle: bool,
        transform: bool,
        epochs: int | None,
        shard: tuple[int, int] | str | None,
        start: int,
        drop_last: bool,
        seed: int,
    ) -> None:
        self._data, self._shuffles, self._transforms = data, bool(shuffle), bool(transform)
        texts = dict(spelled("grids", {"seed": seed, "shard": "1/1" if shard is None else shard}))
        self._seed, self._is_endless = _native.seed(texts["seed"]), epochs is None
        size = min(_whole("a batch's size", size, 1), sys.maxsize)
        self._epoch = _native.Steps(len(data._ids), size, texts["shard"], bool(drop_last))
        if not self.steps_per_epoch and (data._ids or self._is_endless):
            raise ValueError(f"{len(data._ids):,} rows are too few for a step")
        epochs = sys.maxsize if epochs is None else _whole("epochs", epochs, 0)
        steps = min(epochs * self.steps_per_epoch, sys.maxsize)
        if _whole("start", start, 0) > steps:
            raise ValueError(f"start={start:,} is past the end: there are {steps:,} steps")
        self._steps = range(start, steps)

    def __repr__(self) -> str:
        end = "" if self._is_endless or self._data._is_endless else self._steps.stop
        return f"<Loader of the steps {self._steps.start}..{end} of {self._data!r}>"

    @property
    def steps_per_epoch(self) -> int:
        """How many steps it takes for every row to come once, over all shards."""
        return self._epoch.per_epoch

    def __len__(self) -> int:
        """The steps from `start` on. Without an end, they are as many as a length can be."""
        return len(self._steps)

    def __getitem__(self, index: SupportsIndex) -> Batch:
        if isinstance(index, bool) or not hasattr(index, "__index__"):
            raise TypeError("a loader takes the number of one step; to skip steps, use start=")
        index = operator.index(index)
        if index < 0 and (self._is_endless or self._data._is_endless):
            raise IndexError("the loader is endless, so it has no last step to count back from")
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index:,} among {len(self):,}")
        epoch, step = divmod(self._steps[index], self._epoch.per_epoch)
        data, key = self._data, (self._seed, epoch)
        rows, is_endless = len(data._ids), data._is_endless
        indices = numbers(range(*self._epoch.places(step)))
        if self._shuffles:
            indices = data._shuffled(indices, rows, is_endless, key)
        return data._taken(indices, rows, is_endless, key if self._transforms else None)

    def __iter__(self) -> Iterator[Batch]:
        return map(self.__getitem__, range(len(self)))


def numbers(some: range) -> Numbers:
    """As an array. `arange` would count them in floating point."""
    steps = np.arange(len(some), dtype=np.int64)
    if len(some) > 1 and some.step != 1:
        steps *= some.step
    steps += some.start if some else 0
    return steps.view(np.uint64)


def _whole(name: str, given: SupportsIndex, least: int) -> int:
    if isinstance(given, bool) or not hasattr(given, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {given!r}")
    if operator.index(given) < least:
        raise ValueError(f"{name} must be at least {least}, not {given}")
    return operator.index(given)
