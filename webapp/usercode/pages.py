"""What every page is told of the loaded files."""

from flask import Blueprint, request

from webapp.frames import Json
from webapp.pages.common import user_files
from webapp.services import services
from webapp.usercode.loaded import LoadedFiles

blueprint = Blueprint("code", __name__)

GLANCE_SECONDS = 0.1


@blueprint.before_app_request
def notice_saved_games() -> None:
    is_page = request.endpoint != "static" and not request.path.startswith(("/api/", "/health"))
    if is_page and isinstance(files := services().code, LoadedFiles):
        files.look_for_games(GLANCE_SECONDS)


@blueprint.get("/api/code")
def listing() -> Json:
    files = [
        {
            "stem": it.stem,
            "name": it.path.name,
            "is_player": it.is_player,
            "has_evaluation": "evaluate" in it.names,
            "error": it.error and str(it.error),
        }
        for it in user_files()
    ]
    return {"files": files}
