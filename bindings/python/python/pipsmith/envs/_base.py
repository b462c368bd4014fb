"""What the Gymnasium environments of both puzzles share: episodes, rewards, masks and rendering."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from .. import Game, Puzzle
from .._bridge import refusal

Observation = TypeVar("Observation")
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
        self.render_mode = render_mode
        self.max_moves = max_moves
        self._puzzles = puzzles
        self._moves = 0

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
        drawn = int(self.np_random.integers(2**63))
        given = (options or {}).get("puzzle") or (self._puzzles and self._puzzles[drawn % len(self._puzzles)])
        self.puzzle = (given or self._make(drawn)).for_player()
        self.game = self.puzzle.play()
        self._moves = 0
        self._start(self.puzzle.to_dict())
        return self._observe(), {"action_mask": self._mask.copy()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        number = int(action)
        if not 0 <= number < len(self._mask):
            raise refusal(f"give a number from 0 to {len(self._mask) - 1}", option="action")
        if self._mask[number]:
            self._play(number)
        self._moves += 1
        is_won = self.game.is_won()
        is_cut_off = not is_won and self._moves >= self.max_moves
        return self._observe(), float(is_won), is_won, is_cut_off, {"action_mask": self._mask.copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable trainers look for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return self._text() if self.render_mode else None
        picture = Image.open(io.BytesIO(self.puzzle.write("png", answer=self.game.answer()))).convert("RGB")
        return np.array(ImageOps.pad(picture, _FRAME_SIZE, color="white"))


def require_puzzles(puzzles: Sequence[Puzzle] | None, kind: str, options: dict[str, Any]) -> None:
    """Fails unless a list of puzzles, if there is one, can be played."""
    if puzzles is not None and (options or not puzzles or any(puzzle.kind != kind for puzzle in puzzles)):
        raise refusal(f"give at least one puzzle, all of {kind}, and no options for making others", "puzzles")
    for option in ("seed", "index", "count"):
        if option in options:
            raise refusal("each episode has a new puzzle; give a seed to reset", option)
