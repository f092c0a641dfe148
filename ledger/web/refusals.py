"""Whatever goes wrong is answered with the command line's error object, or with a page that says the same."""

import json
from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ledger.errors import LedgerError, Refusal
from ledger.text import slug
from ledger.web.render import render


class Error(BaseModel):
    model_config = ConfigDict(extra="allow")

    rule: str
    message: str
    hint: str
    entries: list[int]


class Refused(BaseModel):
    error: Error


def _in_our_words(problem: Exception) -> tuple[LedgerError, int]:
    if isinstance(problem, HTTPException) and isinstance(problem.__cause__, LedgerError):
        problem = problem.__cause__
    if isinstance(problem, LedgerError):
        return problem, problem.http_status
    if isinstance(problem, RequestValidationError):
        first = problem.errors()[0]
        where = ["body"] if first["type"] == "json_invalid" else first["loc"][1:] or first["loc"]
        field = ".".join(str(part)[:40] for part in where)
        rule = "too-large" if first["type"].endswith("too_long") else "bad-input"
        return Refusal(rule, f"{field}: {first['msg']}.", "See /openapi.json."), 422
    if isinstance(problem, HTTPException):
        rule = slug(HTTPStatus(problem.status_code).phrase)
        return Refusal(rule, f"{problem.detail.rstrip('.')}.", "Check the request."), problem.status_code
    return LedgerError("internal", "Something went wrong inside the ledger.", "Its output says where."), 500


def refused(request: Request, problem: Exception) -> Response:
    error, status = _in_our_words(problem)
    if request.scope["path"].startswith("/api/"):
        response = Response(json.dumps(error.as_json(), default=str), status, media_type="application/json")
    else:
        response = render(request, "refused", status, error=error)
        response.headers["Ledger-Outcome"] = "shown"  # an internal error's answer does not pass the guards
    response.headers.update(getattr(problem, "headers", None) or {})
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 429:
        response.headers["Retry-After"] = "1"
    return response
