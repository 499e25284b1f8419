"""A list of moves, as people type it into an address or a command."""

import re

from search.games.registry import find_game

_NOT_MOVES = re.compile(r"(?<![\w-])(?:[0-9]+\.+|(?:1-0|0-1|1/2-1/2|\*)\s*$)")


def split_moves(game: str, text: str) -> list[str]:
    """Move numbers and a closing result are dropped. One-character moves need no separator."""
    bare = _NOT_MOVES.sub(" ", text)
    if find_game(game).arrange is None:
        return list(re.sub(r"[\s,;-]", "", bare))
    return re.sub(r"[,;]", " ", bare).split()
