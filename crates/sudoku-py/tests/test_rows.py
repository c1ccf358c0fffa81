"""Datasets against the command line."""

import inspect
import os
import pickle
import re

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import sudoku_bulk as sb
from sudoku_bulk import _keywords

SPLIT = {"train": 98, "test": 2}
ALL_COLUMNS = (
    "id,puzzle,solution,clues,guesses,depth,rating,difficulty,technique,trace,steps,"
    "search_trace,prompt,completion,puzzle_cells,cells,rank,class,group"
)
# The words in a pickle of the last release, and the first puzzle that it made for them.
RELEASED = [
    (
        "--rows=5 --seed=1 --split=train=1,test=1 --only=test --depth=0 --threads=1",
        ".....5..4.....2.61...3........139..2..1.2..76.9.......7......8..6.5..4378....1...",
    ),
    (
        "--rows=5 --seed=1 --size=6 --split=a=9,b=1 --only=b",
        "....1..1...4......2.6..3..43...5..4.",
    ),
]


def same(a, b):
    return a.to_arrow().equals(b.to_arrow())


@pytest.mark.parametrize(
    ("kind", "keywords", "flags"),
    [
        (sb.Grids, {}, ""),
        (sb.Grids, {"method": "shuffle", "start": "1G"}, "--method shuffle --start 1G"),
        (sb.Grids, {"shard": (2, 3), "augment": 2}, "--shard 2/3 --augment 2"),
        (sb.Grids, {"columns": ("rank", "class", "cells")}, "--columns rank,class,cells"),
        (sb.Grids, {"split": SPLIT, "only": "test"}, "--split train=98,test=2 --only test"),
        (sb.Grids, {"size": 16, "columns": "grid,cells"}, "--size 16 --columns grid,cells"),
        (sb.Puzzles, {"size": "12x12", "clues": (120, None)}, "--size 12 --clues 120.."),
        (
            sb.Puzzles,
            {"size": 4, "split": SPLIT, "only": "test", "split_by": "solution"},
            "--size 4 --split train=98,test=2 --only test --split-by solution",
        ),
        (sb.Puzzles, {"size": "3x2", "only": "val"}, "--size 3x2 --only val"),
        (sb.Grids, {"size": "4x3"}, "--size 4x3"),
        (sb.Puzzles, {"start": 1e9}, "--start 1G"),
        (sb.Puzzles, {"clues": (22, 35)}, "--clues 22..35"),
        (sb.Puzzles, {"clues": [22, 35]}, "--clues 22,35"),
        (sb.Puzzles, {"clues": [(70, None), np.int8(30)]}, "--clues 70..,30"),
        (sb.Puzzles, {"symmetry": "mirror", "blank": "-"}, "--symmetry mirror --blank -"),
        (sb.Puzzles, {"blank": 0}, "--blank 0"),
        (sb.Puzzles, {"rating": [2, (None, 1.5)]}, "--rating 2.0,..1.5"),
        (sb.Puzzles, {"difficulty": ("easy", "hard")}, "--difficulty easy,hard"),
        (sb.Puzzles, {"technique": "naked-pair"}, "--technique naked-pair"),
        (sb.Puzzles, {"columns": ALL_COLUMNS}, f"--columns {ALL_COLUMNS}"),
        (
            sb.Puzzles,
            {"split": SPLIT, "only": "train", "augment": {"train": 9}},
            "--split train=98,test=2 --only train --augment train=9",
        ),
        (
            sb.Puzzles,
            {
                "columns": ["prompt", "completion"],
                "drawing": "line",
                "template": "-é{board}",
                "reasoning": "steps",
            },
            "--columns prompt,completion --drawing line --template=-é{board} --reasoning steps",
        ),
    ],
)
def test_rows_are_those_of_the_command_line(run, tmp_path, kind, keywords, flags):
    path = tmp_path / "rows.parquet"
    run(f"sudoku-bulk {kind.__name__.lower()} --seed 42 -n 20 {flags} -o", path)
    data = kind(seed=42, n=20, **keywords)
    stored = pq.read_table(path).to_pydict()
    assert data[:].to_arrow().to_pydict() == stored
    assert list(data[:].to_polars().to_dict(as_series=False).items()) == list(stored.items())
    pd.testing.assert_frame_equal(data[:].to_pandas(), pd.read_parquet(path), check_dtype=False)
    assert same(pickle.loads(pickle.dumps(data))[:], data[:])


