"""Forks, signals, the interpreter's lock, and the programs."""

import multiprocessing
import operator
import signal
import subprocess
import sys
import threading

import pytest

import sudoku_bulk as sb

# Each would run for hours, so a test can end only if the interruption works.
ENDLESS = [
    "sb.Puzzles(clues=19)[:10**6]",
    "sb.Puzzles(clues=19, threads=1)[list(range(10**6))]",
    "list(sb.Puzzles(difficulty='extreme', columns='rating'))",
    "sb.count('.' * 81, limit=10**18)",
    "sb.Puzzles(clues=(19, 22), rating=[(8.0 + n / 10, 9.0) for n in range(11)])[:10**6]",
]
PATIENCE = 120


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_workers_make_the_same_rows_after_the_parent_has_used_threads(method):
    data = sb.Puzzles(clues=40, threads=2)
    expected = data[:1200].to_arrow()
    with multiprocessing.get_context(method).Pool(2) as pool:
        batches = pool.starmap_async(operator.getitem, [(data, slice(1200))] * 2).get(PATIENCE)
    assert [batch.to_arrow() for batch in batches] == [expected] * 2


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_interrupts_and_leaves_the_package_usable(call):
    # The timer's thread can only run because the call has released the interpreter's lock.
    script = f"""
import os, signal, threading, sudoku_bulk as sb
signal.signal(signal.SIGINT, signal.default_int_handler)
sb.Grids()[0]
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(sb.count('.' * 81, limit=5))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == (b"5\n", b"")


def test_threads_may_share_a_dataset():
    data, batches = sb.Grids(seed=1), []
    threads = [threading.Thread(target=lambda: batches.append(data[:9000])) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [batch.to_arrow() for batch in batches] == [data[:9000].to_arrow()] * 4


def start_endless_program(programs):
    return subprocess.Popen(
        [programs / "sudoku-bulk", "grids", "--seed", "1", "-n", "1T"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_program_dies_of_ctrl_c_in_silence(programs):
    with start_endless_program(programs) as program:
        assert program.stdout.readline() == b"id,grid\n"
        program.send_signal(signal.SIGINT)
        assert (program.wait(PATIENCE), program.stderr.read()) == (-signal.SIGINT, b"")


def test_a_closed_pipe_is_no_error(programs):
    with start_endless_program(programs) as program:
        program.stdout.close()
        assert (program.wait(PATIENCE), program.stderr.read()) == (0, b"")


def test_messages_stay_out_of_a_file_when_standard_error_is_closed(programs, run, tmp_path):
    command = f"{programs}/sudoku-bulk grids -n 5 -o grids.csv <&- >&- 2>&-"
    subprocess.run(["sh", "-c", command], cwd=tmp_path, check=True)
    assert len((tmp_path / "grids.csv").read_text().splitlines()) == 6
    run("sudoku-bulk verify", tmp_path / "grids.csv")


def test_the_programs_start_without_numpy(programs):
    command = [sys.executable, "-X", "importtime", programs / "sudoku", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"sudoku {sb.__version__}\n"
    assert "sudoku_bulk._native" in done.stderr
    assert "numpy" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_an_interrupted_search_ends_and_leaves_its_dataset_to_a_fork():
    # The family would take hours, on a thread that has the lock of its search nearly all the time.
    script = """
import os, signal, threading, time, sudoku_bulk as sb
signal.signal(signal.SIGINT, signal.default_int_handler)
data = sb.Puzzles(seed=1, rating=(9.1, 9.3), per_family=100_000, threads=1)
first, threads = data[0]["puzzle"], len(os.listdir("/proc/self/task"))
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    data[99_999]
except KeyboardInterrupt:
    if not os.fork():
        os._exit(int((data[0]["puzzle"] != first).any()))
    print(os.wait()[1])
while len(os.listdir("/proc/self/task")) > threads:
    time.sleep(0.01)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, b"0\n")
