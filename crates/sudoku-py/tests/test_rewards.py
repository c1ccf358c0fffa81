"""reward and compute_score, as trainers call them."""

import pickle
import random

import numpy as np
import pytest

import sudoku_bulk as sb

SIZES = {4: 5, 6: 12, "3x2": 12, 9: 30, 12: 80, "4x3": 80, 16: 150}
PUZZLE, RIGHT = "1...3.1...4..3.1", "1234341221434321"
WRONG = "1243341221434321"


def rows(size, count=1):
    return sb.Puzzles(seed=3, size=size, clues=SIZES[size])[:count].to_arrow().to_pylist()


def said(text, **more):
    return [{"role": "assistant", "content": text, **more}]


def earned(reply, puzzle=PUZZLE, prompt="Solve it.", **options):
    """Both kinds of reward, which must be the same for TRL's texts and chats, and for verl."""
    found = []
    for kind in ["solved", "blanks"]:
        reward = sb.reward(kind, **options)
        text, chat = reward([prompt] * 2, [reply, said(reply)], puzzle=[puzzle] * 2)
        assert text == chat
        if prompt == "Solve it.":
            assert sb.compute_score("sudoku", reply, puzzle, kind=kind, **options) == text
        found.append(text)
    return found


def test_one_batch_may_mix_all_sizes():
    all_rows = [row for size in SIZES for row in rows(size, 8)]
    puzzles, solutions = ([row[name] for row in all_rows] for name in ["puzzle", "solution"])
    for kind in ["solved", "blanks"]:
        reward = sb.reward(kind)
        columns = {"puzzle": puzzles, "solution": solutions, "trainer_state": object()}
        assert reward(prompts=puzzles, completions=solutions, **columns) == [1.0] * 56
        assert reward(prompts=puzzles, completions=puzzles, **columns) == [0.0] * 56
    for row in all_rows:
        assert sb.compute_score("sudoku", row["solution"], row["puzzle"], row) == 1


def test_tall_boxes_show_in_the_puzzle_unless_wide_ones_suit_it_too():
    tall = rows("3x2", 100)
    suit_wide = sb.count([row["puzzle"] for row in tall], size=6) == 1
    for row, is_in_doubt in zip(tall, suit_wide, strict=True):
        assert earned(row["solution"], row["puzzle"], size="3x2") == [1, 1]
        assert is_in_doubt or earned(row["solution"], row["puzzle"]) == [1, 1]


def test_a_puzzle_may_be_an_array_or_a_drawing():
    batch = sb.Puzzles(seed=1, size=4, columns=["puzzle", "prompt", "completion"])[:1]
    cells = batch["puzzle"][0]
    for puzzle in [cells, cells.tolist(), cells.reshape(4, 4), batch["prompt"][0]]:
        assert earned(batch["completion"][0], puzzle) == [1, 1]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"<think>{WRONG}</think><answer>{RIGHT}</answer>", [1, 1]),
        (WRONG, [0, 0.8]),
        ("12343412..4..3.1", [0, 0.5]),
        # The second 2 is wrong, and costs a right one.
        ("1224341221434321", [0, 0.8]),
        (PUZZLE, [0, 0]),
        ("2234341221434321", [0, 0]),
        (".234341221434321", [0, 0]),
        ("2134431212433421", [0, 0]),
        (f"{RIGHT}\n\n{WRONG}", [0, 0.8]),
        (f'["{RIGHT}", "{WRONG}"]', [0, 0.8]),
        (f"<answer>{RIGHT}</answer><answer>{WRONG}</answer>", [0, 0.8]),
        (f"<think>{RIGHT}</think>", [0, 0]),
        (f"<think><answer>{RIGHT}</answer>", [0, 0]),
        (f"<answer>{RIGHT}</answer></think>", [0, 0]),
    ],
)
def test_only_the_one_final_answer_earns(reply, expected):
    assert earned(reply) == expected


def test_listing_every_grid_earns_what_the_last_one_does():
    grids = sb.Grids(size=4, seed=1)[:].to_arrow()["grid"].to_pylist()
    for row in rows(4, 10):
        for glue in ["\n\n", "\n", ", "]:
            assert earned(glue.join(grids), row["puzzle"]) <= earned(grids[-1], row["puzzle"])


@pytest.mark.parametrize("size", [4, 6, 9])
def test_one_digit_in_every_blank_earns_nothing(size):
    for row in rows(size, 20):
        replies = [row["puzzle"].replace(".", str(digit + 1)) for digit in range(size)]
        puzzles = [row["puzzle"]] * size
        assert sb.score(puzzles, replies, size=size)["right_blanks"] > 0
        assert sb.reward("blanks")(completions=replies, puzzle=puzzles) == [0] * size


def test_thoughts_that_the_prompt_opened_must_be_closed():
    prompts = ["Go.<|a|><think>\n", "Assistant: <think>", "User: go. Assistant: <think>"]
    prompts += ["Assistant: Let me see. <think>", "<|im_start|>assistant\n<think>\nLet me see."]
    prompts += ["Go.\nRéponse: <THINK> "]
    for begun in ["<think>", "<think>\nLet me see.", "Well <think> so"]:
        prompts.append([{"role": "user", "content": "Go."}, *said(begun)])
    ways = [{"prefill": "<think>"}, {"prefill": "<think>", "prompt": "Solve.<Assistant>"}]
    for way in [*ways, *({"prompt": prompt} for prompt in prompts)]:
        assert earned(f"<answer>{RIGHT}</answer>", **way) == [0, 0]
        assert earned(f" tags {RIGHT}", **way) == [0, 0]
        assert earned(f"{WRONG}</think>{RIGHT}", **way) == [1, 1]
    assert earned(RIGHT, prompt="Go.[/INST][THINK]") == [0, 0]
    assert earned(RIGHT, prompt="Assistant: <plan>", reasoning_tag="plan") == [0, 0]
    prompts = ["Start with <think>", "<think>\n\n</think>\n\n", "Go.\n<answer>"]
    prompts += ["Use this tag: <think>", "Think in <think> tags.\nAssistant:"]
    prompts += ["Reason between <think> and </think>. Assistant: ", "Begin with\n<think>\nand go."]
    for prompt in [*prompts, said("<think>No.</think>"), [{"role": "user", "content": "<think>"}]]:
        assert earned(RIGHT, prompt=prompt) == [1, 1]
    parsed = [said(RIGHT, reasoning_content=WRONG), said("", reasoning_content=RIGHT)]
    assert sb.reward(prefill="<think>")(completions=parsed, puzzle=[PUZZLE] * 2) == [1, 0]


