"""The events of a game between friends."""

MESSAGES = {
    "accept": {"kind": "draw", "revision": ""},
    "refuse": {"kind": "draw", "revision": ""},
    "set_name": {"name": "Eve"},
    "claim": {"is_win": True},
    "change_invitation": {"query": "position=44&seat=second"},
    "withdraw_invitation": {},
}
