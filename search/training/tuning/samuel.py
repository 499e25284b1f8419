"""Samuel's learner (1959): make the static value of a position agree with what search finds.

X learns as it plays. Y stays frozen for the game, and takes X's weights when X wins.
"""

from functools import partial
from random import Random

from search.training.tuning.optimizer import Details, Optimizer, Options, option
from search.training.tuning.space import Point, Space


class SamuelOptions(Options):
    rate: float = option(0.004, "How far each move corrects the weights at first.", 1e-6, 1)
    games: int = option(100, "Games in each iteration.", 1, 5000)


def learn(
    x: Point, y: Point, rate: float, seeds: list[int], space: Space
) -> tuple[Point, Point, float]:
    """Play a game for each seed. Returns X, Y and X's share of the points."""
    points = 0.0
    for seed in seeds:
        game = space.episode(x, y, seed)
        try:
            features, td_error = next(game)
            while True:
                x = [w + rate * td_error * it for w, it in zip(x, features, strict=True)]
                features, td_error = game.send(x)
        except StopIteration as end:
            points += end.value
            y = x if end.value == 1 else y
    return x, y, points / len(seeds)


class Samuel(Optimizer[SamuelOptions]):
    title = "Samuel's learner"
    summary = "Corrects its weights after every move, toward the value that its search backed up."
    options_type = SamuelOptions
    usual_iterations = 40

    def begin(self) -> None:
        self.x = self.best

    def step(self, iteration: int, rng: Random) -> Details:
        seeds = [rng.getrandbits(60) for _ in range(self._options.games)]
        task = partial(learn, self.x, self.best, self._options.rate / iteration**0.5, seeds)
        self.x, self.best, share = self._problem.on_worker(task, len(seeds))
        return {"X against Y": share}
