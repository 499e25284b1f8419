"""Finds the line and the reason in the pages that Numba writes when it cannot compile."""

import os
import re
from collections.abc import Collection

_PLACE = re.compile(r"(?:Raised from|(?:typing of|lowering|defined).* at) (.+) \((\d+)\)$", re.M)
_SHOWN_PLACE = re.compile(r'^File "(.+)", line (\d+):$', re.M)
_STATEMENTS = {"IMPORT_NAME": "an import inside a function", "STORE_GLOBAL": "changing a global"}
_REASONS = {
    r"Untyped global name '(\w+)'": "it cannot use {}, only numbers, tables and functions",
    r"Unknown attribute '(\w+)'": ".{} is not supported here",
    r"unsupported NumPy function 'numpy\.([\w.]+)'": "np.{} is not supported",
    r"Cannot unify .* for '([A-Za-z_]\w*)": "{} must always hold the same kind of value",
    r"Can't unify return type": "it must always return the same kind of value",
    r">>> _whole\(": "it must return a whole number",
    r">>> (?:static_)?setitem\((?:table|lookup|readonly)": "a global table cannot be changed",
    r"'NoneType' object has no attribute 'args'": "a global table cannot be changed",
    r">>> _(?:picked|put)\(": "this kind of index is not supported",
    r">>> exception_match\(": "an except that names an error is not supported",
    r"DictType\[undefined": "a dict that begins empty is not supported; use a list or an array",
    r">>> _?(\w+\(.*\))$": "{} is not supported",
    r"'with \(context": "a with statement is not supported",
    r"(?i)cannot infer the type of variable '([A-Za-z_]\w*)": "it is not clear what {} will hold",
}
"""For Numba's words, ours. The first that is found counts."""


class CompileError(Exception):
    def __init__(self, reason: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(reason, place)
        self.reason, self.place = reason, place


def refusal(error: Exception, files: Collection[str]) -> CompileError:
    """`files` are those of the user's that were being compiled."""
    if isinstance(error, CompileError):
        return error
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    # The innermost call is named first. A path may be written from the present folder.
    found = sorted([*_PLACE.finditer(text), *_SHOWN_PLACE.finditer(text)], key=re.Match.start)
    places = ((os.path.abspath(it[1]), int(it[2])) for it in found)  # noqa: PTH100
    return CompileError(_reason(text), next((it for it in places if it[0] in files), None))


def _reason(text: str) -> str:
    for opcode, statement in _STATEMENTS.items():
        if opcode in text:
            return f"{statement} is not supported"
    for pattern, words in _REASONS.items():
        if found := re.search(pattern, text, re.M):
            return _shortened(words.format(*found.groups()))
    lines = (it.strip() for it in text.splitlines() if not it.startswith("Failed in "))
    return _shortened(next(filter(None, lines), "Numba lacks something that it uses").rstrip("."))


def _shortened(words: str) -> str:
    """With Python's names for Numba's types."""
    words = re.sub(r"(?:readonly )?array\(\w+, (\d)d, \w\)", r"\1-D array", words)
    words = re.sub(r"table\(.*\)(?=[,)])", "list", words)
    words = re.sub(r"Literal\[\w+\]\((.*?)\)", r"\1", words)
    words = re.sub(r"<iv=.*?>|reflected |npy_|(?<=int)64|(?<=float)64", "", words)
    return words.replace("unicode_type", "str").partition(". Raised from")[0]
