"""The sentences of Connect Four. Its commonest tactics are in `search/coach/placing.py`."""

from search.coach.coaching import Kind


class Tactic(Kind):
    STACK = "Stacks two threats in {column:move}"
    LATER_STACK = "Stacks two threats for later, on rows {row} and {above} of {column:move}"
    LATER_THREAT = "Makes a threat for later, on row {row} of {column:move}"
    LATER_THREATS = "Makes {count:spelled} threats for later, in {columns:all}"
    GOOD_THREAT = "{threat}: {row:parity} rows favor {mover:player}"
    OPEN_THREE = "Stops {rival:player} from making an open three {line}"
    STOPS_STACK = "Stops {rival:player} from stacking two threats in {column:move}"
    ONLY_SAFE_COLUMN = "In any other column, {rival:player} would win on top"


class Danger(Kind):
    STACK = "{rival:player} can stack two threats in {column:move}, with {reply:move}"


class Aim(Kind):
    KEEPS_OUT = "Keeps out of {columns:all}, where {rival:player} would win on top"
    AVOIDS_TRAP = "Avoids {columns:all}, which would allow a double threat"
    SAVES_THREAT = "Keeps its threat in {column:move}, by not playing under it"
    CENTER = "Takes the center, where the most lines cross"
    BRIEF_CENTER = "Takes the center"
    BUILDS = "Lines up two stones {line}, with room for four"
    BRIEF_BUILDS = "Lines up two stones {line}"
    BUILDS_MORE = "Builds {count:spelled} lines at once, each with two stones and room for four"
    BRIEF_BUILDS_MORE = "Builds {count:spelled} lines at once"
    SPOILS = "Gets in the way of {rival:player}'s two {line}"
    BRIEF_SPOILS = "Hinders {rival:player}'s two {line}"
    NEAR_CENTER = "Plays beside the center, where many lines cross"
    BRIEF_NEAR_CENTER = "Plays beside the center"
    OFFERS_NOTHING = "Waits: {columns:any} would let {rival:player} make a threat on top"
    OFF_CENTER = "Plays out wide, where few lines cross"
    WAITS = "Just waits: no four can still pass through this cell"


class Mistake(Kind):
    NO_BLOCK = "Leaves {rival:player}'s three {line} unblocked"
    NO_BLOCK_AT = "{fault}, so {win:move} wins at once"
    UNDER_THREAT = "Plays under {rival:player}'s winning cell in {column:move}"
    UNDER_OWN_THREAT = "Gives up its own threat on row {row} of {column:move}, by playing under it"


class Combination(Kind):
    STACK = "{winner:player}'s win by stacked threats in {column:move}, starting with {first:move}"
    RUN_OF_THREATS = "a winning run of {count:spelled} threats, starting with {first:move}"
    ZUGZWANG = (
        "{winner:player}'s slow win on row {row} of {column:move}, starting with {first:move}"
    )


class Line(Kind):
    COLUMN = "in {column:move}"
    ROW = "on row {row}"
    BOTTOM_ROW = "on the bottom row"
    DIAGONAL = "on a diagonal"


MOVE = "column {}"
TYPES = {"parity": lambda row: "odd" if row % 2 else "even"}
FEATURES = {
    "center": "the center",
    "near_center": "the columns beside the center",
    "twos": "open twos",
    "threats": "making threats",
}