@pytest.mark.parametrize("kind", [sb.Grids, sb.Puzzles])
def test_every_flag_that_is_not_about_files_is_a_keyword(run, kind):
    usage = run(f"sudoku-bulk {kind.__name__.lower()} --help")
    flags = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", usage, re.MULTILINE))
    about_files = "layout no-header format rows-per-file output force resume template-file hash"
    flags -= {*about_files.split(), "quiet", "help"}
    keywords = {name.replace("_", "-") for name in inspect.signature(kind).parameters}
    renamed = {"n": "rows", "source": "from"}
    assert flags == {renamed.get(keyword, keyword) for keyword in keywords} - {"layout"}


@pytest.mark.parametrize("kind", [sb.Grids, sb.Puzzles])
def test_signatures_and_their_help_have_the_whole_table(kind):
    table = _keywords.table(kind.__name__.lower())
    assert {*inspect.signature(kind).parameters} == {*table, "threads"}
    assert all(f" {keyword}: " in sb.Grids.__doc__ + kind.__doc__ for keyword in table)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("kind", [sb.Grids, sb.Puzzles])
def test_many_jobs_keep_their_order(run, kind, threads):
    rows = 13_001 if kind is sb.Grids else 1_301
    expected = run(f"sudoku-bulk {kind.__name__.lower()} --seed 1 -n {rows} -q")
    data = kind(seed=1, n=rows, threads=threads)
    assert data[:].to_polars().write_csv() == expected
    order = np.random.default_rng(0).permutation(rows)
    assert data[order].to_polars().sort("id").write_csv() == expected
    assert data[order]["id"].tolist() == order.tolist()


def test_every_way_to_index_agrees_with_numpy():
    data = sb.Puzzles(seed=3, n=10, start=5, augment=2, clues=40)
    whole = data[:]
    assert len(data) == 30
    for index in [
        *[0, 29, -1, -30, np.uint8(4), np.array(7)],
        *[slice(3, 99), slice(None, None, -1), slice(-4, 2, -3), slice(5, 5), slice(1, 9, 10**30)],
        *[[], [5, 3, 3, -2], range(2, 9), np.array([1, -1], np.int8), np.array([9], ">u8")],
    ]:
        for name, values in data[index].items():
            assert np.array_equal(values, whole[name][index]), (index, name)
    assert np.array_equal([row["puzzle"] for row in data], whole["puzzle"])
    assert [batch["id"].tolist() for batch in data.batches(16)] == [
        list(range(15, 31)),
        list(range(31, 45)),
    ]


def test_types():
    data = sb.Puzzles(seed=42, columns=["puzzle", "class", "rating", "difficulty"])
    row, batch = data[10**9], data[:3]
    assert [type(value) for value in row.values()] == [np.ndarray, int, float, str]
    assert (row["puzzle"].shape, batch["puzzle"].shape) == ((81,), (3, 81))
    assert [batch[name].dtype for name in data.columns[:3]] == [np.uint8, np.int64, np.float64]
    assert batch["puzzle"].flags.writeable
    assert pl.DataFrame(batch).shape == (3, 4)
    assert pickle.loads(pickle.dumps(batch)).to_pandas().equals(batch.to_pandas())


def test_without_n_small_boards_are_all_there():
    grids = sb.Grids(size=4, seed=1)
    assert (len(grids), grids.size) == (288, 4)
    assert np.unique(grids[:]["grid"], axis=0).shape == (288, 16)
    assert grids[-1]["id"] == 287
    assert len(pickle.loads(pickle.dumps(grids))) == 288
    with pytest.raises(ValueError, match="288 grids"):
        sb.Grids(size=4, n=289)


