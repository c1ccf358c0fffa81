"""The environment, under the real Gymnasium. Every warning is an error."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import sudoku_bulk as sb

gymnasium = pytest.importorskip("gymnasium")

NAME = "sudoku_bulk.gym:Sudoku-v0"
SMALL = sb.Puzzles(seed=1, size=4, n=500)


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"size": 4, "lives": None, "render_mode": "ansi"},
        {"data": sb.Puzzles(seed=1, size="3x2", n=9, augment=3), "lives": 3},
        {"data": sb.Puzzles(seed=1, size=12, clues=70, columns=["puzzle_cells"])},
        {"data": sb.Puzzles(seed=1, size=16, clues=140)[:5]},
        {"data": SMALL[:]["puzzle"], "size": 4},
        {"data": SMALL[:].to_pandas(), "size": 4},
    ],
)
def test_it_passes_the_checker(keywords):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(NAME, **keywords).unwrapped)


@pytest.mark.parametrize("data", [SMALL, sb.Puzzles(seed=1, size=16, clues=200)])
def test_the_actions_of_the_solution_earn_one(data):
    env = gymnasium.make(NAME, data=data)
    board, info = env.reset(seed=3)
    row, side, total = data[info["row"]], data.size, 0
    assert (board == row["puzzle"]).all()
    for cell in np.flatnonzero(board == 0):
        action = cell * side + int(row["solution"][cell]) - 1
        assert info["action_mask"][action] == 1
        board, reward, terminated, truncated, info = env.step(action)
        assert (terminated, truncated) == (board.all(), False)
        total += reward
    assert (total, info["verdict"]) == (pytest.approx(1), "solved")


def test_a_seed_chooses_the_rows_and_an_option_names_one():
    env = gymnasium.make(NAME, data=SMALL, render_mode="ansi")

    def rows(seed):
        return [env.reset(seed=None if later else seed)[1]["row"] for later in range(20)]

    assert rows(1) == rows(1) != rows(2)
    assert len({*rows(1)}) > 15
    assert (env.reset(options={"row": 7})[0] == SMALL[7]["puzzle"]).all()
    assert env.render() == str(sb.Game(SMALL[7]))
    assert env.step(f"<answer>{env.unwrapped.game.hint()}</answer>")[4]["verdict"] == "right"
    other = pickle.loads(pickle.dumps(env.unwrapped))
    assert (other.render(), other.reset()[1]["row"]) == (env.render(), env.reset()[1]["row"])


def test_vector_environments_agree_in_one_process_and_in_several():
    def play(mode, **keywords):
        envs = gymnasium.make_vec(NAME, 2, mode, keywords, data=SMALL, lives=2)
        _, info = envs.reset(seed=5)
        envs.action_space.seed(5)
        seen = []
        for _ in range(60):
            actions = envs.action_space.sample(mask=tuple(info["action_mask"]))
            boards, rewards, ends, _, info = envs.step(actions)
            seen.append((boards.tolist(), rewards.tolist(), ends.tolist(), info["row"].tolist()))
        envs.close()
        return seen

    seen = play("sync")
    assert seen == play("async", context="spawn")
    assert len({row for *_, rows in seen for row in rows}) > 6


def test_bad_input_is_named():
    for keywords, cause in [
        ({"data": sb.Grids(seed=1)}, "row 0: the board is full"),
        ({"data": ["." * 81]}, "row 0: the puzzle has more than one solution"),
        ({"data": sb.Mix([(SMALL, 1), (sb.Puzzles(), 1)])}, "several sizes"),
        ({"data": []}, "no rows"),
        ({"data": SMALL, "size": 6}, "the sizes differ"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gymnasium.make(NAME, **keywords)
    env = gymnasium.make(NAME, data=SMALL).unwrapped
    with pytest.raises(ValueError, match="from 0 to 63, not 64"):
        env.step(64)
    with pytest.raises(ValueError, match="not 'rows'"):
        env.reset(options={"rows": 1})


def test_only_the_environment_needs_gymnasium():
    script = "import sys; sys.modules['gymnasium'] = None; from sudoku_bulk import *; print(Game)\n"
    script += "import sudoku_bulk.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Game" in done.stdout and "pip install gymnasium" in done.stderr
