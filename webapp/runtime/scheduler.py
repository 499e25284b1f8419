"""Shares the cores among searches, by pausing and resuming them in short turns.

A move that someone is waiting for goes first. Verdicts are small, and one always runs beside the
moves. Analysis gets what is left, and at least a turn now and then.
Within each kind, the search that has had the least time runs. Time counts for more against a
visitor with several searches, so that each visitor gets the same share. While the others' moves
queue for a worker or the loop, a visitor who has had more than theirs must wait.
"""

import math
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from enum import Enum

import gevent
from gevent.event import Event

from search import Board, Engine, Info, Search
from search.engine.levels import LEVEL_TABLE_MIB
from search.engine.settings import MAX_TABLE_MIB
from webapp.errors import LimitError
from webapp.limits import NO_LIMITS, Limits
from webapp.logs import note
from webapp.runtime.debts import Debts
from webapp.runtime.request_context import wait_for
from webapp.runtime.threads import back_on_loop, spawn

TURN_SECONDS = 0.05
SHORT_TURN_SECONDS = 0.01
"""Of an analysis, while moves are queuing."""
LONGEST_ANALYSIS_WAIT = 0.4
"""When moves want every core, one analysis gets a turn after this many seconds."""
ROOMY_TABLE_MIB = 32
SEARCHES_PER_HALVING = 3
SPARE_NODES = (1_000_000, 500_000, 250_000, 100_000, 50_000, 20_000, 10_000)
"""The first is also how many nodes each core can spare in a second."""
BUSY_PLAYERS = 60
"""Who have asked for a move of late. Their searches' Python takes a fifth of the GIL's time."""
FULL_LAG_SECONDS, MOST_LAG_SECONDS = 0.01, 0.1
SECONDS_OF_DEMAND = 5


class Priority(Enum):
    MOVE = "move"
    VERDICT = "verdict"
    ANALYSIS = "analysis"


class Job:
    """One search, from before it has a core until it ends. Use it on the loop only."""

    def __init__(
        self, engine: Engine, board: Board, priority: Priority, owner: str, used: float
    ) -> None:
        self.engine, self.board, self.priority = engine, board, priority
        self.owner, self.used = owner, used
        self.core_seconds = 0.0
        self.search: Search | None = None
        self.error: Exception | None = None
        self.is_running = self.is_stopped = False
        self.cut_short: str | None = None
        """Why the scheduler ended it early, if it did."""
        self.finished = Event()

    def result(self) -> Info:
        self.finished.wait()
        if self.error:
            raise self.error
        assert self.search
        return self.search.result()


