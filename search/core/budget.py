"""How a running search counts its work, and learns that it has to stop."""

from typing import Annotated

from search.native import Buffer, Record, Shape, call_back, clock, kernel, load_flag

RUN, STOP, PAUSE = range(3)
UNLIMITED = 1 << 62
NODES_BETWEEN_CHECKS = 2048
FEWEST_BETWEEN_CHECKS = 8


class Budget(Record):
    """Another thread may read `nodes` and write `signal` while the search runs."""

    nodes: int
    next_check: int
    interrupted: bool
    node_limit: int
    deadline: int
    signal: Annotated[Buffer, Shape(1)]
    on_pause: int
    """The address of a function that returns when the pause is over."""

    def spend(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes >= self.next_check:
            _check_limits(self)


@kernel
def _check_limits(budget: Budget) -> None:
    if load_flag(budget.signal) == PAUSE:
        call_back(budget.on_pause)
    if budget.nodes > budget.node_limit:
        budget.nodes = budget.node_limit
        budget.interrupted = True
    if load_flag(budget.signal) == STOP or clock() >= budget.deadline:
        budget.interrupted = True
    # The first nodes can be a thousand times slower, while the system hands over a table's memory.
    interval = min(FEWEST_BETWEEN_CHECKS + budget.nodes // 64, NODES_BETWEEN_CHECKS)
    budget.next_check = min(budget.nodes + interval, budget.node_limit + 1)
