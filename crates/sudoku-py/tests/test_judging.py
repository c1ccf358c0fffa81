"""score, read and audit."""

import json

import numpy as np
import pytest

import sudoku_bulk as sb

EMPTY = "." * 81


@pytest.fixture(scope="module")
def replies(batch):
    """Of every eight, three are right and two malformed."""

    def reply(row, puzzle, solution):
        right, clues = ("".join(map(str, board)) for board in (solution, puzzle))
        return [
            right,
            f"Not {'1' * 81}, but <answer>{right}</answer>",
            "It is\n" + "\n".join(" ".join(right[at : at + 9]) for at in range(0, 81, 9)),
            clues,
            "1" * 81,
            right[1:] + right[0],
            right[:80],
            "No idea.",
        ][row % 8]

    return list(map(reply, range(40), batch["puzzle"], batch["solution"]))


@pytest.mark.parametrize("by", [None, "difficulty"])
def test_a_score_is_that_of_the_command_line(run, tmp_path, batch, replies, by):
    path = tmp_path / "answers.parquet"
    batch.to_pandas().assign(prediction=replies).to_parquet(path)
    flags = f"--by {by}" if by else ""
    expected = json.loads(run(f"sudoku-bulk score --json --prediction prediction {flags}", path))
    assert (expected["rows"], expected["solved"], expected["malformed"]) == (40, 15, 10)
    for puzzles in (batch, batch["puzzle"], batch.to_pandas(), batch.to_polars(), batch.to_arrow()):
        assert sb.score(puzzles, replies, by=by) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_verdicts_add_up_to_the_score(batch, texts, replies, threads):
    verdicts = sb.score(texts * 30, replies * 30, per_row=True, threads=threads)
    report = sb.score(texts * 30, replies * 30, threads=threads)
    for name in verdicts.keys() - {"blank_accuracy"}:
        assert verdicts[name].sum() == report[name] > 0
    singly = [sb.score(*pair, per_row=True) for pair in zip(texts, replies, strict=True)]
    assert singly == verdicts.rows()[:40]
    assert [row["blank_accuracy"] for row in singly[:4]] == [1, 1, 1, 0]


def test_predictions_in_any_form(batch, replies):
    right = batch["solution"]
    chats = [[{"role": "assistant", "content": "".join(map(str, board))}] for board in right]
    for given in [
        *[right, right.reshape(40, 9, 9).astype(np.float32), right.tolist(), list(right), chats],
        *[right + 1, np.asfortranarray(right), iter(right), batch.to_polars()["solution"]],
    ]:
        assert sb.score(batch, given)["solved"] == 40
    assert sb.score(batch, right + 1, per_row=True)["solved"].all()
    assert sb.score(batch, right + 1, numbers="digits")["malformed"] == 40
    junk = [None, float("nan"), [1, [2]], {"a": 1}, "\ud800", b"\xff", right[6, :80], [257] * 81]
    assert sb.score(batch["puzzle"][:8], junk)["malformed"] == 8
    assert sb.score(batch["puzzle"][0].reshape(9, 9), right[0].reshape(9, 9))["solved"] == 1
    assert sb.score(batch.rows()[0], right[0])["solved"] == 1
    assert sb.score(EMPTY, right[0], per_row=True)["solved"] is True
    assert sb.score(sb.Puzzles(seed=7, n=40), right)["solved"] == 40


