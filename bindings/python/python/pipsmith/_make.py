"""Making puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Union, overload

from ._bridge import call, seed_or_random, takes_options
from ._files import load
from ._puzzle import Puzzle
from ._schema import PipesOptions, PipsOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


#: A file of puzzles, or some puzzles, or their canonical ids.
Exclusions = Union[str, os.PathLike[str], Iterable[Union[Puzzle, str]]]


def canonical_ids(exclude: Exclusions, wrap: bool) -> list[str]:
    items = load(exclude, wrap=wrap) if isinstance(exclude, (str, os.PathLike)) else exclude
    return [item.canonical_id() if isinstance(item, Puzzle) else item for item in items]


def _make(
    kind: str, count: int | None, exclude: Exclusions, options: PipesOptions | PipsOptions
) -> Puzzle | list[Puzzle]:
    given = {**options, "seed": seed_or_random(options.get("seed")), "count": count}
    given["exclude"] = canonical_ids(exclude, bool(options.get("wrap")))
    is_parallel = count is not None or bool(options.get("distinct") or options.get("ramp"))
    made = [Puzzle._from_handle(handle) for handle in call(kind, given, is_parallel=is_parallel).handles]
    return made[0] if count is None else made


@overload
def pipes(*, count: None = None, exclude: Exclusions = (), **options: Unpack[PipesOptions]) -> Puzzle: ...
@overload
def pipes(*, count: int, exclude: Exclusions = (), **options: Unpack[PipesOptions]) -> list[Puzzle]: ...
@takes_options(PipesOptions)
def pipes(
    *, count: int | None = None, exclude: Exclusions = (), **options: Unpack[PipesOptions]
) -> Puzzle | list[Puzzle]:
    """A Pipes board, as `gen pipes` makes it. Without `unique` or `difficulty` it may have many solutions.

    count: A list of this many puzzles, made on all cores. Without it, the result is one puzzle.
    exclude: Make no copy of these, even turned or mirrored: a file, or puzzles, or their canonical ids.
    """
    return _make("pipes", count, exclude, options)


@overload
def pips(*, count: None = None, exclude: Exclusions = (), **options: Unpack[PipsOptions]) -> Puzzle: ...
@overload
def pips(*, count: int, exclude: Exclusions = (), **options: Unpack[PipsOptions]) -> list[Puzzle]: ...
@takes_options(PipsOptions)
def pips(
    *, count: int | None = None, exclude: Exclusions = (), **options: Unpack[PipsOptions]
) -> Puzzle | list[Puzzle]:
    """A Pips puzzle with one solution, as `gen pips` makes it.

    count: A list of this many puzzles, made on all cores. Without it, the result is one puzzle.
    exclude: Make no copy of these, even turned or mirrored: a file, or puzzles, or their canonical ids.
    """
    return _make("pips", count, exclude, options)
