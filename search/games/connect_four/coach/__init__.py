"""What the coach knows of Connect Four."""

from search.coach.coaching import Coaching
from search.games.connect_four.coach import sentences
from search.games.connect_four.coach.aims import aims
from search.games.connect_four.coach.tactics import TACTICS

COACHING = Coaching(
    tactic=TACTICS.tactic,
    aims=aims,
    mistake=TACTICS.mistake,
    combination=TACTICS.combination,
    move=sentences.MOVE,
    types=sentences.TYPES,
    features=sentences.FEATURES,
    review_nodes=2_000_000_000,  # More than the solver ever needs, so that a review is exact.
    draw_margin=31,
    result_scale=93,
)
