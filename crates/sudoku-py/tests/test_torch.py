"""A real DataLoader. PyTorch is large, so only `bash .ci/run trainers` installs it."""

import pytest

import sudoku_bulk as sb

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore:.*(multi-threaded|worker processes)")

COLUMNS = ["id", "puzzle", "class", "rating", "difficulty", "rank", "prompt"]


@pytest.mark.parametrize("context", [None, "fork", "spawn"])
def test_a_shuffling_loader_gives_every_row_once_an_epoch(context):
    data = sb.Puzzles(n=700, clues=(30, 35), columns=COLUMNS, threads=2)
    whole = data[:]
    loader = torch.utils.data.DataLoader(
        data,
        batch_size=256,
        shuffle=True,
        num_workers=2 if context else 0,
        multiprocessing_context=context,
        timeout=120 if context else 0,
    )
    for _ in range(2):
        batches = list(loader)
        ids = torch.cat([batch["id"] for batch in batches]).tolist()
        assert ids != sorted(ids) == list(range(700))
        for name in COLUMNS:
            if isinstance(whole[name], list):
                found = [text for batch in batches for text in batch[name]]
                assert found == [whole[name][row] for row in ids]
            else:
                found = torch.cat([batch[name] for batch in batches])
                assert found.equal(torch.from_numpy(whole[name][ids]))


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_workers_give_each_step_of_a_loader_once_and_in_order(context):
    easy, hard = (sb.Puzzles(clues=clues, augment=2, columns=COLUMNS) for clues in (50, 35))
    mix = sb.Mix([(easy, 3), (hard, 1)], n=100)
    steps = mix.loader(16, transform=True, epochs=None, shard=(2, 3), start=2)
    loader = torch.utils.data.DataLoader(
        steps, batch_size=None, num_workers=2, multiprocessing_context=context, timeout=120
    )
    for step, found in zip(range(7), loader, strict=False):
        assert list(found) == [*COLUMNS, "source"]
        for name, values in steps[step].items():
            is_text = isinstance(values, list)
            assert found[name] == values if is_text else found[name].equal(torch.tensor(values))
    assert step == 6


def test_workers_end_with_a_loaders_epochs():
    steps = sb.Grids(n=50).loader(8, epochs=2)
    batches = list(torch.utils.data.DataLoader(steps, batch_size=None, num_workers=2, timeout=120))
    assert sorted(torch.cat([batch["id"] for batch in batches]).tolist()) == sorted(
        [*range(50)] * 2
    )


def test_a_loader_fetches_a_batch_in_one_call(monkeypatch):
    monkeypatch.setattr(sb.Dataset, "__getitem__", None)
    batch = next(iter(torch.utils.data.DataLoader(sb.Grids(n=100), batch_size=64)))
    assert (batch["grid"].shape, batch["grid"].dtype) == ((64, 81), torch.uint8)


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_a_sampler_of_lists_skips_collating(context):
    data = sb.Puzzles(columns=COLUMNS)
    loader = torch.utils.data.DataLoader(
        data,
        batch_size=None,
        sampler=[[10**9, 3], [7]],
        num_workers=1,
        multiprocessing_context=context,
    )
    assert [batch["id"].tolist() for batch in loader] == [[10**9, 3], [7]]


def test_shuffling_an_endless_dataset_asks_for_n():
    with pytest.raises(TypeError, match="give it a length with n"):
        torch.utils.data.DataLoader(sb.Puzzles(), batch_size=8, shuffle=True)


def test_tensors_are_boards_and_indices():
    data = sb.Puzzles(seed=1)
    batch = data[torch.tensor([4, 2])]
    puzzles = torch.from_numpy(batch["puzzle"]).long()
    assert (sb.solve(puzzles) == batch["solution"]).all()
    assert data[torch.tensor(4)]["id"] == 4
