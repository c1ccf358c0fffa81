"""The Python examples of the manual, and of the package's docstring."""

import doctest
import importlib.util
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_bulk as sb

MANUAL = Path(__file__).parents[3] / "docs"


@pytest.mark.filterwarnings("ignore:.*(multi-threaded|worker processes)")
@pytest.mark.parametrize("page", ["python.md", "loaders.md"])
def test_the_examples_do_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```pycon\n(.*?)^```", (MANUAL / page).read_text("utf-8"), re.M | re.S)
    if not importlib.util.find_spec("torch"):
        blocks = [block for block in blocks if "torch" not in block]
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_docstrings():
    assert doctest.testmod(sb) == (0, 4)
    assert all(getattr(sb, name).__doc__ for name in sb.__all__)


def test_the_example_of_the_readme():
    readme = MANUAL.parent / "README.md"
    (example,) = re.findall(r"^```python\n(.*?)^```", readme.read_text("utf-8"), re.M | re.S)
    names = {}
    exec(example, names)
    assert names["batch"]["solution"].shape == (4096, 81)


def test_the_network_of_the_guide_scores_as_its_table_says(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = (MANUAL / "guides" / "train.md").read_text("utf-8")
    for command in re.findall(r"^sudoku-bulk puzzles .*\.npz$", guide, re.M):
        run(command)
    (script,) = re.findall(r"^```python train.py\n(.*?)^```", guide, re.M | re.S)
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
    report = json.loads(run("sudoku-bulk score test.npz predictions.npy --by clues --json"))
    solved = {each["value"]: 100 * each["solved"] / each["rows"] for each in report["by"]["groups"]}
    table = re.findall(r"^\| (\d+) \| ([\d.]+)% ", guide, re.M)
    assert solved == pytest.approx({clues: float(share) for clues, share in table}, abs=3)
