"""Datasets of variants."""

import json
import pickle

import pytest

import sudoku_bulk as sb


def test_rows_are_the_programs(run):
    data = sb.Puzzles(n=5, seed=2, size=6, rules=["thermo", "xv"], density=60)
    made = "sudoku-bulk puzzles -n 5 --seed 2 --size 6 --rules xv,thermo --density 60"
    rows = [json.loads(line) for line in run(f"{made} --format jsonl").splitlines()]
    assert pickle.loads(pickle.dumps(data))[:]["fpuzzles"] == [row["fpuzzles"] for row in rows]


@pytest.mark.parametrize("rules", ["killer", "jigsaw", "whispers"])
def test_a_loader_transforms_the_marks_too_and_keeps_the_split(rules):
    train, test = (
        sb.Puzzles(n=40, seed=1, size=6, rules=rules, only=it) for it in ("train", "test")
    )
    (batch,) = train.loader(40, shuffle=False, transform=True)
    assert batch["fpuzzles"] != train[:]["fpuzzles"]
    assert (sb.solve(batch) == batch["solution"]).all()
    assert sb.score(batch, batch["solution"])["solved"] == 40
    assert not set(map(bytes, batch["solution"])) & set(map(bytes, test[:]["solution"]))


def test_givens_alone_never_pass_for_a_puzzle():
    killers, classic = sb.Puzzles(seed=1, rules="killer"), sb.Puzzles(seed=1)
    with pytest.raises(ValueError, match="lose the marks"):
        sb.Mix([(killers, 1), (classic, 1)])
    mix = sb.Mix([(killers, 1), (sb.Puzzles(seed=2, columns=killers.columns), 1)])
    for batch in killers[:2], killers[[3, 1]], killers.loader(2)[0], mix[:4]:
        assert (sb.solve(batch) == batch["solution"]).all()
        with pytest.raises((TypeError, ValueError), match="fpuzzles"):
            sb.score(batch["puzzle"], batch["solution"])
    with pytest.raises((TypeError, ValueError), match="fpuzzles"):
        sb.solve(killers[0]["puzzle"])


def test_a_reward_needs_the_marks_that_its_prompt_states():
    row = sb.Puzzles(rules="killer", size=6, seed=1, columns=["prompt"])[0]
    grid, blank = "123456456123231564564231312645645312", "." * 36
    with pytest.raises(ValueError, match="fpuzzles"):
        sb.reward()([row["prompt"]], [grid], puzzle=[blank])
    assert sb.reward()([row["prompt"]], [grid], fpuzzles=[row["fpuzzles"]]) == [0]
    assert sb.compute_score("sudoku", grid, blank, {"fpuzzles": row["fpuzzles"]}) == 0
