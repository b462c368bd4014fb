"""Each environment, against its real library."""

import re
import runpy
from pathlib import Path
from typing import get_args

import gymnasium
import inspect_ai
import numpy as np
import pipsmith
import pipsmith.envs
import pytest
import reasoning_gym
from conftest import CHECKOUT
from gymnasium.utils.env_checker import check_env
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from pipsmith._schema import Grid
from pipsmith.envs.evals import puzzles
from pipsmith.envs.pips import DIRECTIONS
from reasoning_gym.factory import create_curriculum

ENVIRONMENTS = [("Pipes", {"size": 4, "grid": grid}) for grid in get_args(Grid)] + [
    ("Pipes", {"size": 5, "wrap": True, "walls": 0.1, "holes": 0.1}),
    ("Pips", {"difficulty": "easy"}),
]


@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_gymnasium_accepts_the_environment(name, options):
    check_env(gymnasium.make(f"pipsmith/{name}-v0", render_mode="ansi", **options).unwrapped)


@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_the_mask_allows_just_the_actions_that_change_the_position(name, options):
    env = gymnasium.make(f"pipsmith/{name}-v0", max_moves=60, **options)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    for nth in range(60):
        mask, before = info["action_mask"], env.unwrapped.game.answer()
        action = env.action_space.sample(mask if nth % 2 else None)
        observation, reward, is_won, is_cut_off, info = env.step(action)
        assert (env.unwrapped.game.answer() != before) == mask[action]
        assert observation in env.observation_space and (reward, is_won, is_cut_off) == (0, False, nth == 59)


def test_pipes_is_won_by_turning_each_tile_until_it_is_seen_to_be_right():
    env = gymnasium.make("pipsmith/Pipes-v0", size=5, grid="hexagonal", difficulty="medium")
    observation, _ = env.reset(seed=1)
    assert env.unwrapped.puzzle.solution is None
    rewards = []
    for index, wanted in enumerate(env.unwrapped.puzzle.solve().solution):
        while np.packbits(observation[divmod(index, 5)][0], bitorder="little")[0] != wanted:
            observation, reward, *_ = env.step(2 * index + index % 2)
            rewards.append(reward)
    assert sum(rewards) == rewards[-1] == 1
    assert [env.step(action)[1] for action in (0, 1)] == [0, 0]


def test_episodes_mix_a_list_of_levels_or_come_from_a_file(tmp_path):
    env = gymnasium.make("pipsmith/Pipes-v0", size=6, difficulty=["easy", "hard"]).unwrapped
    played = [(env.reset(seed=seed), env.puzzle)[1] for seed in range(12)]
    assert {puzzle.grade().level for puzzle in played} == {"easy", "hard"}
    pipsmith.save(played[:1], tmp_path / "one.jsonl")
    env = gymnasium.make("pipsmith/Pipes-v0", puzzles=tmp_path / "one.jsonl").unwrapped
    env.reset()
    assert env.puzzle.id == played[0].id
    with pytest.raises(pipsmith.Error, match="distinct"):
        gymnasium.make("pipsmith/Pipes-v0", distinct=True)


def test_a_dataset_leaves_out_copies_of_another():
    def ids(**options):
        dataset = reasoning_gym.create_dataset("pipsmith_pipes", min_side=3, max_side=3, size=8, **options)
        return {entry["metadata"]["canonical_id"] for entry in dataset}

    assert ids(seed=1) & ids(seed=2) and not ids(seed=1) & ids(seed=2, exclude=ids(seed=1))


def test_pips_is_won_from_a_list_and_renders():
    puzzle = pipsmith.pips(difficulty="easy", seed=1)
    env = gymnasium.make("pipsmith/Pips-v0", puzzles=[puzzle], render_mode="rgb_array")
    env.reset(seed=1)
    empty = env.render()
    for domino, (first, second) in enumerate(puzzle.solution):
        direction = DIRECTIONS.index((second[0] - first[0], second[1] - first[1]))
        observation, reward, *_ = env.step(
            np.ravel_multi_index((domino, *first, direction), env.unwrapped.shape)
        )
    assert reward == 1 and (observation["tray"] == -1).all()
    assert env.render().shape == empty.shape and (env.render() != empty).any()


@pytest.mark.parametrize("name", ["pipsmith_pipes", "pipsmith_pips"])
def test_reasoning_gym_scores_entries_at_each_step_of_the_curriculum(name):
    curriculum = create_curriculum(name)
    for step, level in enumerate(get_args(pipsmith.Level)):
        curriculum.set_global_level(step)
        config = curriculum.generate_configuration({"size": 2, "seed": 1})
        dataset = reasoning_gym.create_dataset(name, **vars(config))
        first, second = dataset
        assert first == dataset[0] and first["metadata"]["difficulty"]["difficulty"] == level
        replies = [first["answer"], f"<answer>{first['answer']}</answer>", second["answer"], None]
        assert [dataset.score_answer(reply, first) for reply in replies] == [1, 1, 0, 0]


def test_inspect_scores_strictly_and_reports_by_kind_and_level(tmp_path):
    task = puzzles(levels=["easy", "medium"], count=2)
    # Only Pips is answered in tags, as the prompt asks.
    replies = {
        sample.input: f"<answer>{sample.target}</answer>"
        if "pips" in sample.metadata["group"]
        else sample.target
        for sample in task.dataset
    }

    def reply(messages, *_):
        output = ModelOutput.from_content("mockllm", replies[messages[-1].text])
        output.usage = ModelUsage()
        return output

    [log] = inspect_ai.eval(
        task, get_model("mockllm/model", custom_outputs=reply), log_dir=str(tmp_path), display="none"
    )
    metrics = {
        name: metric.value for name, metric in log.results.scores[0].metrics.items() if name != "stderr"
    }
    assert metrics == {"accuracy": 0.5, "pipes easy": 0, "pipes medium": 0, "pips easy": 1, "pips medium": 1}


@pytest.mark.parametrize("page", ["games.md", "training.md"])
def test_the_examples_of_the_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs" / page).read_text(), re.DOTALL)
    assert examples
    for example in examples:
        Path("example.py").write_text(example)
        runpy.run_path("example.py")
