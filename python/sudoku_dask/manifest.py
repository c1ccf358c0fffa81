"""Shards' manifests, and the check that they add up to one dataset."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .job import JobError


@dataclass(frozen=True)
class Span:
    """The rows of one file. `split` is empty for a dataset without splits."""

    split: str
    first_id: int
    rows: int


@dataclass(frozen=True)
class Manifest:
    """What the driver needs from a manifest."""

    stream_version: int
    arguments: tuple[str, ...]  # without --shard
    shard: str
    spans: tuple[Span, ...]

    @classmethod
    def read(cls, path: Path) -> "Manifest":
        """Reads a manifest that sudoku-bulk has already accepted."""
        fields = json.loads(path.read_bytes())
        arguments = fields["arguments"]
        shard = "1/1"
        if "--shard" in arguments:
            at = arguments.index("--shard")
            shard = arguments[at + 1]
            del arguments[at : at + 2]
        spans = (
            Span(file.get("split", ""), file["first_id"], file["rows"])
            for file in fields["files"]
            if file.get("rows")
        )
        # A layout may spread the same rows over several files.
        return cls(fields["stream_version"], tuple(arguments), shard, tuple(dict.fromkeys(spans)))


def count_rows(manifests: Sequence[Manifest]) -> int:
    """The rows of all shards, which must be those of one run, in order, with no gap or overlap."""
    first = manifests[0]
    next_id: dict[str, int] = {}
    for number, manifest in enumerate(manifests, start=1):
        if manifest.shard != f"{number}/{len(manifests)}":
            raise JobError(f"part {number} of {len(manifests)} holds shard {manifest.shard}")
        if (manifest.stream_version, manifest.arguments) != (first.stream_version, first.arguments):
            raise JobError(f"shards 1 and {number} were made by different commands or releases")
        for span in manifest.spans:
            expected = next_id.get(span.split, span.first_id)
            if span.first_id != expected:
                raise JobError(f"shard {number} goes on at row {span.first_id}, not {expected}")
            next_id[span.split] = span.first_id + span.rows
    return sum(span.rows for manifest in manifests for span in manifest.spans)
