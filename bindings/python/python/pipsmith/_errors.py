"""What the package raises and warns of."""

from __future__ import annotations

from ._schema import ErrorKind


class Error(ValueError):
    """Why a job gave no result.

    `kind` is not-a-puzzle, unreadable, refused, lossy, impossible, unsolvable, ambiguous or out-of-budget.
    `option` and `line` say where the fault is, if it has a place, and `reason` is the message without them.
    """

    kind: ErrorKind = "refused"
    reason: str = ""
    option: str | None = None
    line: int | None = None


class OutOfBudget(Error):
    """The budget or the time ran out. If it was a count, `at_least` is how far that got."""

    at_least: int | None = None


class PuzzleWarning(UserWarning):
    """A problem with a puzzle that was read or written all the same."""
