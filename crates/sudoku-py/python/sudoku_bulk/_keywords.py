"""Keywords as the texts that the table of options reads, which alone says what they mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np

from . import _native


@dataclass(frozen=True, repr=False)
class Source:
    """Files, or else boards as lines of text, under the names that the compiled part takes."""

    pairs: list[tuple[str, str]]

    def __repr__(self) -> str:
        return "..."


def table(kind: str) -> dict[str, tuple[str, str]]:
    """For each keyword of such rows, the option's name and what stands for its value."""
    options = _native.keywords(kind)
    if kind == "puzzles":
        options["layout"] = ("layout", "LAYOUT")
        options["source"] = options.pop("from")
    return options


def spelled(kind: str, keywords: Mapping[str, object]) -> list[tuple[str, str]]:
    """The names and values of options for each keyword that isn't None."""
    options, pairs = table(kind), list[tuple[str, str]]()
    for keyword, value in keywords.items():
        if isinstance(value, Source):
            pairs += value.pairs
        elif value is not None:
            name, form = options[keyword]
            pairs.append((name, _spell(keyword, form, value)))
    return pairs


def _spell(keyword: str, form: str, value: object) -> str:
    """`form` is what stands for the value in the help, such as `N|A..B,…`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        if keyword == "rating":
            return str(value if value % 1 else float(value))
        return str(value if value % 1 else int(value))  # type: ignore[call-overload]
    if isinstance(value, Mapping) and "=" in form:
        return ",".join(f"{key}={_spell(keyword, '', each)}" for key, each in value.items())
    if isinstance(value, tuple) and ".." in form:
        if len(value) != 2:
            raise ValueError(f"a tuple is a range, so it has two ends; use {keyword}={list(value)}")
        return "..".join("" if end is None else _spell(keyword, "", end) for end in value)
    if isinstance(value, tuple | list) and "/" in form:
        return "/".join(_spell(keyword, "", number) for number in value)
    if isinstance(value, list | tuple | range | np.ndarray) and ",…" in form and "=" not in form:
        return ",".join(_spell(keyword, form, each) for each in value)
    raise TypeError(f"{keyword}= can't be of type {type(value).__name__}")
