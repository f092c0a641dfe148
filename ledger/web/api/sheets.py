"""The sheet, which is asked for more often than all the rest, and an empty route to measure it against."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from ledger.access import MemberAccess
from ledger.views.sheets.marked_sheet import MarkedSheet, sheet_json
from ledger.web.api.routing import CAMPAIGN, CHARACTER, REFUSALS, At, Corrected, Who
from ledger.web.signin import admit, current_access

router = APIRouter(tags=["Queries"])
MOST_KEPT = 4096


class Kept(NamedTuple):
    version: str
    json: bytes


def _today(access: MemberAccess, name: str) -> bytes:
    return access.ledger.view(sheet_json, name)


def _then(access: MemberAccess, name: str, at: str, corrected: bool) -> str:
    return access.ledger.sheet(name, at, corrected).model_dump_json()


@router.get("/api/health")
async def health() -> dict[str, bool]:
    """Whether the server is up. It needs no token and reads nothing."""
    return {"ok": True}


@router.get(
    f"{CAMPAIGN}{CHARACTER}/sheet",
    response_model=MarkedSheet,
    responses=REFUSALS,
    openapi_extra={"security": [{"token": []}]},
)
async def sheet(request: Request, id: str, name: Who, at: At = None, corrected: Corrected = False) -> Response:
    """A character's sheet, now or at any point."""
    access, version = await current_access(request, id)
    if at is not None:
        then = await run_in_threadpool(_then, admit(request, access, id), name, at, corrected)
        return Response(then, media_type="application/json")
    sheets: dict[tuple[str, str, str], Kept] = request.app.state.sheets
    kept = sheets.get(key := (id, access.name, name))
    if kept is None or kept.version != version:
        sheets[key] = kept = Kept(version, await run_in_threadpool(_today, access, name))
        if len(sheets) > MOST_KEPT:
            del sheets[next(iter(sheets))]
    return Response(kept.json, media_type="application/json")
