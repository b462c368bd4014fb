"""Makes, checks, grades and draws Pipes and Pips puzzles.

>>> import pipsmith
>>> puzzle = pipsmith.pips(difficulty="hard", seed=1)
>>> puzzle.check().verdict, puzzle.count(), puzzle.grade().level
('unique', 1, 'hard')

Options are named as the flags of `gen` are, and a seed gives the same puzzles here as there. Every call
that searches takes a `budget` of nodes and a `timeout` in seconds, each for one puzzle. The default is a few
seconds' worth. Such calls release the GIL, and stop at Ctrl-C.
"""

from . import analysis
from ._errors import Error, OutOfBudget, PuzzleWarning
from ._files import load, read, save, write
from ._make import pipes, pips
from ._native import GENERATOR_VERSION
from ._native import VERSION as __version__
from ._puzzle import Answer, Cell, Check, Fix, Puzzle
from ._results import Explanation, Hint, Verification
from ._schema import Grade, Level, Nudge, Passage, Reason, Step, Verdict

__all__ = [
    "GENERATOR_VERSION",
    "Answer",
    "Cell",
    "Check",
    "Error",
    "Explanation",
    "Fix",
    "Grade",
    "Hint",
    "Level",
    "Nudge",
    "OutOfBudget",
    "Passage",
    "Puzzle",
    "PuzzleWarning",
    "Reason",
    "Step",
    "Verdict",
    "Verification",
    "__version__",
    "analysis",
    "load",
    "pipes",
    "pips",
    "read",
    "save",
    "write",
]
