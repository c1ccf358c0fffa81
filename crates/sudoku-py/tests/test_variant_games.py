"""`Game` and its environment on variants."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas
import pytest

import sudoku_bulk as sb

SOLUTION = "1243342143122134"
# The givens alone have four solutions.
PUZZLE = {
    "size": 4,
    "grid": [[{}] * 4] * 2
    + [[{"value": int(it), "given": True} for it in row] for row in ("4312", "2134")],
    "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3"]]}],
    "killercage": [{"cells": ["R2C1", "R2C2"], "value": "7"}],
}
TEXT = json.dumps(PUZZLE)
ROW = {"puzzle": "........43122134", "solution": SOLUTION, "fpuzzles": TEXT}
FRAME = pandas.DataFrame([ROW])


@pytest.mark.parametrize(
    "given",
    [PUZZLE, TEXT, TEXT.encode(), [TEXT], ROW, ROW | {"fpuzzles": PUZZLE}, FRAME, FRAME.iloc[0]],
    ids=lambda given: type(given).__name__,
)
def test_every_form_is_played_by_all_its_rules(given):
    game = pickle.loads(pickle.dumps(sb.Game(given, lives=2)))
    assert game.size == 4 and "- r1c1 < r1c2 < r1c3" in game.rules
    assert str(game).endswith(f"2 1 3 4\n\n{game.rules}")
    assert game.step("3421 1243 4312 2134").verdict == "wrong"
    assert game.hint().technique == "marks"
    while not game.done:
        game.step(game.hint())
    assert "".join(map(str, game.board)) == SOLUTION


@pytest.mark.parametrize("size", [6, "3x2"])
def test_a_link_is_played_by_all_its_rules(size):
    row = sb.Puzzles(seed=1, size=size, rules="thermo", columns="puzzle,solution,link")[0]
    for given in [row, row["link"]]:
        game = sb.Game(given)
        assert game.size == size and game.rules
        assert game.step(row["solution"]).verdict == "solved"


def test_candidates_keep_the_marks_and_a_notebook_draws_them():
    game = sb.Game(PUZZLE)
    assert game.candidates[0].tolist() == [True, False, True, False]
    game.step("r1c2: 2")
    assert game.candidates[0].tolist() == [True, False, False, False]
    texts = ElementTree.fromstring(game._repr_svg_()).iterfind(".//{*}text")
    assert [it.text for it in texts] == ["7", "43122134", "2"]


@pytest.mark.parametrize(
    ("given", "keywords", "cause"),
    [
        (PUZZLE, {"size": 6}, "is 4×4, not 6×6"),
        (PUZZLE | {"quadruple": [{}]}, {}, "quadruple: this rule is not known"),
        (PUZZLE | {"odd": [{"cell": "R3C1"}]}, {}, "broken by r3c1=4"),
        (ROW | {"fpuzzles": "damaged"}, {}, "is not a board"),
        (ROW | {"fpuzzles": None}, {}, "more than one solution"),
        ([TEXT, TEXT], {}, "one puzzle, not 2"),
        (PUZZLE, {"reasoning_tag": "<plan>"}, "without brackets"),
    ],
)
def test_what_cannot_be_played_is_refused(given, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        sb.Game(given, **keywords)


def test_thoughts_in_the_given_tags_are_no_moves():
    reply = "<Plan>r1c2: 4</Plan> r1c1: 1"
    assert sb.Game(PUZZLE).step(reply).verdict == "wrong"
    assert sb.Game(PUZZLE, reasoning_tag="plan").step(reply).verdict == "right"


class Rows(list):
    """Rows as a dataset gives them."""

    def __getitems__(self, rows):
        return [self[row] for row in rows]


@pytest.mark.parametrize(
    "data", [[PUZZLE, TEXT], FRAME, {"fpuzzles": np.array([TEXT])}, Rows([ROW])]
)
def test_the_environment_shows_the_marks(data):
    gymnasium = pytest.importorskip("gymnasium")
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("sudoku_bulk.gym:Sudoku-v0", data=data)
    check_env(env.unwrapped)
    assert "- r2c1 + r2c2 = 7" in env.reset(seed=1)[1]["rules"]
    assert env.step(SOLUTION)[1:3] == (1, True)
    envs = gymnasium.make_vec("sudoku_bulk.gym:Sudoku-v0", 2, data=data)
    assert envs.reset(seed=1)[1]["rules"].tolist() == [sb.Game(PUZZLE).rules] * 2
