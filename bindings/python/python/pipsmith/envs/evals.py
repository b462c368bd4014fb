"""A task for Inspect AI: `inspect eval pipsmith/puzzles --model ...`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    NOANSWER,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState, generate

from .. import Level, Puzzle, load, pipes, pips
from .._bridge import refusal


def _sample(number: int, puzzle: Puzzle) -> Sample:
    level = puzzle.grade().level
    metadata = {"puzzle": puzzle.for_player().to_dict(), "group": f"{puzzle.kind} {level}"}
    return Sample(puzzle.prompt(), target=puzzle.prompt_answer(), id=number, metadata=metadata)


@scorer(metrics=[accuracy(), stderr(), grouped(accuracy(), "group", all=False)])
def solved() -> Scorer:
    """Correct only if the last <answer> block solves the puzzle. Also reported by kind and level."""

    async def score(state: TaskState, target: Target) -> Score:
        judged = Puzzle(state.metadata["puzzle"]).verify(state.output.completion, strict=True)
        value = {"solved": CORRECT, "unreadable": NOANSWER}.get(judged.result, INCORRECT)
        return Score(
            value=value,
            explanation=judged.reason,
            metadata={"result": judged.result, "reward": judged.reward},
        )

    return score


@task
def puzzles(
    kinds: Sequence[str] | str = ("pipes", "pips"),
    levels: Sequence[Level] | Level = ("easy", "medium", "hard"),
    count: int = 20,
    size: int = 6,
    dominoes: int = 8,
    seed: int = 1,
    file: str | None = None,
) -> Task:
    """`count` distinct puzzles of each kind and level, or the puzzles of a `file`, which must be unique.

    Pipes boards have this `size` and Pips this many `dominoes`, so that only the reasoning varies.
    """
    kinds = [kinds] if isinstance(kinds, str) else kinds
    each_level: Sequence[Level] = [levels] if isinstance(levels, str) else levels
    chosen = load(file) if file else []
    for kind, level in () if file else product(kinds, each_level):
        if kind == "pipes":
            chosen += pipes(size=size, difficulty=level, count=count, distinct=True, seed=seed)
        elif kind == "pips":
            chosen += pips(dominoes=dominoes, difficulty=level, count=count, distinct=True, seed=seed)
        else:
            raise refusal("use pipes or pips", option="kinds")
    samples = [_sample(number, puzzle) for number, puzzle in enumerate(chosen, 1)]
    return Task(dataset=samples, solver=generate(), scorer=solved())
