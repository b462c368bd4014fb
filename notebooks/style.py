"""Plain features of a Pips puzzle, and how well a random forest tells two collections apart by them."""

import json
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import Any

import pandas as pd
import pipsmith
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

Cell = tuple[int, int]
Puzzle = dict[str, Any]

LEVELS: list[pipsmith.Level] = ["easy", "medium", "hard"]
TYPES = ["sum", "equals", "empty", "less", "greater", "unequal"]


def days(folder: Path, level: str) -> list[Puzzle]:
    """The puzzles in one slot of every day file of a folder."""
    slots = (json.loads(path.read_text()).get(level) for path in sorted(folder.glob("*.json")))
    return [slot for slot in slots if slot and slot.get("regions")]


def ours(level: pipsmith.Level, count: int, seed: int) -> list[Puzzle]:
    """Our puzzles of one level. A record has their regions and dominoes as the Times' files do."""
    return [puzzle.to_dict() for puzzle in pipsmith.pips(difficulty=level, count=count, seed=seed)]


def at_origin(cells: set[Cell]) -> set[Cell]:
    top = min(row for row, _ in cells)
    left = min(column for _, column in cells)
    return {(row - top, column - left) for row, column in cells}


def cells_of(puzzle: Puzzle) -> set[Cell]:
    return at_origin({(row, column) for region in puzzle["regions"] for row, column in region["indices"]})


def around(cell: Cell) -> set[Cell]:
    row, column = cell
    return {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}


def pieces(cells: set[Cell]) -> int:
    left = set(cells)
    count = 0
    while left:
        count += 1
        front = {left.pop()}
        while front:
            front = {other for cell in front for other in around(cell)} & left
            left -= front
    return count


def outline_features(cells: set[Cell]) -> dict[str, float]:
    height = 1 + max(row for row, _ in cells)
    width = 1 + max(column for _, column in cells)
    surround = {(row, column) for row in range(-1, height + 1) for column in range(-1, width + 1)}
    neighbours = Counter(len(around(cell) & cells) for cell in cells)
    squares = sum({(row + 1, column), (row, column + 1), (row + 1, column + 1)} <= cells for row, column in cells)
    return {
        "width": width,
        "height": height,
        "share of the box filled": len(cells) / (width * height),
        "pieces": pieces(cells),
        "holes": pieces(surround - cells) - 1,
        "left-right mirror": at_origin({(row, -column) for row, column in cells}) == cells,
        "top-bottom mirror": at_origin({(-row, column) for row, column in cells}) == cells,
        "half turn": at_origin({(-row, -column) for row, column in cells}) == cells,
        "2x2 blocks for each cell": squares / len(cells),
    } | {f"cells with {count} neighbours": neighbours[count] / len(cells) for count in range(1, 5)}


def clue_features(regions: list[dict[str, Any]], cells: int) -> dict[str, float]:
    clues = [region for region in regions if region["type"] != "empty"]
    sizes = [len(clue["indices"]) for clue in clues]
    targets = [clue["target"] for clue in clues if "target" in clue]
    sums = [(clue["target"], len(clue["indices"])) for clue in clues if clue["type"] == "sum"]
    bounds = [len(clue["indices"]) for clue in clues if clue["type"] in ("less", "greater")]
    types = Counter(region["type"] for region in regions)
    return {
        "clues for each cell": len(clues) / cells,
        "largest clue": max(sizes),
        "mean size of a clue": mean(sizes),
        "share of clues on one cell": sizes.count(1) / len(sizes),
        "types of clue": len({clue["type"] for clue in clues}),
        "bounds on several cells": sum(size > 1 for size in bounds),
        "share of the commonest target": max(Counter(targets).values()) / len(targets) if targets else 0,
        "largest target": max(targets, default=0),
        "share of sums that are extreme": mean(target in (0, 6 * size) for target, size in sums) if sums else 0,
    } | {f"share of {name}": types[name] / len(regions) for name in TYPES}


def tray_features(dominoes: list[list[int]]) -> dict[str, float]:
    faces = Counter(face for domino in dominoes for face in domino)
    return {
        "dominoes": len(dominoes),
        "share of doubles": mean(first == second for first, second in dominoes),
        "mean face": mean(faces.elements()),
        "different faces": len(faces),
        "share of the commonest face": max(faces.values()) / faces.total(),
    }


def features(puzzles: list[Puzzle]) -> pd.DataFrame:
    """A row for each puzzle."""
    rows = []
    for puzzle in puzzles:
        cells = cells_of(puzzle)
        clues = clue_features(puzzle["regions"], len(cells))
        rows.append(outline_features(cells) | clues | tray_features(puzzle["dominoes"]))
    return pd.DataFrame(rows).astype(float)


def auc(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """The area under the ROC curve, over three rounds of five folds. A coin toss scores 0.5."""
    forest = RandomForestClassifier(300, class_weight="balanced", random_state=0, n_jobs=-1)
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    labels = [0] * len(first) + [1] * len(second)
    return float(cross_val_score(forest, pd.concat([first, second]), labels, cv=folds, scoring="roc_auc").mean())
