"""Both puzzles as datasets of reasoning-gym, which importing this registers."""

from __future__ import annotations

import json
from dataclasses import dataclass
from random import Random
from typing import Any, get_args

from reasoning_gym.coaching import BaseCurriculum, RangeAttributeDefinition, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from .. import Level, Puzzle, pipes, pips
from .._bridge import refusal
from .._make import Exclusions, canonical_ids

_LEVELS = list(get_args(Level))


@dataclass
class _Config:
    difficulty: Level = "easy"
    seed: int | None = None
    #: The number of puzzles, as in every dataset of reasoning-gym.
    size: int = 500
    #: Puzzles of which to make no copy, such as a test set.
    exclude: Exclusions = ()

    def sizes(self) -> range:
        raise NotImplementedError

    def make(self, size: int, seed: int, exclude: list[str]) -> Puzzle:
        raise NotImplementedError

    def validate(self) -> None:
        if self.difficulty not in _LEVELS:
            raise refusal(f"use one of {', '.join(_LEVELS)}", option="difficulty")
        if not self.sizes():
            sizes = self.sizes()
            raise refusal(f"the least size, {sizes.start}, is above the greatest, {sizes.stop - 1}; set both")


@dataclass
class PipesConfig(_Config):
    """The options of `pipsmith_pipes`."""

    min_side: int = 5
    max_side: int = 6
    grid: Any = "square"
    wrap: bool = False

    def sizes(self) -> range:
        return range(self.min_side, self.max_side + 1)

    def make(self, size: int, seed: int, exclude: list[str]) -> Puzzle:
        return pipes(
            size=size, grid=self.grid, wrap=self.wrap, difficulty=self.difficulty, seed=seed, exclude=exclude
        )


@dataclass
class PipsConfig(_Config):
    """The options of `pipsmith_pips`."""

    min_dominoes: int = 6
    max_dominoes: int = 8

    def sizes(self) -> range:
        return range(self.min_dominoes, self.max_dominoes + 1)

    def make(self, size: int, seed: int, exclude: list[str]) -> Puzzle:
        return pips(dominoes=size, difficulty=self.difficulty, seed=seed, exclude=exclude)


class PuzzleDataset(ProceduralDataset):  # type: ignore[misc]
    """Prompts for unique puzzles. The metadata has no solution and no seed."""

    def __init__(self, config: _Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._excluded = canonical_ids(config.exclude, getattr(config, "wrap", False))

    def __getitem__(self, index: int) -> dict[str, Any]:
        # With `seed + index`, datasets whose seeds are near each other would share most of their puzzles.
        random = Random(f"{self.seed} {index}")
        size = random.choice(self.config.sizes())
        puzzle: Puzzle = self.config.make(size, random.getrandbits(64), self._excluded)
        metadata = {
            "source_dataset": f"pipsmith_{puzzle.kind}",
            "source_index": index,
            # As text, since records of several sizes would not fit one column of a table.
            "puzzle": json.dumps(puzzle.for_player().to_dict()),
            "canonical_id": puzzle.canonical_id(),
            "difficulty": {"difficulty": puzzle.level, "size": size},
        }
        return {"question": puzzle.prompt(), "answer": puzzle.prompt_answer(), "metadata": metadata}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """1 if a reply solves the puzzle. No score here is under 0, so partial credit would pay guesses."""
        return float(Puzzle(entry["metadata"]["puzzle"]).verify(answer).result == "solved")


class _Curriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self, config: type[_Config], size_name: str, sizes: list[int]) -> None:
        super().__init__(type(self).__name__, config)
        self._define_attributes(
            ScalarAttributeDefinition(name="difficulty", field_name="difficulty", levels=_LEVELS),
            RangeAttributeDefinition(
                name=size_name,
                lower_field_name=f"min_{size_name}",
                upper_field_name=f"max_{size_name}",
                levels=sizes,
            ),
        )


class PipesCurriculum(_Curriculum):
    """Its attributes are `difficulty` and `side`."""

    def __init__(self) -> None:
        super().__init__(PipesConfig, "side", [6, 7, 9, 12])


class PipsCurriculum(_Curriculum):
    """Its attributes are `difficulty` and `dominoes`."""

    def __init__(self) -> None:
        super().__init__(PipsConfig, "dominoes", [7, 9, 12, 16])


register_dataset("pipsmith_pipes", PuzzleDataset, PipesConfig, PipesCurriculum)
register_dataset("pipsmith_pips", PuzzleDataset, PipsConfig, PipsCurriculum)
