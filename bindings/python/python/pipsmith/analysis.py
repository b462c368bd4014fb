"""The experiments of `gen analyze`. Each gives a list of rows, which `pandas.DataFrame` takes as it is.

They run on all cores, or on `threads`. `budget` and `timeout` hold for each sample or puzzle. One that draws
samples adds its conditions to each row, such as its `seed`. docs/experiments.md explains every column.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._bridge import Reply, call, drawn, whole
from ._puzzle import Puzzle, held_by
from ._types import Kind, Size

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
    "report",
    "tree",
    "uniqueness",
]

Row = dict[str, Any]

#: The fields that records give as digits, since they can pass 2**53.
_LARGE = ("seed", "solutions", "puzzles", "unique", "classes", "median_solutions", "max_solutions")


def _run(analysis: str, arguments: Mapping[str, Any]) -> Reply:
    options = {**arguments, "analysis": analysis}
    if "seed" in options:
        options["seed"] = drawn(options["seed"])
    held = held_by(options.pop("puzzles", ()))
    return call("analyze", options, held, is_parallel=True)


def _with_numbers(row: Row) -> Row:
    large = {
        name: whole(row[name]) for name in _LARGE if isinstance(row.get(name), str) and row[name].isdigit()
    }
    return {**row, **large}


def _rows(analysis: str, arguments: Mapping[str, Any]) -> list[Row]:
    return [_with_numbers(row) for row in _run(analysis, arguments).data]


def _sampled(analysis: str, arguments: Mapping[str, Any]) -> list[Row]:
    """Rows that say how they were drawn, so that a run can be repeated, and told from others in one table."""
    seed = drawn(arguments["seed"])
    return [{**row, "seed": seed} for row in _rows(analysis, {**arguments, "seed": seed})]


def enumerate(
    size: Size = 3,
    *,
    wrap: bool = False,
    grid: str = "square",
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """One row that counts every Pipes board of a size: solutions, puzzles, unique ones and classes."""
    return _rows("enumerate", locals())


def ambiguous(
    size: Size = 3,
    *,
    wrap: bool = False,
    grid: str = "square",
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Every Pipes board of a size that has more than one solution."""
    reply = _run("ambiguous", locals())
    return [Puzzle._holding(held) for held in reply.held]


def kl(
    size: Size = 3,
    *,
    wrap: bool = False,
    grid: str = "square",
    unique: bool = False,
    samples: int | None = None,
    sampler: str | None = None,
    seed: int | None = None,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """How far each Pipes sampler is from uniform; with `unique`, how far repair and rejection are.

    `kl` is a sample's divergence in nats, and `noise_floor` what a perfect sampler would show.
    `kl_corrected`, from `low` to `high`, is the sampler's own. Large boards have only tile shares, such as
    `ends`, each good to within `share_margin`.
    """
    return _sampled("kl", locals())


def crosses(
    *,
    sizes: Sequence[int] | None = None,
    grid: str = "square",
    samples: int | None = None,
    seed: int | None = None,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """The share of all spanning trees that have no cross, at each size."""
    return _sampled("crosses", locals())


def uniqueness(
    kind: Kind,
    *,
    sizes: Sequence[int] | None = None,
    grid: str = "square",
    samples: int | None = None,
    sampler: str | None = None,
    seed: int | None = None,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """The share of raw boards that are unique, at each size: tiles a side, or dominoes."""
    return _sampled("uniqueness", locals())


def difficulty(
    kind: Kind,
    *,
    sizes: Sequence[int] | None = None,
    rules: str | Sequence[str] | None = None,
    grid: str = "square",
    samples: int | None = None,
    sampler: str | None = None,
    seed: int | None = None,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """The backtracks of raw boards under the basic and the full `rules`, and the levels of unique ones."""
    return _sampled("difficulty", locals())


def effort(
    kind: Kind,
    *,
    sizes: Sequence[int] | None = None,
    grid: str = "square",
    samples: int | None = None,
    sampler: str | None = None,
    seed: int | None = None,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """The effort of puzzles made at each level, at each size."""
    return _sampled("effort", locals())


def corpus(
    puzzles: Iterable[Puzzle],
    *,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """Verdicts, counts, sizes, clues and levels of a collection: a row for each label, and one for all."""
    return _rows("corpus", locals())


def passes(
    puzzles: Iterable[Puzzle],
    *,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """The work of the exact cover engine on some Pips puzzles, as each pruning pass is added."""
    return _rows("passes", locals())


def hardness(
    puzzles: Iterable[Puzzle],
    *,
    budget: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Row]:
    """A row for each Pips puzzle: its solutions, and the search nodes that it takes to count them."""
    return _rows("hardness", locals())


@dataclass(frozen=True)
class SearchTrees:
    """The figures of a search with no pass and with all, and their picture, which Jupyter shows."""

    rows: list[Row]
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def tree(puzzle: Puzzle, *, budget: int | None = None, timeout: float | None = None) -> SearchTrees:
    """The search tree and the exact cover matrix of a Pips puzzle, before and after the pruning passes."""
    [drawn_tree] = _run("tree", {"puzzles": [puzzle], "budget": budget, "timeout": timeout}).data
    return SearchTrees(drawn_tree["rows"], drawn_tree["svg"])


def report(
    folder: str | os.PathLike[str], *, full: bool = False, seed: int | None = None, threads: int | None = None
) -> Path:
    """Writes every experiment as a page of charts into a folder, and returns the path of the page."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for file in _run("report", {"full": full, "seed": seed, "threads": threads}).data:
        Path(folder, file["name"]).write_bytes(file["content"].encode())
    return Path(folder, "index.html")
