"""A prompt must be enough. These solvers know nothing but its words, and their replies must be accepted."""

import json
import re
import subprocess
import sys

import pipsmith
import pytest
from conftest import CHECKOUT

GRIDS = [
    "hex",
    "octagonal",
    "etrat",
    "cube",
    "trihexagonal",
    "snubsquare",
    "rhombitrihexagonal",
    "triangular",
]


def reply(prompt, marks):
    """The prompt's own form of an answer, filled in after some talk."""
    rows = [
        line.split() for line in re.search(r"<answer>\n(.*)\n</answer>", prompt, re.DOTALL)[1].splitlines()
    ]
    filled = [
        [str(marks[r, c]) if mark == "?" else mark for c, mark in enumerate(row)]
        for r, row in enumerate(rows)
    ]
    return (
        "Cell (0,1) shows 3 or 4, so:\n<answer>\n" + "\n".join(map(" ".join, filled)) + "\n</answer>\nDone."
    )


def cells(text):
    return [(int(row), int(column)) for row, column in re.findall(r"\((\d+),(\d+)\)", text)]


def obeys(rule, faces):
    target = int(rule.split()[-1]) if rule[-1].isdigit() else None
    for words, holds in [
        ("exactly", lambda: sum(faces) == target),
        ("less than", lambda: sum(faces) < target),
        ("greater than", lambda: sum(faces) > target),
        ("all numbers are equal", lambda: len(set(faces)) == 1),
        ("no two", lambda: len(set(faces)) == len(faces)),
    ]:
        if words in rule:
            return holds()
    raise AssertionError(rule)


def solve_pips(prompt):
    form = prompt.split("<answer>\n")[1].splitlines()
    board = [(r, c) for r, row in enumerate(form) for c, mark in enumerate(row.split()) if mark == "?"]
    regions = [
        (cells(where), rule) for where, rule in re.findall(r"^\w+, on (.*): (.*)$", prompt, re.MULTILINE)
    ]

    def lay(faces, tray):
        if any(
            set(own) <= set(faces) and not obeys(rule, [faces[cell] for cell in own]) for own, rule in regions
        ):
            return None
        if not tray:
            return faces
        r, c = next(cell for cell in board if cell not in faces)
        for other in {(r + 1, c), (r, c + 1)} & set(board) - set(faces):
            for nth, domino in enumerate(tray):
                for first, second in [domino, domino[::-1]]:
                    if found := lay(
                        {**faces, (r, c): int(first), other: int(second)}, tray[:nth] + tray[nth + 1 :]
                    ):
                        return found
        return None

    return lay({}, re.findall(r"\[(\d)\|(\d)\]", prompt))


def solve_listed_pipes(prompt):
    """Yields every way to turn the tiles so that pipes meet. The puzzle's solution is among them."""
    tiles = []
    for cell, turns, sides in re.findall(r"^(\S+): type .; tiles (.*); sides (.*)$", prompt, re.MULTILINE):
        links = [
            (int(a), int(b), *cells(to)) for a, b, to in re.findall(r"(\d+) meets (\d+) of (\S+\))", sides)
        ]
        open_sides = sum(link[0] for link in links)
        tiles.append(
            (*cells(cell), [tile for tile in map(int, turns.split(", ")) if not tile & ~open_sides], links)
        )

    def turn(laid):
        if len(laid) == len(tiles):
            yield laid
            return
        cell, turns, links = tiles[len(laid)]
        for tile in turns:
            if all(bool(tile & own) == bool(laid[to] & theirs) for own, theirs, to in links if to in laid):
                yield from turn({**laid, cell: tile})

    return turn({})


def test_pips_can_be_solved_from_the_prompt():
    for puzzle in pipsmith.pips(dominoes=6, seed=1, count=40):
        assert puzzle.verify(reply(puzzle.prompt(), solve_pips(puzzle.prompt()))).result == "solved"


@pytest.mark.parametrize("grid", GRIDS)
def test_every_lattice_can_be_solved_from_the_prompt(grid):
    for board in pipsmith.pipes(size=4, grid=grid, unique=True, walls=0.2, holes=0.1, seed=1, count=5):
        results = [
            board.verify(reply(board.prompt(), way)).result for way in solve_listed_pipes(board.prompt())
        ]
        assert results.count("solved") == 1


def test_squares_are_drawn_with_their_walls_and_holes():
    for board in pipsmith.pipes(size=6, wrap=True, unique=True, walls=0.3, holes=0.2, seed=1, count=20):
        prompt, record = board.prompt(), board.to_dict()
        glyphs = ".╶╵└╴─┘┴╷┌│├┐┬┤┼"
        assert " ".join(glyphs[tile] for tile in record["tiles"][6:12]) in prompt
        assert cells(prompt.split("walls:")[1]) == [tuple(wall[:2]) for wall in record["walls"]]
        solved = {divmod(nth, 6): glyphs[tile] for nth, tile in enumerate(board.solution)}
        assert board.verify(reply(prompt, solved)).result == "solved"


def test_a_prompt_gives_nothing_away_and_is_no_answer():
    for puzzle in [pipsmith.pips(seed=1), pipsmith.pipes(difficulty="hard", seed=1)]:
        assert puzzle.prompt() == puzzle.for_player().named("other").prompt()
        assert puzzle.verify(puzzle.prompt()).progress == 0
        assert puzzle.verify("I give up \ud83d").result == "unreadable"


def test_the_example_writes_tasks_and_scores_replies(tmp_path):
    def run(*words):
        example = CHECKOUT / "bindings/python/examples/benchmark.py"
        return subprocess.check_output([sys.executable, example, *words], cwd=tmp_path, text=True)

    run("write", "tasks.jsonl", "--count", "16")
    tasks = [json.loads(line) for line in (tmp_path / "tasks.jsonl").read_text("utf-8").splitlines()]
    assert len({(task["kind"], task["level"]) for task in tasks if task["walkthrough"]}) == 8
    replies = [{"id": task["id"], "reply": task["walkthrough"]} for task in tasks[4:]]
    replies.append({"id": tasks[0]["id"], "reply": "No idea."})
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, replies)))
    total = run("score", "tasks.jsonl", "replies.jsonl", "--results", "results.jsonl").splitlines()[-1]
    assert total.split() == ["all", "12", "0", "0", "1", "0", "3", "75.0%"]
    assert "no grid" in json.loads((tmp_path / "results.jsonl").read_text().splitlines()[0])["reason"]

    blocks = {"id": tasks[0]["id"], "reply": [{"type": "text", "text": tasks[0]["walkthrough"]}]}
    (tmp_path / "replies.jsonl").write_text(json.dumps(blocks))
    with pytest.raises(subprocess.CalledProcessError):
        run("score", "tasks.jsonl", "replies.jsonl")


def test_a_chat_message_is_refused_and_not_scored():
    puzzle = pipsmith.pips(seed=1)
    message = {"role": "assistant", "content": puzzle.walkthrough()}
    for given in [message, [message]]:
        with pytest.raises(ValueError, match="give its content"):
            puzzle.verify(given)


def test_only_a_solved_answer_and_a_unique_puzzle_are_true():
    puzzle = pipsmith.pips(seed=1)
    assert puzzle.verify(puzzle.solution) and puzzle.check()
    assert not any([puzzle.verify("No idea."), puzzle.verify(puzzle.hint().answer)])
    assert not pipsmith.Puzzle("4x3:89c83eb61634").check()
