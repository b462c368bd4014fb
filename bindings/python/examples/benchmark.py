"""A benchmark for language models: writes graded puzzles with walkthroughs, and scores a file of replies.

    python benchmark.py write tasks.jsonl --count 10000 --seed 1
    python benchmark.py score tasks.jsonl replies.jsonl --results results.jsonl

Give a model a task's `prompt`. Its `walkthrough` is a right reply, and its `puzzle` is the record, for
`pipsmith.Puzzle`. A line of replies is {"id": "the task's id", "reply": "all that it said"}.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pipsmith

LEVELS: list[pipsmith.Level] = ["easy", "medium", "hard", "expert"]
RESULTS = ["solved", "unfinished", "wrong", "unreadable", "unknown", "missing"]
#: Work is handed to the threads in lots of this many, so that Ctrl-C need not wait for all of it.
LOT = 100


def task(puzzle: pipsmith.Puzzle) -> str:
    record = puzzle.to_dict()
    line = {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "level": puzzle.level,
        "effort": puzzle.effort,
        "size": len(record.get("dominoes") or record["tiles"]),
        "prompt": puzzle.prompt(),
        "walkthrough": puzzle.walkthrough(),
        "puzzle": record,
    }
    return json.dumps(line, ensure_ascii=False) + "\n"


def write(path: Path, count: int, seed: int) -> None:
    """Half are Pips and half are Pipes, at the four levels in turn, and none repeats."""
    puzzles = pipsmith.pips(difficulty=LEVELS, distinct=True, count=count - count // 2, seed=seed)
    puzzles += pipsmith.pipes(
        size=7, wrap=True, difficulty=LEVELS, distinct=True, count=count // 2, seed=seed
    )
    # Explaining releases the GIL, so threads use every core.
    with path.open("w", encoding="utf-8") as file, ThreadPoolExecutor() as pool:
        for first in range(0, len(puzzles), LOT):
            file.writelines(pool.map(task, puzzles[first : first + LOT]))


def lines(path: Path, *fields: str) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, text in enumerate(file, 1):
            if not text.strip():
                continue
            try:
                line = json.loads(text)
                yield {field: line[field] for field in fields}
            except (ValueError, KeyError, TypeError):
                sys.exit(f"{path}, line {number}: expected a JSON object with {' and '.join(fields)}")


def judged(tasks: Path, replies: Path) -> Iterator[dict[str, Any]]:
    """A result for each reply, and `missing` for a task with none."""
    unscored = defaultdict(list)
    for line in lines(replies, "id", "reply"):
        if not isinstance(line["reply"] or "", str):
            sys.exit(f"{replies}: the reply to {line['id']} is not a string; give the model's text alone")
        unscored[str(line["id"])].append(line["reply"] or "")
    for line in lines(tasks, "puzzle"):
        puzzle = pipsmith.Puzzle(line["puzzle"])
        results = [puzzle.verify(reply).to_dict() for reply in unscored.pop(puzzle.id, [])]
        for result in results or [{"result": "missing"}]:
            yield {"id": puzzle.id, "kind": puzzle.kind, "level": puzzle.level, **result}
    if unscored:
        sys.exit(f"{replies}: no task has the id {next(iter(unscored))}")


def score(tasks: Path, replies: Path, results: Path | None) -> None:
    """Prints a row for each kind and level."""
    rows = list(judged(tasks, replies))
    if results:
        results.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        tally[f"{row['kind']} {row['level']}"][row["result"]] += 1
    tally["all"] = sum(tally.values(), Counter())
    print(f"{'':13}" + "".join(f"{name:>11}" for name in [*RESULTS, "share"]))
    for group, counts in tally.items():
        share = counts["solved"] / max(1, sum(counts.values()))
        print(f"{group:13}" + "".join(f"{counts[name]:11}" for name in RESULTS) + f"{share:11.1%}")
    print(
        "Each reply counts, also a second to one task. The share is of replies and missing ones together.",
        file=sys.stderr,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    writing = commands.add_parser("write", help="write tasks as JSON lines")
    writing.add_argument("tasks", type=Path)
    writing.add_argument("--count", type=int, default=10_000)
    writing.add_argument("--seed", type=int, default=1)
    scoring = commands.add_parser("score", help="score replies to those tasks")
    scoring.add_argument("tasks", type=Path)
    scoring.add_argument("replies", type=Path)
    scoring.add_argument("--results", type=Path, help="write each reply's result and reason here")
    given = parser.parse_args()
    try:
        if given.command == "write":
            write(given.tasks, given.count, given.seed)
        else:
            score(given.tasks, given.replies, given.results)
    except (OSError, pipsmith.Error) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