def test_small_boards_are_excluded_by_the_rule():
    few = sb.Puzzles(size=4, seed=1, n=3, columns="puzzle,solution,class")[:]
    solutions = len(np.unique(few["solution"], axis=0))
    assert len(sb.Grids(size=4, exclude=few)) == 288 - solutions
    rest = sb.Puzzles(size=4, n=1000, exclude=few, columns="class")[:]
    assert not np.isin(rest["class"], few["class"]).any()
    rest = sb.Puzzles(size=4, n=1000, exclude=few, split_by="solution")[:]
    assert not (rest["solution"][:, None] == few["solution"]).all(axis=2).any()


def test_without_n_a_split_is_endless(run):
    data = sb.Grids(seed=42, split=SPLIT, only="test")
    flags = "--split train=98,test=2 --only test --start 1G -n 2"
    expected = run(f"sudoku-bulk grids --seed 42 -q {flags}")
    assert data[10**9 : 10**9 + 2].to_polars().write_csv() == expected
    assert next(iter(data))["id"] == 0
    assert next(data.batches(3))["id"].tolist() == [0, 1, 2]
    assert data
    for error, call in [
        (TypeError, lambda: len(data)),
        (ValueError, lambda: data[5:]),
        (ValueError, lambda: data[::-1]),
        (IndexError, lambda: data[-1]),
        (IndexError, lambda: data[:-1]),
        (IndexError, lambda: data[[1, -1]]),
        (ValueError, lambda: sb.Grids(shard=(1, 2))),
    ]:
        with pytest.raises(error, match="give it a length with n"):
            call()


def test_a_pickle_is_small_and_keeps_a_drawn_seed():
    data = sb.Puzzles(n="1G")
    assert len(pickle.dumps(data)) < 1000
    assert same(pickle.loads(pickle.dumps(data))[:3], data[:3])
    assert same(eval(repr(data), vars(sb) | {"Puzzles": sb.Puzzles})[:3], data[:3])
    assert same(sb.Puzzles(seed=data.seed)[:3], data[:3])
    assert data.seed != sb.Puzzles().seed


