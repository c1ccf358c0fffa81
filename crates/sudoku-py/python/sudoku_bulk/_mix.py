"""Several datasets as one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._batch import Batch, as_texts
from ._dataset import FEWEST_ENDLESS, Dataset
from ._keywords import spelled
from ._loader import Key, Numbers, numbers

Weight: TypeAlias = float | Mapping[int, float]

# A share is taken for the nearest fraction with a denominator up to this, so 0.1 is a tenth.
_FINEST = 10**10
_LONGEST_PERIOD = 10**15


class Mix(Dataset):
    """The rows of several datasets in fixed shares, as in `Mix([(easy, 3), (hard, 1)])`.

    Each dataset gives its rows in order, and none twice. With 3 and 1, every four rows have one
    hard one, at a random place. The columns are those that all datasets have, and `source`, which
    is the dataset's place in the list. `id`, `group` and `family` are numbered anew, so that no
    two datasets share one. If the sizes differ, boards are texts, and each size is scored apart.

    Args:
        sources: Pairs of a dataset and its weight. For a curriculum, a weight is a `dict` from rows
            of the mix to the weight from there on, such as `{0: 1, 100_000: 3}`.
        n: The number of rows. Without it, the mix ends before any dataset runs out.
        seed: Decides which rows each dataset gets. By default it is that of the first dataset.

    Raises:
        ValueError: If the weights are wrong, or a dataset has too few rows for them or for `n`.
    """

    def __init__(
        self,
        sources: Iterable[tuple[Dataset, Weight]],
        *,
        n: int | str | None = None,
        seed: int | None = None,
    ) -> None:
        pairs = list(sources) if not isinstance(sources, Dataset) else []
        if not pairs or not all(map(_is_pair, pairs)):
            raise TypeError("expected datasets with their weights, as in [(easy, 3), (hard, 1)]")
        self._sources, weights = [data for data, _ in pairs], [weight for _, weight in pairs]
        first, stages = self._sources[0], _stages(weights)
        self._seed = first.seed if seed is None else _native.seed(_text("seed", seed))
        self._mix = _native.Mix(self._seed, stages)
        most = self._mix.rows([len(data._ids) for data in self._sources])
        rows = most if n is None else _native.number("n", _text("n", n))
        if rows > most:
            raise ValueError(f"a dataset runs out after {most:,} rows of the mix, before {rows:,}")
        if n is None and not rows and any(self._sources):
            raise ValueError(
                "a dataset has too few rows for these weights, so the mix would have none; "
                "give it more rows, or use rounder weights"
            )
        lasting = (
            data for data, weight in zip(self._sources, stages[-1][1], strict=True) if weight
        )
        self._ids, never_ends = range(rows), all(data._is_endless for data in lasting)
        self._is_endless = n is None and never_ends and rows >= FEWEST_ENDLESS

        shared = set.intersection(*(set(data.columns) for data in self._sources)) - {"source"}
        self._columns = [*(name for name in first.columns if name in shared), "source"]
        self._size = first.size if all(data.size == first.size for data in self._sources) else None
        self._mixes_sizes, self._has_chats = self._size is None, first._has_chats
        if "prompt" in shared and any(data._has_chats != self._has_chats for data in self._sources):
            raise ValueError(
                'some prompts are chats and others texts; give all layout="trl", or none'
            )
        if not shared - {"id"}:
            raise ValueError("the datasets have no column in common; give them the same columns=")
        self._has_variants = any(data._has_variants for data in self._sources)
        if self._has_variants and not {"fpuzzles", "link"} & shared:
            raise ValueError(
                "the mix would lose the marks of variants; give every dataset the column fpuzzles"
            )
        if self._size is None and any(name.endswith("cells") for name in shared):
            raise ValueError("boards of several sizes can't have a column for each cell")
        self._kind, self._given, self._blank = "mix", [], first._blank
        self._shown = f"{pairs!r}, {'' if n is None else f'n={n!r}, '}seed={self._seed}"

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def _stepped(self, ids: range) -> Batch:
        return self._taken(numbers(ids), len(self._ids), self._is_endless, None)

    def _picked(self, indices: Sequence[Any]) -> Batch:
        ids = np.array([self._ids[self._check(index)] for index in indices], np.uint64)
        return self._taken(ids, len(self._ids), self._is_endless, None)

    def _shuffled(self, places: Numbers, rows: int, is_endless: bool, key: Key) -> Numbers:
        """Each source's rows trade places among themselves, which keeps shares and curricula."""
        (sources, indices), ids = self._mix.seats(places), np.empty_like(places)
        for nth, (data, count) in enumerate(
            zip(self._sources, self._mix.counts(rows), strict=True)
        ):
            own, goes_on = sources == nth, is_endless and count >= FEWEST_ENDLESS
            ids[own] = self._mix.rows_of(
                nth, data._shuffled(indices[own], count, goes_on, (*key, nth))
            )
        return ids

    def _taken(self, indices: Numbers, rows: int, is_endless: bool, key: Key | None) -> Batch:
        (sources, theirs), parts = self._mix.seats(indices), []
        for nth, (data, count) in enumerate(
            zip(self._sources, self._mix.counts(rows), strict=True)
        ):
            own, goes_on = sources == nth, is_endless and count >= FEWEST_ENDLESS
            parts.append(data._taken(theirs[own], count, goes_on, key and (*key, nth)))
        # Where each row is when the parts lie end to end.
        places = np.argsort(np.argsort(sources, kind="stable"))
        columns: dict[str, Any] = {
            "id": indices.astype(np.int64),
            "source": sources.astype(np.int64),
        }
        for name in set(self._columns) - set(columns):
            columns[name] = self._merged([part[name] for part in parts], places)
            if name in ("group", "family"):
                columns[name] = columns[name] * len(parts) + columns["source"]
        batch = self._batch({name: columns[name] for name in self._columns})
        if self._mixes_sizes:
            # Rows that were picked from one source have its size.
            sizes = {parts[nth].size for nth in np.unique(sources)}
            batch.size = next(iter(sizes)) if len(sizes) == 1 else None
            batch._mixes_sizes = batch.size is None
        return batch

    def _merged(self, parts: list[Any], places: Any) -> Any:  # noqa: ANN401
        if self._size is None:
            parts = [
                as_texts(it, self._blank) if getattr(it, "ndim", 1) > 1 else it for it in parts
            ]
        if isinstance(parts[0], np.ndarray):
            return np.concatenate(parts)[places]
        values = [value for part in parts for value in part]
        return [values[place] for place in places.tolist()]


