"""The answers to questions about a puzzle."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._bridge import cells
from ._types import Cell, Level, Standing, Verdict

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._puzzle import Puzzle


def _as_json(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_as_json(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


@dataclass(frozen=True)
class _Result:
    @classmethod
    def _of(cls, data: dict[str, Any], **others: Any) -> Self:
        for name, value in data.items():
            if name.endswith("cells"):
                data[name] = cells(value)
        if "steps" in data:
            data["steps"] = [Step._of(step) for step in data["steps"]]
        data.update(others)
        return cls(**{own.name: data[own.name] for own in dataclasses.fields(cls)})

    def to_dict(self) -> dict[str, Any]:
        """Its fields as plain data, ready for JSON or a data frame."""
        names = [own.name for own in dataclasses.fields(self) if not own.name.startswith("_")]
        return {name: _as_json(getattr(self, name)) for name in names}


@dataclass(frozen=True)
class Check(_Result):
    """Whether a puzzle is unique, and true only if so. Jupyter shows it with the ambiguous cells marked."""

    #: `unique` is a proof, and `unknown` means that the budget ran out.
    verdict: Verdict
    #: The cells that are not the same in all solutions.
    ambiguous_cells: list[Cell]
    #: False if the budget ran out, so that more cells may be ambiguous.
    ambiguous_exact: bool
    #: Why there is no solution, where a simple reason exists.
    reason: str | None
    #: Up to two, each as the puzzle with that solution stored.
    solutions: list[Puzzle] = field(repr=False)
    backtracks: int = field(repr=False)
    #: Whether the stored solution obeys the rules, and if not, why. `None` if none is stored.
    stored_solution_valid: bool | None = field(repr=False)
    stored_solution_flaw: str | None = field(repr=False)
    #: With `cross_check`: the other engine's `opinion`, and its `reason` unless it agrees.
    second_opinion: dict[str, str] | None = field(repr=False)
    #: It has no solution as it was read, and may have one if it is read with `wrap=True`.
    may_need_wrap: bool = field(repr=False)
    #: The picture, if `svg=True` asked for it.
    svg: str | None = field(repr=False)
    _puzzle: Puzzle = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "unique"

    def _repr_svg_(self) -> str | None:
        if self.svg or self.verdict == "unknown" or not self._puzzle._is_shown_as_picture():
            return self.svg
        return self._puzzle.check(svg=True).svg


@dataclass(frozen=True)
class Grade(_Result):
    """How hard a unique puzzle is."""

    level: Level
    #: From 0 to 100, with a band of 25 for each level.
    score: float
    #: How much reasoning it takes in all.
    effort: float
    #: How often each rule was used.
    rules: dict[str, int]


@dataclass(frozen=True)
class Step(_Result):
    """One reason, a move with all its reasons, or a run of trivial moves."""

    rule: str
    level: Level
    #: The cells to look at.
    cells: list[Cell]
    text: str
    #: What is now known. Each has a `fact`, such as `tile` or `domino`, and its cells.
    facts: list[dict[str, Any]]


@dataclass(frozen=True)
class Explanation(_Result):
    """The moves that solve a puzzle. `str` gives them as numbered lines."""

    grade: Grade
    steps: list[Step]

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step.text}" for number, step in enumerate(self.steps, 1))


@dataclass(frozen=True)
class Hint(_Result):
    """A mistake, or the easiest move, with its reasons. `str` gives its text."""

    type: Literal["mistake", "move", "solved"]
    #: The cells of the move, or those at fault.
    cells: list[Cell]
    #: What to do, and then why.
    text: str
    #: Its first sentence: what to do, without the reasons.
    headline: str = field(repr=False)
    #: The text, in parts if it is long.
    paragraphs: list[str] = field(repr=False)
    #: The reasons. Their `cells` are the ones to mark on the board.
    steps: list[Step] = field(repr=False)
    #: The position with the hint carried out, to ask the next hint from.
    answer: Any = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Verification(_Result):
    """How an answer stands. It is true only if that is `solved`."""

    #: `unfinished` can still be completed, and `unknown` means that the budget ran out.
    result: Standing
    #: The cells at fault.
    cells: list[Cell]
    reason: str | None
    #: The share of the board that is done, from 0 to 1.
    progress: float

    def __bool__(self) -> bool:
        return self.result == "solved"


@dataclass(frozen=True)
class Fix(_Result):
    """A unique puzzle near another."""

    puzzle: Puzzle
    #: There are none if it was unique already.
    changed_cells: list[Cell]
    #: The changes in words. Regions go by the `labels` of the puzzle that was fixed.
    changes: list[str]
    #: For Pips that had no solution: clues that could not all hold.
    conflict: list[str]
    #: For Pips that changed: its level now, and whether a stored solution is still the solution.
    outcome: str | None
