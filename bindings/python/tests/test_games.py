"""Games, geometry, splits and proofs."""

import copy
import math
import pickle
import subprocess
import sys
from typing import get_args

import pipsmith
import pytest
from conftest import CHECKOUT
from pipsmith._schema import Grid


@pytest.mark.parametrize("grid", get_args(Grid))
def test_a_board_is_drawn_and_won_from_its_geometry_alone(grid):
    board = pipsmith.pipes(size=5, grid=grid, unique=True, seed=1)
    game, taps = board.for_player().play(), 0
    for cell, tile, wanted in zip(board.cells(), board.to_dict()["tiles"], board.solution):
        while tile != wanted:
            tile = board.turn(cell, tile)
            game.apply({"cell": cell, "tile": tile})
            taps += 1
        for side in board.sides(cell):
            other = board.neighbour(cell, side)
            if wanted >> side & 1:
                shared = [board.corners(other, back) for back in board.sides(other)]
                assert any(math.dist(board.corners(cell, side)[0], ends[1]) < 1e-6 for ends in shared)
                assert board.centre(cell) != board.centre(other)
    assert game.is_won() and not game.loops() and game.answer() == board.solution
    assert len(game.flow()) == sum(map(bool, board.solution))
    assert board.par() <= board.par(clockwise=True) == taps


def test_a_game_of_pips_is_undone_copied_and_resumed():
    puzzle = pipsmith.Puzzle("ABB\n..-\n\nA 1\nB =\n\n14 42")
    game = puzzle.play()
    move = {"domino": 0, "cells": ((0, 1), (0, 0))}
    assert move in game.moves()
    game.apply(move)
    assert [(region.status, region.total) for region in game.regions()] == [
        ("broken", 4),
        ("open", 1),
        ("open", 0),
    ]
    with pytest.raises(pipsmith.Error, match="covered"):
        game.apply({"domino": 1, "cells": ((0, 1), (0, 2))})
    for other in (copy.deepcopy(game), pickle.loads(pickle.dumps(game)), puzzle.play(game.answer()), game):
        assert (other.undo(), other.undo(), other.answer()) == (move, None, [None, None])
    assert puzzle.play(puzzle.solve().solution).is_won()


def test_exclude_gives_the_same_puzzles_as_gen(gen, tmp_path):
    training = pipsmith.pipes(size=3, unique=True, count=8, seed=1)
    pipsmith.save(training, tmp_path / "training.jsonl")
    expected = gen(
        "pipes", "-s", 3, "--unique", "-n", 8, "--seed", 2, "--exclude", tmp_path / "training.jsonl"
    )
    for exclude in (training, tmp_path / "training.jsonl", [puzzle.canonical_id() for puzzle in training]):
        test = pipsmith.pipes(size=3, unique=True, count=8, seed=2, exclude=exclude)
        assert [puzzle.to_dict() for puzzle in test] == expected
    assert not {puzzle.canonical_id() for puzzle in test} & {puzzle.canonical_id() for puzzle in training}


def test_a_plain_id_excludes_its_own_puzzle():
    seen = [puzzle.id for puzzle in pipsmith.pipes(size=4, unique=True, count=8, seed=1)]
    again = pipsmith.pipes(size=4, unique=True, count=8, seed=1, exclude=seen)
    assert not {puzzle.id for puzzle in again} & set(seen)


def test_a_proof_is_saved_and_checked(tmp_path):
    pipsmith.pips(difficulty="hard", seed=1).prove().save(tmp_path / "proof")
    subprocess.run([sys.executable, CHECKOUT / "tools/check_proof.py", tmp_path / "proof"], check=True)
    with pytest.raises(pipsmith.Error, match="solution"):
        pipsmith.Puzzle("4x3:89c83eb61634").prove()
