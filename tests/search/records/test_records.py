import re

import pytest

from search import Board
from search.files.text import decode
from search.records import read_games, write_game
from tests.support.data import PROJECT, reference_path

ANNOTATED = (PROJECT / "tests" / "fixtures" / "annotated.pdn").read_text("utf-8")
GOOD = '[Event "Good"]\n1. 11-15 *\n'


def records(text, game="checkers"):
    readings = list(read_games(game, text))
    assert [it.error for it in readings if it.error] == []
    return [it.record for it in readings]


@pytest.mark.slow
def test_the_real_files_import_but_for_their_eight_faults_and_survive_export():
    good, faults = [], []
    for file in sorted(reference_path("checkers/pdn").iterdir()):
        for reading in read_games("checkers", decode(file.read_bytes())):
            (good if reading.record else faults).append(reading.record or reading.error)
    assert len(good) == 4186
    assert sorted(re.search("would be a king|empty|ply 123", it)[0] for it in faults) == [
        "empty",
        "ply 123",
        *["would be a king"] * 6,
    ]
    assert records("".join(map(write_game, good))) == good


def test_comments_marks_and_nested_variations_are_kept():
    first, second = records(ANNOTATED)
    assert dict(first.tags)["White"] == 'Peña, "Niño"'
    assert (first.line.comment, first.line.plies[1].mark) == ("An invented game.", "!")
    [variation] = first.line.plies[2].variations
    assert [it.moves for it in variation.plies[1].variations] == [
        ["27-23", "8-11"],
        ["22-18", "15x22", "25x18x9"],
    ]
    assert second.line.moves[0] == "2x9x18"
    assert records(write_game(first) + write_game(second)) == [first, second]


@pytest.mark.parametrize(
    "saved",
    [
        ANNOTATED.encode("utf-8-sig"),
        ANNOTATED.encode("utf-16"),
        ANNOTATED.encode("cp1252"),
        ANNOTATED.replace("\n", "\r\n").encode(),
        ANNOTATED.replace("\n", "\r").encode(),
        ANNOTATED.replace("\n", "\n\n").encode(),
        re.sub(r"\[\w+", lambda it: it[0].lower(), ANNOTATED).encode(),
        f"Club games (1946-1950), part 2\n==========\n\n{ANNOTATED}".encode(),
        re.sub(r"\d\.+ ", "", ANNOTATED).encode(),
        re.sub(r"(\d)\. (\d+)-", r"\1\1.\2 - ", ANNOTATED).replace("[Event ", "[ Event\t").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_games(saved):
    assert records(decode(saved)) == records(ANNOTATED)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("1. 11-15 23-19 2. 15-20 *", "ply 3: '15-20' is not legal"),
        ("1. 11-15 (1. 11-20) *", "ply 1 of a variation"),
        ("1. 11-15 {never closed", "never closed"),
        ("1. 11-15 (1. 9-13", "never closed"),
        ("1. 11-15 2319 2. 8-11 *", "unexpected '2319'"),
        ("1. 11-15 @ *", "unexpected '@' after 11-15"),
        ('[GameType "20"] 1. 32-28 *', "another kind"),
        ("1. 32-28 19-23 2. 37-32 14-19 3. 41-37 *", "another kind"),
        ("1. c3-d4 *", "another kind"),
        ("1. 22-19 11-15 *", "White moves first"),
        ('[Variant "Russian"] 1. 11-15 *', "another kind"),
        ("11 15 23 19 1-0", "unexpected '11'"),
        ("1. 11-15 23 19 8-11 *", "unexpected '23'"),
        ("11. 15. 23. 19. *", "unexpected '15.'"),
        ('[Black "Ann]\n1. 11-15 *', "on line 4 is never closed"),
        pytest.param("11-15 {" + "ab " * 700_000 + "} *", "at most 1,200,000", id="long"),
        pytest.param("11-15 " + "(9-13) " * 2000 + "*", "at most 2,000 plies", id="variations"),
        pytest.param("11-15 " + "(" * 60_000, "50,000", id="storm"),
        ('[FEN "B:W6,7,14,15:B2"] 1. 2x18 *', "2x11x18 or 2x9x18"),
        pytest.param("1. 11-15 " + "(11-15 " * 500 + "*", "nested", id="deep"),
    ],
)
def test_one_bad_record_gets_its_own_message(bad, words):
    before, faulty, after = read_games("checkers", f'{GOOD}[Event "Bad"]\n{bad}\n\n{GOOD}')
    assert before.record == after.record == records(GOOD)[0]
    assert faulty.error.startswith("Game 2 ('Bad')")
    assert words in faulty.error


def test_a_game_may_go_on_past_an_unclaimed_draw():
    [record] = records('[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 30 + "*")
    assert len(Board.replay("checkers", record.start, record.line.moves).moves) == 120


@pytest.mark.parametrize(
    "text",
    [
        "1212121",
        "1 2 1 2 1 2 1",
        "My games\r\n\r\n1,2,1,2,1,2,1,,\r\n,,\r\n",
        '"1-2-1-2-1-2-1" 1-0',
        "1. 1 2 2. 1 2 3. 1 2 4. 1",
    ],
)
def test_connect_four_moves_may_have_any_separator(text):
    [record] = records(text, "connect-four")
    assert write_game(record) == "1212121\n"
    assert record.result == "1-0"


def test_a_bad_connect_four_line_names_its_game_and_move():
    _, bad, resigned = read_games("connect-four", "44\n4448\n4455 1-0 # gave up")
    assert re.match("Game 2: .*move 4", bad.error)
    assert write_game(resigned.record) == "4455 1-0 # gave up\n"


@pytest.mark.parametrize(
    "text", ["1.4 4 2.5 5", "7. 4455", "12) 4 4 5 5", "4.4.5.5", "Best games, 2024\n4455 1–0"]
)
def test_numbering_is_never_read_as_connect_four_moves(text):
    assert [it.line.moves for it in records(text, "connect-four")] == [list("4455")]


@pytest.mark.parametrize(
    ("text", "words"), [("4O53", "move 2"), ("4455 Ann v Bob", "#"), ("1. 4 4 3. 5", "in order")]
)
def test_a_faulty_first_line_is_not_taken_for_a_title(text, words):
    first, second = read_games("connect-four", f"{text}\n44")
    assert (words in first.error, second.record.line.moves) == (True, ["4", "4"])


@pytest.mark.parametrize(
    "text", ["1. 11-15 23-19\n\n1. 9-13 22-18", "1. 11-15 23-19 2. 8-11\n1. 9-13 22-18"]
)
def test_games_with_no_tags_or_results_are_told_apart_by_their_numbering(text):
    assert [it.line.moves[0] for it in records(text)] == ["11-15", "9-13"]
