"""The limits on users' code, in time and memory. `docs/your-code.md` tells users of them."""

from search.process.process import Limits

CHILD = Limits(mib=1024, seconds=10.0, idle_cpu_seconds=10.0)
"""For each process that runs users' code."""
SECONDS_TO_LOAD = 10.0
SECONDS_FOR_A_NODE = 5
"""In a search, for one position."""
SECONDS_FOR_A_VALUE = 3
"""In the editor, for one feature."""
SECONDS_FOR_RULES = 5.0
"""For a game's class to answer about one position."""
SECONDS_FOR_A_TRIAL = 4.0
"""In `check`, where one takes milliseconds."""
SECONDS_TO_REACH_DEPTH = 10.0
"""For a student's search that plays, if no time is given."""
