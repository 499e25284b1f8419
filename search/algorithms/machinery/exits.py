"""The ways in which a node of `pvs` can come by its score. The lab names each."""

UNNAMED, GAME_OVER, REPETITION, ORACLE, HORIZON = range(5)
QUICKER_WIN, TABLE, STATIC_LEAD, PROBED_LEAD, SEARCHED = range(5, 10)
