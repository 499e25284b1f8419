"""What each theme of checkers opens with. No example is among the puzzles."""

from search.coach.puzzles.puzzle import Introduction
from search.games.checkers.coach.endings import ENDING

INTRODUCTIONS = {
    "two-for-one shot": Introduction(
        "A capture must be made, so a piece that you give away pulls an opposing piece to where "
        "you want it.",
        "Black gives one man with 16-19, White has to take it, and Black takes two.",
        position="B:W15,23,24:B12,14,16",
        line=["16-19", "23x16", "12x19x28"],
    ),
    "three-for-one shot": Introduction(
        "Look for opposing pieces with gaps behind them, and for a sacrifice that joins them "
        "into one long jump.",
        "Black gives one man with 9-14, White has to take it, and Black takes three.",
        position="B:W17,18,25,32:B2,6,9,10",
        line=["9-14", "18x9", "6x13x22x29"],
    ),
    "three-for-two shot": Introduction(
        "One sacrifice can clear a square to land on, and a second can bring a piece to jump.",
        "Black gives two men with 13-17 and 11-16, White has to take both, and Black takes three.",
        position="B:W18,20,22,26:B4,8,11,13",
        line=["13-17", "22x13", "11-16", "20x11", "8x15x22x31"],
    ),
    "shot for four or more": Introduction(
        "While your opponent has to capture, you choose the moves of both sides, so count to "
        "the end of the captures.",
        "Black begins with 16-20, White has no choice at any move, and Black takes four men "
        "for two.",
        position="B:W17,18,21,23,24,26,31:B1,6,9,11,12,14,16",
        line=["16-20", "17x10", "20x27", "31x24", "6x15x22x31"],
    ),
    ENDING: Introduction(
        "A piece at the edge has few moves, so look for the move that leaves your opponent "
        "no safe one.",
        "Only 23-18 wins for Black: White is driven to the edges, and loses both kings.",
        position="B:WK12,K17:BK11,K23",
        line=["23-18", "17-13", "18-14", "13-9", "14x5", "12-8", "11x4"],
    ),
}
