"""The sentences of Connect Four. `search/coach/sentences.py` says how to read them."""

from search.coach.coaching import Kind
from search.coach.sentences import counted


class Tactic(Kind):
    WIN = "Completes four {line}"
    BLOCK = "Blocks {rival:player}'s three {line}"
    BLOCK_IN_VAIN = "{block}, but {rival:player} can win in {win:move}"
    BLOCK_WITH_THREAT = "{block}, with a threat in {win:move}"
    BLOCK_WITH_TRAP = "Blocks {rival:player}'s three and {trap:clause}"
    FORK = "Makes {count:spelled} threats at once, in columns {wins:list}"
    STACK = "Stacks two threats in column {column}"
    THREAT = "Threatens four {line}"
    PREVENTION = "Stops {rival:player} from making two threats at once"
    LATER_THREAT = "Makes a threat for later, at row {row} of column {column}"


class Mistake(Kind):
    NO_BLOCK = "Leaves {rival:player}'s three {line} unblocked"
    UNDER_THREAT = "Plays under {rival:player}'s winning cell in column {column}"
    UNDER_OWN_THREAT = "Gives up the {row:parity} threat in column {column}, by playing under it"


class Combination(Kind):
    FORK = "{count:spelled} threats at once, made by {first:move}"
    STACK = "two stacked threats in column {column}"
    RUN_OF_THREATS = "a winning run of threats, starting with {first:move}"
    ZUGZWANG = "a win by the {row:parity} threat in column {column}"
    LATER_ZUGZWANG = (
        "a forced win, whose best line ends with an {row:parity} threat in column {column}"
    )
    LATER_FORK = "a forced win, whose best line ends with a double threat"


class Line(Kind):
    COLUMN = "in column {column}"
    ROW = "on row {row}"
    BOTTOM_ROW = "on the bottom row"
    DIAGONAL = "on a diagonal"


MOVE = "column {}"
TYPES = {"parity": lambda row: "odd" if row % 2 else "even"}
FEATURES = {
    "center": counted("center stones"),
    "near_center": counted("stones beside the center"),
    "open_lines": counted("possible fours"),
    "twos": counted("open twos"),
    "threats": counted("threats"),
    "parity_threats": counted("threats on the right rows"),
    "stacked_threats": counted("stacked threats"),
    "undercut_threats": counted("undercut threats"),
    "deciding_threat": ("the deciding threat", "no deciding threat"),
    "parity_stones": counted("stones on the right rows"),
    "middle_rows": counted("stones in the middle rows"),
    "patient_line": ("a four to wait for", "no four to wait for"),
    "red_odd_threat": ("an odd threat", "no odd threat"),
    "yellow_threats": counted("threats"),
}
