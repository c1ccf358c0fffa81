"""Conversations, which are the same here as in files."""

import json

import pyarrow.parquet as pq
import pytest

import sudoku_bulk as sb


def test_messages_are_those_of_the_chat_layout(run):
    chat = {"system": "Hi", "reasoning": "trace", "reasoning_tag": "think"}
    data = sb.Puzzles(seed=1, n=3, columns="messages", **chat)
    options = "--system Hi --reasoning trace --reasoning-tag think --layout chat"
    lines = run(f"sudoku-bulk puzzles --seed 1 -n 3 {options}").splitlines()
    assert list(data) == [json.loads(line) for line in lines]


def test_the_trl_layout_is_that_of_its_file(run, tmp_path):
    path = tmp_path / "rows.parquet"
    run("sudoku-bulk puzzles --seed 1 -n 1500 --size 4 --system Hi --layout trl -o", path)
    batch = sb.Puzzles(seed=1, n=1500, size=4, system="Hi", layout="trl")[:]
    assert batch.to_polars().to_dicts() == pq.read_table(path).to_pylist()
    assert [message["role"] for message in batch["prompt"][0]] == ["system", "user"]
    with pytest.raises(ValueError, match="one layout"):
        sb.Puzzles(layout="verl")
