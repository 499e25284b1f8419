from search.coach.puzzles.puzzle import stock
from search.core.catalog import find_game

FIRST = next(iter(stock(find_game("connect-four"))))
BODIES = {"puzzles.step": {"id": FIRST, "round": 1, "played": [], "action": "hint", "move": "4"}}