class Scheduler:
    def __init__(
        self,
        cores: int,
        limits: Limits = NO_LIMITS,
        has_runs: Callable[[], bool] = lambda: False,
        moves_elsewhere: Callable[[], int] = lambda: 0,
    ) -> None:
        """While `has_runs`, analysis leaves a core to the workers of matches and tuning.

        `moves_elsewhere` counts the searches that have gone to worker processes.
        """
        self._moves_elsewhere = moves_elsewhere
        self.cores, self._limits, self._has_runs = cores, limits, has_runs
        self.jobs: list[Job] = []
        self._accounted_at = time.monotonic()
        self._analysis_waited = 0.0
        self._is_ticking = self._is_loop_full = False
        self._lag = 0.0
        """How late the loop has been of late, in seconds."""
        self.debts = Debts(is_scarce=self.are_moves_queuing)
        """For processor time: here, in the workers and in the slow lane."""
        self._moves_asked_at: deque[float] = deque()
        self._players_seen_at: OrderedDict[str, float] = OrderedDict()
        self._busy_until = -math.inf

    def is_crowded(self) -> bool:
        return len(self.jobs) > self.cores

    def spare_nodes(self) -> int:
        """How large a search may be that no move depends on, given the demand of late."""
        searches = len(self.jobs) + self._moves_elsewhere()
        demand = len(self._moves_of_late()) / SECONDS_OF_DEMAND + searches
        affordable = (it for it in SPARE_NODES if it * demand <= SPARE_NODES[0] * self.cores)
        return next(affordable, SPARE_NODES[-1])

    def is_busy(self) -> bool:
        """Whether so many are playing that their moves should be left to worker processes.

        Any thread may ask.
        """
        return time.monotonic() < self._busy_until

    def is_behind(self) -> bool:
        """Whether a busy server's pages and moves are queuing, so that any extras should wait."""
        return self._lag > MOST_LAG_SECONDS and self.is_busy()

    def are_moves_queuing(self) -> bool:
        """For the worker processes or for the loop, on a busy server."""
        return self._moves_elsewhere() > self.cores or self._is_loop_full

    def count_move(self, owner: str) -> None:
        self._moves_of_late().append(now := time.monotonic())
        self._players_seen_at[owner] = now
        self._players_seen_at.move_to_end(owner)
        if len(self._players_seen_at) == BUSY_PLAYERS:
            self._busy_until = self._players_seen_at.popitem(last=False)[1] + SECONDS_OF_DEMAND

    def _moves_of_late(self) -> deque[float]:
        times, since = self._moves_asked_at, time.monotonic() - SECONDS_OF_DEMAND
        while times and times[0] < since:
            times.popleft()
        return times

    def admit(self, owner: str) -> None:
        """Refuse a visitor who has as many searches as one may."""
        count = sum(job.owner == owner and not job.is_stopped for job in self.jobs)
        if count >= self._limits.searches:
            raise LimitError(
                f"You have all the searches going that you may ({count}). Stop one, or let it end."
            )

    def submit(self, engine: Engine, board: Board, priority: Priority, owner: str = "") -> Job:
        """Queue a search of an unfinished game. The kernels must be compiled already."""
        engine.task(board)  # Any fault in the input shows now, not when its turn comes.
        if priority is Priority.MOVE:
            self.count_move(owner)
        least = min((it.used for it in self._queue(priority)), default=0.0)
        if priority is Priority.ANALYSIS and self.is_busy():
            least += TURN_SECONDS  # Turns are scarce, and brief newcomers could take them all.
        job = Job(engine, board, priority, owner, least)
        self.jobs.append(job)
        self._assign()
        if not self._is_ticking:
            self._is_ticking = True
            spawn(self._tick)
        return job

    def run(self, engine: Engine, board: Board, priority: Priority, owner: str) -> Job:
        """Queue a search and wait for its end. It is stopped if the asker goes first."""
        job = self.submit(engine, board, priority, owner)
        try:
            wait_for(job.finished)
        finally:
            self.stop(job)
        return job

    def stop(self, job: Job) -> None:
        """End a job at once, with the best answer that it has."""
        job.is_stopped = True
        self._signal(job, Search.stop)

    def _tick(self) -> None:
        try:
            while self.jobs:
                is_analyzing = any(it.is_running for it in self._queue(Priority.ANALYSIS))
                seconds = self._analysis_turn() if is_analyzing else TURN_SECONDS
                due = time.monotonic() + seconds
                gevent.sleep(seconds)
                self._lag = (self._lag + time.monotonic() - due) / 2
                self._is_loop_full = self._lag > FULL_LAG_SECONDS and self.is_busy()
                self._assign(ends_turns=True)
        finally:
            self._is_ticking, self._is_loop_full, self._lag = False, False, 0.0

    def _analysis_turn(self) -> float:
        return SHORT_TURN_SECONDS if self.are_moves_queuing() else TURN_SECONDS

    def _queue(self, priority: Priority) -> list[Job]:
        return [job for job in self.jobs if job.priority is priority and not job.is_stopped]

    def _account(self) -> None:
        now = time.monotonic()
        elapsed, self._accounted_at = now - self._accounted_at, now
        searches_of = Counter(job.owner for job in self.jobs)
        for job in [it for it in self.jobs if it.is_running and not it.is_stopped]:
            spent = elapsed * job.engine.settings.threads
            job.core_seconds += spent
            job.used += spent * searches_of[job.owner]
            if job.priority is Priority.MOVE:
                self.debts.charge(job.owner, spent)
            if job.core_seconds > (most := self._limits.search_seconds):
                job.cut_short = f"The search was ended at this server's limit of {most} s."
                note(job.owner, f"met the limit of {most} s on a search")
                self.stop(job)
        analyses = self._queue(Priority.ANALYSIS)
        if any(job.is_running for job in analyses):
            repaid = elapsed * LONGEST_ANALYSIS_WAIT / self._analysis_turn()
            self._analysis_waited = max(0.0, self._analysis_waited - repaid)
        elif analyses:
            self._analysis_waited += elapsed

    def _assign(self, ends_turns: bool = False) -> None:
        self._account()
        moves, verdicts, analyses = map(self._queue, Priority)
        is_due = bool(analyses) and self._analysis_waited > LONGEST_ANALYSIS_WAIT
        if self.is_busy():
            overdue = [it for it in moves if self.debts.overdue(it.owner)]
            self._hand_out(overdue, 0, ends_turns)
            moves = [it for it in moves if it not in overdue]
            free = self._hand_out(moves, self.cores, ends_turns) - self._moves_elsewhere()
            self._hand_out(verdicts, self.cores, ends_turns)
            if ends_turns:  # The loop needs a core too.
                free = 0 if self._is_loop_full else free - len(verdicts) - 1
                self._hand_out(analyses, max(free, is_due), ends_turns)
            return
        free = self._hand_out(moves, self.cores - is_due, ends_turns) + is_due
        self._hand_out(verdicts, max(free, 1), ends_turns)
        most = max(1, self.cores - self._has_runs())
        self._hand_out(analyses, min(max(free - len(verdicts), is_due), most), ends_turns)

    def _hand_out(self, queue: list[Job], free: int, ends_turns: bool) -> int:
        """Run the first jobs and pause the rest. Returns how many cores are left."""
        queue.sort(key=lambda it: (ends_turns or not it.is_running, it.used, it.core_seconds))
        for job in queue:
            was_running, job.is_running = job.is_running, free > 0
            if job.is_running:
                free -= job.engine.settings.threads
            if job.is_running and not was_running:
                self._signal(job, Search.resume)
            elif was_running and not job.is_running:
                self._signal(job, Search.pause)
        return free

    def _signal(self, job: Job, send: Callable[[Search], None]) -> None:
        """A search begins at its first signal. One that cannot begin holds up no other."""
        if not (job.search or job.error):
            retire = back_on_loop(self._retire)
            try:
                job.search = job.engine.start(job.board, self._table_limit())
                job.search.when_done(retire)
            except Exception as error:
                job.error = error
                retire()
        if job.search:
            send(job.search)

    def _table_limit(self) -> int:
        """Tables shrink as the server fills, but never below what a level needs.

        With a limit each search has a new table, without which it could not be repeated.
        """
        if self._limits is NO_LIMITS:
            return MAX_TABLE_MIB
        begun = sum(job.search is not None for job in self.jobs)
        return max(LEVEL_TABLE_MIB, ROOMY_TABLE_MIB >> begun // SEARCHES_PER_HALVING)

    def _retire(self) -> None:
        # A callback that named its job would make a cycle, which keeps tables alive for long.
        self._account()
        for job in [it for it in self.jobs if it.error or (it.search and it.search.done())]:
            self.jobs.remove(job)
            job.finished.set()
        self._assign()
