"""`plyglass match`."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import click

from search.arena.match import MAX_GAMES, Match, Score
from search.arena.players import Player, read_player
from search.arena.referee import PlayedGame
from search.arena.statistics import LLR_LIMIT, estimate
from search.arena.tournament import Tournament, to_csv, with_distinct_names
from search.arena.workers import Workers
from search.core.game import find_game
from search.records import write_game
from search.records.record import RESULTS, GameRecord
from webapp.cli.files import check_writable, prepare_to_append, write_file, writing
from webapp.cli.options import (
    FILE_TO_WRITE,
    engine_from,
    game_argument,
    json_option,
    number_option,
    print_either,
    print_json,
    progress_bar,
    worker_options,
)

DEFAULT_GAMES = 100
MOST_GAMES_FOR_SPRT = 20_000


def player_from(text: str, game: str) -> Player:
    return read_player(text, game, partial(engine_from, game=game))


@click.command()
@game_argument
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    help=f"How many, rounded up to whole pairs."
    f" By default {DEFAULT_GAMES}, or at most {MOST_GAMES_FOR_SPRT} with --sprt.",
)
@click.option("--sprt", nargs=2, type=float, metavar="ELO0 ELO1", help="Stop when one is accepted.")
@click.option(
    "--out", type=click.File("a", "utf-8", lazy=False), help="Add the games to this file."
)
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
    if out:
        prepare_to_append(out)

    def report(played: PlayedGame, number: int) -> None:
        report_forfeit(contest, played)
        if not (out or as_json):
            return
        names, moves, result = contest.names(played), played.moves(game), RESULTS[played.winner]
        if out:
            tags = {"Round": str(number), **dict(zip(find_game(game).players, names, strict=True))}
            tags |= {"Termination": played.forfeit} if played.forfeit else {}
            record = GameRecord.of_moves(game, "", moves, result, tags)
            with writing(out.name):
                out.write(write_game(record))
                out.flush()
        if as_json:
            fields = {"number": number, "players": names, "moves": moves, "result": result}
            print_json(fields | {"forfeit": played.forfeit})

    with Workers(workers, cluster) as pool:
        score = play_with_progress(contest, pool, report)
    print_either(as_json, contest.summary(score), in_words(contest, score))


@click.command()
@game_argument
@click.argument("players", nargs=-1, metavar="PLAYER...")
@number_option("--games", 20, 1, MAX_GAMES, "For each pairing, rounded up to even.")
@click.option("--csv", "csv_file", type=FILE_TO_WRITE, help="Write the table here.")
@worker_options
@json_option
def tournament(
    game: str,
    players: tuple[str, ...],
    games: int,
    csv_file: Path | None,
    seed: int,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Play every player against every other. `name=` in a description names a player."""
    contest = Tournament(
        game, with_distinct_names([player_from(it, game) for it in players]), games, seed
    )
    check_writable(csv_file)
    scores: list[Score] = []
    total = len(contest.pairings) * games
    with (
        Workers(workers, cluster) as pool,
        contextlib.suppress(KeyboardInterrupt),
        progress_bar("Playing", total) as advance,
    ):
        for done, step in enumerate(contest.play(pool), 1):
            scores, pairing, pair = step
            for played in pair:
                report_forfeit(pairing, played)
            advance(2 * done)
    rows = contest.table(scores)
    if not as_json:
        click.echo(f"{'points':>8} {'games':>6} {'Elo':>6} {'±':>5}  player (seed {seed})")
    for row in rows:
        error = "" if row["error"] is None else f"{row['error']:.0f}"
        text = (
            f"{row['points']:>8g} {row['games']:>6} {row['elo']:>+6.0f} {error:>5}  {row['player']}"
        )
        print_either(as_json, row, text)
    if csv_file:  # Last, so that a file that cannot be written does not cost the standings.
        write_file(csv_file, to_csv(rows), "utf-8-sig")


def report_forfeit(contest: Match, played: PlayedGame) -> None:
    if played.forfeit:
        loser = contest.players[played.half_points // 2]
        click.echo(f"{loser.name} forfeits: {played.forfeit}.", err=True)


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
