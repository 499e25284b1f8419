"""How long each player has been away from a game with a friend."""

from time import monotonic

SECONDS_TO_WAIT = 300


class Absences:
    """It outlives the rooms, so a reload does not start the wait again.

    It begins with the server, since nobody is to blame for the time that that was down.
    """

    def __init__(self) -> None:
        self._began = monotonic()
        self._seen: dict[tuple[str, int], float] = {}

    def begin(self, game_id: str) -> None:
        """Nobody has been away from a game that has only now begun."""
        for seat in (0, 1):
            self.saw(game_id, seat)

    def saw(self, game_id: str, seat: int) -> None:
        now = monotonic()
        self._seen = {who: at for who, at in self._seen.items() if at > now - SECONDS_TO_WAIT}
        self._seen[game_id, seat] = now

    def seconds_left(self, game_id: str, seat: int) -> float:
        """Until the other player may end the game, if this one stays away."""
        last_seen = self._seen.get((game_id, seat), self._began)
        return max(0.0, last_seen + SECONDS_TO_WAIT - monotonic())
