"""A puzzle, and the questions that it answers."""

from __future__ import annotations

import enum
import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._bridge import Reply, call, encode, refusal, whole
from ._results import Check, Explanation, Fix, Grade, Hint, Verification
from ._types import Answer, Engine, Kind, Level, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Writing

#: A notebook shows a larger board as text, since its picture would take megabytes.
_MOST_TILES_SHOWN = 10_000


class _Omitted(enum.Enum):
    """The default of `answer`, which an explicit `None` must not pass for."""

    RECORDS_OWN = enum.auto()


def _given(answer: Answer | _Omitted | None) -> Answer | None:
    """The option for the bridge, where `None` means the record's own answer, and "" means no answer."""
    return None if isinstance(answer, _Omitted) else "" if answer is None else answer


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


class Puzzle:
    """A Pipes board or a Pips puzzle. It never changes, compares by value, and pickles.

    `Puzzle(source)` reads exactly one, from text of any format or from the dict of a record. `str` draws it
    in characters, and Jupyter shows its picture.
    """

    __slots__ = ("_held",)
    _held: _native.Held

    def __init__(self, source: str | bytes | Mapping[str, Any], *, wrap: bool = False) -> None:
        from ._files import read

        if not isinstance(source, (str, bytes, Mapping)):
            raise refusal(f"give text or the dict of a record, not a {type(source).__name__}")
        if isinstance(source, Mapping):
            # A data frame has NaN for a field that only other rows have.
            source = encode({name: value for name, value in source.items() if not _is_nan(value)})
        puzzles = read(source, wrap=wrap)
        if len(puzzles) != 1:
            raise refusal(f"the text holds {len(puzzles)} puzzles, not one")
        self._held = puzzles[0]._held

    @classmethod
    def _holding(cls, held: _native.Held) -> Puzzle:
        puzzle = object.__new__(cls)
        puzzle._held = held
        return puzzle

    def _ask(self, job: str, **options: object) -> Reply:
        return call(job, options, (self._held,))

    def _changed(self, job: str, **options: object) -> Puzzle:
        return self._holding(self._ask(job, **options).held[0])

    @property
    def kind(self) -> Kind:
        """`pipes` or `pips`."""
        return self._held.kind

    @property
    def id(self) -> str:
        """16 hex digits that ignore scrambling and order, and are the same in every release."""
        return self._held.id

    @property
    def name(self) -> str | None:
        """Its title."""
        return self._held.name

    @property
    def date(self) -> str | None:
        """The day on which it is published, as `2027-01-31`."""
        date: str | None = self.to_dict().get("date")
        return date

    @property
    def level(self) -> Level | None:
        """The level that it was made at, or that its file claims. `grade` works it out."""
        return self._held.level

    @property
    def score(self) -> float | None:
        """The score that goes with that level."""
        return self._held.score

    @property
    def effort(self) -> float | None:
        """The effort that goes with that level."""
        return self._held.effort

    @property
    def solution(self) -> list[Any] | None:
        """The stored solution, as in its record. `solve` finds one."""
        solution: list[Any] | None = self.to_dict()["solution"]
        return solution

    def labels(self) -> list[str]:
        """For Pips: the letter of each region of its record, by which a fix names them."""
        return list(self._ask("labels").data)

    def to_dict(self) -> dict[str, Any]:
        """The record that `gen` writes for it."""
        record: dict[str, Any] = json.loads(self._held.pack().partition("\n")[0])
        return record

    def named(self, name: str) -> Puzzle:
        """The same puzzle under this title."""
        return self._changed("named", name=name)

    def for_player(self) -> Puzzle:
        """The same puzzle without its solution, and without the seed that would give that away."""
        return self._changed("for_player")

    def regenerate(self, *, budget: int | None = None, timeout: float | None = None) -> Puzzle:
        """Makes it again from the seed, index and options in its record."""
        return self._changed("regenerate", budget=budget, timeout=timeout)

    def check(
        self,
        *,
        engine: Engine = "main",
        rules: Rules = "full",
        cross_check: bool = False,
        svg: bool = False,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> Check:
        """Whether it is unique; if not, with every ambiguous cell, or the reason why it has no solution.

        `cross_check` asks a second engine too, and `svg` draws the result.
        """
        reply = self._ask(
            "check",
            engine=engine,
            rules=rules,
            cross_check=cross_check,
            svg=svg,
            budget=budget,
            timeout=timeout,
        )
        solutions = [self._holding(held) for held in reply.held]
        return Check._of(reply.data, solutions=solutions, svg=reply.file.decode() or None, _puzzle=self)

    def count(
        self,
        *,
        pip_grids: bool = False,
        engine: Engine = "main",
        rules: Rules = "full",
        budget: int | None = None,
        timeout: float | None = None,
    ) -> int:
        """The exact number of its solutions, or with `pip_grids`, of the different grids of numbers.

        If the budget runs out it raises `OutOfBudget`, whose `at_least` is a lower bound.
        """
        return whole(
            self._ask(
                "count", pip_grids=pip_grids, engine=engine, rules=rules, budget=budget, timeout=timeout
            ).data
        )

    def solve(self, *, budget: int | None = None, timeout: float | None = None) -> Puzzle:
        """The puzzle with a solution stored, which need not be the only one. It raises if there is none."""
        return self._changed("solve", budget=budget, timeout=timeout)

    def solutions(
        self, limit: int, *, engine: Engine = "main", budget: int | None = None, timeout: float | None = None
    ) -> list[Puzzle]:
        """Up to `limit` of its solutions, each as the puzzle with that one stored."""
        reply = self._ask("solutions", limit=limit, engine=engine, budget=budget, timeout=timeout)
        return [self._holding(held) for held in reply.held]

    def grade(self, *, budget: int | None = None, timeout: float | None = None) -> Grade:
        """Its level, score and effort. It raises unless it is unique."""
        return Grade._of(self._ask("grade", budget=budget, timeout=timeout).data)

    def explain(
        self, *, unfolded: bool = False, budget: int | None = None, timeout: float | None = None
    ) -> Explanation:
        """The moves that solve a unique puzzle; if `unfolded`, with a step for each reason."""
        data = self._ask("explain", unfolded=unfolded, budget=budget, timeout=timeout).data
        return Explanation._of(data, grade=Grade._of(data["grade"]))

    def hint(
        self,
        answer: Answer | _Omitted | None = _Omitted.RECORDS_OWN,
        *,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> Hint:
        """A mistake in an answer if it has one, and otherwise the easiest move from there.

        With no argument it starts from the answer in its record, if there is one. `None` is the empty board.
        """
        return Hint._of(self._ask("hint", answer=_given(answer), budget=budget, timeout=timeout).data)

    def moves(self, *, budget: int | None = None, timeout: float | None = None) -> list[Hint]:
        """Every hint from the empty board to a solution."""
        return [Hint._of(move) for move in self._ask("moves", budget=budget, timeout=timeout).data]

    def prompt(self) -> str:
        """The rules, the puzzle and the form of an answer, for a language model. `verify` reads its reply."""
        return str(self._ask("prompt").data)

    def walkthrough(self, *, budget: int | None = None, timeout: float | None = None) -> str:
        """A right reply to `prompt`, in its terms: every move with its reasons, and then the answer."""
        return str(self._ask("walkthrough", budget=budget, timeout=timeout).data)

    def verify(
        self,
        answer: Answer | _Omitted | None = _Omitted.RECORDS_OWN,
        *,
        strict: bool = False,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> Verification:
        """Judges an answer by the rules, whatever solution is stored.

        In text, the answer is the last <answer> block or else, unless `strict`, the last grid, list or ID.
        One that cannot be read does not raise: its result is `unreadable`, and so is that of `None`. Only
        with no argument does it judge the answer in its record.
        """
        reply = self._ask("verify", answer=_given(answer), strict=strict, budget=budget, timeout=timeout)
        return Verification._of(reply.data)

    def fix(
        self,
        *,
        difficulty: Level | None = None,
        keep: str | Sequence[str] | None = None,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> Fix:
        """A unique puzzle with few changes. For Pips, it can have a `difficulty` and `keep` regions."""
        return self.fixes(1, difficulty=difficulty, keep=keep, budget=budget, timeout=timeout)[0]

    def fixes(
        self,
        alternatives: int,
        *,
        difficulty: Level | None = None,
        keep: str | Sequence[str] | None = None,
        budget: int | None = None,
        timeout: float | None = None,
    ) -> list[Fix]:
        """Up to so many different fixes of a Pips puzzle, the least change first."""
        reply = self._ask(
            "fixes",
            alternatives=alternatives,
            difficulty=difficulty,
            keep=keep,
            budget=budget,
            timeout=timeout,
        )
        return [Fix._of(data, puzzle=self._holding(held)) for data, held in zip(reply.data, reply.held)]

    @overload
    def write(self, format: Literal["png", "pdf"], **options: Unpack[Writing]) -> bytes: ...  # type: ignore[overload-overlap]
    @overload
    def write(self, format: str, **options: Unpack[Writing]) -> str: ...
    def write(self, format: str, **options: Unpack[Writing]) -> str | bytes:
        """It in a format, as `pipsmith.write` gives it."""
        from ._files import write

        return write(self, format, **options)

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, **options: Unpack[Writing]
    ) -> None:
        """Writes it to a file, as `pipsmith.save` does."""
        from ._files import save

        save(self, path, format, **options)

    def __eq__(self, other: object) -> bool:
        return self._held == other._held if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.id)

    def __getstate__(self) -> str:
        return self._held.pack()

    def __setstate__(self, state: str) -> None:
        self._held = _native.Held(state)

    def __repr__(self) -> str:
        return (
            "<"
            + " ".join(word for word in ("Puzzle", self.kind, self.id, self.level, self.name) if word)
            + ">"
        )

    def __str__(self) -> str:
        return self.write("text").rstrip()

    def _is_shown_as_picture(self) -> bool:
        return len(self.to_dict().get("tiles", ())) <= _MOST_TILES_SHOWN

    def _repr_svg_(self) -> str | None:
        try:
            return self.write("svg") if self._is_shown_as_picture() else None
        except ValueError:
            # A long thin board has few tiles, and is still too large for a picture.
            return None


def held_by(puzzles: Puzzle | Iterable[Puzzle]) -> list[_native.Held]:
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    for puzzle in listed:
        if not isinstance(puzzle, Puzzle):
            raise refusal(f"give puzzles, not a {type(puzzle).__name__}")
    return [puzzle._held for puzzle in listed]
