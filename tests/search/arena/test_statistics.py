import random

import pytest

from search.arena.statistics import estimate, log_likelihood_ratio, score_of, sprt_verdict


@pytest.mark.parametrize(
    ("pairs", "elo", "error", "hypotheses", "llr"),
    [
        ((34, 54, 63, 64, 75), 55.58, 27.65, (0, 10), 2.5511),
        ((223, 9863, 21279, 10037, 246), 0.92, 1.21, (0.5, 2.5), -3.0741),
    ],
)
def test_published_results_are_reproduced(pairs, elo, error, hypotheses, llr):
    assert (estimate(pairs).elo, estimate(pairs).error) == pytest.approx((elo, error), abs=0.005)
    assert log_likelihood_ratio(pairs, *hypotheses) == pytest.approx(llr, abs=0.0001)


def test_a_clean_sweep_gives_a_one_sided_bound():
    won, lost = estimate((0, 0, 0, 0, 50)), estimate((50, 0, 0, 0, 0))
    assert (won.bound, won.error, lost.bound) == ("lower", None, "upper")
    assert won.elo == pytest.approx(-lost.elo)
    assert score_of(won.elo) ** 50 == pytest.approx(0.05)


@pytest.mark.parametrize("pairs", range(1, 7))
def test_a_short_sweep_never_rates_the_winner_below_the_loser(pairs):
    won, lost = estimate((0, 0, 0, 0, pairs)), estimate((pairs, 0, 0, 0, 0))
    assert won.elo == pytest.approx(-lost.elo)
    assert won.elo > 0
    assert score_of(won.elo - (won.error or 0)) ** pairs == pytest.approx(0.05)


def test_identical_pairs_still_leave_some_doubt():
    assert 0 < estimate((0, 0, 1000, 0, 0)).error < estimate((0, 0, 10, 0, 0)).error


@pytest.mark.parametrize(("elo", "fewest", "most"), [(0, 0, 21), (30, 270, 300)])
@pytest.mark.slow
def test_the_sequential_test_keeps_its_error_rates(elo, fewest, most):
    chance, draws = random.Random(elo), 0.6
    odds = [1 - score_of(elo) - draws / 2, draws, score_of(elo) - draws / 2]
    better = 0
    for _ in range(300):
        pairs, verdict = [0] * 5, None
        while verdict is None:
            for _ in range(4):
                pairs[sum(chance.choices(range(3), odds, k=2))] += 1
            verdict = sprt_verdict(log_likelihood_ratio(pairs, 0, 30))
        better += verdict == "H1"
    assert fewest <= better <= most
