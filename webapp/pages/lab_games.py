"""The lab's views of a game's position: the search tree, Monte Carlo rollouts and comparisons."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from flask import Blueprint, abort, render_template
from pydantic import Field

from search import Board, Engine, IllegalMoveError, SettingError
from search.algorithms.registry import ALGORITHMS, ALPHABETA, MCTS, MINIMAX, MonteCarlo
from search.common.pacing import paced
from search.core.game import GAMES
from search.core.position import MAX_MOVES, legal_moves
from search.core.scores import MAX_PLY
from search.engine.explanation import static_score
from search.engine.info import Candidate
from search.evaluation.weights import presets
from search.lab.comparison import effort_by_depth, line_ends
from search.lab.recording import RecordingEngine
from search.lab.rollouts import replay_rollout
from search.records import read_moves
from webapp.engines import make_engine
from webapp.errors import Payload
from webapp.frames import Json, frame
from webapp.pages.common import body, choose, choose_from_thread, game_json, game_or_404, slowly
from webapp.services import services
from webapp.threads import off_loop
from webapp.visitors import shelf

blueprint = Blueprint("lab", __name__)

VIEWS = {"tree": "Search tree", "mcts": "Monte Carlo", "compare": "Side by side"}
MAX_NODES = 40_000_000
MAX_COMPARED_DEPTH = 12
MAX_PATHS = 200


class Question(Payload):
    position: str = ""
    moves: str
    settings: dict[str, str]


class Branches(Question):
    paths: Annotated[
        list[Annotated[list[str], Field(max_length=MAX_PLY)]], Field(max_length=MAX_PATHS)
    ]


@blueprint.get("/lab")
@blueprint.get("/lab/")
def index() -> str:
    return render_template("lab/index.html", views=VIEWS, horizon_example=_horizon_example())


@blueprint.get("/lab/<name>/<view>")
def view(name: str, view: str) -> str:
    game = game_or_404(name)
    if view not in VIEWS:
        abort(404)
    saved = off_loop(shelf().weight_sets.weights, game.name)
    return render_template(
        f"lab/{view}.html",
        game=game,
        view=view,
        views=VIEWS,
        horizon_example=_horizon_example(),
        textbook=[(it.name, it.title) for it in (ALPHABETA, MINIMAX)],
        guides=[
            (it.name, "The network" if "network" in it.settings else "Random games")
            for it in ALGORITHMS.values()
            if isinstance(it, MonteCarlo) and (game.senses or "network" not in it.settings)
        ],
        data={"game": game_json(game)},
        preset_names=list(presets(game.name)),
        saved_names=[it.name for it in saved],
    )


def _horizon_example() -> str:
    games = (it for it in GAMES.values() if it.horizon_example)
    return next((f"/lab/{it.name}/compare?{it.horizon_example}" for it in games), "")


def _read(name: str, question: Question, **fixed: Any) -> tuple[Board, Engine]:
    game = game_or_404(name).name
    board = off_loop(read_moves, game, question.position, question.moves)
    return board, off_loop(
        make_engine, question.settings | fixed, game, shelf().weight_sets.weights
    )


def _depth_first(name: str, question: Question, **fixed: Any) -> tuple[Board, Engine]:
    board, engine = _read(name, question, nodes=MAX_NODES, time=None, **fixed)
    if engine.settings.depth is None or not engine.settings.traits.is_textbook:
        raise SettingError("This view needs a depth, and minimax or alphabeta as its algorithm.")
    return board, engine


@blueprint.post("/api/lab/<name>/tree")
def tree(name: str) -> Json:
    board, engine = _depth_first(name, body(Question))
    recorder = RecordingEngine(**engine.settings.given())
    info = choose(recorder, board)
    if info.nodes == MAX_NODES:
        recorder = RecordingEngine(**engine.settings.given() | {"depth": info.depth})
        info = choose(recorder, board)

    def read_out() -> Json:
        trace, moves = recorder.trace(info)
        # A move can have more bits than a JavaScript number does.
        return trace.to_json() | {"moves": ["", *map(str, moves)], "info": info.to_dict()}

    prunes = engine.settings.traits is not MINIMAX
    return slowly(read_out) | {"root": _node(board, board, engine), "prunes": prunes}


@blueprint.post("/api/lab/<name>/branches")
def branches(name: str) -> Json:
    """All the children of some nodes of a tree, pruned ones too. A path is a list of move codes."""
    question = body(Branches)
    root, engine = _depth_first(name, question)

    def children(board: Board) -> dict[str, Board]:
        codes = [] if board.outcome else legal_moves(board.state)
        return {str(code): board.play(board.line([code])[0]) for code in codes}

    def describe(path: list[str]) -> list[Json]:
        board = root
        for code in path:
            if code not in map(str, [] if board.outcome else legal_moves(board.state)):
                raise IllegalMoveError("That line is not in this tree.")
            board = board.play(board.line([int(code)])[0])
        return [{"code": code} | _node(root, it, engine) for code, it in children(board).items()]

    return {"branches": slowly(lambda: [describe(path) for path in paced(question.paths)])}


def _node(root: Board, board: Board, engine: Engine) -> Json:
    static = static_score(board, engine.weights(board.game.name)) * (
        1 if board.turn == root.turn else -1
    )
    return {
        "move": board.last_move,
        "pieces": board.game.notation.pieces(board.state),
        "turn": board.turn,
        "static": None if board.outcome else static + 0.0,
    }


@blueprint.post("/api/lab/<name>/moves")
def every_move(name: str) -> Json:
    """Each move's exact score and line, with the features at the end of that line."""
    board, engine = _depth_first(name, body(Question), lines=MAX_MOVES, algorithm=ALPHABETA.name)
    info, weights = choose(engine, board), engine.weights(board.game.name)
    found = info.candidates
    if info.proven == "draw":
        prover = Engine(**engine.settings.given() | {"lines": 1})
        found = [_with_any_draw_proven(board, prover, it) for it in found]
    ends = slowly(lambda: [line_ends(board, weights, it) for it in paced(found)])
    return {
        "depth": info.depth,
        "titles": {it.name: it.title for it in weights.features()},
        "candidates": [
            asdict(it) | {"end": frame(end["board"]), "features": end["features"]}
            for it, end in zip(found, ends, strict=True)
        ],
    }


