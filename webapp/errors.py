"""Failures that are reported to the user in words, beside the engine's `InputError`."""

import json
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from search.core.errors import InputError, quoted


class NotFoundError(InputError):
    """The game or weight set is not stored."""


class LimitError(InputError):
    """A visitor asked for more than a shared server allows."""


class StorageError(Exception):
    """The database cannot be used. Nothing was changed."""


class Payload(BaseModel):
    """The base of every message from a browser."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


M = TypeVar("M", bound=Payload)


def read_payload(model: type[M], data: object) -> M:
    try:
        # JSON can spell half of a character, which could be neither stored nor shown.
        json.dumps(data, ensure_ascii=False).encode()
    except (UnicodeError, RecursionError):
        raise InputError("The message has a broken character, or is nested too deeply.") from None
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = quoted(".".join(map(str, first["loc"]))) if first["loc"] else "the message"
        raise InputError(f"Cannot read {place}: {first['msg']}.") from None


class AbandonedError(Exception):
    """Nobody waits for this work any more, so there is nobody to tell."""
