"""Turns errors into pages, or into JSON under `/api`."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from search import InputError
from webapp.errors import NotFoundError, StorageError

blueprint = Blueprint("failures", __name__)

_HEADINGS = {400: "That does not work", 404: "Not found", 503: "Cannot reach your data"}


def _failure(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": message}, status
    heading = _HEADINGS.get(status, "Something went wrong")
    return render_template("failure.html", heading=heading, message=message), status


@blueprint.app_errorhandler(InputError)
def bad_input(error: InputError) -> ResponseReturnValue:
    return _failure(str(error), 404 if isinstance(error, NotFoundError) else 400)


@blueprint.app_errorhandler(StorageError)
def storage_failure(error: StorageError) -> ResponseReturnValue:
    return _failure(str(error), 503)


@blueprint.app_errorhandler(HTTPException)
def http_failure(error: HTTPException) -> ResponseReturnValue:
    if error.code == 413:
        return _failure(
            f"That is larger than the limit of {(request.max_content_length or 0) // 1000:,} kB.",
            413,
        )
    return _failure(error.description or error.name, error.code or 500)
