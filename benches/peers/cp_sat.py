"""Counts the solutions of a `cover` file, as gen writes one, with OR-Tools' CP-SAT, on one thread.

It prints the count, then `finished` or `cut`, then the seconds taken to build the model and solve it.
"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict

from ortools.sat.python import cp_model


def model_of(text: str) -> cp_model.CpModel:
    """A model with one solution for each of the problem's."""
    header, *options = text.splitlines()
    primaries, _, secondaries = header.partition("|")
    model = cp_model.CpModel()
    ranges = {name: bounds for name, _, bounds in (word.rstrip("]").partition("[") for word in primaries.split())}
    totals: dict[str, list[cp_model.LinearExprT]] = {name: [] for name in ranges}
    users: dict[str, dict[str, list[cp_model.IntVar]]] = {name: defaultdict(list) for name in secondaries.split()}
    for number, option in enumerate(options):
        chosen = model.new_bool_var(f"option {number}")
        for word in option.split():
            name, _, colour = word.partition(":")
            if name in users:
                # An option that gives no colour shares the item with none, as if its colour were its own.
                users[name][colour or chosen.name].append(chosen)
            else:
                name, _, weight = word.partition("=")
                if name not in totals:
                    raise SystemExit(f"{name!r} is not an item of the first line")
                totals[name].append(int(weight or 1) * chosen)
    for name, bounds in ranges.items():
        low, high = (bounds or "1:1").split(":")
        model.add_linear_constraint(cp_model.LinearExpr.sum(totals[name]), int(low), int(high))
    for by_colour in users.values():
        model.add_at_most_one(any_of(model, options) for options in by_colour.values())
    return model


def any_of(model: cp_model.CpModel, flags: list[cp_model.IntVar]) -> cp_model.IntVar:
    """A flag that the others fix, so that it adds no solutions."""
    result = model.new_bool_var("")
    model.add_max_equality(result, flags)
    return result


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, limit: int | None) -> None:
        super().__init__()
        self.limit = limit
        self.found = 0

    def on_solution_callback(self) -> None:
        self.found += 1
        if self.found == self.limit:
            self.stop_search()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", nargs="?", type=argparse.FileType(encoding="utf-8"), default="-")
    parser.add_argument("--limit", type=int, help="stop at this many solutions")
    parser.add_argument("--seconds", type=float, default=60, help="give up after this long")
    arguments = parser.parse_args()
    text = arguments.problem.read()

    start = time.perf_counter()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = arguments.seconds
    solver.parameters.enumerate_all_solutions = arguments.limit != 1
    counter = Counter(arguments.limit)
    status = solver.solve(model_of(text), counter)
    is_finished = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) or counter.found == arguments.limit
    print(counter.found, "finished" if is_finished else "cut", time.perf_counter() - start)


if __name__ == "__main__":
    main()
