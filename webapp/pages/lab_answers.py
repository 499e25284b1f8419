"""What the lab sends about a search, whether a form described it or a game kept it."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from search import Board, Engine, IllegalMoveError, Info, Weights
from search.algorithms.registry import ALPHABETA, MINIMAX
from search.coach.verdict import lead_in_words
from search.common.pacing import paced
from search.core.position import legal_moves
from search.core.scores import MAX_PLY
from search.engine.explanation import static_score
from search.engine.info import Candidate
from search.lab.other_moves import account_for_every_move
from search.lab.recording import RecordingEngine
from search.lab.rollouts import Rollout
from webapp.frames import Json, frame
from webapp.pages.common import choose_from_thread

MAX_NODES = 40_000_000
MAX_PATHS = 200

Paths = Annotated[
    list[Annotated[list[str], Field(max_length=MAX_PLY)]], Field(max_length=MAX_PATHS)
]
"""Each is a list of move codes, from the root."""


def with_lead(found: Info | Candidate, board: Board, weights: Weights) -> Json:
    """Its fields, and its score in a unit that people know."""
    lead = None if found.score is None else lead_in_words(board.game.name, found.score, weights)
    return asdict(found) | {"lead": lead}


def tree_json(board: Board, recorder: RecordingEngine, info: Info) -> Json:
    (trace, moves), traits = recorder.trace(info), recorder.settings.traits
    weights, code = recorder.weights(board.game.name), _code(board, info.move)
    into = enumerate(zip(moves, trace.visits[1:], strict=True), 1)
    return trace.to_json() | {
        # A move can have more bits than a JavaScript number does.
        "moves": ["", *map(str, moves)],
        "chosen": max(node for node, (move, it) in into if it.ply == 1 and move == code),
        "info": with_lead(info, board, weights),
        "root": _node(board, board, weights),
        "prunes": traits is not MINIMAX,
        "is_selective": not traits.is_textbook,
    }


def _code(board: Board, move: str) -> int:
    return board.game.notation.read_move(board.inner, move)


def branches_json(root: Board, weights: Weights, paths: list[list[str]]) -> Json:
    """All the children of some nodes of a tree, pruned ones too."""

    def moves_of(board: Board) -> dict[str, int]:
        return {} if board.outcome else {str(it): it for it in legal_moves(board.inner)}

    def describe(path: list[str]) -> list[Json]:
        board = root
        for code in path:
            if code not in moves_of(board):
                raise IllegalMoveError("That line is not in this tree.")
            board = board.play(board.line([int(code)])[0])
        return [
            {"code": code} | _node(root, board.play(board.line([move])[0]), weights)
            for code, move in moves_of(board).items()
        ]

    return {"branches": [describe(path) for path in paced(paths)]}


def _node(root: Board, board: Board, weights: Weights) -> Json:
    static = static_score(board, weights) * (1 if board.turn == root.turn else -1)
    return {
        "move": board.last_move,
        "pieces": board.game.notation.pieces(board.inner),
        "turn": board.turn,
        "static": None if board.outcome else static + 0.0,
    }


def every_move_json(board: Board, engine: Engine) -> Json:
    """A textbook search would give these very scores. A selective one is only searched anew."""
    is_textbook, weights = engine.settings.traits.is_textbook, engine.weights(board.game.name)
    if is_textbook:
        engine = Engine(**engine.settings.given() | {"algorithm": ALPHABETA.name})
    depth, accounts = account_for_every_move(board, engine, choose_from_thread)
    return {
        "depth": depth,
        "is_new_search": not is_textbook or depth != engine.settings.depth,
        "titles": {it.name: it.title for it in weights.features()},
        "candidates": [
            with_lead(it.candidate, board, weights)
            | {"end": frame(it.end), "features": it.features, "rest": it.rest}
            | {"misjudgment": it.misjudgment, "noiseless": it.noiseless and asdict(it.noiseless)}
            for it in accounts
        ],
    }


def rollout_json(found: Rollout) -> Json:
    # A random game ignores repetition, so it is replayed on bare positions.
    state, notation, pictures = found.leaf.inner, found.leaf.game.notation, []
    for move in found.playout:
        state = state.play(notation.read_move(state, move))
        pictures.append(notation.pieces(state))
    levels = [
        vars(it) | {"board": frame(it.board), "choices": [asdict(each) for each in it.choices]}
        for it in found.levels
    ]
    return vars(found) | {"levels": levels, "leaf": frame(found.leaf), "pictures": pictures}
