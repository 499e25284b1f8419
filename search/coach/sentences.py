"""The sentence for each kind of reason. A game's own kinds are in its `coach/sentences.py`.

`{plies:moves}` is the argument `plies`, of the type `moves`. `_types` words each type, and an
argument may also be another reason. A sentence names the players, and has no final full stop.
"""

from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any

from search.coach.coaching import Kind, Reason, coaching
from search.coach.lines import Advantage
from search.core.game import Game

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class MoveReason(Kind):
    """Why an engine made its move, or gave it as a hint."""

    ONLY_MOVE = "The only move"
    ONLY_MOVE_TACTIC = "The only move: {tactic:clause}"
    DRAWS = "Draws: {rule}"
    ENDS_GAME = "Ends the game: {rule}"
    OVERLOOKS_WIN = "Overlooks that {rival:player} can now win with {reply:move}"
    # What the search proved.
    TACTIC_WINS = "{tactic}; {mover:player} wins by force"
    TACTIC_WINS_SOON = "{tactic}; {mover:player} wins{plies:within more}"
    TACTIC_LOSES = "{tactic}; {mover:player} is lost against best play"
    WINS = "Forces a win{plies:within more}"
    ONLY_WIN = "Forces a win{plies:within more}, as no other move can"
    LOST = "Every move loses against best play"
    HOLDS_OUT = "Every move loses; this one holds out longest, for {plies:length}"
    HOLDS_DRAW = "Holds the draw; no move can force a win"
    ONLY_DRAW = "The only move that holds the draw"
    AVOIDS_LOSSES = "Holds the draw, where {count:other moves} would lose"
    AVOIDS_SOME_LOSSES = "Holds the draw, where at least {count:other moves} would lose"
    OTHERS_LOSE = "Every other move loses by force"
    DRAWS_AT_LEAST = "Makes sure of a draw at least"
    # What the evaluation preferred.
    TIED = "At this depth it sees nothing to choose between this and {other:move}"
    PREFERRED = "Preferred to {other:move}, as it promises {gains:advantages}"
    BEST_LINE = "Best at depth {depth}; its line promises {gains:advantages}"
    BEST_SCORE = "No other move scored higher at depth {depth}"
    NOISE_BREAKS_TIE = "A close call with {other:move}, tipped by its deliberate misjudgment"
    NOISE_HIDES_GAINS = "Misjudges on purpose: {other:move} promises {gains:advantages}"
    NOISE_DECIDES = "Misjudges on purpose: its weights prefer {other:move}"
    # What the rollouts preferred.
    ROLLOUTS = "Got {share:percent} of the {rollouts:count} rollouts"
    WIN_RATE = "{rollouts}, and scored {chance:percent} in them"
    NARROW_LEAD = "{rollouts}, just ahead of {other:move}"
    NETWORK_AGREES = "{rollouts}, and was the network's first choice"
    NETWORK_DISAGREES = "{rollouts}, though the network liked {other:move}"
    TOO_FEW_ROLLOUTS = "Had too few rollouts to compare the moves"
    # No search of Plyglass's chose the move.
    NO_TIME = "Had no time to search, and took the first legal move"
    STOPPED = "Was stopped before it had chosen, so the first legal move was taken"
    RANDOM = "Drawn at random from the {count} legal moves"
    USER_CODE = "Chosen by the code in {file}"


class ThreatReason(Kind):
    WIN = "{rival:player} threatens to win with {moves:and also}"
    LATER_WIN = "{rival:player} threatens to win in {plies:turns}, starting with {moves:and also}"
    GAIN = "{rival:player} threatens to win {count:pieces} with {moves:and also}"
    BRIEF_GAIN = "{rival:player} threatens {moves:list}, though its gain would not last"


class MistakeReason(Kind):
    """What is wrong with a move that a review flagged."""

    DRAWS_AT_ONCE = "Draws at once: {rule}"
    LOSES_AT_ONCE = "Loses at once: {rule}"
    ALLOWS_WIN = "Lets {rival:player} win at once, with {reply:move}"
    MISSES_WIN = "Misses a win at once, with {best:move}"
    ALLOWS = "Allows {combination}"
    MISSES = "Misses {combination}"
    ALLOWS_FORCED_WIN = "Lets {rival:player} force a win{plies:within}"
    MISSES_FORCED_WIN = "Passes up {best:move}, which forces a win{plies:within}"
    LOSES_PIECES = "Loses {count:pieces} within {plies:moves}, in the best line found"
    MISSES_PIECES = "Passes up {best}, whose line wins {count:pieces} within {plies:moves}"
    WORSE_LINE = "Falls short of {best:move}, whose line ends with {gains:advantages}"
    WORSE_SCORE = "Falls short of {best:move}, by the search's scores"
    STORED = "{sentence}"  # A stored review holds its reasons in words.


