"""What "Why not mine?" shows, whether a form described the search or a game kept it."""

from dataclasses import asdict, dataclass, field

from search import Board, Engine, Info
from search.algorithms.registry import ALPHABETA, Algorithm
from search.coach.scores import Score, percent
from search.coach.why_not import Findings, about_averages, has_averages, why_not
from search.engine.info import Candidate
from search.lab.other_moves import USER_EVALUATION, Breakdown, line_end, score_every_move
from search.lab.proofs import proofs_in, prove_every_move
from search.process.pacing import paced
from webapp.frames import Json, frame
from webapp.pages.common import choose_from_thread
from webapp.pages.lab.answers import MAX_NODES, lead_of, weights_in_use

PROVING_NODES = 2_000_000


@dataclass(frozen=True)
class Searched:
    """A search by Plyglass's own code, with the files as they still are."""

    info: Info
    traits: Algorithm
    engine: Engine
    """It judges as that search did, and looks as far."""


@dataclass(frozen=True)
class _View:
    """What the engine makes of each move."""

    lines: dict[str, Candidate] = field(default_factory=dict)
    leads: dict[str, Score] = field(default_factory=dict)
    proofs: dict[str, Candidate] = field(default_factory=dict)
    breakdowns: dict[str, Breakdown] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    depth: int = 0
    about_figures: str = ""


def has_scores(info: Info) -> bool:
    return info.source == "search" and not info.rollouts and bool(info.candidates)


def other_moves_json(board: Board, chosen: str, searched: Searched | None) -> Json:
    """For each move, the line to show, what is proven of it, and why it was not `chosen`."""
    view = _view_of(board, searched) if searched else _View()
    nodes = MAX_NODES if searched and searched.info.source != "search" else PROVING_NODES
    proofs = view.proofs | prove_every_move(board, nodes, choose_from_thread)
    # Scores did not decide a search that saw to the end, so there a proof takes their place.
    is_proven = searched and searched.info.proven
    settled = proofs if is_proven else view.proofs
    estimates = {move: it for move, it in view.lines.items() if move not in settled}
    noiseless = {move: it.noiseless for move, it in view.breakdowns.items() if it.noiseless}
    averages = view.leads if searched and has_averages(searched.traits) else {}
    ties = searched.info.ties if searched else []
    found = Findings(board, chosen, proofs, estimates, noiseless, view.depth, averages, ties)

    def line_json(move: str) -> Json:
        line = estimates.get(move) or proofs.get(move) or Candidate(move=move, pv=[move])
        answer, breakdown = why_not(found, move), view.breakdowns.get(move)
        if view.about_figures and (move in estimates or chosen in estimates):
            answer.notes.append(view.about_figures)
        parts = ("features", "misjudgment", "rest") if breakdown else ()
        return asdict(line) | {
            "lead": view.leads[move].to_json() if move in estimates.keys() & view.leads else None,
            "end": frame(line_end(board, line)),
            "proof": asdict(proofs[move]) if move in proofs else None,
            "answer": None if move == chosen else answer._asdict(),
            **{name: getattr(breakdown, name) for name in parts},
        }

    return {"titles": view.titles, "candidates": list(map(line_json, paced(board.legal_moves())))}


def _view_of(board: Board, searched: Searched) -> _View:
    info, engine = searched.info, searched.engine
    lines, proofs = {it.move: it for it in info.candidates}, proofs_in(info, searched.traits)
    if info.rollouts:
        leads = {move: percent(it.chance or 0) for move, it in lines.items() if it.visits}
        return _View(lines, leads, proofs)
    if not has_scores(info):
        return _View(proofs=proofs)
    if has_averages(searched.traits):
        shares, words = about_averages(board, engine.settings, info)
        return _View(lines, shares or _leads(board, engine, lines), proofs, about_figures=words)
    return _view_by_new_search(board, searched, proofs)


def _view_by_new_search(board: Board, searched: Searched, proofs: dict[str, Candidate]) -> _View:
    """A search that cuts has only bounds for the moves that it turned down."""
    engine, is_textbook = searched.engine, searched.traits.is_textbook
    if is_textbook:
        engine = Engine(**engine.settings.given() | {"algorithm": ALPHABETA.name})
    info, breakdowns = score_every_move(board, engine, choose_from_thread)
    lines, weights = {it.move: it for it in info.candidates}, weights_in_use(engine, board)
    leads, by_move = _leads(board, engine, lines), {it.candidate.move: it for it in breakdowns}
    titles = {USER_EVALUATION: "Your evaluate, at the line's end"}
    if weights:
        titles = {it.name: it.title for it in weights.features()}
    is_same = is_textbook and info.depth == searched.info.depth
    note = f"The scores are from a new search of every move, to depth {info.depth}."
    proofs = proofs | proofs_in(info, searched.traits)
    return _View(lines, leads, proofs, by_move, titles, info.depth, "" if is_same else note)


def _leads(board: Board, engine: Engine, lines: dict[str, Candidate]) -> dict[str, Score]:
    weights = weights_in_use(engine, board)
    return {
        move: lead_of(it.score, board, weights)
        for move, it in lines.items()
        if it.score is not None
    }
