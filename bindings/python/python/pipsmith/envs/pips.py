"""Pips for Gymnasium."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from .. import Puzzle, pips
from .._bridge import refusal
from ._base import PuzzleEnv, PuzzleSource, place_in_run, puzzles_to_play

#: The clue of a cell in an observation is its place in this list.
CLUES = ["off the board", "empty", "sum", "less", "greater", "equals", "unequal"]
#: From a domino's first half to its second: right, down, left and up.
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_CLUE, _TARGET, _REGION, _FACE, _DOMINO = range(5)
_DEFAULT_SIZE = (10, 10)
_DEFAULT_DOMINOES = 28
#: The default limit on the moves of an episode, for each place in the tray.
_MOVES_PER_DOMINO = 8

Arrays = dict[str, Any]


def _extent(record: dict[str, Any]) -> tuple[int, int, int]:
    """The rows, the columns and the dominoes that a puzzle needs room for."""
    rows, columns = zip(*(cell for region in record["regions"] for cell in region["indices"]))
    return max(rows) + 1, max(columns) + 1, len(record["dominoes"])


class PipsEnv(PuzzleEnv[Arrays]):
    """Takes the options of `pipsmith.pips`, or a list of `puzzles`. Every puzzle is padded to one `shape`.

    `board` has the shape (rows, columns, 5): a cell's clue, its target, its region, its face, and the
    domino on it. `tray` has two faces for each domino. Whatever is missing is -1, but a clue is 0.

    An action is an index into (dominoes, rows, columns, 4): it lays a domino's first half on a cell, with
    its second in one of the `DIRECTIONS`. After those comes one for each domino, which takes it back.
    """

    def __init__(
        self,
        puzzles: PuzzleSource | None = None,
        max_moves: int | None = None,
        render_mode: str | None = None,
        max_size: tuple[int, int] = _DEFAULT_SIZE,
        max_dominoes: int = _DEFAULT_DOMINOES,
        **options: Any,
    ) -> None:
        puzzles = puzzles_to_play(puzzles, "pips", options)
        if isinstance(max_size, (int, str)):
            raise refusal("give the width and the height, such as (8, 8)", option="max_size")
        self._options: dict[str, Any] = {"max_size": max_size, **options}
        extents = [_extent(puzzle.to_dict()) for puzzle in puzzles or [self._make(0)]]
        rows, columns, dominoes = map(max, (max_size[1], max_size[0], max_dominoes), *extents)
        #: The dominoes, rows, columns and directions of the actions that lay a domino.
        self.shape = (dominoes, rows, columns, len(DIRECTIONS))
        highest = np.broadcast_to([len(CLUES) - 1, 9999, 2 * dominoes, 9, dominoes], (rows, columns, 5))
        self.observation_space = spaces.Dict(
            board=spaces.Box(-1, highest, dtype=np.int16), tray=spaces.Box(-1, 9, (dominoes, 2), np.int16)
        )
        self.action_space = spaces.Discrete(int(np.prod(self.shape)) + dominoes)
        max_moves = _MOVES_PER_DOMINO * dominoes if max_moves is None else max_moves
        super().__init__(puzzles, max_moves, render_mode)

    def _make(self, seed: int) -> Puzzle:
        puzzle: Puzzle = pips(**place_in_run(seed), **self._options)
        return puzzle

    def _start(self, record: dict[str, Any]) -> None:
        dominoes, rows, columns, _ = self.shape
        if record["kind"] != "pips" or np.greater(_extent(record), (rows, columns, dominoes)).any():
            raise refusal("it is not Pips, or is too large for the environment", option="puzzle")
        self._board = np.full((rows, columns, 5), -1, np.int16)
        self._board[..., _CLUE] = 0
        for number, region in enumerate(record["regions"]):
            for row, column in region["indices"]:
                self._board[row, column, :_FACE] = (
                    CLUES.index(region["type"]),
                    region.get("target", -1),
                    number,
                )
        self._faces: list[list[int]] = record["dominoes"]
        self._tray = np.full((dominoes, 2), -1, np.int16)
        self._tray[: len(self._faces)] = self._faces
        self._update_mask()

    def _update_mask(self) -> None:
        _, rows, columns, _ = self.shape
        free = (self._board[..., _CLUE] > 0) & (self._board[..., _FACE] < 0)
        padded = np.pad(free, 1)
        beside = [padded[1 + down :][:rows, 1 + right :][:, :columns] for down, right in DIRECTIONS]
        in_tray = self._tray[:, 0] >= 0
        can_lay = in_tray[:, None, None, None] & free[..., None] & np.stack(beside, axis=-1)
        is_laid = ~in_tray & (np.arange(len(in_tray)) < len(self._faces))
        self._mask = np.concatenate([can_lay.ravel(), is_laid]).astype(np.int8)

    def _play(self, action: int) -> None:
        laying_actions = len(self._mask) - len(self._tray)
        if action >= laying_actions:
            domino = action - laying_actions
            self.game.apply({"domino": domino, "cells": None})
            self._board[self._board[..., _DOMINO] == domino, _FACE:] = -1
            self._tray[domino] = self._faces[domino]
        else:
            domino, row, column, direction = map(int, np.unravel_index(action, self.shape))
            cells = (row, column), (row + DIRECTIONS[direction][0], column + DIRECTIONS[direction][1])
            self.game.apply({"domino": domino, "cells": cells})
            for cell, face in zip(cells, self._faces[domino]):
                self._board[cell][_FACE:] = face, domino
            self._tray[domino] = -1
        self._update_mask()

    def _observe(self) -> Arrays:
        return {"board": self._board.copy(), "tray": self._tray.copy()}

    def _text(self) -> str:
        laid = [(faces, cells) for faces, cells in zip(self._faces, self.game.answer()) if cells]
        lines = [f"{a} on {tuple(first)}, {b} on {tuple(second)}" for (a, b), (first, second) in laid]
        return "\n".join([str(self.puzzle), *lines])
