"""The driver on a real cluster of local processes."""

import fcntl
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from pyarrow import parquet

from sudoku_dask import Job, JobError, cluster, run
from sudoku_dask.manifest import Manifest, Span, count_rows

GRIDS = "grids -n 1001 --seed 7"
STORED = Path(__file__).parents[2] / "xtask/releases/ecff061/stored.jsonl"
SLOW = "puzzles -n 120k --seed 7"


@pytest.fixture(scope="module")
def client():
    with cluster.local(workers=2) as client:
        yield client


def joined(files):
    """The first file, and the others without their headers."""
    first, *others = (file.read_bytes() for file in files)
    return first + b"".join(other.partition(b"\n")[2] for other in others)


def parts(job):
    return [job.output(shard) for shard in range(1, job.shards + 1)]


def freeze_midway(client, job):
    """Stops a sudoku-bulk that has written some of its rows, and returns its process."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for worker in client.cluster.workers.values():
            # Between shards there is no child, or one that is about to end.
            with suppress(psutil.Error, OSError, ValueError):
                (process,) = psutil.Process(worker.pid).children()
                output = process.cmdline()[-1:]
                if not any(word.startswith("--output=") for word in output):
                    continue
                partial = Path(output[0].removeprefix("--output=") + ".partial")
                if partial.stat().st_size > 10_000:
                    process.suspend()
                    while process.status() not in ("stopped", "zombie"):
                        time.sleep(0.001)
                    if partial.exists():
                        return process
                    process.resume()
        time.sleep(0.002)
    raise AssertionError(f"no shard of {job} was caught midway")


@pytest.mark.parametrize("victim", ["worker", "program"])
def test_parts_join_to_the_single_run_after_a_kill(client, bulk, tmp_path, victim):
    job = Job(SLOW.split(), tmp_path, shards=6)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, client, job)
        program = freeze_midway(client, job)
        if victim == "worker":
            # Its program lives on, and the next try must wait for it.
            program.parent().kill()
            program.resume()
        else:
            program.kill()
        try:
            summary = running.result(timeout=300)
        finally:
            with suppress(psutil.NoSuchProcess):
                program.kill()
    assert summary.rows == 120_000
    assert joined(parts(job)) == bulk(SLOW)


def test_a_shard_is_not_retried_for_ever(client, tmp_path):
    program, tries = tmp_path / "dies", tmp_path / "tries"
    program.write_text(f"#!/bin/sh\necho >> '{tries}'\nkill -9 $$\n")
    program.chmod(0o755)
    with pytest.raises(JobError, match="shard 1 was lost too often: signal 9"):
        run(client, Job(GRIDS.split(), tmp_path, shards=1, program=str(program)), retries=2)
    assert tries.read_text() == "\n" * 3


def test_finished_shards_are_skipped_and_missing_ones_made(client, bulk, tmp_path):
    job = Job(GRIDS.split(), tmp_path / "new folder", shards=3)
    assert run(client, job).skipped == 0
    untouched = job.output(1).stat().st_mtime_ns
    job.output(2).unlink()
    job.manifest(2).unlink()

    summary = run(client, job)
    assert (summary.rows, summary.skipped) == (1001, 2)
    assert job.output(1).stat().st_mtime_ns == untouched
    assert joined(parts(job)) == bulk(GRIDS)


def test_a_damaged_shard_never_passes(client, bulk, tmp_path):
    job = Job(GRIDS.split(), tmp_path, shards=2)
    run(client, job)
    job.output(2).write_bytes(job.output(2).read_bytes().replace(b"12", b"21"))
    with pytest.raises(JobError, match="shard 2"):
        run(client, job)


def test_a_shard_that_another_run_holds_is_waited_for(client, bulk, tmp_path):
    job = Job(GRIDS.split(), tmp_path, shards=1)
    with Path(f"{job.output(1)}.partial").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        threading.Timer(0.5, fcntl.flock, (held, fcntl.LOCK_UN)).start()
        run(client, job)
    assert job.output(1).read_bytes() == bulk(GRIDS)


@pytest.mark.parametrize("change", [{"shards": 3}, {"arguments": [*GRIDS.split(), "--no-header"]}])
def test_another_job_in_the_same_folder_is_refused(client, bulk, tmp_path, change):
    job = Job(GRIDS.split(), tmp_path, shards=2)
    run(client, job)
    with pytest.raises(JobError, match="arguments"):
        run(client, replace(job, **change))
    assert joined(parts(job)) == bulk(GRIDS)


def test_each_split_joins_to_the_single_runs(client, bulk, tmp_path):
    arguments = "puzzles --split train=90,test=2 --borders train=3,test=1 --seed 7 --augment 2"
    job = Job(arguments.split(), tmp_path / "sharded", shards=3)
    assert run(client, job).rows == 276
    bulk(f"{arguments} -o single", cwd=tmp_path)
    for name in ("train.csv", "test.csv"):
        single = tmp_path / "single" / name
        assert joined(part / name for part in parts(job)) == single.read_bytes()


@pytest.mark.parametrize(
    "options", ["--format=parquet", "--format txt.zst --rows-per-file 7", "--layout hrm"]
)
def test_other_formats_and_layouts_are_counted(client, bulk, tmp_path, options):
    rows = "--split train=40,test=10" if "hrm" in options else "-n 50"
    summary = run(client, Job(f"puzzles {rows} --seed 7 {options}".split(), tmp_path, shards=2))
    assert summary.rows == 50
    bulk(f"verify {' '.join(map(str, summary.manifests))}")


@pytest.mark.parametrize(
    "options",
    [
        "--split train=40,test=10 --only test --format txt",
        "--split train=4,test=1 --only=test -n 10 --format txt",
        "--only test -n 10 --format txt",
        "--borders train=1,test=1 --only test -n 10 --format txt",
        "-n 10 --exclude seen.txt --format txt",
        "--from theirs.txt --clues 40 --format txt",
        "-n 10 --layout chat",
        "-n 10 --layout trl",
        "-n 10 --layout=chat --template-file=prompt.txt",
    ],
)
def test_chosen_rows_and_chats_join_to_the_single_run(client, bulk, tmp_path, monkeypatch, options):
    # The workers stay in another folder.
    monkeypatch.chdir(tmp_path)
    Path("seen.txt").write_bytes(bulk("grids -n 3 --seed 7 --format txt"))
    Path("theirs.txt").write_bytes(bulk("puzzles -n 10 --seed 1 --format txt"))
    Path("prompt.txt").write_text("Solve {board}")
    arguments = f"puzzles --seed 7 {options}"
    job = Job(arguments.split(), Path("data"), shards=3)
    assert run(client, job).rows == 10
    assert job.output(1).suffix == (".jsonl" if "layout" in options else ".txt")
    assert b"".join(part.read_bytes() for part in parts(job)) == bulk(arguments)
    assert run(client, job).skipped == 3


def test_hf_folders_join_to_the_single_run(client, bulk, tmp_path):
    arguments = "puzzles --split train=9,test=4 --seed 7 --layout hf"
    assert run(client, Job(arguments.split(), tmp_path / "data", shards=2)).rows == 13
    bulk(f"{arguments} -o single", cwd=tmp_path)
    for name in ("train.parquet", "test.parquet"):
        files = sorted(map(str, tmp_path.glob(f"data/part-*/{name}")))
        assert parquet.read_table(files).equals(parquet.read_table(tmp_path / "single" / name))


def released_job(folder, states):
    """A job as version 0.1 left it, less the rows, which its manifests and journals give again."""
    samples = map(json.loads, STORED.read_text().splitlines())
    samples = [sample for sample in samples if "-o part-" in sample["command"]]
    arguments = samples[0]["command"].partition(" --shard")[0].split()[1:]
    job = Job(arguments, folder, shards=len(samples))
    for shard, (sample, state) in enumerate(zip(samples, states, strict=True), start=1):
        job.output(shard).mkdir()
        if state == "finished":
            job.manifest(shard).write_text(sample["manifest"])
        elif state == "killed":
            job.journal(shard).write_text(sample["left"][f"part-{shard:05}/dataset.resume"])
    return job, [sample["manifest"] for sample in samples]


def test_a_released_job_whose_shards_are_all_begun_ends_in_its_own_bytes(client, tmp_path):
    job, manifests = released_job(tmp_path, ["finished", "killed"])
    assert [path.read_text() for path in run(client, job).manifests] == manifests


@pytest.mark.parametrize("state", ["finished", "killed"])
def test_no_new_shard_joins_a_released_job(client, tmp_path, state):
    job, _ = released_job(tmp_path, [state, "not begun"])
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(JobError, match=r"version 0\.1 began 1 of the 2 shards"):
        run(client, job)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_warning_of_every_shard_is_passed_on_once(client, tmp_path, caplog):
    program = tmp_path / "warns"
    program.write_text('#!/bin/sh\necho "warning: no locks here" >&2\nexec sudoku-bulk "$@"\n')
    program.chmod(0o755)
    assert run(client, Job(GRIDS.split(), tmp_path, shards=3, program=str(program))).rows == 1001
    assert caplog.text.count("warning: no locks here") == 1


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        (Manifest((3, 1), ("grids",), "2/2", (Span("", 6, 5),)), "at row 6, not 5"),
        (Manifest((3, 1), ("grids",), "2/2", (Span("", 4, 5),)), "at row 4, not 5"),
        (Manifest((3, 2), ("grids",), "2/2", (Span("", 5, 5),)), "different commands or releases"),
        (Manifest((1, 1), ("grids",), "2/2", (Span("", 5, 5),)), "different commands or releases"),
        (
            Manifest((3, 1), ("puzzles",), "2/2", (Span("", 5, 5),)),
            "different commands or releases",
        ),
        (Manifest((3, 1), ("grids",), "2/3", (Span("", 5, 5),)), "holds shard 2/3"),
    ],
)
def test_shards_that_do_not_add_up_are_refused(second, complaint):
    with pytest.raises(JobError, match=complaint):
        count_rows([Manifest((3, 1), ("grids",), "1/2", (Span("", 0, 5),)), second])
