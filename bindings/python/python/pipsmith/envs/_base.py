"""What the Gymnasium environments of both puzzles share: episodes, rewards, masks and rendering."""

from __future__ import annotations

import io
import operator
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar, Union

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from .. import Game, Puzzle, load
from .._bridge import refusal

Observation = TypeVar("Observation")
#: A file of puzzles, or the puzzles themselves.
PuzzleSource = Union[str, os.PathLike[str], Sequence[Puzzle]]
#: A video needs frames of one size, and the size of a picture changes with its board and its tray.
_FRAME_SIZE = (512, 512)


class PuzzleEnv(gymnasium.Env[Observation, np.int64], ABC):
    """An episode is one puzzle. The reward is 1 for the winning move, and otherwise 0.

    An action that the mask forbids changes nothing. An episode is cut off after `max_moves` actions.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012
    #: The puzzle of the episode, without its solution.
    puzzle: Puzzle
    game: Game
    _mask: NDArray[np.int8]

    def __init__(self, puzzles: Sequence[Puzzle] | None, max_moves: int, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise refusal("use ansi or rgb_array", option="render_mode")
        if operator.index(max_moves) < 1:
            raise refusal("give 1 or more", option="max_moves")
        self.render_mode = render_mode
        self.max_moves = max_moves
        self._puzzles = puzzles
        self._moves = 0
        self._has_won = False

    @abstractmethod
    def _make(self, seed: int) -> Puzzle:
        """A new puzzle, with the options of the environment."""

    @abstractmethod
    def _start(self, record: dict[str, Any]) -> None:
        """Sets the arrays and the mask for the start of a puzzle. Raises if it does not fit the spaces."""

    @abstractmethod
    def _play(self, action: int) -> None:
        """Makes a legal move, in the game and in the arrays."""

    @abstractmethod
    def _observe(self) -> Observation:
        """A copy of the arrays."""

    @abstractmethod
    def _text(self) -> str:
        """The position in characters."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new puzzle, or the one in `options={"puzzle": puzzle}`."""
        super().reset(seed=seed)
        if set(options or {}) - {"puzzle"}:
            raise refusal("the only one is puzzle", option="options")
        drawn = int(self.np_random.integers(2**63))
        given = (options or {}).get("puzzle") or (self._puzzles and self._puzzles[drawn % len(self._puzzles)])
        self.puzzle = (given or self._make(drawn)).for_player()
        self.game = self.puzzle.play()
        self._moves = 0
        self._has_won = False
        self._start(self.puzzle.to_dict())
        return self._observe(), {"action_mask": self._mask.copy()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        number = operator.index(action)
        if not 0 <= number < len(self._mask):
            raise refusal(f"give a number from 0 to {len(self._mask) - 1}", option="action")
        if self._mask[number]:
            self._play(number)
        self._moves += 1
        is_won = self.game.is_won()
        is_cut_off = not is_won and self._moves >= self.max_moves
        reward = float(is_won and not self._has_won)
        self._has_won |= is_won
        return self._observe(), reward, is_won, is_cut_off, {"action_mask": self._mask.copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable trainers look for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return self._text() if self.render_mode else None
        picture = Image.open(io.BytesIO(self.puzzle.write("png", answer=self.game.answer()))).convert("RGB")
        return np.array(ImageOps.pad(picture, _FRAME_SIZE, color="white"))


def puzzles_to_play(source: PuzzleSource | None, kind: str, options: dict[str, Any]) -> list[Puzzle] | None:
    """The puzzles that were given, if any. Fails unless they and the options can be used for episodes."""
    for option in ("seed", "index", "count", "distinct", "ramp"):
        if option in options:
            raise refusal("each episode is made alone; give a seed to reset, or a list of puzzles", option)
    if source is None:
        return None
    puzzles = load(source) if isinstance(source, (str, os.PathLike)) else list(source)
    if options:
        raise refusal("it is for making puzzles, and those are given", next(iter(options)))
    if not puzzles or not all(isinstance(puzzle, Puzzle) and puzzle.kind == kind for puzzle in puzzles):
        raise refusal(f"give a file or a list with at least one Puzzle, all of {kind}", "puzzles")
    return puzzles


def place_in_run(number: int) -> dict[str, Any]:
    """A seed and an index for a random number. The index is what chooses from a list of levels."""
    return {"seed": number, "index": number % 2**32, "count": None}
