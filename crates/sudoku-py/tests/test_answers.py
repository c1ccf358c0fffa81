"""solve, count, rate and canonical."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sudoku_bulk as sb

EMPTY, CLASH = "." * 81, "11" + "." * 79


def text_of(board):
    return "".join(map(str, board)).replace("0", ".")


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_are_those_of_the_command_line(run, texts, threads):
    few = [text[:75] + "." * 6 for text in texts]
    boards = [*texts, EMPTY, CLASH, *few]
    lines = "\n".join(boards)
    solutions = run("sudoku solve", stdin=lines, status=1).replace("multiple", "none").split()
    solved = sb.solve(boards * 30, threads=threads)
    assert [text_of(board) if board.any() else "none" for board in solved] == solutions * 30
    for limit in (1, 2, 1000, 3000):
        counts = run(f"sudoku count --limit {limit}", stdin=lines).split()
        assert sb.count(boards, limit, threads=threads).tolist() == list(map(int, counts))
    ratings = [line.split()[0] for line in run("sudoku rate", stdin=lines, status=1).splitlines()]
    expected = [rating if rating[0].isdigit() else "nan" for rating in ratings]
    assert list(map(str, sb.rate(boards, threads=threads))) == expected
    forms = run("sudoku canon", stdin=lines).split()
    assert list(map(text_of, sb.canonical(boards * 8, threads=threads))) == forms * 8


def test_every_puzzle_with_one_solution_has_a_rating():
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    assert sb.rate(hard) == 10.7
    assert list(map(str, sb.rate([hard, EMPTY], threads=2))) == ["10.7", "nan"]


@pytest.mark.parametrize("shape", [(40, 81), (40, 9, 9), (5, 8, 81), (9, 81), (9, 9, 9), (1, 81)])
@pytest.mark.parametrize("dtype", ["u1", "i1", "<i8", ">i4", "u8", "O"])
def test_arrays_of_any_type_and_order_keep_their_shape(batch, shape, dtype):
    puzzles, solutions = (
        batch[name].ravel()[: math.prod(shape)].reshape(shape) for name in ("puzzle", "solution")
    )
    array = puzzles.astype(dtype)
    for given in (array, np.asfortranarray(array), array.repeat(2, -1)[..., ::2], array.tolist()):
        assert np.array_equal(sb.solve(given), solutions)
    assert sb.count(array).shape == shape[: -1 if shape[-1] == 81 else -2]


def test_many_boards_in_any_container(batch, texts):
    lists = batch["puzzle"].tolist()
    for given in [
        *[texts, tuple(texts), np.array(texts), np.array(texts, "S"), list(batch["puzzle"])],
        *[pd.Series(texts), pl.Series(texts), pa.array(texts), [list(text) for text in texts]],
        *[batch, batch.to_pandas(), iter(texts)],
        *[pd.Series(lists), pl.Series(batch["puzzle"]), pa.array(lists), pd.DataFrame(lists)],
    ]:
        assert np.array_equal(sb.solve(given), batch["solution"])
    assert (sb.solve([]).shape, sb.count(np.zeros((0, 9, 9), int)).shape) == ((0, 81), (0,))


def test_one_board_in_any_form(batch, texts):
    text, cells = texts[0], batch["puzzle"][0]
    rows = [text[at : at + 9] for at in range(0, 81, 9)]
    with_none = [[cell or None for cell in row] for row in cells.reshape(9, 9).tolist()]
    for given in [text, text.encode(), "\n".join(rows), rows, cells, cells.tolist(), list(text)]:
        assert np.array_equal(sb.solve(given), batch["solution"][0])
        assert (sb.count(given), sb.rate(given)) == (1, batch["rating"][0])
    for given in [with_none, [list(row) for row in rows]]:
        assert np.array_equal(sb.solve(given), batch["solution"][0].reshape(9, 9))
    assert (type(sb.count(text)), type(sb.rate(text))) == (int, float)


def wrong(value, dtype):
    boards = np.zeros((3, 81), dtype)
    boards[2, 5] = value
    return boards


@pytest.mark.parametrize(
    ("error", "message", "given"),
    [
        (ValueError, "row 1: .*80", [EMPTY, EMPTY[1:]]),
        (ValueError, "row 2: cell 6 is neither", wrong(10, "u1")),
        (ValueError, "row 2: cell 6 is neither", wrong(256, "i8")),
        (ValueError, "row 2: cell 6 is neither", wrong(-1, "i1")),
        (ValueError, r"row 1: .*\(80,\)", [[0] * 81, [0] * 80]),
        (ValueError, r"\(3, 80\)", np.zeros((3, 80), int)),
        (ValueError, "surrogate|row 0", "\ud800" * 81),
        (TypeError, "float64", np.full(81, 0.5)),
        (ValueError, "row 1: the board is missing", [EMPTY, None]),
        (TypeError, "row 1: .*int", [EMPTY, 7]),
        (ValueError, "row 0: cell 1 ", [10**30] * 81),
        (TypeError, "NoneType", None),
        (ValueError, "the table", {"quiz": ["none"]}),
        (MemoryError, None, np.broadcast_to(np.zeros(81, "u1"), (10**13, 81))),
    ],
)
def test_bad_boards(error, message, given):
    with pytest.raises(error, match=message):
        sb.solve(given)


def test_bad_options():
    with pytest.raises(ValueError, match="at least 1"):
        sb.count(EMPTY, limit=0)
    with pytest.raises(ValueError, match="from 1 to 1024"):
        sb.solve(EMPTY, threads=-1)
    assert sb.count(CLASH, limit=10**30) == 0
