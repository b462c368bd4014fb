"""Runs gen, which must be on the PATH, and loads its CSV."""

import io
import shlex
import subprocess

import pandas as pd


def gen(arguments: str) -> pd.DataFrame:
    """The table that `gen ARGUMENTS` writes."""
    command = ["gen", *shlex.split(arguments), "--format", "csv"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return pd.read_csv(io.StringIO(done.stdout))
