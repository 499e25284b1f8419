"""What each of Connect Four's ideas opens with. No example is among the puzzles."""

from search.coach.puzzles.puzzle import Introduction
from search.games.connect_four.coach.ideas import COLUMN, FORK, PARITY, STACK

INTRODUCTIONS = {
    FORK: Introduction(
        "A threat is an empty cell that would complete your four, and your opponent can block "
        "only one at a time.",
        "Red has just made threats in columns 2 and 6 at once: whichever Yellow blocks, "
        "Red wins in the other.",
        position="4455",
        played=["3"],
        line=list("26"),
    ),
    STACK: Introduction(
        "When one of your threats lies right on top of another, blocking the lower one opens "
        "the upper.",
        "Red has threats on rows 3 and 4 of column 3, and needs only to fill that column up "
        "to them.",
        position="446552522325",
        played=["4"],
        line=list("4333"),
    ),
    COLUMN: Introduction(
        "A threat forces a block, so you can make your opponent fill a column up to a cell "
        "that you need.",
        "Yellow's threat forces Red to block in column 5, and Yellow's stone on top of that "
        "block makes two threats at once.",
        position="4444562343233",
        played=["6"],
        line=list("5537"),
    ),
    PARITY: Introduction(
        "As the board fills, Red tends to get the odd rows and Yellow the even ones, so a threat "
        "on one of your own rows can win by waiting.",
        "Red has a threat on row 5 of column 2 and stays out of that column, until Yellow runs "
        "out of other moves and has to play beneath it.",
        position="44445367665566733362514124552111",
        played=["3"],
        line=list("31777722"),
    ),
}
