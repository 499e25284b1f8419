import gevent

from search import Board, Engine
from webapp.scheduler import Priority, Scheduler


def nodes(job):
    return job.search.snapshot().nodes if job.search else 0


def test_a_move_goes_first_and_nobody_starves():
    scheduler = Scheduler(cores=1)
    endless = [
        scheduler.submit(Engine(time=600), Board("checkers"), priority)
        for priority in (Priority.ANALYSIS, Priority.ANALYSIS, Priority.MOVE)
    ]
    assert [job.is_running for job in endless] == [False, False, True]
    with gevent.Timeout(60):
        quick = scheduler.submit(Engine(depth=6), Board("checkers"), Priority.MOVE)
        assert quick.result().depth == 6
        while min(map(nodes, endless)) < 100_000:
            gevent.sleep(0.01)
            assert sum(job.is_running for job in scheduler.jobs) == 1
        for job in endless:
            scheduler.stop(job)
            job.result()
    assert scheduler.jobs == []
