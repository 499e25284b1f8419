"""What one visitor, and all of them together, may use of a server that is open to others."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

from search.core.errors import require_known
from search.engine.settings import read_count
from webapp.machine import Machine, this_machine

PLAYERS_PER_CORE = 210
MOST_PLAYERS = 500
"""One loop serves every socket and stores every move, so past this more cores are no help."""
FEWEST_PLAYERS = 30
MEGABYTES_WITH_NO_PLAYERS = 800
MEGABYTES_PER_PLAYER = 2.5
TABS_PER_PLAYER = 3


def players_carried_by(machine: Machine) -> int:
    by_memory = (machine.megabytes - MEGABYTES_WITH_NO_PLAYERS) / MEGABYTES_PER_PLAYER
    most = min(PLAYERS_PER_CORE * machine.cores, by_memory, MOST_PLAYERS)
    return max(FEWEST_PLAYERS, int(most))


@dataclass(frozen=True)
class Limits:
    """`docs/hosting.md` explains each. Those that begin with `all_` are for the whole server."""

    tabs: float = 12
    all_tabs: float = TABS_PER_PLAYER * 2 * PLAYERS_PER_CORE
    all_players: float = 2 * PLAYERS_PER_CORE
    searches: float = 10
    search_seconds: float = 60
    runs: float = 3
    all_runs: float = 200
    run_nodes: float = 1_000_000
    storage_mb: float = 100
    all_storage_mb: float = 10_000
    upload_mb: float = 10
    messages: float = 50

    @classmethod
    def read(cls, changes: Iterable[str], machine: Machine | None = None) -> Self:
        """The limits that suit a machine, with changes such as `tabs=20`."""
        names, values = [it.name for it in fields(cls)], {}
        for change in changes:
            written, _, value = change.partition("=")
            name = written.strip().lower().replace("-", "_")
            require_known("limit called", name, names)
            values[name] = read_count(name, value, 10**9)
        usual = players_carried_by(machine or this_machine())
        players = values.setdefault("all_players", usual)
        values.setdefault("all_tabs", TABS_PER_PLAYER * max(players, usual))
        return cls(**values)


NO_LIMITS = Limits(*(math.inf for _ in fields(Limits)))