def _with_any_draw_proven(board: Board, engine: Engine, candidate: Candidate) -> Candidate:
    """A search proves one drawing move. Another's score of 0 may be a draw, or only a guess."""
    after = board.play(candidate.move)
    if candidate.score == 0 and (after.outcome or choose(engine, after).proven == "draw"):
        return replace(candidate, proven="draw", score=None)
    return candidate


@blueprint.post("/api/lab/<name>/mcts")
def rollout(name: str) -> Json:
    question = body(Question)
    asked = ALGORITHMS.get(question.settings.get("algorithm", ""))
    algorithm = asked if isinstance(asked, MonteCarlo) else MCTS
    board, engine = _read(name, question, algorithm=algorithm.name, time=None, nodes=None)
    services().kernels.wait(engine, board)
    found = slowly(replay_rollout, board, engine)
    # A random game ignores repetition, so it is replayed on bare positions.
    state, notation, pictures = found.leaf.state, board.game.notation, []
    for move in found.playout:
        state = state.play(notation.read_move(state, move))
        pictures.append(notation.pieces(state))
    levels = [
        vars(it) | {"board": frame(it.board), "choices": [asdict(each) for each in it.choices]}
        for it in found.levels
    ]
    return vars(found) | {"levels": levels, "leaf": frame(found.leaf), "pictures": pictures}


@blueprint.post("/api/lab/<name>/compare")
def compare(name: str) -> Json:
    board, engine = _depth_first(name, body(Question))
    depth, weights = engine.settings.depth or 1, engine.weights(board.game.name)
    if depth > MAX_COMPARED_DEPTH:
        raise SettingError(f"depth may be at most {MAX_COMPARED_DEPTH} here.")

    def by_depth(quiescence: bool) -> list[Json]:
        settings = engine.settings.given() | {"quiescence": quiescence, "algorithm": ALPHABETA.name}
        infos = [
            choose(Engine(**settings | {"depth": plies}), board) for plies in range(1, depth + 1)
        ]
        return [
            it.to_dict() | {"end": frame(line_ends(board, weights, it.candidates[0])["board"])}
            for it in infos
        ]

    return {
        "root": frame(board),
        "with": by_depth(True),
        "without": by_depth(False),
        "effort": slowly(effort_by_depth, board, weights, depth, choose_from_thread),
    }
