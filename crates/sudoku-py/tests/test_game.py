"""`Game`, and the examples of its page."""

import copy
import doctest
import importlib.util
import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest

import sudoku_bulk as sb

# The first row of its solution is 486951732.
EASY = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934."
CHAIN = "4...1..89...7...2..8...5..3...5.9.........4.154...38...1........6..2....3.2..7..6"
SHARE = 1 / EASY.count(".")
CLUES = {4: 5, 6: 11, "3x2": 11, 9: 30, 12: 56, "4x3": 56, 16: 120}


@pytest.mark.parametrize("size", CLUES)
def test_hints_solve_every_size_for_a_reward_of_one(size):
    row = sb.Puzzles(seed=1, size=size, clues=CLUES[size])[0]
    game, rewards = sb.Game(row), []
    assert game.size == sb.Game(row["puzzle"].tolist()).size == sb.Game(str(game)).size == size
    while hint := game.hint():
        assert not game.done
        cell = (hint.row - 1) * game.candidates.shape[1] + hint.column - 1
        assert game.candidates[cell, hint.digit - 1] and not game.candidates[game.board > 0].any()
        turn = game.step(hint.move)
        assert turn.board[cell] == hint.digit
        rewards.append(turn.reward)
    assert (turn.done, turn.verdict, game.total_reward) == (True, "solved", 1)
    assert rewards == [1 / (row["puzzle"] == 0).sum()] * len(rewards)
    assert (turn.board == row["solution"]).all() and (game.puzzle == row["puzzle"]).all()
    assert sb.Game(row).step(row["solution"])[1:] == (1, True, "solved")


