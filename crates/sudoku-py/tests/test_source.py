"""Other puzzles than a stream's: `source`, `solutions` and `transform`."""

import pickle

import numpy as np
import pytest

import sudoku_bulk as sb


def test_files_and_boards_give_the_rows_of_the_program(run, tmp_path, batch, texts):
    path = tmp_path / "in.txt"
    path.write_text("\n".join(texts))
    options = "--clues 30..32 --augment 1 --only train --seed 3"
    expected = run(f"sudoku-bulk puzzles {options} --from", path)
    frame = batch.to_pandas().rename(columns={"puzzle": "question", "solution": "answer"})
    halves = [batch["puzzle"][:20], batch["puzzle"][20:]]
    for source in (path, [str(path)], texts, batch, batch["puzzle"], frame, halves):
        data = sb.Puzzles(source=source, clues=(30, 32), augment=1, only="train", seed=3)
        assert data[:].to_polars().write_csv() == expected
        assert pickle.loads(pickle.dumps(data))[:].to_polars().write_csv() == expected
        assert "source=..." in repr(data)


def test_a_source_has_a_length_and_brings_its_size(run, tmp_path):
    small = sb.Puzzles(seed=1, n=20, size="3x2")
    run("sudoku-bulk puzzles --seed 1 -n 20 --size 3x2 -o", tmp_path / "in.csv")
    for source in (small, small[:], tmp_path / "in.csv"):
        data = sb.Puzzles(source=source)
        assert (len(data), data.size) == (20, "3x2")
        assert (data[:]["solution"] == small[:]["solution"]).all()
        with pytest.raises(ValueError, match="20 fitting puzzles"):
            sb.Puzzles(source=source, n=21)


def test_a_changed_source_is_refused_by_a_pickle(tmp_path, texts):
    path = tmp_path / "in.txt"
    path.write_text("\n".join(texts))
    pickled = pickle.dumps(sb.Puzzles(source=path))
    path.write_text("\n".join(reversed(texts)))
    with pytest.raises(ValueError, match="has changed"):
        pickle.loads(pickled)


def test_flawed_boards_are_named_by_their_rows(texts, capfd):
    assert len(sb.Puzzles(source=[texts[0], "." * 81, texts[0]])) == 1
    assert "exactly one solution, first at row 1" in capfd.readouterr().err
    with pytest.raises(ValueError, match="row 1"):
        sb.Puzzles(source=[texts[0], texts[1][1:]])
    with pytest.raises(ValueError, match="no puzzle fits"):
        sb.Puzzles(source=[])


@pytest.mark.parametrize(("solutions", "count"), [(0, 0), ((2, None), 2)])
@pytest.mark.parametrize("size", [4, 9])
def test_boards_have_the_solutions_asked_for(size, solutions, count):
    batch = sb.Puzzles(seed=1, n=30, size=size, solutions=solutions)[:]
    assert list(batch) == ["id", "puzzle", "clues"]
    assert (sb.count(batch, limit=2) == count).all()


@pytest.mark.parametrize(("size", "clues"), [(4, 6), ("3x2", 14), (9, 30), (12, 100), (16, 200)])
def test_a_transform_keeps_puzzles_and_solutions_together(run, size, clues):
    batch = sb.Puzzles(seed=1, size=size, clues=clues)[:4]
    before = batch["puzzle"].copy()
    moved = sb.transform(batch, seed=7)
    assert (batch["puzzle"] == before).all()
    assert (list(moved), moved.size) == (list(batch), batch.size)
    assert (sb.solve(moved) == moved["solution"]).all()
    assert (sb.transform(before, seed=7, size=size) == moved["puzzle"]).all()
    assert (sb.transform(batch, seed=8)["puzzle"] != moved["puzzle"]).any()
    lines = "\n".join(batch.to_pandas()["puzzle"])
    printed = run(f"sudoku transform --size {size} --seed 7", stdin=lines)
    assert printed.split() == moved.to_pandas()["puzzle"].tolist()


def test_a_transform_takes_rows_and_frames_and_refuses_what_it_would_falsify(batch):
    moved = sb.transform(batch, seed=1)
    assert (sb.transform(batch.rows()[0], seed=1)["puzzle"] == moved["puzzle"][0]).all()
    assert sb.transform(batch.to_pandas(), seed=1).to_pandas().equals(moved.to_pandas())
    assert sb.transform(batch["puzzle"].reshape(4, 10, 9, 9)).shape == (4, 10, 9, 9)
    for name, values in [("guesses", np.zeros(40)), ("mask", batch["puzzle"] > 0)]:
        with pytest.raises(ValueError, match=name):
            sb.transform({**batch, name: values})
    with pytest.raises(ValueError, match="no column has boards"):
        sb.transform({"question": batch["puzzle"]})


def test_a_transform_refuses_boards_that_are_nested_in_other_columns(batch, texts):
    import pyarrow

    for values in [
        [{"style": "rule", "ground_truth": text} for text in texts],
        [None] + [{"index": 1, "more": {"cells": [0] * 81}}] * 39,
        [[{"role": "user", "content": text}] for text in texts],
        [[text[at : at + 9] for at in range(0, 81, 9)] for text in texts],
        [{"guesses": 3}] * 40,
    ]:
        columns = {"puzzle": texts, "extra": values}
        for given in [columns, pyarrow.table(columns), pyarrow.table(columns).to_pandas()]:
            with pytest.raises(ValueError, match="the column extra may be wrong"):
                sb.transform(given)
    harmless = [{"split": "train", "index": 1}] * 40
    assert sb.transform({**batch, "extra": harmless})["extra"] == harmless


def test_a_transform_goes_from_huggingface_and_back():
    pytest.importorskip("datasets")
    data = sb.Puzzles(seed=1, n=5)
    there, here = (sb.transform(given, seed=1) for given in (data.to_huggingface(), data))
    assert there.to_huggingface().to_dict() == here.to_huggingface().to_dict()


def test_a_source_gives_its_size_to_the_exclusion(run, tmp_path):
    run("sudoku-bulk puzzles --size 6 --seed 1 -n 30 -o", path := tmp_path / "six.csv")
    first = sb.Puzzles(seed=1, size=6, n=1)
    assert 0 < len(sb.Puzzles(source=path, exclude=first)) < len(sb.Puzzles(source=path))
    with pytest.raises(ValueError, match="the sizes differ: 6 and 9"):
        sb.Puzzles(source=path, exclude=sb.Puzzles(n=1))


def test_small_boards_are_not_taken_for_paths():
    with pytest.raises(ValueError, match="give size=.?4"):
        sb.Puzzles(source=["1.....2..3.....4"])
