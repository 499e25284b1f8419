"""Moves, take-backs and reconnections from two tabs, against a model: the list of moves."""

import secrets

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from search import Board, Engine
from tests.support.server import Client

tabs = st.sampled_from([0, 1])
ENGINE = {"depth": 1, "seed": 1}


class TwoTabs(RuleBasedStateMachine):
    def __init__(self, visitor, game, side):
        super().__init__()
        self.visitor, self.game, self.side = visitor, game, side
        self.id, self.moves = secrets.token_hex(6), []
        self.tabs = [self.open(), self.open()]
        self.seen = {}
        """The line of every revision that a tab has been shown."""

    def open(self):
        return Client(self.visitor, self.game, f"side={self.side}&depth=1&seed=1", self.id)

    @property
    def board(self):
        return Board.replay(self.game, "", self.moves)

    def legal(self, choice):
        legal = [] if self.board.outcome else self.board.legal_moves()
        return legal[choice % len(legal)] if legal else "1"

    def played(self, move):
        self.moves.append(move)
        if self.side == "first" and not self.board.outcome:
            self.moves.append(Engine(**ENGINE).choose(self.board).move)
            self.tabs[0].ask("move_now")

    @rule(tab=tabs, choice=st.integers(0, 20), times=st.integers(1, 2))
    def move(self, tab, choice, times):
        """Sent twice, as after a break in the connection, a move is still played once."""
        message = {"move": self.legal(choice), "revision": self.tabs[tab].state["revision"]}
        is_legal = not self.board.outcome
        taken = [self.tabs[it].ask("move", **message) == {} for it in (tab, 1 - tab)[:times]]
        assert taken == [is_legal, False][:times]
        if is_legal:
            self.played(message["move"])

    @rule(tab=tabs, choice=st.integers(0, 20))
    def move_and_drop_the_line(self, tab, choice):
        message = {"move": self.legal(choice), "revision": self.tabs[tab].state["revision"]}
        self.tabs[tab].socket.emit("move", message)
        self.reconnect(tab)
        self.tabs[tab].ask("move", **message)
        if not self.board.outcome:
            self.played(message["move"])

    @rule(tab=tabs, choice=st.integers(0, 50))
    def act_on_an_old_position(self, tab, choice):
        if stale := [revision for revision, moves in self.seen.items() if moves != self.moves]:
            revision = stale[choice % len(stale)]
            assert "error" in self.tabs[tab].ask("move", move=self.legal(0), revision=revision)
            assert "error" in self.tabs[tab].ask("offer", kind="take_back", revision=revision)

    @rule(tab=tabs)
    def take_back(self, tab):
        answer = self.tabs[tab].ask(
            "offer", kind="take_back", revision=self.tabs[tab].state["revision"]
        )
        assert (answer == {}) == bool(self.moves)
        is_engines_last = self.side == "first" and len(self.moves) % 2 == 0
        del self.moves[-2 if is_engines_last else -1 :]

    @rule(tab=tabs)
    def reconnect(self, tab):
        self.tabs[tab].__exit__()
        self.tabs[tab] = self.open()

    @rule()
    def close_both_and_come_back(self):
        self.teardown()
        self.tabs = [self.open(), self.open()]

    @invariant()
    def both_tabs_show_the_model(self):
        for tab in self.tabs:
            tab.until(lambda _, tab=tab: tab.moves == self.moves and tab.states.empty())
            self.seen[tab.state["revision"]] = tab.moves

    def teardown(self):
        for tab in self.tabs:
            tab.__exit__()


@pytest.mark.parametrize(
    ("game", "side"), [("connect-four", "both"), ("checkers", "first"), ("tic-tac-toe", "both")]
)
def test_two_tabs_follow_the_model(shared_server, game, side):
    run_state_machine_as_test(
        lambda: TwoTabs(shared_server.visitor(), game, side),
        settings=settings(max_examples=6, stateful_step_count=25),
    )
