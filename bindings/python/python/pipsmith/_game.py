"""A game in progress."""

from __future__ import annotations

import json
from typing import Any, TypedDict, Union

from . import _native
from ._bridge import encode, error_of
from ._schema import RegionState

#: A row and a column, from 0.
Cell = tuple[int, int]


class Turn(TypedDict):
    """A move of Pipes: the tile on a cell gets this rotation."""

    cell: Cell
    tile: int


class Place(TypedDict):
    """A move of Pips: a domino is laid with its first face on the first cell, or taken back."""

    domino: int
    cells: tuple[Cell, Cell] | None


Move = Union[Turn, Place]


def _move(data: dict[str, Any]) -> Move:
    if "cell" in data:
        return {"cell": (data["cell"][0], data["cell"][1]), "tile": data["tile"]}
    cells = data["cells"] and tuple(map(tuple, data["cells"]))
    return {"domino": data["domino"], "cells": cells}


class Game:
    """A game in progress, from `Puzzle.play`. It goes by the rules alone, and never looks at a solution.

    It can be copied and pickled, with its history.
    """

    def __init__(self, handle: _native.Handle, start: object = None) -> None:
        self._handle = handle
        self._start = encode(start)
        #: Each call that changed the game, from which a copy is made.
        self._changes: list[tuple[str, str]] = []
        try:
            self._session = _native.Session(handle, self._start)
        except _native.Failed as failure:
            raise error_of(failure) from None

    def _call(self, method: str, argument: str = "") -> str:
        try:
            return self._session.call(method, argument)
        except _native.Failed as failure:
            raise error_of(failure) from None

    def _ask(self, method: str, argument: object = None) -> Any:
        return json.loads(self._call(method, encode(argument)))

    def moves(self) -> list[Move]:
        """Every move that changes the position, right or wrong. In Pips, taking back is one."""
        return [_move(move) for move in self._ask("moves")]

    def apply(self, move: Move) -> None:
        """Makes a move. Raises, and changes nothing, if the move is not legal."""
        change = ("apply", encode(move))
        self._call(*change)
        self._changes.append(change)

    def undo(self) -> Move | None:
        """Takes back the latest move, and returns it. `None` at the start."""
        move = self._ask("undo")
        if self._changes and self._changes[-1][0] == "apply":
            self._changes.pop()
        elif move:
            self._changes.append(("undo", ""))
        return move and _move(move)

    def answer(self) -> list[Any]:
        """The position, like a record's `solution`: each tile, or each domino's cells or `None`."""
        return list(self._ask("answer"))

    def is_won(self) -> bool:
        """Whether the position obeys all the rules. Any solution counts."""
        return self._call("is_won") == "true"

    def flow(self) -> list[Cell]:
        """The tiles that are joined to the source, the nearest first. Empty for Pips."""
        return [(row, column) for row, column in self._ask("flow")]

    def loops(self) -> list[Cell]:
        """The tiles that lie on a loop, in row order. Empty for Pips."""
        return [(row, column) for row, column in self._ask("loops")]

    def regions(self) -> list[RegionState]:
        """How each region stands, in the order of the record's regions. Empty for Pipes."""
        return [RegionState._from_json(region) for region in self._ask("regions")]

    def __getstate__(self) -> tuple[str, str, list[tuple[str, str]]]:
        return self._handle.pack(), self._start, list(self._changes)

    def __setstate__(self, state: tuple[str, str, list[tuple[str, str]]]) -> None:
        packed, self._start, self._changes = state
        self._handle = _native.Handle(packed)
        self._session = _native.Session(self._handle, self._start)
        for change in self._changes:
            self._call(*change)
