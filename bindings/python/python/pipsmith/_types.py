"""The names that options and results can have, and the options of the calls that have many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, Union

Kind = Literal["pipes", "pips"]
Level = Literal["easy", "medium", "hard", "expert"]
Verdict = Literal["unique", "multiple", "none", "unknown"]
Standing = Literal["solved", "unfinished", "wrong", "unreadable", "unknown"]
Engine = Literal["main", "cover", "sat"]
Rules = Literal["basic", "full"]

#: A row and a column, from 0.
Cell = tuple[int, int]
#: A side, `"WIDTHxHEIGHT"` or `(width, height)`.
Size = Union[int, str, tuple[int, int]]
#: Text, such as a reply or a grid, or a list in the form of a record's `solution`.
Answer = Union[str, Sequence[Any]]


class Making(TypedDict, total=False):
    """The options that `pipes` and `pips` share."""

    difficulty: str | Sequence[str] | None
    shape: str | Sequence[str] | None
    text: str | None
    seed: int | None
    index: int | None
    ramp: bool
    distinct: bool
    redraw: int | None
    budget: int | None
    timeout: float | None
    threads: int | None


class PipesOptions(Making, total=False):
    """The options of `pipes`."""

    size: Size | None
    wrap: bool
    unique: bool
    grid: str
    walls: float
    holes: float
    sampler: str
    method: str


class PipsOptions(Making, total=False):
    """The options of `pips`."""

    dominoes: int | str | None
    symmetry: str | None
    max_size: Size | None
    clues: str | Sequence[str] | None
    theme: int | None
    set: int | None
    tray: str | Sequence[Sequence[int]] | None
    raw: bool


class Writing(TypedDict, total=False):
    """The options of `write` and `save`."""

    solutions: bool
    solved: bool
    marked: Sequence[Sequence[int]]
    answer: Answer | None
    moves: bool
    title: str | None
    labels: bool
    paper: str
    margin: str | None
    gutter: str | None
    mono: bool
    sections: bool
    author: str | None
    front: str | None
    font: str | None
    per_page: int | None
    answers_per_page: int | None
    from_: str | None
    editor: str | None
    budget: int | None
    timeout: float | None
    threads: int | None
