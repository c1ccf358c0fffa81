"""score with k= and against=, and answers."""

import itertools
import json

import numpy as np
import pytest

import sudoku_bulk as sb


@pytest.fixture(scope="module")
def samples(batch):
    """Five for each puzzle, and which of them are right."""
    are_right = np.random.default_rng(1).random((40, 5)) < 0.3
    boards = np.where(are_right[..., None], batch["solution"][:, None], batch["puzzle"][:, None])
    return boards, are_right


def test_pass_at_k_is_the_share_of_all_sets_of_k_with_a_right_sample(batch, samples):
    boards, are_right = samples
    report = sb.score(batch, boards, k=range(1, 6))
    for k in range(1, 6):
        sets = list(itertools.combinations(range(5), k))
        assert report["pass_at"][k] == pytest.approx(are_right[:, sets].any(2).mean())
    assert report["majority"] == (are_right.sum(1) > 2).mean()
    assert sb.score(batch, boards, k=2)["pass_at"] == {"2": report["pass_at"]["2"]}


def test_the_report_is_the_programs(batch, samples, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    boards, are_right = samples
    np.savez("test.npz", puzzle=batch["puzzle"])
    np.save("a.npy", boards[:, :3])
    np.save("b.npy", boards[:, 3:])
    printed = run("sudoku-bulk score test.npz a.npy --against b.npy --k 1,2 --by clues --json")
    report = sb.score(batch, boards[:, :3], against=boards[:, 3:], k=[1, 2], by="clues")
    assert report == json.loads(printed)
    lead = are_right[:, :3].mean() - are_right[:, 3:].mean()
    assert report["against"]["difference"] == pytest.approx(lead)


def test_bad_requests_are_named(batch, samples):
    boards, _ = samples
    for cause, options in [
        ("row 1 has 5 samples", {"k": 6}),
        ("invalid k=0", {"k": [0]}),
        ("invalid k=1.5", {"k": 1.5}),
        ("but 3 predictions", {"against": ["a"] * 3}),
        ("in against=: .* another order", {"against": batch["solution"][::-1]}),
        ("k is about the whole", {"k": 1, "per_row": True}),
        ("against is about the whole", {"against": boards, "per_row": True}),
    ]:
        with pytest.raises(ValueError, match=cause):
            sb.score(batch, boards, **options)


def test_answers_are_the_boards_that_are_scored(batch, texts, samples):
    solution = batch["solution"][0]
    right, none = "".join(map(str, solution)), np.zeros(81)
    chat = [{"role": "user", "content": texts[0]}, {"role": "assistant", "content": right}]
    replies = [f"{right} solves {texts[0]}", f"<think>{right}", None, chat, solution, right[1:]]
    expected = np.array([solution, none, none, solution, solution, none])
    for given in [replies, iter(replies)]:
        assert np.array_equal(sb.answers(given), expected)
    for reply, board in zip(replies, expected, strict=True):
        assert np.array_equal(sb.answers(reply), board)
    assert np.array_equal(sb.answers(samples[0]), samples[0])
    assert np.array_equal(sb.answers([["No.", right]]), [[none, solution]])
    assert np.array_equal(sb.answers(batch["solution"][:9] + 1), batch["solution"][:9])
    assert sb.answers([]).shape == (0, 81)
    assert sb.answers(["1234341221434321"], size=4).shape == (1, 16)
    with pytest.raises(ValueError, match="unequal"):
        sb.answers([[right, right], right])


def test_placements_need_their_puzzle(batch):
    puzzle, solution = batch["puzzle"][0], batch["solution"][0]
    blanks = np.flatnonzero(puzzle == 0)
    reply = ", ".join(f"r{at // 9 + 1}c{at % 9 + 1}: {solution[at]}" for at in blanks)
    assert not sb.answers(reply).any()
    assert np.array_equal(sb.answers(reply, puzzle), solution)


@pytest.mark.parametrize(
    ("size", "listed", "samples"),
    [
        (4, lambda _: ["12", "34", "1", "2"], 4),
        (4, lambda _: ["42"] * 8, 8),
        (4, lambda right: [right[:4]] * 8, 8),
        (9, lambda _: ["42"] * 8, 8),
        (9, lambda _: ["4", None, "2"], 3),
        (9, lambda right: [right[:30]] * 8, 8),
        (4, lambda right: [right[at : at + 4] for at in range(4, 16, 4)], 1),
        (9, lambda right: [right[at : at + 9] for at in range(9, 81, 9)], 1),
        (9, lambda right: [f"Row 1: {' '.join(right[:9])}"] * 8, 1),
        (9, lambda right: list(right[1:]), 1),
        (9, lambda _: ["r1c1: 2", "r1c2: 3"], 1),
    ],
)
def test_short_texts_are_samples_unless_they_may_be_pieces_of_a_board(size, listed, samples):
    (row,) = sb.Puzzles(seed=1, size=size)[:1].to_arrow().to_pylist()
    given = listed(row["solution"])
    report = sb.score([row["puzzle"]], [given], size=size, k=samples)
    assert (report["rows"], report["malformed"]) == (samples, samples)
    assert sb.answers([given], [row["puzzle"]], size=size).size == samples * size**2


def test_pass_at_is_keyed_by_numbers_and_by_texts(batch):
    passes = sb.score(batch, batch["solution"], k=1)["pass_at"]
    assert passes[1] == passes.get(1) == passes.get("1") == 1 and 1 in passes
    assert 2 not in passes and passes.get(2, "none") == "none"


def test_the_program_takes_a_tag_of_thoughts(run, tmp_path, batch):
    frame = batch.to_pandas()[:3]
    right = frame["solution"]
    replies = [f"<plan>{right[0]}</plan>", f"<plan>Hm.</plan>{right[1]}", f"<plan>{right[2]}"]
    frame["prediction"] = [[{"role": "assistant", "content": reply}] for reply in replies]
    frame.to_json(path := tmp_path / "replies.jsonl", orient="records", lines=True)
    assert json.loads(run("sudoku-bulk score --json", path))["solved"] == 3
    assert json.loads(run("sudoku-bulk score --json --reasoning-tag plan", path))["solved"] == 1
    assert "without brackets" in run("sudoku-bulk score --reasoning-tag <plan>", path, status=2)
