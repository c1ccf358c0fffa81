"""Hugging Face's `datasets` on the folders of `--layout hf`."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from pyarrow import parquet

# The library reads these when it is imported.
os.environ |= {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
import datasets

PAGE = (Path(__file__).parents[2] / "docs/loading.md").read_text()
GRID = {"id": "uint64", "grid": "string"}
RATED = {"puzzle": "string", "rating": "float64", "class": "uint64", "steps": "string"}
# YAML would take some for other types, and the library's own patterns others for `test`.
NAMES = ["no", "1", "1e3", "null", "hard_test", "test", "Ünï", "数独"]
SPLITS = "--split " + ",".join(f"{name}={rows}" for rows, name in enumerate(NAMES, start=1))
SIZES = {name: rows for rows, name in enumerate(NAMES, start=1)}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")


@pytest.mark.parametrize(
    ("arguments", "sizes", "types"),
    [
        ("grids -n 5", {"train": 5}, GRID),
        ("grids -n 5 --rows-per-file 2", {"train": 5}, GRID),
        (f"grids {SPLITS}", SIZES, GRID),
        (f"puzzles {SPLITS} --rows-per-file 3 --columns {','.join(RATED)}", SIZES, RATED),
        (
            "puzzles --split train=9,val=2 --only val --blank 0",
            {"val": 2},
            {"id": "uint64", "puzzle": "string", "solution": "string", "clues": "uint8"},
        ),
    ],
)
def test_every_split_loads_under_its_name(bulk, tmp_path, monkeypatch, arguments, sizes, types):
    monkeypatch.chdir(tmp_path)
    bulk(f"{arguments} --seed 1 --quiet --layout hf -o data")
    (documented,) = re.findall(r"^splits = (.*)", PAGE, re.MULTILINE)
    loaded = eval(documented, {"datasets": datasets})
    assert {name: len(split) for name, split in loaded.items()} == sizes
    for name, split in loaded.items():
        assert {column: kind.dtype for column, kind in split.features.items()} == types
        files = sorted(map(str, Path("data").glob(f"{name}[-.]*")))
        assert split.to_dict() == parquet.read_table(files).to_pydict()


@pytest.mark.parametrize("second", ["one/data", "other/data"])
@pytest.mark.parametrize("change", ["--seed 2 -n 5", "--seed 1 -n 6", "--seed 1 -n 5 --start 1"])
def test_one_cache_tells_apart_datasets_in_folders_of_one_name(bulk, tmp_path, second, change):
    for folder, options in (("one/data", "--seed 1 -n 5"), (second, change)):
        path = tmp_path / folder
        path.parent.mkdir(exist_ok=True)
        bulk(f"grids {options} --quiet --force --layout hf -o {path}")
        written = parquet.read_table(path / "train.parquet").to_pydict()
        assert datasets.load_dataset(str(path))["train"].to_dict() == written


@pytest.mark.parametrize("name", ["all", "ALL", "a-b", "हिंदी", "aⓐ", "all_", "Ⅷ", "x²"])
def test_a_name_is_refused_just_if_the_library_refuses_it(bulk, tmp_path, name):
    folder = tmp_path / "data"
    bulk(f"grids --split other=1 --seed 1 --quiet --layout hf -o {folder}")
    card = folder / "README.md"
    card.write_text(card.read_text().replace('split: "other"', f'split: "{name}"'))
    try:
        is_loaded = list(datasets.load_dataset(str(folder))) == [name]
    except ValueError:
        is_loaded = False
    command = f"sudoku-bulk grids --split {name}=1 --seed 1 --layout hf -o {tmp_path / 'new'}"
    assert subprocess.run(command.split(), check=False).returncode == (0 if is_loaded else 2)


@pytest.mark.parametrize("layout", ["trl", "verl"])
def test_the_layouts_of_trainers_load_alike_from_both_formats(bulk, tmp_path, layout):
    loaded = []
    for builder, name in (("parquet", "rows.parquet"), ("json", "rows.jsonl")):
        path = tmp_path / name
        bulk(f"puzzles -n 1500 --size 4 --seed 1 -q --layout {layout} --system Hi -o {path}")
        loaded.append(datasets.load_dataset(builder, data_files=str(path))["train"].to_list())
    assert loaded[0] == loaded[1]
    assert [message["role"] for message in loaded[0][1499]["prompt"]] == ["system", "user"]