@pytest.mark.parametrize("size", CLUES)
def test_any_number_of_moves_is_read_in_any_form(size):
    row, rng = sb.Puzzles(seed=1, size=size, clues=CLUES[size])[0], random.Random(1)
    start, blanks = sb.Game(row), np.flatnonzero(row["puzzle"] == 0).tolist()
    side = start.candidates.shape[1]
    for count in {*range(1, 12), side, side * side // 3, len(blanks)}:
        cells, board = rng.sample(blanks, min(count, len(blanks))), start.board
        board[cells] = row["solution"][cells]
        moves = [(cell // side + 1, cell % side + 1, int(board[cell])) for cell in cells]
        forms = ["r{0}c{1}: {2}\n", "R{0}C{1}={3}, ", "({0}, {1}, {2}) ", "{0} {1} {2}\n"]
        texts = [
            "".join(form.format(*move, " 123456789ABCDEFG"[move[2]]) for move in moves)
            for form in forms
        ]
        drawn = str(sb.Game(board, size=size))
        for reply in [*texts, moves, board, drawn, f"{start}\n\nMy moves:\n{texts[0]}"]:
            turn = copy.copy(start).step(reply)
            assert turn.reward == len(cells) / len(blanks), reply
            assert (turn.board == board).all(), reply


def test_a_hint_always_places_a_digit_and_tells_the_removals_on_the_way():
    game, hints = sb.Game(CHAIN), []
    while not game.done:
        hints.append(game.hint())
        game.step(hints[-1])
    assert game.total_reward == 1
    assert any("≠" in each.reason and "chain" in each.technique for each in hints)


def test_the_completion_of_a_chat_solves_its_puzzle():
    row = sb.Puzzles(seed=1, reasoning="steps", columns=["puzzle", "completion"])[0]
    assert sb.Game(row).step(row["completion"]).verdict == "solved"


@pytest.mark.parametrize(
    ("reply", "shares", "filled", "verdict"),
    [
        ("r1c3: 6", 1, 1, "right"),
        (b"R1C3=6", 1, 1, "right"),
        ((1, 3, 6), 1, 1, "right"),
        (["r1c3: 6", "r1c1: 4"], 2, 2, "right"),
        ("r1c3: 6, r1c3: 6, r1c4: 9", 1, 1, "right"),
        ("If r1c1: 2 it fails.\n<ANSWER>\nr1c3: 6\nr1c1: 4\n</ANSWER>", 2, 2, "right"),
        ("<answer>r1c3: 5</answer> No:\n<answer>r1c3: 6</answer>", 1, 1, "right"),
        ("Maybe r1c3 = 5? No, so r1c3 = 6.", 1, 1, "right"),
        (f"The board is\n{EASY}\nso r1c3: 6", 1, 1, "right"),
        ("486" + EASY[3:], 3, 3, "right"),
        (
            [{"role": "user", "content": "r1c1: 2"}, {"role": "assistant", "content": "r1c3: 6"}],
            1,
            1,
            "right",
        ),
        ("r1c3: 5", -1, 0, "wrong"),
        ("r1c3: 6\nr1c1: 2\nr1c2: 8", 0, 1, "wrong"),
        ("r1c4: 1", -1, 0, "illegal"),
        ("r0c1: 4", -1, 0, "illegal"),
        ("r1c3: 6 r1c3: 0", 0, 1, "illegal"),
        ("r1c4: 9", -1, 0, "repeated"),
        (EASY, -1, 0, "repeated"),
        ("r1c3≠5", -1, 0, "malformed"),
        ("<think>r1c3: 6</think>", -1, 0, "malformed"),
        ("<think><answer>r1c3: 6</answer>", -1, 0, "malformed"),
        ({"role": "assistant", "content": "", "reasoning": "r1c3: 6"}, -1, 0, "malformed"),
        ([{"role": "user", "content": "r1c3: 6"}], -1, 0, "malformed"),
    ],
)
def test_a_reply_gets_its_verdict(reply, shares, filled, verdict):
    game = sb.Game(EASY)
    turn = game.step(reply)
    assert turn[1:] == (pytest.approx(shares * SHARE), verdict != "right", verdict)
    assert (turn.board != game.puzzle).sum() == filled


def test_listing_every_digit_earns_nothing():
    for cell in (cell for cell in range(81) if EASY[cell] == "."):
        moves = (f"r{cell // 9 + 1}c{cell % 9 + 1}: {digit}" for digit in range(1, 10))
        assert sb.Game(EASY, lives=None).step("\n".join(moves)).reward <= 0


def test_trying_digits_until_they_fit_loses():
    game = sb.Game(EASY, lives=None)
    for cell in np.flatnonzero(game.board == 0):
        moves = (f"r{cell // 9 + 1}c{cell % 9 + 1}: {digit}" for digit in range(1, 10))
        assert any(game.step(move).reward > 0 for move in moves)
    assert game.solved and game.total_reward < 0


def test_undo_gives_back_the_board_and_the_life_but_no_reward():
    game = sb.Game(EASY, lives=2)
    assert not game.undo()
    assert game.step("r1c3: 6 r1c1: 4").reward == 2 * SHARE
    assert [game.step("r1c2: 2").done for _ in range(2)] == [False, True]
    assert game.step("r1c2: 8")[1:] == (0, True, "over")
    assert [game.undo() for _ in range(4)] == [True, True, True, False]
    assert (game.lives, game.done, (game.board == game.puzzle).all()) == (2, False, True)
    assert game.step("r1c3: 6")[1:] == (0, False, "right")
    assert game.total_reward == 0


@pytest.mark.parametrize("size", [4, 9, 16])
def test_no_reply_raises_and_no_play_earns_more_than_its_cells(size):
    row = sb.Puzzles(seed=2, size=size, clues=CLUES[size])[0]
    game, rng, total, seen = sb.Game(row, lives=None), random.Random(size), 0, row["puzzle"] > 0
    pieces = [*'rc0123:=()[]{}\n"\\≠é\ud800\0G', "r1c", "r2c2:", "17", "999", "<answer>", "<think>"]
    looped = []
    looped.append(looped)
    odd = [None, 5, 1.5, object(), {(1, 2): 3}, looped, np.zeros((3, 3)), b"\xff", "[" * 10**5]
    for reply in odd + ["".join(rng.choices(pieces, k=12)) for _ in range(1000)]:
        total += game.step(reply).reward
        total += game.step(game.hint()).reward if rng.random() < 0.05 else 0
        seen |= game.board > 0
        assert ((game.board == 0) | (game.board == row["solution"])).all()
        while rng.random() < 0.4:
            game.undo()
    assert total == pytest.approx(game.total_reward)
    assert total < seen[row["puzzle"] == 0].mean()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_the_whole_past_and_its_own_future(clone):
    game = sb.Game(sb.Puzzles(seed=1, size="3x2")[0], lives=3)
    first = game.hint()
    game.step(first)
    game.step("pass")
    other = clone(game)
    assert (repr(other), other.total_reward) == (repr(game), 0)
    assert other.undo() and other.undo() and other.step(first).reward == 0
    assert (other.lives, game.lives) == (3, 2)


@pytest.mark.parametrize(
    ("puzzle", "keywords", "cause"),
    [
        ("." * 81, {}, "more than one solution"),
        ("2" + EASY[1:], {}, "no solution"),
        ("11" + "." * 14, {}, "r1c1 and r1c2 both hold 1 in one row"),
        (EASY[1:], {}, "80"),
        (EASY, {"size": 6}, "size"),
        ([EASY, EASY], {}, "one puzzle, not 2"),
        (EASY, {"lives": 0}, "lives must be"),
    ],
)
def test_a_bad_game_is_refused(puzzle, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        sb.Game(puzzle, **keywords)


def test_the_examples_do_what_they_show():
    page = Path(__file__).parents[3] / "docs" / "playing.md"
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    if not importlib.util.find_spec("gymnasium"):
        blocks = [block for block in blocks if "gymnasium" not in block]
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)
