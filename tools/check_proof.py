#!/usr/bin/env python3
"""Checks a proof that a Pipes or Pips puzzle has exactly one solution.

Usage: python3 check_proof.py FOLDER...

A folder has puzzle.json, formula.cnf and proof.drup. The exit code is 0 only if every proof holds, which means:
1. The solution in puzzle.json obeys the rules.
2. Every clause of the formula is true of any other solution, with each variable meaning what its name says.
3. The lemmas of proof.drup show that nothing makes all those clauses true.
Only this file, and in it the table of lattices, is taken on trust. docs/proofs.md gives the argument.
"""

from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations
from pathlib import Path
from typing import Any

Clause = list[str]  # Names of variables, each with "-" before it if it is negated.
Edges = dict[int, dict[int, tuple[int, str]]]  # For a tile and the bit of a side: the neighbour, and the variable.
Term = list[tuple[str, int]]  # The values that a term of a sum can have, each with the literal that says so.

FIELDS = {"pipes": "grid width height columns wrap tiles walls source", "pips": "dominoes regions"}
COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
# How a lattice's cells are numbered, and then the sides of each cell of its repeating unit, anticlockwise.
# A side is bit:compass:right:down:cell. The last three lead to the neighbour's unit, and to the cell in that.
LATTICES = {
    "square": "plain | 1:E:1:0:0 2:N:0:-1:0 4:W:-1:0:0 8:S:0:1:0",
    "hexagonal": "staggered | 1:E:1:0:0 2:NE:1:-1:0 4:NW:0:-1:0 8:W:-1:0:0 16:SW:-1:1:0 32:SE:0:1:0",
    "octagonal": "layered | 1:E:1:0:0 2:NE:0:-1:1 4:N:0:-1:0 8:NW:-1:-1:1 16:W:-1:0:0 32:SW:-1:0:1 64:S:0:1:0"
    " 128:SE:0:0:1 | 2:NE:1:0:0 8:NW:0:0:0 32:SW:0:1:0 128:SE:1:1:0",
    "etrat": "staggered | 1:NE:1:-1:2 4:NW:0:-1:2 8:S:0:0:1 | 1:E:1:0:1 2:N:0:0:0 4:W:-1:0:1 8:S:0:0:2"
    " | 1:SE:0:1:0 2:N:0:0:1 4:SW:-1:1:0",
    "cube": "staggered | 1:N:0:0:1 2:SW:0:0:2 4:S:0:1:1 8:NE:1:0:2 | 1:SW:0:0:2 2:SE:0:0:0 4:NE:1:-1:2 8:NW:0:-1:0"
    " | 1:SE:0:0:0 2:N:0:0:1 4:NW:-1:0:0 8:S:-1:1:1",
    "trihexagonal": "facing | 1:NE:0:0:1 2:N:0:-1:2 4:NW:-1:0:1 8:SW:-1:0:2 16:S:-1:1:1 32:SE:0:0:2"
    " | 2:N:1:-1:0 8:SW:0:0:0 32:SE:1:0:0 | 1:NE:1:0:0 4:NW:0:0:0 16:S:0:1:0",
    "snubsquare": "plain | 1:E:0:0:1 2:N:0:-1:5 4:W:-1:0:2 8:S:0:0:4 | 1:SE:0:0:2 2:N:0:-1:3 4:W:0:0:0"
    " | 1:E:1:0:0 4:NW:0:0:1 8:S:0:0:3 | 1:E:1:0:5 2:N:0:0:2 4:W:0:0:4 8:S:0:1:1"
    " | 1:E:0:0:3 2:N:0:0:0 4:SW:0:0:5 | 1:NE:0:0:4 4:W:-1:0:3 8:S:0:1:0",
    "rhombitrihexagonal": "leaning | 1:E:0:0:1 2:NE:0:0:3 8:NW:0:0:5 16:W:-1:0:1 32:SW:-1:1:3 128:SE:0:1:5"
    " | 1:E:1:0:0 4:N:0:0:2 16:W:0:0:0 64:S:0:1:4 | 2:NE:1:0:5 8:NW:0:0:3 64:S:0:0:1"
    " | 2:NE:1:-1:0 8:NW:0:0:4 32:SW:0:0:0 128:SE:0:0:2 | 4:N:0:-1:1 32:SW:0:0:5 128:SE:0:0:3"
    " | 2:NE:0:0:4 8:NW:0:-1:0 32:SW:-1:0:2 128:SE:0:0:0",
    "triangular": "leaning | 1:NE:1:0:1 4:NW:0:0:1 8:S:0:1:1 | 1:SE:0:0:0 2:N:0:-1:0 4:SW:-1:0:0",
}


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def read_record(text: str) -> dict[str, Any]:
    """Reads strictly, so that no other program can take the record for another puzzle."""

    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), "a field is there twice")
        return dict(pairs)

    def whole_number(digits: str) -> int:
        require(digits.isdigit(), f"{digits} is not a whole number from 0")
        return int(digits)

    puzzle: dict[str, Any] = json.loads(text, object_pairs_hook=fields, parse_int=whole_number, parse_float=whole_number)
    unknown = set(puzzle) - set(f"schema kind id name level score solution {FIELDS[puzzle['kind']]}".split())
    require(not unknown, f"the record has unknown fields: {sorted(unknown)}")
    return puzzle


