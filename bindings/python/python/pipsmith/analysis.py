"""The experiments of `gen analyze`. Each gives a list of rows, which `pandas.DataFrame` takes as it is.

They run on all cores, or on `threads`. `budget` and `timeout` hold for each sample or puzzle. One that draws
samples adds its conditions to each row, such as its `seed`. docs/experiments.md explains every column.
"""

from __future__ import annotations

import json
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from . import _native
from ._bridge import Reply, call, parse_int, refusal, seed_or_random, takes_options
from ._errors import PuzzleWarning
from ._puzzle import Puzzle, handles_of
from ._schema import (
    CrossesOptions,
    DifficultyOptions,
    EnumerateOptions,
    Kind,
    KlOptions,
    LayoutOptions,
    LimitOptions,
    PatternOptions,
    ReportOptions,
    ScalingOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "SearchTrees",
    "ambiguous",
    "corpus",
    "crosses",
    "difficulty",
    "effort",
    "enumerate",
    "hardness",
    "kl",
    "passes",
    "patterns",
    "report",
    "times",
    "tree",
    "trees",
    "uniqueness",
]

Row = dict[str, Any]
#: A side, `"WIDTHxHEIGHT"` or `(width, height)`.
Size = Union[int, str, tuple[int, int]]
#: A puzzle, its text, or its record.
Board = Union[Puzzle, str, Mapping[str, Any]]

#: The fields that records give as digits, since they can pass 2**53.
_LARGE = (
    "seed",
    "board_seed",
    "solutions",
    "puzzles",
    "unique",
    "classes",
    "median_solutions",
    "max_solutions",
)


def _run(analysis: str, options: Mapping[str, Any], puzzles: Iterable[Puzzle] = ()) -> Reply:
    return call(f"analyze {analysis}", options, handles_of(puzzles), is_parallel=True)


def _with_numbers(row: Row) -> Row:
    large = {
        name: parse_int(row[name])
        for name in _LARGE
        if isinstance(row.get(name), str) and row[name].isdigit()
    }
    return {**row, **large}


def _rows(analysis: str, options: Mapping[str, Any], puzzles: Iterable[Puzzle] = ()) -> list[Row]:
    return [_with_numbers(row) for row in _run(analysis, options, puzzles).data]


def _sampled(analysis: str, options: Mapping[str, Any], puzzles: Iterable[Puzzle] = ()) -> list[Row]:
    """Rows that say how they were drawn, so that a run can be repeated, and told from others in one table."""
    rows = _rows(analysis, {**options, "seed": seed_or_random(options.get("seed"))}, puzzles)
    if not rows:
        message = "no law can be fitted to these sizes; use larger ones, or more samples"
        warnings.warn(message, PuzzleWarning, stacklevel=3)
    return rows


@takes_options(EnumerateOptions)
def enumerate(size: Size = 3, **options: Unpack[EnumerateOptions]) -> list[Row]:
    """A row that counts every Pipes board of a size: solutions, puzzles, unique ones and classes."""
    return _rows("enumerate", {**options, "size": size})


@takes_options(LayoutOptions)
def trees(size: Size = 3, **options: Unpack[LayoutOptions]) -> list[Puzzle]:
    """Every solved Pipes board of a size, up to a million."""
    return [Puzzle._from_handle(handle) for handle in _run("trees", {**options, "size": size}).handles]


@takes_options(LayoutOptions)
def ambiguous(size: Size = 3, **options: Unpack[LayoutOptions]) -> list[Puzzle]:
    """Every Pipes board of a size that has more than one solution."""
    reply = _run("ambiguous", {**options, "size": size})
    return [Puzzle._from_handle(handle) for handle in reply.handles]


@takes_options(KlOptions)
def kl(size: Size | Iterable[Board] = 3, **options: Unpack[KlOptions]) -> list[Row]:
    """How far each Pipes sampler is from uniform; with `unique`, how far repair and rejection are.

    `kl` is a sample's divergence in nats, and `noise_floor` what a perfect sampler would show.
    `kl_corrected`, from `low` to `high`, is the sampler's own. Large boards have only tile shares, such as
    `ends`, each good to within `share_margin`.

    In place of a size, give the boards of your own sampler: any iterable of puzzles, texts or records.
    """
    if not isinstance(size, Iterable) or isinstance(size, str):
        return _sampled("kl", {**options, "size": size})
    items: list[Any] = list(size)
    if items and all(isinstance(item, numbers.Integral) for item in items):
        return _sampled("kl", {**options, "size": items})
    for name in ("grid", "samples", "sampler"):
        if name in options:
            raise refusal(f"{name}: the boards that are given have their own")
    wrap = options.get("wrap", False)
    boards = [item if isinstance(item, Puzzle) else Puzzle(item, wrap=wrap) for item in items]
    return _sampled("kl of boards", options, boards)


