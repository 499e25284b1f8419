"""Good files are damaged, and each move, edge, tag and comment must be kept or named in a message.

Every part of a file is unlike the others, so it can be looked for by its own text. A message names
a part by quoting it, or by giving the lines that were left out.
"""

import random
import re
from typing import NamedTuple

import pytest

from search import Board, InputError
from search.files.text import decode
from search.paths.graph_text import read_graph
from search.records import read_games, write_game

SEEDS = range(1500)
COACHING = ["Ann", "très bien", "Game 3:", "x", "see 7", "35.", "2-0", "12", "1.", "New Town"]
MARKS = [*"*!?;%#=-,.:|\"'@/>\t\n", "$14", "...", "\n\n"]
BRACKETS = "(){}[]"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


class Part(NamedTuple):
    """A piece of a file's text, and what a reader must keep of it."""

    text: str
    kept: object = None


def damaged(lines, chance):
    """The text after saving, and each part that is still whole, with its line number."""
    lines = [list(it) for it in lines]
    for _ in range(chance.randint(1, 3)):
        line = chance.choice(lines)
        place = chance.randint(0, len(line))
        harm = chance.choice([COACHING, MARKS, BRACKETS, None])
        if harm or place == len(line):
            line.insert(place, Part(chance.choice(harm or COACHING)))
        elif text := line[place].text:
            cut = chance.choice([0, len(text) - 1])
            line[place] = Part(text[:cut] + text[cut + 1 :])
    text, parts = "", []
    for line in lines:
        for part in line:
            parts += [(text.count("\n") + 1, part.kept)] if part.kept else []
            text += part.text + " "
        text += "\n"
    saved = text.replace("\n", chance.choice(["\n", "\r\n", "\r"])).encode(chance.choice(ENCODINGS))
    return decode(saved), parts


def lines_named(messages):
    found = re.findall(r"(?:^|\. )Lines? (\d+)(?: to (\d+))?", ". ".join(messages))
    return {line for first, last in found for line in range(int(first), int(last or first) + 1)}


def lost(game, text, parts):
    readings = list(read_games(game, text))
    kept = "".join(write_game(it.record) for it in readings if it.record)
    kept = " ".join(kept.split())
    left_out = lines_named([it.error for it in readings if it.error])
    notes = [note for it in readings for note in it.notes]
    skipped = lines_named([it for it in notes if "skipped" in it])
    return [it for line, it in parts if it not in kept and line not in left_out | skipped]


def random_moves(game, chance, count, used):
    board = Board(game)
    for _ in range(count):
        if fresh := [it for it in board.legal_moves() if it not in used]:
            board = board.play(chance.choice(fresh))
            used.add(board.last_move)
    return board.moves


def pdn_file(chance):
    lines, used = [], set()
    for game in "AB":
        if chance.random() < 0.7:
            lines += [[Part(f'[{it} "{it}é{game}"]', f"{it}é{game}")] for it in ("Event", "Black")]
        lines.append([])
        for ply, move in enumerate(random_moves("checkers", chance, 6, used)):
            lines[-1] += [Part(f"{ply // 2 + 1}.")] * (ply % 2 == 0) + [Part(move, move)]
            if ply == 0 and (other := random_moves("checkers", chance, 1, used)):
                lines[-1] += [Part("("), Part(other[0], other[0]), Part(")")]
            if chance.random() < 0.3:
                opening, closing = chance.choice(["{}", "()"])
                word = f"café{game}{'uvwxyz'[ply]}"
                lines[-1] += [Part(opening), Part(word, word), Part(closing)]
            if ply == 3:
                lines.append([])
        lines += [[Part(chance.choice(["*", "1-0", ""]))], []]
    return lines


def test_a_damaged_pdn_file_loses_nothing_without_a_word():
    whole = 0
    for seed in SEEDS:
        chance = random.Random(seed)
        text, parts = damaged(pdn_file(chance), chance)
        assert lost("checkers", text, parts) == [], (seed, text)
        whole += all(it.record for it in read_games("checkers", text))
    assert whole > len(SEEDS) / 4, "refusing everything would lose nothing too"


@pytest.mark.parametrize("name", ["connect-four", "tic-tac-toe"])
def test_a_damaged_file_of_move_lines_loses_nothing_without_a_word(name):
    refusals = []
    for seed in SEEDS:
        chance, lines = random.Random(seed), []
        for word in ("caféA", "caféB", "caféC"):
            moves = "".join(random_moves(name, chance, 4, set()))
            written = Part(chance.choice(["", " ", ","]).join(moves), moves)
            lines.append([written, Part(chance.choice(["", "1-0"])), Part(f"# {word}", word)])
        text, parts = damaged(lines, chance)
        try:
            missing = lost(name, text, parts)
        except InputError as refusal:
            refusals.append(str(refusal))
            continue
        # Moves that the damage put behind a # are kept as a comment, with their separators.
        assert [it for it in missing if not is_in_comment(it, text)] == [], (seed, text)
    assert all(lines_named([it]) for it in refusals), "a file that is refused whole names a line"
    assert len(refusals) < len(SEEDS) / 50, "refusing everything would lose nothing too"


def is_in_comment(moves, text):
    return moves.isdigit() and re.search(rf"#[^\r\n]*{'[ ,]?'.join(moves)}", text)


def test_a_damaged_graph_loses_no_edge_without_a_word():
    read = 0
    for seed in SEEDS:
        chance = random.Random(seed)
        edges = [("Sé", "Mill", 11), ("Mill", "Ford", 23), ("Ford", "Goal", 37), ("Sé", "Goal", 99)]
        separator = chance.choice([" ", ",", ";", "\t"])
        lines = [[Part(separator.join(map(str, it)), it)] for it in edges]
        text, parts = damaged(lines, chance)
        try:
            graph = read_graph(text, "Mill", "Goal")
        except InputError as error:
            assert re.match(r"Line \d|The (start|goal)", str(error))  # noqa: PT017
            continue
        read += 1
        commented = {n for n, it in enumerate(text.splitlines(), 1) if "#" in it}
        for line, (source, target, cost) in parts:
            is_kept = any(
                source in it.source and target in it.target and it.cost == cost
                for it in graph.edges
            )
            assert is_kept or line in commented | lines_named(graph.notes), (seed, text)
    assert read > len(SEEDS) / 20, "refusing everything would lose nothing too"
