import copy
import doctest
import json
import pickle
import re
from xml.etree import ElementTree

import pandas as pd
import pipsmith
import pytest
from conftest import CHECKOUT
from pipsmith import Puzzle, analysis

AMBIGUOUS = "4x3:89c83eb61634"
LOOSE = "XYY\n..Z\n\nX <5\nY =\nZ <3\n\n14 42"


@pytest.mark.parametrize("manual", ["docs", "tests/released/8cc6423-manual"])
def test_the_manual_runs(manual, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```python\n(.*?)```", (CHECKOUT / manual / "python.md").read_text("utf-8"), re.DOTALL
    )
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102
    assert doctest.testmod(pipsmith) == (0, 3)


def test_an_ambiguous_board_is_told_and_fixed():
    board = Puzzle(AMBIGUOUS)
    check = board.check(cross_check=True)
    assert (check.verdict, len(check.ambiguous_cells), check.ambiguous_cells[0]) == ("multiple", 10, (0, 0))
    assert check.second_opinion == {"opinion": "agrees"}
    assert board.count() == len(set(board.solutions(9))) == 2
    assert board.fix().puzzle.check().verdict == "unique"
    assert json.loads(json.dumps(check.to_dict()))["solutions"][0]["kind"] == "pipes"


def test_hints_lead_to_a_solved_answer():
    puzzle = pipsmith.pips(difficulty="medium", seed=2)
    hint = puzzle.hint()
    assert puzzle.verify(hint.answer).result == "unfinished"
    for _ in puzzle.solution:
        hint = puzzle.hint(hint.answer)
    assert (hint.type, puzzle.verify(hint.answer).result) == ("solved", "solved")


def test_a_pickle_keeps_all_that_the_file_said():
    puzzle = Puzzle(LOOSE)
    for twin in [pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)]:
        assert twin == puzzle
        assert hash(twin) == hash(puzzle)
        assert twin.fix(keep=["Z"]).changes[0].startswith("changed X")
    assert pickle.loads(pickle.dumps(puzzle.check())) == puzzle.check()
    assert puzzle != puzzle.named("other")


def test_a_pickle_of_the_first_release_opens():
    puzzle = pickle.loads((CHECKOUT / "bindings/python/tests/first.pickle").read_bytes())
    assert (puzzle, puzzle.labels()) == (Puzzle(LOOSE), ["X", "Y", "Z"])


def test_a_notebook_gets_pictures():
    named = Puzzle(AMBIGUOUS).named("<b> & co")
    for shown in [named, named.check()]:
        assert ElementTree.fromstring(shown._repr_svg_())[0].text == "<b> & co"
    assert pipsmith.pipes(size=(400, 2))._repr_svg_() is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_load_as_people_save_them(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(LOOSE.replace("\n", "\r\n").encode(encoding))
    assert pipsmith.load(tmp_path / "a.txt") == [Puzzle(LOOSE)]


def test_saving_goes_by_the_extension_and_warns(tmp_path):
    puzzles = pipsmith.pips(seed=1, count=3)
    pipsmith.save(puzzles, tmp_path / "a.csv")
    assert pipsmith.load(tmp_path / "a.csv") == puzzles
    assert puzzles[0].write("png").startswith(b"\x89PNG")
    assert json.loads(puzzles[0].write("nyt-day", from_="2027-01-31"))["printDate"] == "2027-01-31"
    with pytest.warns(pipsmith.PuzzleWarning, match="not unique"):
        assert Puzzle(AMBIGUOUS).write("pdf", paper="letter").startswith(b"%PDF")
    with pytest.warns(pipsmith.PuzzleWarning, match="U\\+6BCF"):
        book = pipsmith.write(
            pipsmith.pips(seed=1), "pdf", paper="6x9in", mono=True, sections=True, front="每"
        )
    assert b"432 648" in book


def test_records_come_back_from_a_data_frame():
    made = pipsmith.pips(seed=1, budget=1e7, timeout=float("inf"))
    puzzles = [made, made.for_player().named("bare"), Puzzle(AMBIGUOUS)]
    rows = pd.DataFrame(puzzle.to_dict() for puzzle in puzzles).to_dict("records")
    assert [Puzzle(row) for row in rows] == puzzles


def test_rows_go_into_pandas_as_numbers():
    assert pd.DataFrame(analysis.enumerate(3))["solutions"].sum() == 176
    assert len(analysis.ambiguous("4x3")) == 1
    puzzles = pipsmith.pips(difficulty="easy", seed=1, count=pd.Series([4]).iloc[0])
    assert pd.DataFrame(analysis.corpus(puzzles)).set_index("label").loc["all", "max_solutions"] == 1
    assert pd.DataFrame(analysis.passes(puzzles))["options"].is_monotonic_decreasing


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pipsmith.pipes(size=-1), "size: write a side"),
        (lambda: pipsmith.pipes(size=5000), "4096"),
        (lambda: pipsmith.pipes(uniqe=True), "uniqe: there is no such option"),
        (lambda: pipsmith.pipes(wrap="no"), "wrap: .* expected a boolean"),
        (lambda: pipsmith.pipes(walls=float("nan")), "walls: write a share"),
        (lambda: pipsmith.pips(difficulty=[]), "difficulty: give at least one"),
        (lambda: pipsmith.pips().save("a.xyz"), "name a format"),
        (lambda: pipsmith.pipes(seed=2**64), "seed: write a whole number"),
        (lambda: pipsmith.pipes(count=10**12), "count: one call makes up to 1000000"),
        (lambda: pipsmith.pipes(size=object()), "size: give a string, a number or a list"),
        (lambda: pipsmith.pips(difficulty="harder"), "not one of easy, medium, hard, expert"),
        (lambda: pipsmith.pips(shape="###"), "shape"),
        (lambda: pipsmith.pips(tray=[(1, 12)]), "tray: write a whole number from 0 to 9"),
        (lambda: pipsmith.pips(timeout=-1), "timeout: write seconds"),
        (lambda: pipsmith.read(AMBIGUOUS + "\n3x3:12"), "line 2"),
        (lambda: pipsmith.read(None), "read takes text"),
        (lambda: pipsmith.write(AMBIGUOUS, "net"), "give puzzles"),
        (lambda: Puzzle(AMBIGUOUS).grade(), "multiple solutions"),
        (lambda: Puzzle(LOOSE).write("net"), "format"),
        (lambda: analysis.uniqueness("pipes", samples=0), "sample"),
    ],
)
def test_bad_input_raises_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_count_that_is_cut_short_is_no_number():
    loose = Puzzle("------\n" * 4 + "\n01 02 03 04 05 06 12 13 14 15 16 23")
    with pytest.raises(pipsmith.OutOfBudget) as caught:
        loose.count(budget=200)
    assert 0 < pickle.loads(pickle.dumps(caught.value)).at_least < loose.count()


