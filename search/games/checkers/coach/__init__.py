"""What the coach knows of checkers: tactics, mistakes, openings and puzzles."""

from search.coach.coaching import Coaching
from search.games.checkers.coach import openings, sentences, tactics

COACHING = Coaching(
    tactic=tactics.tactic,
    plan=tactics.plan,
    mistake=tactics.mistake,
    combination=tactics.combination,
    opening=openings.opening,
    types=sentences.TYPES,
    features=sentences.FEATURES,
    upgrades={"kings": "men"},
    unit="men",
    material={"men": 100, "kings": 100},
    draw_margin=46,
    result_scale=19,
)
HORIZON_EXAMPLE = "position=B:W22,24,27:B8,11,16&depth=2&weights=material"
