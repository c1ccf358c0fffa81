"""The Python names and keywords that this release's manual shows, beyond its examples."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import sudoku_bulk as sb
from sudoku_dask import Job, JobError, run

# The keywords give the rows of a file that the release wrote.
stored = sb.read("../in/p.csv", column="puzzle", keep=["id"])
data = sb.Puzzles(seed=5, n="9", start=0, shard=(1, 1), method="uniform", threads=1)
assert isinstance(data, sb.Dataset) and isinstance(data[:], sb.Batch) and sb.__version__
assert (data.seed, data.size, len(data), len(list(data))) == (5, 9, 9, 9)
assert np.array_equal(pickle.loads(pickle.dumps(data))[:]["puzzle"], stored["puzzle"])
assert data[:].to_polars().shape == data[:].to_arrow().shape == (9, 4)
others = sb.Puzzles(seed=5, n=9, exclude=["../in/p.csv", data, data[:2]])
assert sb.audit(data)["passed"] and sb.audit(train=others, test="../in/p.csv")["passed"]

for keywords in [
    {"clues": [25, 30], "symmetry": "none"},
    {"rating": (2.0, None), "depth": 1, "per_family": 1},
    {"difficulty": ["easy", "hard"]},
    {"technique": "pointing"},
    {"columns": ["prompt", "completion"], "drawing": "line", "template": "{board}", "blank": "0"},
    {"columns": ["completion"], "reasoning": "steps"},
    {"columns": ["puzzle", "nested_rating"]},
    {"size": 6, "split": {"train": 98, "test": 2}, "only": "train", "split_by": "solution"},
]:
    assert len(sb.Puzzles(seed=1, n=2, **keywords)[:].rows()) == 2, keywords
augmented = sb.Grids(seed=1, n=2, split="train=9,test=1", only="train", augment={"train": 9})
assert len(augmented) == 20

small = sb.read("../in/4.txt", size=4)["puzzle"]
assert sb.count(small, limit=2, size=4, threads=1).tolist() == [1, 1, 1]
assert sb.canonical(small, size=4).shape == (3, 16)
assert sb.score(small, sb.solve(small, size=4), size=4, by=["a", "a", "b"])["solved"] == 3
assert sb.audit(small, size=4, split_by="solution")["rule"] == "solution"
assert 10 <= sb.rate(sb.read("../in/nested.txt"), nested=True)[0] <= 10.4

with Client(processes=False, dashboard_address=None) as client:
    job = Job(["puzzles", "-n", "9", "--seed", "5"], Path("data"), shards=1)
    assert run(client, job).rows == 9
    with pytest.raises(JobError):
        run(client, Job(["puzzles", "-n", "x", "--seed", "5"], Path("other"), shards=1))
options = "--shards 1 -o more --workers 1 --threads 1 --retries 1 --program sudoku-bulk --quiet"
command = f"{options} -- puzzles -n 9 --seed 5"
subprocess.run([sys.executable, "-m", "sudoku_dask", *command.split()], check=True)
for folder in ("data", "more"):
    assert Path(folder, "part-00001.csv").read_bytes() == Path("../in/p.csv").read_bytes()
