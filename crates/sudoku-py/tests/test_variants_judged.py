"""The functions on users' boards, given variants."""

import copy
import json
import pickle

import numpy as np
import pytest

import sudoku_bulk as sb

COLUMNS = ["puzzle", "solution", "fpuzzles"]
ONLY_GIVENS = r'pass the batch, or batch\["fpuzzles"\]'


def made(rules, size, rows=3, columns=COLUMNS):
    return sb.Puzzles(seed=1, size=size, rules=rules, columns=columns)[:rows]


@pytest.fixture(scope="module")
def killers(tmp_path_factory):
    path = tmp_path_factory.mktemp("variants") / "killers.csv"
    made("killer", 6).to_pandas().to_csv(path, index=False)
    return sb.read(path)


def rivals(batch):
    """Valid classic grids that break the cages."""
    return sb.transform(batch["solution"], seed=1, size=batch.size)


@pytest.mark.parametrize(("rules", "size"), [("killer", 9), ("jigsaw", 6), ("thermo", "3x2")])
def test_every_form_is_solved_without_a_size(rules, size):
    batch = made(rules, size, columns=[*COLUMNS, "link"])
    texts, frame = batch["fpuzzles"], batch.to_pandas()
    dicts, linked = list(map(json.loads, texts)), frame.drop(columns="fpuzzles")
    tables = [batch, frame, batch.to_arrow(), batch.to_polars(), linked, {"theirs": texts}]
    for given in [*tables, texts, dicts, batch["link"], frame["fpuzzles"]]:
        assert (sb.solve(given) == batch["solution"]).all()
        assert sb.score(given, batch["solution"])["solved"] == 3
    for given in [texts[0], dicts[0], batch["link"][0], batch.rows()[0]]:
        assert (sb.solve(given) == batch["solution"][0]).all()
        assert sb.count(given) == sb.count(given, 10**6) == 1
        assert sb.audit(given)["files"][0]["variants"] == 1


def test_a_table_may_mix_classic_rows_and_variants():
    import pandas

    batches = [sb.Puzzles(seed=1, size=6, columns=COLUMNS[:2])[:2], made("killer", 6)]
    frame = pandas.concat([each.to_pandas() for each in batches], ignore_index=True)
    solutions = np.concatenate([each["solution"] for each in batches])
    assert (sb.solve(frame) == solutions).all()
    assert (sb.solve(frame[:2], size=6) == solutions[:2]).all()
    moved = sb.transform(frame, seed=1)
    assert (sb.solve(moved) == moved["solution"]).all()


def test_givens_alone_are_refused(killers):
    givens, solutions = killers["puzzle"], killers["solution"]
    kept = [pickle.loads(pickle.dumps(givens)), copy.deepcopy(givens), givens.reshape(3, 6, 6)]
    kept += [givens[[2, 0, 1]], list(givens), np.stack(list(givens)), {"theirs": givens}]
    for given in [givens, {"puzzle": givens}, *kept]:
        for call in [
            sb.solve,
            sb.count,
            sb.canonical,
            sb.audit,
            lambda it, size: sb.score(it, solutions, size=size),
            lambda it, size: sb.Puzzles(exclude=it, size=size),
        ]:
            with pytest.raises(ValueError, match=ONLY_GIVENS):
                call(given, size=6)
    for call in [
        lambda: sb.rate(givens[0]),
        lambda: sb.transform(givens, size=6),
        lambda: sb.reward()(completions=["", "", ""], puzzle=givens),
        lambda: sb.compute_score("", "", givens[0]),
    ]:
        with pytest.raises(ValueError, match=ONLY_GIVENS):
            call()


def test_givens_are_an_ordinary_array_otherwise(killers):
    givens = killers["puzzle"]
    assert type(givens == 0) is np.ndarray and isinstance(givens.sum(), np.integer)
    assert sb.score(killers, givens)["malformed"] == 0
    assert killers.to_arrow()["puzzle"].to_pylist() == ["." * 36] * 3


def test_torch_takes_givens(killers):
    data = pytest.importorskip("torch.utils.data")
    for loader in [data.DataLoader([killers], None), data.DataLoader(killers.rows(), 3)]:
        assert next(iter(loader))["puzzle"].size() == (3, 36)


def test_what_is_only_for_classic_puzzles_is_refused(killers):
    for call in [sb.rate, sb.canonical]:
        with pytest.raises(ValueError, match="only for the classic rules"):
            call(killers)
    with pytest.raises(ValueError, match="row 0 is a variant"):
        sb.Puzzles(source=killers)
    with pytest.raises(ValueError, match=r"row 1: .* is 4×4, not 6×6"):
        sb.solve([killers["fpuzzles"][0], made("killer", 4)["fpuzzles"][0]])
    with pytest.raises(ValueError, match="row 0: its puzzle has other givens"):
        sb.solve({**killers, "puzzle": killers["solution"]})
    with pytest.raises(ValueError, match=r"row 0: .*entropicline"):
        sb.count(json.loads(killers["fpuzzles"][0]) | {"entropicline": [{"lines": [["R1C1"]]}]})


def test_a_classic_grid_that_breaks_a_cage_is_not_solved(killers):
    report = sb.score(killers, rivals(killers), k=1)
    assert [report[key] for key in ("solved", "broken_rules", "puzzles")] == [0, 3, 3]
    assert sb.score(killers, rivals(killers), per_row=True)["broken_rules"].all()
    labels = sb.score(killers, killers["solution"] - 1)
    assert (labels["solved"], labels["labels"]) == (3, True)
    replies = killers.to_pandas()["solution"].tolist()
    assert (sb.answers(replies, killers) == killers["solution"]).all()


@pytest.mark.parametrize("column", ["fpuzzles", "link"])
def test_rewards_go_by_all_the_rules(column):
    batch = made("killer", 6, 2, ["puzzle", "solution", column])
    rows = batch.to_arrow().to_pydict()
    replies = [rows["solution"][0], "".join(map(str, rivals(batch)[1]))]
    assert sb.reward()(completions=replies, **rows) == [1, 0]
    pairs = zip(replies, rows[column], strict=True)
    shares = [sb.compute_score("", reply, puzzle, kind="blanks") for reply, puzzle in pairs]
    assert shares == [1, (rivals(batch)[1] == batch["solution"][1]).mean()]


@pytest.mark.parametrize(("rules", "size"), [("killer,kropki", 6), ("jigsaw", 9), ("diagonal", 4)])
def test_transforms_keep_the_rules_and_the_audit_sees_through_them(rules, size):
    batch = made(rules, size, 1)
    moved = sb.transform(batch, seed=5)
    assert moved["fpuzzles"] == sb.transform(batch["fpuzzles"], seed=5) != batch["fpuzzles"]
    assert sb.transform(batch.rows()[0], seed=5)["fpuzzles"] == moved["fpuzzles"][0]
    assert (sb.solve(moved) == moved["solution"]).all()
    assert ((moved["puzzle"] == 0) | (moved["puzzle"] == moved["solution"])).all()
    with pytest.raises(ValueError, match=ONLY_GIVENS):
        sb.solve(moved["puzzle"], size=size)
    (leak,) = sb.audit(a=batch, b=moved["fpuzzles"])["leaks"]
    assert [leak[key]["count"] for key in ("shared_classes", "identical_boards")] == [1, 0]


def test_a_batch_of_variants_can_be_excluded(killers):
    others = sb.Puzzles(seed=1, n=3, size=6, rules="killer", exclude=killers)
    assert sb.audit(a=killers, b=others)["passed"]
