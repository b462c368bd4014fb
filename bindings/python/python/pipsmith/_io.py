"""Reading and writing on the compiled module's handles, for both `Puzzle` and the package's functions."""

from __future__ import annotations

import datetime
import os
import warnings
from collections.abc import Sequence
from pathlib import Path

from . import _native
from ._bridge import Reply, call, refusal
from ._errors import PuzzleWarning
from ._schema import BookOptions, ReadOptions, WriteOptions


class WriteAndBookOptions(WriteOptions, BookOptions, total=False):
    """The options of `write` and `save`."""


def read(text: str | bytes, options: ReadOptions) -> list[_native.Handle]:
    encoded = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    reply = call("read", options, text=_native.decode(encoded))
    for warning in reply.data:
        warnings.warn(f"line {warning['line']}: {warning['reason']}", PuzzleWarning, stacklevel=3)
    return reply.handles


def _encode_file(
    handles: Sequence[_native.Handle], format: str, options: WriteAndBookOptions, replaces: Path | None = None
) -> Reply:
    given = {**options, "format": format, "today": str(datetime.date.today())}
    first_day = given.pop("from_", None)
    given["from"] = first_day and str(first_day)
    old_file = b""
    if replaces and format.lower() == "nyt-day":
        given["replaces"] = replaces.name
        old_file = _native.decode(replaces.read_bytes()) if replaces.is_file() else b""
    is_parallel = len(handles) > 1 or format in ("png", "pdf")
    reply = call("write", given, handles, text=old_file, is_parallel=is_parallel)
    for warning in reply.data["warnings"]:
        warnings.warn(warning, PuzzleWarning, stacklevel=4)
    return reply


def write(handles: Sequence[_native.Handle], format: str, options: WriteAndBookOptions) -> str | bytes:
    reply = _encode_file(handles, format, options)
    return reply.file if reply.data["binary"] else reply.file.decode()


def save(
    handles: Sequence[_native.Handle],
    path: str | os.PathLike[str],
    format: str | None,
    options: WriteAndBookOptions,
) -> None:
    format = format or _native.format_of(os.fspath(path))
    if format is None:
        raise refusal(f"{path}: name a format, or use an extension such as .txt, .jsonl, .csv, .svg or .pdf")
    Path(path).write_bytes(_encode_file(handles, format, options, Path(path)).file)
