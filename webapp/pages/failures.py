"""Turns errors into pages, or into JSON under `/api`."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from search import InputError
from webapp.errors import AbandonedError, LimitError, NotFoundError, StorageError
from webapp.logs import report
from webapp.runtime.kernels import CompilingError
from webapp.security.visitors import owner

blueprint = Blueprint("failures", __name__)

_STATUSES = {
    NotFoundError: 404,
    LimitError: 429,
    CompilingError: 500,
    InputError: 400,
    StorageError: 503,
    AbandonedError: 499,
}
_HEADINGS = {
    400: "That does not work",
    404: "Not found",
    429: "That is past a limit",
    503: "Cannot reach your data",
}


def _failure(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": message}, status
    heading = _HEADINGS.get(status, "Something went wrong")
    return render_template("failure.html", heading=heading, message=message), status


@blueprint.app_errorhandler(Exception)
def failure(error: Exception) -> ResponseReturnValue:
    status = next((it for kind, it in _STATUSES.items() if isinstance(error, kind)), 500)
    return _failure(report(error, owner(), str(request.endpoint)), status)


@blueprint.app_errorhandler(HTTPException)
def http_failure(error: HTTPException) -> ResponseReturnValue:
    if error.code == 413:
        most = (request.max_content_length or 0) // 1000
        refusal = LimitError(f"That is larger than the limit of {most:,} kB.")
        return _failure(report(refusal, owner(), str(request.endpoint)), 413)
    return _failure(error.description or error.name, error.code or 500)