def _is_pair(given: object) -> bool:
    return isinstance(given, tuple | list) and len(given) == 2 and isinstance(given[0], Dataset)


def _text(keyword: str, value: object) -> str:
    return spelled("grids", {keyword: value})[0][1]


def _stages(weights: list[Weight]) -> list[tuple[int, list[int]]]:
    """Each row from which other weights hold, with those as whole numbers."""
    plans = [weight if isinstance(weight, Mapping) else {0: weight} for weight in weights]
    for row, weight in (point for plan in plans for point in plan.items()):
        if not isinstance(row, Integral) or not isinstance(weight, Real):
            raise TypeError("a weight is a number, or a dict from rows' numbers to weights")
        if not (0 <= row < 2**63 and 0 <= weight < math.inf):
            raise ValueError(f"a weight can't be {weight} from row {row}")
    if not all(0 in plan for plan in plans):
        raise ValueError("a dict of weights needs one for row 0, as in {0: 0, 100_000: 1}")
    stages, current = [], [0.0] * len(plans)
    for row in sorted({row for plan in plans for row in plan}):
        current = [plan.get(row, old) for plan, old in zip(plans, current, strict=True)]
        stages.append((int(row), _whole(current)))
    return stages


def _whole(weights: list[float]) -> list[int]:
    # Printed, a float of any width is the decimal that was meant.
    exact = [Fraction(str(weight + 0)) for weight in weights]
    shares = [(weight / (sum(exact) or 1)).limit_denominator(_FINEST) for weight in exact]
    period = min(math.lcm(*(share.denominator for share in shares)), _LONGEST_PERIOD)
    return [round(share * period) for share in shares]
