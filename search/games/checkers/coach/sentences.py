"""The sentences of checkers. `search/coach/sentences.py` says how to read them."""

from collections.abc import Callable

from search.coach.coaching import Kind
from search.coach.sentences import counted, spelled
from search.games.checkers.coach.exchanges import Captures


class Tactic(Kind):
    LAST_CAPTURE = "Takes {rival:player}'s last {count:piece or pieces}"
    BLOCKADE = "Leaves {rival:player} with no move"
    CAPTURE = "Takes {took:captures}"
    RECAPTURE = "Takes back {took:captures}"
    CROWNING_CAPTURE = "{capture} and crowns"
    OPEN_CAPTURE = "{capture}, with more captures to come"
    COSTLY_CAPTURE = "{capture}, at the cost of {gave:captures}"
    LONG_CAPTURE = "{capture}, then gives {gave:captures} for {took:captures}"
    SHOT = "Gives {gave:counted captures} to win {men:spelled}"
    SHOT_WITH_KINGS = "Gives {gave:counted captures} to win {took:captures}"
    OPEN_SHOT = "Sets off captures that win a piece"
    TRADE = "Trades {gave:captures} for {took:captures}"
    TRADE_WHILE_AHEAD = "{trade} while ahead"
    OPEN_TRADE = "Forces an exchange of pieces"
    CROWNING = "Crowns a king"
    SQUEEZE = "Wins a piece, whatever {rival:player} replies"
    ONLY_SAFE_MOVE = "Every other move loses a piece"
    ESCAPE = "Moves {piece:piece} out of danger"
    BLOCK = "Blocks {rival:player}'s jump over {piece:piece}"
    ATTACK = "Threatens to take {piece:piece}"


class Plan(Kind):
    GAIN = "Expects to win {count:pieces} within {plies:moves}"
    LOSS = "Expects to lose {count:pieces}, and sees nothing better"
    CROWNING = "Expects to crown this man within {plies:moves}"


class Mistake(Kind):
    GIVEAWAY = "Gives away {gave:captures}"
    BAD_TRADE = "Gives {gave:captures} for only {took:counted captures}"


class Combination(Kind):
    SHOT = "a {took:spelled}-for-{gave:spelled}, starting with {first}"
    FORK = "the fork {first}, which wins a piece"
    SQUEEZE = "{first}, which wins a piece whatever the reply"


class ShotPuzzle(Kind):
    TASK = "{solver:player} to move and win material"
    SLOWER_GAIN = "That is strong, but another wins material sooner"
    SMALLER_GAIN = "That keeps an edge, but another move gains more"
    # Each of these is the result of a refutation.
    NO_GAIN = "{solver:player} has won nothing"
    BEHIND = "{solver:player} is {count:spelled} {count:piece or pieces} down"
    AHEAD = "{solver:player} is {count:spelled} {count:piece or pieces} up, but has no real edge"


def _captures(it: Captures, one: str = "a") -> str:
    if it.pieces == 1:
        return f"{one} {'king' if it.kings else 'man'}"
    kind = "men" if not it.kings else "kings" if it.kings == it.pieces else "pieces"
    return f"{spelled(it.pieces)} {kind}"


TYPES: dict[str, Callable[..., str]] = {
    "captures": _captures,
    "counted captures": lambda it: _captures(it, "one"),
    "piece": lambda it: f"the {'king' if it[1] else 'man'} on {it[0]}",
    "piece or pieces": lambda count: "piece" if count == 1 else "pieces",
}
FEATURES = {
    "men": counted("pieces"),
    "kings": counted("kings"),
    "trade_down": ("a lead on an emptier board", "less of a lead"),
    "back_row": ("a fuller back row", "a thinner back row"),
    "bridge": ("the bridge", "no bridge"),
    "triangle": ("the triangle", "no triangle"),
    "center_men": counted("men in the center"),
    "center_kings": counted("kings in the center"),
    "edge_men": counted("men at the edge"),
    "edge_kings": counted("kings at the edge"),
    "early_advance": ("men further forward", "men further back"),
    "late_advance": ("men further forward", "men further back"),
    "mobility": counted("free pieces"),
    "safe_mobility": counted("safe moves"),
    "trapped_kings": counted("trapped kings"),
    "runaways": counted("runaway men"),
    "cramp": ("a cramping man", "no cramping man"),
    "dog_hole": ("a man in the dog hole", "no man in the dog hole"),
    "holes": counted("holes"),
    "imbalance": ("less balanced wings", "better balanced wings"),
    "opposition": ("the opposition", "no opposition"),
    "patterns": ("better patterns", "worse patterns"),
    "value_network": ("a better overall shape", "a worse overall shape"),
}
