"""Loaders, mixes, and Hugging Face's datasets."""

import itertools
import pickle
import re
import sys

import numpy as np
import pytest

import sudoku_bulk as sb


def same(a, b):
    return a.to_arrow().equals(b.to_arrow())


def column(batches, name="id"):
    return [value for batch in batches for value in np.asarray(batch[name]).tolist()]


def puzzles(seed, **keywords):
    return sb.Puzzles(seed=seed, **{"clues": 50} | keywords)


def test_an_epoch_has_every_row_once_over_all_shards():
    data = puzzles(1, n=33, start=5, augment=2)
    shards = [data.loader(8, epochs=2, shard=(nth, 4)) for nth in (1, 2, 3, 4)]
    assert [(len(steps), steps.steps_per_epoch) for steps in shards] == [(8, 4)] * 4
    epochs = [[steps[at + step] for step in range(4) for steps in shards] for at in (0, 4)]
    assert column(epochs[0]) != column(epochs[1])
    for batches in epochs:
        assert sorted(column(batches)) == list(range(15, 114))
        assert [len(batch["id"]) for batch in batches] == [8] * 8 + [7, 8, 8, 8] + [1] * 4
        assert all(same(batch, data[batch["id"] - 15]) for batch in batches)
    assert [len(batch["id"]) for batch in data.loader(8, shard="2/4", drop_last=True)] == [8] * 3
    in_order = zip(data.loader(16, shuffle=False), data.batches(16), strict=True)
    assert all(same(*pair) for pair in in_order)


def test_a_batch_depends_only_on_its_step():
    data, keywords = puzzles(1, n=20), {"transform": True, "epochs": 3, "shard": (2, 2)}
    steps = data.loader(4, **keywords)
    batches = list(steps)
    for others, first in [
        (steps, 0),
        (pickle.loads(pickle.dumps(steps)), 0),
        (puzzles(1, n=20, threads=1).loader(4, seed=1, **keywords), 0),
        (data.loader(4, start=4, **keywords), 4),
        (data.loader(4, start=9, **keywords), 9),
    ]:
        assert all(same(*pair) for pair in zip(others, batches[first:], strict=True))
    assert same(steps[-1], batches[8]) and same(steps[np.int8(2)], batches[2])
    assert not same(data.loader(4, seed=2, **keywords)[0], batches[0])


def test_a_seed_keeps_its_batches():
    mix = sb.Mix([(sb.Grids(seed=1, n=30), 0.7), (sb.Grids(seed=2), 0.3)], n=40, seed=42)
    batch = mix.loader(6, transform=True, epochs=2)[8]
    assert batch["id"].tolist() == [33, 13, 23, 16, 6, 3]
    assert batch["grid"][0, :9].tolist() == [4, 5, 1, 8, 2, 7, 9, 6, 3]
    assert sb.Grids(seed=42, augment=9).loader(3)[10**6]["id"].tolist() == [
        3065642,
        3010623,
        3015963,
    ]


def test_loaders_without_an_end_hold_nothing():
    steps = sb.Grids(seed=1, n=10**15).loader(64, epochs=None)
    assert len(steps) == sys.maxsize and len(pickle.dumps(steps)) < 1000
    assert np.ptp(steps[10**18]["id"]) > 10**14
    assert len(set(column(itertools.islice(sb.Grids(seed=1).loader(6000), 3)))) == 18_000


@pytest.mark.parametrize("n", [None, 1000])
def test_a_shuffled_batch_of_transforms_has_many_puzzles(n):
    assert len(set(puzzles(1, n=n, augment=1000).loader(64)[0]["group"])) > 55


@pytest.mark.parametrize("size", [4, 9])
def test_columns_follow_the_transforms_of_each_epoch(size):
    columns = "id,puzzle,solution,class,prompt,completion"
    data = sb.Puzzles(seed=1, n=30, size=size, columns=columns, drawing="line", blank="0")
    plain, first, second = data[:], *data.loader(30, shuffle=False, transform=True, epochs=2)
    assert (first["puzzle"] != plain["puzzle"]).any(axis=1).sum() > 25
    assert (first["puzzle"] != second["puzzle"]).any(axis=1).sum() > 25
    assert (first["class"] == plain["class"]).all()
    assert sb.score(first, first["completion"])["solved"] == 30
    assert all(row["puzzle"] in row["prompt"] for row in first.to_arrow().to_pylist())
    for batch in data.loader(7, transform=True, shard=(2, 2)):
        assert (batch["puzzle"] == first["puzzle"][batch["id"]]).all()


def test_transforms_of_small_boards_leak_into_no_other_split():
    train, test = (sb.Puzzles(seed=1, n=500, size=4, only=name) for name in ("train", "test"))
    assert (
        sb.audit(train=train.loader(500, transform=True)[0], test=test)["leaks"]
        == (sb.audit(train=train, test=test)["leaks"])
    )
    solutions = set(map(tuple, column(train.loader(500, transform=True, epochs=3), "solution")))
    assert not solutions & set(map(tuple, test[:]["solution"].tolist()))