def test_exclusions_are_those_of_the_command_line(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("sudoku-bulk puzzles --seed 5 -n 3 -o theirs.csv")
    expected = run("sudoku-bulk puzzles --seed 5 -n 6 -q --exclude theirs.csv")
    assert expected != run("sudoku-bulk puzzles --seed 5 -n 6 -q")
    theirs = sb.Puzzles(seed=5)[:3]
    puzzles, texts = theirs["puzzle"], theirs.to_pandas()["puzzle"]
    for exclude in [
        *["theirs.csv", tmp_path / "theirs.csv", ["theirs.csv.manifest.json"], theirs, puzzles],
        *[
            texts,
            list(texts),
            puzzles.tolist(),
            [puzzles[:2], texts[2]],
            [puzzles[0], "theirs.csv"],
        ],
    ]:
        data = pickle.loads(pickle.dumps(sb.Puzzles(seed=5, n=6, exclude=exclude)))
        assert data[:].to_polars().write_csv() == expected

    pickled = pickle.dumps(data)
    run("sudoku-bulk puzzles --seed 6 -n 3 -o theirs.csv --force")
    with pytest.raises(ValueError, match="has changed"):
        pickle.loads(pickled)
    with pytest.warns(UserWarning, match="1 of the boards"):
        sb.Grids(exclude="11" + "." * 79)
    with pytest.raises(FileNotFoundError, match="missing.csv"):
        sb.Grids(exclude="missing.csv")


@pytest.mark.parametrize(
    ("keywords", "named", "flags", "printed"),
    [
        ({"clues": 16}, "17", "--clues 16", "17"),
        ({"clues": (35, 22)}, 'clues="35..22": the lower end', "--clues 35..22", "'--clues"),
        ({"seed": -1}, "seed=-1: expected", "--seed -1", "'--seed"),
        ({"size": 5}, "size=5: the sizes", "--size 5", "'--size"),
        ({"threads": 0}, "threads=0: expected", "--threads 0", "'--threads"),
        ({"split_by": "x"}, 'split_by="x": expected one of', "--split-by x", "'--split-by"),
        ({"per_family": "x"}, 'per_family="x"', "--per-family x", "'--per-family"),
        ({"difficulty": "tough"}, "easy, medium", "--difficulty tough", "easy, medium"),
        ({"rating": 7.25}, "rating=7.25", "--rating 7.25", "'--rating"),
        (
            {"rating": 2, "difficulty": "easy"},
            "difficulty= cannot be used with rating=",
            "--rating 2.0 --difficulty easy",
            "cannot be used with '--difficulty",
        ),
        ({"columns": ["grid"]}, "no column", "--columns grid", "no column"),
        ({"borders": SPLIT}, "borders= needs only=", "--borders a=1", "--borders needs --only"),
        ({"reasoning": "steps"}, "reasoning= need", "--reasoning steps", "--reasoning need"),
        ({"start": 10**18}, "too few", "--start 1e18", "too few"),
    ],
)
def test_refusals_name_keywords_and_the_programs_name_flags(run, keywords, named, flags, printed):
    with pytest.raises(ValueError, match=re.escape(named)) as refusal:
        sb.Puzzles(n=1, **keywords)
    assert "--" not in str(refusal.value)
    assert printed in run(f"sudoku-bulk puzzles -n 1 {flags}", status=2)


def test_refusals_of_files_name_keywords_and_leave_the_users_text(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("sudoku-bulk grids --size 3x2 -n 2 --output=--size")
    texts = sb.Puzzles(seed=1)[:2].to_pandas()["puzzle"]
    (tmp_path / "two.txt").write_text(",".join(texts))
    for message, call in [
        ('--size was made with size="3x2"', lambda: sb.read("--size", size=6)),
        ('--size was made with size="3x2"', lambda: sb.Grids(exclude="--size")),
        ("choose one with column=", lambda: sb.read("two.txt")),
        ('no column "--clues"', lambda: sb.Grids(columns="--clues")),
        ("exclude= needs a file", lambda: sb.Grids(exclude=os.devnull)),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call()


def test_a_pickle_of_the_release_keeps_its_rows():
    for state, first in RELEASED:
        data = sb.Puzzles.__new__(sb.Puzzles)
        data.__setstate__(
            {"_takes_all": False, "_blank": ".", "_threads": 1, "_excluded": [], "_shown": ""}
            | {"_classes": np.zeros(0, np.uint64), "_words": ["puzzles", *state.split()]}
        )
        for each in [data, pickle.loads(pickle.dumps(data))]:
            assert each[:1].to_pandas()["puzzle"][0] == first


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (IndexError, "no row 10; the last is 9", lambda: sb.Grids(n=10)[10]),
        (IndexError, "no row -11", lambda: sb.Grids(n=10)[[0, -11]]),
        (IndexError, "empty", lambda: sb.Grids(n=0)[0]),
        (IndexError, "no row", lambda: sb.Grids()[[1, 10**30]]),
        (IndexError, "no row", lambda: sb.Puzzles()[np.array([2**64 - 1], np.uint64)]),
        (TypeError, "for a column", lambda: sb.Grids()["grid"]),
        (TypeError, "row's number", lambda: sb.Grids()[1.0]),
        (TypeError, "integer", lambda: sb.Grids()[[1.5]]),
        (TypeError, "row's number", lambda: sb.Grids()[[True, False]]),
        (TypeError, "one dimension", lambda: sb.Grids()[1, 2]),
        (TypeError, "seed", lambda: sb.Grids(seed=[1])),
        (ValueError, "whole number", lambda: sb.Grids(n=float("inf"))),
        (ValueError, "int64", lambda: sb.Grids(n=5, start=2**63)),
        (ValueError, "only", lambda: sb.Grids(split=SPLIT)),
        (ValueError, r"clues=\[25, 30, 35\]", lambda: sb.Puzzles(clues=(25, 30, 35))),
        (ValueError, "at least one", lambda: sb.Grids().batches(0)),
        (MemoryError, "allocate", lambda: sb.Grids()[: 10**15]),
        (MemoryError, "don't fit", lambda: sb.Grids(columns="rank")[: 2**62]),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()
