"""What the API's routes share."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from pydantic import BaseModel, Field

from ledger.access import MemberAccess
from ledger.web import rate_limit
from ledger.web.refusals import Refused
from ledger.web.signin import BEARER, admit

CAMPAIGN = "/api/campaigns/{id}"
CHARACTER = "/characters/{name:path}"
LARGEST, PAGE, MAX_PAGE = 2**31 - 1, 200, 1000
SEARCHED_IN_A_SECOND = 30_000  # entries
_BYTES = {"schema": {"type": "string", "format": "binary"}}
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refused, "description": "Refused. Nothing was written."},
    503: {"model": Refused, "description": "The store is busy, damaged or out of reach."},
}

Who = Annotated[str, Path(description="A character's name, or a word of it that fits only one.")]
Several = Annotated[str | None, Query(description="Characters, with commas between them.")]
At = Annotated[str | None, Query(description="A point: an entry (42), a session's end (s3) or a day's.")]
From = Annotated[str | None, Query(alias="from", description="A point; what follows it is included.")]
Corrected = Annotated[bool, Query(description="With today's corrections applied to the past.")]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="A repeat with the same key writes nothing and gives the first answer.",
    ),
]
Seen = Annotated[
    int | None,
    Query(
        ge=0, description="The `head` of the dry run that was confirmed. If that is stale, the answer is 409."
    ),
]
Offset = Annotated[int, Query(ge=0, le=LARGEST, description="How many to pass over: the last page's `next`.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="The size of a page.")]


class Paged(BaseModel):
    next: int | None = Field(description="Give it as `offset` for the next page; null on the last.")


def next_offset(offset: int, limit: int, total: int) -> int | None:
    return offset + limit if offset + limit < total else None


def charge_for_a_search(request: Request, access: MemberAccess) -> None:
    """It may read every entry, so it costs by how many there are."""
    cost = rate_limit.WHOLE_HISTORY * min(1, access.ledger.count() / SEARCHED_IN_A_SECOND)
    admit(request, access, access.shared.id, cost)


def takes_a_file(media_type: str = "application/octet-stream") -> dict[str, Any]:
    """For the description of a route whose whole body is a file."""
    return {"requestBody": {"required": True, "content": {media_type: _BYTES}}}


def gives_a_file(*media_types: str) -> dict[str, Any]:
    content = {media_type.partition(";")[0]: _BYTES for media_type in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def routes(tag: str, prefix: str = CAMPAIGN) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], responses=REFUSALS, dependencies=[Depends(BEARER)])
