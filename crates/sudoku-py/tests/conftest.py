import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_bulk as sb


@pytest.fixture(scope="session")
def programs():
    """The folder of the scripts that were installed with the package."""
    return Path(sys.executable).parent


@pytest.fixture(scope="session")
def run(programs):
    """Runs a command of ours, given as words and further arguments, and returns what it prints."""

    def run(words, *more, stdin="", status=0):
        program, *arguments = words.split()
        command = [programs / program, *arguments, *more]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status == 2 else done.stdout

    return run


@pytest.fixture(scope="session")
def batch():
    return sb.Puzzles(seed=7, columns=["puzzle", "solution", "rating"])[:40]


@pytest.fixture(scope="session")
def texts(batch):
    return batch.to_pandas()["puzzle"].tolist()
