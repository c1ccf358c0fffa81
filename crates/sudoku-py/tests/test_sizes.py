import numpy as np
import pytest

import sudoku_bulk as sb

QUICK = [(4, 6), (6, 12), (12, 64), (16, 128), ("3x2", 12), ("4x3", 64)]
SIDES = {"3x2": 6, "4x3": 12}


@pytest.mark.parametrize(("size", "clues"), QUICK)
def test_boards_are_solved_in_every_shape(size, clues):
    data = sb.Puzzles(size=size, clues=clues, n=5, seed=1)
    batch = data[:]
    side = SIDES.get(size, size)
    assert data.size == size
    squares = batch["puzzle"].astype(np.int64).reshape(5, side, side)
    texts = batch.to_pandas()["puzzle"]
    for given in [batch, squares, squares.tolist(), texts]:
        assert (sb.solve(given, size=size).reshape(5, -1) == batch["solution"]).all()
    assert sb.count(data).tolist() == [1] * 5
    assert sb.count(texts[0], size=size) == 1
    assert (sb.solve(batch) == batch["solution"]).all()
    with pytest.raises(ValueError, match="size"):
        sb.solve(texts)


@pytest.mark.parametrize(("size", "clues"), QUICK)
def test_rows_are_scored_audited_and_excluded(size, clues):
    columns = ["puzzle", "solution", "completion"]
    data = sb.Puzzles(size=size, clues=clues, n=5, seed=1, columns=columns)
    batch = data[:]
    assert sb.score(data, batch["completion"])["solved"] == 5
    assert sb.score(batch["puzzle"][0], batch["solution"][0], size=size, per_row=True)["solved"]
    assert not sb.audit(a=data, b=batch)["passed"]
    others = sb.Puzzles(size=size, clues=clues, n=5, seed=1, exclude=batch)
    report = sb.audit(a=batch, b=others[:], size=size)
    assert (report["passed"], report["size"]) == (True, SIDES.get(size, size))


@pytest.mark.parametrize(("size", "clues"), QUICK[-2:])
def test_tall_boxes_are_never_taken_for_wide_ones(run, tmp_path, size, clues):
    data, side = sb.Puzzles(size=size, clues=clues, n=5, seed=1), SIDES[size]
    grids, path = data[:]["solution"], tmp_path / "tall.csv"
    assert (sb.solve(data) == grids).all()
    assert sb.count(grids, size=data.size).tolist() == [1] * 5
    assert sb.count(grids, size=side).tolist() == [0] * 5
    assert sb.score(data, grids, per_row=True)["solved"].all()
    assert not sb.score(data[:]["puzzle"], grids, size=side)["solved"]
    with pytest.raises(ValueError, match=f'give size="{size}"'):
        sb.score(data[:].to_pandas(), grids, size=side)
    run(f"sudoku-bulk puzzles --size {size} --clues {clues} -n 5 --seed 1 -o", path)
    assert sb.score(sb.read(path), grids)["solved"] == 5
    assert (sb.read(path)["solution"] == grids).all()
    for source in [data, path]:
        report = sb.audit(source)
        assert (report["passed"], report["box_rows"]) == (True, int(size[0]))
        rest = sb.Puzzles(size=size, clues=clues, n=5, seed=1, exclude=source)
        assert sb.audit(a=source, b=rest)["passed"]
    for call in [lambda: sb.solve(data, size=side), lambda: sb.Grids(size=side, exclude=data)]:
        with pytest.raises(ValueError, match="the sizes differ"):
            call()


def test_tall_boards_keep_their_boxes_in_their_minlex_form():
    forms = sb.canonical(sb.Grids(size="3x2", n=5, seed=1, augment=1))
    assert (forms[::2] == forms[1::2]).all()
    assert sb.count(forms, size="3x2").tolist() == [1] * 10


def test_files_are_read_at_the_size_that_is_given(tmp_path):
    path = tmp_path / "small.txt"
    path.write_text("1.....2..3.....4\n")
    assert sb.read(path, size=4)["puzzle"].shape == (1, 16)
    assert sb.audit(path, size=4, split_by="solution")["rule"] == "solution"
    with pytest.raises(ValueError, match="give size=4"):
        sb.read(path)


def test_what_a_size_lacks_is_refused():
    assert sb.canonical("4" + "." * 15, size=4).tolist() == [0] * 15 + [1]
    with pytest.raises(ValueError, match="minlex"):
        sb.canonical([0] * 256, size=16)
    with pytest.raises(ValueError, match="depth"):
        sb.rate(sb.Puzzles(size=4, n=1))
    with pytest.raises(ValueError, match="4, 6, 9, 12 and 16"):
        sb.solve([0] * 25, size=5)


def test_small_boards_leak_by_their_solutions_too():
    puzzles, grids = sb.Puzzles(size=6, n=9, seed=1), sb.Grids(size=6, n=9, seed=1)
    report = sb.audit(train=puzzles, test=grids)
    assert (report["passed"], report["leaks"][0]["shared_solutions"]["count"]) == (False, 9)


def test_a_dataset_brings_its_size_and_its_rule():
    split = {"size": 4, "seed": 1, "n": 200, "split": {"a": 1, "b": 1}, "split_by": "solution"}
    a, b = (sb.Puzzles(**split, only=name) for name in "ab")
    report = sb.audit(a=a, b=b)
    assert (report["passed"], report["rule"]) == (True, "solution")
    assert not sb.audit(a=a, b=b, split_by="class")["passed"]
    assert sb.audit(a=a, b=sb.Puzzles(size=4, n=1))["rule"] == "both"
    assert sb.audit(a=a[:], b=b[:], size=4)["rule"] == "both"
    with pytest.raises(ValueError, match="the sizes differ: 4 and 16"):
        sb.solve(sb.Puzzles(size=4, n=16), size=16)
