"""What gen writes, and what the package takes, meet the schema that gen prints, by an outside validator."""

import json
import os
import subprocess

import jsonschema
import pipsmith
import pytest
from pipsmith import _schema

UNSOLVABLE = "AA\n\nA 9\n\n12\n"
AMBIGUOUS = "4x3:89c83eb61634\n"


def gen(command, text=""):
    words = [os.environ["GEN"], *command.split()]
    return subprocess.run(words, input=text, capture_output=True, encoding="utf-8", check=False).stdout


def validator(name):
    schema = json.loads(gen(f"schema {name}"))
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("record", "convert -"),
        ("record", "fix -"),
        ("fix-result", "fix -"),
        ("check-row", "check - --cross-check"),
        ("count-row", "count - --pip-grids"),
        ("grade-row", "grade -"),
        ("explain-row", "explain -"),
        ("hint-row", "explain - --moves"),
        ("verify-row", "verify -"),
        ("uniqueness-row", "analyze uniqueness pipes --sizes 3 --samples 20"),
    ],
)
def test_rows_meet_their_schema(name, command):
    puzzles = gen("pipes --size 5 --grid cube --walls 0.2 -d hard --seed 1 -f jsonl")
    puzzles += gen("pips -d easy,hard -n 2 --distinct --from 2027-01-01 --seed 1 -f jsonl")
    lines = gen(f"{command} -f jsonl", puzzles + AMBIGUOUS + UNSOLVABLE).splitlines()
    checker = validator(name)
    assert lines and not checker.is_valid({"name": 1})
    for line in lines:
        checker.validate(json.loads(line))


def test_the_schema_of_options_takes_what_the_package_takes():
    checker = validator("pips-options")
    good = {"dominoes": 4, "max_size": [6, 5], "set": 9, "clues": "sum", "seed": "7"}
    checker.validate(good)
    pipsmith.pips(**good)
    for bad in [{"set": 7}, {"raw": "yes"}, {"difficulty": ["harder"]}, {"count": -1}]:
        assert not checker.is_valid(bad)
        with pytest.raises(pipsmith.Error) as caught:
            pipsmith.pips(**bad)
        assert [caught.value.option] == list(bad)


@pytest.mark.parametrize("job", ["check", "count", "explain", "verify", "fix"])
def test_a_job_takes_the_options_of_its_type_and_lists_them_in_its_help(job):
    method = getattr(pipsmith.Puzzle(AMBIGUOUS), job)
    with pytest.raises(pipsmith.Error) as caught:
        method(no_such_option=1)
    taken = set(caught.value.reason.split("there are ")[1].split(", ")) - {"alternatives"}
    assert taken == set(getattr(_schema, f"{job.title()}Options").__annotations__)
    assert all(f"\n{option}: " in method.__doc__ for option in taken)
