"""Slow and plain versions of the rules and of minimax, which share no logic with the engine."""

from tests.support.features import feature_values

WIN = 10**9


def connect_four_winner(columns):
    """The player with four in a row after these moves, or None."""
    grid = {}
    for ply, column in enumerate(map(int, columns)):
        grid[column, sum(x == column for x, _ in grid)] = ply % 2
    for (x, y), player in grid.items():
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            if all(grid.get((x + n * dx, y + n * dy)) == player for n in range(4)):
                return player
    return None


_PLACE = {n + 1: (n // 4, 2 * (n % 4) + 1 - n // 4 % 2) for n in range(32)}
_SQUARE = {place: square for square, place in _PLACE.items()}


def checkers_moves(turn, pieces):
    """The legal moves, for a mapping of squares to `b`, `w`, `B` or `W`."""
    side = turn.lower()

    def rays(square, piece):
        row, column = _PLACE[square]
        for down in (1, -1) if piece.isupper() else (1 if side == "b" else -1,):
            for right in (1, -1):
                yield [_SQUARE.get((row + n * down, column + n * right)) for n in (1, 2)]

    def jumps(path, piece, others):
        longer = [
            whole
            for over, to in rays(path[-1], piece)
            if to and to not in others and others.get(over, side).lower() != side
            for whole in jumps([*path, to], piece, {k: v for k, v in others.items() if k != over})
        ]
        return longer or [path]

    captures, steps = [], []
    for square, piece in pieces.items():
        if piece.lower() == side:
            others = {k: v for k, v in pieces.items() if k != square}
            captures += ["x".join(map(str, it)) for it in jumps([square], piece, others) if it[1:]]
            steps += [f"{square}-{to}" for to, _ in rays(square, piece) if to and to not in pieces]
    return captures or steps


def is_forcing(board):
    moves = board.legal_moves()
    if board.game.name == "checkers":
        return "x" in moves[0]
    # The opponent's win in one is found by letting it move first, in the same columns.
    position = board.state
    passed = position._replace(own=position.other, other=position.own)
    codes = [board.game.notation.read_move(position, move) for move in moves]
    return any(side.play(code).is_lost() for side in (position, passed) for code in codes)


def static_value(board, weights):
    return sum(round(100 * weights.values[name]) * it for name, it in feature_values(board).items())


def minimax(board, depth, weights, quiescence, ply=0):
    """The value in hundredths. Past the limit, a forcing position has all its moves searched."""
    if board.outcome:
        return 0 if board.outcome.winner is None else ply - WIN
    if depth <= 0 and not (quiescence and is_forcing(board)):
        return static_value(board, weights)
    children = [board.play(move) for move in board.legal_moves()]
    if any(child.outcome and child.outcome.winner is not None for child in children):
        return WIN - ply - 1
    return max(-minimax(child, depth - 1, weights, quiescence, ply + 1) for child in children)


def value_of(info):
    """An Info's verdict on the scale of `minimax`."""
    if info.proven in ("win", "loss"):
        return (WIN - info.plies) * (1 if info.proven == "win" else -1)
    return 0 if info.proven == "draw" else round(100 * info.score)
