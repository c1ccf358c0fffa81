"""Runs a job's shards on a cluster until every one is finished."""

import logging
from collections import Counter
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, Future, KilledWorker, as_completed

from . import shard
from .job import Job, JobError
from .manifest import count_rows, refuse_mixed_releases

DEFAULT_RETRIES = 3

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Summary:
    """A complete and verified dataset. `skipped` counts the shards that were already finished."""

    rows: int
    skipped: int
    manifests: list[Path]


def run(client: Client, job: Job, *, retries: int = DEFAULT_RETRIES) -> Summary:
    """Makes the shards that are missing, and verifies the whole.

    Dask moves the shards of a dead worker by itself. A shard whose process is killed, or that Dask
    gives up on, is tried `retries` more times. Anything else raises `JobError` at once.
    """
    refuse_mixed_releases(job)
    running: dict[Future[shard.Outcome], int] = {}
    arrivals = as_completed(loop=client.loop)
    losses: Counter[int] = Counter()
    finished: dict[int, shard.Finished] = {}
    warned: set[str] = set()

    def submit(number: int) -> None:
        future = client.submit(shard.make, job, number, pure=False)
        running[future] = number
        arrivals.add(future)

    try:
        for number in range(1, job.shards + 1):
            submit(number)
        for future in arrivals:
            number = running.pop(future)
            outcome = _collect(future)
            if isinstance(outcome, JobError):
                raise JobError(f"shard {number}: {outcome}")
            if isinstance(outcome, shard.Finished):
                finished[number] = outcome
                for warning in sorted(set(outcome.warnings) - warned):
                    _log.warning("shard %d: %s", number, warning)
                warned.update(outcome.warnings)
                _log.info("shard %d is finished (%d of %d)", number, len(finished), job.shards)
                continue
            losses[number] += 1
            if losses[number] > retries:
                raise JobError(f"shard {number} was lost too often: {outcome}")
            _log.warning("shard %d was lost, and will be continued: %s", number, outcome)
            submit(number)
    finally:
        client.cancel(list(running))

    numbers = sorted(finished)
    return Summary(
        rows=count_rows([finished[number].manifest for number in numbers]),
        skipped=sum(done.was_skipped for done in finished.values()),
        manifests=[job.manifest(number) for number in numbers],
    )


def _collect(future: "Future[shard.Outcome]") -> shard.Outcome:
    try:
        return future.result()
    except KilledWorker:
        return shard.ShardLost("the workers that ran it died")
    except CancelledError as error:
        return JobError(f"the scheduler dropped it: {error}")
    finally:
        # A result that stays on its worker would be computed again if the worker died.
        future.release()
