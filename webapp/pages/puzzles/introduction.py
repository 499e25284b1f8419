"""The page that a theme opens with: its idea, an example, and the way to its puzzles."""

from collections.abc import Mapping
from typing import Any

from search import Board
from search.coach.puzzles.attempt import PuzzleAttempt
from search.coach.puzzles.course import next_puzzle
from search.coach.puzzles.puzzle import maker_of
from search.core.game import Game
from webapp.frames import frame, line_frames
from webapp.pages.common import game_page
from webapp.pages.puzzles.sources import of_theme, themes_of
from webapp.runtime.threads import off_loop


def introduction_page(game: Game[Any], theme: str, attempts: Mapping[str, PuzzleAttempt]) -> str:
    introductions, offered = maker_of(game).INTRODUCTIONS, off_loop(of_theme, game, theme)
    example = introductions[theme]
    start = Board.replay(game.name, example.position, example.played)
    tried = [it for key, it in attempts.items() if key in offered]
    return game_page(
        "puzzles/introduction.html",
        game,
        {"frames": [frame(start), *line_frames(start, list(example.line))]},
        theme=theme,
        themes=themes_of(game),
        introductions=introductions,
        next_id=next_puzzle(offered, attempts, from_easiest=True),
        has_begun=bool(tried),
        solved=sum(it.is_solved for it in tried),
        count=len(offered),
    )
