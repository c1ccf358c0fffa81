"""The task that a worker runs: one shard, made and verified."""

import logging
import shutil
import subprocess
import time
from dataclasses import dataclass

from .job import Job, JobError
from .manifest import Manifest

# The exit status of sudoku-bulk while another run writes to its output.
_BUSY = 3
_BUSY_PAUSE_SECONDS = 1.0

_log = logging.getLogger(__name__)


class ShardLost(Exception):
    """Something killed sudoku-bulk. Another try continues where it stopped."""


@dataclass(frozen=True)
class Finished:
    """A shard whose files match its manifest."""

    manifest: Manifest
    was_skipped: bool
    warnings: tuple[str, ...] = ()


Outcome = Finished | ShardLost | JobError


def make(job: Job, shard: int) -> Outcome:
    """Brings a shard to completion from whatever state it is in.

    Foreseen failures are returned, since a worker logs a traceback for whatever a task raises.
    """
    try:
        return _make(job, shard)
    except (ShardLost, JobError) as failure:
        return failure
    except OSError as error:
        return JobError(str(error))


def _make(job: Job, shard: int) -> Finished:
    job.folder.mkdir(parents=True, exist_ok=True)
    manifest = job.manifest(shard)
    was_finished = manifest.exists()

    result = _execute(job.command(shard))
    if result.returncode == _BUSY:
        # The run of a worker that died, or that the scheduler gave up on, may still be at it.
        _log.warning("waiting for another run to leave %s", job.output(shard))
    while result.returncode == _BUSY:
        time.sleep(_BUSY_PAUSE_SECONDS)
        result = _execute(job.command(shard))
    _require_success(result)

    # Resuming a finished shard has just compared its hashes.
    if not was_finished:
        _require_success(_execute([job.program, "verify", str(manifest)]))
    # With --quiet, a run that succeeds prints only warnings.
    warnings = tuple(result.stderr.splitlines())
    return Finished(Manifest.read(manifest), was_skipped=was_finished, warnings=warnings)


def _execute(command: list[str]) -> subprocess.CompletedProcess[str]:
    if shutil.which(command[0]) is None:
        raise JobError(f"a worker cannot find {command[0]}; install it there, or give --program")
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
    )


def _require_success(result: subprocess.CompletedProcess[str]) -> None:
    if result.returncode < 0:
        raise ShardLost(f"signal {-result.returncode} ended sudoku-bulk")
    if result.returncode != 0:
        raise JobError((result.stdout + result.stderr).strip().removeprefix("error: "))
