"""Making puzzles."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from ._bridge import call, drawn
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Making, PipesOptions, PipsOptions


def _make(kind: str, count: int | None, options: Making) -> Puzzle | list[Puzzle]:
    given = {**options, "seed": drawn(options.get("seed")), "count": count}
    is_parallel = count is not None or bool(options.get("distinct") or options.get("ramp"))
    made = [Puzzle._holding(held) for held in call(kind, given, is_parallel=is_parallel).held]
    return made[0] if count is None else made


@overload
def pipes(*, count: None = None, **options: Unpack[PipesOptions]) -> Puzzle: ...
@overload
def pipes(*, count: int, **options: Unpack[PipesOptions]) -> list[Puzzle]: ...
def pipes(*, count: int | None = None, **options: Unpack[PipesOptions]) -> Puzzle | list[Puzzle]:
    """A Pipes board, as `gen pipes` makes it. Without `unique` or `difficulty` it may have many solutions.

    size: A side, "WIDTHxHEIGHT" or (width, height). The default is 10.
    unique: Exactly one solution.
    difficulty: easy, medium, hard or expert, which implies `unique`. Several are taken in turn.
    wrap: Opposite borders join.
    grid: square, hex, octagonal, etrat, cube, trihexagonal, snubsquare, rhombitrihexagonal or triangular.
    walls, holes: A share from 0 to 1 of the unused edges, or of the cells.
    shape: A figure such as "heart", or rows with # for a cell and . for none.
    text: The outline of these words.
    sampler: How the tree is drawn: wilson, wilson-exact, dfs, dfs-rows or chain.
    method: How uniqueness is reached: repair or reject.
    ramp: In rising effort. The size may then be a range, such as "4..12".
    count: A list of this many, made on all cores or on `threads`. Without it, one puzzle.
    seed, index: Which puzzle, or the first of a list. A seed that is left out is drawn, and is in the record.
    distinct: Leave out repeats. With `redraw`, that one puzzle of such a run.
    budget, timeout: The most nodes and seconds for one puzzle.
    """
    return _make("pipes", count, options)


@overload
def pips(*, count: None = None, **options: Unpack[PipsOptions]) -> Puzzle: ...
@overload
def pips(*, count: int, **options: Unpack[PipsOptions]) -> list[Puzzle]: ...
def pips(*, count: int | None = None, **options: Unpack[PipsOptions]) -> Puzzle | list[Puzzle]:
    """A Pips puzzle with one solution, as `gen pips` makes it.

    difficulty: easy, medium, hard or expert. Several are taken in turn.
    dominoes: How many, up to 28, or 40 with `set=9`. The default goes by the difficulty.
    shape: A figure such as "heart", or rows with # for a cell and . for none.
    text: The outline of these words.
    symmetry, max_size: The outline's symmetry, and its most columns and rows, as "6x6".
    clues: Only these types, of sum, equals, less, greater and unequal.
    theme: As many sums with this target as will go.
    set: Deal from a double-6 or a double-9 set.
    tray: Exactly these dominoes, as "66 61 15" or as pairs.
    raw: A random board, which may have many solutions.
    ramp: In rising effort. The dominoes may then be a range, such as "4..14".
    count: A list of this many, made on all cores or on `threads`. Without it, one puzzle.
    seed, index: Which puzzle, or the first of a list. A seed that is left out is drawn, and is in the record.
    distinct: Leave out repeats. With `redraw`, that one puzzle of such a run.
    budget, timeout: The most nodes and seconds for one puzzle.
    """
    return _make("pips", count, options)
