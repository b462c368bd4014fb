"""Environments for training and evaluation. Each needs its own extra of the package.

Importing this registers `pipsmith/Pipes-v0` and `pipsmith/Pips-v0` with Gymnasium, and the datasets
`pipsmith_pipes` and `pipsmith_pips` with reasoning-gym, as far as those are installed. The task for
Inspect is in `pipsmith.envs.evals`.
"""

from importlib import import_module
from importlib.util import find_spec

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register("pipsmith/Pipes-v0", "pipsmith.envs.pipes:PipesEnv")
    gymnasium.register("pipsmith/Pips-v0", "pipsmith.envs.pips:PipsEnv")

if find_spec("reasoning_gym"):
    import_module(".reasoning", __name__)