@takes_options(PatternOptions)
def patterns(size: Size = 30, **options: Unpack[PatternOptions]) -> list[Row]:
    """The kinds of cluster that make raw Pipes boards ambiguous: a row for all, and one for each kind."""
    return _sampled("patterns", {**options, "size": size})


def times(files: Iterable[str | os.PathLike[str]] | str | os.PathLike[str]) -> list[Row]:
    """How well effort and level predict players' times, from the `results.csv` of each player."""
    paths = [files] if isinstance(files, (str, os.PathLike)) else files
    texts = [(str(path), _native.decode(Path(path).read_bytes()).decode(errors="replace")) for path in paths]
    rows: list[Row] = call("analyze times", {}, text=json.dumps(texts).encode()).data
    if all(row["factor"] is None for row in rows):
        warnings.warn("there are too few wins for an estimate", PuzzleWarning, stacklevel=2)
    return rows


@takes_options(CrossesOptions)
def crosses(**options: Unpack[CrossesOptions]) -> list[Row]:
    """The share of all spanning trees that have no cross, at each size."""
    return _sampled("crosses", options)


@takes_options(ScalingOptions)
def uniqueness(kind: Kind, **options: Unpack[ScalingOptions]) -> list[Row]:
    """The share of raw boards that are unique, at each size: tiles a side, or dominoes."""
    return _sampled("uniqueness", {**options, "kind": kind})


@takes_options(DifficultyOptions)
def difficulty(kind: Kind, **options: Unpack[DifficultyOptions]) -> list[Row]:
    """The backtracks of raw boards under the basic and the full `rules`, and the levels of unique ones."""
    return _sampled("difficulty", {**options, "kind": kind})


@takes_options(ScalingOptions)
def effort(kind: Kind, **options: Unpack[ScalingOptions]) -> list[Row]:
    """The effort of puzzles made at each level, at each size."""
    return _sampled("effort", {**options, "kind": kind})


@takes_options(LimitOptions)
def corpus(puzzles: Iterable[Puzzle], **options: Unpack[LimitOptions]) -> list[Row]:
    """Verdicts, counts, sizes, clues and levels of a collection: a row for each label, and one for all."""
    return _rows("corpus", options, puzzles)


@takes_options(LimitOptions)
def passes(puzzles: Iterable[Puzzle], **options: Unpack[LimitOptions]) -> list[Row]:
    """The work of the exact cover engine on some Pips puzzles, as each pruning pass is added."""
    return _rows("passes", options, puzzles)


@takes_options(LimitOptions)
def hardness(puzzles: Iterable[Puzzle], **options: Unpack[LimitOptions]) -> list[Row]:
    """A row for each Pips puzzle: its solutions, and the search nodes that it takes to count them."""
    return _rows("hardness", options, puzzles)


@dataclass(frozen=True)
class SearchTrees:
    """The figures of a search with no pass and with all, and their picture, which Jupyter shows."""

    rows: list[Row]
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


@takes_options(LimitOptions)
def tree(puzzle: Puzzle, **options: Unpack[LimitOptions]) -> SearchTrees:
    """The search tree and the exact cover matrix of a Pips puzzle, before and after the pruning passes."""
    [trees] = _run("tree", options, [puzzle]).data
    return SearchTrees(trees["rows"], trees["svg"])


@takes_options(ReportOptions)
def report(
    folder: str | os.PathLike[str],
    subject: Kind | Iterable[Puzzle] | None = None,
    **options: Unpack[ReportOptions],
) -> Path:
    """Writes a page of charts into a folder, and returns the path of the page.

    With no subject it has every experiment. "pipes" or "pips" gives a study with your own sizes and
    factors, and a collection of puzzles gives a report on them.
    """
    if subject is None or isinstance(subject, str):
        files = _run("report", {**options, "kind": subject, "seed": seed_or_random(options.get("seed"))}).data
    else:
        files = _run("report of puzzles", options, subject).data
    Path(folder).mkdir(parents=True, exist_ok=True)
    for file in files:
        Path(folder, file["name"]).write_bytes(file["content"].encode())
    return Path(folder, "index.html")
