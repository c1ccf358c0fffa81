"""What to make, and the command and files of each shard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# The driver gives these to each shard itself.
_RESERVED = ("-o", "--output", "--shard", "--threads", "--force")
_FILE_OPTIONS = ("--exclude", "--from", "--template-file")
_FORMATS = {"chat": "jsonl", "trl": "jsonl", "verl": "parquet"}
# Scheduling slows down, and file names run out of digits, beyond this.
MAX_SHARDS = 99_999


class JobError(Exception):
    """The dataset cannot be made as asked, or is not what it should be."""


@dataclass(frozen=True)
class Job:
    """One run of sudoku-bulk, cut into shards that are numbered from 1.

    `arguments` are those of the single run, without an output. Their files, `folder` and
    `program` must be the same on every worker. Each shard runs on `threads` threads.
    """

    arguments: Sequence[str]
    folder: Path
    shards: int
    threads: int = 1
    program: str = "sudoku-bulk"

    def __post_init__(self) -> None:
        if not self.arguments or self.arguments[0] not in ("grids", "puzzles"):
            raise JobError("the arguments for sudoku-bulk must start with grids or puzzles")
        if not 1 <= self.shards <= MAX_SHARDS:
            raise JobError(f"the number of shards must be from 1 to {MAX_SHARDS:,}")
        if self._value("--seed") is None:
            raise JobError("give --seed: without it, every shard would draw its own")
        for option in _RESERVED:
            if self._value(option) is not None:
                raise JobError(f"leave {option} out of the arguments for sudoku-bulk")
        if not re.fullmatch(r"[\w.]+", self._format()):
            raise JobError(f"{self._format()!r} is not a format")
        # Workers need not share our working directory.
        object.__setattr__(self, "folder", Path(self.folder).absolute())
        object.__setattr__(self, "arguments", _with_absolute_paths(self.arguments))
        if Path(self.program).name != self.program:
            object.__setattr__(self, "program", str(Path(self.program).absolute()))

    def output(self, shard: int) -> Path:
        """The shard's file or, for splits and folder layouts, its folder."""
        suffix = "" if self._writes_folder() else f".{self._format()}"
        return self.folder / f"part-{shard:05}{suffix}"

    def manifest(self, shard: int) -> Path:
        """The shard's manifest, which exists once it is complete."""
        output = self.output(shard)
        if self._writes_folder():
            return output / "manifest.json"
        return output.with_name(f"{output.name}.manifest.json")

    def journal(self, shard: int) -> Path:
        """The shard's journal, which exists while it is begun and unfinished."""
        output = self.output(shard)
        if self._writes_folder():
            return output / "dataset.resume"
        return output.with_name(f"{output.name}.resume")

    def command(self, shard: int) -> list[str]:
        """The command that starts the shard, continues it, or checks that it is finished."""
        flags = [flag for flag in ("--resume", "--quiet") if flag not in self.arguments]
        return [
            self.program,
            *(argument for argument in self.arguments if argument != "-q"),
            *flags,
            f"--shard={shard}/{self.shards}",
            f"--threads={self.threads}",
            f"--output={self.output(shard)}",
        ]

    def _format(self) -> str:
        return self._value("--format") or _FORMATS.get(self._value("--layout") or "", "csv")

    def _writes_folder(self) -> bool:
        has_splits = self._value("--split") is not None and self._value("--only") is None
        return has_splits or self._value("--layout") in ("hrm", "hf")

    def _value(self, option: str) -> str | None:
        """What follows `option`, after a space or an equals sign, or None if it is absent."""
        for argument, following in zip(self.arguments, [*self.arguments[1:], ""], strict=True):
            name, equals, value = argument.partition("=")
            if name == option:
                return value if equals else following
        return None


def _with_absolute_paths(arguments: Sequence[str]) -> Sequence[str]:
    words = list(arguments)
    for index, argument in enumerate(arguments):
        option, equals, value = argument.partition("=")
        if index > 0 and arguments[index - 1] in _FILE_OPTIONS:
            words[index] = str(Path(argument).absolute())
        elif equals and option in _FILE_OPTIONS:
            words[index] = f"{option}={Path(value).absolute()}"
    return arguments if words == list(arguments) else words
