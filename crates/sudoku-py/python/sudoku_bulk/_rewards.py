"""The judge's verdict as the reward functions of TRL and verl."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._boards import Size, is_fpuzzle, is_missing, refuse_givens
from ._sources import plain, size_of

Kind: TypeAlias = Literal["solved", "blanks"]

_KINDS = ("solved", "blanks")
_FURTHER_RULES = "Further rules apply."
# Where a parser of responses puts the thoughts that it has cut from the content.
_THOUGHTS = ("reasoning_content", "thinking", "reasoning")


@dataclass(frozen=True)
class Reward:
    """A class, since trainers pickle their reward functions and log each under its `__name__`."""

    kind: Kind
    size: str | None
    reasoning_tag: str | None
    prefill: str

    @property
    def __name__(self) -> str:
        return f"sudoku_{self.kind}"

    def __call__(
        self,
        prompts: Sequence[object] | None = None,
        completions: Sequence[object] | None = None,
        *,
        puzzle: Sequence[object] | None = None,
        solution: Sequence[object] | None = None,
        fpuzzles: Sequence[object] | None = None,
        link: Sequence[object] | None = None,
        **_: object,
    ) -> list[float | None]:
        if fpuzzles is None and link is not None:
            fpuzzles = [each if is_fpuzzle(each) else None for each in link]
        if completions is None or (puzzle is None and fpuzzles is None):
            raise TypeError("a reward needs completions=, and the dataset's column puzzle=")
        nothing = [None] * len(completions)
        given = {"prompts": prompts, "puzzle": puzzle, "solution": solution, "fpuzzles": fpuzzles}
        columns = {name: nothing if each is None else each for name, each in given.items()}
        for name, column in columns.items():
            if len(column) != len(nothing):
                lengths = f"{len(nothing):,} completions, but {len(column):,} of {name}"
                raise ValueError(f"the lengths differ: {lengths}")
        pairs = zip(columns["fpuzzles"], columns["puzzle"], strict=True)
        puzzles = (cells if is_missing(whole) else whole for whole, cells in pairs)
        rows = zip(columns["prompts"], completions, puzzles, columns["solution"], strict=True)
        # In a dataset of several tasks, None leaves a row to the other rewards.
        return [None if row[2] is None else self.of(*row) for row in rows]

    def of(self, prompt: object, completion: object, puzzle: object, solution: object) -> float:
        """The reward of one row."""
        refuse_givens(puzzle)
        if _FURTHER_RULES in str(prompt) and not is_fpuzzle(puzzle):
            raise ValueError("the prompt states further rules; keep the dataset's column fpuzzles")
        reply = _said(completion)
        if not _has_thoughts_apart(completion):
            begun, is_own = _said(prompt, is_prompt=True), not isinstance(prompt, str)
            opened = _native.tag_left_open(begun, is_own, self.reasoning_tag)
            reply = f"{self.prefill}\n{opened}\n{reply}".lstrip()
        boards = (_text(puzzle), _text(solution))
        return _native.rewards(boards, reply, self.size, self.reasoning_tag)[
            _KINDS.index(self.kind)
        ]


def reward(
    kind: Kind = "solved",
    *,
    size: Size = None,
    reasoning_tag: str | None = None,
    prefill: str = "",
) -> Reward:
    """A reward function for TRL, as in `GRPOTrainer(reward_funcs=[sb.reward("solved")], …)`.

    It takes `completions`, as texts or lists of messages, and the dataset's column `puzzle`, or
    for variants `fpuzzles`. It gives each a float from 0 to 1 for its one final answer, and no
    reply is an error.

    Args:
        kind: "solved" is 1 or 0. "blanks" is the share of blanks that are filled right, but 0 if a
            clue is changed, and each surplus use of a digit cancels one of its right blanks.
        size: That of all boards. Without it, each puzzle and its `solution` show their own.
        reasoning_tag: The name of tags that hold thoughts, unless they are usual ones like "think".
        prefill: What the chat template writes at the start of each reply, such as "<think>". A
            reply that never closes that tag then earns nothing.
    """
    if kind not in _KINDS:
        raise ValueError(f'the kinds of reward are "solved" and "blanks", not {kind!r}')
    return Reward(kind, size_of(size), _native.checked_tag(reasoning_tag), prefill)


def compute_score(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    kind: Kind = "solved",
    size: Size = None,
    reasoning_tag: str | None = None,
    prefill: str = "",
    **_: object,
) -> float:
    """The reward function for verl, which loads it from the path `pkg://sudoku_bulk`.

    `solution_str` is the model's reply and `ground_truth` the puzzle, which for a variant is
    f-puzzles' JSON. The keywords are those of `reward`, and verl passes them from its
    `reward_kwargs`.
    """
    chosen = reward(kind, size=size, reasoning_tag=reasoning_tag, prefill=prefill)
    whole, solution = map((extra_info or {}).get, ("fpuzzles", "solution"))
    return chosen.of(None, solution_str, whole if is_fpuzzle(whole) else ground_truth, solution)


def _text(board: object) -> str:
    return board if isinstance(board, str) else json.dumps(board, default=plain)


def _own_message(chat: object, is_prompt: bool = False) -> Mapping[str, Any]:
    """The assistant's last message. In a prompt, that counts only if it is to be continued."""
    items = chat if isinstance(chat, list | tuple) else [chat]
    messages = (each for each in items[-1 if is_prompt else 0 :] if isinstance(each, Mapping))
    return [{}, *(each for each in messages if each.get("role", "assistant") == "assistant")][-1]


def _has_thoughts_apart(completion: object) -> bool:
    return any(_own_message(completion).get(key) for key in _THOUGHTS)


def _said(chat: object, is_prompt: bool = False) -> str:
    content = chat if isinstance(chat, str) else _own_message(chat, is_prompt).get("content")
    if isinstance(content, list | tuple):
        parts = (part for part in content if isinstance(part, Mapping))
        return "\n".join(str(part.get("text")) for part in parts if part.get("type") == "text")
    return content if isinstance(content, str) else ""
