"""The results that add behaviour to their generated fields."""

from __future__ import annotations

from . import _schema


class Explanation(_schema.Explanation):
    """The moves that solve a puzzle. `str` gives them as numbered lines."""

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step.text}" for number, step in enumerate(self.steps, 1))


class Hint(_schema.Hint):
    """A mistake, or the easiest move, with its reasons. `str` gives its text."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Hint(type={self.type!r}, cells={self.cells!r}, text={self.text!r})"


class Verification(_schema.Verification):
    """The judgement of an answer. It is true only if the result is `solved`."""

    def __bool__(self) -> bool:
        return self.result == "solved"
