"""Runs the lines of docs/loading.md on our files, and compares every value."""

import csv
import gzip
import io
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
import zstandard

PAGE = (Path(__file__).parents[2] / "docs/loading.md").read_text()
BLOCKS = [block.splitlines() for block in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)]
# Each line that loads a file, with the import that stands above it.
LOADS = [(block[0], line) for block in BLOCKS for line in block if line.startswith("table = ")]
FILE_NAME = r'"puzzles\.(\w+)"'

# Zeros for blanks are the hard case. The rows span several blocks of compression.
PUZZLES = "puzzles -n 3000 --seed 5 --blank 0"
GRIDS = "grids -n 40k --seed 5 --columns id,grid,rank"
EVERY_TYPE = "puzzles -n 60 --seed 5 --blank 0 --columns id,puzzle,guesses,rating,technique"
CELLS = "grids -n 60 --seed 5 --columns id,cells"

TEXT_COLUMNS = {"puzzle", "solution", "grid", "rank", "technique", "trace"}


@pytest.fixture(scope="module")
def dataset(bulk, tmp_path_factory):
    """Writes a dataset once in each format. Returns its path, and its columns as plain values."""
    made = {}

    def write(arguments, extension):
        if arguments not in made:
            rows = csv.reader(io.StringIO(bulk(f"{arguments} --quiet").decode()))
            columns = {name: typed(name, cells) for name, *cells in zip(*rows, strict=True)}
            made[arguments] = tmp_path_factory.mktemp("dataset"), columns
        folder, columns = made[arguments]
        path = folder / f"data.{extension}"
        if not path.exists():
            bulk(f"{arguments} --quiet -o {path.name}", cwd=folder)
        return path, columns

    return write


def typed(name, cells):
    kind = str if name in TEXT_COLUMNS else float if name == "rating" else int
    return [kind(cell) for cell in cells]


def plain(table):
    """Any library's table as lists of Python values, by column."""
    if isinstance(table, pd.DataFrame):
        return table.to_dict("list")
    if isinstance(table, pl.DataFrame):
        return table.to_dict(as_series=False)
    if isinstance(table, pa.Table):
        return table.to_pydict()
    if isinstance(table, np.lib.npyio.NpzFile):
        with table:
            return {name: plain_array(array) for name, array in table.items()}
    columns = map(list, zip(*table.fetchall(), strict=True))
    return dict(zip(table.columns, columns, strict=True))


def plain_array(array):
    if array.ndim == 1:
        return array.tolist()
    assert array.dtype == np.uint8 and array.shape[1] == 81
    return [board.tobytes().decode() for board in array + ord("0")]


def execute(imports, line, path):
    names = {}
    exec(f"{imports}\n{re.sub(FILE_NAME, lambda _: repr(str(path)), line)}", names)
    return names[line.split()[0]]


def cases():
    for imports, line in LOADS:
        extension = re.search(FILE_NAME, line)[1]
        for_grids = line.replace('"puzzle"', '"grid"').replace('"solution"', '"rank"')
        yield imports, line, PUZZLES, extension
        yield imports, for_grids, GRIDS, extension
        if extension != "csv":
            yield imports, line, EVERY_TYPE, extension
        if extension in ("jsonl", "parquet"):
            yield imports, line, f"{EVERY_TYPE},trace", extension
        if extension == "parquet":
            yield imports, line, CELLS, extension
        if extension in ("csv", "jsonl"):
            yield imports, for_grids, GRIDS, f"{extension}.gz"
            yield imports, for_grids, GRIDS, f"{extension}.zst"


def test_the_page_covers_every_reader():
    readers = {imports.split()[1] for imports, _ in LOADS}
    assert readers == {"pandas", "polars", "pyarrow", "duckdb", "numpy"}


@pytest.mark.parametrize(("imports", "line", "arguments", "extension"), list(cases()))
def test_a_documented_line_loads_every_value(dataset, imports, line, arguments, extension):
    path, expected = dataset(arguments, extension)
    loaded = plain(execute(imports, line, path))
    assert set(loaded) == set(expected)
    for name, values in expected.items():
        # Ratings are tenths, which no float holds exactly.
        assert loaded[name] == (pytest.approx(values) if name == "rating" else values), name


def test_the_documented_line_maps_an_npy_file(dataset):
    ((imports, line),) = [(b[0], line) for b in BLOCKS for line in b if line.startswith("boards")]
    path, expected = dataset(f"{PUZZLES} --columns puzzle", "npy")
    assert plain_array(np.asarray(execute(imports, line, path))) == expected["puzzle"]


