"""A puzzle, the jobs that run on one, and the results that hold puzzles."""

from __future__ import annotations

import enum
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Union, overload

from . import _io, _native, _schema
from ._bridge import Reply, call, encode, parse_int, refusal, takes_options
from ._errors import PuzzleWarning
from ._game import Cell, Game
from ._io import WriteAndBookOptions
from ._results import Explanation, Hint, Proof, Verification
from ._schema import (
    CheckOptions,
    CountOptions,
    ExplainOptions,
    FixOptions,
    Grade,
    Kind,
    LanguageOptions,
    Level,
    LimitOptions,
    ParOptions,
    ReadOptions,
    SolveOptions,
    VerifyOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: A place in a drawing: rightward and downward, in lengths of a cell's side.
Point = tuple[float, float]
#: Text, such as a reply or a grid, or a list in the form of a record's `solution`.
Answer = Union[str, Sequence[Any]]

#: A notebook shows a larger board as text, since its picture would take megabytes.
_MOST_TILES_SHOWN = 10_000


class _Omitted(enum.Enum):
    """The default of `answer`, which an explicit `None` must not pass for."""

    RECORDS_OWN = enum.auto()


def _encode_answer(answer: Answer | _Omitted | None) -> bytes:
    """The input for the compiled module, where no input means the record's own answer."""
    # A data frame has NaN for a missing reply.
    return b"" if isinstance(answer, _Omitted) else encode(None if _is_nan(answer) else answer).encode()


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


class Puzzle:
    """A Pipes board or a Pips puzzle. It never changes, compares by value, and pickles.

    `Puzzle(source)` reads exactly one, from text of any format or from the dict of a record. `str` draws it
    in characters, and Jupyter shows its picture.
    """

    __slots__ = ("_geometry", "_handle")
    _handle: _native.Handle
    #: Answers for the geometry. It is made at the first question, and never played.
    _geometry: Game

    def __init__(self, source: str | bytes | Mapping[str, Any], **options: Unpack[ReadOptions]) -> None:
        if not isinstance(source, (str, bytes, Mapping)):
            raise refusal(f"give text or the dict of a record, not a {type(source).__name__}")
        if isinstance(source, Mapping):
            # A data frame has NaN for a field that only other rows have.
            source = encode({name: value for name, value in source.items() if not _is_nan(value)})
        handles = _io.read(source, options)
        if len(handles) != 1:
            raise refusal(f"the text holds {len(handles)} puzzles, not one")
        self._handle = handles[0]

    @classmethod
    def _from_handle(cls, handle: _native.Handle) -> Puzzle:
        puzzle = object.__new__(cls)
        puzzle._handle = handle
        return puzzle

    def _run(self, job: str, options: Mapping[str, object], text: bytes = b"") -> Reply:
        return call(job, options, (self._handle,), text=text)

    def _run_worded(self, job: str, options: Mapping[str, object], text: bytes = b"") -> Any:
        """The result of a job that has a language, whose warnings are raised."""
        data = self._run(job, options, text).data
        for warning in data["warnings"]:
            warnings.warn(warning, PuzzleWarning, stacklevel=3)
        return data["result"]

    def _run_for_puzzle(self, job: str, options: Mapping[str, object], text: bytes = b"") -> Puzzle:
        return self._from_handle(self._run(job, options, text).handles[0])

    @property
    def kind(self) -> Kind:
        """`pipes` or `pips`."""
        return self._handle.kind

    @property
    def id(self) -> str:
        """16 hex digits that ignore scrambling and order, and are the same in every release."""
        return self._handle.id

    @property
    def name(self) -> str | None:
        """The puzzle's title."""
        return self._handle.name

    @property
    def date(self) -> str | None:
        """The day on which it is published, as `2027-01-31`."""
        date: str | None = self.to_dict().get("date")
        return date

    @property
    def level(self) -> Level | None:
        """The level that it was made at, or that its file claims. `grade` works it out."""
        return self._handle.level

    @property
    def score(self) -> float | None:
        """The score that goes with that level."""
        return self._handle.score

    @property
    def effort(self) -> float | None:
        """The effort that goes with that level."""
        return self._handle.effort

    @property
    def solution(self) -> list[Any] | None:
        """The stored solution, as in its record. `solve` finds one."""
        solution: list[Any] | None = self.to_dict()["solution"]
        return solution

    def canonical_id(self) -> str:
        """Like `id`, but also the same for every turned, mirrored or shifted copy of the puzzle."""
        return str(self._run("canonical_id", {}).data)

    def play(self, answer: Answer | None = None) -> Game:
        """Starts a game, or goes on with one from its `answer`."""
        return Game(self._handle, answer)

    @takes_options(ParOptions)
    def par(self, **options: Unpack[ParOptions]) -> int:
        """The fewest turns, each of one step either way, that solve a Pipes board. For Pips, its dominoes."""
        return int(self._run("par", options).data)

    def _ask_geometry(self, method: str, argument: object = None) -> Any:
        if not hasattr(self, "_geometry"):
            self._geometry = self.play()
        return self._geometry._ask(method, argument)

    def cells(self) -> list[Cell]:
        """For Pipes: every cell, holes included, in the order of the record's `tiles`."""
        return [(row, column) for row, column in self._ask_geometry("cells")]

    def sides(self, cell: Cell) -> list[int]:
        """For Pipes: the sides of a cell, anticlockwise. A tile has a pipe on one if `tile >> side & 1`."""
        return list(self._ask_geometry("sides", cell))

    def turn(self, cell: Cell, tile: int) -> int:
        """For Pipes: a tile after one step clockwise on this cell."""
        return int(self._ask_geometry("turn", (cell, tile)))

    def neighbour(self, cell: Cell, side: int) -> Cell | None:
        """For Pipes: the cell that a pipe on this side would reach; `None` at a border, a wall or a hole."""
        other = self._ask_geometry("neighbour", (cell, side))
        return other and (other[0], other[1])

    def centre(self, cell: Cell) -> Point | None:
        """For Pipes: where a cell's centre is drawn; `None` off the board."""
        point = self._ask_geometry("centre", cell)
        return point and (point[0], point[1])

    def corners(self, cell: Cell, side: int) -> list[Point] | None:
        """For Pipes: the two ends of a side, anticlockwise. A pipe runs from the centre to their midpoint."""
        ends = self._ask_geometry("corners", (cell, side))
        return ends and [(x, y) for x, y in ends]

    def labels(self) -> list[str]:
        """For Pips: the letter of each region of its record, by which a fix names them."""
        return list(self._run("labels", {}).data)

    def to_dict(self) -> dict[str, Any]:
        """The record that `gen` writes for it."""
        record: dict[str, Any] = json.loads(self._handle.pack().partition("\n")[0])
        return record

    def named(self, name: str) -> Puzzle:
        """The same puzzle under this title."""
        return self._run_for_puzzle("named", {}, encode(str(name)).encode())

    def for_player(self) -> Puzzle:
        """The same puzzle without its solution, and without the seed that would give that away."""
        return self._run_for_puzzle("for_player", {})

    @takes_options(LimitOptions)
    def regenerate(self, **options: Unpack[LimitOptions]) -> Puzzle:
        """Makes the puzzle again from the seed, index and options in its record."""
        return self._run_for_puzzle("regenerate", options)

    @takes_options(CheckOptions)
    def check(self, **options: Unpack[CheckOptions]) -> Check:
        """Whether the puzzle is unique; if not, with every ambiguous cell, or why it has no solution."""
        reply = self._run("check", options)
        data = reply.data
        return Check._from_json(
            data,
            solutions=[self._from_handle(handle) for handle in reply.handles],
            may_need_wrap=data["may_need_wrap"],
            svg=reply.file.decode() or None,
            _puzzle=self,
        )

    @takes_options(LimitOptions)
    def prove(self, **options: Unpack[LimitOptions]) -> Proof:
        """A proof of uniqueness that another program can check. Raises unless the puzzle is unique."""
        return Proof._from_json(self._run("prove", options).data)

    @takes_options(CountOptions)
    def count(self, **options: Unpack[CountOptions]) -> int:
        """The exact number of the puzzle's solutions.

        If the budget runs out, this raises `OutOfBudget`, whose `at_least` is a lower bound.
        """
        return parse_int(self._run("count", options).data)

    @takes_options(LimitOptions)
    def solve(self, **options: Unpack[LimitOptions]) -> Puzzle:
        """The puzzle with a solution stored, which need not be the only one. Raises if there is none."""
        return self._run_for_puzzle("solve", options)

    @takes_options(SolveOptions)
    def solutions(self, limit: int, **options: Unpack[SolveOptions]) -> list[Puzzle]:
        """Up to `limit` solutions, each as the puzzle with that solution stored."""
        return [
            self._from_handle(handle)
            for handle in self._run("solutions", {**options, "limit": limit}).handles
        ]

    @takes_options(LimitOptions)
    def grade(self, **options: Unpack[LimitOptions]) -> Grade:
        """The puzzle's level, score and effort. Raises unless the puzzle is unique."""
        return Grade._from_json(self._run("grade", options).data)

    @takes_options(ExplainOptions)
    def explain(self, **options: Unpack[ExplainOptions]) -> Explanation:
        """The moves that solve a unique puzzle."""
        return Explanation._from_json(self._run_worded("explain", options))

    @takes_options(LanguageOptions)
    def hint(
        self, answer: Answer | _Omitted | None = _Omitted.RECORDS_OWN, **options: Unpack[LanguageOptions]
    ) -> Hint:
        """A mistake in an answer if it has one, and otherwise the easiest move from there.

        With no argument, the hint starts from the answer in the puzzle's record, if there is one. `None`
        is the empty board.
        """
        return Hint._from_json(self._run_worded("hint", options, _encode_answer(answer)))

    @takes_options(LanguageOptions)
    def moves(self, **options: Unpack[LanguageOptions]) -> list[Hint]:
        """Every hint from the empty board to a solution."""
        return [Hint._from_json(move) for move in self._run_worded("moves", options)]

    def prompt(self) -> str:
        """The rules, the puzzle and the form of an answer, for a language model. `verify` reads its reply."""
        return str(self._run("prompt", {}).data)

    @takes_options(LimitOptions)
    def walkthrough(self, **options: Unpack[LimitOptions]) -> str:
        """A right reply to `prompt`, in its terms: every move with its reasons, and then the answer."""
        return str(self._run("walkthrough", options).data)

    @takes_options(LimitOptions)
    def prompt_answer(self, **options: Unpack[LimitOptions]) -> str:
        """A solution in the form that `prompt` asks for, without the tags around it."""
        return str(self._run("prompt_answer", options).data)

    @takes_options(VerifyOptions)
    def verify(
        self, answer: Answer | _Omitted | None = _Omitted.RECORDS_OWN, **options: Unpack[VerifyOptions]
    ) -> Verification:
        """Judges an answer by the rules, whatever solution is stored.

        In text, the answer is the last <answer> block or else, unless `strict`, the last grid, list or ID. An
        answer that cannot be read does not raise: its result is `unreadable`, and so is that of `None`. Only
        a call with no argument judges the answer in the puzzle's record.
        """
        return Verification._from_json(self._run("verify", options, _encode_answer(answer)).data)

    @takes_options(FixOptions)
    def fix(self, **options: Unpack[FixOptions]) -> Fix:
        """A unique puzzle with few changes."""
        return self.fixes(1, **options)[0]

    @takes_options(FixOptions)
    def fixes(self, alternatives: int, **options: Unpack[FixOptions]) -> list[Fix]:
        """Up to `alternatives` different fixes of a Pips puzzle, the least change first."""
        reply = self._run("fixes", {**options, "alternatives": alternatives})
        return [
            Fix._from_json(data, puzzle=self._from_handle(handle))
            for data, handle in zip(reply.data, reply.handles)
        ]

    @overload
    def write(self, format: Literal["png", "pdf"], **options: Unpack[WriteAndBookOptions]) -> bytes: ...  # type: ignore[overload-overlap]
    @overload
    def write(self, format: str, **options: Unpack[WriteAndBookOptions]) -> str: ...
    def write(self, format: str, **options: Unpack[WriteAndBookOptions]) -> str | bytes:
        """The puzzle as a file in this format, as `pipsmith.write` gives it."""
        return _io.write([self._handle], format, options)

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, **options: Unpack[WriteAndBookOptions]
    ) -> None:
        """Writes the puzzle to a file, as `pipsmith.save` does."""
        _io.save([self._handle], path, format, options)

    def __eq__(self, other: object) -> bool:
        return self._handle == other._handle if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.id)

    def __getstate__(self) -> str:
        return self._handle.pack()

    def __setstate__(self, state: str) -> None:
        self._handle = _native.Handle(state)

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


