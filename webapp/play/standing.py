"""The old name of `GameState`, until its last users have switched."""

from webapp.play.state import GameState

Standing = GameState
