"""Pipes for Gymnasium."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import Cell, Puzzle, pipes
from .._bridge import refusal
from ._base import PuzzleEnv, PuzzleSource, place_in_run, puzzles_to_play

#: For each tile, whether it has a pipe on each of the 8 sides that a cell may have.
_PIPES_OF = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(np.int8)
#: The default limit on the moves of an episode, for each tile.
_MOVES_PER_TILE = 8


def _layout_of(record: dict[str, Any]) -> tuple[object, ...]:
    return record["grid"], record["width"], record["height"], record["wrap"]


class PipesEnv(PuzzleEnv[NDArray[np.int8]]):
    """Takes the options of `pipsmith.pipes`, or a list of `puzzles` that all have one size and grid.

    An observation has the shape (rows, columns, 2, sides): whether a tile has a pipe on each side, and
    whether that side faces another tile. Action `2 * i` turns tile `i` clockwise, and `2 * i + 1` back.
    """

    def __init__(
        self,
        puzzles: PuzzleSource | None = None,
        max_moves: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        puzzles = puzzles_to_play(puzzles, "pipes", options)
        self._options: dict[str, Any] = {"unique": True, **options}
        sample = puzzles[0] if puzzles else self._make(0)
        self._layout = _layout_of(sample.to_dict())
        self._cells = sample.cells()
        self._sides = [sample.sides(cell) for cell in self._cells]
        #: Kept from episode to episode, since asking for them is much of the time of a reset.
        self._known_rotations: dict[tuple[Cell, int], list[int]] = {}
        rows, columns = (last + 1 for last in self._cells[-1])
        side_count = 1 + max(map(max, self._sides))
        self._pipes_of = _PIPES_OF[:, :side_count]
        self._planes = np.zeros((rows, columns, 2, side_count), np.int8)
        self.observation_space = spaces.MultiBinary(self._planes.shape)
        self.action_space = spaces.Discrete(2 * len(self._cells))
        max_moves = _MOVES_PER_TILE * len(self._cells) if max_moves is None else max_moves
        super().__init__(puzzles, max_moves, render_mode)

    def _make(self, seed: int) -> Puzzle:
        puzzle: Puzzle = pipes(**place_in_run(seed), **self._options)
        return puzzle

    def _start(self, record: dict[str, Any]) -> None:
        if record["kind"] != "pipes" or _layout_of(record) != self._layout:
            raise refusal("it has another size or grid than the environment", option="puzzle")
        self._tiles: list[int] = record["tiles"]
        #: For each tile, its rotations in clockwise order.
        self._rotations: list[list[int]] = []
        for cell, sides, tile in zip(self._cells, self._sides, self._tiles):
            faces_a_tile = sum(1 << side for side in sides if tile and self.puzzle.neighbour(cell, side))
            self._planes[cell] = self._pipes_of[[tile, faces_a_tile]]
            self._rotations.append(self._rotations_of(cell, tile))
        self._mask = np.repeat([len(rotations) > 1 for rotations in self._rotations], 2).astype(np.int8)

    def _rotations_of(self, cell: Cell, tile: int) -> list[int]:
        if (cell, tile) not in self._known_rotations:
            rotations = self._known_rotations[cell, tile] = [tile]
            while (turned := self.puzzle.turn(cell, rotations[-1])) != tile:
                rotations.append(turned)
        return self._known_rotations[cell, tile]

    def _play(self, action: int) -> None:
        index, is_anticlockwise = divmod(action, 2)
        cell, rotations = self._cells[index], self._rotations[index]
        step = -1 if is_anticlockwise else 1
        tile = self._tiles[index] = rotations[(rotations.index(self._tiles[index]) + step) % len(rotations)]
        self.game.apply({"cell": cell, "tile": tile})
        self._planes[cell[0], cell[1], 0] = self._pipes_of[tile]

    def _observe(self) -> NDArray[np.int8]:
        return self._planes.copy()

    def _text(self) -> str:
        return str(Puzzle({**self.puzzle.to_dict(), "tiles": self._tiles}))