@pytest.mark.parametrize("size", [4, 9, "3x2"])
def test_arrays_get_the_result_or_the_message_of_the_command_line(run, tmp_path, size):
    batch = sb.Puzzles(size=size, n=12, seed=1)[:]
    right, side = batch["solution"], int(batch["solution"].max())
    hot = np.eye(side, dtype=np.float32)[right - 1]
    samples = np.stack([right, batch["puzzle"], right], axis=1)
    batch.to_pandas().to_csv(tmp_path / "a.csv", index=False)
    command, files = (
        f"sudoku-bulk score --json --size {size}",
        [tmp_path / "a.csv", tmp_path / "b.npy"],
    )
    for array, rows, solved in [
        (hot, 12, 12),
        (hot.transpose(0, 2, 1) > 0, 12, 12),
        (right - 1, 12, 12),
        (samples, 36, 24),
        (batch.to_pandas()[["puzzle", "solution"]].to_numpy(str), 24, 12),
        (samples.reshape(12, 3, side, side) + 1, 36, 24),
    ]:
        np.save(files[1], array)
        expected = json.loads(run(command, *files))
        assert (expected["rows"], expected["solved"]) == (rows, solved)
        for given in (array, list(array), array.tolist()):
            assert sb.score(batch, given) == expected
        assert sb.score(batch, array, per_row=True)["solved"].sum() == solved
    spoilt = [(hot * 3.5 - 0.2, "argmax"), (right[::-1], "another order"), (right + 0.1, "round")]
    for array, message in spoilt:
        np.save(files[1], array)
        run(command, *files, status=2)
        for given, per_row in [(array, False), (array, True), (array.tolist(), False)]:
            with pytest.raises(ValueError, match=message):
                sb.score(batch, given, per_row=per_row)


def test_each_sample_has_a_verdict_but_a_reply_has_one(batch):
    right = "".join(map(str, batch["solution"][0]))
    puzzles = [batch["puzzle"][0]] * 2
    verdicts = sb.score(puzzles, [["No.", right], json.dumps([right, right])], per_row=True)
    found = [verdicts[name].tolist() for name in ("row", "sample", "solved")]
    assert found == [[0, 0, 1], [0, 1, 0], [False, True, True]]


def test_spoilt_answers_are_not_passed_in_silence(batch):
    with pytest.raises(ValueError, match="data frame"):
        sb.score(batch, batch.to_pandas()["solution"].astype(float))
    with pytest.warns(UserWarning, match="another order"):
        sb.score(batch, batch.to_pandas()["solution"].tolist()[::-1], per_row=True)
    with pytest.warns(UserWarning, match="other puzzles"):
        sb.score(batch, sb.Grids(seed=99)[:40]["grid"])


@pytest.mark.parametrize("layout", ["kaggle", "extreme", "chat"])
def test_a_data_frame_is_read_like_its_file(run, tmp_path, layout):
    import pandas

    path = tmp_path / ("a.jsonl" if layout == "chat" else "a.csv")
    run(f"sudoku-bulk puzzles --seed 1 -n 5 --layout {layout} -o", path)
    frame = (
        pandas.read_json(path, lines=True) if layout == "chat" else pandas.read_csv(path, dtype=str)
    )
    right = sb.read(path)["solution"]
    assert sb.score(frame, right)["solved"] == 5
    assert np.array_equal(sb.solve(frame), right)
    assert sb.audit(frame)["files"][0]["stored_solutions"] == 5


def test_rows_of_one_draw_count_once_in_the_interval(batch):
    data = sb.Puzzles(seed=42, n=20, augment=99)
    rows = data[:]
    answers = np.where(np.arange(2000)[:, None] < 1000, rows["solution"], 0)
    for puzzles in (data, rows, rows.to_pandas(), rows["puzzle"]):
        report = sb.score(puzzles, answers)
        assert report["independent_rows"] == 20
        assert report["solved_interval"] == pytest.approx([0.2993, 0.7007], abs=1e-4)
    for name in ("id", "group", "family"):
        named = {"puzzle": batch["puzzle"], name: [None] * 10 + [1.0, 1, "2"] * 10}
        assert sb.score(named, batch["solution"])["independent_rows"] == 12


def test_a_reward_depends_on_no_other_reply(batch):
    right, raised = (str((batch["solution"][0] + step).tolist()) for step in (0, 1))
    verdicts = sb.score([batch["puzzle"][0]] * 3, [right, raised, raised], per_row=True)
    assert verdicts["solved"].tolist() == [True, False, False]


