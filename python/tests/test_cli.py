"""The `sudoku-dask` command, and the Slurm recipes of docs/clusters.md."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

CLUSTERS_PAGE = Path(__file__).parents[2] / "docs/clusters.md"

# Stand-ins that run a job on this machine, and end it.
SBATCH = """#!/bin/sh
cp "$1" "$0.script"
setsid bash "$0.script" < /dev/null > "$0.log" 2>&1 &
echo $! >> "$0.ids"
echo "Submitted batch job $!"
"""
SCANCEL = """#!/bin/bash
kill -- "-$1"
"""
# Lists the jobs that are alive, and one that is none of the driver's.
SQUEUE = """#!/bin/bash
for id in $(cat "${0%/*}/sbatch.ids") $$; do
    if grep -qs '^State:.[^Z]' "/proc/$id/status"; then
        echo "$id"
    fi
done
"""


def sbatch_whose_first_jobs_run(count, script):
    """The stand-in, with `script` before the real one in that many jobs."""
    spoil = f"[ $(wc -l < $0.jobs) -gt {count} ] || sed -i '1a {script}' $0.script.$$"
    numbered = SBATCH.replace('"$0.script"', '"$0.script.$$"')
    return numbered.replace("setsid", f"echo >> $0.jobs\n{spoil}\nsetsid")


def start(arguments, cwd, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "sudoku_dask", *arguments.split()],
        cwd=cwd,
        env=os.environ | environment,
        stderr=subprocess.PIPE,
        text=True,
        # A shell has its background jobs ignore Ctrl-C, and the tests may be one.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def ended(process):
    try:
        _, stderr = process.communicate(timeout=300)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, None, stderr)


def dask(arguments, cwd):
    return ended(start(arguments, cwd))


def rows_in(folder):
    return b"".join(part.read_bytes() for part in sorted(folder.glob("part-*.txt")))


def test_local_workers_are_the_default(bulk, tmp_path):
    result = dask("--shards 3 -o data -- grids -n 100 --seed 1 --format txt", tmp_path)
    assert result.returncode == 0, result.stderr
    assert "verified 100 rows" in result.stderr
    assert rows_in(tmp_path / "data") == bulk("grids -n 100 --seed 1 --format txt")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-- grids -n 9", "give --seed"),
        ("-- grids -n 9 --seed 1 -o x.csv", "leave -o out"),
        ("-- audit --seed 1", "grids or puzzles"),
        ("--slurm -- grids -n 9 --seed 1", "needs --workers"),
        ("--program missing -- grids -n 9 --seed 1", "cannot find missing"),
        ("-- puzzles -n 9 --seed 1 --clues 16", "17"),
    ],
)
def test_a_bad_request_gets_its_reason(bulk, tmp_path, arguments, complaint):
    result = dask(f"--shards 1 -o data {arguments}", tmp_path)
    assert result.returncode == 2
    assert complaint in result.stderr
    assert "Traceback" not in result.stderr


def start_on_slurm(tmp_path, sbatch, options="--workers 1"):
    for name, script in (("sbatch", sbatch), ("scancel", SCANCEL), ("squeue", SQUEUE)):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "jobqueue.yaml").write_text(
        "jobqueue: {slurm: {queue: short, interface: lo, "
        "scheduler-options: {dashboard_address: '127.0.0.1:0'}}}"
    )
    return start(
        f"--slurm {options} --threads 2 --shards 2 -o data -- grids -n 9 --seed 1 --format txt",
        tmp_path,
        PATH=f"{tmp_path}:{os.environ['PATH']}",
        DASK_CONFIG=str(tmp_path / "jobqueue.yaml"),
        DASK_DISTRIBUTED__DEPLOY__LOST_WORKER_TIMEOUT="0.1s",
    )


def dask_on_slurm(*arguments):
    return ended(start_on_slurm(*arguments))


def test_a_job_that_slurm_refuses_ends_the_run(tmp_path):
    result = dask_on_slurm(tmp_path, "#!/bin/sh\necho 'invalid partition' >&2\nexit 1\n")
    assert result.returncode == 2
    assert "invalid partition" in result.stderr
    assert "Traceback" not in result.stderr


def test_slurm_workers_are_submitted_through_sbatch(bulk, tmp_path):
    result = dask_on_slurm(tmp_path, SBATCH)
    assert result.returncode == 0, result.stderr
    script = (tmp_path / "sbatch.script").read_text()
    assert "--cpus-per-task=2" in script and "-p short" in script
    assert rows_in(tmp_path / "data") == bulk("grids -n 9 --seed 1 --format txt")


@pytest.mark.parametrize("workers", [1, 2])
def test_jobs_that_all_die_before_they_connect_end_the_run(tmp_path, workers):
    sbatch = sbatch_whose_first_jobs_run(99, "exit 1")
    result = dask_on_slurm(tmp_path, sbatch, f"--workers {workers}")
    assert result.returncode == 2
    assert re.search(r"error: Slurm job \d+ ended before its worker connected", result.stderr)
    assert "Traceback" not in result.stderr
    assert (tmp_path / "sbatch.jobs").read_text() == "\n" * 2 * workers


@pytest.mark.parametrize("script", ["exit 1", "export DOOMED=$$"])
def test_a_job_that_ends_before_or_after_it_connects_is_replaced(bulk, tmp_path, script):
    program = tmp_path / "program"
    program.write_text('#!/bin/bash\n[ -z "$DOOMED" ] || kill -9 -- "-$DOOMED"\nsudoku-bulk "$@"\n')
    program.chmod(0o755)
    sbatch = sbatch_whose_first_jobs_run(1, script)
    result = dask_on_slurm(tmp_path, sbatch, f"--workers 1 --program {program}")
    assert result.returncode == 0, result.stderr
    assert len((tmp_path / "sbatch.jobs").read_text()) >= 2
    assert rows_in(tmp_path / "data") == bulk("grids -n 9 --seed 1 --format txt")


def test_ctrl_c_on_slurm_is_no_success(tmp_path):
    process = start_on_slurm(tmp_path, sbatch_whose_first_jobs_run(1, "exec sleep 300"))
    # The first look at the queue shows that the run is under way.
    (tmp_path / "squeue").write_text(SQUEUE + 'touch "$0.asked"\n')
    while process.poll() is None and not (tmp_path / "squeue.asked").exists():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    result = ended(process)
    assert result.returncode == 130, result.stderr
    assert "interrupted" in result.stderr and "Traceback" not in result.stderr


def test_the_documented_job_array_makes_the_single_runs_rows(bulk, tmp_path):
    (script,) = re.findall(r"```bash\n(#!/bin/bash\n.*?)```", CLUSTERS_PAGE.read_text(), re.DOTALL)
    shards = int(re.search(r"--array=1-(\d+)", script)[1])
    for task in range(1, shards + 1):
        slurm = {"SLURM_ARRAY_TASK_ID": str(task), "SLURM_CPUS_PER_TASK": "1"}
        small = ["bash", "-c", script.replace("-n 1G", "-n 300")]
        subprocess.run(small, cwd=tmp_path, env=os.environ | slurm, check=True)
    parts = sorted((tmp_path / "data").glob("*.csv"))
    rows = [row for part in parts for row in part.read_bytes().splitlines()[1:]]
    assert rows == bulk("puzzles -n 300 --seed 42 --no-header").splitlines()
