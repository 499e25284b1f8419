"""Features that users write: functions marked `@search.feature`, in files of their own."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from search.core.errors import WeightError, described, quoted
from search.core.features import Feature, Reading
from search.evaluation.painted import feature_name
from search.process.child import USUAL_SECONDS, borrowed_child
from search.usercode.errors import CodeError, blame, finite
from search.usercode.loading import FeatureLabel, find_offered, load_code

MAX_OWN = 256
MAX_DESCRIPTION = 300

_STEM = re.compile(r"[^\0-\x1f/\\\ud800-\udfff]{1,200}")
_NAME = re.compile(r"\w{1,300}")


@dataclass(frozen=True)
class OwnFeature:
    """A weights file names its file by the stem alone, so opening one can never run any code."""

    function: str
    stem: str
    description: str = field(default="", compare=False)
    path: Path | None = field(default=None, compare=False)
    """Where the program's starter has said that the file is."""

    def file(self) -> Path | None:
        return self.path if self.path and self.path.is_file() else find_offered(self.stem)

    def definition(self) -> dict[str, str]:
        """As a weights file holds it."""
        return {"code": self.stem, "function": self.function, "description": self.description}

    def as_feature(self, name: str) -> Feature:
        """For its words. It reads a whole board, so one side's view tells it nothing."""
        title = name.replace("_", " ").strip().capitalize()
        return Feature(name, title, self.description, lambda view: Reading(0, 0))

    def found(self) -> Path:
        if path := self.file():
            return path
        raise WeightError(
            f"The feature {self.function!r} is in {self.stem}.py, which is not loaded. "
            "Name that file with --code, or set the feature's weight to 0."
        )

    def load(self) -> Callable[[Any], int]:
        """The function, in this process, with its answers checked."""
        function = load_code(path := self.found()).features.get(self.function)
        if function is None:
            raise CodeError.at(path, f"no function {self.function} is marked @search.feature.")

        def measure(board: Any) -> int:
            try:
                value = finite(function(board), function)
            except CodeError:
                raise
            except (Exception, SystemExit) as error:
                raise blame(error, function) from error
            if value % 1:
                problem = f"{self.function} returned {described(value)}, not a whole number."
                raise CodeError.at(function, problem)
            return int(value)

        return measure


def is_own(definition: object) -> bool:
    return isinstance(definition, OwnFeature) or (
        isinstance(definition, Mapping) and "code" in definition
    )


def read_own(definitions: Mapping[Any, Any], taken: Collection[str]) -> dict[str, OwnFeature]:
    if len(definitions) > MAX_OWN:
        raise WeightError(f"A weight set may have at most {MAX_OWN} features from files.")
    own: dict[str, OwnFeature] = {}
    for key, definition in definitions.items():
        if not _NAME.fullmatch(name := feature_name(key)):
            raise WeightError(f"A feature's name has letters and digits, unlike {quoted(key)}.")
        if name in own or name in taken:
            raise WeightError(f"There is already a feature called {name!r}.")
        is_read = isinstance(definition, OwnFeature)
        own[name] = definition if is_read else _read_one(name, definition)
    return own


def _read_one(name: str, definition: Mapping[str, Any]) -> OwnFeature:
    fields = {"function": name, "description": "", **definition}
    if not (
        len(fields) == 3
        and all(isinstance(it, str) for it in fields.values())
        and _STEM.fullmatch(fields["code"])
        and fields["function"].isidentifier()
        and fields["description"].isprintable()
    ):
        raise WeightError(
            f'The feature {name!r} must be like {{"code": "ana", "function": "open_twos"}}, '
            "with a file's name and no folder."
        )
    stem = fields["code"].removesuffix(".py")
    words = fields["description"][:MAX_DESCRIPTION]
    return OwnFeature(fields["function"], stem, words, find_offered(stem))


def labeled(path: Path, labels: Iterable[FeatureLabel]) -> list[OwnFeature]:
    """The features in a file's `Contents`."""
    return [
        OwnFeature(it.name, path.stem, _printable(it.description)[:MAX_DESCRIPTION], path)
        for it in labels
    ]


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def free_name(feature: OwnFeature, taken: Collection[str]) -> str:
    """The function's name or, if another feature has that, with the file's stem before it."""
    name = feature_name(feature.function)
    while name in taken:
        name = re.sub(r"\W", "_", feature_name(f"{feature.stem}_{name}"))
    return name


def located(feature: OwnFeature) -> OwnFeature:
    """With its path settled, for a process that has not been told which files are offered."""
    return replace(feature, path=feature.found())


def feature_values(
    boards: Sequence[Any], features: Sequence[OwnFeature], seconds: float = USUAL_SECONDS
) -> list[list[int]]:
    """For each board, the value of each feature. A child process has `seconds` a board."""
    if not (boards and features):
        return [[] for _ in boards]
    found = [located(it) for it in features]
    with borrowed_child(boards[0].game.file, *(it.path for it in found)) as child:
        return list(child.stream(_values_here, boards, found, seconds=seconds, blame=found[0].path))


def _values_here(boards: Sequence[Any], features: Sequence[OwnFeature]) -> Iterator[list[int]]:
    measures = [it.load() for it in features]
    for board in boards:
        yield [measure(board) for measure in measures]
