"""The real trainers, on a CPU. They are large, so only `bash .ci/run trainers` installs them."""

import asyncio
import importlib
import os
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import sudoku_bulk as sb

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore")

GUIDE = (Path(__file__).parents[3] / "docs" / "guides" / "rl.md").read_text("utf-8")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KINDS = ["solved", "blanks"]
CHECKOUTS = [path for path in os.environ.get("SUDOKU_HRM", "").split(os.pathsep) if path]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


def logged(trainer, key):
    return [step[key] for step in trainer.state.log_history if key in step]


def test_the_guide_trains_with_trl():
    names = {}
    exec("\n".join(blocks("python")), names)
    losses = logged(names["sft"], "loss")
    assert losses[-1] < losses[0] / 3
    solved, blanks = (logged(names["grpo"], f"rewards/sudoku_{kind}/mean") for kind in KINDS)
    assert len(solved) == 3
    assert sum(solved) <= sum(blanks)
    assert sum(blanks) > 0
    assert max(logged(names["grpo"], "grad_norm")) > 0
    report = names["report"]
    assert (report["rows"], report["puzzles"], report["against"]["rows"]) == (64, 16, 64)
    assert report["malformed"] < 32


def test_trl_takes_the_layouts_files_as_conversations(run):
    import datasets
    import trl

    for layout, extension in [("trl", "jsonl"), ("trl", "parquet"), ("chat", "jsonl")]:
        path = f"{layout}.{extension}"
        run(f"sudoku-bulk puzzles -n 2 --seed 1 --system Go. --layout {layout} -o {path}")
        loader = "json" if extension == "jsonl" else extension
        row = datasets.load_dataset(loader, data_files=path, cache_dir="cache")["train"][0]
        tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
        (text,) = trl.apply_chat_template(row, tokenizer).values()
        assert text.startswith("<|im_start|>system\nGo.")
        assert text.endswith("assistant\n" if layout == "trl" else "</answer><|im_end|>\n")


def test_verl_loads_the_guides_files_and_rewards_replies(run):
    import hydra
    from verl import DataProto
    from verl.trainer.ppo.reward import load_reward_manager
    from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn

    run(*blocks("sh"))
    settings = [*blocks("text")[0].split(), "data.filter_overlong_prompts=true"]
    with hydra.initialize_config_module("verl.trainer.config", version_base=None):
        config = hydra.compose("ppo_trainer", settings)
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    files = [config.data.train_files, config.data.val_files]
    train, test = (RLHFDataset(path, tokenizer, config.data) for path in files)
    assert (len(train), len(test)) == (1000, 500)
    row = test[0]
    puzzle, solution = row["reward_model"]["ground_truth"], row["extra_info"]["solution"]
    assert [message["role"] for message in row["raw_prompt"]] == ["user"]
    assert np.array_equal(*sb.answers([row["raw_prompt"][0]["content"], puzzle], size=4))

    async def reward(reply):
        manager = load_reward_manager(config, tokenizer)
        ids = tokenizer(reply + tokenizer.eos_token, return_tensors="pt")["input_ids"]
        tensors = {"responses": ids, "attention_mask": torch.ones_like(ids)}
        data = DataProto.from_single_dict(collate_fn([row]) | tensors)
        return (await manager.run_single(data))["reward_score"]

    one = puzzle.replace(".", solution[puzzle.index(".")], 1)
    replies = [f"<answer>{solution}</answer>", one, f"<think>{solution}"]
    assert [asyncio.run(reward(reply)) for reply in replies] == [1, 1 / puzzle.count("."), 0]


@pytest.mark.parametrize("checkout", CHECKOUTS)
def test_hrms_loader_trains_on_one_copy_of_each_puzzle_an_epoch(checkout, run, monkeypatch):
    run(
        "sudoku-bulk puzzles --layout hrm --split train=12,test=6 --augment train=9 --seed 1 -o hrm"
    )
    monkeypatch.syspath_prepend(checkout)
    for name in [*sys.modules]:
        if name.split(".")[0] in ("puzzle_dataset", "dataset", "models"):
            monkeypatch.delitem(sys.modules, name)
    theirs = importlib.import_module("puzzle_dataset")

    def epoch(split):
        config = theirs.PuzzleDatasetConfig(
            seed=0,
            dataset_path="hrm",
            dataset_paths=["hrm"],
            global_batch_size=4,
            test_set_mode=split == "test",
            epochs_per_iter=1,
            rank=0,
            num_replicas=1,
        )
        batches = list(theirs.PuzzleDataset(config, split))
        return [
            np.concatenate([batch[name][:rows] for _, batch, rows in batches])
            for name in ["inputs", "labels"]
        ]

    for split, rows in [("train", 12), ("test", 6)]:
        inputs, labels = epoch(split)
        assert len(inputs) == len(np.unique(sb.canonical(labels - 1), axis=0)) == rows
        assert (sb.solve(inputs - 1) == labels - 1).all()
    assert sb.score(sb.read("hrm", split="test"), labels)["solved"] == 6
