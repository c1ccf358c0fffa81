"""Keywords as the texts that the table of options reads, which alone says what they mean."""

from collections.abc import Mapping
from numbers import Real

import numpy as np

from . import _native


def table(kind: str) -> dict[str, tuple[str, str]]:
    """For each keyword of such rows, the option's name and what stands for its value."""
    options = _native.keywords(kind)
    if kind == "puzzles":
        options["layout"] = ("layout", "LAYOUT")
    return options


def spelled(kind: str, keywords: Mapping[str, object]) -> list[tuple[str, str]]:
    """An option's name and value for each keyword that isn't None."""
    options = table(kind)
    return [
        (options[keyword][0], _spell(keyword, options[keyword][1], value))
        for keyword, value in keywords.items()
        if value is not None
    ]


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
