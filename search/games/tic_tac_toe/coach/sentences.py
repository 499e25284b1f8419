"""The sentences of tic-tac-toe. `search/coach/sentences.py` says how to read them."""

from search.coach.coaching import Kind
from search.coach.sentences import counted


class Tactic(Kind):
    WIN = "Completes three {line:line}"
    BLOCK = "Blocks {rival:player}'s two {line:line}"
    BLOCK_IN_VAIN = "{block}, but {rival:player} can win in {win:move}"
    BLOCK_WITH_THREAT = "{block}, with a threat in {win:move}"
    BLOCK_WITH_TRAP = "Blocks {rival:player}'s two and {trap:clause}"
    FORK = "Makes {count:spelled} threats at once, in cells {wins:list}"
    THREAT = "Threatens three {line:line}"
    PREVENTION = "Stops {rival:player} from making two threats at once"


class Combination(Kind):
    FORK = "{count:spelled} threats at once, made by {first:move}"


_LINES = (
    *(f"on the {it} row" for it in ("top", "middle", "bottom")),
    *(f"in the {it} column" for it in ("left", "middle", "right")),
    *["on a diagonal"] * 2,
)
MOVE = "cell {}"
TYPES = {"line": lambda number: _LINES[number]}
FEATURES = {
    "center": ("the center", "no center"),
    "corners": counted("corners"),
    "threats": counted("threats"),
}
