"""What the lab asks of users' code between searches. A child process works it out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.explanation import static_score
from search.process.child import borrowed_child
from search.process.pacing import paced
from search.usercode.errors import blamed, finite
from search.usercode.isolation import waited_for
from search.usercode.loading import contents, load_code
from search.usercode.players.roles import Role, role_of

T = TypeVar("T")


def in_a_child(file: Path, board: Board, function: Callable[..., T], *arguments: Any) -> T:
    """Call something that runs `file`, and the rules of the game that `board` is of."""

    def work() -> T:
        with borrowed_child(file, board.game.file) as child:
            return child.call(function, *arguments, blame=file)

    return waited_for(file, work)


def role_in(engine: Engine, game: str) -> Role:
    settings = engine.settings
    path = Path(settings.code) if settings.code else None
    file = waited_for(path, partial(contents, path)) if path else None
    return role_of(settings, engine.weights(game), file)


def evaluating_file(engine: Engine, board: Board) -> Path | None:
    """The file whose `evaluate` takes the place of the engine's weights, if one does."""
    game = board.game
    if engine.settings.code and role_in(engine, game.name) == "evaluate":
        return Path(engine.settings.code)
    return game.file if game.evaluate and not engine.weights(game.name).uses_code else None


def static_scores(boards: Sequence[Board], engine: Engine) -> list[float]:
    """The engine's evaluation of each, for its side to move. A finished game gets 0."""
    if not boards:
        return []
    weights = engine.weights(boards[0].game.name)
    if file := evaluating_file(engine, boards[0]):
        return in_a_child(file, boards[0], _evaluated, file, boards)

    def weighed() -> list[float]:
        return [0.0 if it.outcome else static_score(it, weights) for it in paced(boards)]

    used = [weights.own[name].file() for name in weights.used_own()]
    return waited_for(used[0], weighed) if used else weighed()


def _evaluated(file: Path, boards: Sequence[Board]) -> list[float]:
    evaluate: Any = load_code(file).evaluate
    with blamed(evaluate):
        return [0.0 if it.outcome else round(finite(evaluate(it), evaluate), 2) for it in boards]


def sides_in(root: Board, plies: list[int], moves: list[int]) -> list[bool]:
    """For each node of a recorded tree, whether the root's side is to move there."""
    if not root.game.file:
        return [it % 2 == 0 for it in plies]
    if root.game.is_remote:
        return in_a_child(root.game.file, root, sides_in, root, plies, moves)
    line, sides = [root], []
    for ply, move in zip(plies, moves, strict=True):
        board = line[ply - 1]
        board.legal_moves()  # A user's game knows a move's text once it has listed it.
        line[ply:] = [board.play(board.line([move])[0])]
        sides.append(line[ply].turn == root.turn)
    return sides
