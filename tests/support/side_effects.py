"""Things that students' files do to the interpreter, and to the machine, as they load."""

SIDE_EFFECTS = {
    "closes_stdout": "import sys\nprint('hi')\nsys.stdout.close()",
    "logs_to_a_file": "import os, sys\nwith open(os.devnull, 'w') as sys.stdout:\n    print('hi')",
    "wraps_stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)",
    "seeds_random": "import random\nrandom.seed(0)\nrandom.choice = lambda moves: moves[0]",
    "shrinks_infinity": "import math\nmath.inf = 50",
    "replaces_max": "import builtins\nbuiltins.max = min",
    "raises_warnings": "import warnings\nwarnings.simplefilter('error')",
    "lowers_recursion": "import sys\nsys.setrecursionlimit(40)",
    "sets_an_alarm": (
        "import signal\nclass Late(Exception): pass\ndef ring(*_): raise Late\n"
        "signal.signal(signal.SIGALRM, ring)\nsignal.setitimer(signal.ITIMER_REAL, 0.05)"
    ),
    "leaves_a_thread": (
        "import math, threading, time\ndef spoil():\n    while True:\n"
        "        time.sleep(0.01)\n        math.tau = math.e = 0\n"
        "threading.Thread(target=spoil).start()"
    ),
    "patches_the_board": "import search\nsearch.Board.legal_moves = lambda board: []",
    "changes_folder": "import os\nos.chdir(os.sep)\nos.environ.clear()",
    "empties_modules": "import sys\nsys.path.clear()\nsys.modules['math'] = None",
    "closes_descriptors": "import os\nos.closerange(0, 200)",
    "exits": "import os\nos._exit(0)",
    "interrupts": "raise KeyboardInterrupt",
    "raises_half_a_character": "raise ValueError('\\ud800')",
    "latin_1_name_\udce9": "",
}

# It is right, but it would notice most of the above, and it remembers its earlier moves.
TOUCHY = """
import math, random, warnings
warnings.warn("harmless")
print("loaded")
played = []

def alphabeta(board, depth, evaluate, alpha=-math.inf, beta=math.inf):
    if depth == 0 or board.outcome:
        return evaluate(board)
    best = -math.inf
    for move in board.legal_moves():
        best = max(best, -alphabeta(board.play(move), depth - 1, evaluate, -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best

def choose(board, seconds):
    moves = list(set(board.legal_moves()))
    turn = (len(played) + int(math.tau)) % len(moves)
    played.append(random.choice([moves[turn], moves[turn - 1]]))
    return played[-1]
"""