@dataclass(frozen=True, repr=False)
class Check(_schema.Check):
    """Whether a puzzle is unique, and true only if so. Jupyter shows it with the ambiguous cells marked."""

    #: Up to two solutions, each as the puzzle with that solution stored.
    solutions: list[Puzzle]
    #: The puzzle has no solution as it was read, and may have one if it is read with `wrap=True`.
    may_need_wrap: bool
    #: The picture, if `svg=True` asked for it.
    svg: str | None
    _puzzle: Puzzle = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "unique"

    def __repr__(self) -> str:
        shown = ("verdict", "ambiguous_cells", "ambiguous_exact", "reason")
        return "Check(" + ", ".join(f"{name}={getattr(self, name)!r}" for name in shown) + ")"

    def _repr_svg_(self) -> str | None:
        if self.svg or self.verdict == "unknown" or not self._puzzle._is_shown_as_picture():
            return self.svg
        return self._puzzle.check(svg=True).svg


@dataclass(frozen=True)
class Fix(_schema.Fix):
    """A unique puzzle that is near another."""

    #: The unique puzzle, with its solution.
    puzzle: Puzzle


def handles_of(puzzles: Puzzle | Iterable[Puzzle]) -> list[_native.Handle]:
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    for puzzle in listed:
        if not isinstance(puzzle, Puzzle):
            raise refusal(f"give puzzles, not a {type(puzzle).__name__}")
    return [puzzle._handle for puzzle in listed]
