"""The sentences of tic-tac-toe. Those of its tactics are in `search/coach/placing.py`."""

from search.coach.coaching import Kind


class Aim(Kind):
    CENTER = "Takes the center, where four lines cross"
    CORNER = "Takes a corner, where three lines cross"
    SIDE = "Takes a side, where only two lines cross"


class Line(Kind):
    NUMBERED = "{number:line}"


_LINES = (
    *(f"on the {it} row" for it in ("top", "middle", "bottom")),
    *(f"in the {it} column" for it in ("left", "middle", "right")),
    *["on a diagonal"] * 2,
)
MOVE = "cell {}"
TYPES = {"line": lambda number: _LINES[number]}
FEATURES = {"center": "the center", "corners": "the corners"}