def test_slow_rows_are_the_same_in_any_order():
    keywords = {"seed": 1, "n": 9, "rating": (9.1, 9.3), "per_family": 3, "threads": 2}
    whole, data = sb.Puzzles(**keywords)[:], sb.Puzzles(**keywords)
    for batch in [data[[7, 1, 7]], *data.loader(4, epochs=2)]:
        assert all((batch[name] == whole[name][batch["id"]]).all() for name in whole)


def test_a_mix_is_a_dataset_of_its_sources_rows():
    columns = ["id", "puzzle", "group", "difficulty"]
    easy = puzzles(1, columns=[*columns, "clues"], start=7)
    hard = puzzles(2, columns=columns, n=5, augment=1)
    mix = sb.Mix([(easy, 3), (hard, 1)])
    whole = mix[:]
    assert (len(mix), mix.columns, mix.size, mix.seed) == (40, [*columns, "source"], 9, 1)
    assert whole["id"].tolist() == list(range(40))
    assert whole["source"].reshape(-1, 4).sum(axis=1).tolist() == [1] * 10
    assert len(set(whole["group"])) == 35
    for nth, own in enumerate([easy[:30], hard[:]]):
        found = mix[np.flatnonzero(whole["source"] == nth)]
        assert (found["puzzle"] == own["puzzle"]).all() and found["difficulty"] == own["difficulty"]
    for index in [-1, 3, slice(None, None, -3), slice(2, 2), slice(1, 9, 10**30), [5, -2, 5], []]:
        assert all(np.array_equal(it, np.array(whole[k])[index]) for k, it in mix[index].items())
    assert [row["id"] for row in mix] == column(mix.batches(16)) == list(range(40))
    for copy in [
        pickle.loads(pickle.dumps(mix)),
        eval(repr(mix), {"Mix": sb.Mix, "Puzzles": sb.Puzzles}),
        sb.Mix([(easy, 0.3), (hard, np.float32(0.1))], n="40", seed=1),
        sb.Mix([(easy, 1), (hard, 1 / 3)]),
    ]:
        assert same(copy[:], whole)
    assert not same(sb.Mix([(easy, 3), (hard, 1)], seed=2)[:], whole)
    assert sb.score(mix, sb.solve(whole["puzzle"]), by="source")["solved"] == 40
    assert sb.audit(mix)["passed"]


def test_a_loader_keeps_a_mixs_shares_and_curriculum():
    inner = sb.Mix([(puzzles(2), 1), (puzzles(3, n=50), 1)])
    mix = sb.Mix([(puzzles(1), {0: 3, 40: 1, 80: 0}), (inner, 1)], n=120)
    batches = list(mix.loader(20, epochs=2))
    assert [batch["source"].sum() for batch in batches] == [5, 5, 10, 10, 20, 20] * 2
    assert column(batches[:6]) != column(batches[6:])
    assert sorted(column(batches[:6])) == sorted(column(batches[6:])) == list(range(120))
    assert all(same(batch, mix[batch["id"]]) for batch in batches)


def test_a_mix_of_endless_datasets_is_endless():
    mix = sb.Mix([(puzzles(1, n=10), {0: 1, 20: 0}), (puzzles(2, augment=99), 1)])
    assert (mix[10**12]["source"], mix[10**12]["id"]) == (1, 10**12)
    batch = mix.loader(40)[0]
    assert batch["source"].sum() == 30 and same(batch, mix[batch["id"]])
    with pytest.raises(TypeError, match="give it a length with n"):
        len(mix)


def test_boards_of_several_sizes_are_texts():
    small, large = (sb.Puzzles(seed=1, size=size, columns="puzzle,prompt") for size in (4, 6))
    mix = sb.Mix([(small, 1), (large, 1)], n=10)
    table = mix[:].to_pandas().sort_values("source", kind="stable")
    assert mix.size is None
    for name in small.columns:
        assert list(table[name]) == [*small[:5].to_pandas()[name], *large[:5].to_pandas()[name]]


