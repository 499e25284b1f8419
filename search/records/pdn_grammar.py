"""The grammar of Portable Draughts Notation, as real files have it."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken

from search.errors import InputError, quoted
from search.records.record import Line, Ply

MAX_NESTING = 40

# Every character belongs to some terminal, so that a fault stays within its own record.
_GRAMMAR = r"""
line: remarks ply*
ply: MOVE (MARK | COMMENT | PROSE | variation)*
remarks: (MARK | COMMENT | PROSE)*
variation: OPEN line CLOSE
outside: TAG | RESULT | NUMBER | OTHER_NOTATION | JUNK

TAG.9: /\[\s*\w+\s*(?:"(?:[^\n\]]|\](?![ \t]*(?:\[|\n|$)))*?"[ \t]*|[^\]\["\n]*)\]/
RESULT.8: /(?:1\/2 *- *1\/2|½ *- *½|[012] *- *0|0 *- *[12]|1 *- *1)(?![0-9])|\*/
MOVE.7: /[0-9]{1,2}(?:\s*[-xX×:–]\s*[0-9]{1,2}(?![0-9]))+/
NUMBER.6: /[0-9]{1,4}(?![0-9])(?:[ .…]*[.…])?|[.…]+/
OTHER_NOTATION.5: /[a-j][1-9]0?[-x:][a-j][1-9]/
COMMENT.4: /\{(?:[^}\n]|\n(?![ \t]*\[\w+\s*"))*\}?|[;%][^\n]*/
MARK.3: /[!?]+|\([!?]+\)|\$[0-9]{1,3}/
PROSE.2: /[^\W\d_](?:[^\d\[\]{}()*\n]|[0-9]++(?! ?[-x.\/]))*/
OPEN.1: "("
CLOSE.1: ")"
JUNK: /[^\s,]/
%ignore /[\s,\x1a\ufeff]+/
"""


class _Builder(Transformer[Token, Line]):
    def line(self, items: list[Any]) -> Line:
        return Line(items[1:], items[0])

    def remarks(self, tokens: list[Token]) -> str:
        return comment_text(tokens)

    def variation(self, items: list[Any]) -> Any:
        return items[1]

    def ply(self, items: list[Any]) -> Ply:
        if len(items) == 1:
            return Ply(str(items[0]))
        tokens = [it for it in items if isinstance(it, Token)]
        lines = [it for it in items if isinstance(it, Line)]
        # Brackets around words alone are a remark, not a variation.
        asides = [it.comment for it in lines if not it.plies]
        comment = " ".join(filter(None, [comment_text(tokens), *asides]))
        mark = " ".join(it.strip("()") for it in tokens if it.type == "MARK")
        return Ply(str(items[0]), mark, comment, [it for it in lines if it.plies])


def comment_text(tokens: list[Token]) -> str:
    """Line breaks and spacing in a comment carry no meaning."""
    texts = [
        it if it.type == "PROSE" else it[1:].removesuffix("}")
        for it in tokens
        if it.type in ("COMMENT", "PROSE")
    ]
    return " ".join(" ".join(texts).replace("}", ")").split())


@functools.cache
def _parser() -> Lark:
    return Lark(
        _GRAMMAR, parser="lalr", lexer="basic", start=["line", "outside"], transformer=_Builder()
    )


def tokens_of(text: str) -> Iterator[Token]:
    return _parser().lex(re.sub(r"\r\n?", "\n", text))


def parse_moves(tokens: list[Token]) -> Line:
    """The tree of one record's moves. They are not checked against the rules yet."""
    parser, depth, last = _parser().parse_interactive(start="line"), 0, "the start"
    for token in tokens:
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if token.type == "OTHER_NOTATION":
            raise InputError(f"{quoted(token)} is the notation of another kind of draughts.")
        if token.startswith("{") and not token.endswith("}"):
            raise InputError(f"the comment after {last} is never closed.")
        if depth > MAX_NESTING:
            raise InputError(f"variations may be nested at most {MAX_NESTING} deep.")
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            raise InputError(
                f"unexpected {quoted(token)} after {last}, on line {token.line}."
            ) from None
        last = token if token.type == "MOVE" else last
    if depth:
        raise InputError("a variation is never closed.")
    line: Line = parser.feed_eof()  # type: ignore[no-untyped-call]
    return line
