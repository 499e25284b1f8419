"""Tabs on a game between friends."""

import contextlib

from tests.support.server import Client


def invite(visitor, game="connect-four", **parameters):
    """The id of a new invitation."""
    answer = visitor.get(f"/play/{game}", params={"side": "friend", **parameters})
    assert answer.ok, answer.text
    return answer.url.rpartition("/")[2]


class Friend(Client):
    def __init__(self, visitor, game_id, game="connect-four", query=""):
        super().__init__(visitor, game, query, game_id)
        self.visitor = visitor

    def now(self):
        """The state as it is. An answer comes after all that was sent before it."""
        self.ask("stop_analysis")
        while not self.states.empty():
            self.state = self.states.get()
        return self.state

    @property
    def friends(self):
        return self.now()["friends"]

    @property
    def outcome(self):
        ending = self.now()["frames"][-1]["outcome"]
        return ending and (ending["winner"], ending["reason"])

    def do(self, event, **message):
        """Send an event about the game as it now stands, and give any error."""
        return self.ask(event, revision=self.now()["revision"], **message).get("error")


@contextlib.contextmanager
def seated(server, game="connect-four", visitors=2, **parameters):
    """The tabs of an inviter, a guest and any watchers."""
    people = [server.visitor() for _ in range(visitors)]
    game_id = invite(people[0], game, **parameters)
    with contextlib.ExitStack() as tabs:
        yield [tabs.enter_context(Friend(it, game_id, game)) for it in people]


def alternate(first, second, moves):
    for index, move in enumerate(moves):
        assert (first, second)[index % 2].do("move", move=move) is None
