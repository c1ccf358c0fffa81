"""Keywords as the words of a command line, which alone says what they mean."""

from collections.abc import Mapping
from numbers import Real

import numpy as np

_TAKE_RANGES = ("clues", "rating")
_TAKE_LISTS = (*_TAKE_RANGES, "difficulty", "technique", "columns")


def words(keywords: Mapping[str, object]) -> list[str]:
    """An option for each keyword that isn't None."""
    return [
        f"--{'rows' if name == 'n' else name.replace('_', '-')}={_spell(name, value)}"
        for name, value in keywords.items()
        if value is not None
    ]


def _spell(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        if name == "rating":
            return str(value if value % 1 else float(value))
        return str(value if value % 1 else int(value))  # type: ignore[call-overload]
    if isinstance(value, Mapping) and name in ("split", "borders", "augment"):
        return ",".join(f"{key}={_spell(name, each)}" for key, each in value.items())
    if isinstance(value, tuple) and name in _TAKE_RANGES:
        if len(value) != 2:
            raise ValueError(f"a tuple is a range, so it has two ends; use {name}={list(value)}")
        return "..".join("" if end is None else _spell(name, end) for end in value)
    if isinstance(value, tuple | list) and name == "shard":
        return "/".join(_spell(name, number) for number in value)
    if isinstance(value, list | tuple | range | np.ndarray) and name in _TAKE_LISTS:
        return ",".join(_spell(name, each) for each in value)
    raise TypeError(f"{name} can't be of type {type(value).__name__}")
