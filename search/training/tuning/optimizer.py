"""What the six optimizers share. They move the points of `space.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from search.core.errors import InputError, SettingError, quoted, suggestion
from search.notation.numbers import read_number
from search.training.tuning.game_problem import GameProblem
from search.training.tuning.space import Point

Details = dict[str, float]
"""Figures of one iteration that are particular to a method, for its plot."""


def option(default: Any, meaning: str, low: float | None = None, high: float | None = None) -> Any:
    return Field(default, description=meaning, ge=low, le=high)


class Options(BaseModel):
    """A method's own settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        values = {}
        for key, value in given.items():
            name = key.strip().lower().replace("-", "_")
            if name not in cls.model_fields:
                hint = suggestion(key, cls.model_fields)
                raise SettingError(f"This method has no setting {quoted(key)}. {hint}")
            is_word = isinstance(cls.model_fields[name].default, str)
            try:
                values[name] = str(value).strip().lower() if is_word else float(read_number(value))
            except InputError as error:
                raise SettingError(f"{name} {error}.") from None
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            raise SettingError(f"{first['loc'][0]}: {first['msg']}.") from None

    def check_together(self) -> None:
        """Refuse settings that are each in range, but leave the method nothing to do."""


MethodOptions = TypeVar("MethodOptions", bound=Options)


class Optimizer(ABC, Generic[MethodOptions]):
    """Its whole state is in attributes that JSON can hold, so that a run can be resumed."""

    title: ClassVar[str]
    summary: ClassVar[str]
    options_type: ClassVar[type[Options]]
    usual_iterations: ClassVar[int]
    normalizes: ClassVar[bool] = True
    """Whether nothing else holds the scale, so that points have to be kept at one length."""

    best: Point
    """The answer so far."""

    def __init__(self, problem: GameProblem, options: MethodOptions, iterations: int) -> None:
        self._problem, self._options, self._iterations = problem, options, iterations
        self.best = problem.start
        self.begin()

    def begin(self) -> None:
        """Set up any state beside `best`."""

    @abstractmethod
    def step(self, iteration: int, rng: Random) -> Details:
        """Do iteration 1, 2, 3, …, taking everything random from `rng`."""

    def state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def restore(self, state: Mapping[str, Any]) -> None:
        vars(self).update({name: state[name] for name in self.state()})

    def nudged(self, point: Point, size: float, rng: Random) -> Point:
        return self._problem.normalized([x + rng.gauss(0, size) for x in point])

    def beats(self, challenger: Point, holder: Point, pairs: int, rng: Random) -> bool:
        """By a match of its own: the best of many noisy scores is too high to be believed."""
        return self._problem.scores([(challenger, holder)], pairs, rng.getrandbits(60))[0] > 0.5


def average(points: Sequence[Point]) -> Point:
    return [sum(values) / len(points) for values in zip(*points, strict=True)]
