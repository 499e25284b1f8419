"""What the pages' menus are told of the loaded files."""

from flask import Blueprint, g

from webapp.frames import Json
from webapp.services import services
from webapp.usercode.loaded import LoadedFile

blueprint = Blueprint("code", __name__)

PATIENCE_SECONDS = 2
"""No page waits longer than this for a file that was just saved, and may hang."""


@blueprint.app_template_global()
def has_code() -> bool:
    return bool(services().config.code)


@blueprint.get("/api/code")
def listing() -> Json:
    return {"files": [file_json(it) for it in helping_files()]}


def helping_files() -> list[LoadedFile]:
    """Those that are not games of their own."""
    if "files" not in g:
        g.files = services().code.files(PATIENCE_SECONDS) if has_code() else []
    return [it for it in g.files if "Position" not in it.names]


def file_json(file: LoadedFile) -> Json:
    return {
        "stem": file.stem,
        "name": file.path.name,
        "is_player": file.is_player,
        "has_evaluation": "evaluate" in file.names,
        "error": file.error and str(file.error),
    }