class PuzzleReason(Kind):
    """A puzzle's task, and why a try is not right."""

    WIN_IN = "{solver:player} to move and win in {plies:turns}"
    WIN = "{solver:player} to win: it takes {plies:moves}"
    DO_BETTER = "{solver:player} to move: do better than {played:move}"
    DRAWS = "That is a draw: {rule}"
    DRAW_IS_NEAR = "A draw by rule is too near for that. Make progress"
    SLOWER_WIN = "That wins too, in {plies:moves}. Win in {fewest:moves}"
    REFUTED = "{rival:player} answers with {reply:move}, and {result}"
    # Each of these is such a result.
    REPLY_DRAWS = "holds the draw"
    REPLY_WINS = "wins"
    REPLY_WINS_AT_ONCE = "wins at once"
    REPLY_WINS_SOON = "wins in {plies:moves}"
    BETTER_MOVE_MISSED = "{solver:player} has let a better move go"


def words(reason: Reason, game: Game[Any]) -> str:
    text, types = "", _types(game)
    for literal, name, type_name, _ in Formatter().parse(reason.kind.value):
        value = reason.arguments[name] if name else ""
        value = words(value, game) if isinstance(value, Reason) else value
        text += literal + (types[type_name](value) if type_name else str(value))
    return text


def _types(game: Game[Any]) -> dict[str, Callable[..., str]]:
    return {
        "player": lambda seat: game.players[seat],
        "move": coaching(game).move.format,
        "list": listed,
        "and also": lambda it: f"{it[0]}, and also {listed(it[1:])}" if it[1:] else it[0],
        "count": "{:,}".format,
        "spelled": spelled,
        "pieces": lambda count: "a piece" if count == 1 else f"{spelled(count)} pieces",
        "other moves": lambda count: f"{spelled(count)} other move{'s' * (count > 1)}",
        "percent": lambda share: "over 99%" if 0.995 <= share < 1 else f"{share:.0%}",
        "turns": lambda plies: str((plies + 1) // 2),
        "moves": in_moves,
        "length": lambda plies: how_long(game, plies),
        "within": lambda plies: f" within {how_long(game, plies)}" if plies else "",
        "within more": lambda plies: f" within {how_long(game, plies, 'more ')}" if plies else "",
        "clause": lambda sentence: sentence[0].lower() + sentence[1:],
        "advantages": lambda gains: _advantages(game, gains),
        **coaching(game).types,
    }


def _advantages(game: Game[Any], gains: Sequence[Advantage]) -> str:
    """The opponent's come first, so that its name cannot be read as covering the mover's."""

    def phrase(it: Advantage) -> str:
        plain = f"more of “{it.feature.title}”", f"less of “{it.feature.title}”"
        return coaching(game).features.get(it.feature.name, plain)[not it.is_more]

    clauses = []
    for rival in (0, 1, None):
        if clause := " and ".join(dict.fromkeys(phrase(it) for it in gains if it.rival == rival)):
            clauses.append(clause if rival is None else f"{clause} for {game.players[rival]}")
    return ", and ".join(clauses)


def counted(things: str) -> tuple[str, str]:
    return f"more {things}", f"fewer {things}"


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def listed(items: Sequence[object]) -> str:
    """`2`, `2 and 5`, or `2, 5 and 6`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def in_moves(plies: int, more: str = "") -> str:
    """The turns that the side to move has in so many plies."""
    return f"1 {more}move" if plies <= 2 else f"{(plies + 1) // 2:,} {more}moves"


def how_long(game: Game[Any], plies: int, more: str = "") -> str:
    """In a user's game the turns need not alternate, so its plies are left as they are."""
    if game.is_builtin:
        return in_moves(plies, more)
    return f"1 {more}ply" if plies == 1 else f"{plies:,} {more}plies"
