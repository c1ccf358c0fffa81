"""The three ways to get workers. Each runs one shard at a time on each of its Dask threads."""

import logging
import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from distributed import Client, LocalCluster

from .job import JobError


@contextmanager
def local(workers: int) -> Iterator[Client]:
    """Worker processes on this machine, which no other machine can reach."""
    cluster = LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=None,
        silence_logs=logging.ERROR,
    )
    with cluster, Client(cluster) as client:
        yield client


@contextmanager
def existing(address: str) -> Iterator[Client]:
    """A scheduler that is already running."""
    try:
        client = Client(address)
    except (OSError, ValueError) as error:
        raise JobError(f"cannot reach a scheduler at {address}: {error}") from error
    with client:
        yield client


def slurm(workers: int, threads: int) -> AbstractContextManager[Client]:
    """A Slurm job for each worker. Queue, account and time limit come from Dask's settings."""
    # Importing dask-jobqueue makes Ctrl-C exit with status 0, as if all were done.
    on_interrupt = signal.getsignal(signal.SIGINT)
    try:
        from .slurm import connect
    except ImportError as error:
        raise JobError("--slurm needs dask-jobqueue: pip install dask-jobqueue") from error
    except SystemExit:
        raise KeyboardInterrupt from None
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    return connect(workers, threads)