def test_a_breakdown_by_labels(batch, replies):
    halves = np.arange(40) % 8 // 4
    for report in [
        sb.score(batch, replies, by=halves),
        sb.score({**batch, "half": halves}, replies, by="half"),
    ]:
        groups = [(group["value"], group["solved"]) for group in report["by"]["groups"]]
        assert groups == [("0", 15), ("1", 0)]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "2 puzzles, but 1", lambda: sb.score([EMPTY] * 2, ["no"])),
        (ValueError, "2 puzzles, but 3", lambda: sb.score([EMPTY] * 2, np.zeros((3, 81)))),
        (ValueError, "1 puzzles, but 2", lambda: sb.score(EMPTY, [EMPTY, "no"])),
        (TypeError, "a table", lambda: sb.score([EMPTY], sb.Grids()[:1].to_pandas())),
        (ValueError, "nor is it one of ours", lambda: sb.score(EMPTY, "no", by="clues,rating")),
        (ValueError, "1 boards, but 2", lambda: sb.score([EMPTY], ["no"], by=[1, 2])),
        (ValueError, "no column", lambda: sb.score([EMPTY], ["no"], by="size")),
        (ValueError, "row 1", lambda: sb.score([EMPTY, "1"], ["no", "no"])),
        (ValueError, "no rows", lambda: sb.score([], [])),
        (TypeError, "for each puzzle", lambda: sb.score([EMPTY] * 2, "no")),
        (TypeError, "endless", lambda: sb.audit(sb.Grids())),
        (TypeError, "something to check", sb.audit),
        (ValueError, "the table", lambda: sb.audit({"quiz": ["none"]})),
        (FileNotFoundError, "missing.csv", lambda: sb.audit(test="missing.csv")),
        (FileNotFoundError, "missing.csv", lambda: sb.read("missing.csv")),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("output", ["a.csv.gz", "a.parquet", "a.npz", "a.csv --rows-per-file 8"])
def test_read_gives_what_was_written(run, tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    run(f"sudoku-bulk puzzles --seed 1 -n 10 --augment 1 -o {output}")
    found = sb.read(*tmp_path.glob("*.manifest.json"), keep=["clues"])
    made = sb.Puzzles(seed=1, n=10, augment=1)[:]
    assert list(found) == ["puzzle", "solution", "group", "clues"]
    for name, values in found.items():
        assert np.array_equal(np.asarray(values, int), made[name])


@pytest.mark.parametrize("form", ["", "--rows-per-file 2", "--layout hrm"])
def test_read_takes_one_split_of_a_folder(run, tmp_path, form):
    folder = tmp_path / "data"
    run(f"sudoku-bulk puzzles --seed 1 --split train=5,test=3 {form} -o", folder)
    for path in (folder, folder / "manifest.json"):
        with pytest.raises(ValueError, match="split= among test, train"):
            sb.read(path)
        assert [len(sb.read(path, split=name)["puzzle"]) for name in ("train", "test")] == [5, 3]
    with pytest.raises(ValueError, match='no split "val"'):
        sb.read(folder, split="val")


def test_an_unlisted_file_is_neither_passed_over_nor_joined(run, tmp_path):
    run("sudoku-bulk puzzles --seed 1 --split train=5 -o", tmp_path)
    train = sb.read(tmp_path)
    train.to_pandas()[:2].to_csv(tmp_path / "test.csv")
    assert sb.audit(tmp_path)["leaks"][0]["identical_boards"]["count"] == 2
    with pytest.raises(ValueError, match="several sets of rows"):
        sb.read(tmp_path)
    assert np.array_equal(sb.read(tmp_path, split="test")["puzzle"], train["puzzle"][:2])


def test_sides_share_no_family_of_one_run(tmp_path):
    def rows(seed, start):
        return sb.Puzzles(rating=(9.1, 9.3), per_family=3, n=1, seed=seed, start=start)

    first, second = rows(1, 0), rows(1, 1)
    for train, test in [(first, second), (first[:].to_pandas(), second[:])]:
        assert sb.audit(train=train, test=test)["leaks"][0]["shared_families"]["count"] == 1
    assert sb.audit(train=first, test=rows(2, 1))["passed"]
    assert sb.audit(train=first[:], test=rows(2, 0)[:])["passed"]
    first[:].to_pandas().to_parquet(tmp_path / "a")
    assert sb.read(tmp_path / "a")["family"] == ["0"]


def test_read_loses_no_row(tmp_path, batch, texts):
    path, solution = tmp_path / "theirs.csv", "".join(map(str, batch["solution"][0]))
    path.write_text(f"quiz,answer\n{texts[0]},{solution}\n{texts[1]},\n")
    assert sb.read(path)["solution"].any(axis=1).tolist() == [True, False]
    for source in (sb.read(path), {"puzzle": texts[:2], "solution": [solution, None]}):
        report = sb.audit(source)
        assert (report["passed"], report["files"][0]["stored_solutions"]) == (True, 1)
    with pytest.raises(ValueError, match='no column "rating"'):
        sb.read(path, keep="rating")
    path.write_text(f"quiz\n{texts[0]}\n{texts[1][:80]}\n{texts[2]}\n")
    with pytest.raises(ValueError, match="theirs.csv, line 3"):
        sb.read(path)


def test_a_damaged_parquet_file_prints_nothing(run, tmp_path, capfd):
    path = tmp_path / "a.parquet"
    run("sudoku-bulk puzzles --seed 1 -n 5 -o", path)
    whole, refusals = path.read_bytes(), 0
    for place in range(4, len(whole), 3):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x15]) + whole[place + 1 :])
        try:
            sb.read(path)
        except ValueError:
            refusals += 1
    assert refusals > 0
    assert capfd.readouterr() == ("", "")


