"""Who plays a game, and with which engines."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from search import Board, Engine, SettingError, Weights
from search.core.errors import InputError, quoted, suggestion
from search.engine.settings import Settings
from search.evaluation.files import to_document
from search.evaluation.weights import presets
from search.records import read_moves
from webapp.engines import SavedSets, make_engine, settings_from_json, settings_to_json

SEATS = ("first", "second")
HUMAN_SEATS = {"first": (0,), "second": (1,), "both": (0, 1), "none": ()}
FRIEND = "friend"
"""The `side` that asks for a game with another visitor."""
PERSONS = ("You", "Person")
"""What the record calls one who plays an engine, and each of two people."""
MAX_QUERY_LENGTH = 60_000
ANALYSIS_SECONDS = 600
FIRST_LEVEL = 3
_NAMED_SETTINGS = ("level", "depth", "nodes", "rollouts", "time", "weights")


@dataclass(frozen=True)
class Setup:
    """Each seat has an engine, which rests while a person sits there.

    The engines hold their own copy of the weights, so a game outlives the sets that it used.
    """

    side: str
    engines: tuple[Engine, ...]

    def is_human(self, seat: int) -> bool:
        return seat in HUMAN_SEATS[self.side]

    def analyst(
        self,
        algorithm: str,
        lines: int,
        board: Board,
        has_evaluation: Callable[[Engine], bool] = lambda _: False,
    ) -> Engine:
        """An engine for open-ended analysis, which judges as the one in the game does.

        `has_evaluation` says whether an engine judges by its file's `evaluate`.
        """
        engine = self.engines[1 - board.turn if self.is_human(board.turn) else board.turn]
        given, judge = engine.settings.given() | {"lines": lines}, "weights"
        if self.side != "both":
            given["weights"] = engine.weights(board.game.name)
            judge = "code" if has_evaluation(engine) else judge
        usable = Settings.of({"algorithm": algorithm}).traits.settings
        shared = {"lines", judge, "quiescence", "exploration"} & usable
        kept = {name: given.get(name) for name in shared}
        return Engine(algorithm=algorithm, time=ANALYSIS_SECONDS, **kept)

    def to_json(self) -> dict[str, Any]:
        return {
            "side": self.side,
            "engines": [settings_to_json(it.settings.given()) for it in self.engines],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], game: str) -> Self:
        return cls(
            stored["side"],
            tuple(Engine(**settings_from_json(it, game)) for it in stored["engines"]),
        )

    def player_names(self) -> list[str]:
        person = PERSONS[self.side == "both"]
        return [person if self.is_human(seat) else describe(self.engines[seat]) for seat in (0, 1)]


def describe(engine: Engine) -> str:
    """An engine in a few words: `Alpha-beta · depth 8`."""
    settings = engine.settings
    unnamed = settings.given().keys() - {*_NAMED_SETTINGS, "seed"}
    # A file may make its own moves, and then the usual algorithm has no part in them.
    has_title = not settings.code or "algorithm" in settings.given()
    parts = [
        f"Level {settings.level}" if settings.level else has_title and settings.traits.title,
        settings.code and Path(settings.code).name,
        settings.depth and f"depth {settings.depth}",
        settings.nodes and f"{settings.nodes:,} nodes",
        settings.rollouts and f"{settings.rollouts:,} rollouts",
        settings.seconds and f"{settings.seconds:g} s",
        isinstance(settings.weights, Weights) and settings.weights.name,
        settings.level and unnamed and "altered",
    ]
    return " · ".join(part for part in parts if part)


def settings_text(settings: Settings) -> dict[str, str]:
    """The given settings as an address or a form has them."""
    given = settings.given() or {"algorithm": settings.algorithm}
    return {name: Path(it).stem if name == "code" else _text(it) for name, it in given.items()}


def _text(value: object) -> str:
    if isinstance(value, Weights):
        is_preset = presets(value.game).get(value.name) == value
        return value.name if is_preset else json.dumps(to_document(value), separators=(",", ":"))
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def write_query(board: Board, setup: Setup) -> str:
    """The query that `read_query` turns back into this start and setup."""
    first, second = (settings_text(engine.settings) for engine in setup.engines)
    own = {
        f"{seat}.{k}": v
        for seat, it in zip(SEATS, (first, second), strict=True)
        for k, v in it.items()
    }
    position = {} if board.start == Board(board.game.name).start else {"position": board.start}
    position |= {"moves": " ".join(board.moves)} if board.moves else {}
    return urlencode(
        {"side": setup.side, **position, **(first if first == second else own)}, safe=":,"
    )


def read_parameters(query: str) -> dict[str, str]:
    if len(query) > MAX_QUERY_LENGTH:
        raise InputError(f"The address is longer than {MAX_QUERY_LENGTH:,} characters.")
    given: dict[str, str] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if given.setdefault(name, value) != value:
            raise SettingError(f"{quoted(name)} is given twice, with different values.")
    return given


def read_query(
    game: str, query: str, saved: SavedSets, level: int = FIRST_LEVEL
) -> tuple[Board, Setup]:
    """The start and setup that a play page's parameters ask for.

    A setting is for both engines, unless it is written like `second.depth`. With no setting
    at all, they play at `level`.
    """
    given = read_parameters(query)
    board = read_moves(game, given.pop("position", ""), given.pop("moves", ""))
    side = given.pop("side", "first").strip().lower()
    if side not in HUMAN_SEATS:
        if side == FRIEND:
            raise SettingError("A friend can be invited only to a new game.")
        sides = ", ".join([*HUMAN_SEATS, FRIEND])
        raise SettingError(f"side must be one of {sides}, not {quoted(side)}.")

    if given.keys() <= {"seed"}:
        given["level"] = str(level)
    by_seat: dict[str, dict[str, str]] = {"": {}, **{seat: {} for seat in SEATS}}
    for name, value in given.items():
        seat, _, setting = name.rpartition(".")
        if seat not in by_seat or setting not in Settings.model_fields:
            hint = suggestion(name, ["side", "position", "moves", *Settings.model_fields])
            raise SettingError(f"There is no parameter called {quoted(name)}. {hint}")
        by_seat[seat][setting] = value
    engines = (make_engine(by_seat[""] | by_seat[seat], game, saved) for seat in SEATS)
    return board, Setup(side, tuple(engines))
