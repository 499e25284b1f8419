"""How each move ends with best play, as far as a solver, tables or a plain search can prove it."""

from dataclasses import replace

from search.algorithms.registry import ALPHABETA, BEST, Algorithm
from search.core.position import MAX_MOVES
from search.core.scores import DRAW
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Candidate, Info

_SIGNS = {"win": 1, "draw": DRAW, "loss": -1}


def prove_every_move(board: Board, nodes: int, choose: Choose) -> dict[str, Candidate]:
    """The moves that could be proven, by one search of `nodes` and as many more for the rest."""
    game, moves = board.game, board.legal_moves()
    algorithm = BEST if "solver" in game.parts or "tables" in game.parts else ALPHABETA
    settings = {"algorithm": algorithm.name, "weights": "hand-set", "seed": 0}
    nodes = game.affordable(nodes)
    info = choose(Engine(**settings, nodes=nodes, lines=MAX_MOVES), board)
    proofs = proofs_in(info, algorithm)

    # A search proves one drawing move at most, and may end once it knows the best and the worst.
    share = Engine(**settings, nodes=max(nodes // len(moves), 1))
    for move in (it for it in moves if it not in proofs):
        after = board.play(move)
        if after.outcome and after.outcome.winner is None:
            proofs[move] = Candidate.proving([move], DRAW, None, "exact")
        elif info.proven and not after.outcome and (rest := choose(share, after)).proven:
            line, sign = proofs_in(rest, algorithm)[rest.move], _SIGNS[rest.proven]
            sign *= 1 if after.turn == board.turn else -1
            plies = line.plies and line.plies + 1
            proofs[move] = Candidate.proving([move, *line.pv], sign, plies, "exact")
    return proofs


def proofs_in(info: Info, algorithm: Algorithm) -> dict[str, Candidate]:
    """The moves that a search proved, each with its length only if no win is shorter."""

    def proof(it: Candidate) -> Candidate:
        # Quiescence can find a long win while a shorter one still lies past the depth limit.
        is_in_sight = algorithm.is_textbook and (it.plies or 0) - 2 <= info.depth
        is_shortest = is_in_sight or info.source != "search"
        pv = it.pv if it.bound in ("exact", None) else [it.move]
        return replace(it, pv=pv, plies=it.plies if is_shortest else None)

    return {it.move: proof(it) for it in info.candidates if it.proven}
