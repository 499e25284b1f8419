"""What a command does with each game of a match, as it ends."""

from typing import TextIO

from search.arena.match import Match
from search.arena.played import PlayedGame
from search.core.catalog import find_game
from search.records import record_format, write_game
from search.records.record import UNFINISHED, GameRecord
from webapp.cli.files import prepare_to_append, writing
from webapp.cli.terminal import echo_text, print_json

MOST_NOTICES = 3
"""For each player. A broken file would otherwise fill the screen."""


def ended(sentence: str) -> str:
    return sentence if sentence.endswith("?") else f"{sentence}."


class GameLog:
    def __init__(self, out: TextIO | None, as_json: bool = False) -> None:
        self._out, self._as_json = out, as_json
        self._forfeits: dict[str, set[str]] = {}
        self._prints: set[str] = set()
        if out:
            prepare_to_append(out)

    def add(self, contest: Match, played: PlayedGame, number: int) -> None:
        self._mention(contest, played)
        if not (self._out or self._as_json):
            return
        game, names, result = contest.game, contest.names(played), played.result
        moves = played.moves(game)
        if self._out:
            tags = {"Round": str(number), **dict(zip(find_game(game).players, names, strict=True))}
            tags |= {"Termination": played.termination} if played.termination else {}
            # A line with a result and no moves would be read as a faulty game.
            has_result = moves or record_format(game).KEEPS_TAGS
            written = result if has_result else UNFINISHED
            record = GameRecord.of_moves(game, played.start, moves, written, tags)
            for report in played.reports:
                record.line.plies[report.ply - 1].comment = str(report)
            with writing(self._out.name):
                self._out.write(write_game(record))
                self._out.flush()
        if self._as_json:
            fields = {"number": number, "players": names, "moves": moves, "result": result}
            reports = [it._asdict() for it in played.reports]
            fields |= {"start": played.start, "forfeit": played.termination, "reports": reports}
            print_json(fields)

    def _mention(self, contest: Match, played: PlayedGame) -> None:
        for printed in played.prints:
            if printed not in self._prints:
                self._prints.add(printed)
                echo_text(f"{printed}\n", err=True)
        for place, reason in played.forfeits.items():
            name = contest.players[place].name
            said, cause = self._forfeits.setdefault(name, set()), reason.cause
            if cause not in said and len(said) < MOST_NOTICES:
                said.add(cause)
                echo_text(f"{name} forfeits: {ended(str(reason))}\n", err=True)
