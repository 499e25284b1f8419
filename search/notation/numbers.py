"""Numbers as people type them."""

import numbers
import re
from decimal import Decimal

from search.core.errors import InputError, quoted

MAX_LENGTH = 100

_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,4})?", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_MAYBE_THOUSANDS_POINT = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")


def read_number(value: object, has_decimal_commas: bool = False) -> Decimal:
    """A finite number, from a number or from text with a decimal point or a decimal comma.

    Where the text around it `has_decimal_commas`, a point may mark thousands.
    The error's message goes on from the name of whatever was being read.
    """
    if value is None or (isinstance(value, str) and not value.strip()):
        raise InputError("is empty; give a number")
    if isinstance(value, int) and value.bit_length() > MAX_LENGTH:
        raise InputError("is far too large")
    is_readable = isinstance(value, str | numbers.Real | Decimal)
    text = str(value).strip().replace("−", "-") if is_readable else ""
    if _MAYBE_THOUSANDS.fullmatch(text):
        readings = f"{text.replace(',', '')} or {float(text.replace(',', '.')):g}"
        raise InputError(f"is ambiguous: {quoted(text)} could be {readings}; write one of those")
    if has_decimal_commas and _MAYBE_THOUSANDS_POINT.fullmatch(text):
        # With exactly three decimals, the comma would be as doubtful as the point.
        decimal = f"{float(text):g}" if text.endswith("0") else f"{text}0"
        doubt = f"{quoted(text)} could be {text.replace('.', '')} or {decimal.replace('.', ',')}"
        raise InputError(f"is ambiguous among decimal commas: {doubt}; write one of those")
    if len(text) > MAX_LENGTH or not _NUMBER.fullmatch(text):
        raise InputError(f"must be a number, not {quoted(value)}")
    return Decimal(text.replace(",", "."))
