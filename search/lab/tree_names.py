"""Finds the names in a typed tree, and leaves its brackets and numbers where they were.

A name stands before its node, as in `A[B[3, 5], c=2]` and in JSON, or first inside it, as in
`(A (B 3 5))` and `['A', ['B', 3, 5]]`.
"""

import re
from typing import NamedTuple

MAX_NAME = 24

_OPENERS, _CLOSERS = "[({<⟨", "])}>⟩"
_QUOTES = "\"'“”\u2018’"
_QUOTED = rf"[{_QUOTES}](?P<quoted>[^{_QUOTES}\n]{{1,{MAX_NAME}}})[{_QUOTES}]"
_BARE = rf"(?<![\w.])(?P<bare>[^\W\d]\w{{0,{MAX_NAME - 1}}}+)(?!\w)"
_TOKEN = re.compile(
    rf"[{re.escape(_OPENERS + _CLOSERS)}]"
    rf"|(?:{_QUOTED}|{_BARE})(?P<gap>\s*+(?P<mark>[:=,]?+)\s*+)(?=.)"
)
_NODE = re.compile(r"[-−+.0-9\[({<⟨]")
_NUMBERS_IN_WORDS = {"inf", "infinity", "nan"}


class Names(NamedTuple):
    """Each is by the place in `text` of a node's first character."""

    text: str
    """With spaces for the names. A word that names nothing is left, to be refused as a leaf."""
    before: dict[int, str]
    inside: dict[int, str]


def find_names(text: str) -> Names:
    characters, before, inside = list(text), {}, {}
    lists: list[tuple[int, list[re.Match[str]]]] = [(-1, [])]
    closed = []
    for token in _TOKEN.finditer(text):
        if token[0] in _OPENERS:
            lists.append((token.start(), []))
        elif token[0] in _CLOSERS:
            closed += [lists.pop()] if lists[1:] else []
        elif (token["bare"] or "").lower() not in _NUMBERS_IN_WORDS:
            lists[-1][1].append(token)

    # `[x, 3]` is a slip of the hand, unless the root shows that names come first in this tree.
    has_heads = False
    for opened, tokens in sorted(lists + closed, key=lambda it: it[0]):
        for token in tokens:
            following = text[token.end()]
            is_marked = token["mark"] in (":", "=")
            is_first = token is tokens[0] and not text[opened + 1 : token.start()].strip()
            is_attached = following in _OPENERS and not token["mark"]
            stands_apart = token["gap"] and not (is_attached and (tokens[1:] or opened in before))
            is_head = opened >= 0 and is_first and stands_apart and not is_marked
            is_no_slip = has_heads or token["quoted"] or following in _OPENERS
            if is_head and is_no_slip and following not in _CLOSERS:
                inside[opened], has_heads = token["quoted"] or token["bare"], True
            elif (is_marked or is_attached) and _NODE.match(following):
                before[token.end()] = token["quoted"] or token["bare"]
            else:
                continue
            characters[token.start() : token.end()] = re.sub(r"[^\n]", " ", token[0])
    return Names("".join(characters), before, inside)
