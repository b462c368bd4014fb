"""Making puzzles."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from ._bridge import call, seed_or_random, takes_options
from ._puzzle import Puzzle
from ._schema import PipesOptions, PipsOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _make(kind: str, count: int | None, options: PipesOptions | PipsOptions) -> Puzzle | list[Puzzle]:
    given = {**options, "seed": seed_or_random(options.get("seed")), "count": count}
    is_parallel = count is not None or bool(options.get("distinct") or options.get("ramp"))
    made = [Puzzle._from_handle(handle) for handle in call(kind, given, is_parallel=is_parallel).handles]
    return made[0] if count is None else made


@overload
def pipes(*, count: None = None, **options: Unpack[PipesOptions]) -> Puzzle: ...
@overload
def pipes(*, count: int, **options: Unpack[PipesOptions]) -> list[Puzzle]: ...
@takes_options(PipesOptions)
def pipes(*, count: int | None = None, **options: Unpack[PipesOptions]) -> Puzzle | list[Puzzle]:
    """A Pipes board, as `gen pipes` makes it. Without `unique` or `difficulty` it may have many solutions.

    count: A list of this many puzzles, made on all cores. Without it, the result is one puzzle.
    """
    return _make("pipes", count, options)


@overload
def pips(*, count: None = None, **options: Unpack[PipsOptions]) -> Puzzle: ...
@overload
def pips(*, count: int, **options: Unpack[PipsOptions]) -> list[Puzzle]: ...
@takes_options(PipsOptions)
def pips(*, count: int | None = None, **options: Unpack[PipsOptions]) -> Puzzle | list[Puzzle]:
    """A Pips puzzle with one solution, as `gen pips` makes it.

    count: A list of this many puzzles, made on all cores. Without it, the result is one puzzle.
    """
    return _make("pips", count, options)