@pytest.mark.parametrize(
    ("pattern", "arguments"),
    [
        ("data/puzzles-*.parquet", "-n 9 --rows-per-file 2 -o data/puzzles.parquet"),
        ("data/train-*.parquet", "--split train=9,test=3 --rows-per-file 2 -o data"),
        ("data/part-*.parquet", "-n 9 --shard {0}/3 -o data/part-{0:05}.parquet"),
        ("data/part-*/train.parquet", "--split train=9,test=3 --shard {0}/3 -o data/part-{0:05}"),
    ],
)
def test_the_documented_lines_load_parts(bulk, tmp_path, monkeypatch, pattern, arguments):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    rows = "puzzles --seed 5 --quiet --columns id,puzzle,rating --format parquet"
    for shard in (1, 2, 3):
        bulk(f"{rows} --resume {arguments.format(shard)}")
    chosen = "--split train=9,test=3 --only train" if "train" in pattern else "-n 9"
    bulk(f"{rows} {chosen} -o whole.parquet")
    expected = plain(pl.read_parquet("whole.parquet"))

    assert f"`{pattern}`" in PAGE
    (block,) = [block for block in BLOCKS if any(line.startswith("parts = ") for line in block)]
    names = {}
    exec("\n".join(imports for imports, _ in LOADS), names)
    for line in block:
        exec(line.replace("data/puzzles-*.parquet", pattern), names)
        if line.startswith("parts = "):
            assert plain(names["parts"]) == expected, line


@pytest.mark.parametrize(
    ("extension", "decompress"),
    [
        ("zst", zstandard.decompress),
        ("zst", lambda data: zstandard.ZstdDecompressor().decompress(data)),
        ("gz", lambda data: zlib.decompress(data, wbits=31)),
        ("gz", gzip.decompress),
    ],
)
@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_decompressing_at_once_gives_all_rows_or_raises(dataset, kind, extension, decompress):
    packed, whole = dataset(GRIDS, f"{kind}.{extension}")[0], dataset(GRIDS, kind)[0]
    with suppress(zstandard.ZstdError, zlib.error):
        assert decompress(packed.read_bytes()) == whole.read_bytes()
    with (zstandard if extension == "zst" else gzip).open(packed) as file:
        assert file.read() == whole.read_bytes()


def test_the_page_names_the_oldest_readers_that_are_tested():
    pins = (Path(__file__).parents[1] / "requirements-oldest.txt").read_text().lower()
    for reader in ("pandas", "polars", "pyarrow", "duckdb", "numpy"):
        version = re.search(rf"{reader}==(\d+\.\d+)", pins)[1]
        assert f"{reader} {version}" in PAGE.lower()


def test_default_settings_do_the_damage_that_the_page_warns_of(dataset):
    path, expected = dataset(PUZZLES, "csv")
    assert any(puzzle.startswith("0") for puzzle in expected["puzzle"])
    assert pd.read_csv(path)["puzzle"].tolist() == [int(puzzle) for puzzle in expected["puzzle"]]
    assert pyarrow.csv.read_csv(path)["solution"].type == pa.float64()
    with pytest.raises(pl.exceptions.ComputeError):
        pl.read_csv(path)
    assert pd.read_json(dataset(PUZZLES, "jsonl")[0], lines=True)["solution"].dtype == np.float64


def test_numpy_reads_the_hrm_layout(bulk, tmp_path):
    arguments = "puzzles --split train=20,test=5 --augment 2 --seed 5 --quiet"
    bulk(f"{arguments} --layout hrm -o hrm", cwd=tmp_path)
    bulk(f"{arguments} --blank 0 -o text", cwd=tmp_path)
    for split, groups in (("train", 20), ("test", 5)):
        expected = pd.read_csv(tmp_path / f"text/{split}.csv", dtype=str)
        folder = tmp_path / "hrm" / split
        arrays = {file.stem.removeprefix("all__"): np.load(file) for file in folder.glob("*.npy")}
        assert plain_array(arrays.pop("inputs") - 1) == expected["puzzle"].tolist()
        assert plain_array(arrays.pop("labels") - 1) == expected["solution"].tolist()
        assert all(array.dtype == np.int32 for array in arrays.values())
        assert {name: array.tolist() for name, array in arrays.items()} == {
            "puzzle_identifiers": [0] * 3 * groups,
            "puzzle_indices": list(range(3 * groups + 1)),
            "group_indices": list(range(0, 3 * groups + 1, 3)),
        }
        assert json.loads((folder / "dataset.json").read_text())["total_groups"] == groups
