"""The tests are for an installed wheel. GEN is the path of gen, whose output the package must match."""

import json
import os
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[3]


@pytest.fixture
def gen():
    def run(*words, stdin=""):
        program = os.environ.get("GEN", CHECKOUT / "target/debug/gen")
        command = [program, *map(str, words), "--format", "jsonl"]
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=False)
        assert done.stdout, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
