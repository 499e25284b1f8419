"""Reads the side to move from the text beside a diagram."""

import re
from collections.abc import Sequence

from search.core.errors import InvalidTextError, quoted

STATEMENT = re.compile(
    r"\b(?!side )(\w{1,9})\)?(?: to (?:move|play)|'s (?:turn|move))"
    r"|\b(black|white) (?:moves|plays)(?: first| next)?(?=[ .!]*(?:[\r\n]|\Z))"
    r"""|(?<!last.)(?<!previous.)(?:turn|to[ _-]?(?:move|play))(?: ?[:=] ?|['"]: ?['"])(\w+)""",
    re.IGNORECASE,
)
_HINT = re.compile(
    r"""(?<![a-z])(?:turn(?!['"]: ?0\b)|move[drs]?|plays?|player|next|after)(?![a-z])"""
    r"""|(?:side|colou?r|active|current|stm)['"]? ?[:=]|['"]: ?['"][wo]['"]|^ *[wo]\s*$""",
    re.IGNORECASE | re.MULTILINE,
)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def read_turn(
    text: str, sides: tuple[str, str], players: Sequence[str], is_needed: bool
) -> int | None:
    """Where pieces are only placed, their count shows the side to move, so no word is needed."""
    seats = set()
    for name in map("".join, STATEMENT.findall(text)):
        spellings = [it.lower() for it in players], sides, ("x", "o")
        if names := next((it for it in spellings if name.lower() in it), None):
            seats.add(names.index(name.lower()))
        elif is_needed:
            raise InvalidTextError(
                f"The diagram gives the move to {quoted(name)}; write {' or '.join(players)}."
            )
    if is_needed and len(seats) > 1:
        raise InvalidTextError("The diagram gives the move to both sides; keep only one.")
    if is_needed and not seats and (hint := _hint(text, players)):
        raise InvalidTextError(
            f"{quoted(hint)} may tell whose move it is, but is not understood."
            f" Add the line '{players[0]} to move' or '{players[1]} to move'."
        )
    return seats.pop() if len(seats) == 1 else None


def _hint(text: str, players: Sequence[str]) -> str:
    """Words that may give the move to the second player. Labels and legends name both players."""
    text = _CAMEL_CASE.sub("_", text)
    found = _HINT.search(text)
    if not found and players[0].lower() not in text.lower():
        found = re.search(rf"{players[1]}(?! \(o\) has won)", text, re.IGNORECASE)
    if not found:
        return ""
    before = re.split(r"[\r\n,{]", text[: found.start()])[-1]
    return (before + re.split(r"[\r\n,}]", text[found.start() :])[0]).strip()
