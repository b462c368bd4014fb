"""Reading and writing puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from . import _io
from ._bridge import refusal, takes_options
from ._io import WriteAndBookOptions
from ._puzzle import Puzzle, handles_of
from ._schema import BookOptions, ReadOptions, WriteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes_options(ReadOptions)
def read(text: str | bytes, **options: Unpack[ReadOptions]) -> list[Puzzle]:
    """Every puzzle in a text of any format, or mix of formats. For a file, use `load`.

    The first faulty puzzle raises an `Error` with its line.
    """
    if not isinstance(text, (str, bytes)):
        raise refusal(f"read takes text, not a {type(text).__name__}; load reads a file")
    return [Puzzle._from_handle(handle) for handle in _io.read(text, options)]


@takes_options(ReadOptions)
def load(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> list[Puzzle]:
    """Every puzzle in a file, as `read` finds them."""
    return [Puzzle._from_handle(handle) for handle in _io.read(Path(path).read_bytes(), options)]


@overload
def write(  # type: ignore[overload-overlap]
    puzzles: Puzzle | Iterable[Puzzle], format: Literal["png", "pdf"], **options: Unpack[WriteAndBookOptions]
) -> bytes: ...
@overload
def write(puzzles: Puzzle | Iterable[Puzzle], format: str, **options: Unpack[WriteAndBookOptions]) -> str: ...
@takes_options(WriteOptions, BookOptions)
def write(
    puzzles: Puzzle | Iterable[Puzzle], format: str, **options: Unpack[WriteAndBookOptions]
) -> str | bytes:
    """Puzzles as one file: bytes for png and pdf, and otherwise text.

    format: text, json, jsonl, csv, net, task, hexapipes, nyt, nyt-day, pips-text, svg, png, pdf, html, cover,
        cnf, smt2 or mzn.
    """
    return _io.write(handles_of(puzzles), format, options)


def save(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    format: str | None = None,
    **options: Unpack[WriteAndBookOptions],
) -> None:
    """Writes puzzles to a file, in the format that its extension implies, with the options of `write`.

    As nyt-day, they replace only their own slots in the days that the file has already.
    """
    _io.save(handles_of(puzzles), path, format, options)
