"""Tells a title or a remark between two records from the first line of a game."""

import re

from search.games.checkers.pdn.tokens import LOOSE_FEN, TAGS, Token, scan

FIRST_MOVE = re.compile(r"(?:0?9|1[012]) ?[-xX–] ?1[3-6]|[a-h][36]", re.IGNORECASE)
FIRST_NUMBER = re.compile(r"\s*0?1 ?[.)](?! ?[.…])")
RESULT_IN_WORDS = re.compile(r"(?:drawn?|(?:black|red|white) w(?:ins?|on))[.\s]*", re.IGNORECASE)
OPENING_PLIES = 3
"""An opening is named by this many moves."""
LOOKAHEAD = 1000

_LINE = re.compile(r'.(?:(?!\[\w+ *")[^\r\n{]){0,1000}+(?![^\r\n{\[])')


def is_first_number(token: Token) -> bool:
    return token.kind == "number" and bool(FIRST_NUMBER.fullmatch(token.text))


def title_at(text: str, first: Token) -> Token | None:
    """The line that begins with `first`, if it could not be a game."""
    line = None if first.kind in TAGS else _LINE.match(text, first.start)
    if not line or _could_be_game(line[0], text[line.end() : line.end() + LOOKAHEAD]):
        return None
    return Token("title", line[0].strip(), *line.span(), first.line)


def may_be_opening(text: str, title: Token) -> bool:
    """Whether a title has a set-up, or ends in first moves that the next game does not repeat."""
    if title.kind != "title" or title.text.startswith(tuple("#%;")):
        return False
    if LOOSE_FEN.search(title.text):
        return True
    tokens = list(scan(title.text))
    moves = [it.text for it in tokens if it.kind == "move"]
    if not (moves and tokens[-1].kind == "move" and FIRST_MOVE.match(moves[0])):
        return False
    return not _is_repeated(moves, text[title.end : title.end + LOOKAHEAD])


def _is_repeated(moves: list[str], below: str) -> bool:
    played = (it.text for it in scan(below) if it.kind == "move")
    return all(it == next(played, "") for it in moves)


def _could_be_game(line: str, below: str) -> bool:
    """`Season 23-24` could not: it has words, and its one move cannot begin a game."""
    tokens = list(scan(line))
    kinds, moves = [it.kind for it in tokens], [it.text for it in tokens if it.kind == "move"]
    if "setup" in kinds or FIRST_NUMBER.fullmatch(line):
        return True
    if "words" not in kinds:
        return bool(moves) or kinds.count("number") > 1
    if len(moves) < 2 and not any(map(FIRST_MOVE.match, moves)):
        return False
    ending = kinds[len(kinds) - kinds[::-1].index("move") :]
    is_numbered = any(map(is_first_number, tokens[: kinds.index("move")]))
    has_result = {"result", "star"} & {*ending} or RESULT_IN_WORDS.fullmatch(tokens[-1].text)
    if is_numbered or has_result:
        return True
    return not _only_mentions(moves, kinds[0] == "words" and "words" in ending, below)


def _only_mentions(moves: list[str], is_sentence: bool, below: str) -> bool:
    """Whether a line with words, and no number or result, names an opening, a move or some days."""
    telling = (*TAGS, "setup", "move", "number", "result", "star")
    after = next((it for it in scan(below) if it.kind in telling), None)
    is_repeated = _is_repeated(moves, below)
    if after and (after.kind in (*TAGS, "setup") or is_first_number(after)):
        return len(moves) <= OPENING_PLIES or is_repeated
    if is_repeated and below.lstrip().startswith(moves[0]):
        return True
    if len(moves) == 1:
        return is_sentence or not after
    return is_sentence and not after and len(moves) <= OPENING_PLIES
