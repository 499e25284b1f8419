"""One blueprint for each page. Addresses under `/api` answer in JSON, errors included."""

from webapp.pages import (
    arena,
    failures,
    home,
    lab_exercises,
    lab_games,
    library,
    play,
    review,
    runs,
    sharing,
    visitor,
    weights,
)

BLUEPRINTS = [
    page.blueprint
    for page in (
        arena,
        failures,
        home,
        lab_exercises,
        lab_games,
        library,
        play,
        review,
        runs,
        sharing,
        visitor,
        weights,
    )
]
