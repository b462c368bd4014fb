"""The results that add behaviour to their generated fields."""

from __future__ import annotations

import os
from pathlib import Path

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


class Proof(_schema.Proof):
    """A proof that a puzzle has exactly one solution, as the texts of three files."""

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the files into a folder, which tools/check_proof.py then checks."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        files = {"puzzle.json": self.record, "formula.cnf": self.formula, "proof.drup": self.refutation}
        for name, text in files.items():
            Path(folder, name).write_bytes(text.encode())

    def __repr__(self) -> str:
        return f"Proof(variables={self.variables}, clauses={self.clauses}, lemmas={self.lemmas})"


class Verification(_schema.Verification):
    """The judgement of an answer. It is true only if the result is `solved`."""

    def __bool__(self) -> bool:
        return self.result == "solved"
