"""What the coach knows of Connect Four: tactics, mistakes and puzzles."""

from search.coach.coaching import Coaching
from search.games.connect_four.coach import sentences, tactics

COACHING = Coaching(
    tactic=tactics.tactic,
    mistake=tactics.mistake,
    combination=tactics.combination,
    move=sentences.MOVE,
    types=sentences.TYPES,
    features=sentences.FEATURES,
    review_nodes=2_000_000_000,  # More than the solver ever needs, so that a review is exact.
    draw_margin=31,
    result_scale=93,
)
