"""The kinds of run, each as a stored plan that can be advanced from a stored state."""

from collections.abc import Callable, Generator
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import Protocol

from search import InputError
from search.arena.match import Match
from search.arena.played import Pair, PlayedGame
from search.arena.players import Player
from search.arena.score import Score
from search.arena.tournament import Tournament
from search.core.catalog import listed_game
from search.evaluation.files import to_document
from search.process.workers import Workers
from search.training.tuning.feature_trial import FeatureTrial, Standing
from search.training.tuning.run import Checkpoint, Tuning
from webapp.engines import path_of, settings_from_json, settings_to_json
from webapp.frames import Json
from webapp.storage.runs import Entries, Run

Steps = Generator[tuple[Json, Entries], None, None]


class Kind(Protocol):
    def steps(self, workers: Workers, state: Json) -> Steps:
        """Each new state, with the games or iterations that led to it."""

    def view(self, state: Json) -> Json:
        """What its page shows."""


def player_json(player: Player) -> Json:
    return {"name": player.name, "settings": settings_to_json(player.settings)}


def _players(plan: Json, game: str) -> tuple[Player, ...]:
    return tuple(
        Player(it["name"], settings_from_json(it["settings"], game)) for it in plan["players"]
    )


def _games(match: Match, pair: Pair) -> Entries:
    def entry(it: PlayedGame) -> Json:
        moves = it.moves(match.game)
        game = {"players": match.names(it), "moves": moves, "result": it.result}
        return game | ({"forfeit": it.termination} if it.forfeit else {})

    return [("game", entry(it)) for it in pair]


def _sound_games(match: Match, pair: Pair) -> Entries:
    """A forfeit says nothing of which weights are better, so the run stops before it counts."""
    for forfeit in filter(None, (it.forfeit for it in pair)):
        raise InputError(f"{forfeit}. Mend the file, and resume the run.")
    return _games(match, pair)


def _score(state: Json) -> Score:
    return Score.from_json(state["score"]) if "score" in state else Score()


def _match_view(match: Match, score: Score) -> Json:
    return match.summary(score) | {
        "players": [player.name for player in match.players],
        "sprt": match.sprt,
        "llr_limit": match.llr_limit,
        "conclusion": match.conclusion(score) if score.games else None,
    }


class MatchRun:
    def __init__(self, game: str, plan: Json) -> None:
        first, second = _players(plan, game)
        self.match = Match(
            game, (first, second), plan["games"], plan["seed"], tuple(plan["sprt"]), "testing"
        )

    def steps(self, workers: Workers, state: Json) -> Steps:
        for score, pair in self.match.play(workers, _score(state)):
            yield {"score": vars(score)}, _sound_games(self.match, pair)

    def view(self, state: Json) -> Json:
        score = _score(state)
        share = self.match.share_done(score)
        return {"match": _match_view(self.match, score), "games": score.games, "share": share}


class TournamentRun:
    def __init__(self, game: str, plan: Json) -> None:
        self.tournament = Tournament(game, _players(plan, game), plan["games"], plan["seed"])

    def steps(self, workers: Workers, state: Json) -> Steps:
        for file in filter(None, (it.settings.get("code") for it in self.tournament.players)):
            path_of(Path(file).stem)  # A server that was started without it should cost no game.
        scores = self._scores(state) or [Score()] * len(self.tournament.pairings)
        stored = [vars(it) for it in scores]
        for step in self.tournament.play(workers, scores):
            stored[step.pairing] = vars(step.score)
            yield {"scores": stored}, _games(step.match, step.pair)

    def view(self, state: Json) -> Json:
        table = self.tournament.table(self._scores(state))
        played = sum(row["games"] for row in table) // 2
        total = self.tournament.games * len(self.tournament.pairings)
        return {"table": table, "games": played, "share": min(played / total, 1)}

    @staticmethod
    def _scores(state: Json) -> list[Score]:
        return [Score.from_json(it) for it in state.get("scores", [])]


class TuningRun:
    def __init__(self, game: str, plan: Json) -> None:
        self.tuning = Tuning.from_json(plan)

    def steps(self, workers: Workers, state: Json) -> Steps:
        at = self._checkpoint(state)
        for at in self.tuning.run(workers, at):  # noqa: B020
            yield {"at": asdict(at)}, [("iteration", at.progress())]
        match, end = self.tuning.confirming_match(at), asdict(at)
        for score, pair in match.play(workers, _score(state)):
            yield {"at": end, "score": vars(score)}, _sound_games(match, pair)

    def view(self, state: Json) -> Json:
        at, score = self._checkpoint(state), _score(state)
        match, played = self.tuning.confirming_match(at), score.games
        return {
            "match": _match_view(match, score) if played else None,
            "games": played,
            "doing": "Confirming on fresh openings" if played else "Tuning",
            "share": 0.9 * self.tuning.share_done(at) + 0.1 * min(played / match.games, 1),
            "weights": at.weights,
            "origin": self.tuning.first_checkpoint().weights,
            "titles": {it.name: it.title for it in self.tuning.start.features()},
        }

    def _checkpoint(self, state: Json) -> Checkpoint:
        return Checkpoint(**state["at"]) if "at" in state else self.tuning.first_checkpoint()


class TrialRun:
    def __init__(self, game: str, plan: Json) -> None:
        self.trial = FeatureTrial.from_json(plan)

    def steps(self, workers: Workers, state: Json) -> Steps:
        for at, pair in self.trial.run(workers, Standing.from_json(state)):
            match = pair and self.trial.match(at)
            yield at.to_json(), _games(match, pair) if match and pair else []

    def view(self, state: Json) -> Json:
        trial, at = self.trial, Standing.from_json(state)
        view = {"games": at.score.games, "share": trial.share_done(at), "doing": at.doing}
        if at.fit:
            view["trial"] = {"fitted": at.fit.values} | trial.summary(at)
        if at.fit and at.fit.has_weight:
            view["weights"] = to_document(trial.weights(at.fit))
            view["origin"] = to_document(trial.rival)
        match = trial.match(at)
        return view | {
            "code": PurePath(trial.file).stem,
            "match": match and _match_view(match, at.score),
        }


KINDS: dict[str, Callable[[str, Json], Kind]] = {
    "match": MatchRun,
    "tournament": TournamentRun,
    "tuning": TuningRun,
    "trial": TrialRun,
}


def kind_of(run: Run) -> Kind:
    # The stored text will not do for a user's game: only its own name leads a worker to its file.
    return KINDS[run.kind](listed_game(run.game).name, run.plan)
