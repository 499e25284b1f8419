"""`plyglass match` and `plyglass tournament`."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import click

from search.arena.match import MAX_GAMES, Match, Score
from search.arena.players import Player, is_folder, read_player, read_players
from search.arena.referee import PlayedGame
from search.arena.statistics import LLR_LIMIT, estimate
from search.arena.tournament import Tournament, to_csv, with_distinct_names
from search.arena.workers import Workers
from webapp.cli.apart import apart_game_argument
from webapp.cli.files import check_writable, write_file
from webapp.cli.game_log import GameLog, ended
from webapp.cli.options import (
    FILE_TO_WRITE,
    engine_from,
    json_option,
    print_either,
    print_json,
    progress_bar,
    worker_options,
)
from webapp.cli.terminal import echo_text

DEFAULT_GAMES = 100
MOST_GAMES_FOR_SPRT = 20_000
GAMES_IN_A_PAIRING, GAMES_WITH_A_FOLDER = 20, 2

out_option = click.option(
    "--out", type=click.File("a", "utf-8", lazy=False), help="Add the games to this file."
)


def player_from(text: str, game: str) -> Player:
    return read_player(text, game, partial(engine_from, game=game))


@click.command()
@apart_game_argument
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    help=f"How many, rounded up to whole pairs."
    f" By default {DEFAULT_GAMES}, or at most {MOST_GAMES_FOR_SPRT} with --sprt.",
)
@click.option("--sprt", nargs=2, type=float, metavar="ELO0 ELO1", help="Stop when one is accepted.")
@out_option
@worker_options
@json_option
def match(
    game: str,
    players: tuple[str, str],
    games: int | None,
    sprt: tuple[float, float] | None,
    out: TextIO | None,
    seed: int,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Play two players against each other, such as `depth=6` and `algorithm=mcts,rollouts=5000`.

    Ctrl-C ends the match with the result so far.
    """
    seats = player_from(players[0], game), player_from(players[1], game)
    contest = Match(
        game, seats, games or (MOST_GAMES_FOR_SPRT if sprt else DEFAULT_GAMES), seed, sprt
    )
    log = GameLog(out, as_json)
    with Workers(workers, cluster) as pool:
        score = play_with_progress(contest, pool, partial(log.add, contest))
    print_either(as_json, contest.summary(score), in_words(contest, score))


@click.command()
@apart_game_argument
@click.argument("players", nargs=-1, metavar="PLAYER...")
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    help=f"For each pairing, rounded up to even."
    f" By default {GAMES_IN_A_PAIRING}, or {GAMES_WITH_A_FOLDER} with a folder.",
)
@out_option
@click.option("--csv", "csv_file", type=FILE_TO_WRITE, help="Write the table here.")
@worker_options
@json_option
def tournament(
    game: str,
    players: tuple[str, ...],
    games: int | None,
    out: TextIO | None,
    csv_file: Path | None,
    seed: int,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Play every player against every other. `name=` in a description names a player.

    A folder, or `code=FOLDER,depth=3`, enters each Python file in it.
    """
    make_engine = partial(engine_from, game=game)
    entered = [player for it in players for player in read_players(it, game, make_engine)]
    games = games or (GAMES_WITH_A_FOLDER if any(map(is_folder, players)) else GAMES_IN_A_PAIRING)
    contest = Tournament(game, with_distinct_names(entered), games, seed)
    check_writable(csv_file)
    log, scores = GameLog(out), list[Score]()
    with (
        Workers(workers, cluster) as pool,
        contextlib.suppress(KeyboardInterrupt),
        progress_bar("Playing", len(contest.pairings) * games) as advance,
    ):
        for done, step in enumerate(contest.play(pool), 1):
            scores, pairing, pair = step
            for number, played in enumerate(pair, 2 * done - 1):
                log.add(pairing, played, number)
            advance(2 * done)
    rows = contest.table(scores)
    if as_json:
        for row in rows:
            print_json(row)
    else:
        echo_text("\n".join([*_standings(rows, seed), *_pairings(rows), *_forfeits(rows), ""]))
    if csv_file:  # Last, so that a file that cannot be written does not cost the standings.
        write_file(csv_file, to_csv(rows), "utf-8-sig")


def _standings(rows: list[dict[str, Any]], seed: int) -> Iterator[str]:
    yield f"{'points':>8} {'games':>6} {'Elo':>6} {'±':>5}  player (seed {seed})"
    for row in rows:
        error = "" if row["error"] is None else f"{row['error']:.0f}"
        figures = f"{row['points']:>8g} {row['games']:>6} {row['elo']:>+6.0f} {error:>5}"
        yield f"{figures}  {row['player']}"


def _pairings(rows: list[dict[str, Any]]) -> Iterator[str]:
    def points(row: dict[str, Any], rival: str) -> str:
        if rival not in row["against"]:
            return "·"
        wins, draws, _ = row["against"][rival]
        whole, half = divmod(2 * wins + draws, 2)
        return f"{whole or ''}½" if half else str(whole)

    if len(rows) > 2:
        places = [str(it) for it in range(1, len(rows) + 1)]
        cells = [[points(row, rival["player"]) for rival in rows] for row in rows]
        width = 1 + max(len(it) for line in [places, *cells] for it in line)
        yield "\nEach row's points against each column:"
        yield "   " + "".join(it.rjust(width) for it in places)
        for place, line, row in zip(places, cells, rows, strict=True):
            yield f"{place:>3}{''.join(it.rjust(width) for it in line)}  {row['player']}"


def _forfeits(rows: list[dict[str, Any]]) -> Iterator[str]:
    if any(row["forfeits"] for row in rows):
        yield "\nForfeits:"
    for row in rows:
        if row["forfeits"]:
            count = f"{row['forfeits']} of {row['games']} games"
            yield f"{row['player']}, {count}: {ended(row['reason'])}"


def play_with_progress(
    contest: Match,
    workers: Workers,
    report: Callable[[PlayedGame, int], None] = lambda *_: None,
    **options: Any,
) -> Score:
    score = Score()
    with contextlib.suppress(KeyboardInterrupt), progress_bar("Playing", contest.games) as advance:
        for score, pair in contest.play(workers, **options):
            report(pair[0], score.games - 1)
            report(pair[1], score.games)
            advance(score.games, f"+{score.wins} ={score.draws} -{score.losses}")
    return score


def in_words(contest: Match, score: Score) -> str:
    if not score.games:
        return "No pair of games was finished."
    lines = [
        f"{contest.players[0].name} against {contest.players[1].name} (seed {contest.seed})",
        f"{score.wins} wins, {score.draws} draws, {score.losses} losses: {score.share:.1%}",
        f"{estimate(score.pairs)} (95%)",
        f"Pairs worth 0, ½, 1, 1½, 2: {', '.join(map(str, score.pairs))}",
    ]
    if score.games < contest.games and not contest.sprt:
        lines.append(f"That is {score.games} of the {contest.games} games asked for.")
    if contest.sprt:
        accepted = {"H0": f"H0, {contest.sprt[0]:g} Elo", "H1": f"H1, {contest.sprt[1]:g} Elo"}.get(
            contest.verdict(score) or "", "neither yet"
        )
        lines.append(f"SPRT accepts {accepted}: LLR {contest.llr(score):.2f} of ±{LLR_LIMIT:.2f}")
    return "\n".join(lines)
