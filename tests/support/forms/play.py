"""The events of the play page."""

MESSAGES = {
    "join": {"game": "connect-four", "id": "0" * 12, "query": "side=both&moves=44&depth=2"},
    "move": {"move": "4", "revision": ""},
    "resign": {"revision": ""},
    "offer": {"kind": "draw", "revision": ""},
    "hint": {"ply": 0},
    "threat": {"ply": 0},
    "thought": {"ply": 1},
    "verdict": {"ply": 1},
    "move_now": {},
    "watch": {"is_watching": True},
    "pause": {"paused": True},
    "step": {},
    "configure": {"query": "side=both&algorithm=mcts&rollouts=50"},
    "weigh": {"seat": 1, "weights": {"center": -6}},
    "reset_weights": {"seat": 1},
    "reconsider": {"seat": 1, "ply": 2, "question": 1},
    "answer_again": {"revision": ""},
    "analyze": {"ply": 0, "algorithm": "pvs", "lines": 2},
    "stop_analysis": {},
    "preview": {"ply": 0, "moves": ["4", "4"]},
}