def test_an_audit_is_that_of_the_command_line(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    a, b = sb.Puzzles(seed=1, n=20, augment=1), sb.Puzzles(seed=1, n=9, start=17)[:].to_pandas()
    b.loc[4, "puzzle"] = b["puzzle"][4][:80]
    b.loc[5, "solution"] = b["solution"][6]
    a[:].to_pandas().to_parquet("a")
    b.to_parquet("b")
    expected = json.loads(run("sudoku-bulk audit a b --json --ratings", status=1))
    assert expected["leaks"][0]["shared_classes"]["count"] == 3
    assert sb.audit("a", "b", ratings=True) == expected
    found = sb.audit(a=a, b=b, ratings=True)
    for report in (expected, found):
        assert "80" in report["files"][1]["unreadable_rows"]["first"][0].pop("cause")
    assert [file.pop("side") for file in found["files"]] == ["a", "b"]
    assert found == expected


def test_the_sources_of_one_side_are_no_leaks_of_each_other(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The first two have the same solutions, under other clues.
    for name, options in {"a": "1 --clues 30", "b": "1 --clues 40", "c": "2"}.items():
        run(f"sudoku-bulk puzzles -n 5 -o {name}.csv --seed {options}")
    expected = json.loads(run("sudoku-bulk audit train=a.csv,b.csv test=c.csv --json"))
    assert sb.audit(train=["a.csv", "b.csv"], test="c.csv") == expected
    assert not sb.audit("a.csv", "b.csv")["passed"]

    a, b = sb.Puzzles(seed=1, n=5, clues=30), sb.read("b.csv")
    for parts in [(a, b), [a[:].to_pandas(), "b.csv"], [a[:3]["puzzle"], b["puzzle"]]]:
        report = sb.audit(train=parts)
        assert (report["passed"], len(report["files"])) == (True, 2)
    repeated = sb.audit(train=[a, a])
    assert (repeated["passed"], repeated["leaks"][0]["files"]) == (False, ["train 1", "train 2"])


def test_a_list_of_boards_is_one_source(batch, texts):
    for boards in (texts, list(batch["puzzle"]), list(batch["puzzle"].reshape(-1, 9, 9))):
        assert [file["rows"] for file in sb.audit(train=boards)["files"]] == [40]


def test_a_board_excludes_all_its_solutions_or_else_its_stored_one():
    grid = sb.Grids(seed=1)[0]["grid"]
    several = np.where(grid > 2, grid, 0)
    assert sb.count(several) > 1
    for excluded in (several, {"puzzle": [EMPTY], "solution": [grid]}):
        assert (sb.Grids(seed=1, exclude=excluded)[0]["grid"] != grid).any()
    with pytest.raises(ValueError, match="too many"):
        sb.Grids(exclude=EMPTY)
