"""Workers as Slurm jobs.

Dask counts on every job that it has asked for: it only logs one that Slurm refuses, and never
learns of one that ends before its worker connects. So the queue is watched here.
"""

import logging
import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import dask.config
from dask_jobqueue.slurm import SLURMCluster, SLURMJob
from distributed import Client, Status

from .job import JobError

# Enough for a Python worker and sudoku-bulk, whose memory does not grow with the rows.
_MEMORY = "2GB"
# The pause between looks at the queue doubles up to this, to spare Slurm's controller.
_LONGEST_PAUSE_SECONDS = 30
# How often all jobs may end without a worker connecting.
_ROUNDS = 2

_log = logging.getLogger(__name__)


class _Job(SLURMJob):
    refusal = ""
    has_connected = False

    async def start(self) -> None:
        try:
            await super().start()  # type: ignore[no-untyped-call]
        except (OSError, RuntimeError) as error:
            self.refusal = f"cannot submit to Slurm: {error}".strip()
            # The cluster can only close jobs that have started.
            self.status = Status.running

    async def close(self) -> None:
        await super().close()  # type: ignore[no-untyped-call]
        # The cluster asserts this of every job that is still referred to.
        self.status = Status.closed


@contextmanager
def connect(workers: int, threads: int) -> Iterator[Client]:
    """Keeps `workers` jobs in the queue. If none of them can work, the client's work fails."""
    with SLURMCluster(
        job_cls=_Job,  # type: ignore[arg-type]  # annotated as a job, used as a class
        cores=1,
        processes=1,
        job_cpu=threads,
        memory=dask.config.get("jobqueue.slurm.memory", None) or _MEMORY,
    ) as cluster:
        # One job is enough to learn that the settings are wrong.
        cluster.sync(_submit, cluster, 1, [])
        (first,) = cluster.workers.values()
        if first.refusal:
            raise JobError(first.refusal)
        cluster.sync(_submit, cluster, workers, [])

        with Client(cluster) as client:
            watcher = _Watcher(client, cluster, workers)
            watcher.start()
            try:
                yield client
            except Exception as error:
                if watcher.failure is None:
                    raise
                raise watcher.failure from error
            finally:
                watcher.is_done.set()
                watcher.join()


class _Watcher(threading.Thread):
    """Replaces jobs that end, and closes the client if that is no use."""

    def __init__(self, client: Client, cluster: SLURMCluster, workers: int) -> None:
        super().__init__(daemon=True)
        self.client, self.cluster, self.workers = client, cluster, workers
        self.is_done = threading.Event()
        self.failure: Exception | None = None
        self.failed_rounds = 0

    def run(self) -> None:
        pause = 1
        try:
            while not self.is_done.wait(pause):
                self._look()
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        except Exception as error:
            self.failure = error
            self.client.close()

    def _look(self) -> None:
        jobs, connected = self.cluster.sync(_jobs, self.cluster)
        # Dask notices by itself when a job that has connected ends.
        silent = {name: job for name, job in jobs.items() if not job.has_connected}
        queued = _still_queued({job.job_id for job in silent.values() if job.job_id})
        ended = [name for name, job in silent.items() if job.job_id not in queued]
        if connected:
            self.failed_rounds = 0
        elif len(ended) < self.workers:
            # Those that are still queued will show whether jobs can work at all.
            ended = []
        else:
            self.failed_rounds += 1
        if ended:
            job = jobs[ended[0]]
            cause = job.refusal or (
                f"Slurm job {job.job_id} ended before its worker connected; "
                f"see its log, slurm-{job.job_id}.out unless Dask has a log-directory"
            )
            if self.failed_rounds == _ROUNDS:
                raise JobError(cause)
            _log.warning("%s; submitting %d more", cause, len(ended))
        self.cluster.sync(_submit, self.cluster, self.workers, ended)


async def _jobs(cluster: SLURMCluster) -> tuple[dict[str, _Job], bool]:
    """The jobs by name, and whether any worker is connected now."""
    assert cluster.scheduler is not None
    connected = {worker.name for worker in cluster.scheduler.workers.values()}
    for name in connected & cluster.workers.keys():
        cluster.workers[name].has_connected = True
    return dict(cluster.workers), bool(connected)


async def _submit(cluster: SLURMCluster, jobs: int, ended: list[str]) -> None:
    """Forgets the jobs that have ended, and submits as many as are then missing."""
    for name in ended:
        if job := cluster.workers.pop(name, None):
            await job.close()
    cluster.scale(jobs=jobs)
    await cluster


def _still_queued(ids: set[str]) -> set[str]:
    """Those of the jobs that are waiting or running. All of them, if Slurm doesn't say."""
    if not ids:
        return ids
    # Not by their numbers: a single job that Slurm has forgotten would be an error.
    command = ["squeue", "--noheader", "--all", "--format=%i", f"--user={os.getuid()}"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        complaint = str(getattr(error, "stderr", None) or error).strip()
        _log.warning("cannot ask Slurm whether the jobs are alive: %s", complaint)
        return ids
    return ids & set(answer.stdout.split())
