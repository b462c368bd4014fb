import json

import pipsmith
import pytest
from conftest import CHECKOUT
from pipsmith import analysis

REQUESTS = [json.loads(line) for line in (CHECKOUT / "bindings/requests.jsonl").read_text().splitlines()]


def flags(options):
    for name, value in options.items():
        yield f"--{name}"
        if value is not True:
            yield ",".join(map(str, value)) if isinstance(value, list) else value


def fields(row, like):
    return {name: row[name] for name in like}


@pytest.mark.parametrize("asked", REQUESTS, ids=str)
@pytest.mark.parametrize("seed", [1, 2**64 - 1])
def test_a_seed_gives_the_same_records(gen, asked, seed):
    options = {name.replace("-", "_"): value for name, value in asked["options"].items()}
    made = getattr(pipsmith, asked["command"])(seed=seed, **options)
    records = gen(asked["command"], "--seed", seed, *flags(asked["options"]))
    assert [puzzle.to_dict() for puzzle in made] == records


def test_one_puzzle_is_that_of_its_index():
    third = pipsmith.pips(seed=5, count=3)[2]
    assert pipsmith.pips(seed=5, index=2) == third == third.regenerate()


@pytest.mark.parametrize("make", [pipsmith.pipes, pipsmith.pips])
def test_questions_get_the_same_answers(gen, make):
    puzzle = make(difficulty="hard", seed=3)
    record = puzzle.write("jsonl")
    for command, result in [
        ("grade", puzzle.grade()),
        *[("explain", step) for step in puzzle.explain().steps[:1]],
    ]:
        assert fields(gen(command, "-", stdin=record)[0], result.to_dict()) == result.to_dict()
    assert [move.text for move in puzzle.moves()] == [
        row["text"] for row in gen("explain", "-", "--moves", stdin=record)
    ]


def test_raw_boards_get_the_same_verdicts_and_counts(gen):
    boards = pipsmith.pipes(size=12, wrap=True, seed=1, count=20) + pipsmith.pips(raw=True, seed=1, count=20)
    records = pipsmith.write(boards, "jsonl")
    like = ["verdict", "ambiguous_cells"]
    checks = [fields(board.check().to_dict(), like) for board in boards]
    assert checks == [fields(row, like) for row in gen("check", "-", stdin=records)]
    assert [board.count() for board in boards] == [
        int(row["solutions"]) for row in gen("count", "-", stdin=records)
    ]
    assert {check["verdict"] for check in checks} == {"unique", "multiple"}


@pytest.mark.parametrize(
    ("name", "kind", "options"),
    [
        ("kl", [], {"size": 3, "wrap": True, "samples": 500}),
        ("uniqueness", ["pipes"], {"sizes": [4, 6], "samples": 200}),
        ("difficulty", ["pips"], {"sizes": [4, 5], "samples": 30}),
        ("effort", ["pipes"], {"sizes": [7], "samples": 8}),
        ("crosses", [], {"sizes": [4, 6], "grid": "hex", "samples": 200}),
    ],
)
def test_analyses_give_the_same_rows(gen, name, kind, options):
    rows = gen("analyze", name, *kind, "--seed", 1, *flags(options))
    assert getattr(analysis, name)(*kind, seed=1, **options) == [{**row, "seed": 1} for row in rows]


def test_rows_say_how_to_draw_them_again():
    study = {"sizes": [8], "samples": 300}
    rows = analysis.uniqueness("pipes", sampler="dfs", **study)
    assert analysis.uniqueness("pipes", seed=rows[0]["seed"], sampler=rows[0]["sampler"], **study) == rows
    default = analysis.uniqueness("pipes", seed=1, **study)
    assert analysis.uniqueness("pipes", seed=1, sampler=default[0]["sampler"], **study) == default
    with pytest.raises(ValueError, match="only Pipes"):
        analysis.uniqueness("pips", sampler="dfs", **study)


def test_trees_and_hardness_are_those_of_gen(gen):
    puzzle = pipsmith.pips(difficulty="medium", seed=1)
    record = json.dumps({**puzzle.to_dict(), "name": "mine"})
    [named] = pipsmith.read(record)
    trees = analysis.tree(named)
    assert trees.rows == gen("analyze", "tree", "-", stdin=record)
    assert "<title>mine: exact cover" in trees._repr_svg_()
    assert analysis.hardness([named]) == [
        {**gen("analyze", "hardness", "-", stdin=record)[0], "solutions": 1}
    ]


def test_studies_take_factors_fits_and_your_own_boards(tmp_path):
    study = {"sizes": [8, "12x9", 16], "walls": [0, 0.1], "samples": 150, "seed": 1}
    assert {row["walls"] for row in analysis.uniqueness("pipes", **study)} == {0, 0.1}
    assert len(analysis.uniqueness("pipes", per_sample=True, **study)) == 12 * 150
    assert {row["law"] for row in analysis.uniqueness("pipes", fit=True, **study)} > {"power"}
    assert analysis.patterns(12, wrap=True, samples=30, seed=1)[0]["pattern"] == "all"

    trees = analysis.trees(3)
    for boards in (trees, (pipsmith.write([tree], "net") for tree in trees)):
        own = analysis.kl(boards, seed=1)[0]
        assert (own["sampler"], own["samples"], own["kl"]) == ("input", 176, 0)
    assert analysis.kl((3, 2), samples=10)[0]["size"] == "3x2"

    results = tmp_path / "results.csv"
    results.write_text("id,level,effort,seconds\na,easy,30,41\nb,hard,95,260\n", encoding="utf-8-sig")
    with pytest.warns(pipsmith.PuzzleWarning, match="too few"):
        assert analysis.times(results)[0]["wins"] == 2

    assert "176 of 176" in analysis.report(tmp_path / "all", trees).read_text()
    assert "4 dominoes" in analysis.report(tmp_path / "pips", "pips", sizes=[4], samples=3).read_text()
    assert len(pipsmith.Puzzle("4x3:89c83eb61634").check().clusters) == 1
