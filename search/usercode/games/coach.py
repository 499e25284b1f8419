"""What the coach knows of a user's game."""

from search.coach.coaching import Coaching
from search.usercode.games.game import STRONG_NODES

# A bare move would get a capital to begin a sentence.
COACHING = Coaching(move="move {}", review_nodes=STRONG_NODES)
