"""Calls the compiled module: options go in as JSON, and a failure comes out as an `Error`."""

from __future__ import annotations

import json
import math
import os
import secrets
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from . import _native
from ._errors import Error, OutOfBudget
from ._schema import OPTION_HELP

_F = TypeVar("_F", bound=Callable[..., Any])


class Reply(NamedTuple):
    text: str
    handles: list[_native.Handle]
    file: bytes

    @property
    def data(self) -> Any:
        return json.loads(self.text)


def refusal(reason: str, option: str | None = None) -> Error:
    """The error for bad input that is caught before the compiled module is called."""
    error = Error(f"{option}: {reason}" if option else reason)
    error.reason = reason
    error.option = option
    return error


def _to_json_value(value: object) -> object:
    """NumPy's numbers and arrays as Python's own, a path as text, and a set or a range as a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (set, frozenset, range)):
        return sorted(value)
    advice = "; give its solution" if hasattr(value, "solution") else ""
    raise refusal(f"give a string, a number or a list, not this {type(value).__name__}{advice}")


_ENCODER = json.JSONEncoder(default=_to_json_value, ensure_ascii=False, allow_nan=False)


def encode(value: object) -> str:
    """As JSON. Half of a surrogate pair, which a reply that was cut short may end in, becomes U+FFFD."""
    try:
        text = _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as cause:
        raise refusal(str(cause)) from None
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse_int(digits: str) -> int:
    """Unlike `int`, this takes a count of any length."""
    longest = getattr(sys.int_info, "str_digits_check_threshold", len(digits))
    if len(digits) <= longest:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return parse_int(digits[:-half]) * scale + parse_int(digits[-half:])


def error_of(failed: _native.Failed) -> Error:
    failure = json.loads(failed.args[0])
    error = (OutOfBudget if failure["kind"] == "out-of-budget" else Error)(failure["message"])
    for field in ("kind", "reason", "option", "line"):
        setattr(error, field, failure[field])
    if isinstance(error, OutOfBudget) and failure["at_least"]:
        error.at_least = parse_int(failure["at_least"])
    return error


def _encode_option(name: str, value: object) -> str:
    """One member of a JSON object. JSON lacks infinity and NaN, so they go as text, to be refused."""
    try:
        is_special = isinstance(value, float) and not math.isfinite(value)
        return f"{encode(name)}:{encode(str(value) if is_special else value)}"
    except Error as cause:
        raise refusal(cause.reason, option=name) from None


def call(
    job: str,
    options: Mapping[str, object],
    handles: Sequence[_native.Handle] = (),
    *,
    text: bytes = b"",
    is_parallel: bool = False,
) -> Reply:
    given = "{" + ",".join(_encode_option(name, value) for name, value in options.items()) + "}"
    try:
        return Reply(*_native.run(job, given, handles, text, is_parallel))
    except _native.Failed as failure:
        raise error_of(failure) from None


def seed_or_random(seed: int | str | None) -> int | str:
    """The seed, or else a new one that is short enough to copy."""
    return secrets.randbits(32) if seed is None else seed


def takes_options(*option_types: type) -> Callable[[_F], _F]:
    """A decorator that lists a function's options at the end of its docstring, for `help`."""

    def add_to_docstring(function: _F) -> _F:
        listed = "\n".join(OPTION_HELP[options] for options in option_types)
        first, _, rest = (function.__doc__ or "").partition("\n")
        function.__doc__ = f"{first}\n{textwrap.dedent(rest).rstrip()}\n\n{listed}"
        return function

    return add_to_docstring