def test_only_an_omitted_answer_means_the_records_own():
    puzzle = pipsmith.pips(seed=1)
    answered = pipsmith.Puzzle({**puzzle.to_dict(), "answer": puzzle.solution})
    assert (answered.verify().result, answered.hint().type) == ("solved", "solved")
    assert (answered.verify(None).result, answered.hint(None).type) == ("unreadable", "move")
    assert answered.verify(float("nan")).result == "unreadable"


def test_a_strict_verification_takes_only_the_answer_block():
    puzzle = pipsmith.Puzzle("3x2:6ah1ca8")
    assert puzzle.verify("9 5 4\n3 5 4") and puzzle.verify("<answer>9 5 4\n3 5 4</answer>", strict=True)
    assert puzzle.verify("9 5 4\n3 5 4", strict=True).result == "unreadable"


def test_saving_a_day_replaces_only_its_own_slots(tmp_path):
    path = tmp_path / "day.json"
    day = pipsmith.pips(difficulty=["easy", "medium", "hard"], count=3, seed=1)
    other = pipsmith.pips(difficulty="hard", seed=2)
    pipsmith.save(day, path, "nyt-day", editor="Puzzle desk")
    with pytest.raises(pipsmith.Error, match="is filled"):
        other.save(path, "nyt-day")
    with pytest.warns(pipsmith.PuzzleWarning, match="replaced the hard puzzle"):
        other.save(path, "nyt-day", from_=pipsmith.load(path)[0].date)
    saved = pipsmith.load(path)
    assert [puzzle.id for puzzle in saved] == [day[0].id, day[1].id, other.id]
    assert {puzzle.to_dict()["editor"] for puzzle in saved} == {"Puzzle desk"}


def test_records_are_dated_only_when_asked():
    boards = pipsmith.pipes(size=3, count=2, seed=1)
    assert [board.date for board in pipsmith.read(pipsmith.write(boards, "csv"))] == [None, None]
    dated = pipsmith.read(pipsmith.write(boards, "csv", from_="2027-12-31"))
    assert [board.date for board in dated] == ["2027-12-31", "2028-01-01"]


def test_a_hint_comes_in_stages_and_in_any_language(tmp_path):
    puzzle = pipsmith.pips(seed=1, difficulty="medium")
    hint = puzzle.hint(lang="es")
    assert hint.text == " ".join([hint.headline, *(passage.text for passage in hint.passages)])
    assert hint.nudge.text.startswith("Mira") and isinstance(hint.nudge.cells[0], tuple)
    assert hint.steps[0].reason == puzzle.hint().steps[0].reason
    assert json.loads(json.dumps(hint.to_dict()))["steps"][0]["reason"]["sentences"]
    own = tmp_path / "de.ftl"
    own.write_text("lay = lege { $domino } { $orientation }\n")
    with pytest.warns(pipsmith.PuzzleWarning, match="lacks"):
        assert puzzle.moves(lang=own)[0].headline.startswith("Lege")
    with pytest.raises(ValueError, match="lang: there is no language"):
        puzzle.explain(lang="xx")


def test_puzzles_are_ordered_by_feel():
    puzzle = pipsmith.pips(seed=1, difficulty="hard", effort=(80, 120), max_steps=8)
    assert 80 <= puzzle.grade().effort <= 120 and max(len(move.steps) for move in puzzle.moves()) <= 8
    assert pipsmith.pips(seed=1, difficulty="hard", max_steps="none", style="dominosa").level == "hard"
    board = pipsmith.pipes(seed=1, size=10, needs=["loop"], difficulty="medium", density=6, tees=0.2)
    assert sum(any(step.level == "medium" for step in move.steps) for move in board.moves()) >= 6
    assert "seed" not in json.loads(pipsmith.write([board.for_player()], "jsonl"))
    with pytest.raises(ValueError, match="density"):
        pipsmith.pipes(difficulty="easy", density=3)
