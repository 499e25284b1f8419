"""A line of Connect Four moves means the same in a file, an address, a position and `solve`."""

import pytest

from search import Board, InputError
from search.files.text import decode
from search.records import read_games, read_moves, write_game
from tests.support.command import plyglass, refusal

GAME = "connect-four"


def solve(tmp_path, text):
    (tmp_path / "in").write_text(text, "utf-8")
    return plyglass("solve", GAME, tmp_path / "in", "--json")


@pytest.mark.parametrize(
    "text",
    [
        "4.4.5.5",
        "4455.",
        "4 4 5 5 1-0",
        "4,4,5,5,",
        "44 55",
        "4 4, 5 5",
        "4-4 5-5",
        "1. 4 4 2. 5 5 *",
        "1. d1 d2 2. e1 e2",
        "D1D2E1E2",
        "[4, 4, 5, 5]",
        "https://solver.example/?pos=4455",
        "http://127.0.0.1:8400/games/connect-four/view?position=44&moves=5+5",
    ],
)
def test_every_reader_of_a_line_agrees(text, tmp_path):
    [imported] = read_games(GAME, text)
    [solved] = solve(tmp_path, text).records
    assert imported.record.line.moves == read_moves(GAME, "", text).moves == list("4455")
    assert (Board(GAME, text).position, solved["position"], solved["score"]) == ("4455", "4455", 18)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. 11-15 *", "'11-15' is not a move"),
        ("4455 4453", "several fields"),
        ("1,4455", "several fields"),
        ("1\t4 4 5 5", "several fields"),
        ('1,"4 4 5 5"', "several fields"),
        ("12/3/24", "could be a date"),
        ("d1 d3", "lands on row 2"),
        ("4. 4. 5.", "move numbers"),
        ("1-0", "has no moves"),
        ("https://solver.example/?id=4455", "no pos"),
        ("4" * 2000, "longer than"),
    ],
)
def test_a_doubtful_line_is_refused_by_import_and_solve_alike(text, words, tmp_path):
    [imported] = read_games(GAME, text)
    assert words in imported.error
    assert words in solve(tmp_path, text).err


@pytest.mark.parametrize("text", ["Game 1: 4455", "Ann 4 4 5 5", "44 opening", "Ann,1,4 4 5 5"])
def test_a_first_line_with_moves_in_it_is_no_title(text):
    first, second = read_games(GAME, f"{text}\n44")
    assert (repr(text) in first.error, second.record.line.moves) == (True, ["4", "4"])


def test_what_is_skipped_or_overruled_is_named():
    [reading] = read_games(GAME, "Club games\n# by Ann\n7. 1212121 0-1\n-----")
    assert reading.record.result == "1-0"
    assert [it.split("'")[1] for it in reading.notes] == [
        "Club games",
        "by Ann",
        "0-1",
        "7.",
        "-----",
    ]


def test_a_pdn_file_is_not_read_as_columns():
    with pytest.raises(InputError, match="PDN file of checkers"):
        list(read_games(GAME, '[Event "x"]\n1. 11-15 23-19 2. 8-11\n1-5 *'))


@pytest.mark.parametrize(
    ("line", "position", "words"),
    [
        ("4455 18", "4455", ""),
        ("4 4 5 5 18", "4455", ""),
        ("14 -2", "14", ""),
        ("64 0", "64", ""),
        ("21 2", "21", "'2' was read as the score of 21"),
        ("4 4 5 5 1-1", "4455", "'1-1' was not read as moves"),
        ("4 4", "44", "'4' was read as moves"),
        ("4 4 5 5\t2", "4455", "'2' was not read as moves"),
        ("4 4 5 5,1", "4455", "'1' was not read as moves"),
        ("4 4 5 5;2", "4455", "'2' was not read as moves"),
        ("4 4, 5 5, 3", "44553", ""),
        ("4455 3", "4455", "'3' was not read as moves"),
        ("4455;Ann", "4455", "'Ann' was not read as moves"),
        ("Positions\n4455 # a trap", "4455", "'Positions' was skipped as a title"),
    ],
)
def test_solve_tells_a_score_from_a_move(line, position, words, tmp_path):
    run = solve(tmp_path, line)
    assert [it["position"] for it in run.records] == [position]
    assert words in run.err if words else not run.err.strip()


def test_solve_quotes_a_picture_of_a_board_as_typed(tmp_path):
    (tmp_path / "in").write_bytes(b". . . . . . .\n. . . O . . .\n. . X X . . .\n")
    message = refusal("solve", GAME, tmp_path / "in")
    assert "'. . . O . . .'" in message
    assert "faulty: 2, 3" in message


@pytest.mark.parametrize("text", ["", "Ü", "4455 1-0 # Ü\r\n", "44 # ошибка\n", ". . O .\n" * 4])
def test_short_text_is_decoded_by_its_mark_and_never_by_statistics(text):
    encodings = ["utf-8", "utf-8-sig", "utf-32", *["utf-16"] * bool(text)]
    for encoding in encodings + ["cp1252"] * ("ш" not in text):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        "4455 # 五目並べ、あいう".encode("cp932"),
        "4455 # Šťastný žluťoučký".encode("cp1250"),
        b"\xef\xbb\xbf4455 # caf\xe9",
        "4455\r\n".encode("utf-16-le"),
    ],
)
def test_text_in_another_encoding_is_refused_and_not_garbled(data):
    with pytest.raises(InputError, match="encoding UTF-8"):
        decode(data)


