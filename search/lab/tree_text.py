"""Reads a tree written as nested lists."""

import re

from search.core.errors import InputError, InvalidTextError, quoted
from search.lab.textbook import Named, NestedTree
from search.lab.tree_names import Names, find_names
from search.notation.numbers import read_number

MAX_LENGTH = 100_000
MAX_LEAVES = 10_000
MAX_NESTING = 50
MAX_VALUE = 10**9

_CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">", "⟨": "⟩"}
_WORD = r"[^\s\[\](){}<>⟨⟩;%s]+|[\[\](){}<>⟨⟩]"
_DOUBTFUL_COMMA = re.compile(
    r"[0-9],[0-9]++ +[-−+]?[0-9]|[0-9] +[-−+]?[0-9]++,[0-9]"  # 1,5 2
    r"|[0-9],[0-9]++, +[-−+]?[0-9]++,[0-9]"  # 1,5, 2,5
    r"|[0-9],0[0-9]"  # 1,000
)
_THOUSANDS_COMMA = re.compile(r"[0-9],[0-9]{3}, |, [-−+]?[0-9]{1,3},[0-9]{3}(?![0-9])")  # 1,500, 2
_SEPARATING_COMMA = re.compile(r"[0-9],(?![0-9]{3}(?![0-9]))[-−+]?[0-9]")
_THOUSANDS_SPACE = re.compile(r"[0-9](?:[ \xa0]0[0-9]{2}|[\u2009\u202f][0-9]{3})(?![0-9])")
_MISSING_LEAF = re.compile(
    r"(?<=[0-9\])}>⟩])([,;]) *+\1++ *+[-−+]?[0-9\[({<⟨]|(?<=[\[({<⟨])\s*+[,;]"
)
_CHANGE = (
    "the separator changes here, which could be the start of another node;"
    " put brackets round each node, and one kind of separator between its leaves"
)


def read_tree(text: str) -> NestedTree:
    """Any kind of bracket will do. Between numbers, so will commas, semicolons or spaces."""
    if len(text) > MAX_LENGTH:
        raise InvalidTextError(f"A tree may be at most {MAX_LENGTH:,} characters long.")
    names = find_names(text.removeprefix("\ufeff").replace("–", "-"))
    text = names.text
    has_decimal_commas = bool(re.search(r"[0-9]\s*;\s*[-−+]?[0-9]", text))
    _check_separators(text, has_decimal_commas)

    open_lists: list[tuple[list[NestedTree], int]] = [([], 0)]
    leaves = leaf_end = 0
    separator = ""
    for match in re.finditer(_WORD % ("" if has_decimal_commas else ","), text):
        word, place = match[0].strip(","), match.start()
        if word in _CLOSERS or word in _CLOSERS.values():
            leaf_end, separator = 0, ""
        if word in _CLOSERS:
            open_lists.append(([], place))
            if len(open_lists) > MAX_NESTING + 1:
                raise _fault(text, place, f"a tree may be at most {MAX_NESTING} levels deep")
        elif word in _CLOSERS.values():
            children, opened = open_lists.pop()
            if not open_lists:
                raise _fault(text, place, f"{quoted(word)} does not fit, as nothing is open")
            if (closer := _CLOSERS[text[opened]]) != word:
                reason = f"{quoted(word)} does not fit, as {quoted(closer)} was expected"
                raise _fault(text, place, reason)
            if not children:
                raise _fault(text, opened, "this list is empty")
            open_lists[-1][0].append(_list(children, opened, names))
        elif word:
            begins = text.index(word, place)
            if leaf_end:
                earlier, separator = separator, _separator(text[leaf_end:begins])
                if earlier not in ("", separator):
                    raise _fault(text, leaf_end, _CHANGE)
            leaf_end = begins + len(word)
            leaf, name = _leaf(text, place, word, has_decimal_commas), names.before.get(begins)
            open_lists[-1][0].append(Named(name, leaf) if name else leaf)
            if (leaves := leaves + 1) > MAX_LEAVES:
                raise _fault(text, place, f"a tree may have at most {MAX_LEAVES:,} leaves")

    top, opened = open_lists[-1]
    if len(open_lists) > 1:
        raise _fault(text, opened, f"this {quoted(text[opened])} is never closed")
    if not top:
        raise InvalidTextError("The tree is empty. Write it like [[3, 5], [2, 9]].")
    return top if len(top) > 1 else top[0]


def _list(children: list[NestedTree], opened: int, names: Names) -> NestedTree:
    name, (first, *others) = names.before.get(opened) or names.inside.get(opened), children
    if not (name or others) and isinstance(first, Named) and names.text[opened] == "{":
        return first  # In `{"A": [3, 5]}`, the braces are no node.
    if name and opened in names.inside and not others and isinstance(first, int | float):
        return Named(name, first)  # `('D', 3)` is a leaf.
    return Named(name, children) if name else children


def _check_separators(text: str, has_decimal_commas: bool) -> None:
    doubtful = _DOUBTFUL_COMMA.search(text)
    if not (doubtful or _SEPARATING_COMMA.search(text)):
        doubtful = _THOUSANDS_COMMA.search(text)
    if doubtful and not has_decimal_commas:
        reason = "this comma could be a decimal one or mark thousands; write 1.5, 1500, or 1, 5"
        raise _fault(text, doubtful.start(), reason)
    if space := _THOUSANDS_SPACE.search(text):
        raise _fault(text, space.start(), "this space could be a mark of thousands; write 1000")
    if gap := _MISSING_LEAF.search(text):
        raise _fault(text, gap.start(), "a leaf is missing beside this separator")


def _separator(gap: str) -> str:
    """What parts two leaves. A line may wrap after a comma or a semicolon."""
    return next((it for it in ";,\n\r" if it in gap), " ")


def _leaf(text: str, place: int, word: str, has_decimal_commas: bool) -> float:
    try:
        number = read_number(word, has_decimal_commas)
        if abs(number) > MAX_VALUE:
            raise InputError(f"must be within ±{MAX_VALUE:,}")
    except InputError as error:
        raise _fault(text, place, f"a leaf {error}") from None
    return int(number) if number % 1 == 0 else float(number)


def _fault(text: str, place: int, reason: str) -> InvalidTextError:
    line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
    return InvalidTextError(f"Line {line}, column {column}: {reason}.")
