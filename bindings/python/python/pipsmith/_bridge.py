"""Calls the compiled module: options go in as JSON, and a failure comes out as an `Error`."""

from __future__ import annotations

import json
import math
import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from . import _native
from ._errors import Error, OutOfBudget


class Reply(NamedTuple):
    text: str
    held: list[_native.Held]
    file: bytes

    @property
    def data(self) -> Any:
        return json.loads(self.text)


def refusal(reason: str) -> Error:
    error = Error(reason)
    error.reason = reason
    return error


def _plain(value: object) -> object:
    """NumPy's numbers and arrays as Python's own, and a set or a range as a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset, range)):
        return sorted(value)
    advice = "; give its solution" if hasattr(value, "solution") else ""
    raise refusal(f"a {type(value).__name__} is no value for an option or an answer{advice}")


_ENCODER = json.JSONEncoder(default=_plain, ensure_ascii=False, allow_nan=False)


def encode(value: object) -> str:
    """As JSON. Half of a surrogate pair, which a reply that was cut short may end in, becomes U+FFFD."""
    try:
        text = _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as cause:
        raise refusal(str(cause)) from None
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def whole(digits: str) -> int:
    """Unlike `int`, this takes a count of any length."""
    longest = getattr(sys.int_info, "str_digits_check_threshold", len(digits))
    if len(digits) <= longest:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return whole(digits[:-half]) * scale + whole(digits[-half:])


def _error(failure: Mapping[str, Any]) -> Error:
    error = (OutOfBudget if failure["kind"] == "out-of-budget" else Error)(failure["message"])
    for field in ("kind", "reason", "option", "line"):
        setattr(error, field, failure[field])
    if isinstance(error, OutOfBudget) and failure["at_least"]:
        error.at_least = whole(failure["at_least"])
    return error


def _spelt(value: object) -> object:
    """JSON has no infinity and no NaN, so they go as words, for their option to judge."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def call(
    job: str,
    options: Mapping[str, object],
    held: Sequence[_native.Held] = (),
    *,
    text: bytes = b"",
    is_parallel: bool = False,
) -> Reply:
    given = encode({name: _spelt(value) for name, value in options.items() if value is not None})
    try:
        return Reply(*_native.run(job, given, held, text, is_parallel))
    except _native.Failed as failure:
        raise _error(json.loads(failure.args[0])) from None


def drawn(seed: int | None) -> int:
    """The seed, or else a new one that is short enough to copy."""
    return secrets.randbits(32) if seed is None else seed


def cells(pairs: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
    return [(row, column) for row, column in pairs]