def negated(literal: str) -> str:
    return literal[1:] if literal[0] == "-" else "-" + literal


def sides_of(puzzle: dict[str, Any], index: int) -> Iterator[tuple[int, str, int | None, int]]:
    """Each side of a Pipes cell: its bit, its compass point, the neighbour if any, and the neighbour's bit."""
    style, *cells = LATTICES[puzzle["grid"]].split(" | ")
    unit = [[side.split(":") for side in cell.split()] for cell in cells]
    across = puzzle.get("columns", puzzle["width"]) // (1 if style == "layered" else len(unit))
    down = len(puzzle["tiles"]) // len(unit) // across
    require(across * down * len(unit) == len(puzzle["tiles"]), "the tiles do not fill the board")
    require(len(unit) > 1 or (across, down) == (puzzle["width"], puzzle["height"]), "the size is not that of the tiles")
    require(len(unit) == 1 or ("columns" in puzzle and "schema" in puzzle), "this grid needs columns and a schema")
    own, number = divmod(index, across * down) if style == "layered" else divmod(index, len(unit))[::-1]

    def stagger(row: int, cell: int) -> int:
        is_straight = style in ("plain", "layered") or (style == "leaning" and puzzle["wrap"])
        return 0 if is_straight else (row + (style == "facing" and cell > 0)) // 2

    for bit, compass, *step in unit[own]:
        right, below, cell = map(int, step)
        [back] = [int(side[0]) for side in unit[cell] if list(map(int, side[2:])) == [-right, -below, own]]
        laps, row = divmod(number // across + below, down)
        twist = {"staggered": (down - 1) // 2, "facing": (down + 1) // 2}.get(style, 0)
        column = number % across - stagger(number // across, own) + right + laps * twist + stagger(row, cell)
        other = row * across + column % across
        other = other + cell * across * down if style == "layered" else other * len(unit) + cell
        is_across_border = laps != 0 or not 0 <= column < across
        name = "-".join(COMPASS[letter] for letter in compass)
        yield int(bit), name, None if is_across_border and not puzzle["wrap"] else other, back


def reachable(edges: Edges, start: int, is_used: Callable[[str], bool]) -> Iterator[int]:
    reached, seen = [start], {start}
    for cell in reached:
        yield cell
        new = {other for other, pipe in edges[cell].values() if is_used(pipe)} - seen
        reached += new
        seen |= new


def is_cut(edges: Edges, ends: dict[str, tuple[int, int]], clause: frozenset[str]) -> bool:
    """Whether the board falls apart without a clause's edges. If so, every solution has a pipe on one of them."""
    pipes = [literal for literal in clause if literal in ends]
    if not pipes:
        return False
    # Searching from both ends of an edge in turn takes time only for the smaller side.
    first, second = (reachable(edges, cell, lambda pipe: pipe not in clause) for cell in ends[pipes[0]])
    return len(list(zip(first, second))) < len(edges)


def pipes_clauses(puzzle: dict[str, Any], edges: Edges) -> Iterator[Clause]:
    """Checks the solution, fills in `edges`, and gives clauses that hold of every other solution."""
    tiles, solution, columns = puzzle["tiles"], puzzle["solution"], puzzle.get("columns", puzzle["width"])
    require(any(tiles) and isinstance(puzzle["wrap"], bool), "there is no tile, or wrap is neither true nor false")
    require([bool(tile) for tile in solution] == [bool(tile) for tile in tiles], "the solution has other holes")
    sides = {cell: list(sides_of(puzzle, cell)) for cell, tile in enumerate(tiles) if tile}
    names = {cell: "_".join(map(str, divmod(cell, columns))) for cell in sides}
    walled = set()
    for row, column, compass in puzzle.get("walls", []):
        bits = [bit for bit, name, _, _ in sides_of(puzzle, row * columns + column) if name == compass]
        require(bits and column < columns and row * columns < len(tiles), f"there is no side {compass} at {row, column}")
        walled.add((row * columns + column, bits[0]))
    used: set[str] = set()
    for cell, own_sides in sides.items():
        edges[cell] = {}
        for bit, _, other, back in own_sides:
            if other is not None and other in sides and other != cell and not walled & {(cell, bit), (other, back)}:
                require(any((own, to) == (back, cell) for own, _, to, _ in sides[other]), "this size cannot wrap")
                owner, own_bit = min((cell, bit), (other, back))
                edges[cell][bit] = other, f"pipe_{names[owner]}_{own_bit}"
                require(bool(solution[cell] & bit) == bool(solution[other] & back), "the solution has a loose end")
        bits = [side[0] for side in own_sides]
        require(tiles[cell] & ~sum(bits) == 0, "a tile has a pipe on no side of its cell")
        turned = {sum(bits[n - turns] for n, bit in enumerate(bits) if tiles[cell] & bit) for turns in range(len(bits))}
        fitting = {tile: f"tile_{names[cell]}_{tile}" for tile in turned if tile & ~sum(edges[cell]) == 0}
        require(solution[cell] in fitting, "the solution has a wrong tile, or a pipe that leads nowhere")
        used.update(pipe for bit, (_, pipe) in edges[cell].items() if solution[cell] & bit)
        yield list(fitting.values())
        for bit, (_, pipe) in edges[cell].items():
            for literal, value in [(pipe, bit), (negated(pipe), 0)]:
                agreeing = [name for tile, name in fitting.items() if tile & bit == value]
                yield from ([negated(name), literal] for name in agreeing)
                yield [negated(literal), *agreeing]
    network = list(reachable(edges, min(edges), used.__contains__))
    require(len(network) == len(edges) == len(used) + 1, "the solution is no tree")
    yield [negated(pipe) for pipe in used]


def sum_clauses(name: str, terms: list[Term], allowed: Iterable[int]) -> Iterator[Clause]:
    """Clauses for a sum that is among `allowed`. total_NAME_I_T says that the first I terms add up to T."""
    totals = [{0}]
    for term in terms:
        totals.append({total + value for total in totals[-1] for _, value in term})
    totals[-1] &= set(allowed)
    for n in reversed(range(len(terms))):
        totals[n] = {total for total in totals[n] if any(total + value in totals[n + 1] for _, value in terms[n])}
    layers = [{total: f"total_{name}_{n}_{total}" for total in layer} for n, layer in enumerate(totals)]
    yield from (list(layer.values()) for layer in layers)
    for term, before, after in zip(terms, layers, layers[1:]):
        for source, target, sign in [(before, after, 1), (after, before, -1)]:
            for total, is_total in source.items():
                others = [[target[other] for other in [total + sign * value] if other in target] for _, value in term]
                yield from (["-" + is_total, negated(has), *other] for (has, _), other in zip(term, others))
                yield ["-" + is_total, *(literal for other in others for literal in other)]


def pips_clauses(puzzle: dict[str, Any]) -> Iterator[Clause]:
    """Checks the solution, and gives clauses that hold of every other solution."""
    tray, solution = puzzle["dominoes"], [[tuple(cell) for cell in pair] for pair in puzzle["solution"]]
    require(all(face in range(10) for domino in tray for face in domino), "a face is not from 0 to 9")
    regions = [(region, [(row, column) for row, column in region["indices"]]) for region in puzzle["regions"]]
    cells = sorted(cell for _, own in regions for cell in own)
    names = {cell: f"{cell[0]}_{cell[1]}" for cell in cells}
    pairs = [(a, b) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    shown = {cell: face for pair, domino in zip(solution, tray) for cell, face in zip(pair, domino)}
    require(2 * len(solution) == 2 * len(tray) == len(cells) and sorted(shown) == cells, "the solution is no tiling")
    require(all(tuple(sorted(pair)) in pairs for pair in solution), "the solution splits a domino")
    halves = Counter(face for first, second in tray for face in (first, second))
    faces = {cell: {face: f"face_{names[cell]}_{face}" for face in halves} for cell in cells}
    terms = {cell: [(name, face) for face, name in faces[cell].items()] for cell in cells}
    paired = {(a, b): f"pair_{names[a]}_{names[b]}" for a, b in pairs}
    ways = sorted({way for domino in tray for way in permutations(domino)})
    laid = {(a, b, x, y): f"domino_{names[a]}_{names[b]}_{x}_{y}" for a, b in pairs for x, y in ways}
    for cell in cells:
        for exactly_one in [list(faces[cell].values()), [paired[pair] for pair in pairs if cell in pair]]:
            yield from [exactly_one, *(["-" + one, "-" + other] for one, other in combinations(exactly_one, 2))]
        near = [(name, x if a == cell else y) for (a, b, x, y), name in laid.items() if cell in (a, b)]
        yield from (["-" + faces[cell][face], *(name for name, own in near if own == face)] for face in halves)
    for (a, b, x, y), name in laid.items():
        yield from (["-" + name, implied] for implied in (paired[a, b], faces[a][x], faces[b][y]))
    yield from (["-" + paired[a, b], *(laid[a, b, x, y] for x, y in ways)] for a, b in pairs)
    for (low, high), copies in Counter(tuple(sorted(domino)) for domino in tray).items():
        places = [name for (_, _, x, y), name in laid.items() if sorted((x, y)) == [low, high]]
        yield from [places, *sum_clauses(f"kind{low}{high}", [[(p, 1), ("-" + p, 0)] for p in places], [copies])]
    for face, count in halves.items():
        yield from sum_clauses(f"face{face}", [[(faces[c][face], 1), ("-" + faces[c][face], 0)] for c in cells], [count])
    for n, (region, own) in enumerate(regions):
        kind, target, values = region["type"], region.get("target", 0), [shown[cell] for cell in own]
        fields = {"indices", "type", "target"} if kind in ("sum", "less", "greater") else {"indices", "type"}
        require(set(region) == fields, f"a region of the type {kind} must have just the fields {sorted(fields)}")
        totals = {"sum": [target], "less": range(target), "greater": range(target + 1, max(halves) * len(own) + 1)}
        others = {"empty": True, "equals": len(set(values)) == 1, "unequal": len(set(values)) == len(own)}
        require(sum(values) in totals[kind] if kind in totals else others[kind], "the solution breaks a clue")
        if kind in totals:
            yield from sum_clauses(f"region{n}", [terms[cell] for cell in own], totals[kind])
        elif kind != "empty":
            sign = "" if kind == "equals" else "-"
            yield from (["-" + faces[a][f], sign + faces[b][f]] for a, b in permutations(own, 2) for f in halves)
    rest = [cell for region, own in regions if region["type"] != "sum" for cell in own]
    leftover = sum(halves.elements()) - sum(region["target"] for region, _ in regions if region["type"] == "sum")
    yield from sum_clauses("leftover", [terms[cell] for cell in rest], [leftover]) if len(rest) <= 20 else ()
    yield ["-" + laid[a, b, shown[a], shown[b]] for a, b in map(sorted, solution)]


class Propagator:
    """Unit propagation, with two watched literals in each clause."""

    def __init__(self) -> None:
        self.true: set[int] = set()
        self.watchers: dict[int, list[list[int]]] = defaultdict(list)
        self.is_refuted = False

    def leads_to_conflict(self, trail: list[int]) -> bool:
        """Makes some literals true, and adds to their list all that follows."""
        true, watchers = self.true, self.watchers
        true.update(trail)
        for literal in trail:
            watching, watchers[-literal] = watchers[-literal], []
            for n, clause in enumerate(watching):
                if clause[0] == -literal:
                    clause[0], clause[1] = clause[1], clause[0]
                if clause[0] not in true:
                    for k in range(2, len(clause)):
                        if -clause[k] not in true:
                            clause[1], clause[k] = clause[k], clause[1]
                            break
                    else:
                        if -clause[0] in true:
                            watchers[-literal] += watching[n:]
                            return True
                        true.add(clause[0])
                        trail.append(clause[0])
                watchers[clause[1]].append(clause)
        return False

    def add(self, clause: list[int]) -> None:
        undecided = [literal for literal in set(clause) if -literal not in self.true]
        if self.is_refuted or self.true.intersection(undecided):
            return
        if len(undecided) < 2:
            self.is_refuted = not undecided or self.leads_to_conflict(undecided)
        else:
            self.watchers[undecided[0]].append(undecided)
            self.watchers[undecided[1]].append(undecided)

    def implies(self, lemma: list[int]) -> bool:
        """Whether supposing a lemma false leads to a conflict."""
        if self.is_refuted or self.true.intersection(lemma):
            return True
        trail = [-literal for literal in set(lemma) if -literal not in self.true]
        follows = self.leads_to_conflict(trail)
        self.true.difference_update(trail)
        return follows


def read_clauses(lines: Iterable[str]) -> list[list[int]]:
    rows = [list(map(int, line.split())) for line in lines if line.strip()]
    require(all(row.count(0) == 1 and row[-1] == 0 for row in rows), "a clause does not end in 0")
    return [row[:-1] for row in rows]


def check(folder: Path) -> str:
    puzzle = read_record((folder / "puzzle.json").read_text("utf-8-sig"))
    edges: Edges = {}
    derived = {"pipes": pipes_clauses(puzzle, edges), "pips": pips_clauses(puzzle)}[puzzle["kind"]]
    valid = set(map(frozenset, derived))
    ends = {pipe: (cell, other) for cell in edges for other, pipe in edges[cell].values()}
    lines = (folder / "formula.cnf").read_text("utf-8-sig").splitlines()
    names = {int(words[2]): words[3] for words in (line.split() for line in lines if line.startswith("c var "))}
    require(all(number > 0 and name.isidentifier() for number, name in names.items()), "a variable is misnamed")
    names.update({-number: "-" + name for number, name in names.items()})
    header, *body = (line for line in lines if not line.startswith("c"))
    formula, propagator = read_clauses(body), Propagator()
    require(header.split() == ["p", "cnf", str(len(names) // 2), str(len(formula))], "the formula is not whole")
    for n, clause in enumerate(formula, 1):
        named = frozenset(names[literal] for literal in clause)
        require(named in valid or is_cut(edges, ends, named), f"clause {n} does not follow from the puzzle")
        propagator.add(clause)
    lines = (folder / "proof.drup").read_text("utf-8-sig").splitlines()
    lemmas = read_clauses(line for line in lines if not line.startswith("d"))
    require(lemmas[-1:] == [[]], "the refutation does not end in the empty clause")
    for n, lemma in enumerate(lemmas, 1):
        require(propagator.implies(lemma), f"lemma {n} does not follow by unit propagation")
        propagator.add(lemma)
    return f"the puzzle is unique ({len(formula)} clauses, {len(lemmas)} lemmas)"


if __name__ == "__main__":
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        sys.exit(__doc__)
    failures = 0
    for argument in sys.argv[1:]:
        try:
            print(f"{argument}: {check(Path(argument))}")
        except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError) as error:
            print(f"{argument}: NOT PROVED: {error if type(error) is ValueError else repr(error)}")
            failures += 1
    sys.exit(1 if failures else 0)
