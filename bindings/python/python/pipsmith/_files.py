"""Reading and writing puzzles."""

from __future__ import annotations

import datetime
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from . import _native
from ._bridge import Reply, call, refusal
from ._errors import PuzzleWarning
from ._puzzle import Puzzle, held_by

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Writing


def read(text: str | bytes, *, wrap: bool = False) -> list[Puzzle]:
    """Every puzzle in a text of any format, or mix of formats. For a file, use `load`.

    `wrap` says whether Pipes boards wrap, if their format does not. The first faulty puzzle raises an `Error`
    with its line.
    """
    if not isinstance(text, (str, bytes)):
        raise refusal(f"read takes text, not a {type(text).__name__}; load reads a file")
    encoded = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    reply = call("read", {"wrap": wrap}, text=_native.decode(encoded))
    for doubt in reply.data:
        warnings.warn(doubt, PuzzleWarning, stacklevel=2)
    return [Puzzle._holding(held) for held in reply.held]


def load(path: str | os.PathLike[str], *, wrap: bool = False) -> list[Puzzle]:
    """Every puzzle in a file, as `read` finds them."""
    return read(Path(path).read_bytes(), wrap=wrap)


def _written(
    puzzles: Puzzle | Iterable[Puzzle], format: str, options: Writing, replaces: Path | None = None
) -> Reply:
    given = {**options, "format": format, "today": str(datetime.date.today())}
    first_day = given.pop("from_", None)
    given["from"] = first_day and str(first_day)
    old_file = b""
    if replaces and format.lower() == "nyt-day":
        given["replaces"] = replaces.name
        old_file = _native.decode(replaces.read_bytes()) if replaces.is_file() else b""
    held = held_by(puzzles)
    reply = call("write", given, held, text=old_file, is_parallel=len(held) > 1 or format in ("png", "pdf"))
    for doubt in reply.data["warnings"]:
        warnings.warn(doubt, PuzzleWarning, stacklevel=3)
    return reply


@overload
def write(  # type: ignore[overload-overlap]
    puzzles: Puzzle | Iterable[Puzzle], format: Literal["png", "pdf"], **options: Unpack[Writing]
) -> bytes: ...
@overload
def write(puzzles: Puzzle | Iterable[Puzzle], format: str, **options: Unpack[Writing]) -> str: ...
def write(puzzles: Puzzle | Iterable[Puzzle], format: str, **options: Unpack[Writing]) -> str | bytes:
    """Puzzles as one file: bytes for png and pdf, and otherwise text.

    format: text, json, jsonl, csv, net, task, hexapipes, nyt, nyt-day, pips-text, svg, png, pdf, html, cover,
        smt2 or mzn.
    solutions: Show them in text, pictures and booklets. Records always carry a stored one.
    moves: Draw one puzzle's walkthrough, as svg, png or pdf.
    solved: Draw the solution alone, and not beside the puzzle.
    marked: Cells for a picture to highlight, such as those of a hint.
    answer: A game in progress, or a model's reply, for a picture to show.
    title, labels: A heading, and the numbers of the rows and columns, for a picture.
    paper, margin, gutter, mono, sections, author, per_page, answers_per_page: For a book, as in gen.
    front, font: The text of its copyright page, and the path of a font for what the built-in one lacks.
    from_: The date of the first puzzle that has none. For nyt-day it is today by default.
    editor: The editor of each day in nyt-day.
    """
    reply = _written(puzzles, format, options)
    return reply.file if reply.data["binary"] else reply.file.decode()


def save(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    format: str | None = None,
    **options: Unpack[Writing],
) -> None:
    """Writes puzzles to a file, in the format that its extension implies, with the options of `write`.

    As nyt-day, they replace only their own slots in the days that the file has already.
    """
    format = format or _native.format_of(os.fspath(path))
    if format is None:
        raise refusal(f"{path}: name a format, or use an extension such as .txt, .jsonl, .csv, .svg or .pdf")
    Path(path).write_bytes(_written(puzzles, format, options, Path(path)).file)