@pytest.mark.parametrize("text", ["Move,Red,Yellow\n1,4,4\n2,5,5\n3,3,6", "1. 4 4\n2. 5"])
def test_a_score_sheet_is_not_stored_as_a_game_a_row(text):
    with pytest.raises(InputError, match="score sheet"):
        list(read_games(GAME, text))


@pytest.mark.parametrize("game", [GAME, "checkers"])
def test_a_text_with_no_game_is_refused_with_what_was_skipped(game):
    with pytest.raises(InputError, match=r"no game in that text\. Line 1: 'Club night'"):
        list(read_games(game, "Club night\n"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2233\n4455\n3204", "Line 3: '3204' has a move 0"),
        ("Moves\n2 2 3\n0 1 1 1-0", "Line 3: '0 1 1 1-0' has a move 0"),
        ("[2, 2, 3]\n[6, 0]", "from 0"),
        ("2233,Ann\n3204,Bo", "from 0"),
        ("2233,red\n3204,yellow", "from 0"),
        ("4\n4 # the same\n5\n1-0", "a move on each line"),
        ("1203\n4477\n4405", "from 0"),
        ('{\n "moves": [\n  4,\n  3\n ]\n}', "This is JSON"),
        ('{"moves": "4455"}\n{"moves": "44"}', "This is JSON"),
        ("[\n  4,\n  3\n]", "Line 1: this opens a list"),
        ("moves = [4, 3,\n  5, 5]", "Line 1: this opens a list"),
        ("moves:\n- 4\n- 4\n- 5", "a move on each line"),
        ("1,4,4\n2,5,5", "score sheet"),
    ],
)
def test_a_file_whose_lines_would_be_misread_is_refused_whole(text, words, tmp_path):
    with pytest.raises(InputError, match=words):
        next(read_games(GAME, text))
    run = solve(tmp_path, text)
    assert (run.status, run.out, words in run.err) == (2, "", True)


@pytest.mark.parametrize("game", [GAME, "tic-tac-toe"])
@pytest.mark.parametrize("text", ["1. 5\n2. 1\n3. 3", "ply,move\n1,5\n2,4\n3,6"])
def test_a_game_with_a_move_on_each_line_is_refused_though_no_move_repeats(game, text):
    with pytest.raises(InputError, match="a move on each line"):
        next(read_games(game, text))


def test_a_bracket_that_is_never_closed_opens_no_list():
    assert list(read_games(GAME, "{ 4453\n4455"))[1].record.line.moves == list("4455")


def test_first_moves_can_be_solved_and_as_games_survive_export(tmp_path):
    assert [it["position"] for it in solve(tmp_path, "4\n3\n5").records] == ["4", "3", "5"]
    exported = "".join(write_game(next(read_games(GAME, it)).record) for it in "435")
    assert exported == "4\n3\n5\n"
    games = list(read_games(GAME, exported))
    assert [it.record.line.moves for it in games] == [["4"], ["3"], ["5"]]
    assert "each read as a game" in games[0].notes[0]


@pytest.mark.parametrize("date", ["2024-10-01", "2024/10/01 12:30", "01.10.2024"])
def test_a_date_above_the_games_is_a_title(date, tmp_path):
    text = f"{date}\n4453\n4455"
    assert ["".join(it.record.line.moves) for it in read_games(GAME, text)] == ["4453", "4455"]
    run = solve(tmp_path, text)
    assert (run.status, [it["position"] for it in run.records]) == (0, ["4453", "4455"])


def test_tic_tac_toe_cells_are_not_counted_from_0_either():
    with pytest.raises(InputError, match=r"from 0.* 1 to 9"):
        next(read_games("tic-tac-toe", "481\n408"))


@pytest.mark.parametrize(
    "line",
    ["4475\n4405", "64 0", "4455 0", "10. 44 0-1", "44 # 3300", "2019", "2024-10-01", "10000000"],
)
def test_a_0_that_is_no_column_leaves_the_other_lines_alone(line, tmp_path):
    text = f"4455\n{line}"
    assert next(read_games(GAME, text)).record.line.moves == list("4455")
    assert '"position": "4455"' in solve(tmp_path, text).out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,o," + "b," * 40 + "win", "lists a board's"),
        ("0" * 38 + "1200", "lists a board's cells"),
        ("[[4, 4], [5, 5]]", "several fields"),
        ("4.0,4.0,5.0", "decimal point"),
    ],
)
def test_a_line_that_is_not_one_game_is_neither_stored_nor_a_title(text, words):
    [imported] = read_games(GAME, text)
    assert words in imported.error


def test_solve_takes_a_board_on_one_line(tmp_path):
    run = solve(tmp_path, "0" * 38 + "1200\n" + "......./" * 5 + "...xo..")
    assert [it["position"] for it in run.records] == ["45", "45"]
