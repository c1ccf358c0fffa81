"""Shards' manifests, and the check that they add up to one dataset."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .job import Job, JobError

# sudoku-bulk continues a shard of these versions by the rules that began it, and starts none so.
_RELEASED_VERSIONS = (1, 2)


@dataclass(frozen=True)
class Span:
    """The rows of one file. `split` is empty for a dataset without splits."""

    split: str
    first_id: int
    rows: int


@dataclass(frozen=True)
class Manifest:
    """What the driver needs from a manifest."""

    versions: tuple[int, int]  # of the manifest and of the streams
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
        versions = fields["manifest_version"], fields["stream_version"]
        return cls(versions, tuple(arguments), shard, tuple(dict.fromkeys(spans)))


def refuse_mixed_releases(job: Job) -> None:
    """Keeps new shards out of an earlier release's job, since the same options give other rows."""
    shards = range(1, job.shards + 1)
    released = [shard for shard in shards if _version(job, shard) in _RELEASED_VERSIONS]
    if 0 < len(released) < job.shards:
        raise JobError(
            f"version 0.1 began {len(released)} of the {job.shards} shards in {job.folder}, and "
            "this version's rows may not fit theirs; finish the job with sudoku-dask and "
            "sudoku-bulk 0.1, or make all shards anew in another folder"
        )


def _version(job: Job, shard: int) -> object:
    """That of the shard's journal or manifest. None if it has neither, or they are damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError), job.journal(shard).open() as lines:
        return json.loads(lines.readline())["resume_version"]
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(job.manifest(shard).read_bytes())["manifest_version"]
    return None


def count_rows(manifests: Sequence[Manifest]) -> int:
    """The rows of all shards, which must be those of one run, in order, with no gap or overlap."""
    first = manifests[0]
    next_id: dict[str, int] = {}
    for number, manifest in enumerate(manifests, start=1):
        if manifest.shard != f"{number}/{len(manifests)}":
            raise JobError(f"part {number} of {len(manifests)} holds shard {manifest.shard}")
        if (manifest.versions, manifest.arguments) != (first.versions, first.arguments):
            raise JobError(f"shards 1 and {number} were made by different commands or releases")
        for span in manifest.spans:
            expected = next_id.get(span.split, span.first_id)
            if span.first_id != expected:
                raise JobError(f"shard {number} goes on at row {span.first_id}, not {expected}")
            next_id[span.split] = span.first_id + span.rows
    return sum(span.rows for manifest in manifests for span in manifest.spans)