def test_a_tag_of_ones_own_holds_thoughts():
    for reply in [f"<plan>{RIGHT}</plan>", f"<PLAN>{RIGHT}", f"{RIGHT}</plan>", f"<think>{RIGHT}"]:
        assert earned(reply, reasoning_tag="Plan") == [0, 0]
    assert earned(f"{RIGHT}<plan>{WRONG}</plan>", reasoning_tag="plan") == [1, 1]
    assert earned(RIGHT, reasoning_tag="plan", prefill="<plan>") == [0, 0]
    replies = [f"<plan>{RIGHT}</plan>", said(f"<Plan>{RIGHT}"), f"{RIGHT}<plan>{WRONG}</plan>"]
    plan = {"size": 4, "reasoning_tag": "plan"}
    assert sb.score([PUZZLE] * 3, replies, **plan)["malformed"] == 2
    assert sb.score([PUZZLE] * 3, replies, against=replies, **plan)["against"]["solved"] == 1
    assert sb.score([PUZZLE] * 3, replies, per_row=True, **plan)["solved"].tolist() == [0, 0, 1]
    assert sb.answers(replies, **plan).any(axis=1).tolist() == [0, 0, 1]
    (row,) = rows(16)
    assert earned(row["solution"], row["puzzle"], reasoning_tag="plan") == [1, 1]


def test_only_what_the_assistant_says_last_counts():
    tool = {"role": "tool", "content": RIGHT}
    parts = [{"type": "text", "text": RIGHT}, {"type": "thinking", "text": WRONG}]
    chats = [[*said(RIGHT), *said("No.")], [*said(None), tool], [*said(RIGHT), tool], said(parts)]
    assert sb.reward()(completions=chats, puzzle=[PUZZLE] * 4) == [0, 0, 1, 1]


@pytest.mark.parametrize("role", ["tool", "user"])
def test_what_follows_the_assistants_answer_changes_no_verdict(role):
    chat = [{"role": "user", "content": PUZZLE}, *said(RIGHT), {"role": role, "content": WRONG}]
    assert sb.reward()(completions=[chat], puzzle=[PUZZLE]) == [1]
    assert sb.score([PUZZLE] * 2, [chat] * 2, size=4)["solved"] == 2
    assert "".join(map(str, sb.answers(chat, size=4))) == RIGHT
    assert sb.Game("." + RIGHT[1:]).step(chat).verdict == "solved"


def test_prompts_with_an_example_are_no_answers():
    example, *asked = rows(9, 4)
    shown = [{"role": "user", "content": example["puzzle"]}, *said(example["solution"])]
    chats = [[*shown, {"role": "user", "content": row["puzzle"]}] for row in asked]
    with pytest.raises(ValueError, match="every chat ends in its question"):
        sb.score([row["puzzle"] for row in asked], chats)


def test_no_reply_is_an_error():
    pieces = [*"0123456789.[]{}(),:\"'\\\n =<>|é◁\0\ud800", "<answer>", "</answer>", "<think>"]
    pieces += ["r1c2", "e+80", "role", PUZZLE, RIGHT[:4], "0.5"]
    rng = random.Random(1)
    replies = ["".join(rng.choices(pieces, k=rng.randrange(60))) for _ in range(2000)]
    replies += [None, 7, [], [None], {}, said(7), said([7]), "[" * 10**5, str([0.5] * 64)]
    for puzzle in [PUZZLE, rows(9)[0]["puzzle"]]:
        found = sb.reward("blanks")(completions=replies, puzzle=[puzzle] * len(replies))
        assert 0 <= np.min(found) <= np.max(found) < 1


def test_rewards_have_names_and_can_be_pickled():
    rewards = pickle.loads(pickle.dumps([sb.reward("solved"), sb.reward("blanks")]))
    assert [each.__name__ for each in rewards] == ["sudoku_solved", "sudoku_blanks"]
    assert rewards[1](completions=[WRONG, WRONG], puzzle=[PUZZLE, None]) == [0.8, None]
    assert pickle.loads(pickle.dumps(sb.compute_score)) is sb.compute_score


def test_mistakes_of_the_caller_are_named():
    for error, cause, call in [
        (ValueError, '"solved" and "blanks"', lambda: sb.reward("cells")),
        (ValueError, "without brackets", lambda: sb.reward(reasoning_tag="<think>")),
        (ValueError, "the sizes are", lambda: sb.reward(size=5)),
        (TypeError, "column puzzle", lambda: sb.reward()(["a"], ["b"])),
        (ValueError, "but 0 of puzzle", lambda: sb.reward()(["a"], ["b"], puzzle=[])),
        (ValueError, "no board of any size", lambda: sb.compute_score("", RIGHT, PUZZLE[1:])),
    ]:
        with pytest.raises(error, match=cause):
            call()