@pytest.mark.parametrize("sizes", [(6, "3x2"), (4, 9), (4, 6)])
def test_what_takes_one_size_refuses_several(sizes, tmp_path):
    mix = sb.Mix([(sb.Puzzles(seed=1, size=size), 1) for size in sizes], n=20)
    batch = mix[:]
    calls = [sb.solve, sb.transform, sb.audit, lambda it: sb.answers(batch["solution"], it)]
    calls += [lambda it: sb.score(it, batch["solution"], size=sizes[0])]
    frames = [] if "3x2" in sizes else [batch.to_pandas()]
    for given in [mix, batch, *frames]:
        for call in calls:
            with pytest.raises(ValueError, match="several sizes"):
                call(given)
    if frames:
        frames[0].to_csv(tmp_path / "mixed.csv")
        for size in [None, *sizes]:
            with pytest.raises(ValueError, match="sizes are mixed"):
                sb.read(tmp_path / "mixed.csv", size=size)
    else:
        with pytest.raises(ValueError, match="sizes are mixed"):
            sb.score(batch.to_pandas(), batch["solution"], size=6)
    for source in (0, 1):
        own = mix[np.flatnonzero(batch["source"] == source)]
        assert sb.score(own, own["solution"])["solved"] == 10


def test_huggingface_gets_the_rows_of_today():
    pytest.importorskip("datasets")
    seen = set()
    for data in [sb.Grids(n=9000), sb.Grids(n=9000), sb.Mix([(puzzles(1), 1)] * 2, n=5)]:
        table = data.to_huggingface()
        assert table.to_dict() == data[:].to_arrow().to_pydict()
        assert table.map(lambda rows: {"twin": rows["id"]}, batched=True).cache_files == []
        seen.add(table._fingerprint)
    assert len(seen) == 3
    assert sb.Grids(n=0).to_huggingface().shape == (0, 2)


@pytest.mark.parametrize(
    ("name", "keywords"), [("messages", {"columns": "messages"}), ("prompt", {"layout": "trl"})]
)
def test_huggingface_gets_conversations_as_lists_of_messages(name, keywords):
    pytest.importorskip("datasets")
    small, large = (sb.Puzzles(size=size, system="Think.", **keywords) for size in (4, 6))
    mix = sb.Mix([(small, 1), (large, 1)], n=6)
    for table in [mix.to_huggingface(), mix[:].to_huggingface()]:
        assert table.to_dict() == mix[:] | {"source": mix[:]["source"].tolist()}
        assert table[0][name][0] == {"role": "system", "content": "Think."}


TEN = sb.Grids(seed=1, n=10)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "size must be at least 1", lambda: TEN.loader(0)),
        (TypeError, "size must be a whole number", lambda: TEN.loader(2.5)),
        (ValueError, "epochs must be at least 0", lambda: TEN.loader(2, epochs=-1)),
        (ValueError, "the shards are 1/8 to 8/8", lambda: TEN.loader(2, shard=(0, 8))),
        (ValueError, "there are 5 steps", lambda: TEN.loader(2, start=6)),
        (ValueError, "start must be at least 0", lambda: TEN.loader(2, start=-1)),
        (ValueError, "seed=-1", lambda: TEN.loader(2, seed=-1)),
        (ValueError, "too few for a step", lambda: TEN.loader(11, drop_last=True)),
        (ValueError, "too few for a step", lambda: sb.Grids(n=0).loader(1, epochs=None)),
        (IndexError, "no step 5", lambda: TEN.loader(2)[5]),
        (IndexError, "endless", lambda: TEN.loader(2, epochs=None)[-1]),
        (TypeError, "start=", lambda: TEN.loader(2)[1:]),
        (ValueError, "with n", lambda: sb.Grids().to_huggingface()),
        (TypeError, "with their weights", lambda: sb.Mix([TEN, TEN])),
        (TypeError, "with their weights", lambda: sb.Mix([])),
        (TypeError, "a weight is a number", lambda: sb.Mix([(TEN, (1, 3))])),
        (ValueError, "can't be -1", lambda: sb.Mix([(TEN, -1)])),
        (ValueError, "can't be nan", lambda: sb.Mix([(TEN, float("nan"))])),
        (ValueError, "for row 0", lambda: sb.Mix([(TEN, {5: 1})])),
        (ValueError, "from row 5, no source", lambda: sb.Mix([(TEN, {0: 1, 5: 0})])),
        (ValueError, "runs out after 20 rows", lambda: sb.Mix([(TEN, 1), (sb.Grids(), 1)], n=21)),
        (ValueError, "no column in common", lambda: sb.Mix([(TEN, 1), (puzzles(1), 1)])),
        (ValueError, "would have none", lambda: sb.Mix([(TEN, 0.71), (TEN, 0.29)])),
        (
            ValueError,
            "some prompts are chats",
            lambda: sb.Mix([(puzzles(1, columns="prompt"), 1), (sb.Puzzles(layout="trl"), 1)]),
        ),
        (IndexError, "no row 10", lambda: sb.Mix([(TEN, 1)])[[10]]),
        (
            ValueError,
            "a column for each cell",
            lambda: sb.Mix([(sb.Grids(size=size, columns="cells"), 1) for size in (4, 9)]),
        ),
    ],
)
def test_bad_input(error, message, call):
    with pytest.raises(error, match=re.escape(message)):
        call()
