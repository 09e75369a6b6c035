"""Every failure leaves the server as `{"error": {"code", "message"}}`."""

import logging
from http import HTTPStatus
from typing import Any

from litestar import Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_json

_log = logging.getLogger("driftline")


class Problem(Struct):
    code: str
    message: str


class Failure(Struct):
    error: Problem


class UnauthorizedError(DriftlineError):
    code = "unauthorized"


class ForbiddenError(DriftlineError):
    code = "forbidden"


class TooLargeError(DriftlineError):
    code = "too-large"


class TakenError(DriftlineError):
    code = "taken"


class WrongHostError(DriftlineError):
    code = "wrong-host"


# Any other refusal is 422.
_STATUS = {
    "wrong-host": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not-found": 404,
    "stale": 409,
    "taken": 409,
    "too-large": 413,
    "too-many": 429,
    "storage": 503,
    "damaged": 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


def describe(error: Exception) -> tuple[int, Problem]:
    if isinstance(error, DriftlineError):
        return _STATUS.get(error.code, 422), Problem(error.code, str(error))
    if isinstance(error, HTTPException) and error.status_code < 500:
        status = HTTPStatus(error.status_code)
        return status, Problem(status.phrase.lower().replace(" ", "-"), f"{status.description}.")
    _log.error("A request failed.", exc_info=error)
    return 500, Problem("internal", "Driftline has a fault here. The server's terminal has the details.")


def failure(status: int, problem: Problem) -> Response[Any]:
    body = to_json(Failure(problem))
    return Response(body, status_code=status, media_type="application/json", headers=_HEADERS.get(status))
