"""Splits a PDN file into records, and replays each one under the rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lark import Token

from search.errors import AmbiguousMoveError, InputError, quoted
from search.games.checkers import notation
from search.games.checkers.position import CheckersPosition
from search.records.pdn_grammar import parse_moves, tokens_of
from search.records.record import UNFINISHED, Line, Reading, Record

MAX_ROUTES_IN_DOUBT = 64

_KNOWN_TAGS = (
    "Event Site Date Round Black White Result FEN SetUp GameType"
    " BlackElo WhiteElo PlyCount TimeControl BoardOrientation"
)
_SPELLING = {name.lower(): name for name in _KNOWN_TAGS.split()}
_RESULTS = {
    "1-0": "1-0",
    "2-0": "1-0",
    "0-1": "0-1",
    "0-2": "0-1",
    "1/2-1/2": "1/2-1/2",
    "½-½": "1/2-1/2",
    "1-1": "1/2-1/2",
}
_FIRST_LINE_OF_A_GAME = re.compile(
    r'(?:^|(?<=\r))[ \t]*(?:\[\s*\w+\s*"|(?:1[ .)]*)?[0-9]{1,2} ?[-xX] ?[0-9]{1,2}\b|\{)',
    re.MULTILINE,
)
_OTHER_KIND = "This is another kind of draughts than English checkers"


@dataclass
class _Chunk:
    tags: list[tuple[str, str]] = field(default_factory=list)
    body: list[Token] = field(default_factory=list)
    result: str | None = None
    number: int = 0
    """The last move number."""
    end: int = 0

    @property
    def is_game(self) -> bool:
        return bool(self.tags) or any(
            it.type not in ("COMMENT", "PROSE", "JUNK") for it in self.body
        )


def read_pdn(text: str) -> Iterator[Reading]:
    # Whatever stands above the first game is a title. Its lines are blanked, to keep the count.
    if first := _FIRST_LINE_OF_A_GAME.search(text):
        text = re.sub(r"[^\r\n]", "", text[: first.start()]) + text[first.start() :]
    for number, chunk in enumerate(_games(text), 1):
        try:
            yield Reading(number, chunk.end / len(text), _record(chunk))
        except InputError as error:
            event = dict(chunk.tags).get("Event")
            name = f"Game {number} ({quoted(event)})" if event else f"Game {number}"
            yield Reading(number, chunk.end / len(text), None, f"{name}: {error}")


def _games(text: str) -> Iterator[_Chunk]:
    """A comment in braces between two games belongs to the one before."""
    held: _Chunk | None = None
    for chunk in _chunks(text):
        if chunk.is_game:
            yield from filter(None, [held])
            held = chunk
        elif held:
            held.body += [it for it in chunk.body if it.startswith("{")]
    yield from filter(None, [held])


def _chunks(text: str) -> Iterator[_Chunk]:
    """A record ends at its result or, lacking one, where the next one's tags begin."""
    chunk, depth, previous = _Chunk(), 0, Token("", "", 0, 0)
    for token in tokens_of(text):
        is_apart = (token.line or 0) > (previous.line or 0) + 1
        if token.type == "NUMBER" and depth == 0 and (digits := token.strip(" .…")):
            # Numbering that begins again is the only sign of a new game with no tags.
            if (
                token.strip() == "1."
                and chunk.body
                and (chunk.number > 1 or (chunk.number and is_apart and not chunk.tags))
            ):
                yield chunk
                chunk = _Chunk()
            chunk.number = int(digits)
        if token.type == "NUMBER" and len(token) > 2 and token.isdigit():
            chunk.body.append(token.update(type="JUNK"))  # More likely a move that lost its dash.
        elif token.type == "TAG":
            name, value = _tag(token)
            is_second_header = (
                chunk.tags[:1] and name == chunk.tags[0][0] and (name == "FEN" or is_apart)
            )
            has_moves = any(it.type == "MOVE" for it in chunk.body)
            if (
                has_moves
                or (chunk.body and not chunk.tags)
                or (is_second_header and _is_whole(chunk))
            ):
                yield chunk
                chunk, depth = _Chunk(), 0
            chunk.tags.append((name, value))
        elif token.type == "RESULT" and depth <= 0:
            chunk.result = str(token)
            yield chunk
            chunk, depth = _Chunk(), 0
        elif token.type not in ("NUMBER", "RESULT") and not (
            token == ")" and previous.type == "NUMBER" and depth == 0
        ):
            depth += (token.type == "OPEN") - (token.type == "CLOSE")
            chunk.body.append(token)
        previous, chunk.end = token, token.end_pos or 0
    yield chunk


def _is_whole(chunk: _Chunk) -> bool:
    return any(name in ("FEN", "Result") for name, _ in chunk.tags)


def _tag(token: str) -> tuple[str, str]:
    name, value = re.split(r"(?<=\w)\b", token[1:-1].strip(), maxsplit=1)
    value = re.sub(r'\\(["\\])', r"\1", re.sub(r'^"|"$', "", value.strip()))
    return _SPELLING.get(name.lower(), name[0].upper() + name[1:]), value.strip()


def _record(chunk: _Chunk) -> Record:
    named = dict(chunk.tags)
    if (kind := named.get("GameType", "").split(",")[0].strip()) not in ("", "21"):
        raise InputError(f"{_OTHER_KIND}: its GameType is {quoted(kind)}, not 21.")
    moves = " ".join(it for it in chunk.body if it.type == "MOVE")
    if len(set(re.findall(r"\b(?:3[3-9]|4[0-9]|50)\b", f"{moves} {named.get('FEN', '')}"))) > 1:
        raise InputError(f"{_OTHER_KIND}: it has squares above 32.")
    position, start = notation.read_position(named.get("FEN", ""))
    line = parse_moves(chunk.body)
    _replay(line, position, 0, "")
    stated = ("".join(it.split()) for it in (chunk.result or "", named.get("Result", "")))
    result = next((_RESULTS[it] for it in stated if it in _RESULTS), UNFINISHED)
    tags = [it for it in chunk.tags if it[0] not in ("FEN", "SetUp", "GameType", "Result")]
    return Record("checkers", start, line, result, tags)


def _replay(line: Line, start: CheckersPosition, plies_before: int, place: str) -> None:
    """Check each move and write it out in full. The draw rules are claims, and are not applied.

    A short capture may fit two routes. Both are followed, until a later move rules one out.
    """
    trails: list[list[tuple[CheckersPosition, int]]] = [[(start, 0)]]
    doubt = ""
    for number, ply in enumerate(line.plies, plies_before + 1):
        longer, refusal = [], None
        for trail in trails:
            position = trail[-1][0]
            try:
                options = [notation.read_move(position, ply.move)]
            except AmbiguousMoveError as error:
                options, doubt = (
                    notation.fitting_moves(position, ply.move),
                    f"ply {number}{place}: {error}",
                )
            except InputError as error:
                options, refusal = [], error
            for branch, move in zip(
                [*(trail.copy() for _ in options[1:]), trail], options, strict=False
            ):
                branch.append((position.play(move), move))
                longer.append(branch)
        if not longer:
            raise InputError(f"ply {number}{place}: {refusal}")
        trails = longer if len(longer) == 1 else list({it[-1][0]: it for it in longer}.values())
        if len(trails) > MAX_ROUTES_IN_DOUBT:
            break
    if len(trails) > 1:
        raise InputError(doubt)

    for index, ply in enumerate(line.plies):
        position = trails[0][index][0]
        ply.move = notation.write_move(position, trails[0][index + 1][1])
        for variation in ply.variations:
            _replay(variation, position, plies_before + index, " of a variation")
