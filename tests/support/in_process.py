"""A server inside the test, whose time passes only when the test says so."""

import json
from urllib.parse import urlsplit

import gevent

from webapp.app import create_app
from webapp.json_text import json_text
from webapp.play.lobby import Lobby
from webapp.play.session import SocketSession
from webapp.storage.shelf import LOCAL_OWNER

GAME = "connect-four"


class Tab:
    is_watching = False

    def __init__(self, server, game, game_id, query, owner):
        self.owner, self.id, self.thoughts, self.verdicts = owner, game_id, [], []
        self.session = SocketSession(server.services, server.lobby, self)
        self.session.join(query, game, game_id)

    def send(self, event, data):
        if event == "verdict":
            self.verdicts.append(data)

    def send_state(self, state):
        self.state = state

    def send_thinking(self, data):
        self.thoughts.append(json.loads(json_text(data)))

    def do(self, event, **message):
        getattr(self.session, event)(revision=self.state["revision"], **message)

    def play(self, *moves):
        for move in moves:
            self.do("move", move=move)

    def close(self):
        self.session.close()

    @property
    def seconds(self):
        return list(self.session.read_clock()["clock"]["seconds"])

    @property
    def plies(self):
        return len(self.state["frames"]) - 1

    @property
    def outcome(self):
        ending = self.state["frames"][-1]["outcome"]
        return ending and (ending["winner"], ending["reason"])


class Server:
    def __init__(self, config):
        self.config, self.now = config, 5000.0
        self.start()

    def start(self):
        app = create_app(self.config, lambda: self.now)
        self.services, self.browser = app.extensions["plyglass"], app.test_client()
        self.lobby = Lobby(self.services)
        self.services.kernels.is_compiled = lambda *_: True  # A search compiles what it needs.

    def wait(self, seconds):
        """The timekeeper looks as often as it would."""
        for _ in range(seconds):
            self.now += 1
            self.services.timekeeper.look()
            until(lambda: not self.services.timekeeper.is_busy)

    def open(self, query, game=GAME):
        address = urlsplit(self.browser.get(f"/play/{game}?{query}").location)
        return self.join(address.path.rpartition("/")[2], game=game, query=address.query)

    def join(self, game_id, owner=LOCAL_OWNER, game=GAME, query=""):
        return Tab(self, game, game_id, query, owner)

    def friends(self, query):
        game_id = self.browser.get(f"/play/{GAME}?side=friend&{query}").location.rpartition("/")[2]
        inviter = self.services.shelf("friends").games.get(game_id).visitors[0]
        return self.join(game_id, inviter), self.join(game_id, "guest")


def running(config):
    server = Server(config)
    yield server
    server.services.database.close()


def until(condition):
    with gevent.Timeout(120):
        while not condition():
            gevent.sleep(0.005)
