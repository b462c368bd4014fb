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
from ._game import Cell, Game, Move
from ._make import pipes, pips
from ._native import GENERATOR_VERSION
from ._native import VERSION as __version__
from ._puzzle import Answer, Check, Fix, Puzzle
from ._results import Explanation, Hint, Proof, Verification
from ._schema import Grade, Level, Nudge, Passage, Reason, RegionState, Step, Verdict

__all__ = [
    "GENERATOR_VERSION",
    "Answer",
    "Cell",
    "Check",
    "Error",
    "Explanation",
    "Fix",
    "Game",
    "Grade",
    "Hint",
    "Level",
    "Move",
    "Nudge",
    "OutOfBudget",
    "Passage",
    "Proof",
    "Puzzle",
    "PuzzleWarning",
    "Reason",
    "RegionState",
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
