import json
import math

import pytest

from search import Board, Engine, WeightError, Weights, load_weights
from search.evaluation.files import from_text, to_text

FILE = '{"format": 1, "game": "checkers", "name": "Café", "weights": {"men": 100, "kings": 130.5}}'


def center(value):
    return Weights.of("connect-four", {"center": value}).values["center"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,5", 1.5),
        ("1.5", 1.5),
        (" −2 ", -2),
        ("+.5", 0.5),
        ("0,125", 0.13),
        (1.005, 1.01),
        ("1e3", 1000),
        (-10_000, -10_000),
    ],
)
def test_a_weight_may_be_typed_as_people_do(typed, meant):
    assert center(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        None,
        "abc",
        "NaN",
        math.nan,
        math.inf,
        1e308,
        "1e9999",
        10_000.01,
        True,
        [1],
        "1_0",
        pytest.param(10**5000, id="huge"),
    ],
)
def test_a_bad_weight_is_named(typed):
    with pytest.raises(WeightError, match="'center'"):
        center(typed)


def test_a_comma_before_three_digits_is_ambiguous():
    with pytest.raises(WeightError, match=r"ambiguous.*1000 or 1"):
        center("1,000")


def test_an_unknown_feature_suggests_the_nearest():
    with pytest.raises(WeightError, match="Did you mean 'kings'"):
        Weights.of("checkers", {"king": 1})


def test_a_file_keeps_its_weights_and_the_rest_weigh_nothing():
    weights = from_text(FILE, "checkers")
    assert {name: it for name, it in weights.values.items() if it} == {"men": 100, "kings": 130.5}
    assert from_text(to_text(weights), "checkers") == weights


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        ("\r\n" + FILE.replace(", ", ",\r\n\r\n")).encode(),
        FILE.upper().replace("CAFÉ", "Café").encode(),
        FILE.replace("100", '"100"').replace("130.5", '"130,5"').replace(": 1,", ': "1",').encode(),
    ],
)
def test_a_file_as_people_save_it_loads_the_same(saved, tmp_path):
    (tmp_path / "w.json").write_bytes(saved)
    assert load_weights(tmp_path / "w.json", "checkers") == from_text(FILE, "checkers")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not JSON"),
        ("[]", "needs a field"),
        (FILE.replace('"format": 1', '"format": 2'), "format '2'"),
        (FILE.replace("checkers", "connect-four"), "for Connect Four"),
        (FILE.replace("kings", "MEN"), "twice"),
        (FILE.replace('"weights"', '"wieghts"'), "Did you mean 'weights'"),
        (FILE.replace('"name"', '"scale": 0, "name"'), "scale"),
        pytest.param("[" * 90_000, "nested", id="deep"),
        pytest.param(" " * 200_000, "at most", id="long"),
    ],
)
def test_a_bad_file_names_its_fault(text, words):
    with pytest.raises(WeightError, match=words):
        from_text(text, "checkers")


def test_the_scale_turns_a_score_into_a_chance(tmp_path):
    path = tmp_path / "w.json"
    path.write_text(json.dumps({"format": 1, "scale": 50, "weights": {"center": 25}}))
    info = Engine(depth=1, weights=str(path)).choose(Board("connect-four"))
    assert (info.score, info.chance) == (25, pytest.approx(1 / (1 + math.exp(-0.5))))


def test_a_weight_changes_the_move():
    moves = [
        Engine(depth=1, weights={"center": it}).choose(Board("connect-four")).move for it in (1, -1)
    ]
    assert moves[0] == "4" != moves[1]
